"""A character from D&D Beyond's JSON. It stores no totals, so they are added up here."""

from rules.refusal import invalid

from ..healing import within
from ..leftovers import note
from ..nodes import Node
from ..reading import Entry, character_named
from . import sheet
from .beyond_build import Build
from .beyond_healing import read_healing

CONSTITUTION, INTELLIGENCE, WISDOM = 3, 4, 5
MEDICINE = 13
LORE_SKILLS = {"arcana": 6, "history": 7, "nature": 9, "religion": 10}
EXHAUSTION = 4  # among `conditions`
FIXED_HIT_POINTS = 1  # a `hitPointType`; the other is rolled
PROFICIENCY_BONUS = 1  # among a modifier's `bonusTypes`
HALVES = {"half-proficiency": 1, "proficiency": 2, "expertise": 4, "twice-proficiency": 4}
DEFENCES = {"resistance": "resistances", "vulnerability": "weaknesses", "immunity": "immunities"}

# What a player typed under Customize, by the `typeId` of `characterValues`.
SKILL_VALUES = {23: "override", 24: "misc", 25: "magic", 26: "proficiency", 27: "ability"}
SAVE_VALUES = {38: "override", 39: "misc", 40: "magic", 41: "proficiency"}
CUSTOM_HALVES = {1: 0, 2: 1, 3: 2, 4: 4}
# Defences added by hand, by the `type` and `adjustmentId` of `customDefenseAdjustments`.
CONDITION_ADJUSTMENT, DAMAGE_ADJUSTMENT = 1, 2
TYPES_IN_ORDER = [
    "bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison", "cold", "radiant", "fire", "necrotic",
    "acid", "psychic",
]  # fmt: skip
# For each field, the id of the first of those types, and that of force, which was added later.
DAMAGE_ADJUSTMENT_IDS = {"resistances": (1, 47), "immunities": (17, 48), "weaknesses": (33, 49)}
IMMUNITY_IDS = {11: "poisoned", 16: "disease"}


def is_export(document: Node) -> bool:
    data = _unwrapped(document)
    return bool(data["stats"] and data["modifiers"] and data["classes"].value is not None) or _is_an_error(document)


def read_character(document: Node) -> Entry:
    if _is_an_error(document):
        raise invalid("This is an error from D&D Beyond, not a character. Make the character public and save it again.")
    data = _unwrapped(document)
    build = Build(data)
    entry = character_named(data["name"].name)
    if not build.level:
        raise invalid(f"{entry.name} has no class yet. Finish the character on D&D Beyond and save it again.")
    left_out: list[str] = []
    entry.fields |= {
        "level": build.level,
        "constitution": build.ability(CONSTITUTION),
        "saves": {name: _save(build, number, left_out) for number, name in enumerate(sheet.ABILITIES, 1)},
        "medicine_bonus": _skill(build, "medicine", MEDICINE, WISDOM, left_out),
        "lore_bonus": max(_skill(build, name, number, INTELLIGENCE, []) for name, number in LORE_SKILLS.items()),
        "exhaustion": _exhaustion(data),
        "temp_health": max(0, data["temporaryHitPoints"].number(0)),
    }
    entry.current += ["exhaustion", "temp_health"]
    sheet.add_death_save_bonus(entry, _standing_bonus(build, ["saving-throws", "death-saving-throws"], left_out))
    most = _health(build)
    entry.set_health(most, most - max(0, data["removedHitPoints"].number(0)))
    sheet.add_hit_dice(entry, map(_class_levels, build.classes))
    _add_defences(entry, build, left_out)
    advantages = " ".join(modifier.restriction.lower() for modifier in build.of("advantage", "saving-throws"))
    sheet.add_ward(entry, [kind for kind in ("poison", "disease") if kind in advantages])
    read_healing(build).write(entry)
    note(entry, sheet.SITUATIONAL, left_out)
    return entry


def _unwrapped(document: Node) -> Node:
    """The site and the tools that save from it each put the character under another key."""
    for key in ("data", "character", "ddb.character"):
        if document[key]["stats"]:
            return document[key]
    return document


def _is_an_error(document: Node) -> bool:
    return document["success"].value is False and bool(document["message"].text) and not document["build"]


def _exhaustion(data: Node) -> int:
    for condition in data["conditions"]:
        if condition["id"].whole == EXHAUSTION:
            return within(condition["level"].whole or 0, 6)
    return 0


def _class_levels(taken: Node) -> sheet.ClassLevels:
    die = taken["definition.hitDice"].number()
    return sheet.ClassLevels(taken["level"].number(), die, taken["hitDiceUsed"].number(0))


def _health(build: Build) -> int:
    override = build.data["overrideHitPoints"].number(0)
    if override:
        return override
    total = _from_hit_dice(build) + build.data["bonusHitPoints"].number(0) + build.ability(CONSTITUTION) * build.level
    for modifier in build.of("bonus", "hit-points-per-level"):
        total += modifier.value * modifier.levels
    for modifier in build.of("bonus", "hit-points"):
        # With dice, a bonus to "hit-points" is what something heals.
        if not modifier.restriction and not modifier.node["dice"]:
            total += modifier.value
    return max(1, total)


def _from_hit_dice(build: Build) -> int:
    """With fixed Hit Points the site ignores `baseHitPoints`, which may hold old rolls."""
    if build.data["preferences.hitPointType"].whole != FIXED_HIT_POINTS:
        return build.data["baseHitPoints"].number()
    averages = sum(levels * sheet.average(die) for levels, die, _ in map(_class_levels, build.classes))
    starting = [taken for taken in build.classes if taken["isStartingClass"]] or build.classes
    first_die = _class_levels(starting[0]).die
    return averages - sheet.average(first_die) + first_die  # the first level gives the die's maximum


def _save(build: Build, ability: int, left_out: list[str]) -> int:
    subjects = ["saving-throws", f"{sheet.ABILITIES[ability - 1]}-saving-throws"]
    return _total(build, ability, subjects, _customized(build, SAVE_VALUES, ability), left_out)


def _skill(build: Build, name: str, number: int, ability: int, left_out: list[str]) -> int:
    customized = _customized(build, SKILL_VALUES, number)
    if customized.get("ability") in range(1, 7):
        ability = customized["ability"]
    subjects = [name, "ability-checks", f"{sheet.ABILITIES[ability - 1]}-ability-checks"]
    return _total(build, ability, subjects, customized, left_out)


def _customized(build: Build, kinds: dict[int, str], about: int) -> dict[str, int]:
    """What the player typed under Customize for one skill or save."""
    values = {}
    for typed in build.data["characterValues"]:
        kind = kinds.get(typed["typeId"].whole or 0)
        value = typed["value"].whole
        if kind and value is not None and typed["valueId"].whole == about:
            values[kind] = value
    return values


def _total(build: Build, ability: int, subjects: list[str], customized: dict[str, int], left_out: list[str]) -> int:
    """The bonus of a skill or a save. `subjects` are the names under which a modifier may apply to it."""
    if "override" in customized:
        return customized["override"]
    halves = CUSTOM_HALVES.get(customized.get("proficiency", 0), _earned_halves(build, subjects))
    total = build.ability(ability) + halves * build.proficiency // 2
    total += customized.get("misc", 0) + customized.get("magic", 0)
    return total + _standing_bonus(build, subjects, left_out)


def _earned_halves(build: Build, subjects: list[str]) -> int:
    """The best proficiency, in halves of the bonus."""
    best = 0
    for kind, halves in HALVES.items():
        for modifier in build.of(kind, *subjects):
            # Double proficiency is often for one subject, as a dwarf's for stonework.
            if halves < 4 or not modifier.restriction:
                best = max(best, halves)
    return best


def _standing_bonus(build: Build, subjects: list[str], left_out: list[str]) -> int:
    total = 0
    for modifier in build.of("bonus", *subjects):
        node = modifier.node
        is_an_aura = node["statId"] and node["subType"].text == "saving-throws"
        if modifier.restriction or node["dice"] or modifier.is_passing or is_an_aura:
            left_out.append(modifier.source or f"a bonus to {node['subType'].name.replace('-', ' ')}")
            continue
        total += modifier.value + build.ability(node["statId"].whole)
        if any(kind.whole == PROFICIENCY_BONUS for kind in node["bonusTypes"]):
            total += build.proficiency
    return total


def _add_defences(entry: Entry, build: Build, left_out: list[str]) -> None:
    defences: dict[str, list[str]] = {field: [] for field in DEFENCES.values()}
    for (kind, subject), modifiers in build.modifiers.items():
        if kind not in DEFENCES or subject.startswith("choose"):
            continue
        name = subject.replace("-", " ")
        if any(not modifier.restriction and not modifier.is_passing for modifier in modifiers):
            defences[DEFENCES[kind]].append(name)
        else:
            left_out.append(f"{kind} to {name} ({modifiers[0].restriction or modifiers[0].source})")
    for custom in build.data["customDefenseAdjustments"]:
        defence = _custom_defence(custom["type"].whole, custom["adjustmentId"].whole or 0)
        if defence:
            field, name = defence
            defences[field].append(name)
        else:
            left_out.append(f"a defence added by hand ({custom['source'].name or 'no source given'})")
    sheet.add_defences(entry, defences)


def _custom_defence(kind: int | None, number: int) -> tuple[str, str] | None:
    """The field and the type of a defence that was added by hand, if its id is known."""
    if kind == CONDITION_ADJUSTMENT and number in IMMUNITY_IDS:
        return "immunities", IMMUNITY_IDS[number]
    if kind != DAMAGE_ADJUSTMENT:
        return None
    for field, (first, force) in DAMAGE_ADJUSTMENT_IDS.items():
        if number == force:
            return field, "force"
        if first <= number < first + len(TYPES_IN_ORDER):
            return field, TYPES_IN_ORDER[number - first]
    return None
