"""Yahtzee by rules of thumb: chase sets and straights, and fill the box that most beats its par."""

from __future__ import annotations

from collections import Counter
from typing import Any

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]

# About what each lower box will score if it is left for later.
PAR = {
    "three-of-a-kind": 18,
    "four-of-a-kind": 10,
    "full-house": 18,
    "small-straight": 25,
    "large-straight": 26,
    "yahtzee": 15,
    "chance": 21,
}

# Three of each face make the bonus, so a point above or below that is worth this much more.
BONUS_WEIGHT = 1.0

RUNS = [[2, 3, 4, 5], [3, 4, 5, 6], [1, 2, 3, 4]]


def keep(turn: Any) -> list[int]:
    dice: list[int] = turn.dice
    counts = Counter(dice)
    wanted = [face for face in counts if UPPER[face - 1] in turn.open]
    wants_sets = "three-of-a-kind" in turn.open or "four-of-a-kind" in turn.open
    wants_straight = "small-straight" in turn.open or "large-straight" in turn.open
    pairs = [face for face in counts if counts[face] >= 2]
    top = max(counts, key=lambda face: (counts[face], face in wanted, face))
    run = next((run for run in RUNS if counts.keys() >= set(run)), None)

    if run and wants_straight:
        return dice if dice[4] - dice[0] == 4 and len(counts) == 5 else run
    if "full-house" in turn.open and sorted(counts.values()) == [2, 3] and (top <= 3 or top not in wanted):
        return dice
    if counts[top] >= 3 and (top in wanted or "yahtzee" in turn.open or wants_sets and top >= 4):
        return [top] * counts[top]
    if counts[top] == 2 and top in wanted and top > 1:
        return [top] * 2
    if "full-house" in turn.open and (len(pairs) == 2 or counts[top] >= 3):
        return [face for face in pairs for _ in range(min(counts[face], 3))]
    if counts[top] == 2 and wants_sets and top >= 5:
        return [top] * 2
    middle = [face for face in counts if 2 <= face <= 5]
    if wants_straight and (len(middle) >= 3 or not wanted):
        return middle
    if wanted:
        face = max(wanted, key=lambda face: (counts[face], face))
        return [face] * counts[face]
    if "yahtzee" in turn.open and pairs:
        return [top] * counts[top]
    return [face for face in dice if face >= 5]


def box(turn: Any, options: list[Any]) -> Any:
    # With few turns to come, there is less hope of filling any box well.
    hope = 0.6 + 0.4 * (len(turn.open) - 1) / 12

    def above_par(option: Any) -> float:
        if option.name not in UPPER:
            return float(option.points - hope * PAR.get(option.name, 0))
        face = UPPER.index(option.name) + 1
        for_the_bonus = BONUS_WEIGHT * (option.points - 3 * face) if turn.upper < 63 else 0
        return float(option.points - 2 * face + for_the_bonus)

    return max(options, key=above_par)
