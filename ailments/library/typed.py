"""Fields that read what a GM types into the library's editor."""

import re
from collections.abc import Collection
from typing import Any

from django import forms

from patients.page_parts.command_forms import ListField
from patients.page_parts.list_fields import ValuesField
from patients.wording import simple_words
from rules.library.remedies import ALL_OF_IT
from rules.values.fields import KITS, name_key

NOTHING = {"none", "no", "nothing", "n/a", "-", "\u2013", "—"}

_DICE = re.compile(r"(?<![^\s:])(?:[0-9]*d)?[0-9]+(?:\s*[+-]\s*(?:[0-9]*d)?[0-9]+)*(?![^\s:])")
_NAME_AND_LENGTH = re.compile(r"(?P<name>\D+?):? (?:for )?(?P<length>(?:d?[0-9]|an? |one ).*)", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[,;]|\b(?:and|plus)\b|(?<=[a-z]{2}) ?\+")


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


class LengthsField(ListField):
    """Conditions with how long each lasts: "blinded 1 minute, deafened for 1d4 rounds"."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return ", ".join(f"{name} {length}" for name, length in value.items())

    def clean(self, value: Any) -> dict[str, str]:  # type: ignore[override]
        lengths = {}
        for part in super().clean(value):
            found = _NAME_AND_LENGTH.fullmatch(part[:200])
            if not found:
                raise forms.ValidationError(f"Write “{part[:40]}” like blinded 1 minute.")
            lengths[found["name"]] = found["length"]
        return lengths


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
        if name_key(value or "") in NOTHING:
            raise forms.ValidationError("Leave this and the ailment's symptoms blank, and give other stages their own.")
        return super().clean(value)


class ConditionsField(ValuesField):
    """A condition that has no value shows by its name alone."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(simple_words.conditions(value)) if isinstance(value, dict) else value


class LowersField(ValuesField):
    """Conditions with the levels that they lose. A name alone loses them all."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return ", ".join(name.replace("_", " ") + ("" if by == ALL_OF_IT else f" {by}") for name, by in value.items())

    def clean(self, value: Any) -> dict[str, int]:  # type: ignore[override]
        parts = (part if part[-1].isdigit() else f"{part} {ALL_OF_IT}" for part in ListField.clean(self, value))
        return super().clean(", ".join(parts))


class Several(dict[str, Any]):
    """The fields of an entry that one control fills."""


class Gathering(forms.CharField):
    """A control whose value is `Several`."""

    fills: tuple[str, ...]

    def gather(self, fields: dict[str, Any]) -> Several:
        return Several({name: fields[name] for name in self.fills if name in fields})


class DamageField(Gathering):
    """Dice, and perhaps their type: "2d6 fire"."""

    fills: tuple[str, ...] = ("damage", "damage_type")

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Several):
            return value
        parts = value.get("parts") or {value.get("damage_type") or "": value.get("damage") or ""}
        return ", ".join(f"{dice} {type}".strip() for type, dice in parts.items())

    def clean(self, value: Any) -> Several:
        parts: dict[str, str] = {}
        for part in filter(None, map(str.strip, _BETWEEN_PARTS.split(super().clean(value).lower()))):
            dice, type = self._read(part[:200])
            parts[type] = f"{parts[type]}+{dice}" if type in parts else dice
        if len(parts) < 2:
            type, dice = next(iter(parts.items()), ("", ""))
            return Several(damage=dice or None, damage_type=type or None)
        if "parts" not in self.fills:
            raise forms.ValidationError("This can have one type of damage.")
        if "" in parts:
            raise forms.ValidationError("Give each part its type, like 2d6 poison, 1d4 acid.")
        return Several(parts=parts)

    def _read(self, part: str) -> tuple[str, str]:
        """What isn't dice and a type is left whole, for the rules to refuse."""
        if "persistent" in part:
            raise forms.ValidationError("This is damage dealt once, so it can't be persistent.")
        dice = _DICE.search(part)
        type = re.sub(r"\bdamage\b|:", " ", _DICE.sub(" ", part, count=1)).strip()
        return (dice[0], type) if dice and re.fullmatch(r"(?:[^\W\d]{2}(?:[^\W\d]|[ -])*)?", type) else (part, "")


class StageDamageField(DamageField):
    """It may have several parts: "2d6 poison, 1d4 acid"."""

    fills = (*DamageField.fills, "parts")


class SuccessesField(Gathering):
    fills = ("successes",)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Several):
            return value
        return "" if value.get("successes", 1) == 1 else str(value["successes"] or "never")

    def clean(self, value: Any) -> Several:
        text = super().clean(value)
        return Several(successes=None if name_key(text) in {*NOTHING, "never"} else text)
