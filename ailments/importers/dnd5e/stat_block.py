"""A fifth-edition creature, whatever file it came from, made into a creature for fights and its ailments."""

import re
from dataclasses import dataclass, field

from ..creatures import give_venom
from ..leftovers import note
from ..markup import plain
from ..reading import MAX_NAME, Entry, Reading
from ..text import one_line, shorten
from . import sheet
from .passages import Passage, actions
from .poisons import is_medical, read_passage

BETWEEN_TYPES = re.compile(r",? (?:and|&) |, ?")
NO_DEFENCE = {"", "-", "—", "⏤", "none"}
OTHER_SPELLINGS = {"diseased": "disease", "diseases": "disease", "exhausted": "exhaustion", "paralysed": "paralyzed"}


@dataclass
class StatBlock:
    name: str
    health: int | None = None
    modifiers: dict[str, int] = field(default_factory=dict)  # by ability
    saves: dict[str, int] = field(default_factory=dict)  # those that the block lists
    initiative: int | None = None
    # As a stat block prints them, by field: "cold; bludgeoning and slashing from nonmagical attacks".
    defences: dict[str, str] = field(default_factory=dict)
    actions: list[Passage] = field(default_factory=list)  # its traits too
    notes: list[str] = field(default_factory=list)

    def add_defences(self, field: str, words: str) -> None:
        self.defences[field] = f"{self.defences.get(field, '')}; {words}"

    def add_action(self, name: str, text: str) -> None:
        """One action may hold several that have names of their own, as a dragon's breaths."""
        paragraphs = [one_line(line) for line in plain(text).split("\n") if line]
        self.actions += actions(Passage(self.name, plain(name).rstrip(".")), paragraphs)


def read_stat_block(block: StatBlock) -> Reading:
    creature = Entry({"name": shorten(block.name, MAX_NAME) or "Unnamed creature"}, unnamed=not block.name)
    creature.notes += block.notes
    if block.health:
        creature.fields["health"] = block.health
    else:
        creature.ask("health", "The stat block gives no Hit Points that are a plain number.")
    saves = block.modifiers | block.saves
    creature.fields["saves"] = {ability: saves[ability] for ability in sheet.ABILITIES if ability in saves}
    missing = [ability.capitalize() for ability in sheet.ABILITIES if ability not in saves]
    note(creature, "These saves were not found, and are +0", missing)
    if block.initiative is None:
        creature.fields["initiative"] = block.modifiers.get("dexterity", 0)
    else:
        creature.fields["initiative"] = block.initiative
    sheet.add_defences(creature, {name: _listed(block.defences.get(name, "")) for name in sheet.DEFENCES})

    ailments = _ailments(block, creature)
    reading = Reading(creatures=[creature], ailments=ailments)
    reading.offer_incomplete_entries()
    give_venom(creature, ailments)
    return reading.from_game("dnd5e")


def _ailments(block: StatBlock, creature: Entry) -> list[Entry]:
    """Its other saves, as against fire or being knocked down, are no ailments."""
    ailments = []
    others = []
    for action in block.actions:
        entry = read_passage(action)
        if entry and is_medical(entry):
            ailments.append(entry)
        elif entry:
            others.append(action.action or "its description")
    note(creature, "Not against poison, disease or a curse, and left out", others)
    return ailments


def _listed(written: str) -> list[str]:
    """The types in a line of defences. Those with a proviso stay one phrase, which the rules won't know."""
    names = []
    for group in one_line(written).lower().split(";"):
        parts = [part.strip(" .").removesuffix(" damage") for part in BETWEEN_TYPES.split(group.strip())]
        parts = [OTHER_SPELLINGS.get(part, part) for part in parts if part not in NO_DEFENCE]
        qualified = [place for place, part in enumerate(parts) if " " in part]
        if not qualified:
            names += parts
            continue
        # In "fire, bludgeoning, piercing and slashing from nonmagical attacks", the proviso is the weapons' alone.
        first = qualified[0]
        while first and parts[first - 1] in sheet.WEAPON_DAMAGE:
            first -= 1
        names += [*parts[:first], ", ".join(parts[first:])]
    return names
