"""The scorecard games."""

import types
from pathlib import Path

import pytest

import sim
from support import command_json

ROOT = Path(__file__).parents[2]
POCKET = ROOT / "games" / "pocket-card.toml"


def test_a_callable_plays_as_its_file_does():
    path = ROOT / "strategies" / "par.py"
    module = types.ModuleType("par")
    exec(path.read_text(), vars(module))  # noqa: S102
    by_file, by_module = (sim.simulate("yahtzee", it, games=2000) for it in (path, module))
    assert by_file.boxes == by_module.boxes
    assert by_file.mean_score.estimate > 230


def test_a_function_is_keep_and_takes_the_most_points():
    seen = []

    def keep(turn):
        seen.append(turn)
        return turn.dice

    run = sim.simulate(POCKET, keep, bonus_points=0)
    assert run.games == 10_000 and run.mean_score.exact is None
    assert run.mean_score.estimate == sim.simulate(POCKET, rolls=1, bonus_points=0, games=10_000).mean_score.estimate
    assert seen[0] == sim.ScorecardTurn(sorted(seen[0].dice), 1, [box.name for box in run.boxes], 0, 0)


def test_an_exception_comes_through_as_itself():
    with pytest.raises(ZeroDivisionError):
        sim.review(POCKET, lambda turn: [1 // 0] if turn.score > 100 else [])


def test_a_solution_advises():
    solved = sim.solve(POCKET)
    position = {"filled": {"triple": 18, "fours": 8}}
    assert solved.advise(**position).mean_score.exact == pytest.approx(90.5240414572)
    position.update(throw=[1, 2, 4], rolls_left=1)
    assert solved.advise(**position).choices == sim.advise(POCKET, **position).choices
    assert sum(row["exact"] for row in solved.rows()) == pytest.approx(1)
    assert solved.values()["mean_gain"][-1] >= 0


def test_a_game_can_be_a_dict():
    game = {"dice": 1, "rolls": 2, "boxes": [{"name": "any"}]}
    assert sim.solve(game).mean_score.exact == pytest.approx(4.25)


def test_a_learner_is_rewarded_with_its_score():
    env = sim.Env(POCKET)
    _, info = env.reset(seed=4)
    is_over = False
    while not is_over:
        observation, reward, is_over, _, info = env.step(list(info["action_mask"]).index(1))
    hasty = types.SimpleNamespace(keep=lambda turn: [], box=lambda turn, options: options[0])
    assert reward == observation[env.fields.index("score")] == sim.replay(POCKET, hasty, seed=4).score


def test_a_target_is_a_keyword():
    assert sim.solve(POCKET, target=80).target_rate.exact == pytest.approx(0.438945108929, rel=1e-9)


def test_rivals_and_reasons_are_those_of_the_command():
    advice = sim.advise(
        "yahtzee", open=["chance", "sixes"], upper=45, score=180, throw=[5, 5, 6, 6, 6], rival=[218, 230], why=True
    )
    line = "advise yahtzee --open chance,sixes --upper 45 --score 180 --throw 5 5 6 6 6 --rival 218 --rival 230 --why"
    assert advice.to_dict() == command_json(line)
    assert sum(it.chance for it in advice.choices[-1].follows) == pytest.approx(1)


def test_a_rival_can_be_a_card():
    by_dict, by_text = (sim.advise(POCKET, rival=rival).win_rate.exact for rival in ({"chance": 3}, "chance=3"))
    assert by_dict == by_text > sim.advise(POCKET, rival="new").win_rate.exact
