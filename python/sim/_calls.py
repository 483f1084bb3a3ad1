"""What surrounds every call into the engine: its progress, and its warnings."""

from __future__ import annotations

import builtins
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

from . import _sim
from ._types import Game

Made = TypeVar("Made", _sim.Report, _sim.Env)

DELAY_SECONDS = 0.5
BAR_WIDTH = 24


class Warning(builtins.UserWarning):
    """Something casts doubt on a result or a request, though nothing failed."""

    __module__ = "sim"


class Bar:
    """A line on standard error, which shows once the work has proved long and is wiped at its end."""

    def __init__(self) -> None:
        self.started: float | None = None
        self.task = ""
        self.task_started = 0.0
        self.shown = ""

    def __call__(self, task: str | None = None, done: int = 0, total: int = 0) -> None:
        if task is None:
            self.started = None
            return self.draw("")
        now = time.monotonic()
        if self.started is None or task != self.task:
            self.task = task
            self.task_started = now
        self.started = self.started or now
        if now - self.started >= DELAY_SECONDS:
            share = min(done / total, 1) if total else 0
            bar = f" [{'#' * round(share * BAR_WIDTH):{BAR_WIDTH}}] {share:4.0%}" if total else ""
            left = f", about {(now - self.task_started) * (1 - share) / share:.0f} s left" if share else ""
            self.draw(f"{task or 'Working':.30}{bar} {now - self.started:.0f} s{left}")

    def draw(self, line: str) -> None:
        if line != self.shown:
            print(f"\r{line:{len(self.shown)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self.shown = line


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook's cell."""
    stream = sys.stderr
    return type(stream).__module__.startswith("ipykernel") or bool(getattr(stream, "isatty", bool)())


def follower(progress: object) -> Callable[..., object] | None:
    """What the engine calls with its progress, and at the end with nothing."""
    if callable(progress):
        return lambda *state: progress(*state) if state else None
    if progress is not None and not isinstance(progress, bool):
        raise _sim.Error("`progress` must be True, False or a function of the task, the work done and all the work")
    return Bar() if progress or (progress is None and is_watched()) else None


def call(engine: Callable[[Game, dict[str, Any]], Made], game: Game, keywords: dict[str, Any]) -> Made:
    """Runs a study. Its warnings are blamed on whoever called the caller."""
    made = engine(game, {**keywords, "progress": follower(keywords.get("progress"))})
    pass_on(made.notices(), stacklevel=4)
    return made


def pass_on(notices: list[tuple[bool, str]], stacklevel: int) -> None:
    for is_warning, text in notices:
        if is_warning:
            warnings.warn(text, Warning, stacklevel=stacklevel)
        else:
            print(text, file=sys.stderr)
