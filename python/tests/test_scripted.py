"""Games that are written as programs."""

import random
from pathlib import Path

import pytest

import sim

GAMES = Path(__file__).parents[2] / "games" / "scripted"


def test_constants_are_keywords():
    by_keyword = sim.solve("hog", GOAL=20).win_rate_first.exact
    assert by_keyword == sim.solve("hog", set={"GOAL": 20}).win_rate_first.exact != 0.5
    assert sim.rules("hog", GOAL=20) == {"PLAYERS": 2, "GOAL": 20, "MOST_DICE": 10}
    fixed = sim.solve(GAMES / "ten-rounds.rhai", DICE=[[60], [60], [60]])
    assert fixed.mean_score.exact == pytest.approx(600)


def test_a_callable_plays_as_the_built_in_strategy_does():
    ours = sim.solve(GAMES / "pig.rhai", lambda turn: turn.total >= turn.GOAL / 3, GOAL=30)
    assert ours.win_rate.exact == pytest.approx(sim.solve("pig", "hold-at-10", goal=30).win_rate.exact, abs=1e-11)


def test_an_object_has_a_method_for_each_question_and_may_read_any_variable():
    class Bot:
        def die(self, turn, options):
            return options[2]

        def hold(self, turn):
            return turn.face > 10

    game = GAMES / "ten-rounds.rhai"
    with pytest.raises(sim.Error, match="reroll"):
        sim.solve(game, Bot())
    played = sim.simulate(game, Bot(), fallback="optimal", games=5000)
    assert played.mean_score.low - 1 < played.mean_score.exact < played.mean_score.high + 1


def test_a_callable_that_draws_random_numbers_is_refused():
    with pytest.raises(sim.Error, match="two ways"):
        sim.solve("hog", lambda turn, options: random.choice(options), GOAL=30)


def test_advice_takes_variables():
    advice = sim.advise("hog", at={"scores": [19, 0], "me": 0}, GOAL=20)
    assert advice.choices[0].choice == "1"


def test_a_learner_gets_the_score_of_its_choices():
    env = sim.Env("threes", PLAYERS=1, DICE=2)
    total = 0.0
    for number in range(2000):
        env.reset(seed=1, options={"game": number})
        done = False
        while not done:
            _, reward, done, _, _ = env.step(0)
        total += reward
    first = sim.solve("threes", lambda turn, options: options[0], PLAYERS=1, DICE=2)
    assert -total / 2000 == pytest.approx(first.mean_score.exact, abs=0.25)
