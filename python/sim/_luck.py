"""Noticing that a callable draws random numbers, without asking it anything twice."""

from __future__ import annotations

import pickle
import random
import sys
from collections.abc import Iterator
from typing import Any


def state(function: Any) -> bytes:
    """Where the shared generators stand, and those that the function names or that its object has."""
    states: list[object] = [random.getstate()]
    numpy = sys.modules.get("numpy.random")
    if numpy is not None:
        states.append(numpy.get_state(legacy=False))
    kinds = (random.Random, numpy.Generator, numpy.RandomState) if numpy else random.Random
    for value in within_reach(function):
        if isinstance(value, random.SystemRandom):
            states.append(value.random())
        elif isinstance(value, kinds):
            states.append(value)
    return pickle.dumps(states)


def within_reach(function: Any) -> Iterator[object]:
    owner = getattr(function, "__self__", function)
    yield from getattr(owner, "__dict__", {}).values()
    yield from getattr(function, "__defaults__", None) or ()
    for cell in getattr(function, "__closure__", None) or ():
        try:
            yield cell.cell_contents
        except ValueError:
            # The variable has no value yet.
            continue
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    yield from (function.__globals__.get(name) for name in names)
