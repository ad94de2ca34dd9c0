"""Foundry's documents that hold only text, whatever the game: a journal, and a RollTable."""

from rules.refusal import Refusal
from rules.rule_set import RuleSet

from .leftovers import not_kept
from .markup import plain
from .nodes import Node
from .notes import read_note
from .prose import read_prose
from .reading import MAX_AILMENTS, Reading, check_count
from .tables import injuries

AILMENT_TABLE = ("poison", "disease", "venom", "toxin", "affliction", "ailment", "curse")


def is_journal(document: Node) -> bool:
    return isinstance(document["pages"].value, list) and bool(document["name"].text)


def read_journal(document: Node, rules: RuleSet) -> Reading:
    """Each page is read as a note under the page's name. One with a fault doesn't cost the others."""
    check_count(len(list(document["pages"])), MAX_AILMENTS, "pages")
    reading = Reading()
    for page in document["pages"]:
        text = page["text.markdown"].text or plain(page["text.content"].text)
        name = page["name"].name
        try:
            found = read_note(f"# {name}\n\n{text}", rules, file_title="")
        except Refusal as refusal:
            found = Reading(notes=[f"Left out: {name}. {refusal.message}"])
        reading.extend(found)
    reading.offer_incomplete_entries()
    return reading


def read_roll_table(document: Node) -> Reading:
    """It is a table of injuries, unless its name says that it lists ailments."""
    title = document["name"].name.lower()
    if injuries.SAYS_INJURIES.search(title) or not any(word in title for word in AILMENT_TABLE):
        return injuries.read_roll_table(document)
    reading = Reading()
    unused = []
    for cells in injuries.results_of(document):
        name, description = injuries.name_and_description(cells)
        found = read_prose(f"{name}\n\n{description}")
        reading.extend(found)
        if found.is_empty:
            unused.append(name)
    reading.notes += not_kept(unused)
    reading.offer_incomplete_entries()
    return reading
