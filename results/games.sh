#!/usr/bin/env bash
# Writes the built-in games' cards and their sweeps of head starts, into results/games or into the folder given.
# It solves each kind of Farkle four times, which is why it is apart from regenerate.sh.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/results/games}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$root"

# SIM names a program that is already built.
sim() { ${SIM:-cargo run --quiet --locked --release --} "$@" >/dev/null; }

for game in elimination shut-the-box jackpot dirty-dice pig two-dice-pig big-pig pass-the-pigs great-rolled-ones \
    farkle kitchen-farkle; do
    sim card "$game" --plot "$out/$game-card.svg" --script "$out/$game-card.rhai"
done

while read -r game values; do
    sim sweep "$game" --vary "head_start=$values" --output "$out/$game-head-starts.csv"
done <<LIST
dirty-dice 0..8
pig 0..8
two-dice-pig 2..5
big-pig 5..9
pass-the-pigs 3..6
great-rolled-ones -5..0
farkle 150..250:50
kitchen-farkle 150..250:50
LIST
sim sweep pig --vary head_start=0..8 --plot "$out/pig-head-starts.svg"
