"""Loads one strategy file and answers `sim`'s questions about it, many at a time.

Requests and replies are lines of JSON, as protocol.rs sets them out. The first request gives the file, and says
which functions and fields the game has.
"""

# Running the file, and catching whatever it raises, is the job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import ast
import builtins
import contextlib
import copy
import faulthandler
import functools
import hashlib
import inspect
import io
import itertools
import json
import math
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
from urllib.parse import unquote

Json = dict[str, Any]

# After this many holds in a row, no throw of a six-sided die reaches a higher total.
HOLDS_ENOUGH = 6
SECONDS_PER_REPLY = 0.1

WHOLE = frozenset([int])
SMALL = frozenset(range(10))

SYSTEM_FOLDERS = (os.path.dirname(os.__file__), "/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


class Misuse(Exception):
    """A fault that is told in its own words, without a type's name."""


class Unfit(Exception):
    """The file cannot be a strategy at all. The argument describes why."""


class LeftOut(BaseException):
    """A variable was read that the positions leave out."""


class Printed(io.RawIOBase):
    """Keeps the start of what the file prints."""

    name = "<stdout>"

    def __init__(self) -> None:
        self.room = 16_384
        self.kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        start = bytes(data[: self.room])
        self.kept += start
        self.room -= len(start)
        return len(data)

    def take(self) -> str:
        # The file may have replaced, closed or detached any of these.
        for stream in (sys.__stdout__, sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        kept, self.kept = self.kept, b""
        return kept.decode(errors="replace")


class Turns:
    """Makes the turns for one function, and knows which fields it has read.

    A property covers each field until it is first read, which leaves the faster slot.
    """

    def __init__(self, fields: list[str]) -> None:
        def shown(turn: Any) -> str:
            values = {**dict(zip(fields, turn._values)), "total": turn.total}
            return f"Turn({', '.join(f'{name}={value}' for name, value in values.items())})"

        self.fields = fields
        self.read = ["total"]
        # One object serves for many positions, so it must not be the key of a cache.
        bare = type("Turn", (), {"__slots__": ("_values", *fields), "__hash__": None, "__repr__": shown})
        self.slots = [vars(bare)[name] for name in fields]
        watched = {name: self.watcher(name) for name in fields if name not in self.read}
        self.kind = type("Turn", (bare,), {"__slots__": (), **watched})

    def watcher(self, name: str) -> property:
        def uncover() -> None:
            self.read.append(name)
            delattr(self.kind, name)

        def get(turn: Any) -> Any:
            uncover()
            return getattr(turn, name)

        def put(turn: Any, value: Any) -> None:
            uncover()
            setattr(turn, name, value)

        return property(get, put)

    def make(self, values: list[int], rise: int) -> Any:
        turn = self.kind()
        turn._values = values
        for slot, value in zip(self.slots, values):
            slot.__set__(turn, value)
        turn.total += rise
        return turn

    def was_changed(self, turn: Any) -> bool:
        return any(getattr(turn, name) != turn._values[self.fields.index(name)] for name in self.read[1:])


class Imports:
    """Notes the user's own files that a strategy imports or reads. They are as much a part of it."""

    def __init__(self, strategy: str) -> None:
        self.strategy = strategy
        self.modules = set(sys.modules)
        self.opened: set[str] = set()
        self.digests: dict[str, bytes] = {}
        sys.addaudithook(self.hear)

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_CREAT):
                self.opened.add(os.path.abspath(os.fsdecode(path)))
        # These open their files in C.
        elif event in ("sqlite3.connect", "ctypes.dlopen") and arguments[0]:
            path = os.fsdecode(arguments[0])
            if path.startswith("file:"):
                path = unquote(path.removeprefix("file:").removeprefix("//").partition("?")[0])
            self.opened.add(os.path.abspath(path))

    def hash(self) -> str:
        """A hash of their contents so far, or nothing if there are none."""
        if len(sys.modules) != len(self.modules):
            # A module may have been read from its compiled copy alone.
            new = set(sys.modules) - self.modules
            self.opened |= {str(getattr(sys.modules[name], "__file__", "")) for name in new}
            self.modules = set(sys.modules)
        for path in filter(self.is_own, self.opened - self.digests.keys()):
            # It may have been refused the file.
            with contextlib.suppress(OSError), open(path, "rb") as file:
                self.digests[path] = hashlib.sha256(file.read()).digest()
        self.opened.clear()
        return hashlib.sha256(b"".join(sorted(self.digests.values()))).hexdigest() if self.digests else ""

    def is_own(self, path: str) -> bool:
        is_readable = os.path.isfile(path) and os.access(path, os.R_OK)
        return is_readable and not self.is_installed(path) and path != self.strategy and not path.endswith(".pyc")

    def is_installed(self, path: str) -> bool:
        """A folder that holds the strategy too is the user's, whatever it is called."""
        folders = (os.path.join(folder, "") for folder in SYSTEM_FOLDERS)
        if any(path.startswith(folder) and not self.strategy.startswith(folder) for folder in folders):
            return True
        parts = path.split(os.sep)
        shared = os.path.commonprefix([parts, self.strategy.split(os.sep)])
        return not PACKAGE_FOLDERS.isdisjoint(parts[len(shared) :])


class Luck:
    """Seeds every source of random numbers that Python or numpy has, and notices whether the file draws on one."""

    def __init__(self, imports: Imports, number: int) -> None:
        self.imports = imports
        self.took_entropy = False
        self.source = random.Random(number + 1)
        random.seed(number)
        self.seeded = random.getstate()
        seed = random.Random.seed

        def seed_alike(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self.entropy(16) if a is None else a, version)

        # numpy seeds its generators through `secrets`, which ends in `random._urandom`.
        vars(os)["urandom"] = vars(random)["_urandom"] = self.entropy
        random.Random.seed = seed_alike  # type: ignore[method-assign, assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed

    def entropy(self, size: int) -> bytes:
        # A package may seed a generator as it is imported, though no one ever uses it.
        frame = inspect.currentframe()
        while frame and frame.f_code.co_name != "<module>":
            frame = frame.f_back
        self.took_entropy |= frame is not None and not self.imports.is_installed(frame.f_code.co_filename)
        return self.source.randbytes(size)

    def was_drawn_on(self) -> bool:
        if self.took_entropy or random.getstate() != self.seeded:
            return True
        # The third part of a state is how far its generator has come.
        numpy = sys.modules.get("numpy.random")
        return numpy is not None and bool(numpy.get_state()[2] != numpy.RandomState().get_state()[2])


class Function:
    """One of the functions that `sim` calls."""

    def __init__(self, wanted: Json, request: Json) -> None:
        self.name: str = wanted["name"]
        self.parameters: list[str] = wanted["parameters"]
        self.returns: str = wanted["returns"]
        self.returns_in_words: str = wanted["returns_in_words"]
        self.path: str = request["path"]
        self.turns = Turns(request["turn_fields"])
        self.option = maker("Option", request["option_fields"])
        self.classes: dict[str, list[str]] = dict(request["classes"])
        self.makers = [maker(name, fields) for name, fields in self.classes.items()]
        self.body: Any = None

    def fits(self, body: Any) -> bool:
        try:
            inspect.signature(body, follow_wrapped=False).bind(*self.parameters)
        except TypeError:
            return False
        except ValueError:
            # A callable that is written in C may not say what it takes.
            pass
        return True

    def argument(self, given: Json, rise: int) -> Any:
        """A fresh copy, which the function is free to change."""
        if "turn" in given:
            return self.turns.make(given["turn"], rise)
        if "options" in given:
            return list(map(self.option, given["options"]))
        return list(map(list, given["moves"])) if "moves" in given else list(given["numbers"])

    def checked(self, answer: Any, row: Json) -> Any:
        """The answer as the protocol has it, if it is of the right kind."""
        if self.returns == "name" and isinstance(name := getattr(answer, "name", answer), str):
            return name if name.isascii() else name.encode(errors="replace").decode()
        answer = plain(answer)
        if self.returns in ("truth", "chance") and isinstance(answer, bool):
            return answer
        if self.returns == "chance" and isinstance(answer, float) and 0 <= answer <= 1:
            return bool(answer) if answer in (0, 1) else answer
        if self.returns == "option" and isinstance(answer, tuple) and list(answer) in row["arguments"][1]["options"]:
            return row["arguments"][1]["options"].index(list(answer))
        if self.returns in ("move", "dice") and isinstance(answer, (list, tuple, set, frozenset, range)):
            numbers = [plain(number) for number in answer]
            if all(type(number) is int and -1000 < number < 1000 for number in numbers):
                return sorted(numbers)
        kind = type(answer).__name__
        got = "nothing: is a `return` missing?" if answer is None else f"{answer!r:.60}, of type {kind}"
        raise Misuse(f"`{self.name}` must return {self.returns_in_words}, but returned {got}")

    def describe(self, error: BaseException) -> Json:
        code = getattr(self.body, "__code__", None)
        line = code.co_firstlineno if code and code.co_filename == self.path else None
        for name, fields in {"Turn": self.turns.fields, **self.classes}.items():
            if isinstance(error, AttributeError) and f"'{name}'" in str(error):
                return describe(error, self.path, line, f". Its fields are {', '.join(fields)}")
        return describe(error, self.path, line)

    def ask(self, row: Json, index: int) -> Any:
        """The answer to one question of a row, or a description of its failure."""
        try:
            rise = index * row["step"]
            return self.checked(self.body(*[self.argument(given, rise) for given in row["arguments"]]), row)
        except BaseException as error:
            return self.describe(error)

    def ask_row(self, row: Json) -> list[Any]:
        if self.returns == "chance":
            return self.holds(row)
        return [self.ask(row, index) for index in range(row["length"])]

    def holds(self, row: Json) -> list[Any]:
        """Asks about rising totals until it has stopped rolling. Nearly all the time goes here."""
        hold = self.body
        turn = self.argument(row["arguments"][0], 0)
        holds = 0
        answers: list[Any] = []
        totals = range(turn.total, turn.total + row["length"] * row["step"], row["step"])
        for turn.total in totals:
            try:
                answer = hold(turn)
                if answer is False:
                    holds = 0
                elif answer is True:
                    holds += 1
                else:
                    answer = self.checked(answer, row)
                    holds = holds + 1 if answer is True else 0
            except BaseException as error:
                answer = self.describe(error)
                holds += 1
            answers.append(answer)
            if holds == HOLDS_ENOUGH:
                break
        if self.turns.was_changed(turn):
            # It writes to its `turn`, so it needs a fresh one each time.
            return [self.ask(row, index) for index in range(len(answers))]
        return answers

    def ask_each(self, positions: list[Any], choices: list[Any]) -> list[Any]:
        """Asks about records, up to a failure. The usual answers skip the full check, which costs more than a call."""
        position, option = self.makers
        options = (list(map(option, records)) for records in choices)
        calls = map(self.body, map(position, positions), *([options] if choices else []))
        wants_dice = self.returns == "dice"
        deadline = time.monotonic() + SECONDS_PER_REPLY
        answers: list[Any] = []
        try:
            for answer in calls:
                is_plain = wants_dice and type(answer) is list and WHOLE.issuperset(map(type, answer))
                answers.append(sorted(answer) if is_plain and SMALL.issuperset(answer) else self.checked(answer, {}))
                if time.monotonic() > deadline:
                    break
        except BaseException as error:
            answers.append(self.describe(error))
        # `map` takes a StopIteration for its own end.
        return answers or [self.describe(StopIteration())]

    def two_ways(self, row: Json, index: int) -> Unfit:
        position = self.argument(row["arguments"][0], index * row["step"])
        if isinstance(position, list):
            where = f"{self.parameters[0]} tiles {'+'.join(map(str, position))}"
        else:
            where = ", ".join(f"{name} {getattr(position, name)}" for name in self.turns.fields[:3])
        remedy = "It must decide from its arguments alone"
        if self.returns == "chance":
            remedy = "To play by chance, return the chance of holding, such as 0.25; `turn.rolls` counts the throws"
        reason = f"`{self.name}` answered in two ways at {where}, so it uses random numbers or keeps state. {remedy}"
        return Unfit(self.describe(Misuse(reason)))


class Strategy:
    """The user's file. `load`, `call`, `ask`, `ask_each` and `call_each` each serve the request of that name."""

    def __init__(self, request: Json) -> None:
        self.path: str = request["path"]
        self.functions = {wanted["name"]: Function(wanted, request) for wanted in request["functions"]}
        self.main = self.functions[request["functions"][0]["name"]]
        self.module = types.ModuleType("strategy_file")
        self.module.__file__ = os.path.abspath(self.path)
        self.imports = Imports(self.module.__file__)
        self.chooser = random.Random(0)
        # Some rows that were answered before, each with its function and its answers.
        self.earlier: list[tuple[Function, Json, list[Any]]] = []

    def load(self, request: Json) -> Json:
        tree = ast.parse(request["source"].encode("latin-1"), self.path)
        constants = [name.id for statement in tree.body for name in assigned(statement)]
        replaced = replace_constants(tree, {name: text for name, text in request["constants"] if name in constants})
        # A pickle that the file made as a program looks for its classes in `__main__`.
        sys.modules["strategy_file"] = sys.modules["__main__"] = self.module
        sys.argv = [self.path]
        sys.path.insert(0, os.path.dirname(self.imports.strategy))
        luck = Luck(self.imports, request["seed"])
        names = vars(self.module)
        exec(compile(tree, self.path, "exec", dont_inherit=True), names)

        named = [function for function in self.functions.values() if callable(names.get(function.name))]
        for function in named:
            body = uncached(names[function.name])
            function.body = body if function.fits(body) else None
        return {
            "constants": constants,
            "undone": [name for name, value in replaced.items() if repr(names.get(name)) != repr(value)],
            "drew": luck.was_drawn_on(),
            "callables": [name for name, value in names.items() if callable(value)],
            "found": [function.name for function in named if function.body is not None],
            "misfits": [function.name for function in named if function.body is None],
            "others": list(signatures(tree, names)) if self.main.body is None else [],
        }

    def call(self, request: Json) -> None:
        expression = request["expression"]
        try:
            ast.parse(expression.strip(), mode="eval")
        except SyntaxError as error:
            raise Misuse(error.msg) from None
        self.main.body = eval(f"lambda {', '.join(self.main.parameters)}: ({expression}\n)", vars(self.module))
        self.earlier.clear()

    def ask(self, request: Json) -> Json:
        function = self.functions[request["name"]]
        before = random.getstate()
        deadline = time.monotonic() + SECONDS_PER_REPLY
        batch = []
        for row in request["rows"]:
            batch.append((function, row, function.ask_row(row)))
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
        return {"rows": rows, "read": function.turns.read}

    def ask_each(self, request: Json) -> list[Any]:
        return self.functions[request["name"]].ask_each(request["positions"], request["choices"])

    def call_each(self, request: Json) -> list[Any]:
        """Each value comes in a list of its own, to tell it from the description of a failure."""
        own = vars(self.module).get(request["function"])
        function = self.main.body or uncached(own)  # type: ignore[arg-type]
        turn = scripted_turn(request["constants"], request["names"], request["left_out"])
        options = request["options"] or ([None] * len(request["turns"]) if self.main.body else [])
        deadline = time.monotonic() + SECONDS_PER_REPLY
        answers: list[Any] = []
        try:
            for place, values in enumerate(request["turns"]):
                answers.append([in_json(function(turn(values), *options[place : place + 1]))])
                if time.monotonic() > deadline:
                    break
        except BaseException as error:
            code = getattr(function, "__code__", None)
            answers.append(describe(error, self.path, code and code.co_firstlineno))
        return answers

    def check(self, rows: list[tuple[Function, Json, list[Any]]]) -> None:
        """Asks again, out of order, to catch random numbers and memory."""
        deadline = time.monotonic() + SECONDS_PER_REPLY / 2
        self.chooser.shuffle(rows)
        for function, row, answers in rows:
            index = int(self.chooser.random() * len(answers))
            first = answers[index]
            second = function.ask(row, index)
            if first != second and not (isinstance(first, dict) and isinstance(second, dict)):
                raise function.two_ways(row, index)
            if time.monotonic() > deadline:
                break


def maker(name: str, fields: list[str]) -> Callable[[list[Any]], Any]:
    """What makes a named tuple from the values of its fields."""
    kind: Any = namedtuple(name, fields)  # type: ignore[misc]
    return functools.partial(tuple.__new__, kind)


def scripted_turn(constants: Json, names: list[str], left_out: list[str]) -> Callable[[list[Any]], Any]:
    """What makes the `turn` of a scripted game from the values of its variables."""

    class Turn(types.SimpleNamespace):
        def __getattr__(self, name: str) -> Any:
            if name in left_out:
                # No `except Exception` or `getattr` may pass over this, since the variable can be put back.
                raise LeftOut(name)
            if name in constants:
                return copy.deepcopy(constants[name])
            raise AttributeError(f"`turn` has no `{name}`. It has {', '.join([*names, *left_out, *constants])}")

    return lambda values: Turn(**dict(zip(names, values)))


def in_json(value: Any) -> Any:
    if value is None or type(value) in (bool, int, str):
        return value
    value = plain(value)
    if isinstance(value, dict):
        return {str(key): in_json(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, set, frozenset, range)):
        return [in_json(item) for item in value]
    return (
        value if isinstance(value, (bool, int)) or (isinstance(value, float) and math.isfinite(value)) else str(value)
    )


def plain(value: Any) -> Any:
    """Python's own form of a numpy value."""
    return value.tolist() if hasattr(value, "tolist") else value


def describe(error: BaseException, path: str, line: int | None = None, advice: str = "") -> Json:
    """An exception as a reason and the file's innermost line."""
    trace = error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == path else line
        trace = trace.tb_next
    reason = f"{type(error).__name__}: {error}".rstrip(": ") + advice
    if isinstance(error, Misuse):
        reason = str(error)
    elif isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno or None
        reason = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        reason = 'it called exit(): put what runs the file under `if __name__ == "__main__":`'
    elif isinstance(error, TypeError) and "unhashable type: 'Turn'" in reason:
        reason += ". Let the cache's key be fields of `turn`, such as (turn.score, turn.total)"
    reason = " ".join(reason.encode(errors="replace").decode().split())[:400]
    return {"line": line, "reason": reason, "is_denial": is_denial(error)}


def is_denial(error: BaseException) -> bool:
    """Whether confinement could have caused it. Not every library reports a refusal as one."""
    if isinstance(error, ImportError):
        return any(map(is_unreadable, sys.path))
    kind = type(error)
    is_refused = isinstance(error, PermissionError) or kind.__name__ in ("gaierror", "CalledProcessError")
    is_of_a_database = kind.__module__ == "sqlite3" and any(word in str(error) for word in ("unable to", "readonly"))
    return is_refused or is_of_a_database or (error.__context__ is not None and is_denial(error.__context__))


def is_unreadable(folder: str) -> bool:
    try:
        os.listdir(folder)
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def signatures(tree: ast.Module, names: Json) -> Iterator[Json]:
    """Those of the functions that the top level defines."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and inspect.isfunction(inspect.unwrap(names.get(node.name, len))):
            parameters = [
                {"name": it.name, "is_required": it.default is it.empty, "is_keyword_only": it.kind is it.KEYWORD_ONLY}
                for it in inspect.signature(names[node.name]).parameters.values()
                if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
            ]
            returns = any(isinstance(part, ast.Return) and part.value is not None for part in ast.walk(node))
            yield {"name": node.name, "parameters": parameters, "returns_a_value": returns}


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
    # On macOS, a request that arrives may end the wait too.
    while not any(events & select.POLLHUP for _, events in closing.poll()):
        time.sleep(0.1)
    leave()


def serve() -> NoReturn:
    # The file gets other streams, so that nothing it reads, writes or closes can touch the conversation.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    last_words = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    printed = Printed()
    buffer = io.BufferedWriter(printed)
    for name in ("stdout", "stderr"):
        stream = io.TextIOWrapper(buffer, encoding="utf-8", errors="replace", write_through=True)
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    builtins.input = no_input
    faulthandler.enable(last_words)
    if hasattr(select, "poll"):
        threading.Thread(target=leave_with_sim, args=(requests.fileno(),), daemon=True).start()

    def send(reply: Json) -> None:
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    send({})
    strategy = None
    for line in requests:
        timed = json.loads(line)
        [(kind, request)] = timed["request"].items()
        # This ends even a loop that catches every exception, or that runs in C, and says where it was.
        faulthandler.dump_traceback_later(timed["seconds"], exit=True, file=last_words)
        strategy = strategy or Strategy(request)
        try:
            outcome = {"Ok": getattr(strategy, kind)(request)}
        except BaseException as error:
            outcome = {"Err": error.args[0] if isinstance(error, Unfit) else describe(error, strategy.path)}
        reply = {"outcome": outcome, "printed": printed.take(), "imports": strategy.imports.hash()}
        faulthandler.cancel_dump_traceback_later()
        send(reply)
    leave()


if __name__ == "__main__":
    try:
        serve()
    except (BrokenPipeError, json.JSONDecodeError):
        # `sim` has gone in the middle of an exchange, and the thread that waits for that may be too late.
        leave()
