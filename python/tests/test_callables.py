"""A callable plays as the .py file with the same functions does."""

import random
import runpy
import types
from pathlib import Path

import numpy
import pytest

import sim

FILES = {
    "scores": ("pig", {"goal": 40}, "def hold(turn): return turn.total >= 9 + (turn.opponent - turn.score) / 8"),
    "rolls": ("dirty-dice", {}, "def hold(turn): return turn.rolls >= 4 or turn.total > turn.goal / 10"),
    "chance": ("pig", {"goal": 30}, "def hold(turn): return min(turn.total / 30, 1.0)"),
    "as written": ("pig", {"goal": 30, "as_written": True}, "def hold(turn): return turn.total >= 20"),
    "strikes": ("great-rolled-ones", {"goal": 15}, "def hold(turn): return turn.strikes + turn.reply >= 2"),
    "keep": (
        "farkle",
        {"goal": 1000},
        """
def hold(turn): return turn.total >= 300 and turn.dice < 4
def keep(turn, options): return max(options, key=lambda option: option.points + 80 * option.dice - option.kept)
""",
    ),
    "tiles": (
        "shut-the-box",
        {"one_die": "high-shut"},
        """
def choose(open, moves): return tuple(moves[-1] if 1 in open else moves[0])
def one_die(open): return len(open) < 3
""",
    ),
}


@pytest.mark.filterwarnings("ignore:.*is played as written")
@pytest.mark.parametrize("case", FILES)
def test_a_callable_plays_as_its_file(case):
    game, rules, source = FILES[case]
    Path("mine.py").write_text(source)
    mine = types.SimpleNamespace(**runpy.run_path("mine.py"))
    called, read = (sim.simulate(game, strategy, games=5000, **rules).to_dict() for strategy in [mine, "mine.py"])
    assert {**called, "strategy": ""} == {**read, "strategy": ""}


def test_each_position_is_asked_once():
    asked = []

    def hold(turn):
        asked.append((turn.score, turn.opponent, turn.total))
        return numpy.bool_(turn.total >= 10)

    solved = sim.solve("pig", hold, hold, goal=30, as_written=False)
    assert solved.svg() and solved.policy()
    assert len(asked) == len(set(asked)) > 5000


def test_fields_that_go_unread_cost_no_calls():
    asked = []
    sim.simulate("pig", lambda turn: asked.append(turn.total) or turn.total >= 20, games=1000, as_written=False)
    assert sorted(asked) == list(range(2, 26))


def test_callables_are_labelled():
    def labels(field):
        return [row.strategy for row in sim.compare("pig", field, exact=True, goal=30, as_written=False).standings]

    bold, timid = (lambda turn: turn.total >= 20), (lambda turn: turn.total >= 3)
    assert labels([bold, timid]) == ["lambda", "lambda-2"]
    assert labels({"bold": bold, "timid": timid}) == ["bold", "timid"]


@pytest.mark.parametrize(
    "study",
    [
        lambda hold: sim.simulate("pig", hold),
        lambda hold: sim.compare("pig", ["hold-at-20", hold]),
        lambda hold: sim.review("pig", "hold-at-20", hold),
        lambda hold: sim.sweep("pig", {"goal": [10, 30]}, hold),
        lambda hold: sim.sweep("pig", {"goal": [30, 40]}, hold),
        lambda hold: sim.Env("pig", hold),
    ],
)
@pytest.mark.parametrize("kind", [KeyError, KeyboardInterrupt])
def test_an_exception_comes_through_as_itself(study, kind):
    error = kind("mine")

    def hold(turn):
        if turn.total == 17:
            raise error
        return False

    with pytest.raises(kind) as caught:
        study(hold)
    assert caught.value is error
    assert caught.traceback[-1].name == "hold"


@pytest.mark.parametrize("answer", [None, 1, 1.5, float("nan"), "hold", [True], [1, 1], [300]])
@pytest.mark.parametrize("game", ["pig", "elimination"])
def test_a_senseless_answer_is_refused_with_its_position(game, answer):
    with pytest.raises(sim.Error, match="must return.*while deciding at"):
        sim.solve(game, lambda *_: answer)


@pytest.mark.parametrize("source", [random, numpy.random, random.Random(1), numpy.random.default_rng(1)])
def test_answering_by_random_numbers_is_refused(source):
    with pytest.raises(sim.Error, match="return the chance of holding"):
        sim.solve("pig", lambda turn: turn.total > 9 * source.random(), goal=10)
    assert sim.solve("pig", lambda turn: source.random() < 2, goal=10).win_rate < 0.5


def test_a_callable_plays_as_written():
    with pytest.warns(sim.Warning, match="rolls on a won game"):
        careless = sim.solve("pig", lambda turn: turn.total >= 20, "hold-at-20")
    assert careless.win_rate.exact == pytest.approx(0.457996777109)
    assert sim.solve(
        "pig", lambda turn: turn.total >= 20, "hold-at-20", as_written=False
    ).win_rate.exact == pytest.approx(0.5)


def test_a_callable_may_run_a_study():
    def advised(turn):
        advice = sim.advise("pig", goal=6, score=turn.score, opponent_score=turn.opponent, total=turn.total)
        return advice.choices[0].choice == "hold"

    assert sim.review("pig", advised, goal=6).gap.exact == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("draw", ["numpy.random.randint(10, 30)", "int(numpy.random.default_rng().integers(10, 30))"])
def test_a_file_that_draws_from_numpy_as_it_loads_is_refused(draw, folder):
    holds = "def hold(turn): return turn.total >= min(AT, turn.goal - turn.score)"
    (folder / "drawn.py").write_text(f"import numpy\nAT = {draw}\n{holds}")
    with pytest.raises(sim.Error, match="change with the seed"):
        sim.solve("pig", "drawn.py", goal=40)
