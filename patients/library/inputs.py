"""The controls of the library's editor, by the name of the field that each fills. The rules judge their values."""

import re
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any, get_args

from django import forms
from pydantic import BaseModel

from patients.gm.command_forms import ListField, ValuesField
from rules.library import USUAL_VECTORS, Change, PoolAilment, Power, Stage, StagedAilment
from rules.values.fields import KITS, name_key

_DICE = re.compile(r"(?<![^\s:])(?:[0-9]*d)?[0-9]+(?:\s*[+-]\s*(?:[0-9]*d)?[0-9]+)*(?![^\s:])")
_KEEP = {"data-keep": True}
_NOTHING = {"none", "no", "nothing", "n/a", "-", "\u2013", "—"}
_ENDLESS = {"no limit", "unlimited", "indefinite", "permanent", "forever"}
_AT_ONCE = {"immediate", "instant", "at once"}


class Line(forms.TextInput):
    """The words for what a blank means, such as "no limit", may be typed as well."""

    def __init__(self, attrs: dict[str, Any], blank: Collection[str]) -> None:
        super().__init__(attrs)
        self.blank = blank

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        text = super().value_from_datadict(data, files, name)
        return "" if text and name_key(text).rstrip(".") in self.blank else text


class EquipmentField(ListField):
    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value([KITS.get(one, one) for one in value] if isinstance(value, list) else value)


class PersistentField(ValuesField):
    """Types of damage with their dice, in either order: "bleed 1d6, 2d4 fire"."""

    def clean(self, value: Any) -> dict[str, str]:  # type: ignore[override]
        found = {}
        for part in ListField.clean(self, value):
            if not (dice := _DICE.search(part := part[:200].lower())):
                raise forms.ValidationError(f"“{part[:40]}” has no dice. Write it like bleed 1d6.")
            kind = re.sub(r"\b(persistent|damage)\b|:", " ", _DICE.sub(" ", part, count=1)).strip()
            found[kind or "bleed"] = dice[0]
        return found


class Replacing(forms.Field):
    """For a list that takes another's place: blank leaves the other, and "none" empties it."""

    def prepare_value(self, value: Any) -> Any:
        return "none" if value in ([], {}) else super().prepare_value(value)

    def clean(self, value: Any) -> Any:
        text = (value or "").strip()
        return super().clean("" if text.lower() == "none" else text) if text else None


class ReplacingList(Replacing, ListField):
    pass


class ReplacingValues(Replacing, ValuesField):
    pass


class StageSymptoms(ListField):
    def clean(self, value: Any) -> list[str]:
        if name_key(value or "") in _NOTHING:
            raise forms.ValidationError("Leave this and the ailment's symptoms blank, and give other stages their own.")
        return super().clean(value)


def _text(
    label: str,
    example: str = "",
    help: str = "",
    field: Any = forms.CharField,
    blank: Collection[str] = _NOTHING,
    **attrs: Any,
) -> Any:
    """The placeholder is an example if it starts "e.g.", and otherwise says what a blank means."""
    meaning = [example] if example and not example.startswith("e.g.") else []
    widget = Line({"placeholder": example or False, **attrs}, {*blank, *meaning})
    return partial(field, label=label, help_text=help, widget=widget)


def _number(label: str, help: str = "", example: str = "", blank: Collection[str] = ()) -> Any:
    return _text(label, example, help, blank=blank, inputmode="numeric")


def _choice(label: str, choices: Iterable[tuple[str, str]], help: str = "") -> Any:
    return partial(forms.ChoiceField, label=label, choices=list(choices), help_text=help, widget=forms.Select(_KEEP))


def _one_of(label: str, schema: type[BaseModel], name: str) -> Any:
    values = get_args(schema.model_fields[name].annotation)
    return _choice(label, ((value, value.replace("_", " ").capitalize()) for value in values))


def _flag(label: str) -> Any:
    return partial(forms.BooleanField, label=label, widget=forms.CheckboxInput(_KEEP))


_ENTRY = {
    "name": _text("Name", blank=()),
    "description": partial(forms.CharField, label="Description", widget=forms.Textarea({"rows": 2})),
}
_AILMENT = _ENTRY | {
    "kind": _one_of("Kind", PoolAilment, "kind"),
    "symptoms": _text("Symptoms", "e.g. fever, chills", "What players see before a diagnosis.", ListField),
    "onset": _text("Onset", "none", "Such as 1d4 days.", blank=_NOTHING | _AT_ONCE),
    "difficulty": _number("Difficulty", "0–12. Hits to diagnose it."),
    "diagnosed_by": _one_of("Diagnosed by", PoolAilment, "diagnosed_by"),
    "needs": _text("Treatment needs", "nothing special", "What the healer must carry, such as a relic."),
    "traits": _text("Traits", "e.g. magical, inhaled", "Labels, for reading and searching.", ListField),
}
_CONDITIONS = "e.g. sickened 1, fatigued"

CONTROLS: dict[type[BaseModel], dict[str, Any]] = {
    PoolAilment: _AILMENT
    | {
        "mortality": _number("Mortality", "0–12. Dice that harm."),
        "transmission": _number("Transmission", "0–12. Dice that infect."),
        "interval": _text("Interval", "e.g. 1 day", "Time between rolls.", blank=()),
        "max_intervals": _number("Most intervals", "Then it is over."),
        "vectors": _text(
            "Vectors", "e.g. airborne", f"{', '.join(USUAL_VECTORS).capitalize()}, or your own.", ListField
        ),
        "curable": _flag("Curable"),
        "conditions": _text("Conditions", _CONDITIONS, "Held while the case lasts.", ValuesField),
        "resisted_by": _one_of("Resisted by", PoolAilment, "resisted_by"),
        "dc": _number("Treatment DC", "Or 10 + 2 × Mortality.", blank=_NOTHING),
        "spreads": _choice(
            "Carriers spread it",
            {"": "By its vectors", "True": "Always", "False": "Never"}.items(),
            "Airborne and body fluids do.",
        ),
        "immunity": _text("Immunity after", "the usual", "A length of time, or none.", blank=()),
    },
    Change: {
        "from": _number("From interval"),
        "mortality": _number("Mortality", example="same"),
        "difficulty": _number("Difficulty", example="same"),
        "symptoms": _text("Symptoms", "same", field=ReplacingList, blank=()),
        "conditions": _text("Conditions", "same", field=ReplacingValues, blank=()),
    },
    StagedAilment: _AILMENT
    | {
        "save": _one_of("Save", StagedAilment, "save"),
        "dc": _number("DC"),
        "max_duration": _text("Lasts at most", "no limit", "After the onset.", blank=_NOTHING | _ENDLESS),
        "virulent": _flag("Virulent"),
        "damage_kind": _choice(
            "Its damage is", {"": "As in Settings", "ailment": "Ailment damage", "wound": "Wound damage"}.items()
        ),
    },
    Stage: {
        "damage": _text("Damage", "none"),
        "conditions": _text("Conditions", _CONDITIONS, field=ValuesField),
        "duration": _text("Duration", "no save", blank=_NOTHING | _ENDLESS),
        "as_stage": _number("As stage", example="none", blank=_NOTHING),
        "persistent": _text("Persistent damage", "e.g. bleed 1d6", field=PersistentField),
        "symptoms": _text("Symptoms", "the ailment's own", field=StageSymptoms, blank=()),
        "kills": _flag("Kills"),
        "text": partial(forms.CharField, label="Other effects", widget=forms.Textarea({"rows": 1})),
    },
    Power: _ENTRY
    | {
        "treats": _one_of("Treats", Power, "treats"),
        "equipment": _text(
            "Equipment", "none", f"{', '.join(KITS.values()).capitalize()}, or your own.", EquipmentField
        ),
        "takes": _text("Takes", "no time", "Such as 10 minutes.", blank=_NOTHING | _AT_ONCE),
        "cooldown": _text("Cooldown", "none", "For each patient, from its start."),
    },
}
