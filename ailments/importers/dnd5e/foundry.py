"""A character or creature from Foundry VTT's dnd5e system. It stores no totals, so they are added up here."""

import re

from ..foundry_rules import system
from ..healing import within
from ..leftovers import note
from ..markup import TAG
from ..nodes import Node
from ..reading import Entry, Reading
from ..sheets import named
from . import foundry_poisons, sheet
from .foundry_actor import SHORT_NAMES, Actor, advancements, identifier, is_in_use
from .foundry_healing import read_healing

TRAITS = {"resistances": "dr", "weaknesses": "dv", "immunities": "di"}
LORE_SKILLS = ["arc", "his", "nat", "rel"]
WEAPON_DAMAGE = ["bludgeoning", "piercing", "slashing"]
RESILIENT = {"dwarven-resilience", "stout-resilience", "duergar-resilience", "constructed-resilience"}
RESILIENT |= {"poison-resilience", "belt-of-dwarvenkind"}
RESILIENCE = re.compile(
    r"(?i)\byou (?:also )?have advantage on saving throws (?:against (?:being )?|(?:you make )?to avoid or end the \W*"
    r"(?:reference\[)?)poison"
)
HIT_DICE = re.compile(r"\s*(\d{1,3})d(\d{1,2})\b")


def is_document(document: Node) -> bool:
    data = system(document)
    if not document["type"].text or not isinstance(data.value, dict):
        return False
    if made_by := document["_stats.systemId"].text or document["flags.exportSource.system"].text:
        return made_by == "dnd5e"
    return bool(data["traits.ci"] or data["spells.spell1"] or data["skills.ani"] or data["activities"])


def read_document(document: Node) -> Reading:
    kind = document["type"].text
    if kind not in ("character", "npc"):
        return Reading(ailments=foundry_poisons.of_item(document))
    actor = Actor(document)
    return Reading([_read_actor(actor)], foundry_poisons.of_creature(actor) if kind == "npc" else [])


def _read_actor(actor: Actor) -> Entry:
    entry = named(actor.document["name"].name)
    entry.fields |= {
        "level": actor.level or within(actor.data["details.cr"].whole or 0, sheet.MOST_LEVELS) or 1,
        "constitution": actor.modifier("con"),
        "saves": {ability: _save(actor, ability[:3]) for ability in sheet.ABILITIES},
        "medicine_bonus": _skill(actor, "med", "wis"),
        "lore_bonus": max(_skill(actor, skill, "int") for skill in LORE_SKILLS),
        "exhaustion": within(actor.data["attributes.exhaustion"].whole or 0, 6),
        "temp_health": max(0, actor.data["attributes.hp.temp"].whole or 0),
    }
    _add_health(entry, actor)
    sheet.add_hit_dice(entry, _hit_dice(actor))
    _add_defences(entry, actor)
    sheet.add_ward(entry, ["poison"] if any(map(_is_resilient, actor.items)) else [])
    entry.current += ["exhaustion", "temp_health"]
    read_healing(actor).write(entry)
    note(entry, sheet.SITUATIONAL, actor.left_out)
    note(entry, "Bonuses that could not be worked out, and were left out", actor.unread)
    if actor.document["type"].text == "npc":
        entry.fields["npc"] = True
    return entry


def _save(actor: Actor, ability: str) -> int:
    halves = max(actor.halves(f"abilities.{ability}.proficient"), 2 if actor.flag("diamondSoul") else 0)
    bonus = actor.number(f"abilities.{ability}.bonuses.save") + actor.number("bonuses.abilities.save")
    return actor.modifier(ability) + halves * actor.known["prof"] // 2 + bonus


def _skill(actor: Actor, skill: str, usual: str) -> int:
    ability = actor.data[f"skills.{skill}.ability"].text
    ability = ability if ability in SHORT_NAMES else usual
    halves = actor.halves(f"skills.{skill}.value") or (1 if actor.flag("jackOfAllTrades") else 0)
    bonuses = [f"skills.{skill}.bonuses.check", f"abilities.{ability}.bonuses.check"]
    bonuses += ["bonuses.abilities.check", "bonuses.abilities.skill"]
    return actor.modifier(ability) + halves * actor.known["prof"] // 2 + sum(map(actor.number, bonuses))


def _add_health(entry: Entry, actor: Actor) -> None:
    points = actor.data["attributes.hp"]
    most = actor.number("attributes.hp.max", points["max"].number(0) or _health_from_classes(entry, actor))
    if most < 1:
        entry.ask("max_health", "The file has neither maximum Hit Points nor a class that gives any.")
        return
    now = points["value"].whole
    entry.set_health(most, None if now is None else min(now, most))
    if passing := points["tempmax"].whole:
        actor.left_out.append(f"{passing:+} to maximum Hit Points")


def _health_from_classes(entry: Entry, actor: Actor) -> int:
    gains = []
    for item, levels in actor.classes:
        die = _die(item)
        chosen = next(advancements(item, "HitPoints"), Node(None))["value"]
        for gain in (chosen[str(level)] for level in range(1, levels + 1)):
            if gain:
                gains.append({"max": die, "avg": sheet.average(die)}.get(gain.text) or gain.number())
    if not gains:
        return 0
    if len(gains) < actor.level:
        entry.notes.append(f"Hit Points were chosen for only {len(gains)} of {actor.level} levels. Check the maximum.")
    bonus = actor.number("attributes.hp.bonuses.level") * actor.level + actor.number("attributes.hp.bonuses.overall")
    return sum(max(1, gain + actor.modifier("con")) for gain in gains) + bonus


def _die(item: Node) -> int:
    written = system(item)["hd.denomination"] or system(item)["hitDice"]
    return Node(written.text.removeprefix("d") or None, written.path).number()


def _hit_dice(actor: Actor) -> list[sheet.Class]:
    if not actor.classes and (dice := HIT_DICE.match(actor.data["attributes.hp.formula"].text)):
        return [sheet.Class(int(dice[1]), int(dice[2]), actor.data["attributes.hd.spent"].whole or 0)]
    return [
        sheet.Class(levels, _die(item), (system(item)["hd.spent"] or system(item)["hitDiceUsed"]).whole or 0)
        for item, levels in actor.classes
    ]


def _add_defences(entry: Entry, actor: Actor) -> None:
    defences = {}
    for field, trait in TRAITS.items():
        words = actor.words(f"traits.{trait}.value")
        if "physical" in words or (actor.words(f"traits.{trait}.bypasses") and set(words) & set(WEAPON_DAMAGE)):
            entry.notes.append(
                f"Some weapons, such as magical ones, get past its {sheet.DEFENCES[field]} their damage."
            )
        words = [one for word in words for one in (WEAPON_DAMAGE if word == "physical" else [word])]
        defences[field] = words + _custom(actor, trait)
    conditions = actor.words("traits.ci.value") + _custom(actor, "ci")
    defences["immunities"] += ["disease" if name in ("diseased", "diseases") else name for name in conditions]
    sheet.add_defences(entry, defences)


def _custom(actor: Actor, trait: str) -> list[str]:
    return [word.strip().lower() for word in actor.data[f"traits.{trait}.custom"].text.split(";") if word.strip()]


def _is_resilient(item: Node) -> bool:
    if item["type"].text not in ("feat", "race", "equipment") or not is_in_use(item):
        return False
    return identifier(item) in RESILIENT or bool(RESILIENCE.search(TAG.sub("", system(item)["description.value"].text)))
