"""Fifth-edition poisons, diseases and creatures' attacks, from text."""

import re

from rules.refusal import invalid

from .. import leftovers, vocabulary
from ..reading import MAX_AILMENTS, MAX_NAME, Entry, check_count
from ..text import shorten
from . import labelled, phrases
from .course import Course, calls_for_a_save
from .passages import BRACKETS, DELIVERY, Passage, passages
from .sentences import Sentence, says_something, sentences

MAX_TEXT = 1_000_000
MAX_PASSAGE = 10_000
# Brackets in a title that give a price, a way in or a limit on its use.
NO_PART_OF_A_NAME = re.compile(
    rf"(?i) ?\((?:[^()]{{0,40}}(?:{DELIVERY}|\d ?[gs]p\b|recharge|/day|costs|only)[^()]{{0,40}})\)"
)
MENTIONS_A_SAVE = re.compile(r"(?i)\b(?:sav|DC)")
DELIVERED = re.compile(rf"(?i)\b{DELIVERY}\b")
DISEASE = re.compile(r"(?i)\b(?:disease[ds]?|contagion|infected|infection)\b")
CURSE = re.compile(r"(?i)\bcurse\b")
CURSED = re.compile(r"(?i)\bcursed\b")
POISON = re.compile(r"(?i)\b(?:poison|venom|toxi)")
INJECTED = re.compile(r"(?i)\b(?:bite|sting|stinger|fangs?|venom)\b")
LIST_HEADING = re.compile(r"(?i)\b(?:poisons|diseases|venoms|toxins|ailments|afflictions|hazards|curses|drugs)\b")
MOST_WORDS_IN_A_LABEL = 3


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
            entry = read_passage(passage)
            if entry:
                own.append(entry)
                check_count(len(entries) + len(own), MAX_AILMENTS, "ailments")
            else:
                unused.append(f"{passage.action or passage.title} {passage.text}")
        # A creature's other saves, as against being knocked down, only come along with its venom.
        if any(map(is_medical, own)):
            for entry in own:
                entry.extra = not is_medical(entry)
        entries += own
    wanted = [entry for entry in entries if not entry.extra]
    if wanted:
        leftovers.set_aside(wanted[0], [" ".join(unused)])
    return entries


def is_medical(entry: Entry) -> bool:
    return bool(entry.fields["kind"] != "other")


def read_passage(passage: Passage) -> Entry | None:
    """None if it calls for no save."""
    paragraphs = labelled.in_book_order([phrases.BARE_DC.sub("DC ", text) for text in passage.paragraphs])
    if not any(map(calls_for_a_save, paragraphs)):
        return None
    name = _name(passage)
    if len(passage.text) > MAX_PASSAGE:
        too_long = f"{name or 'A passage'} is over {MAX_PASSAGE:,} characters long."
        raise invalid(f"{too_long} Paste only the poison or disease.")
    said = list(sentences(paragraphs))
    if not any(calls_for_a_save(sentence.text) for sentence in said):
        return None
    course = Course(said)

    entry = Entry({"name": name} | course.harm.as_fields(), game="dnd5e")
    entry.fields["kind"] = _kind(passage, entry)
    entry.by_a_blow = bool(phrases.ATTACK.search(passage.text))
    if not name:
        entry.name_by_kind()
    traits = sorted({word.lower() for word in DELIVERED.findall(passage.heading)})
    if traits:
        entry.fields["traits"] = traits
    if "dc" not in entry.fields:
        entry.ask("dc", f"The text gives no DC that is a plain number: “{shorten(said[course.begins].text, 160)}”")
    does_something = bool(entry.fields["effect"].keys() - {"lasts"})
    if not does_something and "repeat" not in entry.fields and "blocks_healing" not in entry.fields:
        entry.notes.append("Nothing that a failed save does can be run, so it is all yours to apply.")
    _keep_what_is_left(entry, passage, course, said)
    return entry


def _keep_what_is_left(entry: Entry, passage: Passage, course: Course, said: list[Sentence]) -> None:
    """What follows the save may be a rule, whatever it sounds like. What comes before it must sound like one."""
    is_an_action = passage.action and not DELIVERED.search(passage.action)
    own_name = re.compile(rf"\b{re.escape(entry.name)}\b", re.IGNORECASE)
    attack, description, rules = [], [], []
    for place, sentence in enumerate(said):
        if place == course.begins:
            rules += [f"The save comes only if {proviso}" for proviso in phrases.ONLY_SOME.findall(course.lead_in)]
        sentence.take_all(own_name)
        if not sentence.is_left_over or _is_a_label(sentence, said[place + 1 :]):
            continue
        if place >= course.begins:
            rules.append(sentence.text)
        elif (is_an_action and not course.is_caught) or phrases.ATTACK.search(sentence.text):
            attack.append(sentence.text)
        elif leftovers.sounds_like_a_rule(sentence.text):
            rules.append(sentence.text)
        else:
            description.append(sentence.text)
    if phrases.DAMAGE.search(course.lead_in) and not entry.by_a_blow:
        rules.insert(0, f"Whatever the save: {course.lead_in}")
    elif says_something(course.lead_in.lower().replace(entry.name.lower(), "")):
        attack.append(course.lead_in)
    attack.append(course.area)

    leftovers.describe(entry, description)
    leftovers.remind(entry, rules)
    asides = [part for part in NO_PART_OF_A_NAME.findall(passage.heading) if not DELIVERED.search(part)]
    if says_something(DELIVERED.sub("", passage.subtitle).lower().removeprefix("type").removeprefix("magical")):
        asides.append(passage.subtitle)
    leftovers.set_aside(entry, [*asides, *passage.shop_lines, " ".join(attack)])


def _is_a_label(sentence: Sentence, following: list[Sentence]) -> bool:
    """A paragraph's run-in heading, such as "Fighting the Contagion."."""
    if not sentence.opens_paragraph or not following or following[0].opens_paragraph:
        return False
    words = sentence.text.replace(" the ", " ").split()
    return len(words) <= MOST_WORDS_IN_A_LABEL and all(word.istitle() for word in words)


def _name(passage: Passage) -> str:
    title = NO_PART_OF_A_NAME.sub("", passage.title)
    action = BRACKETS.sub("", passage.action)
    if DELIVERED.search(passage.action) or (action and LIST_HEADING.search(title)):
        # In a list of poisons, "Name (Injury). A creature…" stands under a heading that is no creature's name.
        name = action
    else:
        name = f"{title} {action}".strip()
    if name.isupper():
        name = name.title().replace("'S", "'s")
    return shorten(name, MAX_NAME)


def _kind(passage: Passage, entry: Entry) -> str:
    heading = f"{passage.action or passage.title} {passage.subtitle}"
    effect = entry.fields["effect"]
    wastes_away = entry.fields.get("drains") and entry.fields["repeat"]["every"] != "1 round"
    if (wastes_away or DISEASE.search(f"{passage.subtitle} {passage.text}")) and not DELIVERED.search(heading):
        return "disease"
    # An action may only mention a curse that is the creature's own.
    if CURSED.search(passage.text) or CURSE.search(heading if passage.action else f"{heading} {passage.text}"):
        return "curse"
    poisons = effect.get("damage_type") == "poison" or "poisoned" in effect.get("conditions", ())
    if poisons or POISON.search(heading) or DELIVERED.search(heading):
        if INJECTED.search(heading):
            return "venom"
        return "poison"
    if passage.action:
        return "other"
    named = vocabulary.kind_named_in(heading)
    if named:
        return named
    if POISON.search(passage.text):
        return "poison"
    return "other"
