"""Fifth-edition poisons, diseases and creatures' attacks, from text."""

import re

from rules.refusal import invalid

from .. import leftovers, vocabulary
from ..reading import MAX_AILMENTS, MAX_NAME, Entry, check_count
from ..text import shorten
from . import phrases
from .course import Course
from .passages import BRACKETS, DELIVERY, Passage, passages
from .sentences import says_something, sentences

MAX_TEXT = 1_000_000
MAX_PASSAGE = 10_000
NO_PART_OF_A_NAME = re.compile(
    rf"(?i) ?\((?:[^()]{{0,40}}(?:{DELIVERY}|\d ?[gs]p\b|recharge|/day|costs|only)[^()]{{0,40}})\)"
)
MENTIONS_A_SAVE = re.compile(r"(?i)\b(?:sav|DC)")
DELIVERED = re.compile(rf"(?i)\b{DELIVERY}\b")
DISEASE = re.compile(r"(?i)\b(?:disease[ds]?|contagion|infected|infection)\b")
CURSE = re.compile(r"(?i)\bcursed?\b")
POISON = re.compile(r"(?i)\b(?:poison|venom|toxi)")
INJECTED = re.compile(r"(?i)\b(?:bite|sting|stinger|fangs?|venom)\b")


def has_saves(text: str) -> bool:
    return bool(phrases.SAVE.search(text))


def read_poisons(text: str) -> list[Entry]:
    """Every passage of tidied text that calls for a save."""
    if not MENTIONS_A_SAVE.search(text):
        if phrases.ATTACK.search(text):
            raise invalid("This attack calls for no saving throw, so it is no ailment. Enter its damage on the row.")
        return []
    if len(text) > MAX_TEXT:
        raise invalid(f"Fifth-edition text can be {MAX_TEXT:,} characters at most. Split it into parts.")
    entries: list[Entry] = []
    unused: list[str] = []
    for section in passages(text):
        own = []
        for passage in section:
            if any(map(has_saves, passage.paragraphs)):
                own.append(_read(passage))
                check_count(len(entries) + len(own), MAX_AILMENTS, "ailments")
            else:
                unused.append(f"{passage.action or passage.title} {passage.text}")
        # A creature's other saves, as against being knocked down, only come along with its venom.
        if any(entry.fields["kind"] != "other" for entry in own):
            for entry in own:
                entry.extra = entry.fields["kind"] == "other"
        entries += own
    if entries:
        leftovers.set_aside(next(entry for entry in entries if not entry.extra), [" ".join(unused)])
    return entries


def _read(passage: Passage) -> Entry:
    name = _name(passage)
    if len(passage.text) > MAX_PASSAGE:
        raise invalid(
            f"{name or 'A passage'} is over {MAX_PASSAGE:,} characters long. Paste only the poison or disease."
        )
    said = list(sentences(passage.paragraphs))
    course = Course(said)
    kind = _kind(passage, course)
    entry = Entry({"name": name or f"Unnamed {'ailment' if kind == 'other' else kind}", "kind": kind}, unnamed=not name)
    entry.fields |= course.fields | {"effect": course.effect}
    if course.repeat:
        if course.repeat.get("dc") == course.fields.get("dc"):
            course.repeat.pop("dc", None)
        entry.fields["repeat"] = course.repeat
    heading = f"{passage.title} {passage.subtitle} {passage.action}"
    if traits := sorted({word.lower() for word in DELIVERED.findall(heading)}):
        entry.fields["traits"] = traits
    if "dc" not in entry.fields:
        entry.ask("dc", "The text gives no DC.")
    if not course.effect and not course.repeat:
        entry.notes.append("Nothing that a failed save does was understood.")
    # What a creature's action says before the save is about the attack, not the ailment.
    is_an_attack = passage.action and not DELIVERED.search(passage.action)
    unread = [place for place, sentence in enumerate(said) if sentence.is_left_over]
    attack = [said[place].text for place in unread if is_an_attack and place < course.begins]
    leftovers.keep(entry, (said[place].text for place in unread[len(attack) :]))
    aside = [part for part in NO_PART_OF_A_NAME.findall(heading) if not DELIVERED.search(part)]
    if says_something(DELIVERED.sub("", passage.subtitle).lower().removeprefix("type").removeprefix("magical")):
        aside.append(passage.subtitle)
    if says_something(course.lead_in.lower().replace(name.lower(), "")):
        attack.append(course.lead_in)
    leftovers.set_aside(entry, [*aside, " ".join(attack)])
    return entry


def _name(passage: Passage) -> str:
    title = NO_PART_OF_A_NAME.sub("", passage.title)
    action = BRACKETS.sub("", passage.action)
    # In a list of poisons, "Name (Injury). A creature…" stands under a heading that is no creature's name.
    name = action if DELIVERED.search(passage.action) else f"{title} {action}".strip()
    return shorten(name.title().replace("'S", "'s") if name.isupper() else name, MAX_NAME)


def _kind(passage: Passage, course: Course) -> str:
    heading = f"{passage.action or passage.title} {passage.subtitle}"
    lingers = course.fields.get("drains") and course.repeat["every"] != "1 round"
    if (lingers or DISEASE.search(f"{passage.subtitle} {passage.text}")) and not DELIVERED.search(heading):
        return "disease"
    if CURSE.search(passage.text):
        return "curse"
    does = (course.effect.get("damage_type"), *course.effect.get("conditions", ()))
    if "poison" in does or "poisoned" in does or POISON.search(heading) or DELIVERED.search(heading):
        return "venom" if INJECTED.search(heading) else "poison"
    named = None if passage.action else vocabulary.kind_named_in(heading)
    return named or ("poison" if not passage.action and POISON.search(passage.text) else "other")
