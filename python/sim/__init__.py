"""Simulates and solves dice games, with the exact answer beside every estimate.

    >>> import sim
    >>> mine = sim.solve("pig", strategy=lambda turn: turn.total >= min(25, 100 - turn.score), opponent="hold-at-20")
    >>> mine.win_rate.exact > 0.5
    True

Each command of the `sim` program is a function here, and its flags are keywords, with underscores.

A game is a name from `games()`, the path of a game file, or a dict with a game file's keys. Any of its
`rules()` can be changed by a keyword, such as `goal=50`.

A strategy is a name from `strategies(game)`, a file's path, or a callable: `hold(turn)` in a roll-or-hold
game, `choose(open, moves)` in a tile game, and `keep(turn)` in a scorecard game. An object or a module with
such a function will do, and may have `keep(turn, options)`, `one_die(open)` or `box(turn, options)` too. It
must decide from its arguments alone.

Every study takes `threads`, and `progress`: True, False, or a function of the task, the work done and all the
work. Those with strategies take `as_written`, `set`, `call`, `columns`, `fallback`, `python`, `time_limit` and
`trust`, which say how strategy files are read.
"""

from __future__ import annotations

from ._calls import Warning
from ._env import Env
from ._figure import Figure
from ._results import Advice, Balance, Card, Ranking, Record, Replay, Result, Review, Solution, Summary, Sweep
from ._sim import Error, Turn
from ._sim import __version__ as __version__
from ._studies import advise, balance, card, compare, games, replay, review, rules, simulate, solve, strategies, sweep
from ._types import BoxOption, Game, Option, ScorecardTurn, Strategy

__all__ = [
    "Advice",
    "Balance",
    "BoxOption",
    "Card",
    "Env",
    "Error",
    "Figure",
    "Game",
    "Option",
    "Ranking",
    "Record",
    "Replay",
    "Result",
    "Review",
    "ScorecardTurn",
    "Solution",
    "Strategy",
    "Summary",
    "Sweep",
    "Turn",
    "Warning",
    "advise",
    "balance",
    "card",
    "compare",
    "games",
    "replay",
    "review",
    "rules",
    "simulate",
    "solve",
    "strategies",
    "sweep",
]
