"""Teaches a table of Q-values to play Pig to 20, and then asks how far from perfect it is, and where."""

from __future__ import annotations

import random
from collections import Counter, defaultdict

import sim

GAME = {"base": "pig", "name": "Pig to 20", "goal": 20}
ROLL, HOLD = 0, 1

Position = tuple[int, ...]
Table = dict[Position, list[float]]


def train(games: int, seed: int = 1, exploration: float = 0.2) -> Table:
    """The worth of rolling and of holding at each score, opponent's score and turn total."""
    env, luck = sim.Env(GAME, opponent="optimal"), random.Random(seed)
    table: Table = defaultdict(lambda: [0.0, 0.0])
    tries: Counter[tuple[Position, int]] = Counter()
    for game in range(games):
        observation, _ = env.reset(seed=seed if game == 0 else None)
        position, is_over = tuple(map(int, observation)), False
        while not is_over:
            worths = table[position]
            action = luck.choice([ROLL, HOLD]) if luck.random() < exploration else worths.index(max(worths))
            observation, reward, is_over, _, _ = env.step(action)
            tries[position, action] += 1
            rate = tries[position, action] ** -0.8
            position = tuple(map(int, observation))
            worths[action] += rate * ((reward if is_over else max(table[position])) - worths[action])
    return table


def main() -> None:
    table = train(games=60_000)

    def q_learner(turn: sim.Turn) -> bool:
        worths = table[turn.score, turn.opponent, turn.total]
        return worths[HOLD] > worths[ROLL]

    print(sim.review(GAME, strategy=q_learner))


if __name__ == "__main__":
    main()
