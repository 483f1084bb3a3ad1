"""Registers `Env` with Gymnasium, without being the one to import it, which takes longer than most studies do."""

from __future__ import annotations

import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

ENV_ID = "sim/Dice-v0"


def register(gymnasium: Any) -> None:
    if ENV_ID not in gymnasium.registry:
        gymnasium.register(ENV_ID, "sim:Env")


class Lookout:
    """Waits in `sys.meta_path` for the import of Gymnasium."""

    def __init__(self) -> None:
        self.is_finding = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "gymnasium" or self.is_finding:
            return None
        self.is_finding = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self.is_finding = False
        if spec is None:
            return None
        run = spec.loader.exec_module

        def run_and_register(module: ModuleType) -> None:
            run(module)
            if module.__name__ == name:
                register(module)

        spec.loader.exec_module = run_and_register
        return spec  # type: ignore[no-any-return]


def register_when_imported() -> None:
    if sys.modules.get("gymnasium") is None:
        sys.meta_path.insert(0, Lookout())
    else:
        register(sys.modules["gymnasium"])
