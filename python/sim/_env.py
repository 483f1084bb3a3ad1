"""A game that is played a step at a time."""

from __future__ import annotations

import copy
import dataclasses
import importlib
import operator
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from . import _sim
from ._calls import call
from ._types import Count, Game, Strategy

ENV_ID = "sim/Dice-v0"

try:
    import gymnasium
    import numpy
except ImportError:
    HAS_GYMNASIUM = False
else:
    HAS_GYMNASIUM = True
    if ENV_ID not in gymnasium.registry:
        gymnasium.register(ENV_ID, "sim:Env")

if TYPE_CHECKING:
    Base = gymnasium.Env[Any, Any]
else:
    Base = gymnasium.Env if HAS_GYMNASIUM else object


class ModuleStrategy:
    """Stands for a module, which by itself can be neither copied nor pickled."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def __deepcopy__(self, memo: object) -> ModuleStrategy:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return imported, (self.module.__name__,)


def imported(name: str) -> ModuleStrategy:
    return ModuleStrategy(importlib.import_module(name))


def copyable(keywords: dict[str, Any]) -> dict[str, Any]:
    return {key: ModuleStrategy(it) if isinstance(it, ModuleType) else it for key, it in keywords.items()}


class Env(Base):
    """Any game, with you in the player's seat. It stops only where you have a real choice.

    In a roll-or-hold game, action 0 rolls and 1 holds, and any others keep an option of the throw. A win is
    rewarded with 1 and a loss with -1; alone, you get minus the number of turns. In a tile game each move has its
    own action, and the reward is minus the final score. In a scorecard game an action keeps some dice or fills a
    box, and the reward is the final score. In a scripted game each option of a question has its own action.
    `actions` and `fields` name the actions, and the numbers of an observation. Further keywords change the game's
    rules; see `help(sim)`.

    With Gymnasium installed this is a `gymnasium.Env`, and gives numpy's arrays. Without, it gives tuples.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game,
        opponent: Strategy | None = None,
        *,
        max_turns: Count | None = None,
        forbidden: Literal["lose", "first"] = "lose",
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        if render_mode is not None and not (isinstance(render_mode, str) and render_mode == "ansi"):
            raise _sim.Error('`render_mode` must be "ansi" or None')
        if not (isinstance(forbidden, str) and forbidden in ("lose", "first")):
            raise _sim.Error('`forbidden` must be "lose" or "first"')
        self.forbidden = forbidden
        keywords = copyable({**keywords, "opponent": opponent, "max_turns": max_turns})
        self._arguments = game, keywords
        self._game = call(_sim.Env, game, self._keywords())
        self._taken: list[int] = []
        fields, least, most = zip(*self._game.fields())
        self.fields: tuple[str, ...] = fields
        # Even where the rules allow no move at all, it takes an action to collect the reward.
        self.actions: tuple[str, ...] = tuple(self._game.actions()) or ("end",)
        self.render_mode = render_mode
        self._seed: int | str = "random"
        self._number = -1
        self._step: _sim._Step = ([], [], 0.0, None)
        self._is_on = False
        if HAS_GYMNASIUM:
            self.action_space = gymnasium.spaces.Discrete(len(self.actions))
            self.observation_space = gymnasium.spaces.Box(numpy.array(least), numpy.array(most), dtype=numpy.int64)
            arguments = {"game": game, "forbidden": forbidden, "render_mode": render_mode, **keywords}
            self.spec = gymnasium.envs.registration.EnvSpec(ENV_ID, "sim:Env", kwargs=arguments)

    @property
    def spec(self) -> Any:
        """What Gymnasium needs to make another like it."""
        return vars(self).get("_spec")

    @spec.setter
    def spec(self, spec: Any) -> None:
        self._spec = spec and dataclasses.replace(spec, kwargs=copyable(spec.kwargs))

    def __deepcopy__(self, memo: dict[int, Any]) -> Env:
        twin = memo[id(self)] = object.__new__(type(self))
        # Its strategies have been asked already, so they are shared.
        for argument in self._arguments[1].values():
            memo[id(argument)] = argument
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __copy__(self) -> Env:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The seed fixes the dice, so the same actions lead to the same place."""
        vars(self).update(state)
        self._game = _sim.Env(self._arguments[0], {**self._keywords(), "progress": None})
        if self._is_on:
            self._game.reset(self._seed, self._number)
            for action in self._taken:
                self._game.step(action)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Begins game 0 of a simulation with this `seed`, or with no seed the next game.

        `options={"game": k}` begins game k. A game can end before you have had any choice. It then allows only
        action 0, which collects its reward, so that the mean reward is that of all games.
        """
        if options is not None and (not isinstance(options, dict) or options.keys() - {"game"}):
            raise _sim.Error('`options` must be like {"game": 7}')
        number = (options or {}).get("game", self._number + 1 if seed is None else 0)
        self._is_on = False
        self._seed, self._number, self._step = self._game.reset(self._seed if seed is None else seed, number)
        self._is_on = True
        self._taken = []
        if HAS_GYMNASIUM and seed is not None:
            super().reset(seed=self._seed)
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on to your next choice.

        Returns the observation, the reward, whether the game has ended, whether it ran out of turns, and `info`.
        An action that the mask forbids ends the game with the worst reward. With `forbidden="first"` it is replaced
        by the first move that the rules list, and `info["action"]` is the one taken. At the end `info["scores"]`
        has yours, and the best of any others.
        """
        if not self._is_on:
            raise _sim.Error("no game is under way: call reset() first")
        chosen, allowed = self._number_of(action), self._step[1]
        if chosen not in (allowed or [0]) and self.forbidden == "lose":
            self._step = self._game.forfeit()
        elif allowed:
            chosen = chosen if chosen in allowed else allowed[0]
            self._step = self._game.step(chosen)
            self._taken.append(chosen)
        _, _, reward, end = self._step
        self._is_on = end is None
        info = {**self._info(), "action": chosen}
        if end is None:
            return self._observation(), reward, False, False, info
        is_finished, scores = end
        return self._observation(), reward, is_finished, not is_finished, {**info, "scores": tuple(scores)}

    def action_masks(self) -> Any:
        """1 for each action that is allowed now, and 0 for the others. It is `info["action_mask"]` too."""
        mask = [0] * len(self.actions)
        for action in self._step[1] or [0]:
            mask[action] = 1
        return numpy.array(mask, numpy.int8) if HAS_GYMNASIUM else tuple(mask)

    def render(self) -> Any:
        """The observation and the allowed actions, in a line of text."""
        observed = ", ".join(f"{field} {value}" for field, value in zip(self.fields, self._step[0]))
        return f"{observed}: {', '.join(self.actions[action] for action in self._step[1]) or 'no choice is left'}"

    def close(self) -> None:
        """Does nothing, since a game holds nothing open."""

    def _keywords(self) -> dict[str, Any]:
        return {key: it.module if isinstance(it, ModuleStrategy) else it for key, it in self._arguments[1].items()}

    def _number_of(self, action: Any) -> int:
        try:
            number = operator.index(action.item() if hasattr(action, "item") else action)
        except (TypeError, ValueError):
            number = -1
        if not 0 <= number < len(self.actions):
            raise _sim.Error(f"an action must be a whole number from 0 to {len(self.actions) - 1}")
        return number

    def _observation(self) -> Any:
        return numpy.array(self._step[0], numpy.int64) if HAS_GYMNASIUM else tuple(self._step[0])

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "seed": self._seed, "game": self._number}
