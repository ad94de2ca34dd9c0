"""Keeps the modules of release 1.0.0 importable under the names that they had then."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

NOW_AT = {
    "actions.base": "care.action",
    "actions.exhaustion": "systems.standard.exhaustion",
    "actions.on_cases": "care.on_cases",
    "advice": "care.advice",
    "bleeding": "body.bleeding",
    "calendar": "time.calendar",
    "checks": "dice.checks",
    "conditions": "body.conditions",
    "contagion": "cases.contagion",
    "cooldowns": "body.cooldowns",
    "dice_source": "dice.source",
    "durations": "time.durations",
    "dying": "body.dying",
    "fields": "values.fields",
    "health": "body.health",
    "interruptions": "body.interruptions",
    "modifiers": "body.modifiers",
    "odds.dice": "chances",
    "odds.treatments": "care.odds",
    "orders": "care.orders",
    "patch_up": "clock.patch_up",
    "pool_cases": "cases.pool",
    "rerolls": "dice.rerolls",
    "rests": "body.rests",
    "sheets": "commands.sheets",
    "staged_cases": "cases.staged",
    "supplies": "body.supplies",
    "treatments": "care.treatments",
    "turns": "clock.turns",
    "validation": "values.validation",
}


class _Forwarding(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith("rules.") and name.removeprefix("rules.") in NOW_AT else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module("rules." + NOW_AT[module.__name__.removeprefix("rules.")])


sys.meta_path.append(_Forwarding())
