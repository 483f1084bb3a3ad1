"""Teaches a table of Q-values a short game of Pig, and then asks how far from perfect it is, and where.

The die has four sides and the goal is 20. No fixed threshold plays that well, so the learner has to mind both scores.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict

import sim

GAME = {"base": "pig", "name": "Four-Sided Pig", "sides": 4, "goal": 20}
ROLL, HOLD = 0, 1
EXPLORATION = 0.2

# The score, the opponent's score and the turn total.
Position = tuple[int, ...]


class Learner:
    """It has a method `hold`, so it is a strategy. It starts with a slight whim in each position."""

    def __init__(self, seed: int) -> None:
        self.luck = random.Random(seed)
        self.worths: dict[Position, list[float]] = defaultdict(self.whim)
        self.tries: Counter[tuple[Position, int]] = Counter()
        self.env = sim.Env(GAME, opponent="optimal")
        self.env.reset(seed=seed)

    def whim(self) -> list[float]:
        return [0.0, self.luck.uniform(-0.01, 0.01)]

    def best(self, position: Position) -> int:
        return HOLD if self.worths[position][HOLD] > self.worths[position][ROLL] else ROLL

    def hold(self, turn: sim.Turn) -> float:
        """Where it has never been, it tosses a coin."""
        if turn.score + turn.total >= turn.goal:
            return True
        position = turn.score, turn.opponent, turn.total
        return self.best(position) == HOLD if position in self.worths else 0.5

    def practise(self) -> None:
        """Plays one game, and moves the worth of each choice towards what came of it."""
        position, is_over = tuple(map(int, self.env.reset()[0])), False
        while not is_over:
            action = self.luck.choice([ROLL, HOLD]) if self.luck.random() < EXPLORATION else self.best(position)
            observation, reward, is_over, _, _ = self.env.step(action)
            self.tries[position, action] += 1
            worths, rate = self.worths[position], self.tries[position, action] ** -0.8
            position = tuple(map(int, observation))
            worths[action] += rate * ((reward if is_over else max(self.worths[position])) - worths[action])


def main() -> None:
    best = sim.compare(GAME, ["hold-at-1..20"], opponent="optimal", exact=True).standings[0]
    print(f"The best fixed threshold, {best.strategy}, is {0.5 - best.win_rate.exact:.2%} short of perfect play.\n")

    learner, reviews = Learner(seed=1), {}
    for games in range(1, 10_001):
        learner.practise()
        if games in (10, 100, 1_000, 10_000):
            reviews[games] = sim.review(GAME, strategy=learner)
            print(f"After {games:>6,} games the learner is {reviews[games].gap:6.2%} short of perfect play.")
    print(f"\nWhat it still had to learn after 1,000 games:\n\n{reviews[1_000]}")


if __name__ == "__main__":
    main()
