"""Which field a roster's header names, as people write it."""

import re
from functools import cache

from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.sheet import names_of

from ..dnd5e.sheet import ABILITIES
from ..text import one_line, squashed

HEALTH_FIELDS = {"hit_points", "health", "max_health"}
# Columns that are no field of a sheet, or that stand for one only once the cells have been seen.
OTHER_HEADERS = {
    "name": "name, character, character name, char, pc, pc name, hero, full name, names, creature, monster",
    "hit_points": "health, hp, hit points, hp current max, hp cur max, current max hp, health current max",
    "health": "current hp, current health, current hit points, hp current, health current, cur hp, hp now, hp left, "
    "current, cur",
    "max_health": "max, maximum, hit point max, hit point maximum",
    "medicine": "medicine, med, medicine skill",
    "tools": "healers tools, healers toolkit, healers kit, tools, toolkit, has tools",
    "stocks": "stocks, stock, consumables",
}
# “Stock: Rope”, “Rope (stock)”, or something that is usually counted.
STOCK = re.compile(
    r"(?i)stock[: ] ?(?P<before>.+)|(?P<after>.+?) \(?stock\)?"
    r"|(?:.*\b(?:rations?|water(?:skins?)?|potions?|elixirs?|antidotes?|antiplagues?|antitoxins?|bandages"
    r"|salves?|poultices?|draughts?|herbs|goodberr(?:y|ies)|torches|slots|focus(?: points)?|healing font"
    r"|lay on hands)\b.*)"
)


def field_of(header: str) -> str | None:
    """The field that a header names. A remark in brackets counts if it can: "HP (max)", "Level (1-20)"."""
    header = header[:80]
    known = _fields_by_header(*RULE_SETS.values())
    spellings = [header]
    if "current" not in header.lower():
        spellings.append(header.partition("(")[0])
    for spelling in map(squashed, spellings):
        if spelling in known:
            return known[spelling]
    stock = STOCK.fullmatch(one_line(header))
    if stock:
        return f"stocks.{stock['before'] or stock['after'] or stock[0]}"
    return None


@cache
def _fields_by_header(*rule_sets: RuleSet) -> dict[str, str]:
    """Of every rule set, so that a column which the campaign's lacks is known for what it is."""
    named = [(name, spellings.split(", ")) for name, spellings in OTHER_HEADERS.items()]
    for rules in rule_sets:
        sheet = rules.sheet
        named += [(name, names_of(name, sheet.fields[name])) for name in sheet if name in sheet.fields]
    for ability in ABILITIES:
        short = ability[:3]
        named.append((f"saves.{ability}", [f"{ability} save", f"{short} save", f"{ability} saving throw"]))
        named.append((f"abilities.{ability}", [ability, short, f"{ability} score", f"{short} score"]))

    fields: dict[str, str] = {}
    for name, spellings in named:
        fields |= dict.fromkeys(map(squashed, spellings), name)
    return fields
