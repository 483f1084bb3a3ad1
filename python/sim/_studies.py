"""One function for each command. None is a keyword that was left out, so every default is the engine's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from . import _sim
from ._calls import call
from ._results import Advice, Balance, Card, Ranking, Replay, Review, Solution, Summary, Sweep
from ._types import Count, Game, Path, Rival, Strategy


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """A function's `locals()` as the keywords that it was given."""
    named = {name: value for name, value in arguments.items() if name not in ("game", "keywords")}
    return {**named, **arguments["keywords"]}


def simulate(
    game: Game,
    strategy: Strategy | None = None,
    opponent: Strategy | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    max_turns: Count | None = None,
    backend: str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    log: Path | None = None,
    convergence: Path | None = None,
    **keywords: Any,
) -> Summary:
    """Plays many games of one strategy, or of one match, and gives the exact figures beside the estimates.

    `seed` fixes the dice of every game, and may be "random". `output` writes the rows as CSV, `plot` the
    picture, `log` a row for each game, and `convergence` a picture of the estimate as the games add up.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Summary(call(partial(_sim.run, "simulate"), game, given(locals())))


def solve(
    game: Game,
    strategy: Strategy | None = None,
    opponent: Strategy | None = None,
    *,
    turn: bool | None = None,
    distribution: bool | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    policy: Path | None = None,
    values: Path | None = None,
    lengths: Path | None = None,
    **keywords: Any,
) -> Solution:
    """Works out a strategy's exact figures, or with none named, how to play perfectly.

    `turn` solves the opening turn's gain in place of the whole game. `policy`, `values` and `lengths` write
    those tables as CSV; the result's methods of the same names give them as arrays. In a large scorecard game,
    `distribution` adds the quantiles, as `output` and `plot` do.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Solution(call(partial(_sim.run, "solve"), game, given(locals())))


def compare(
    game: Game,
    strategies: Strategy | Iterable[Strategy] | Mapping[str, Strategy] | None = None,
    opponent: Strategy | None = None,
    *,
    exact: bool | None = None,
    against_optimal: bool | None = None,
    turn: bool | None = None,
    rank_by: str | None = None,
    games: Count | None = None,
    seed: int | str | None = None,
    max_turns: Count | None = None,
    backend: str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    standings: Path | None = None,
    leaderboard: Path | None = None,
    **keywords: Any,
) -> Ranking:
    """Ranks strategies on the same dice, and tells real gaps from noise.

    `strategies` may have folders, and ranges such as "hold-at-15..25". A dict's keys label its callables.
    All play `opponent`, or else each other. `exact` skips the simulation, `against_optimal` adds each one's
    result against perfect play, and `turn` ranks by the opening turn's mean gain. `standings` writes a CSV row
    for each entry with its costliest habit, and `leaderboard` draws their ranks.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Ranking(call(partial(_sim.run, "compare"), game, given(locals())))


def review(
    game: Game,
    strategy: Strategy | None = None,
    opponent: Strategy | None = None,
    *,
    rank_by: str | None = None,
    games: Count | None = None,
    seed: int | str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    **keywords: Any,
) -> Review:
    """Shows exactly where a strategy loses, and how much, beside the best response to `opponent`.

    In a tile game the yardstick is perfect play by `rank_by`: "mean" or "clear". In a scorecard game it plays
    some `games`, and charges each choice its exact cost.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Review(call(partial(_sim.run, "review"), game, given(locals())))


def sweep(
    game: Game,
    vary: Mapping[str, Iterable[object]] | str | Iterable[str],
    strategy: Strategy | None = None,
    opponent: Strategy | None = None,
    *,
    rank_by: str | None = None,
    games: Count | None = None,
    seed: int | str | None = None,
    max_turns: Count | None = None,
    backend: str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    **keywords: Any,
) -> Sweep:
    """Varies a rule to find the fairest, or a script's constant to find the best.

    `vary` gives one name or two their values, as in `{"head_start": range(9)}`. A name may be a path in the
    game file, such as "strikes.limit". Figures are exact where they can be, unless `games` is given.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Sweep(call(partial(_sim.run, "sweep"), game, given(locals())))


def balance(
    game: Game,
    strategy: Strategy | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    max_turns: Count | None = None,
    backend: str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    **keywords: Any,
) -> Balance:
    """Tells whether a game is fair, tense, and worth playing well, with `strategy` in every seat.

    Further keywords change the game's rules; see `help(sim)`.
    """
    return Balance(call(partial(_sim.run, "balance"), game, given(locals())))


def card(
    game: Game,
    *,
    size: int | None = None,
    opponent: Strategy | None = None,
    rank_by: str | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    script: Path | None = None,
    force: bool | None = None,
    **keywords: Any,
) -> Card:
    """Searches for the best strategy that fits on a card, with at most `size` bands of each score.

    `script` writes it as a Rhai script, and `force` lets that replace a file which sim did not write.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Card(call(partial(_sim.run, "card"), game, given(locals())))


def advise(
    game: Game,
    *,
    score: int | None = None,
    opponent_score: int | Iterable[int] | None = None,
    seat: int | None = None,
    total: int | None = None,
    dice: int | Iterable[int] | None = None,
    strikes: int | None = None,
    reply: bool | None = None,
    throw: Iterable[int | str] | None = None,
    keep: Iterable[int | str] | None = None,
    open: Iterable[int | str] | str | None = None,
    filled: Mapping[str, int] | str | None = None,
    upper: int | None = None,
    earns_joker_points: bool | None = None,
    rolls_left: int | None = None,
    at: Mapping[str, object] | str | None = None,
    rank_by: str | None = None,
    rival: Rival | Iterable[Rival] | None = None,
    why: bool | None = None,
    **keywords: Any,
) -> Advice:
    """Rates each choice in one position. With `why`, each has what `follows` it.

    A tile game has the `open` tiles and the faces of the `dice`. In other games `dice` is how many the next
    throw has, `throw` the faces just thrown, and `keep` those set aside. A scorecard game has the `filled`
    boxes with their points, the `throw` and the `rolls_left`. A scripted game's position is `at` its own variables.
    A card may be told by its `open` boxes, `upper` total and `score`. A `rival`, or a list of them, makes winning
    the aim: each is a final score, "new", or a card's filled boxes.
    Further keywords change the game's rules; see `help(sim)`.
    """
    return Advice(call(partial(_sim.run, "advise"), game, given(locals())))


def replay(
    game: Game,
    /,
    strategy: Strategy | None = None,
    opponent: Strategy | None = None,
    *,
    seed: int | str | None = None,
    max_turns: Count | None = None,
    **keywords: Any,
) -> Replay:
    """Tells one game of a simulation, move by move. The keyword `game` is its number, counted from 0.

    Give it the rules and strategies that the simulation had.
    """
    return Replay(call(partial(_sim.run, "replay"), game, given(locals())))


def games() -> dict[str, str]:
    """The built-in games, each with a line on its rules."""
    return dict(_sim.games())


def strategies(game: Game) -> dict[str, str]:
    """The strategies that `game` can name, each with a line on how it plays. N stands for a number."""
    return dict(_sim.strategies(game))


def rules(game: Game, **keywords: Any) -> dict[str, Any]:
    """The value of each rule of `game` that a keyword can change."""
    return _sim.rules(game, keywords)
