"""Telling which tool a JSON document is from."""

from rules.refusal import invalid
from rules.rule_set import RuleSet

from . import fantasy_statblocks, foundry_texts, own_formats
from .causes import NothingFound
from .dnd5e import beyond, five_etools, open5e
from .dnd5e import foundry as foundry_dnd5e
from .nodes import Node, documents
from .pf2e import foundry as foundry_pf2e
from .pf2e import pathbuilder
from .reading import MAX_CHARACTERS, Reading, check_count
from .tables import injuries

UNKNOWN = (
    "This JSON is neither a Pathbuilder export nor a Foundry file, nor from D&D Beyond, Open5e, 5etools or Leechbook."
)


def read_json(text: str, rules: RuleSet) -> Reading:
    reading = Reading()
    names = []
    for outer in documents(text):
        for document in _unwrapped(outer):
            reading.extend(_read_document(document, rules))
            names.append(document["name"].name or "This JSON")
            check_count(len(names), MAX_CHARACTERS, "JSON documents")
    if reading.is_empty:
        what = names[0] if len(names) == 1 else "This JSON"
        nothing = (
            f"{what} holds no character or creature, and no ailment with a “Stage 1” or a saving throw in English."
        )
        raise NothingFound(" ".join([nothing, *reading.notes[:1]]))
    return reading


def _unwrapped(document: Node) -> list[Node]:
    """A page of Open5e's answers has its entries under `results`."""
    if document["count"].whole is not None and isinstance(document["results"].value, list):
        return list(document["results"])
    return [document]


def _read_document(document: Node, rules: RuleSet) -> Reading:
    pack = own_formats.read_pack(document, rules)
    if pack:
        return pack
    if pathbuilder.is_export(document):
        return Reading([pathbuilder.read_character(document)]).from_game("pf2e")
    if beyond.is_export(document):
        return Reading([beyond.read_character(document)]).from_game("dnd5e")
    if injuries.is_roll_table(document):
        return foundry_texts.read_roll_table(document)
    if foundry_texts.is_journal(document):
        return foundry_texts.read_journal(document, rules)
    if foundry_dnd5e.is_document(document):
        return foundry_dnd5e.read_document(document).from_game("dnd5e")
    if open5e.is_creature(document):
        return open5e.read_creature(document)
    if foundry_pf2e.is_document(document):
        return foundry_pf2e.read_document(document).from_game("pf2e")
    if five_etools.is_file(document):
        return five_etools.read_file(document)
    if fantasy_statblocks.is_creature(document):
        return fantasy_statblocks.read_creature(document)
    if open5e.is_item(document):
        return open5e.read_item(document)
    raise invalid(UNKNOWN)
