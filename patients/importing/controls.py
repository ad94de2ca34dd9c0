"""How each field of an entry is shown for correction, and read back. A path such as "stages.0.damage" names a field."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms

from ailments.importers import Entry, columns
from patients.importing import stages
from rules.library import DISEASES, POISONS
from rules.rule_set import RuleSet
from rules.values.fields import KITS

STAGED = ("name", "kind", "dc", "save", "onset", "max_duration", "virulent", "symptoms")
POOL = (
    *("name", "kind", "mortality", "transmission", "difficulty"),
    *("interval", "max_intervals", "onset", "vectors", "symptoms"),
)
STAGE = ("damage", "conditions", "persistent", "duration", "kills", "text")
NEEDED = ("name", "save")  # a blank is a fault here, and calls for no default
NO_LENGTH = ("none", "no limit", "no save", "unlimited", "-")


@dataclass(frozen=True)
class Control:
    make: Callable[..., forms.Field] = forms.CharField
    show: Callable[[Any], Any] = str
    read: Callable[[Any], Any] = str  # may raise a ValidationError; the rules judge what comes of it
    example: str = ""
    width: str = ""


def _choice(*values: str) -> Control:
    choices = [("", "Choose…"), *((value, value.capitalize()) for value in values)]
    return Control(lambda **options: forms.ChoiceField(choices=choices, **options))


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;](?![^(]{0,80}\))", text) if item.strip()]


def _pairs(read: Callable[[str], Any], example: str, width: str = "") -> Control:
    return Control(
        show=lambda pairs: ", ".join(f"{name} {value or ''}".strip() for name, value in pairs.items()),
        read=read,
        example=example,
        width=width,
    )


FLAG = Control(forms.BooleanField, bool, bool)
LIST = Control(show=", ".join, read=_items, width="double")
LENGTH = Control(read=lambda text: None if text.lower() in NO_LENGTH else text, example="1 round")
CONTROLS = {
    "name": Control(width="double"),
    "kind": _choice(*POISONS, *DISEASES, "curse", "other"),
    "save": _choice("fortitude", "reflex", "will"),
    "equipment": Control(
        show=lambda kit: ", ".join(KITS.get(one, one) for one in kit), read=columns.equipment, width="double"
    ),
    "feats": Control(show=", ".join, read=columns.feats, width="double"),
    "damage": Control(read=stages.damage),
    "conditions": _pairs(stages.conditions, "sickened 1, off-guard", "double"),
    "persistent": _pairs(stages.persistent, "bleed 1d6"),
    "precautions": _pairs(stages.valued, "airborne 2"),
    "text": Control(width="full"),
    **dict.fromkeys(("onset", "max_duration", "duration"), LENGTH),
    **dict.fromkeys(("virulent", "kills", "npc", "own_dice"), FLAG),
    **dict.fromkeys(("symptoms", "vectors", "groups", "powers"), LIST),
}


def control(path: str) -> Control:
    return CONTROLS.get(path.rpartition(".")[2], Control())


def paths(entry: Entry, is_character: bool, rules: RuleSet) -> list[str]:
    """Every field that can be corrected, in the order of the page."""
    if is_character:
        sheet = sorted(rules.sheet, key=lambda path: (control(path) is FLAG, path != "name" and path in CONTROLS))
        if "health" in entry.fields:
            sheet.insert(sheet.index("max_health"), "health")
        return sheet
    of_stages = [f"stages.{index}.{name}" for index in range(len(entry.fields.get("stages", []))) for name in STAGE]
    return [*(STAGED if of_stages else POOL), *of_stages]


def shown(entry: Entry, path: str) -> Any:
    holder, name = _place(entry, path)
    return "" if holder.get(name) is None else control(path).show(holder[name])


def correct(entry: Entry, path: str, typed: Any) -> None:
    """A blank takes the field away, unless it was blank already: then nothing has been said about it."""
    holder, name = _place(entry, path)
    if typed == (shown(entry, path) or type(typed)()):
        return
    holder[name] = control(path).read(typed)
    entry.asks.pop(path, None)
    if holder[name] == "" and path not in NEEDED:
        del holder[name]


def _place(entry: Entry, path: str) -> tuple[dict[str, Any], str]:
    match path.split("."):
        case ["stages", index, name]:
            return entry.fields["stages"][int(index)], name
    return entry.fields, path
