"""The resistances, weaknesses and immunities of a Pathfinder character or creature."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .. import vocabulary
from ..foundry_formulas import value_of
from ..leftovers import note
from ..nodes import Node, foundry_data
from ..reading import Entry
from ..text import slug
from .foundry_rules import Build

FIELDS = {"resistances": "resistance", "weaknesses": "weakness", "immunities": "immunity"}
OLD_TRAITS = {"resistances": "dr", "weaknesses": "dv", "immunities": "di.value"}  # where older Foundry keeps them
OF_DAMAGE = re.compile(rf"{vocabulary.DAMAGE_TYPE}|physical|all|holy|unholy")
CONDITION = re.compile(vocabulary.CONDITION)
# “fire 5”, “all damage 5 (except force)”
WRITTEN = re.compile(r"(?P<type>[^\d(]{1,60}?) ?(?P<value>\d{1,3})?(?: ?\((?:except )?(?P<exceptions>[^()]*)\))?")


class Defence(NamedTuple):
    field: str
    type: str
    value: int | None = None
    exceptions: str = ""


def of_words(entry: Entry, lists: dict[str, list[str]]) -> None:
    """From lists such as ["fire 2"], by field. A field with no list is left out, so that the sheet's stays."""
    defences = []
    for field, phrases in lists.items():
        defences += [_from_words(field, phrase) for phrase in phrases]
    _write(entry, lists, defences)


def of_foundry(entry: Entry, build: Build) -> None:
    _write(entry, FIELDS, [*_stored(build), *_from_rules(build)])
    passing = [f"a defence from {name}" for name in build.passing_defences]
    note(entry, "Left out, since it doesn't always apply", passing)


def _from_words(field: str, words: str) -> Defence:
    found = WRITTEN.fullmatch(words)
    if not found:
        return Defence(field, slug(words))
    return Defence(field, slug(found["type"]), Node(found["value"]).whole, found["exceptions"] or "")


def _stored(build: Build) -> Iterator[Defence]:
    data = foundry_data(build.actor)
    for field, trait in OLD_TRAITS.items():
        for stored in data["attributes"][field] or data["traits"][trait]:
            yield Defence(field, stored["type"].name or stored.name, stored["value"].whole, _exceptions(stored))


def _from_rules(build: Build) -> Iterator[Defence]:
    field_by_key = {word.capitalize(): field for field, word in FIELDS.items()}
    for rule in build.rules:
        field = field_by_key.get(rule.node["key"].text)
        if not field or rule.node["mode"].text == "remove":
            continue
        value = value_of(rule.node["value"], build.level)
        for kind in sorted(rule.targets):
            if kind in ("custom", ""):
                kind = f"some damage ({rule.item})"
            yield Defence(field, kind, value, _exceptions(rule.node))


def _exceptions(node: Node) -> str:
    return ", ".join(node["exceptions"].texts[:10]) or node["exceptions"].name


def _write(entry: Entry, fields: Iterable[str], defences: Iterable[Defence]) -> None:
    """Of one type, the highest counts. What the rules can't hold is left over."""
    kept: dict[str, dict[str, int]] = {field: {} for field in fields}
    unused = []
    for defence in defences:
        kind = vocabulary.damage_type(defence.type.removesuffix("-damage"))
        if CONDITION.fullmatch(kind):
            kind = vocabulary.condition_name(kind)
        if not _can_be_run(defence, kind):
            unused.append(_in_words(defence))
            continue
        highest = kept[defence.field].get(kind, 0)
        kept[defence.field][kind] = max(highest, defence.value or 0)
        if defence.exceptions:
            unused.append(f"the exceptions to its {_in_words(defence._replace(value=None))} ({defence.exceptions})")
    entry.fields |= kept
    if "immunities" in kept:
        entry.fields["immunities"] = sorted(kept["immunities"])
    note(entry, "Left over, and yours to apply", unused)


def _can_be_run(defence: Defence, kind: str) -> bool:
    if defence.field == "immunities":
        return kind == "disease" or bool(OF_DAMAGE.fullmatch(kind) or CONDITION.fullmatch(kind))
    return bool(OF_DAMAGE.fullmatch(kind)) and (defence.value or 0) > 0


def _in_words(defence: Defence) -> str:
    noun = FIELDS[defence.field]
    if defence.value:
        noun += f" {defence.value}"
    return f"{noun} to {defence.type.replace('-', ' ')}"
