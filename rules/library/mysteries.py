"""The ready mysteries, read from the TOML files in `ready_mysteries`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rules.values.fields import Schema

_FOLDER = Path(__file__).with_name("ready_mysteries")

Fields = dict[str, Any]


class Town(Schema):
    """Where it breaks out, as the command `start_outbreak` takes it."""

    group: str
    people: int
    count: int
    ago: str
    ongoing: bool = False


class Section(Schema):
    title: str
    paragraphs: list[str]


class Mystery(Schema):
    """An ailment has the fields of every form, then `as_a_pool` or `as_a_save`, whichever the rule set can run."""

    title: str
    pitch: str
    page: list[Section]  # for the GM
    town: Town
    disease: Fields
    false_lead: Fields
    body: Fields
    specific: Fields
    brewing_dc: int
    brewing_hits: int

    def ailments(self, has_pools: bool) -> list[Fields]:
        """The false lead and then the disease, as `add_ailment` takes them."""
        form = "as_a_save"
        if has_pools:
            form = "as_a_pool"
        entries = []
        for entry in (self.false_lead, self.disease | {"mistaken_for": self.false_lead["name"]}):
            shared = {name: value for name, value in entry.items() if name not in ("as_a_pool", "as_a_save")}
            entries.append(shared | entry[form])
        return entries

    def remedy(self, has_d20: bool) -> Fields:
        """The specific, as `add_remedy` takes it."""
        check = {"hits": self.brewing_hits}
        if has_d20:
            check = {"dc": self.brewing_dc}
        return self.specific | {"cures": [self.disease["name"]], "recipe": self.specific["recipe"] | {"check": check}}


@cache
def ready() -> dict[str, Mystery]:
    """By the name of each one's file."""
    paths = sorted(_FOLDER.glob("*.toml"))
    return {path.stem: Mystery.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}
