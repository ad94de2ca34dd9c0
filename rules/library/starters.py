"""The entries that a library starts with, read from TOML files (A10, P3, R8, W6)."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from rules.library.forms import Ailment, read_ailment
from rules.library.injuries import Injury
from rules.library.powers import Power
from rules.library.remedies import Remedy
from rules.values.validation import validate

# No campaign stores the starting remedies, so old campaigns have them too. Sheets hold each by this plus its `id`.
FIRST_REMEDY = 2_000_000_000
_INJURIES = Path(__file__).with_name("injury_starters")


class Starters(NamedTuple):
    ailments: list[Ailment]
    powers: list[Power]
    remedies: dict[int, Remedy]
    injuries: list[Injury]


def injury_files(form: str, *, light: bool) -> list[Path]:
    """The grave injuries, their wound fever in this form of ailment, and if wanted the light ones."""
    names = [f"{form}_fever.toml", "grave.toml"]
    if light:
        names.append("light.toml")
    return [_INJURIES / name for name in names]


def read(paths: Iterable[Path]) -> Starters:
    ailments = []
    powers = []
    injuries = []
    remedy_fields: dict[int, dict[str, Any]] = {}
    for path in paths:
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        ailments += [read_ailment(fields) for fields in file.get("ailments", ())]
        powers += [validate(Power, fields) for fields in file.get("powers", ())]
        injuries += [validate(Injury, fields) for fields in file.get("injuries", ())]
        # A remedy in a later file changes the fields that it names of the one with its `id`.
        for fields in file.get("remedies", ()):
            number = FIRST_REMEDY + fields.pop("id")
            remedy_fields.setdefault(number, {}).update(fields)
    remedies = {number: validate(Remedy, fields) for number, fields in remedy_fields.items()}
    return Starters(ailments, powers, remedies, injuries)
