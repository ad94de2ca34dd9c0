"""Which words of a typed value the rules know by name, so that a near miss of one can be queried."""

from typing import Any

from ailments.library import notations
from ailments.library.controls import Control
from patients.row_field import spellings

_CONDITIONS = [*spellings.VALUED_CONDITIONS, *spellings.PLAIN_CONDITIONS, "poisoned", "exhaustion"]
_DAMAGE_TYPES = ["bleed", *sorted({meaning.name for meaning in spellings.FIXED.values() if meaning.kind == "type"})]
_DEFENCES = [*_DAMAGE_TYPES, *_CONDITIONS, "physical", "all", "disease"]


def typed_and_known(control: Control, value: Any) -> tuple[list[str], list[str]]:
    """The conditions or types of damage in a value, and those that they may have been meant for."""
    match control.notation:
        case notations.Conditions():
            return list(value), _CONDITIONS
        case notations.Persistent():
            return list(value), _DAMAGE_TYPES
        case notations.Damage():
            return list(value.get("parts") or [value.get("damage_type", "")]), _DAMAGE_TYPES
        case notations.Words() | notations.NamedNumbers() if control.name != "saves":
            return list(value), _DEFENCES
    return [], []
