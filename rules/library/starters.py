"""The entries that a library starts with, read from TOML files (A10, P3, R8)."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from rules.library.forms import Ailment, read_ailment
from rules.library.powers import Power
from rules.library.remedies import Remedy
from rules.values.validation import validate

# No campaign stores the starting remedies, so old campaigns have them too. Sheets hold each by this plus its `id`.
FIRST_REMEDY = 2_000_000_000


class Starters(NamedTuple):
    ailments: list[Ailment]
    powers: list[Power]
    remedies: dict[int, Remedy]


def read(paths: Iterable[Path]) -> Starters:
    """A remedy in a later file changes the fields that it names of the one with its `id`."""
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    remedies: dict[int, dict[str, Any]] = {}
    for fields in (fields for file in files for fields in file.get("remedies", ())):
        remedies.setdefault(FIRST_REMEDY + fields.pop("id"), {}).update(fields)
    return Starters(
        [read_ailment(fields) for file in files for fields in file.get("ailments", ())],
        [validate(Power, fields) for file in files for fields in file.get("powers", ())],
        {number: validate(Remedy, fields) for number, fields in remedies.items()},
    )
