"""The interpreter stays alive: during long work, and whatever it is given."""

import inspect
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest

import sim
from support import python


def spin(turn):
    while True:
        pass


ENDLESS = {
    "games": lambda **more: sim.simulate("pig", games=1e15, log="log.csv", **more),
    "solver": lambda **more: sim.solve("farkle", output="log.csv", **more),
    "callable": lambda **more: sim.solve("pig", spin, "hold-at-20", output="log.csv", **more),
}


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_interrupts_and_leaves_nothing(work, folder):
    # Python leaves Ctrl-C alone where it was started with that ignored, as a background job is.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_working = threading.Event()
    # This thread can run only if the lock has been released.
    keyboard = threading.Thread(target=lambda: is_working.wait() and os.kill(os.getpid(), signal.SIGINT))
    keyboard.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[work](progress=lambda *_: is_working.set())
    keyboard.join()
    assert not list(folder.iterdir())
    assert sim.solve("pig", lambda turn: True, goal=10).win_rate.exact < 0.5


def test_long_work_shows_its_progress(capsys, monkeypatch):
    class Enough(Exception):
        pass

    def follow(task, done, total):
        if task == "Playing" and done > 0:
            raise Enough(total)

    with pytest.raises(Enough, match=str(10**15)):
        sim.simulate("elimination", games=1e15, progress=follow)

    monkeypatch.setattr("sim._calls.DELAY_SECONDS", 0)
    bar = sim._calls.follower(True)
    bar("Playing", 1, 4)
    assert "Playing [######  " in capsys.readouterr().err
    bar()
    assert capsys.readouterr().err.isspace()


def test_threads_may_run_studies_at_once():
    def win_rate(enough):
        return sim.solve("pig", lambda turn: turn.total >= min(enough, 30 - turn.score), goal=30).win_rate

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(win_rate, range(5, 13))) == [
            sim.solve("pig", f"hold-at-{enough}", goal=30).win_rate for enough in range(5, 13)
        ]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_work():
    here = sim.solve("jackpot")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(sim.solve, ["jackpot"]).get(60) == here


def test_python_can_exit_in_the_middle_of_a_study():
    printed = python("""
import sim, threading
is_asked = threading.Event()
hold = lambda turn: is_asked.set() or turn.total + turn.score + turn.opponent > 2000
threading.Thread(target=lambda: sim.solve("pig", hold, "hold-at-20", goal=400), daemon=True).start()
print(is_asked.wait())
""")
    assert printed == "True\n"


LOOP = {"base": "pig"}
LOOP["throws"] = [LOOP]
ODD = [
    *[
        None,
        True,
        False,
        0,
        1,
        2,
        3,
        7,
        50,
        -1,
        255,
        256,
        2**31 - 1,
        -(2**31),
        2**32,
        2**63,
        2**64,
        -(10**40),
        10**5000,
    ],
    *[0.5, 1e300, float("nan"), float("-inf"), 1j, numpy.int8(2), numpy.zeros((2, 2)), object(), int, b"pig", ...],
    *["", " ", "\0", "\ud800", "é" * 5000, "a=b", "=", "1..", "0..1e99", "{}", "`", ".", "no/such", Path("x.svg")],
    *["optimal", "best-response", "random", "hold-at-0", "roll-2", "clear", "last-turn", "plain", "keep-pace"],
    *[[], [1, 2], [0], [[1]], [None], (1, 1, 5), range(10**18), {}, {1: 2}, {"goal": [5, 6]}, {"N": 1e999}, LOOP],
    *[lambda: 0, lambda *_: True, lambda *given: given[-1], lambda *_: 0.5],
]
GAMES = [
    {"base": "pig", "goal": 12},
    {"base": "farkle", "goal": 200, "dice": 3, "keep": [{"with": "1", "points": 100}, {"with": "5", "points": 50}]},
    {"base": "great-rolled-ones", "goal": 5},
    {"base": "shut-the-box", "tiles": 5},
    {"base": "elimination", "tiles": 4},
]
COMMON = ["threads", "set", "call", "columns", "fallback", "time_limit", "as_written", "progress", "game", "nonsense"]


@pytest.mark.filterwarnings("ignore::sim.Warning")
@pytest.mark.parametrize(
    "study", ["simulate", "solve", "compare", "review", "sweep", "card", "advise", "replay", "Env"]
)
def test_any_input_gives_a_result_or_an_error(study):
    function, luck, results = getattr(sim, study), random.Random(study), 0
    own = [name for name in inspect.signature(function).parameters if name not in ("game", "keywords")]
    for _ in range(int(os.environ.get("SIM_FUZZ_CASES", "250"))):
        game = luck.choice(GAMES)
        keywords = {name: usual for name, usual in [("games", 200), ("vary", "sides=4,6")] if name in own}
        rules, value = list(sim.rules(game)), luck.choice(ODD)
        where = luck.random()
        if where < 0.05:
            game = value
        elif where < 0.25:
            game = {**game, luck.choice([*rules, "name", "base", "faces", "throws", "strikes", "keep", 7]): value}
        else:
            name = luck.choice(luck.choice([own, own, rules, COMMON]))
            # These would be valid, and take very long or clash with the first argument.
            is_long = name in ("games", "threads") and isinstance(value, int) and value > 100
            keywords.update({} if is_long or (name == "game" and study != "replay") else {name: value})
        try:
            result = function(game, **keywords)
            if study == "Env":
                result.reset(seed=1), result.step(0), result.render()
            else:
                result.rows(), result._repr_html_()
            results += 1
        except sim.Error as error:
            assert "internal error" not in str(error), (game, keywords)
        except TypeError as error:
            assert "<lambda>() takes 0" in str(error) or "int()" in str(error), (game, keywords)
    assert results > 10
