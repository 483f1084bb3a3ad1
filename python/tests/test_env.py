"""An Env plays the games of a simulation."""

import copy
import importlib
import pickle
import random
import re
import runpy

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import sim
from support import ROOT, python, read_csv

ROLL_OR_HOLD = [
    ("pig", {"goal": 20}),
    ("dirty-dice", {"head_start": 3}),
    ("two-dice-pig", {"goal": 50, "players": 1}),
    ("big-pig", {"goal": 60, "players": 6, "ending": "equal-turns"}),
    ("pass-the-pigs", {"goal": 40, "least_hold": 15}),
    ("great-rolled-ones", {"goal": 20}),
    ("farkle", {"goal": 1500, "players": 3, "opening": 500, "ending": "last-turn"}),
    ("pig", {"max_turns": 15}),
]
TILES = [("elimination", {"face_move": "open"}), ("shut-the-box", {"one_die": "high-shut"}), ("jackpot", {})]


def play(env, act, **start):
    """The reward and the last `info` of a game. `act` is given the named observation, and the allowed actions."""
    observation, info = env.reset(**start)
    while True:
        assert observation in env.observation_space
        allowed = info["action_mask"].nonzero()[0].tolist()
        action = act(dict(zip(env.fields, observation)), allowed) if len(allowed) > 1 else 0
        observation, reward, terminated, truncated, info = env.step(action)
        assert info["action"] == action
        if terminated or truncated:
            assert observation in env.observation_space
            return reward, info
        assert reward == 0 and info["action_mask"].sum() > 1


@pytest.mark.filterwarnings("ignore::sim.Warning")
@pytest.mark.parametrize("game, rules", ROLL_OR_HOLD)
def test_roll_or_hold_games_are_the_simulations(game, rules):
    enough, goal = (350 if game == "farkle" else 12), sim.rules(game, goal=rules.get("goal"))["goal"]

    class Mine:
        def hold(self, turn):
            return turn.total >= min(enough, goal - turn.score)

        def keep(self, turn, options):
            return options[-1]

    def act(seen, allowed):
        return allowed[-1] if allowed[0] > 1 else int(seen["total"] >= min(enough, goal - seen["score"]))

    others = {} if rules.get("players") == 1 else {"opponent": "random"}
    sim.simulate(game, Mine(), games=1000, seed=5, log="log.csv", **rules, **others)
    env = sim.Env(game, **rules, **others)
    for row in read_csv("log.csv")[:200]:
        reward, info = play(env, act, seed=5 if row["game"] == 0 else None)
        assert (info["game"], info["scores"][0]) == (row["game"], row["score"])
        assert reward == ({"won": 1, "lost": -1, "unfinished": 0}[row["result"]] if others else -row["turns"])


@pytest.mark.filterwarnings("ignore::sim.Warning")
@pytest.mark.parametrize("game, rules", TILES)
def test_tile_games_are_the_simulations(game, rules):
    class Mine:
        def choose(self, open, moves):
            return max(moves, key=lambda move: (len(move), move[::-1]))

        def one_die(self, open):
            return True

    sim.simulate(game, Mine(), games=300, seed=5, log="log.csv", **rules)
    env = sim.Env(game, **rules)
    for row in read_csv("log.csv"):
        assert play(env, lambda _, allowed: allowed[-1], seed=5, options={"game": row["game"]})[0] == -row["score"]


@pytest.mark.parametrize("game, rules", ROLL_OR_HOLD + TILES)
def test_gymnasiums_checker_passes(game, rules):
    opponent = "random" if game == "farkle" else None
    env, luck = sim.Env(game, opponent, **rules), random.Random(1)
    env.action_space.seed(1)
    check_env(env)
    for seed in range(30):
        play(env, lambda _, allowed: luck.choice(allowed), seed=seed)


def test_gymnasium_makes_vectors_of_it():
    envs = gymnasium.make_vec(sim.Env("pig", goal=30).spec, 3)
    assert envs.reset(seed=1)[0].shape == envs.step([0, 1, 0])[0].shape == (3, 3)


@pytest.mark.parametrize(("game", "worst"), [("elimination", -78), ("yacht", 0), ("farkle", -1)])
def test_a_forbidden_action_gets_the_worst_reward(game, worst):
    env = sim.Env(game)
    for seed in range(20):
        _, info = env.reset(seed=seed)
        is_over = False
        while info["action_mask"].all() and not is_over:
            _, _, is_over, _, info = env.step(len(env.actions) - 1)
        assert env.step(info["action_mask"].argmin())[1:4] == (worst, True, False)


def test_a_forbidden_action_may_take_the_first_move():
    env = sim.Env("shut-the-box", forbidden="first")
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        throw = sum(observation[-2:])
        if info["action_mask"].sum() > 1:
            taken = env.step(info["action_mask"].argmin())[4]["action"]
            assert env.actions[taken] == (f"take {throw}" if throw <= 9 else f"take {throw - 9}+9")


def test_a_copy_plays_on_alone():
    env = sim.Env("pig")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    assert [env.step(1)[0].tolist() for _ in range(3)] == [twin.step(1)[0].tolist() for _ in range(3)]


@pytest.mark.filterwarnings("ignore::sim.Warning")
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_game_against_a_module_is_copied_where_it_stands(duplicate, folder, monkeypatch):
    (folder / "timid_bot.py").write_text("def hold(turn): return turn.total >= 8")
    monkeypatch.syspath_prepend(folder)
    module = importlib.import_module("timid_bot")
    for env in [sim.Env("pig", module), gymnasium.make("sim/Dice-v0", game="pig", opponent=module)]:
        env.reset(seed=1)
        env.step(0)
        env.step(1)
        twin = duplicate(env)
        assert [env.step(1)[0].tolist() for _ in range(3)] == [twin.step(1)[0].tolist() for _ in range(3)]
        assert env.reset()[0].tolist() == twin.reset()[0].tolist()


@pytest.mark.parametrize("imports", ["sim, gymnasium", "gymnasium, sim"])
def test_gymnasium_knows_it_by_name(imports):
    assert python(f"import {imports}; print(gymnasium.make('sim/Dice-v0', game='pig').action_space)") == "Discrete(2)\n"


def test_the_spaces_are_no_larger_than_the_game():
    assert max(action.count("+") for action in sim.Env("elimination").actions) == 1
    assert sim.Env("farkle").observation_space.high.max() < 200_000


def test_misuse_is_refused():
    env = sim.Env("pig")
    with pytest.raises(sim.Error, match="reset"):
        env.step(0)
    env.reset(seed=1)
    for action in [2, -1, 0.5, "hold", None, 10**30]:
        with pytest.raises(sim.Error, match="from 0 to 1"):
            env.step(action)
    for start in [{"seed": -1}, {"seed": "x"}, {"options": {"gaem": 1}}, {"options": {"game": 2**64}}]:
        with pytest.raises(sim.Error):
            env.reset(**start)


def test_the_q_learner_learns(capsys):
    runpy.run_path(ROOT / "python/examples/q_learner.py", run_name="__main__")
    printed = capsys.readouterr().out
    threshold, *gaps = [float(gap) for gap in re.findall(r"([\d.]+)% short", printed)]
    assert gaps == sorted(gaps, reverse=True) and gaps[0] > 15
    # Never holding is among the thresholds, so there was something to learn.
    assert gaps[-1] < 1 and threshold > 2
    assert "where Learner loses against optimal" in printed
