"""A roster's cells, as people write them."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from .dnd5e.sheet import ABILITIES
from .sheets import FEATS, RANKS
from .text import one_line, slug

TOOLS = r"heal(?:ers?|ing)-(?:tools?|tool-?kits?|kits?)"
EQUIPMENT = {
    "healers_tools": f"{TOOLS}|tools",
    "expanded_healers_tools": f"expanded-{TOOLS}|{TOOLS}-expanded",
    "trauma_kit": "trauma-?kits?",
    "surgeons_kit": "surgeons?-(?:kit|tools)",
    "operating_place": "operating-(?:place|room|theat(?:re|er))|(?:a-)?place-to-operate",
}
COUNTED = r"(?:(?:an?|\d+-?x?)-)?(?:{})(?:-(?:x-?)?\d+|-worn|-held)?"
FEAT_OF = {feat.replace("-", ""): feat for feat in FEATS} | {
    **dict.fromkeys(("medic", "medicarchetype"), "medic-dedication"),
    **dict.fromkeys(("assurance", "assurancemed", "assuranceinmedicine", "medicineassurance"), "assurance-medicine"),
    "battlemed": "battle-medicine",
}
# Neither splits what stands in brackets.
BETWEEN_NAMES = re.compile(r"(?:[,;|]| / )(?![^()]{0,80}\))|\n")
JOINED = re.compile(r"(?:[/&+]|\band\b)(?![^()]{0,80}\))", re.IGNORECASE)
OUT_OF = re.compile(r"(?i)(.{1,20}?) ?(?:/| (?:out )?of ) ?(.{1,20})")
YES = {"yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "☑"}
NO = {"no", "n", "false", "f", "0", "off", "✗", "☐"}
BLANK = {"", "-", "\u2013", "\u2014", "n/a"}
WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,]0{1,2})?")
GROUPED = re.compile(r"([+-]?)(\d{1,3}(?:[,. '\u2019]\d{3}){1,2})(?:[.,]0{1,2})?")
EXPONENT = re.compile(r"[+-]?\d(?:\.(\d{1,9}))?[eE]\+?(0?\d)")
REFILLS = {
    "pact slots": "short_rest",
    "focus": "10 minutes",
    "slots": "long_rest",
    "font": "long_rest",
    "lay on": "long_rest",
}
NAME_AND_COUNT = re.compile(r"(?P<name>.{1,80}?)[ :=x×(]{1,4}(?P<count>\d{1,6}(?: ?/ ?\d{1,6})?)\)?")
COUNT_AND_NAME = re.compile(r"(?P<count>\d{1,6}(?: ?/ ?\d{1,6})?)(?: ?[x×])? (?P<name>\D.{0,79})")
PRECAUTION = re.compile(r"(\D{1,80}?)[ :=(+]{1,4}(\d\d?)\)?(?: dice| die)?")


def number(cell: str) -> int:
    cell = re.sub(r"(?i) ?hp$", "", cell.removeprefix("'").replace("\u2212", "-").replace("\u2013", "-"))
    if re.fullmatch(r"\d{1,3}\.000", cell):
        raise ValueError("could be a decimal or thousands; write it in digits alone")
    if power := EXPONENT.fullmatch(cell):
        if len(power[1] or "") < int(power[2]):
            raise ValueError("may have been rounded by the spreadsheet; write it in digits alone")
        cell = f"{Decimal(cell).normalize():f}"
    match = WHOLE.fullmatch(cell) or GROUPED.fullmatch(cell)
    if not match:
        raise ValueError("is not a whole number")
    return int(match[1] + re.sub(r"\D", "", match[2]))


def is_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d[\d /.,]*", cell.strip()) or cell.strip().lower() in RANKS)


def health(name: str, cell: str) -> dict[str, int]:
    """“32/45” is what is left, and the maximum."""
    if not (both := OUT_OF.fullmatch(cell)):
        return {name: number(cell)}
    left, most = number(both[1]), number(both[2])
    if left > most:
        raise ValueError("has more health than its maximum; write what is left first, as in 32/45")
    return {"health": left, "max_health": most}


def rank_named(cell: str) -> int | None:
    return next((rank for rank, word in enumerate(RANKS) if cell.lower() in (word, word[0])), None)


def ranks(cell: str) -> int:
    named = rank_named(cell)
    return number(cell) if named is None else named


def modifier(cell: str) -> int:
    if (value := number(cell)) >= 8 and "+" not in cell:
        raise ValueError("looks like a score; write the modifier, such as +2")
    return value


def yes_or_no(cell: str) -> bool:
    if cell.lower() not in YES | NO:
        raise ValueError("is neither yes nor no")
    return cell.lower() in YES


def names(cell: str) -> list[str]:
    listed = (one_line(part) for part in BETWEEN_NAMES.split(cell))
    return list(dict.fromkeys(name for name in listed if name and name.lower() != "none"))


def equipment(cell: str) -> list[str]:
    return _known_or_kept(cell, _kit, str)


def feats(cell: str) -> list[str]:
    return _known_or_kept(cell, _feat, lambda name: slug(name) or name)


def _known_or_kept(cell: str, known: Callable[[str], str | None], kept: Callable[[str], str]) -> list[str]:
    """“/”, “&” and “and” part two things only if one of them is known: “flint and steel” is one thing."""
    found = []
    for name in names(cell):
        parts = [part for written in JOINED.split(name) if (part := written.strip())]
        found += [known(part) or kept(part) for part in (parts if any(map(known, parts)) else [name])]
    return list(dict.fromkeys(found))


def _kit(name: str) -> str | None:
    written = slug(name[:80])
    return next((key for key, spelled in EQUIPMENT.items() if re.fullmatch(COUNTED.format(spelled), written)), None)


def _feat(name: str) -> str | None:
    """A remark in brackets is passed over, but Assurance's says which skill it is for."""
    whole, bare = (slug(text).replace("-", "") for text in (name, name.partition("(")[0]))
    if bare == "assurance" and whole != bare:
        return "assurance-medicine" if "med" in whole else None
    return FEAT_OF.get(whole) or FEAT_OF.get(bare)


def precautions(cell: str) -> dict[str, int]:
    matches = [PRECAUTION.fullmatch(name) for name in names(re.sub(r"(?<=\D) / ", "/", cell))]
    if not all(matches):
        raise ValueError("is not a list of vectors with their dice, such as “airborne 2, vermin 1”")
    return {match[1].lower(): int(match[2]) for match in matches if match}


def stock(name: str, cell: str) -> dict[str, Any]:
    """A count, or "2/4". Slots and the like refill."""
    both = OUT_OF.fullmatch(cell)
    left, most = (number(both[1]), number(both[2])) if both else (number(cell), None)
    if not 0 <= left <= (left if most is None else most):
        raise ValueError("is not a count; write it like 3, or 2/4 for two left of four")
    if refills := next((when for word, when in REFILLS.items() if word in name.lower()), None):
        return {"left": left, "max": left if most is None else most, "refills": refills}
    return {"left": left} if most is None else {"left": left, "max": most}


def stocks(cell: str) -> dict[str, dict[str, Any]]:
    found = [COUNT_AND_NAME.fullmatch(name) or NAME_AND_COUNT.fullmatch(name) for name in names(cell)]
    if not all(found):
        raise ValueError("is not a list of things with their counts, such as “Rations 5, Bandages 2”")
    return {match["name"]: stock(match["name"], match["count"]) for match in found if match}


def by_type(cell: str) -> dict[str, int] | list[str]:
    """Resistances or weaknesses, with numbers or without. The rule set says which it needs."""
    listed = [name.lower() for name in names(cell)]
    found = [COUNT_AND_NAME.fullmatch(name) or NAME_AND_COUNT.fullmatch(name) for name in listed]
    if not any(found):
        return listed
    return dict(
        (match["name"], number(match["count"])) if match else (name, 0)
        for name, match in zip(listed, found, strict=True)
    )


def saves(cell: str) -> dict[str, int]:
    found = [re.fullmatch(r"([a-z]{3,})[ :.]*(\S{1,5})", name.lower()) for name in names(cell)]
    if not all(match and match[1][:3] in (name[:3] for name in ABILITIES) for match in found):
        raise ValueError("is not a list of saves, such as “Con +4, Wis -1”")
    return {next(name for name in ABILITIES if name[:3] == match[1][:3]): number(match[2]) for match in found if match}


def hit_dice(cell: str) -> dict[str, int]:
    dice: Counter[str] = Counter()
    for part in re.split("[,;+]", cell.lower()) if cell else ():
        if not (found := re.fullmatch(r"(\d{1,3}) ?(d\d{1,3})", part.strip())):
            raise ValueError("is not a number of Hit Dice, such as “3d8” or “3d8, 2d6”")
        dice[found[2]] += int(found[1])
    return dict(dice)


READERS: dict[str, Callable[[str], Any]] = {
    "name": one_line,
    "medicine_ranks": ranks,
    "constitution": modifier,
    "equipment": equipment,
    "tools": yes_or_no,
    "powers": names,
    "feats": feats,
    "precautions": precautions,
    "groups": names,
    "npc": yes_or_no,
    "own_dice": yes_or_no,
    "heroic": yes_or_no,
    "stocks": stocks,
    "resistances": by_type,
    "weaknesses": by_type,
    "immunities": names,
    "saves": saves,
    "hit_dice": hit_dice,
}
LISTS = {
    "equipment",
    "powers",
    "feats",
    "precautions",
    "groups",
    "stocks",
    "resistances",
    "weaknesses",
    "immunities",
    "saves",
}


def holds_numbers(name: str) -> bool:
    return name not in READERS or name in ("medicine_ranks", "constitution")


def read_cell(name: str, cell: str) -> dict[str, Any]:
    """The fields that a cell gives, if it is not blank. A ValueError says what is wrong with it."""
    if name in ("health", "max_health"):
        return health(name, one_line(cell))
    field, _, part = name.partition(".")
    if part:
        return {field: {part: stock(part, one_line(cell)) if field == "stocks" else number(one_line(cell))}}
    return {name: READERS.get(name, number)(cell if name in LISTS else one_line(cell))}
