"""Loads one strategy file and answers `sim`'s questions about it, many at a time.

Requests and replies are lines of JSON. The first request names the file. Each later one has rows of
questions, and its reply has the answers to as many rows as a short while allows.
"""

# Running the file, and catching whatever it raises, is the job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import ast
import builtins
import faulthandler
import hashlib
import io
import itertools
import json
import os
import random
import select
import signal
import sys
import threading
import time
import types
from collections import namedtuple
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

Json = dict[str, Any]

FIELDS = ("score", "opponent", "total", "goal", "rolls", "dice", "strikes", "reply")
SIGNATURES = {"hold": "turn", "keep": "turn, options", "choose": "open, moves", "one_die": "open"}
Option = namedtuple("Option", "points kept dice")

# After this many holds in a row, no throw of a six-sided die reaches a higher total.
HOLDS_ENOUGH = 6
SECONDS_PER_REPLY = 0.1


class Misuse(Exception):
    """A fault that is told in its own words, without a type's name."""


class Printed(io.RawIOBase):
    """Keeps the start of what the file prints."""

    def __init__(self) -> None:
        self.room = 16_384
        self.kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        start = bytes(data[: self.room])
        self.kept += start
        self.room -= len(start)
        return len(data)

    def take(self) -> str:
        kept, self.kept = self.kept, b""
        return kept.decode(errors="replace")


class Turn:
    """What `hold` is given. A property covers each field until it is first read, which leaves the faster slot."""

    __slots__ = ("_values", *FIELDS)
    # One object serves for many positions, so it must not be the key of a cache.
    __hash__ = None  # type: ignore[assignment]
    _values: list[int]
    total: int

    def __repr__(self) -> str:
        fields = {**dict(zip(FIELDS, self._values)), "total": self.total}
        return f"Turn({', '.join(f'{name}={value}' for name, value in fields.items())})"


SLOTS = [vars(Turn)[name] for name in FIELDS]


class Turns:
    """Makes the turns for one function, and knows which fields it has read."""

    def __init__(self) -> None:
        self.read = ["total"]
        watched = {name: self.watcher(name) for name in FIELDS if name not in self.read}
        self.kind = type("Turn", (Turn,), {"__slots__": (), **watched})

    def watcher(self, name: str) -> property:
        def uncover() -> None:
            self.read.append(name)
            delattr(self.kind, name)

        def get(turn: Turn) -> Any:
            uncover()
            return getattr(turn, name)

        def put(turn: Turn, value: Any) -> None:
            uncover()
            setattr(turn, name, value)

        return property(get, put)

    def make(self, values: list[int]) -> Turn:
        turn: Turn = self.kind()
        turn._values = values
        values[-1] = bool(values[-1])
        for slot, value in zip(SLOTS, values):
            slot.__set__(turn, value)
        return turn

    def was_changed(self, turn: Turn) -> bool:
        return any(getattr(turn, name) != turn._values[FIELDS.index(name)] for name in self.read[1:])


def plain(value: Any) -> Any:
    """Python's own form of a numpy value."""
    return value.tolist() if hasattr(value, "tolist") else value


def refuse(name: str, wanted: str, value: Any) -> NoReturn:
    got = "nothing: is a `return` missing?" if value is None else f"{value!r:.60}, of type {type(value).__name__}"
    raise Misuse(f"`{name}` must return {wanted}, but returned {got}")


def as_chance(value: Any) -> bool | float:
    value = plain(value)
    if not isinstance(value, (bool, float)) or not 0 <= value <= 1:
        refuse("hold", "True, False or a chance from 0.0 to 1.0", value)
    return bool(value) if value in (0, 1) else value


class Reading:
    """Notes the user's own files that a strategy imports or reads as it loads. They are as much a part of it."""

    def __init__(self, strategy: str) -> None:
        self.strategy = strategy
        self.modules = set(sys.modules)
        self.opened: set[str] | None = set()
        sys.addaudithook(self.hear)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and self.opened is not None:
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_CREAT):
                self.opened.add(os.path.abspath(os.fsdecode(path)))

    def finish(self) -> str | None:
        """A hash of their contents, or None if there are none."""
        paths, self.opened = self.opened or set(), None
        # A module may have been read from its compiled copy alone.
        paths |= {str(getattr(sys.modules[name], "__file__", "")) for name in set(sys.modules) - self.modules}
        hashes = []
        for path in filter(self.is_own, paths):
            with open(path, "rb") as file:
                hashes.append(hashlib.sha256(file.read()).digest())
        return hashlib.sha256(b"".join(sorted(hashes))).hexdigest() if hashes else None

    def is_own(self, path: str) -> bool:
        not_own = (os.path.dirname(os.__file__), "/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")
        is_installed = path.startswith(tuple(os.path.join(folder, "") for folder in not_own)) or "-packages" in path
        is_readable = os.path.isfile(path) and os.access(path, os.R_OK)
        return is_readable and not is_installed and path != self.strategy and not path.endswith(".pyc")


class Strategy:
    """The user's file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.functions: dict[str, Callable[..., Any]] = {}
        self.turns = {name: Turns() for name in SIGNATURES}
        self.chooser = random.Random(0)
        # Some rows that were answered before, each with its function and its answers.
        self.earlier: list[tuple[str, Json, list[Any]]] = []

    def load(self, request: Json) -> Json:
        main, optional = request["functions"]
        tree = ast.parse(request["source"], self.path)
        constants = [name.id for statement in tree.body for name in assigned(statement)]
        replaced = replace_constants(tree, {name: text for name, text in request["constants"] if name in constants})
        module = sys.modules["strategy_file"] = types.ModuleType("strategy_file")
        module.__file__ = os.path.abspath(self.path)
        sys.argv = [self.path]
        sys.path.insert(0, os.path.dirname(module.__file__))
        random.seed(0)
        seeded = random.getstate()
        reading = Reading(module.__file__)
        exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))

        if request["call"] is not None:
            self.functions[main] = from_expression(request["call"], main, module)
        for name in filter(None, (main, optional)):
            if name not in self.functions and takes_its_arguments(getattr(module, name, None), name):
                self.functions[name] = uncached(getattr(module, name))
            # Under --call, the file was not written for `sim`, and the name may mean something else.
            elif name == optional and request["call"] is None and callable(getattr(module, name, None)):
                raise Misuse(f"`{name}` must be `def {name}({SIGNATURES[name]})`")
        if main not in self.functions:
            raise Misuse(lacks(main, tree))
        return {
            "constants": constants,
            "undone": [name for name, value in replaced.items() if repr(vars(module).get(name)) != repr(value)],
            "imports": reading.finish(),
            "has_optional": optional in self.functions,
            "drew": random.getstate() != seeded,
        }

    def describe(self, error: BaseException, name: str = "") -> Json:
        """An exception as a reason and the file's innermost line."""
        code = getattr(self.functions.get(name), "__code__", None)
        line = code.co_firstlineno if code and code.co_filename == self.path else None
        trace = error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == self.path else line
            trace = trace.tb_next
        reason = f"{type(error).__name__}: {error}".rstrip(": ")
        if isinstance(error, Misuse):
            reason = str(error)
        elif isinstance(error, SyntaxError) and error.filename == self.path:
            line, reason = error.lineno, f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, SystemExit):
            reason = 'it called exit(): put what runs the file under `if __name__ == "__main__":`'
        elif isinstance(error, TypeError) and "unhashable type: 'Turn'" in reason:
            reason += ". Let the cache's key be fields of `turn`, such as (turn.score, turn.total)"
        elif isinstance(error, AttributeError) and "'Turn'" in reason:
            reason += f". Its fields are {', '.join(FIELDS)}"
        return {"line": line, "reason": " ".join(reason.encode(errors="replace").decode().split())[:400]}

    def ask(self, name: str, row: Json, index: int) -> Any:
        """The answer to one question of a row, or a description of its failure."""
        function = self.functions[name]
        try:
            if name == "one_die":
                answer = plain(function(list(row["open"])))
                return answer if isinstance(answer, bool) else refuse(name, "True or False", answer)
            if name == "choose":
                answer = plain(function(list(row["open"]), [list(move) for move in row["moves"]]))
                tiles = [plain(tile) for tile in answer] if isinstance(answer, (list, tuple, set, frozenset)) else None
                is_move = tiles is not None and all(type(tile) is int and abs(tile) < 1000 for tile in tiles)
                return sorted(tiles or []) if is_move else refuse(name, "a list of tiles from `moves`", answer)
            turn = self.turns[name].make(row["turn"])
            turn.total += index * row["step"]
            if name == "hold":
                return as_chance(function(turn))
            options = [Option(*option) for option in row["options"]]
            answer = function(turn, list(options))
            return options.index(answer) if answer in options else refuse(name, "one of `options`", answer)
        except BaseException as error:
            return self.describe(error, name)

    def holds(self, row: Json) -> list[Any]:
        """Asks `hold` about rising totals until it has stopped rolling. Nearly all the time goes here."""
        hold, turns = self.functions["hold"], self.turns["hold"]
        turn, holds = turns.make(row["turn"]), 0
        answers: list[Any] = []
        totals = range(turn.total, turn.total + row["count"] * row["step"], row["step"])
        for turn.total in totals:
            try:
                answer = hold(turn)
                if answer is False:
                    holds = 0
                elif answer is True:
                    holds += 1
                else:
                    answer = as_chance(answer)
                    holds = holds + 1 if answer is True else 0
            except BaseException as error:
                answer, holds = self.describe(error, "hold"), holds + 1
            answers.append(answer)
            if holds == HOLDS_ENOUGH:
                break
        if turns.was_changed(turn):
            # It writes to its `turn`, so it needs a fresh one each time.
            return [self.ask("hold", row, index) for index in range(len(answers))]
        return answers

    def answer(self, request: Json) -> Json:
        name, before = request["function"], random.getstate()
        batch, deadline = [], time.monotonic() + SECONDS_PER_REPLY
        for row in request["rows"]:
            answers = (
                self.holds(row) if name == "hold" else [self.ask(name, row, n) for n in range(row.get("count", 1))]
            )
            batch.append((name, row, answers))
            if time.monotonic() > deadline:
                break

        count = sum(len(answers) for _, _, answers in batch)
        if random.getstate() != before:
            repeats = max(2000, 2 * count)
        else:
            repeats = 1000 if len(self.earlier) < 2 else 20 + count // 50
        self.earlier.append(self.chooser.choice(batch))
        self.check(self.chooser.choices(batch, k=repeats) + self.chooser.choices(self.earlier, k=30))
        rows = [[(len(list(run)), answer) for answer, run in itertools.groupby(answers)] for _, _, answers in batch]
        return {"rows": rows, "read": self.turns[name].read}

    def check(self, rows: list[tuple[str, Json, list[Any]]]) -> None:
        """Asks again, out of order, to catch random numbers and memory."""
        deadline = time.monotonic() + SECONDS_PER_REPLY / 2
        self.chooser.shuffle(rows)
        for name, row, answers in rows:
            index = int(self.chooser.random() * len(answers))
            first, second = answers[index], self.ask(name, row, index)
            if first != second and not (isinstance(first, dict) and isinstance(second, dict)):
                error = Misuse(two_ways(name, row, index))
                raise Unfit(self.describe(error, name))
            if time.monotonic() > deadline:
                break


class Unfit(Exception):
    """The file cannot be a strategy at all. The argument describes why."""


def two_ways(name: str, row: Json, index: int) -> str:
    if "turn" in row:
        score, opponent, total = row["turn"][:3]
        where = f"score {score}, opponent {opponent}, total {total + index * row['step']}"
    else:
        where = "open tiles " + "+".join(map(str, row["open"]))
    remedy = "To play by chance, return the chance of holding, such as 0.25; `turn.rolls` counts the throws"
    remedy = remedy if name == "hold" else "It must decide from its arguments alone"
    return f"`{name}` answered in two ways at {where}, so it uses random numbers or keeps state. {remedy}"


def assigned(statement: ast.AST) -> Iterator[ast.Name]:
    """The plain names that a statement gives values to."""
    if isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value is not None:
        for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
            nodes = target.elts if isinstance(target, ast.Tuple) else [target]
            yield from (node for node in nodes if isinstance(node, ast.Name))


def replace_constants(block: ast.AST, replacements: dict[str, str]) -> dict[str, Any]:
    """Gives names new values wherever the top level assigns them, and returns those values."""
    values: dict[str, Any] = {}
    for _, body in ast.iter_fields(block):
        for statement in list(body) if isinstance(body, list) else []:
            if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                continue
            if isinstance(statement, ast.AST):
                values.update(replace_constants(statement, replacements))
            for name in assigned(statement):
                if name.id in replacements:
                    value = literal(replacements[name.id], statement.value)
                    values[name.id] = ast.literal_eval(value)
                    # Straight after the old value, so that the constants derived from it follow.
                    new = ast.copy_location(ast.Assign([name], value), statement)
                    body.insert(body.index(statement) + 1, ast.fix_missing_locations(new))
    return values


def literal(text: str, old: ast.expr) -> ast.expr:
    """What `text` stands for in place of the `old` value. In place of a string it is one, quoted or not."""
    source = {"true": "True", "false": "False"}.get(text, text.strip())
    try:
        value = ast.literal_eval(source)
    except (ValueError, SyntaxError):
        return ast.Constant(source)
    if isinstance(old, ast.Constant) and isinstance(old.value, str) and not isinstance(value, (str, type(None))):
        return ast.Constant(text.strip())
    return ast.parse(source, mode="eval").body


def uncached(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function without its `functools.cache`, which could not hash the arguments. `sim` keeps the answers anyway."""
    return getattr(function, "__wrapped__", function) if hasattr(function, "cache_info") else function


def from_expression(expression: str, name: str, module: types.ModuleType) -> Callable[..., Any]:
    try:
        ast.parse(expression.strip(), mode="eval")
    except SyntaxError as error:
        raise Misuse(f"--call must be a Python expression: {error.msg}") from None
    function: Callable[..., Any] = eval(f"lambda {SIGNATURES[name]}: ({expression}\n)", vars(module))
    return function


def takes_its_arguments(function: Any, name: str) -> bool:
    if not isinstance(function, types.FunctionType):
        return callable(function)
    code, count = function.__code__, len(SIGNATURES[name].split())
    has_star = code.co_flags & 0x04
    return code.co_argcount - len(function.__defaults__ or ()) <= count and (count <= code.co_argcount or has_star > 0)


def lacks(name: str, tree: ast.Module) -> str:
    reason = f"a Python file for this game needs `def {name}({SIGNATURES[name]})`"
    others = [f"`{f.name}({ast.unparse(f.args)})`" for f in tree.body if isinstance(f, ast.FunctionDef)]
    if not others:
        return reason
    other, games = ("choose", "tile games") if name == "hold" else ("hold", "games of roll or hold")
    if f"`{other}({SIGNATURES[other]})`" in others:
        return f"{reason}. Its `{other}` is for {games}"
    example = "not choice(turn.total, turn.score, turn.opponent)" if name == "hold" else "pick(open, moves)"
    return f"{reason}. It has {', '.join(others[:3])}: say how to call that, as in --call '{example}'"


def no_input(*_: object) -> NoReturn:
    raise Misuse('it called input(), but no one is there to answer. Only `if __name__ == "__main__":` may do that')


def leave() -> NoReturn:
    """Ends this process, and any that the file has started."""
    if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def leave_with_sim(requests: int) -> None:
    """However `sim` ends, its end of the pipe closes."""
    closing = select.poll()
    closing.register(requests, select.POLLHUP)
    closing.poll()
    leave()


def serve() -> NoReturn:
    # The file gets other streams, so that nothing it reads or writes can touch the conversation.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    printed = Printed()
    stream = io.TextIOWrapper(io.BufferedWriter(printed), encoding="utf-8", errors="replace")
    sys.stdout = sys.stderr = stream
    builtins.input = no_input
    faulthandler.enable(2)
    if hasattr(select, "poll"):
        threading.Thread(target=leave_with_sim, args=(requests.fileno(),), daemon=True).start()

    def send(reply: Json) -> None:
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    send({"python": sys.executable})
    strategy = None
    for line in requests:
        request = json.loads(line)
        # This ends even a loop that catches every exception, or that runs in C, and says where it was.
        faulthandler.dump_traceback_later(request["seconds"], exit=True, file=2)
        strategy = strategy or Strategy(request["path"])
        try:
            reply = strategy.load(request) if "source" in request else strategy.answer(request)
        except BaseException as error:
            reply = {"fault": error.args[0] if isinstance(error, Unfit) else strategy.describe(error)}
        faulthandler.cancel_dump_traceback_later()
        if not stream.closed:
            stream.flush()
        send({**reply, "printed": printed.take()})
    leave()


if __name__ == "__main__":
    try:
        serve()
    except (BrokenPipeError, json.JSONDecodeError):
        # `sim` has gone in the middle of an exchange, and the thread that waits for that may be too late.
        leave()
