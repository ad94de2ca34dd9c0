"""How each field of an entry is shown for correction, and read back. A path such as "stages.0.damage" names a field."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms

from ailments.importers import Entry, columns
from ailments.importers.dnd5e.sheet import ABILITIES
from ailments.importing import holdings, stages
from rules.library import DISEASES, POISONS
from rules.rule_set import RuleSet
from rules.values.fields import KITS

STAGED = ("name", "kind", "dc", "save", "onset", "max_duration", "virulent", "blocks_healing", "symptoms")
POOL = (
    *("name", "kind", "mortality", "transmission", "difficulty"),
    *("interval", "max_intervals", "onset", "vectors", "symptoms"),
)
SIMPLE = (
    *("name", "kind", "dc", "save", "onset", "symptoms", "immune_for", "drains", "keeps_exhaustion", "blocks_healing"),
    *("effect.damage", "effect.damage_type", "effect.half_on_success", "effect.conditions"),
    *("effect.conditions_if_failed_by_5", "effect.exhaustion", "effect.lasts"),
    *("repeat.every", "repeat.dc", "repeat.successes", "repeat.damage", "repeat.exhaustion", "repeat.always"),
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
    nothing: str = ""  # how None is shown, where it differs from a field that was left out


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


def _as_a_cell(read: Callable[[str], Any]) -> Callable[[str], Any]:
    def read_or_refuse(text: str) -> Any:
        try:
            return read(text)
        except ValueError as error:
            raise forms.ValidationError(f"This {error}.") from error

    return read_or_refuse


def _conditions(values: dict[str, Any]) -> str:
    return ", ".join(name if value in (1, None) else f"{name} {value}" for name, value in values.items())


def _by_type(types: dict[str, Any] | list[str]) -> str:
    return ", ".join(types if isinstance(types, list) else (f"{name} {number}" for name, number in types.items()))


FLAG = Control(forms.BooleanField, bool, bool)
LIST = Control(show=", ".join, read=_items, width="double")
LENGTH = Control(read=lambda text: None if text.lower() in NO_LENGTH else text, example="1 round")
CONTROLS = {
    "name": Control(width="double"),
    "kind": _choice(*POISONS, *DISEASES, "curse", "other"),
    "save": _choice("fortitude", "reflex", "will", *ABILITIES),
    "saves": Control(
        show=lambda saves: ", ".join(f"{name[:3].capitalize()} {int(bonus):+}" for name, bonus in saves.items()),
        read=_as_a_cell(columns.saves),
        example="Con +4, Wis -1",
        width="full",
    ),
    "hit_dice": Control(
        show=lambda dice: ", ".join(f"{count}{die}" for die, count in dice.items()),
        read=_as_a_cell(columns.hit_dice),
        example="3d8",
    ),
    "successes": Control(read=lambda text: None if text.lower() in ("never", "none") else text, nothing="never"),
    "equipment": Control(
        show=lambda kit: ", ".join(KITS.get(one, one) for one in kit), read=columns.equipment, width="double"
    ),
    "feats": Control(show=", ".join, read=columns.feats, width="double"),
    "conditions": _pairs(stages.conditions, "sickened 1, off-guard", "double"),
    **dict.fromkeys(
        ("effect.conditions", "effect.conditions_if_failed_by_5"),
        Control(show=_conditions, read=stages.conditions, example="poisoned", width="double"),
    ),
    "persistent": _pairs(stages.persistent, "bleed 1d6"),
    "precautions": _pairs(stages.valued, "airborne 2"),
    **dict.fromkeys(
        ("resistances", "weaknesses"), Control(show=_by_type, read=_as_a_cell(columns.by_type), width="double")
    ),
    "text": Control(width="full"),
    **dict.fromkeys(("onset", "max_duration", "duration", "lasts", "every", "immune_for"), LENGTH),
    **dict.fromkeys(("virulent", "kills", "npc", "own_dice", "heroic"), FLAG),
    **dict.fromkeys(("half_on_success", "always", "drains", "keeps_exhaustion", "blocks_healing"), FLAG),
    **dict.fromkeys(("symptoms", "vectors", "groups", "powers", "immunities"), LIST),
}


def control(path: str) -> Control:
    return CONTROLS.get(path) or CONTROLS.get(path.rpartition(".")[2], Control())


def paths(entry: Entry, is_character: bool, rules: RuleSet) -> list[str]:
    """Every field that can be corrected, in the order of the page."""
    if is_character:
        sheet = sorted(rules.sheet, key=lambda path: (control(path) is FLAG, path != "name" and path in CONTROLS))
        if "health" in entry.fields:
            sheet.insert(sheet.index("max_health"), "health")
        return [path for path in sheet if path not in holdings.IN_WORDS]
    if entry.form == "simple":
        return list(SIMPLE)
    of_stages = [f"stages.{index}.{name}" for index in range(len(entry.fields.get("stages", []))) for name in STAGE]
    return [*(STAGED if of_stages else POOL), *of_stages]


def shown(entry: Entry, path: str) -> Any:
    holder, name = _place(entry, path)
    if _is_a_stages_damage(path):
        return stages.damage_in_words(holder)
    if name not in holder:
        return ""
    return control(path).nothing if holder[name] is None else control(path).show(holder[name])


def correct(entry: Entry, path: str, typed: Any) -> None:
    """A blank takes the field away, unless it was blank already: then nothing has been said about it."""
    holder, name = _place(entry, path)
    if typed == (shown(entry, path) or type(typed)()):
        return
    if _is_a_stages_damage(path):
        stages.set_damage(holder, typed)
        return
    holder[name] = control(path).read(typed)
    entry.asks.pop(path, None)
    if holder[name] == "" and path not in NEEDED:
        del holder[name]
    if path.startswith("repeat."):
        entry.fields["repeat"] = holder
        if not holder.get("every") and not holder.get("damage"):
            del entry.fields["repeat"]


def _is_a_stages_damage(path: str) -> bool:
    """Its one box stands for the dice and their types."""
    return path.startswith("stages.") and path.endswith(".damage")


def _place(entry: Entry, path: str) -> tuple[dict[str, Any], str]:
    match path.split("."):
        case ["stages", index, name]:
            return entry.fields["stages"][int(index)], name
        case [part, name]:
            return entry.fields.get(part, {}), name
    return entry.fields, path
