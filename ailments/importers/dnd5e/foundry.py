"""A character or creature from Foundry VTT's dnd5e system. It stores no totals, so they are added up here."""

import re

from ..creatures import give_venom
from ..healing import within
from ..leftovers import note
from ..markup import TAG
from ..nodes import Node, foundry_data
from ..reading import Entry, Reading, character_named
from . import foundry_poisons, sheet
from .foundry_actor import SHORT_NAMES, Actor, advancements, identifier, is_in_use
from .foundry_healing import read_healing

TRAITS = {"resistances": "dr", "weaknesses": "dv", "immunities": "di"}
LORE_SKILLS = ["arc", "his", "nat", "rel"]
# What gives Advantage against poison, by its identifier or else by its words.
RESILIENT = {
    "dwarven-resilience", "stout-resilience", "duergar-resilience", "constructed-resilience", "poison-resilience",
    "belt-of-dwarvenkind",
}  # fmt: skip
RESILIENCE = re.compile(
    r"(?i)\byou (?:also )?have advantage on saving throws (?:against (?:being )?|(?:you make )?to avoid or end the \W*"
    r"(?:reference\[)?)poison"
)
HIT_DICE = re.compile(r"\s*(\d{1,3})d(\d{1,2})\b")


def is_document(document: Node) -> bool:
    data = foundry_data(document)
    if not document["type"].text or not isinstance(data.value, dict):
        return False
    made_by = document["_stats.systemId"].text or document["flags.exportSource.system"].text
    if made_by:
        return made_by == "dnd5e"
    return bool(data["traits.ci"] or data["spells.spell1"] or data["skills.ani"] or data["activities"])


def read_document(document: Node) -> Reading:
    kind = document["type"].text
    if kind not in ("character", "npc"):
        return Reading(ailments=foundry_poisons.of_item(document))
    actor = Actor(document)
    reading = Reading(characters=[_read_actor(actor)])
    if kind == "npc":
        reading.ailments = foundry_poisons.of_creature(actor)
        creature = _as_a_creature(actor, reading.characters[0])
        give_venom(creature, reading.ailments)
        reading.creatures.append(creature)
    return reading


def _as_a_creature(actor: Actor, npc: Entry) -> Entry:
    """The same numbers as an entry of the library, for fights."""
    creature = Entry({"name": npc.name, "saves": dict(npc.fields["saves"])}, unnamed=npc.unnamed)
    if "max_health" in npc.fields:
        creature.fields["health"] = npc.fields["max_health"]
    else:
        creature.ask("health", npc.asks["max_health"])
    ability = actor.data["attributes.init.ability"].text or "dex"
    creature.fields["initiative"] = actor.modifier(ability) + actor.number("attributes.init.bonus")
    _add_defences(creature, actor)
    return creature


def _read_actor(actor: Actor) -> Entry:
    entry = character_named(actor.document["name"].name)
    entry.fields |= {
        "level": actor.level or within(actor.data["details.cr"].whole or 0, sheet.MOST_LEVELS) or 1,
        "constitution": actor.modifier("con"),
        "saves": {ability: _save(actor, ability[:3]) for ability in sheet.ABILITIES},
        "medicine_bonus": _skill(actor, "med", "wis"),
        "lore_bonus": max(_skill(actor, skill, "int") for skill in LORE_SKILLS),
        "exhaustion": within(actor.data["attributes.exhaustion"].whole or 0, 6),
        "temp_health": max(0, actor.data["attributes.hp.temp"].whole or 0),
    }
    sheet.add_death_save_bonus(entry, _death_save(actor))
    _add_health(entry, actor)
    sheet.add_hit_dice(entry, _hit_dice(actor))
    _add_defences(entry, actor)
    if any(map(_is_resilient, actor.items)):
        sheet.add_ward(entry, ["poison"])
    entry.current += ["exhaustion", "temp_health"]
    read_healing(actor).write(entry)
    note(entry, sheet.SITUATIONAL, actor.left_out)
    note(entry, "Bonuses that could not be worked out, and were left out", actor.unread)
    if actor.document["type"].text == "npc":
        entry.fields["npc"] = True
    return entry


def _save(actor: Actor, ability: str) -> int:
    halves = actor.halves(f"abilities.{ability}.proficient")
    if actor.flag("diamondSoul"):  # proficient in every save
        halves = max(halves, 2)
    bonus = actor.number(f"abilities.{ability}.bonuses.save") + actor.number("bonuses.abilities.save")
    return actor.modifier(ability) + halves * actor.known["prof"] // 2 + bonus


def _death_save(actor: Actor) -> int:
    """Whatever is added to every save is added to a death save too."""
    bonus = actor.number("bonuses.abilities.save") + actor.number("attributes.death.bonuses.save")
    if actor.flag("diamondSoul"):
        bonus += actor.known["prof"]
    return bonus


def _skill(actor: Actor, skill: str, ability: str) -> int:
    chosen = actor.data[f"skills.{skill}.ability"].text
    if chosen in SHORT_NAMES:
        ability = chosen
    halves = actor.halves(f"skills.{skill}.value")
    if not halves and actor.flag("jackOfAllTrades"):
        halves = 1
    bonuses = [
        f"skills.{skill}.bonuses.check",
        f"abilities.{ability}.bonuses.check",
        "bonuses.abilities.check",
        "bonuses.abilities.skill",
    ]
    return actor.modifier(ability) + halves * actor.known["prof"] // 2 + sum(map(actor.number, bonuses))


def _add_health(entry: Entry, actor: Actor) -> None:
    points = actor.data["attributes.hp"]
    most = actor.number("attributes.hp.max", points["max"].number(0) or _health_from_classes(entry, actor))
    if most < 1:
        entry.ask("max_health", "The file has neither maximum Hit Points nor a class that gives any.")
        return
    now = points["value"].whole
    if now is not None:
        now = min(now, most)
    entry.set_health(most, now)
    if points["tempmax"].whole:
        actor.left_out.append(f"{points['tempmax'].whole:+} to maximum Hit Points")


def _health_from_classes(entry: Entry, actor: Actor) -> int:
    gains = []
    for item, levels in actor.classes:
        gains += _gains(item, levels)
    if not gains:
        return 0
    if len(gains) < actor.level:
        entry.notes.append(f"Hit Points were chosen for only {len(gains)} of {actor.level} levels. Check the maximum.")
    bonus = actor.number("attributes.hp.bonuses.level") * actor.level + actor.number("attributes.hp.bonuses.overall")
    return sum(max(1, gain + actor.modifier("con")) for gain in gains) + bonus


def _gains(item: Node, levels: int) -> list[int]:
    """What the Hit Die gave at each level of a class: its maximum, its average or a roll."""
    die = _die(item)
    named = {"max": die, "avg": sheet.average(die)}
    gains = []
    for advancement in advancements(item, "HitPoints")[:1]:
        for level in range(1, levels + 1):
            gain = advancement["value"][str(level)]
            if gain:
                gains.append(named.get(gain.text) or gain.number())
    return gains


def _die(item: Node) -> int:
    written = foundry_data(item)["hd.denomination"] or foundry_data(item)["hitDice"]
    return Node(written.text.removeprefix("d") or None, written.path).number()


def _hit_dice(actor: Actor) -> list[sheet.ClassLevels]:
    """A creature has no class, and its dice are those of its Hit Points."""
    dice = HIT_DICE.match(actor.data["attributes.hp.formula"].text)
    if dice and not actor.classes:
        return [sheet.ClassLevels(int(dice[1]), int(dice[2]), actor.data["attributes.hd.spent"].whole or 0)]
    classes = []
    for item, levels in actor.classes:
        spent = foundry_data(item)["hd.spent"] or foundry_data(item)["hitDiceUsed"]
        classes.append(sheet.ClassLevels(levels, _die(item), spent.whole or 0))
    return classes


def _add_defences(entry: Entry, actor: Actor) -> None:
    defences = {}
    for field, trait in TRAITS.items():
        defences[field] = _types_of_damage(actor, trait) + _custom(actor, trait)
    for name in actor.words("traits.ci.value") + _custom(actor, "ci"):
        defences["immunities"].append("disease" if name in ("diseased", "diseases") else name)
    sheet.add_defences(entry, defences)


def _types_of_damage(actor: Actor, trait: str) -> list[str]:
    """A defence that some weapons get past can't be run, so it becomes a phrase that is left over."""
    types = actor.words(f"traits.{trait}.value")
    weapons = [kind for kind in types if kind in sheet.WEAPON_DAMAGE]
    if "physical" in types:  # the old way to say "from nonmagical weapons"
        types.remove("physical")
        return [*types, f"{', '.join(sheet.WEAPON_DAMAGE)} from nonmagical weapons"]
    if weapons and actor.words(f"traits.{trait}.bypasses"):
        others = [kind for kind in types if kind not in weapons]
        return [*others, f"{', '.join(weapons)} from all but some weapons, such as magical ones"]
    return types


def _custom(actor: Actor, trait: str) -> list[str]:
    return [word.strip().lower() for word in actor.data[f"traits.{trait}.custom"].text.split(";") if word.strip()]


def _is_resilient(item: Node) -> bool:
    if item["type"].text not in ("feat", "race", "equipment") or not is_in_use(item):
        return False
    return identifier(item) in RESILIENT or bool(
        RESILIENCE.search(TAG.sub("", foundry_data(item)["description.value"].text))
    )
