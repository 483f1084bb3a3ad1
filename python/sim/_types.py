"""What the studies take."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Protocol, SupportsFloat, Union

from ._sim import Turn


class Option(NamedTuple):
    """One way to score a throw: its points, the dice that it keeps, and the dice of the next throw."""

    points: int
    kept: int
    dice: int


class ScorecardTurn(NamedTuple):
    """What a strategy sees in a scorecard game: the rising `dice`, and the names of the `open` boxes."""

    dice: list[int]
    rolls_left: int
    open: list[str]
    upper: int
    score: int
    earns_joker_points: bool = False


class BoxOption(NamedTuple):
    """A box that the dice may go into, and what they would score there."""

    name: str
    points: int


class Keeper(Protocol):
    def keep(self, turn: ScorecardTurn, /) -> Collection[int]: ...


class Holder(Protocol):
    def hold(self, turn: Turn, /) -> SupportsFloat: ...


class Chooser(Protocol):
    def choose(self, open: list[int], moves: list[list[int]], /) -> Collection[int]: ...


Path = Union[str, "os.PathLike[str]"]
Game = Union[Path, Mapping[str, Any]]
# A bare `Callable`, since a type checker cannot tell which of two signatures a lambda has.
Strategy = Union[Path, Callable[..., Any], Holder, Chooser, Keeper]
Count = Union[int, float, str]
Rival = Union[int, str, Mapping[str, int]]
