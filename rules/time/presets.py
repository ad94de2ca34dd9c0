"""Calendars to start from."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rules.time.reckoning import Calendar
from rules.values.validation import validate


@cache
def presets() -> dict[str, Calendar]:
    listed = tomllib.loads(Path(__file__).with_name("calendars.toml").read_text(encoding="utf-8"))
    return {name: _calendar(**fields) for name, fields in listed.items()}


def _calendar(months: list[tuple[str, int]], festivals: tuple[str, ...] = (), **rest: Any) -> Calendar:
    own = [{"name": name, "days": days, "festival": name in festivals} for name, days in months]
    return validate(Calendar, {"calendar": "custom", "months": own, **rest})
