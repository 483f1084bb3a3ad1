"""What a callable is given in a scripted game."""

from __future__ import annotations

import copy
import types
from typing import Any


class LeftOut(BaseException):
    """A variable was read that the positions leave out. No `except Exception` may hide that, since it can be put back."""


def turn_class(constants: dict[str, Any], left_out: list[str]) -> type:
    """The class of the turns at one question. Each is made from its variables."""

    class Turn(types.SimpleNamespace):
        def __getattr__(self, name: str) -> Any:
            if name in left_out:
                raise LeftOut(name)
            if name in constants:
                return copy.deepcopy(constants[name])
            raise AttributeError(f"`turn` has no `{name}`. It has {', '.join([*vars(self), *left_out, *constants])}")

    return Turn
