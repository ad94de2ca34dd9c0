"""A character's fields in words, for the preview."""

from typing import Any

from django.utils.text import capfirst

from ailments.importers.reading import label
from ailments.importing import holdings
from rules.sheet import PARTY, SheetRules
from rules.values.fields import KITS

BONUSES = ("medicine_bonus", "lore_bonus", "fortitude", "reflex", "will", "constitution", "death_save_bonus")
SHOWN_ONLY_IF_SET = ("exhaustion", "temp_health", "death_save_bonus")


def facts(fields: dict[str, Any], sheet: SheetRules, is_new: bool) -> list[tuple[str, str]]:
    """What was read of a character, in the order of the sheet."""
    if is_new and not fields.get("npc") and not fields.get("groups"):
        fields = fields | {"groups": [PARTY]}
    lines = []
    for name in dict.fromkeys(("health", *sheet, "conditions", "wards", "remedies", "stocks")):
        value = fields.get(name)
        if name == "name" or (name in SHOWN_ONLY_IF_SET and not value):
            continue
        words = value_in_words(name, value, sheet)
        if words:
            lines.append((field_label(name, sheet), words))
    return lines


def field_label(name: str, sheet: SheetRules) -> str:
    """Games call some fields differently."""
    if name == "health":
        return str(capfirst(sheet.health_word))
    if name == "max_health":
        return f"Max {sheet.health_word}"
    if name == "medicine_ranks" and sheet.rank_names:
        return "Proficiency"
    return label(name)


def value_in_words(name: str, value: Any, sheet: SheetRules) -> str:
    """Empty for nothing."""
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if name in holdings.IN_WORDS:
        return holdings.IN_WORDS[name](value)
    if name in BONUSES:
        return f"{value:+}"
    if name == "medicine_ranks" and value in range(len(sheet.rank_names)):
        return sheet.rank_names[value]
    if isinstance(value, dict):
        return ", ".join(filter(None, (_pair_in_words(name, key, number) for key, number in value.items())))
    if name == "feats":
        return ", ".join(feat.replace("-", " ") for feat in value)
    if isinstance(value, list):
        return ", ".join(KITS.get(item) or item for item in value)
    return str(value)


def _pair_in_words(field: str, key: str, number: int) -> str:
    if field == "saves":
        return f"{key[:3].capitalize()} {number:+}"
    if field.startswith("hit_dice"):
        return f"{number}{key}"
    if number:
        return f"{key} {number}"
    if field in ("resistances", "weaknesses"):  # fifth edition's have no numbers
        return key
    return ""
