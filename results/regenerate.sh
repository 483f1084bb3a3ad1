#!/usr/bin/env bash
# Writes the reference results, byte for byte, into results/reference or into the folder given.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/results/reference}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$root"

# SIM names a program that is already built.
sim() { ${SIM:-cargo run --quiet --locked --} "$@" >/dev/null; }

# Saves a command's table and picture under one name.
save() { sim "${@:2}" --output "$out/$1.csv" --plot "$out/$1.svg"; }

save elimination-greedy elimination --strategy greedy
save elimination-strategies compare elimination
save dirty-dice-round-robin compare dirty-dice hold-at-15..25 --exact
save dirty-dice-thresholds compare dirty-dice hold-at-10..40 --opponent optimal -n 20000
save dirty-dice-optimal solve dirty-dice
sim solve pig --plot "$out/pig-optimal.svg"
sim review pig --strategy hold-at-20 --plot "$out/pig-hold-at-20-losses.svg"
save pig-thresholds compare pig hold-at-15..35 --opponent optimal --exact

# For each goal, the win rates of perfect play and of the best fixed threshold, which rank first.
one_goal=$(mktemp)
trap 'rm -f "$one_goal"' EXIT
for goal in 120 130 145 150 160 165 175 200 300 500 1100; do
    sim compare dirty-dice optimal hold-at-15..40 --opponent optimal --exact --goal "$goal" --output "$one_goal"
    [ "$goal" != 120 ] || head -n 1 "$one_goal"
    head -n 11 "$one_goal" | grep -E ',win_rate(_first)?,'
done >"$out/dirty-dice-goals.csv"
