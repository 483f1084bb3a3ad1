"""What the studies return."""

from __future__ import annotations

import array
import copy
import html
import importlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cached_property
from typing import Any, NoReturn

from . import _sim
from ._calls import pass_on
from ._figure import Figure, SimulatedFigure

FIGURE_KEYS = {field.name for field in fields(Figure)}


class Record:
    """A JSON object whose keys are attributes too. The figures in it are `Figure`s."""

    _figure = Figure

    def __init__(self, data: dict[str, Any], figure: type[Figure] = Figure) -> None:
        self._data = data
        self._figure = figure

    def to_dict(self) -> dict[str, Any]:
        """The object as the command prints it under `--json`."""
        return copy.deepcopy(self._data)

    def __getitem__(self, key: str) -> Any:
        return readable(self._data[key], self._figure)

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __contains__(self, key: object) -> bool:
        return key in self._data

    def get(self, key: str, default: Any = None) -> Any:
        """The attribute with this name, if the JSON object has it."""
        return self[key] if key in self._data else default

    def items(self) -> list[tuple[str, Any]]:
        """Each of its keys, with its attribute."""
        return [(key, self[key]) for key in self._data]

    def keys(self) -> list[str]:
        """The names of its attributes that come from the JSON object."""
        return list(self._data)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        # A mapping has this method, but some objects have a key of that name.
        if name == "values" and name not in self._data:
            return lambda: [self[key] for key in self._data]
        if name not in self._data:
            raise AttributeError(f"this {type(self).__name__} has no `{name}`; it has {', '.join(self._data)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._data})

    def __eq__(self, other: object) -> bool:
        return self._data == (other._data if isinstance(other, Record) else other)

    def __repr__(self) -> str:
        return f"Record({', '.join(f'{key}={self[key]!r}' for key in self._data)})"


# pandas then makes a column of each key.
Mapping.register(Record)


def readable(value: Any, figure: type[Figure]) -> Any:
    if isinstance(value, list):
        return [readable(item, figure) for item in value]
    if isinstance(value, dict):
        if not value.keys() <= FIGURE_KEYS:
            return Record(value, figure)
        return Figure(**value) if value.get("estimate") is None else figure(**value)
    return value


class Result(Record):
    """A study's result. It prints as the command's text, and has each key of the command's JSON as an attribute."""

    def __init__(self, report: _sim.Report | Copy) -> None:
        self._report = report
        self._data = json.loads(report.json())

    def rows(self) -> list[dict[str, Any]]:
        """The rows of the command's CSV, as `pandas.DataFrame` takes them. An empty cell is None."""
        return self._report.rows()

    def svg(self) -> str:
        """The picture that `plot` writes."""
        picture = self._report.svg()
        if picture is None:
            raise _sim.Error(f"this {type(self).__name__} has no picture")
        return picture

    @cached_property
    def _text(self) -> str:
        return self._report.text()

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str | None:
        try:
            return self._report.svg()
        except _sim.Error:
            return None

    def _repr_html_(self) -> str:
        # A notebook shows one form alone, so this has the text as well as the picture.
        return f"<pre>{html.escape(self._text)}</pre>{self._repr_svg_() or ''}"

    def __reduce__(self) -> tuple[type[Result], tuple[Copy]]:
        forms = json.dumps(self._data), self._text, self.rows(), self._repr_svg_(), self._report.script()
        return type(self), (Copy(*forms),)


class Copy:
    """What is left of a result once it is pickled: every form but the large tables."""

    def __init__(self, json: str, text: str, rows: list[dict[str, Any]], svg: str | None, script: str | None) -> None:
        self._json, self._text, self._rows, self._svg, self._script = json, text, rows, svg, script

    def json(self) -> str:
        return self._json

    def text(self) -> str:
        return self._text

    def rows(self) -> list[dict[str, Any]]:
        return [dict(row) for row in self._rows]

    def svg(self) -> str | None:
        return self._svg

    def script(self) -> str | None:
        return self._script

    def table(self, name: str) -> list[tuple[str, tuple[str, bytearray, list[str] | None]]]:
        raise _sim.Error(f"a copied or pickled result has no {name}(): keep that table itself, or solve again")

    def advise(self, position: dict[str, Any]) -> NoReturn:
        raise _sim.Error("a copied or pickled result cannot advise: solve again")


class Summary(Result):
    """What `simulate` returns. It has figures such as `win_rate`, `mean_score` and `clear_rate`."""

    _figure = SimulatedFigure


class Solution(Result):
    """What `solve` returns. It has figures such as `win_rate`, `mean_score` and `clear_rate`.

    Each table is a dict with an array for each column of the command's CSV. They are numpy's arrays where numpy
    is installed, and otherwise those of the `array` module, with lists for words. An empty cell is NaN.
    """

    def advise(self, **position: Any) -> Advice:
        """Rates each choice in one position, as `sim.advise` does with the same keywords, but with no more solving.

        The advice is the best play against the opponent of this match. The first question may have to solve for that.
        """
        report = self._report.advise(position)
        pass_on(report.notices(), stacklevel=3)
        return Advice(report)

    def values(self) -> dict[str, Any]:
        """The value of every position under perfect play, or under `best-response` if that was solved."""
        return self._table("values")

    def policy(self) -> dict[str, Any]:
        """The strategy's choice in every position."""
        return self._table("policy")

    def lengths(self) -> dict[str, Any]:
        """The exact chance of each length of game."""
        return self._table("lengths")

    def _table(self, name: str) -> dict[str, Any]:
        return {heading: as_array(*column) for heading, column in self._report.table(name)}


def as_array(code: str, cells: bytearray, words: list[str] | None) -> Any:
    """With `words`, each cell is a place among them."""
    truths = words is not None and set(words) <= {"false", "true"}
    meanings = [word == "true" if truths else word for word in words or ()]
    try:
        numpy = importlib.import_module("numpy")
    except ImportError:
        numbers = array.array(code, cells)
        return numbers if words is None else [meanings[int(place)] for place in numbers]
    numbers = numpy.frombuffer(cells, code)
    return numbers if words is None else numpy.array(meanings, bool if truths else object)[numbers]


class Ranking(Result):
    """What `compare` returns. It has `standings`, a `verdict`, and after a round robin its `pairings`."""

    @property
    def standings(self) -> list[Record]:
        """The JSON's `rows`: each `strategy` with its figures and its `gap`, the best first."""
        return list(self["rows"])


class Review(Result):
    """What `review` returns. It has the `gap`, its `findings`, and the costliest `positions`; `rows()` has them all."""


class Sweep(Result):
    """What `sweep` returns. It has `points`, the `best` values and a `verdict`."""

    @property
    def points(self) -> list[Record]:
        """The JSON's `rows`: each point's `values` with its figures, in the order given."""
        return list(self["rows"])


class Balance(Result):
    """What `balance` returns. It has `seats`, figures such as `rounds`, a `ladder`, any `head_starts`, and a `verdict`."""


class Card(Result):
    """What `card` returns. It has the `card`, the game's figures, and the `gap` to perfect play."""

    def script(self) -> str:
        """The card as a Rhai script that gives the same figures."""
        return self._report.script() or ""


class Advice(Result):
    """What `advise` returns. It has `choices`, the best first, each with its `choice`, figures and `cost`."""


class Replay(Result):
    """What `replay` returns. It has the game's `events`, and how it ended."""
