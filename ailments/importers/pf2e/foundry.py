"""Foundry VTT's pf2e items and actors."""

import re

from rules.refusal import Refusal

from .. import leftovers
from ..creatures import give_venom
from ..markup import plain, unread_links
from ..nodes import Node, foundry_data
from ..reading import Entry, Reading
from ..text import slug
from . import sheet
from .foundry_characters import read_character, read_creature, read_npc
from .statblocks import Known, read_blocks

PLAYERS = {"character", "familiar"}
ACTORS = {*PLAYERS, "npc", "hazard", "loot", "vehicle", "party"}
VIRULENT_CHECK = re.compile(r"\|traits:[a-z,-]{0,200}virulent")


def is_document(document: Node) -> bool:
    return bool(document["type"].text and isinstance(foundry_data(document).value, dict))


def read_document(document: Node) -> Reading:
    kind = document["type"].text
    if kind not in ACTORS:
        return Reading(ailments=_ailments_of(document, {}))
    reading = _carried_ailments(document)
    if kind in PLAYERS:
        for entry in reading.ailments:
            entry.extra = True  # a hero's flask of poison is not what the file is for
        reading.characters.append(read_character(document))
        return reading

    reading.offer_incomplete_entries()
    if kind == "npc" and foundry_data(document)["attributes.hp.max"].whole and document["name"].name:
        npc = read_npc(document)
        npc.extra = bool(reading.ailments)
        reading.characters.append(npc)
        creature = read_creature(document)
        _mark_what_strikes_carry(document, reading.ailments)
        give_venom(creature, reading.ailments)
        reading.creatures.append(creature)
    return reading


def _mark_what_strikes_carry(actor: Node, ailments: list[Entry]) -> None:
    """A Strike lists its further effects by their slugs."""
    effects: set[str] = set()
    for item in actor["items"]:
        effects.update(map(slug, foundry_data(item)["attackEffects.value"].texts))
    for entry in ailments:
        entry.by_a_blow = slug(entry.name) in effects


def _carried_ailments(actor: Node) -> Reading:
    spell_dcs = {}
    for item in actor["items"]:
        if foundry_data(item)["spelldc"]:
            spell_dcs[item["_id"].text] = foundry_data(item)["spelldc.dc"].whole
    reading = Reading()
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
    description = {"value": foundry_data(actor)["details.routine"].text}
    return Node({"name": actor["name"].text, "system": {"description": description}})


def _ailments_of(item: Node, spell_dcs: dict[str, int | None]) -> list[Entry]:
    """`spell_dcs` are the DCs of an actor's ways of casting, by their ids."""
    data = foundry_data(item)
    description = data["description.value"].text
    if "stage" not in description.lower():
        return []
    known = Known(item["name"].name, dc=spell_dcs.get(data["location.value"].text))
    known.traits = [slug(trait)[:40] for trait in data["traits.value"].texts[:20]]
    if VIRULENT_CHECK.search(description):
        known.traits.append("virulent")
    save = data["defense.save.statistic"].text or data["save.value"].text
    if save in sheet.SAVES:
        known.save = save

    entries = read_blocks(plain(description), known)
    if not entries:
        return []
    for entry in entries[1:]:
        # A second block under the item's own name is a variant, such as the same venom against undead.
        entry.extra = entry.name == entries[0].name
    leftovers.set_aside(entries[0], [*unread_links(description), plain(data["description.gm"].text)])
    return entries
