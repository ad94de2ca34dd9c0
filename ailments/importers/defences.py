"""A Pathfinder character's resistances, weaknesses and immunities."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import vocabulary
from .foundry_formulas import value_of
from .foundry_rules import Build, system
from .leftovers import note
from .nodes import Node
from .reading import Entry
from .text import slug

FIELDS = {"resistances": "resistance", "weaknesses": "weakness", "immunities": "immunity"}
OLD_TRAITS = {"resistances": "dr", "weaknesses": "dv", "immunities": "di.value"}
TYPED = re.compile(rf"{vocabulary.DAMAGE_TYPE}|physical|all|holy|unholy")
WITH_A_NUMBER = re.compile(r"(\D{1,60}?) ?(\d{1,3})")


class Defence(NamedTuple):
    field: str
    type: str
    value: int | None = None
    exceptions: str = ""


def of_pathbuilder(entry: Entry, build: Node) -> None:
    """It lists them as "fire 2". An old export has no list, and then the sheet's stay as they are."""
    listed = [field for field in FIELDS if build[field].value is not None]
    _write(entry, listed, (_from_words(field, words.name) for field in listed for words in build[field]))


def of_foundry(entry: Entry, build: Build) -> None:
    _write(entry, FIELDS, (*_stored(build), *_from_rules(build)))
    note(
        entry, "Left out, since it doesn't always apply", (f"a defence from {name}" for name in build.passing_defences)
    )


def _from_words(field: str, words: str) -> Defence:
    found = WITH_A_NUMBER.fullmatch(words)
    return Defence(field, slug(found[1]), int(found[2])) if found else Defence(field, slug(words))


def _stored(build: Build) -> Iterator[Defence]:
    data = system(build.actor)
    for field, trait in OLD_TRAITS.items():
        for one in data["attributes"][field] or data["traits"][trait]:
            yield Defence(field, one["type"].name or one.name, one["value"].whole, _exceptions(one))


def _from_rules(build: Build) -> Iterator[Defence]:
    by_key = {word.capitalize(): field for field, word in FIELDS.items()}
    for rule in build.rules:
        if (field := by_key.get(rule.node["key"].text)) and rule.node["mode"].text != "remove":
            value = value_of(rule.node["value"], build.level)
            for kind in sorted(rule.targets):
                named = f"some damage ({rule.item})" if kind in ("custom", "") else kind
                yield Defence(field, named, value, _exceptions(rule.node))


def _exceptions(node: Node) -> str:
    return ", ".join(node["exceptions"].texts[:10]) or node["exceptions"].name


def _write(entry: Entry, fields: Iterable[str], defences: Iterable[Defence]) -> None:
    """Of one type, the highest counts. What the rules can't hold is left over."""
    kept: dict[str, dict[str, int]] = {field: {} for field in fields}
    unused = []
    for field, written, value, exceptions in defences:
        kind = vocabulary.damage_type(written.removesuffix("-damage"))
        words = f"{FIELDS[field]} to {written.replace('-', ' ')}"
        if field == "immunities" and (TYPED.fullmatch(kind) or kind == "disease"):
            kept[field][kind] = 0
        elif field != "immunities" and TYPED.fullmatch(kind) and value and value > 0:
            kept[field][kind] = max(value, kept[field].get(kind, 0))
        else:
            unused.append(words.replace(" to ", f" {value} to ", 1) if value else words)
            continue
        if exceptions:
            unused.append(f"the exceptions to its {words} ({exceptions})")
    entry.fields |= {field: sorted(types) if field == "immunities" else types for field, types in kept.items()}
    note(entry, "Left over, and yours to apply", unused)
