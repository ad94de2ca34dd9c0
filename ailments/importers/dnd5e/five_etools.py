"""Creatures, poisons and diseases from 5etools' JSON, its homebrew files included."""

import re

from ..leftovers import MOST_LISTED
from ..markup import plain
from ..nodes import Node
from ..reading import Reading
from . import sheet
from .passages import Passage
from .poisons import is_medical, read_passage
from .stat_block import StatBlock, read_stat_block

AILMENT_LISTS = ("item", "baseitem", "disease", "hazard", "trap")
ACTION_LISTS = ("trait", "action", "bonus", "reaction", "legendary", "mythic")
DEFENCE_KEYS = {
    "resist": "resistances",
    "vulnerable": "weaknesses",
    "immune": "immunities",
    "conditionImmune": "immunities",
}
MOST_NESTING = 8
# {@condition poisoned|XPHB|shown text}, with no other tag inside it.
TAG = re.compile(r"\{@(?P<name>\w{1,30}) ?(?P<parts>[^{}]{0,500})\}")
# The tags that stand for words of their own. {} is the tag's first part.
TAG_WORDS = {
    "dc": "DC {}",
    "hit": "+{}",
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "atk": "Attack:",
    "atkr": "Attack Roll:",
    "recharge": "(Recharge {})",
    "chance": "{} percent",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
FAILURES = {"": "Failure:", "1": "First Failure:", "2": "Second Failure:"}


def is_file(document: Node) -> bool:
    if any(isinstance(document[key].value, list) for key in ("monster", *AILMENT_LISTS)):
        return True
    return bool(document["name"].text and (document["entries"] or _is_a_monster(document)))


def _is_a_monster(document: Node) -> bool:
    return isinstance(document["hp"].value, dict) and document["con"].whole is not None


def read_file(document: Node) -> Reading:
    """A file may hold several lists, or be a single entry."""
    monsters = list(document["monster"])
    others = []
    for key in AILMENT_LISTS:
        others += [(key, entry) for entry in document[key]]
    if _is_a_monster(document):
        monsters.append(document)
    elif document["entries"]:
        others.append(("entry", document))

    reading = Reading()
    left_out = []
    for monster in monsters:
        if monster["_copy"] and not monster["hp"]:
            left_out.append(f"{monster['name'].name} (a copy of {monster['_copy.name'].name})")
        else:
            reading.extend(read_stat_block(_stat_block(monster)))
    for key, entry in others:
        found = _read_ailment(key, entry)
        reading.extend(found)
        if found.is_empty:
            left_out.append(entry["name"].name)
    if left_out:
        names = ", ".join(left_out[:MOST_LISTED])
        reading.notes.append(f"Left out, with no numbers or no save against an ailment ({len(left_out):,}): {names}.")
    reading.offer_incomplete_entries()
    return reading


def _read_ailment(key: str, document: Node) -> Reading:
    passage = Passage(document["name"].name, paragraphs=_paragraphs(document["entries"]))
    if key == "disease":
        passage.subtitle = "disease"
    elif document["poison"]:
        passage.subtitle = " ".join([*document["poisonTypes"].texts, "poison"])
    entry = read_passage(passage)
    # A list of items is mostly swords and wands, whose saves are no ailments.
    if not entry or (key in ("item", "baseitem") and not is_medical(entry)):
        return Reading()
    return Reading(ailments=[entry])


def _stat_block(monster: Node) -> StatBlock:
    block = StatBlock(monster["name"].name, monster["hp.average"].whole or monster["hp.special"].whole)
    for ability in sheet.ABILITIES:
        score = monster[ability[:3]].whole
        save = monster["save"][ability[:3]]
        if score is not None:
            block.modifiers[ability] = sheet.modifier(score)
        if save.whole is not None:
            block.saves[ability] = save.whole
        elif save:
            block.notes.append(f"Its {ability.capitalize()} save is “{save.name}”, so the plain modifier was taken.")
    block.initiative = _initiative(monster, block.modifiers.get("dexterity", 0))
    for key, field in DEFENCE_KEYS.items():
        block.add_defences(field, "; ".join(_defence(item, key) for item in monster[key]))
    for key in ACTION_LISTS:
        for action in monster[key]:
            block.add_action(untagged(action["name"].text), "\n\n".join(_paragraphs(action["entries"])))
    return block


def _initiative(monster: Node, dexterity: int) -> int:
    """It is a number, or says how many times the proficiency bonus is added."""
    written = monster["initiative"]
    for stated in (written, written["initiative"]):
        if stated.whole is not None:
            return stated.whole
    challenge = monster["cr"].whole or monster["cr.cr"].whole or 0
    return dexterity + (written["proficiency"].whole or 0) * sheet.proficiency(challenge)


def _defence(item: Node, key: str) -> str:
    """A type, or a group of types with a proviso."""
    if item.text:
        return item.text
    if item["special"]:
        return item["special"].text
    proviso = item["note"].text or item["preNote"].text
    if not proviso:
        return ", ".join(item[key].texts)
    return f"{'/'.join(item[key].texts)} {untagged(proviso)}"


def _paragraphs(entries: Node, depth: int = MOST_NESTING) -> list[str]:
    """Entries are text, or objects with a name and entries of their own. A table is only mentioned."""
    paragraphs = []
    for entry in entries if depth else ():
        if entry.text:
            paragraphs.append(plain(untagged(entry.text)))
        elif entry["rows"]:
            paragraphs.append("See the book for a table that goes with it.")
        else:
            inner = _paragraphs(entry["entries"] or entry["items"] or Node([entry["entry"].text]), depth - 1)
            if inner and entry["name"]:
                inner[0] = f"{untagged(entry['name'].name).rstrip('.:')}. {inner[0]}"
            paragraphs += inner
    return list(filter(None, paragraphs))


def untagged(text: str) -> str:
    """With words in the place of 5etools' tags. Notes that were made from its data often still have them."""
    for _ in range(MOST_NESTING):
        text, count = TAG.subn(_tag_in_words, text)
        if not count:
            break
    return text


def _tag_in_words(tag: re.Match[str]) -> str:
    name = tag["name"]
    parts = tag["parts"].split("|")
    if name == "actSave":
        return f"{sheet.ability_named(parts[0]).capitalize()} Saving Throw:"
    if name == "actSaveFail":
        return FAILURES.get(parts[0], "Third Failure:")
    if name in TAG_WORDS:
        return TAG_WORDS[name].format(parts[0].removeprefix("+"))
    if name in ("damage", "dice", "filter", "book", "adventure") or len(parts) < 3:
        return parts[0]
    return parts[2] or parts[0]
