"""A creature for fights, from the numbers in its whole Pathfinder stat block."""

import re

from ..creatures import give_venom, split_at
from ..leftovers import NOT_KEPT
from ..reading import MAX_NAME, Entry, Reading
from ..text import one_line, shorten, slug
from ..titles import as_name, is_title
from . import defences
from .statblocks import read_blocks

BONUS = r"[:\s]{1,3}(?P<bonus>[+-] ?\d{1,3}|\d{1,3})\b"
SAVES = {
    "fortitude": re.compile(rf"\bFort(?:itude)?{BONUS}"),
    "reflex": re.compile(rf"\bRef(?:lex)?{BONUS}"),
    "will": re.compile(rf"\bWill{BONUS}"),
}
PERCEPTION = re.compile(rf"\bPerception{BONUS}")
HIT_POINTS = re.compile(r"\b(?:HP|Hit Points)[:\s]{1,3}(\d{1,6})\b")
# A stat block is known by its saves. A hazard has no Will, and may have no Reflex.
DEFENCE_LINE = re.compile(r"\bFort(?:itude)?[:\s]{1,3}[+-] ?\d[^\n]{0,120}?\s{1,2}(?:Ref|Will)")
# “Reed Eel Creature 3”, on one line or two.
TITLE = re.compile(r"(?im)^(?P<name>[^\n.;:]{1,80}?)\s{1,2}(?:creature|npc|hazard)\s-?\d\d?(?:$|(?= [A-Z]))")
SOURCE = re.compile(r"\sSource\b")
LIST_LABELS = {"immunities": "Immunit(?:y|ies)", "weaknesses": "Weakness(?:es)?", "resistances": "Resistances?"}
LIST_END = r";(?! [a-z])|\.|\n(?![a-z\d(])|\s---|\b(?:Immunities|Weaknesses|Resistances|Speed)\b|$"
# Brackets may hold anything. Outside them, a list stops at its punctuation or at the next label.
LISTS = {
    field: re.compile(
        rf"\b{label}:?\s++(?![A-Z][a-z]+s\b(?![,;])|Speed)(?P<list>(?:\([^()]{{0,200}}\)|[^()]){{1,500}}?)(?={LIST_END})"
    )
    for field, label in LIST_LABELS.items()
}
BETWEEN_ITEMS = re.compile(r"[,;](?![^()]{0,200}\))")
OFFENCE = re.compile(r"\bSpeed\s")
RECOVERY = re.compile(r"(?:regeneration|fast healing) \d{1,3}")
# What a Strike does beside its damage: “1d6+1 piercing plus eel venom”.
STRIKE = re.compile(r"\bDamage[:\s](?:[^.;\n]|\n(?![A-Z\n])){0,200}")


def has_creatures(text: str) -> bool:
    saves = DEFENCE_LINE.search(text)
    return bool(saves and HIT_POINTS.search(text, saves.start(), saves.end() + 600))


def read_creatures(text: str) -> Reading:
    """Each creature in tidied text, with its ailments."""
    reading = Reading()
    for block in split_at(text, _starts(text)):
        ailments = read_blocks(block)
        if has_creatures(block):
            reading.extend(with_its_ailments(block, ailments))
        else:
            reading.extend(Reading(ailments=ailments))
    return reading


def with_its_ailments(block: str, ailments: list[Entry]) -> Reading:
    """The creature of one stat block, given the ailments that were read from it."""
    _mark_what_strikes_carry(block, ailments)
    for entry in ailments:
        # What stands round an ailment here is the rest of the creature.
        entry.notes = [note for note in entry.notes if not note.startswith(NOT_KEPT)]
    creature = _read_creature(block)
    reading = Reading(creatures=[creature], ailments=ailments)
    reading.offer_incomplete_entries()
    give_venom(creature, ailments)
    return reading.from_game("pf2e")


def _starts(text: str) -> list[int]:
    """Where each stat block begins: at its title, or without one at the paragraph that holds its Perception."""
    starts = [title.start() for title in TITLE.finditer(text)]
    if starts:
        return starts
    for perception in list(PERCEPTION.finditer(text))[1:]:
        gap = text.rfind("\n\n", max(0, perception.start() - 300), perception.start())
        if gap > 0 and has_creatures(text[gap : gap + 3_000]):
            starts.append(gap + 2)
    return starts


def _read_creature(block: str) -> Entry:
    name = _name(block)
    entry = Entry({"name": shorten(name, MAX_NAME) or "Unnamed creature"}, unnamed=not name)
    saves = DEFENCE_LINE.search(block)
    assert saves
    numbers = block[saves.start() :]
    offence = OFFENCE.search(numbers)
    if offence and HIT_POINTS.search(numbers, 0, offence.start()):
        numbers = numbers[: offence.start()]

    health = HIT_POINTS.search(numbers)
    assert health
    entry.fields["health"] = int(health[1])
    for save, pattern in SAVES.items():
        _add_bonus(entry, save, pattern.search(numbers))
    _add_bonus(entry, "initiative", PERCEPTION.search(block))

    after_health = numbers[health.end() :]
    defences.of_words(entry, _listed_defences(after_health))
    recovery = RECOVERY.search(after_health, 0, 200)
    if recovery:
        entry.notes.append(f"Left over, and yours to apply: {recovery[0]}.")
    if len(DEFENCE_LINE.findall(block)) > 1:
        entry.notes.append("The text has more than one line of saves. The first was taken.")
    return entry


def _add_bonus(entry: Entry, field: str, found: re.Match[str] | None) -> None:
    if found:
        entry.fields[field] = int(found["bonus"].replace(" ", ""))


def _name(block: str) -> str:
    title = TITLE.search(block)
    if title:
        return as_name(title["name"])
    first_line = block.strip().partition("\n")[0]
    if is_title(first_line) and not re.search(r"\d", first_line):
        return as_name(first_line)
    return _name_said_twice(block)


def _name_said_twice(block: str) -> str:
    """A web page copied as one line begins with the name, and has it again just before "Source"."""
    words = block[:MAX_NAME].split()
    for source in SOURCE.finditer(block):
        before = block[max(0, source.start() - MAX_NAME) : source.start()]
        for count in range(len(words), 0, -1):
            name = " ".join(words[:count])
            if before.endswith(name):
                return as_name(name)
    return ""


def _listed_defences(text: str) -> dict[str, list[str]]:
    lists = {}
    for field, pattern in LISTS.items():
        found = pattern.search(text)
        if found:
            items = BETWEEN_ITEMS.split(one_line(found["list"]))
            lists[field] = [item.strip() for item in items if item.strip()]
    return lists


def _mark_what_strikes_carry(block: str, ailments: list[Entry]) -> None:
    strikes = [slug(strike[0]) for strike in STRIKE.finditer(block)]
    for entry in ailments:
        name = re.escape(slug(entry.name))
        entry.by_a_blow = any(re.search(rf"-(?:plus|and)-(?:\w+-)?{name}(?:-|$)", strike) for strike in strikes)
