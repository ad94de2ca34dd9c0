"""Correcting a draft's stages: reading what is typed into them, and adding or removing one."""

import re
from difflib import get_close_matches
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from ailments.importers import vocabulary
from ailments.importers.effects import damage_fields
from ailments.importing.drafts import Draft
from ailments.library.typed import PersistentField
from rules.values.names import name_key

T = TypeVar("T")

MOST_STAGES = 50
OLD_NUMBERS = "These notes number the stages as they were read, before you removed any."
CONDITIONS = [*vocabulary.VALUED, *vocabulary.UNVALUED, "off-guard", "exhaustion", "incapacitated", "wounded"]
DAMAGE_TYPES = re.findall(r"[a-z]{3,}", vocabulary.DAMAGE_TYPE)
_AND = re.compile(r"\b(?:and|plus)\b|&", re.IGNORECASE)
_BETWEEN_AMOUNTS = re.compile(r"\b(?:and|plus)\b|[&,]|(?<=[a-z]{3}) ?\+", re.IGNORECASE)
_TYPED = re.compile(
    rf"(\d[\dd+ -]*?|d\d+)(?: ({vocabulary.DAMAGE_TYPE}|necrotic|psychic|radiant|lightning|thunder))?(?: damage)?",
    re.IGNORECASE,
)
_VALUED = re.compile(r"(\D+?)[ :=(+]*(\d[\dd+-]*)?\)?")


def damage_in_words(stage: dict[str, Any]) -> str:
    parts = stage.get("parts") or {stage.get("damage_type") or "": stage.get("damage") or ""}
    return " and ".join(f"{dice} {kind}".strip() for kind, dice in parts.items())


def set_damage(stage: dict[str, Any], text: str) -> None:
    """“2d6 poison and 1d4 acid damage”, as in a stat block. The rules judge the dice."""
    if re.search(r"\b(?:persistent|bleed)\b", text, re.IGNORECASE):
        raise ValidationError("That belongs under Persistent damage.")
    terms = [] if text.lower() == "none" else filter(None, map(str.strip, _BETWEEN_AMOUNTS.split(text)))
    parts = [_TYPED.fullmatch(term[:200]) or term for term in terms]
    stage.pop("parts", None)
    stage.pop("damage_type", None)
    stage |= damage_fields(
        [(part, "") if isinstance(part, str) else (part[1], vocabulary.damage_type(part[2] or "")) for part in parts]
    )


def persistent(text: str) -> dict[str, str]:
    return {} if text.lower() == "none" else PersistentField(required=False).clean(_AND.sub(",", text))


def valued(text: str) -> dict[str, str | None]:
    """Names with or without a number: “sickened 2 and prone”."""
    found = {}
    for part in filter(None, map(str.strip, re.split("[,;]", _AND.sub(",", text)))):
        if not (match := _VALUED.fullmatch(part[:200])):
            raise ValidationError(f"“{part[:40]}” can't be read. Write a name, then its number, then a comma.")
        found[name_key(match[1])] = match[2]
    return {name: value for name, value in found.items() if name != "none"}


def conditions(text: str) -> dict[str, str | None]:
    spelled = vocabulary.OTHER_SPELLINGS
    return {spelled.get(re.sub("[- ]", "", name), name): value for name, value in valued(text).items()}


def query_words(draft: Draft) -> dict[str, str]:
    """An unknown word does nothing in play, so it is queried once. Sent again as it is, it stands."""
    faults: dict[str, str] = {}
    for index, stage in enumerate(draft.entry.fields.get("stages", [])):
        for name, known in (("conditions", CONDITIONS), ("persistent", DAMAGE_TYPES)):
            path = f"stages.{index}.{name}"
            unknown = [word for word in stage.get(name, {}) if word not in known and word not in draft.queried]
            if unknown and path in draft.shown:
                faults[path] = " ".join(_query(word, known) for word in unknown[:5])
                draft.queried += unknown
    return faults


def _query(word: str, known: list[str]) -> str:
    close = get_close_matches(word, known, 1, 0.7)
    doubt = f"Did you mean “{close[0]}”?" if close else "The rules don't know this word."
    return f"{doubt} To keep “{word[:40]}”, import again."


def add(draft: Draft) -> str:
    """The new stage lasts as long as the one before it. Gives the field to go on from."""
    stages: list[dict[str, Any]] = draft.entry.fields.get("stages", [])
    if not 0 < len(stages) < MOST_STAGES:
        return "name"
    stages.append({"conditions": {}, "kills": False, "duration": stages[-1].get("duration")})
    return f"stages.{len(stages) - 1}.damage"


def remove(draft: Draft, number: str) -> str:
    """Later stages move up, with their questions. Gives the field to go on from."""
    stages: list[dict[str, Any]] = draft.entry.fields.get("stages", [])
    places = [str(place) for place in range(1, len(stages) + 1)]
    if len(stages) < 2 or number not in places:
        return "name"
    gone = places.index(number)
    del stages[gone]
    notes = draft.entry.notes
    if OLD_NUMBERS not in notes and any(re.search(r"(?i)\bstages? \d", note) for note in notes):
        notes.append(OLD_NUMBERS)
    draft.entry.asks, draft.unread = _moved_up(draft.entry.asks, gone), _moved_up(draft.unread, gone)
    return f"stages.{min(gone, len(stages) - 1)}.damage"


def _moved_up(by_path: dict[str, T], gone: int) -> dict[str, T]:
    moved = {}
    for path, value in by_path.items():
        match path.split("."):
            case ["stages", index, name] if int(index) > gone:
                moved[f"stages.{int(index) - 1}.{name}"] = value
            case ["stages", index, _] if int(index) == gone:
                pass
            case _:
                moved[path] = value
    return moved
