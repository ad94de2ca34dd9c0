"""A roster's cells, as people write them. Each reader raises a ValueError that says what is wrong with a cell."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from ..dnd5e import sheet as fifth_edition
from ..pf2e.sheet import FEATS, RANKS
from ..text import one_line, slug, squashed

# Each kit, and the slugs that people write for it.
TOOLS = r"heal(?:ers?|ing)-(?:tools?|tool-?kits?|kits?)"
KITS = {
    "healers_tools": f"{TOOLS}|tools",
    "expanded_healers_tools": f"expanded-{TOOLS}|{TOOLS}-expanded",
    "trauma_kit": "trauma-?kits?",
    "surgeons_kit": "surgeons?-(?:kit|tools)",
    "operating_place": "operating-(?:place|room|theat(?:re|er))|(?:a-)?place-to-operate",
}
# The slug of “a …”, “2x …”, “… x2” or “… (worn)”.
COUNTED = r"(?:(?:an?|\d+-?x?)-)?(?:{})(?:-(?:x-?)?\d+|-worn|-held)?"
FEAT_SPELLINGS = {
    **{squashed(feat): feat for feat in FEATS},
    **dict.fromkeys(("medic", "medicarchetype"), "medic-dedication"),
    **dict.fromkeys(("assurance", "assurancemed", "assuranceinmedicine", "medicineassurance"), "assurance-medicine"),
    "battlemed": "battle-medicine",
}
# Neither splits what stands in brackets.
BETWEEN_NAMES = re.compile(r"(?:[,;|]| / )(?![^()]{0,80}\))|\n")
JOINED = re.compile(r"(?:[/&+]|\band\b)(?![^()]{0,80}\))", re.IGNORECASE)
OUT_OF = re.compile(r"(?i)(.{1,20}?) ?(?:/| (?:out )?of ) ?(.{1,20})")  # “32/45”, “32 of 45”
DICE_AFTER_HEALTH = re.compile(r"(?<=\d) ?\(\d{1,3}d\d{1,3}(?: ?[+−–-] ?\d{1,4})?\)$")  # “26 (4d10 + 4)”
YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "☑"}
NO = {"no", "n", "false", "f", "0", "off", "✗", "☐"}
# A whole number as spreadsheets write one: “30,0”, “1,200” and “3.0E+01”. “2.000” could be two of those.
WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,]0{1,2})?")
GROUPED = re.compile(r"([+-]?)(\d{1,3}(?:[,. '\u2019]\d{3}){1,2})(?:[.,]0{1,2})?")
EXPONENT = re.compile(r"[+-]?\d(?:\.(?P<decimals>\d{1,9}))?[eE]\+?(?P<power>0?\d)")
AMBIGUOUS = re.compile(r"\d{1,3}\.000")
NUMERIC = re.compile(r"[+-]?\d[\d /.,]*")
SCORE = re.compile(r"(\d\d?)(?:[.,]0{1,2})?(?: ?\([+−–-]?\d\d?\))?")  # “14”, or “14 (+2)”
# When a stock with this in its name refills.
REFILLS = {
    "pact slots": "short_rest",
    "focus": "10 minutes",
    "slots": "long_rest",
    "font": "long_rest",
    "lay on": "long_rest",
}
# “Rations x5”, and “5 Rations”.
NAME_AND_COUNT = re.compile(r"(?P<name>.{1,80}?)[ :=x×(]{1,4}(?P<count>\d{1,6}(?: ?/ ?\d{1,6})?)\)?")
COUNT_AND_NAME = re.compile(r"(?P<count>\d{1,6}(?: ?/ ?\d{1,6})?)(?: ?[x×])? (?P<name>\D.{0,79})")
PRECAUTION = re.compile(r"(?P<vector>\D{1,80}?)[ :=(+]{1,4}(?P<dice>\d\d?)\)?(?: dice| die)?")
SAVE = re.compile(r"(?P<ability>[a-z]{3,})[ :.]*(?P<bonus>\S{1,5})")
HIT_DICE = re.compile(r"(?P<count>\d{1,3}) ?(?P<die>d\d{1,3})")


def number(cell: str) -> int:
    cell = cell.removeprefix("'").replace("\u2212", "-").replace("\u2013", "-")
    cell = re.sub(r"(?i) ?hp$", "", cell)
    if AMBIGUOUS.fullmatch(cell):
        raise ValueError("could be a decimal or thousands; write it in digits alone")
    exponent = EXPONENT.fullmatch(cell)
    if exponent:
        if len(exponent["decimals"] or "") < int(exponent["power"]):
            raise ValueError("may have been rounded by the spreadsheet; write it in digits alone")
        cell = f"{Decimal(cell).normalize():f}"
    match = WHOLE.fullmatch(cell) or GROUPED.fullmatch(cell)
    if not match:
        raise ValueError("is not a whole number")
    return int(match[1] + re.sub(r"\D", "", match[2]))


def is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.strip())) or cell.strip().lower() in RANKS


def health(name: str, cell: str) -> dict[str, int]:
    """“32/45” is what is left, and the maximum."""
    both = OUT_OF.fullmatch(cell)
    if not both:
        return {name: number(DICE_AFTER_HEALTH.sub("", cell))}
    left, most = number(both[1]), number(both[2])
    if left > most:
        raise ValueError("has more health than its maximum; write what is left first, as in 32/45")
    return {"health": left, "max_health": most}


def rank_named(cell: str) -> int | None:
    """A proficiency in words, or by its first letter."""
    for rank, word in enumerate(RANKS):
        if cell.lower() in (word, word[0]):
            return rank
    return None


def ranks(cell: str) -> int:
    named = rank_named(cell)
    if named is None:
        return number(cell)
    return named


def modifier(cell: str) -> int:
    value = number(cell)
    if value >= 8 and "+" not in cell:
        raise ValueError("looks like a score; write the modifier, such as +2")
    return value


def modifier_of_score(cell: str) -> int:
    return fifth_edition.modifier(number(cell.partition("(")[0].strip()))


def yes_or_no(cell: str) -> bool:
    if cell.lower() not in YES | NO:
        raise ValueError("is neither yes nor no")
    return cell.lower() in YES


def names(cell: str) -> list[str]:
    listed = map(one_line, BETWEEN_NAMES.split(cell))
    return list(dict.fromkeys(name for name in listed if name and name.lower() != "none"))


def equipment(cell: str) -> list[str]:
    things = [_kit(name) or name for name in _things(cell, _kit)]
    return list(dict.fromkeys(things))


def feats(cell: str) -> list[str]:
    slugs = [_feat(name) or slug(name) or name for name in _things(cell, _feat)]
    return list(dict.fromkeys(slugs))


def _things(cell: str, known: Callable[[str], str | None]) -> list[str]:
    """“/”, “&” and “and” part two things only if one of them is known: “flint and steel” is one thing."""
    things = []
    for name in names(cell):
        parts = [part.strip() for part in JOINED.split(name) if part.strip()]
        if any(map(known, parts)):
            things += parts
        else:
            things.append(name)
    return things


def _kit(name: str) -> str | None:
    written = slug(name[:80])
    for kit, spellings in KITS.items():
        if re.fullmatch(COUNTED.format(spellings), written):
            return kit
    return None


def _feat(name: str) -> str | None:
    """A remark in brackets is passed over, but Assurance's says which skill it is for."""
    whole = squashed(name)
    bare = squashed(name.partition("(")[0])
    if bare == "assurance" and whole != bare and "med" not in whole:
        return None
    return FEAT_SPELLINGS.get(whole) or FEAT_SPELLINGS.get(bare)


def precautions(cell: str) -> dict[str, int]:
    dice = {}
    for written in names(re.sub(r"(?<=\D) / ", "/", cell)):
        found = PRECAUTION.fullmatch(written)
        if not found:
            raise ValueError("is not a list of vectors with their dice, such as “airborne 2, vermin 1”")
        dice[found["vector"].lower()] = int(found["dice"])
    return dice


def stock(name: str, cell: str) -> dict[str, Any]:
    """A count, or "2/4". Slots and the like refill."""
    both = OUT_OF.fullmatch(cell)
    fields: dict[str, Any]
    if both:
        fields = {"left": number(both[1]), "max": number(both[2])}
    else:
        fields = {"left": number(cell)}
    most = fields.get("max", fields["left"])
    if not 0 <= fields["left"] <= most:
        raise ValueError("is not a count; write it like 3, or 2/4 for two left of four")
    for word, refills in REFILLS.items():
        if word in name.lower():
            return fields | {"max": most, "refills": refills}
    return fields


def _counted(written: str) -> re.Match[str] | None:
    return COUNT_AND_NAME.fullmatch(written) or NAME_AND_COUNT.fullmatch(written)


def stocks(cell: str) -> dict[str, dict[str, Any]]:
    held = {}
    for written in names(cell):
        found = _counted(written)
        if not found:
            raise ValueError("is not a list of things with their counts, such as “Rations 5, Bandages 2”")
        held[found["name"]] = stock(found["name"], found["count"])
    return held


def by_type(cell: str) -> dict[str, int] | list[str]:
    """Resistances or weaknesses, with numbers or without. The rule set says which it needs."""
    listed = names(cell.lower())
    if not any(map(_counted, listed)):
        return listed
    amounts = {}
    for written in listed:
        found = _counted(written)
        if found:
            amounts[found["name"]] = number(found["count"])
        else:
            amounts[written] = 0
    return amounts


def saves(cell: str) -> dict[str, int]:
    bonuses = {}
    for written in names(cell.lower()):
        found = SAVE.fullmatch(written)
        if not found or not fifth_edition.ability_named(found["ability"]):
            raise ValueError("is not a list of saves, such as “Con +4, Wis -1”")
        bonuses[fifth_edition.ability_named(found["ability"])] = number(found["bonus"])
    return bonuses


def hit_dice(cell: str) -> dict[str, int]:
    dice: Counter[str] = Counter()
    for part in re.split("[,;+]", cell.lower()):
        found = HIT_DICE.fullmatch(part.strip())
        if not found:
            raise ValueError("is not a number of Hit Dice, such as “3d8” or “3d8, 2d6”")
        dice[found["die"]] += int(found["count"])
    return dict(dice)


# By field. One that is in neither holds a number. A list may have a line for each of its items.
VALUE_READERS: dict[str, Callable[[str], Any]] = {
    "name": str,
    "medicine_ranks": ranks,
    "constitution": modifier,
    "tools": yes_or_no,
    "npc": yes_or_no,
    "own_dice": yes_or_no,
    "heroic": yes_or_no,
    "hit_dice": hit_dice,
}
LIST_READERS: dict[str, Callable[[str], Any]] = {
    "equipment": equipment,
    "powers": names,
    "feats": feats,
    "precautions": precautions,
    "groups": names,
    "stocks": stocks,
    "resistances": by_type,
    "weaknesses": by_type,
    "immunities": names,
    "saves": saves,
}


def holds_numbers(name: str) -> bool:
    return name not in LIST_READERS and VALUE_READERS.get(name, number) in (number, ranks, modifier)


def read_cell(name: str, cell: str) -> dict[str, Any]:
    """The fields that a cell gives. A name such as "stocks.Rope" is one part of a field."""
    if name in LIST_READERS:
        return {name: LIST_READERS[name](cell)}
    cell = one_line(cell)
    match name.split(".", 1):
        case ["health" | "max_health"]:
            return health(name, cell)
        case ["stocks", part]:
            return {"stocks": {part: stock(part, cell)}}
        case ["saves", ability]:
            return {"saves": {ability: number(cell)}}
        case ["abilities", ability]:
            return {"abilities": {ability: modifier(cell)}}
        case ["scores", ability]:
            return {"abilities": {ability: modifier_of_score(cell)}}
    return {name: VALUE_READERS.get(name, number)(cell)}
