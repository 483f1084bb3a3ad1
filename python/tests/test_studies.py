"""Each study gives what its command does."""

import enum
import inspect
import pickle
import re
from pathlib import Path

import numpy
import pandas
import pytest

import sim
from support import command, command_json, python, read_csv, typed

SAME = {
    "elimination --strategy greedy -n 20000 --seed 7": lambda **more: sim.simulate(
        "elimination", strategy="greedy", games=20_000, seed=7, **more
    ),
    "farkle --goal 1000 --players 3 -n 5000 --max-turns 500": lambda **more: sim.simulate(
        "farkle", goal=1000, players=3, games=5e3, max_turns=500, **more
    ),
    "solve pig --goal 30": lambda **more: sim.solve("pig", goal=30, **more),
    "solve two-dice-pig --dice-count 3 --strategy hold-at-20 --turn": lambda **more: sim.solve(
        "two-dice-pig", "hold-at-20", dice_count=3, turn=True, **more
    ),
    "compare dirty-dice hold-at-19..21 --opponent optimal -n 10k": lambda **more: sim.compare(
        "dirty-dice", ["hold-at-19..21"], opponent="optimal", games="10k", **more
    ),
    "compare shut-the-box --exact --rank-by clear": lambda **more: sim.compare(
        "shut-the-box", exact=True, rank_by="clear", **more
    ),
    "review pig --strategy mine.rhai --goal 40 --set ENOUGH=18": lambda **more: sim.review(
        "pig", strategy="mine.rhai", goal=40, set={"ENOUGH": 18}, **more
    ),
    "sweep pig --vary goal=20,30 --vary head_start=0..2": lambda **more: sim.sweep(
        "pig", vary={"goal": [20, 30], "head_start": range(3)}, **more
    ),
    "sweep great-rolled-ones --goal 8 --vary strikes.limit=2,3": lambda **more: sim.sweep(
        "great-rolled-ones", {"strikes.limit": [2, 3]}, goal=8, **more
    ),
    "balance pig --goal 20 --players 3 --head-start 0,1,2 -s hold-at-8 -n 500": lambda **more: sim.balance(
        "pig", "hold-at-8", goal=20, players=3, head_start=[0, 1, 2], games=500, **more
    ),
    "balance jackpot --tiles 4": lambda **more: sim.balance("jackpot", tiles=4, **more),
    "card farkle --goal 500 --hot-dice must": lambda **more: sim.card("farkle", goal=500, hot_dice="must", **more),
    "card pig --goal 30 --size 2": lambda **more: sim.card("pig", goal=30, size=2, **more),
}

UNDRAWN = {
    "advise pig --score 40 --opponent-score 62 --total 18": lambda: sim.advise(
        "pig", score=40, opponent_score=62, total=18
    ),
    "advise elimination --open 1,2,3,5,9 --dice 2,3": lambda: sim.advise(
        "elimination", open={1, 2, 3, 5, 9}, dice=(2, 3)
    ),
    "advise farkle --goal 500 --throw '1 1 5 2 3 4'": lambda: sim.advise("farkle", goal=500, throw=[1, 1, 5, 2, 3, 4]),
    "advise farkle --goal 500 --total 300 --dice 3": lambda: sim.advise("farkle", goal=500, total=300, dice=3),
    "replay pig --seed 3 --game 12": lambda: sim.replay("pig", seed=3, game=12),
}


@pytest.mark.parametrize("line", SAME)
def test_every_form_is_the_commands(line):
    Path("mine.rhai").write_text("const ENOUGH = 9; fn hold(turn) { turn.total >= min(ENOUGH, 40 - turn.score) }")
    result = SAME[line](output="mine.csv", plot=Path("mine.svg"))
    assert command(f"{line} -o its.csv --plot its.svg").startswith(f"{result}\n")
    assert result.to_dict() == command_json(f"{line} -o its.csv")
    assert Path("mine.csv").read_text() == Path("its.csv").read_text()
    assert result.svg() == Path("mine.svg").read_text() == Path("its.svg").read_text()
    assert result.svg() in result._repr_html_()
    rows = [
        {name: typed(cell) if isinstance(cell, str) else cell for name, cell in row.items()} for row in result.rows()
    ]
    assert rows == read_csv("its.csv")
    assert pandas.DataFrame(result.rows()).shape == pandas.read_csv("its.csv").shape

    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy), copy.rows(), copy.svg()) == (result, str(result), result.rows(), result.svg())


@pytest.mark.parametrize("line", UNDRAWN)
def test_advice_and_replays_are_the_commands(line):
    result = UNDRAWN[line]()
    assert (f"{result}\n", result.to_dict()) == (command(line), command_json(line))
    assert result.rows() and result._repr_svg_() is None


@pytest.mark.parametrize(
    "study", ["simulate", "solve", "compare", "review", "sweep", "balance", "card", "advise", "replay"]
)
def test_every_flag_is_a_keyword(study):
    helps = [command(f"{name} --help") for name in (["pig", "elimination"] if study == "simulate" else [study])]
    flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", "".join(helps), re.MULTILINE)) - {"help", "json"}
    assert len(flags) > 15
    function = getattr(sim, study)
    for keyword in (flag.replace("-", "_") for flag in flags):
        with pytest.raises(sim.Error, match=f"`{keyword}` must be"):
            function("pig", **{**({"vary": "goal=5,6"} if study == "sweep" else {}), keyword: object()})
    named = set(inspect.signature(function).parameters) - {"game", "strategies", "keywords"}
    assert {name.replace("_", "-") for name in named} <= flags


def test_standings_and_leaderboard_are_the_commands():
    Path("class").mkdir()
    Path("class/ann.rhai").write_text("fn hold(turn) { turn.total >= min(9, 30 - turn.score) }")
    Path("class/ben.rhai").write_text("fn hold(turn) { true }")
    Path("class/cy.rhai").write_text("fn hold(")
    sim.compare("pig", ["class"], goal=30, exact=True, standings="mine.csv", leaderboard="mine.svg")
    command("compare pig class --goal 30 --exact --standings its.csv --leaderboard its.svg")
    assert [row["rank"] for row in read_csv("mine.csv")] == [1, 2, None]
    assert Path("mine.csv").read_text() == Path("its.csv").read_text()
    assert Path("mine.svg").read_text() == Path("its.svg").read_text()


def test_figures_are_attributes():
    summary = sim.simulate("pig", games=10_000)
    assert summary.win_rate.low < summary.win_rate.exact < summary.win_rate.high
    assert float(summary.win_rate) == summary.win_rate.estimate
    assert (summary.games, f"{summary.win_rate:.0%}") == (10_000, "51%")
    assert "win_rate" in dir(summary)
    with pytest.raises(AttributeError, match="win_rate"):
        _ = summary.clear_rate
    assert sim.compare("pig", ["hold-at-5", "hold-at-20"], exact=True).standings[0].strategy == "hold-at-20"
    assert [point.values.goal for point in sim.sweep("pig", {"goal": numpy.array([9, 7])}).points] == [9, 7]


def test_a_dict_is_a_game_file():
    Path("mine.toml").write_text(
        'name = "A \\"new\\" one"\ngoal = 30\ndice = 2\nthrows = [{ with = "1", then = "bust" }]'
    )
    game = {"name": 'A "new" one', "goal": numpy.int64(30), "dice": 2, "throws": [{"with": "1", "then": "bust"}]}
    assert sim.solve(game) == sim.solve(Path("mine.toml")) == command_json("solve mine.toml")
    assert sim.rules(game, goal=40).items() >= {"goal": 40, "dice": 2, "steal": False}.items()
    with pytest.raises(sim.Error, match=r"^[^\d]*gaol.*goal"):
        sim.solve({"base": "pig", "gaol": 30})


def test_an_enum_stands_for_its_value():
    assert sim.rules("pig", goal=enum.IntEnum("Goal", {"SHORT": 30}).SHORT)["goal"] == 30


@pytest.mark.parametrize("game, rules", [("pig", {"goal": 20}), ("farkle", {"goal": 300}), ("elimination", {})])
def test_tables_are_arrays(game, rules):
    tables = ["values", "lengths"] if game == "farkle" else ["values", "lengths", "policy"]
    solved = sim.solve(game, **rules, **{table: f"{table}.csv" for table in tables})
    for table in tables:
        columns = getattr(solved, table)()
        assert all(isinstance(column, numpy.ndarray) for column in columns.values())
        written = pandas.read_csv(f"{table}.csv")
        pandas.testing.assert_frame_equal(pandas.DataFrame(columns), written, check_exact=True, check_dtype=False)


def test_the_other_files_are_the_commands():
    sim.simulate("pig", games=2000, log="mine.csv", convergence="mine.svg")
    command("pig -n 2000 --log its.csv --convergence its.svg")
    card = sim.card("shut-the-box", tiles=6, script="mine.rhai")
    command("card shut-the-box --tiles 6 --script its.rhai")
    for ending in ["csv", "svg", "rhai"]:
        assert Path(f"mine.{ending}").read_text() == Path(f"its.{ending}").read_text()
    assert card.script() == Path("its.rhai").read_text()


def test_no_file_is_written_unasked_or_over_an_input(folder):
    sim.simulate("pig", games=1000)
    sim.compare("elimination", games=1000)
    assert not list(folder.iterdir())
    Path("mine.py").write_text("def hold(turn): return turn.total >= min(20, turn.goal - turn.score)")
    with pytest.raises(sim.Error, match="`output`: mine.py is also a strategy"):
        sim.solve("pig", "mine.py", goal=20, output="mine.py")
    assert sim.solve("pig", Path("mine.py"), "hold-at-20").win_rate.exact == pytest.approx(0.5)


def test_a_warning_is_pythons_and_names_the_caller():
    with pytest.warns(sim.Warning, match="named again") as caught:
        sim.compare("pig", ["hold-at-20", "hold-at-20", "hold-at-25"], exact=True)
    assert caught[0].filename == __file__


def test_a_slip_is_named():
    with pytest.raises(sim.Error, match="no keyword `gaems`.*games"):
        sim.simulate("pig", gaems=10)
    with pytest.raises(sim.Error, match="`tiles` is for"):
        sim.simulate("pig", tiles=9)
    with pytest.raises(sim.Error, match="`goal` must be a whole number"):
        sim.simulate("pig", goal=50.5)


def test_the_lists_are_the_commands():
    listed = command("list")
    assert all(name in listed for name in [*sim.games(), *sim.strategies("pig"), *sim.strategies("jackpot")])
    assert "hold-at-N" in sim.strategies("farkle").keys() - sim.strategies("elimination").keys()
    assert command("--version") == f"sim {sim.__version__}\n"


def test_nothing_else_need_be_installed():
    printed = python("""
import sys
sys.modules.update(numpy=None, pandas=None, gymnasium=None)
import sim
print(sim.solve("pig", goal=10).values()["roll"].typecode, sim.solve("pig", goal=10).policy()["choice"][0])
env = sim.Env("pig")
print(type(env.reset(seed=1)[0]).__name__, env.step(1)[4]["action_mask"])
""")
    assert printed == "d roll\ntuple (1, 1)\n"


def test_a_figure_acts_as_its_number():
    ranking = sim.compare("pig", ["hold-at-10", "hold-at-25", "hold-at-20"], games=1000)
    best, second, _ = (row.win_rate for row in ranking.standings)
    assert max(reversed(ranking.standings), key=lambda row: row.win_rate).strategy == ranking.standings[0].strategy
    assert (round(best, 3), best - second, 1 - best) == (
        round(best.exact, 3),
        best.exact - second.exact,
        1 - best.exact,
    )
    assert sum(row.win_rate for row in ranking.standings) == pytest.approx(1.5)
    assert best == best.exact and best != sim.Figure(exact=best.exact)


def test_standings_are_a_frame():
    ranking = sim.compare("pig", ["hold-at-10", "hold-at-20"], exact=True)
    frame = pandas.DataFrame(ranking.standings)
    assert list(frame.columns) == ranking.standings[0].keys()
    assert list(frame.sort_values("win_rate").strategy) == ["hold-at-10", "hold-at-20"]
    assert len(pandas.DataFrame(sim.sweep("pig", {"goal": [9, 7]}).points)) == 2


@pytest.mark.parametrize(
    "game, rules, position",
    [
        ("farkle", {"goal": 2000}, {"score": 300, "opponent_score": 900, "total": 450, "dice": 2}),
        ("farkle", {"goal": 2000}, {"throw": [1, 1, 5, 2, 3, 4]}),
        ("elimination", {}, {"open": [1, 2, 3, 5, 9], "dice": [2, 3], "rank_by": "clear"}),
    ],
)
def test_a_solution_advises_as_the_study_does(game, rules, position):
    ours, its = sim.solve(game, **rules).advise(**position), sim.advise(game, **rules, **position)
    assert [row["choice"] for row in ours.rows()] == [row["choice"] for row in its.rows()]
    assert all(mine == pytest.approx(other, abs=1e-12) for mine, other in zip(ours.rows(), its.rows()))


def test_a_simulated_figure_stands_for_its_estimate():
    rates = [sim.simulate("pig", strategy="hold-at-25", games=100, seed=seed).win_rate for seed in range(5)]
    assert [float(rate) for rate in rates] == [rate.estimate for rate in rates]
    assert len(set(map(float, rates))) > 1 and len({rate.exact for rate in rates}) == 1


def test_a_solution_has_the_values_and_the_advice_of_its_own_match():
    solved = sim.solve("pig", "best-response", "hold-at-5", goal=50)
    assert solved.values()["roll"][0] == pytest.approx(0.935183169)
    assert solved.advise().choices[0].win_rate.exact == pytest.approx(0.935183169)
