"""The native half of the package, in `python/src`."""

from typing import Any, final

from typing_extensions import Self, TypeAlias

__all__ = ["Env", "Error", "Report", "Turn", "__version__", "games", "main", "rules", "run", "strategies"]

__version__: str

# The observation, the allowed actions, the reward, and at the end whether the game was finished and its scores.
_Step: TypeAlias = tuple[list[int], list[int], float, tuple[bool, list[int]] | None]

class Error(Exception):
    """A request that cannot be met. The message names the cause."""

@final
class Turn:
    """A turn in progress, as a strategy sees it."""

    @property
    def score(self) -> int:
        """The score of the player to move, without the turn total."""

    @property
    def opponent(self) -> int:
        """The best of the other players' scores."""

    @property
    def total(self) -> int:
        """The turn total: what holding would gain."""

    @property
    def goal(self) -> int:
        """The score that ends the game."""

    @property
    def rolls(self) -> int:
        """The throws made in this turn."""

    @property
    def dice(self) -> int:
        """How many dice the next throw has."""

    @property
    def strikes(self) -> int:
        """The strikes so far."""

    @property
    def reply(self) -> bool:
        """Whether reaching the goal now would give the opponent a reply."""

@final
class Report:
    def json(self) -> str: ...
    def text(self) -> str: ...
    def svg(self) -> str | None: ...
    def rows(self) -> list[dict[str, Any]]: ...
    def script(self) -> str | None: ...
    def table(self, name: str) -> list[tuple[str, tuple[str, bytearray, list[str] | None]]]: ...
    def advise(self, keywords: dict[str, Any]) -> Report: ...
    def notices(self) -> list[tuple[bool, str]]: ...

@final
class Env:
    def __new__(cls, game: object, keywords: dict[str, Any]) -> Self: ...
    def fields(self) -> list[tuple[str, int, int]]: ...
    def actions(self) -> list[str]: ...
    def reset(self, seed: object, game: object) -> tuple[int, int, _Step]: ...
    def step(self, action: int) -> _Step: ...
    def forfeit(self) -> _Step: ...
    def notices(self) -> list[tuple[bool, str]]: ...
    def __deepcopy__(self, _memo: object) -> Self: ...

def run(command: str, game: object, keywords: dict[str, Any]) -> Report: ...
def games() -> list[tuple[str, str]]: ...
def strategies(game: object) -> list[tuple[str, str]]: ...
def rules(game: object, keywords: dict[str, Any]) -> dict[str, Any]: ...
def main(arguments: list[str]) -> int: ...
