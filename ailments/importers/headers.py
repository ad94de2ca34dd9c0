"""Which field a roster's header names, as people write it."""

import re
from functools import cache

from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.sheet import names_of

from .dnd5e.sheet import ABILITIES
from .text import one_line, slug

# Columns that are no field of a sheet, or that stand for one only once the cells have been seen.
_OTHER_HEADERS = {
    "name": "name, character, character name, char, pc, pc name, hero, full name, names",
    "hit_points": "health, hp, hit points, hp current max, hp cur max, current max hp, health current max",
    "health": "current hp, current health, current hit points, hp current, health current, cur hp, hp now, hp left",
    "medicine": "medicine, med, medicine skill",
    "tools": "healers tools, healers toolkit, healers kit, tools, toolkit, has tools",
    "stocks": "stocks, stock, consumables",
    **{f"saves.{name}": f"{name} save, {name[:3]} save, {name} saving throw" for name in ABILITIES},
}
STOCK = re.compile(
    r"(?i)stock[: ] ?(?P<before>.+)|(?P<after>.+?) \(?stock\)?"
    r"|(?:.*\b(?:rations?|water(?:skins?)?|potions?|elixirs?|antidotes?|antiplagues?|antitoxins?|bandages"
    r"|salves?|poultices?"
    r"|draughts?|herbs|goodberr(?:y|ies)|torches|slots|focus(?: points)?|healing font|lay on hands)\b.*)"
)


@cache
def _fields_by_header(*rule_sets: RuleSet) -> dict[str, str]:
    """Of every rule set, so that a column which the campaign's lacks is known for what it is."""
    headers = {name: spellings.split(", ") for name, spellings in _OTHER_HEADERS.items()}
    for sheet in (rules.sheet for rules in rule_sets):
        headers |= {name: names_of(name, sheet.fields[name]) for name in sheet if name in sheet.fields}
    return {slug(header).replace("-", ""): name for name, spellings in headers.items() for header in spellings}


def field_of(header: str) -> str | None:
    """The field that a header names. A remark in brackets counts if it can: "HP (max)", "Level (1-20)"."""
    header = header[:80]
    spellings = (header,) if "current" in header.lower() else (header, header.partition("(")[0])
    known = _fields_by_header(*RULE_SETS.values())
    if field := next((known[key] for text in spellings if (key := slug(text).replace("-", "")) in known), None):
        return field
    stock = STOCK.fullmatch(one_line(header))
    return f"stocks.{stock['before'] or stock['after'] or stock[0]}" if stock else None
