"""An estimate and an exact value, side by side."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")


def by_value(operation: Callable[[Any, Any], Outcome]) -> Callable[[Figure, Any], Outcome]:
    return lambda figure, other: operation(figure.value, other.value if isinstance(other, Figure) else other)


def reflected(operation: Callable[[Any, Any], Outcome]) -> Callable[[Figure, Any], Outcome]:
    return lambda figure, other: operation(other, figure.value)


@dataclass(frozen=True, eq=False)
class Figure:
    """A simulation's `estimate` with the ends of its 95% interval, and the `exact` value. Any may be None.

    In arithmetic and in comparisons it acts as its `value`. Two figures are equal only if all their parts are.
    """

    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    exact: float | None = None

    @property
    def value(self) -> float:
        """The exact value where it is known, and otherwise the estimate. `float(figure)` is the same."""
        return next((value for value in (self.exact, self.estimate) if value is not None), math.nan)

    __lt__ = by_value(operator.lt)
    __le__ = by_value(operator.le)
    __gt__ = by_value(operator.gt)
    __ge__ = by_value(operator.ge)
    __add__ = by_value(operator.add)
    __sub__ = by_value(operator.sub)
    __mul__ = by_value(operator.mul)
    __truediv__ = by_value(operator.truediv)
    __floordiv__ = by_value(operator.floordiv)
    __mod__ = by_value(operator.mod)
    __pow__ = by_value(operator.pow)
    __radd__ = reflected(operator.add)
    __rsub__ = reflected(operator.sub)
    __rmul__ = reflected(operator.mul)
    __rtruediv__ = reflected(operator.truediv)
    __rfloordiv__ = reflected(operator.floordiv)
    __rmod__ = reflected(operator.mod)
    __rpow__ = reflected(operator.pow)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Figure):
            return vars(self) == vars(other)
        return self.value == float(other) if isinstance(other, Real) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __neg__(self) -> float:
        return -self.value

    def __pos__(self) -> float:
        return self.value

    def __abs__(self) -> float:
        return abs(self.value)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        return f"Figure({', '.join(f'{name}={part:.6g}' for name, part in vars(self).items() if part is not None)})"


class SimulatedFigure(Figure):
    """A figure of a simulation, which stands for what the games gave."""

    @property
    def value(self) -> float:
        """The estimate. `float(figure)` is the same."""
        return math.nan if self.estimate is None else self.estimate
