#!/usr/bin/env bash
# Writes results/fairness.csv: perfect play and simple play in every built-in game. Farkle takes most of the time.
set -euo pipefail
cd "$(dirname "$0")/.."

sim() { ${SIM:-cargo run --quiet --locked --release --} "$@" --exact --output - 2>/dev/null; }

{
    for game in dirty-dice pig two-dice-pig big-pig pass-the-pigs farkle kitchen-farkle great-rolled-ones; do
        sim compare "$game" optimal best-turn --opponent optimal
    done
    for game in elimination shut-the-box jackpot; do
        sim compare "$game" optimal optimal-clear greedy-sum worst worst-clear
    done
    for game in yahtzee yatzy yacht; do
        sim compare "$game" optimal best-turn random
    done
} | awk 'NR == 1 || !/^strategy,/' >results/fairness.csv
