"""Leechbook's own formats: a pack, a whole export's library, and entries that were copied as text."""

from uuid import uuid4

from ailments.library import as_text
from ailments.library.layouts import layout_for
from rules.library import as_fields
from rules.library.catalogue import ByShelf
from rules.refusal import Refusal, invalid
from rules.rule_set import RuleSet
from rules.values.validation import validate

from .nodes import Node
from .reading import MAX_AILMENTS, Entry, Reading, check_count


def read_pack(document: Node, rules: RuleSet) -> Reading | None:
    """None if it is no pack or export."""
    if not document["format"].text.startswith("leechbook"):
        return None
    # The shape of an export needs Django to be set up, which a program that reads other files shouldn't.
    from ailments.library import packs

    if not packs.is_pack(document.value):
        return None
    return _as_a_reading(packs.read_pack(document.value, rules))


def read_copied_text(text: str) -> Reading | None:
    """None if it is not what Copy as text writes."""
    if not as_text.is_own_text(text):
        return None
    return _as_a_reading(as_text.read_text(text))


def _as_a_reading(shelved: ByShelf) -> Reading:
    """An entry that was damaged on its way is named, and the others come in."""
    reading = Reading()
    family = uuid4().hex
    for shelf, entries in shelved.items():
        check_count(len(entries), MAX_AILMENTS, shelf)
        for fields in entries:
            try:
                entry = validate(layout_for(shelf, fields).schema, fields)
            except Refusal as refusal:
                reading.notes.append(f"Left out: {Node(fields['name']).name}. {refusal.message}")
            else:
                reading.on_shelf(shelf).append(Entry(as_fields(entry), family=family, is_whole=True))
    if reading.is_empty:
        raise invalid(" ".join(["Nothing here can be imported.", *reading.notes[:10]]))
    return reading
