"""Foundry VTT's pf2e items and actors."""

import re

from rules.refusal import Refusal

from . import leftovers, sheets
from .foundry_characters import read_character, read_creature
from .foundry_rules import system
from .markup import plain, unread_links
from .nodes import Node
from .reading import Entry, Reading
from .statblocks import Known, read_blocks
from .text import slug

PLAYERS = {"character", "familiar"}
ACTORS = {*PLAYERS, "npc", "hazard", "loot", "vehicle", "party"}
VIRULENT_CHECK = re.compile(r"\|traits:[a-z,-]{0,200}virulent")


def is_document(document: Node) -> bool:
    return bool(document["type"].text and isinstance(system(document).value, dict))


def read_document(document: Node) -> Reading:
    kind = document["type"].text
    if kind not in ACTORS:
        return Reading(ailments=_ailments_of(document, {}))
    reading = _carried_ailments(document)
    complete = any(not entry.asks for entry in reading.ailments)
    for entry in reading.ailments:
        # A hero's flask of poison is not what the file is for, and one gap shouldn't hold up a creature's others.
        entry.extra |= kind in PLAYERS or (complete and bool(entry.asks))
    if kind in PLAYERS:
        reading.characters.append(read_character(document))
    elif kind == "npc" and system(document)["attributes.hp.max"].whole and document["name"].name:
        reading.characters.append(read_creature(document, extra=bool(reading.ailments)))
    return reading


def _carried_ailments(actor: Node) -> Reading:
    reading = Reading()
    spell_dcs = {
        item["_id"].text: system(item)["spelldc.dc"].whole for item in actor["items"] if system(item)["spelldc"]
    }
    for item in (*actor["items"], _routine(actor)):
        try:
            ailments = _ailments_of(item, spell_dcs)
        except Refusal as refusal:
            if actor["type"].text not in PLAYERS:
                raise
            reading.notes.append(f"Left out: {refusal.message}")
        else:
            reading.extend(Reading(ailments=ailments))
    return reading


def _routine(actor: Node) -> Node:
    """A hazard may keep its affliction in its routine, which is no item."""
    description = {"value": system(actor)["details.routine"].text}
    return Node({"name": actor["name"].text, "system": {"description": description}})


def _ailments_of(item: Node, spell_dcs: dict[str, int | None]) -> list[Entry]:
    data = system(item)
    description = data["description.value"].text
    if "stage" not in description.lower():
        return []
    traits = [slug(trait)[:40] for trait in data["traits.value"].texts[:20]]
    traits += ["virulent"] if VIRULENT_CHECK.search(description) else []
    save = data["defense.save.statistic"].text or data["save.value"].text
    dc = spell_dcs.get(data["location.value"].text)
    known = Known(item["name"].name, traits, dc, save if save in sheets.SAVES else None)
    entries = read_blocks(plain(description), known)
    # A second block under the item's own name is a variant, such as the same venom against undead.
    for variant in (entry for entry in entries[1:] if entry.name == entries[0].name):
        variant.extra = True
    if entries:
        leftovers.set_aside(entries[0], [*unread_links(description), plain(data["description.gm"].text)])
    return entries
