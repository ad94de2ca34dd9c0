"""A character from D&D Beyond's JSON. It stores no totals, so they are added up here."""

from rules.refusal import invalid

from ..healing import within
from ..leftovers import note
from ..nodes import Node
from ..reading import Entry
from ..sheets import named
from . import sheet
from .beyond_build import Build, Modifier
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
ADJUSTMENTS = {
    (DAMAGE_ADJUSTMENT, number): (field, name)
    for field, first, force in (("resistances", 1, 47), ("immunities", 17, 48), ("weaknesses", 33, 49))
    for number, name in (*enumerate(TYPES_IN_ORDER, first), (force, "force"))
} | {(CONDITION_ADJUSTMENT, 11): ("immunities", "poisoned"), (CONDITION_ADJUSTMENT, 16): ("immunities", "disease")}


def is_export(document: Node) -> bool:
    data = _unwrapped(document)
    return bool(data["stats"] and data["modifiers"] and data["classes"].value is not None) or _is_an_error(document)


def read_character(document: Node) -> Entry:
    if _is_an_error(document):
        raise invalid("This is an error from D&D Beyond, not a character. Make the character public and save it again.")
    build = Build(_unwrapped(document))
    data, entry = build.data, named(build.data["name"].name)
    if not build.level:
        raise invalid(f"{entry.name} has no class yet. Finish the character on D&D Beyond and save it again.")
    left_out: list[str] = []
    exhaustion = (one["level"].whole or 0 for one in data["conditions"] if one["id"].whole == EXHAUSTION)
    entry.fields |= {
        "level": build.level,
        "constitution": build.ability(CONSTITUTION),
        "saves": {name: _save(build, number, left_out) for number, name in enumerate(sheet.ABILITIES, 1)},
        "medicine_bonus": _skill(build, "medicine", MEDICINE, WISDOM, left_out),
        "lore_bonus": max(_skill(build, name, number, INTELLIGENCE, []) for name, number in LORE_SKILLS.items()),
        "exhaustion": within(next(exhaustion, 0), 6),
        "temp_health": max(0, data["temporaryHitPoints"].number(0)),
    }
    most = _health(build)
    entry.set_health(most, most - max(0, data["removedHitPoints"].number(0)))
    sheet.add_hit_dice(entry, map(_class, build.classes))
    _add_defences(entry, build, left_out)
    advantages = " ".join(one.restriction.lower() for one in build.of("advantage", "saving-throws"))
    sheet.add_ward(entry, (kind for kind in ("poison", "disease") if kind in advantages))
    entry.current += ["exhaustion", "temp_health"]
    read_healing(build).write(entry)
    note(entry, sheet.SITUATIONAL, left_out)
    return entry


def _unwrapped(document: Node) -> Node:
    return next((document[key] for key in ("data", "character", "ddb.character") if document[key]["stats"]), document)


def _is_an_error(document: Node) -> bool:
    return document["success"].value is False and bool(document["message"].text) and not document["build"]


def _class(one: Node) -> sheet.Class:
    return sheet.Class(one["level"].number(), one["definition.hitDice"].number(), one["hitDiceUsed"].number(0))


def _health(build: Build) -> int:
    data = build.data
    if override := data["overrideHitPoints"].number(0):
        return override
    by_level = sum(one.value * one.levels for one in build.of("bonus", "hit-points-per-level"))
    # With dice, a bonus to "hit-points" is what something heals.
    once = sum(one.value for one in build.of("bonus", "hit-points") if not one.restriction and not one.node["dice"])
    base = _from_hit_dice(build) + data["bonusHitPoints"].number(0)
    return max(1, base + build.ability(CONSTITUTION) * build.level + by_level + once)


def _from_hit_dice(build: Build) -> int:
    """With fixed Hit Points the site ignores `baseHitPoints`, which may hold old rolls."""
    if build.data["preferences.hitPointType"].whole != FIXED_HIT_POINTS:
        return build.data["baseHitPoints"].number()
    first = _class(next((one for one in build.classes if one["isStartingClass"]), build.classes[0]))
    averages = sum(one.levels * sheet.average(one.die) for one in map(_class, build.classes))
    return averages - sheet.average(first.die) + first.die


def _save(build: Build, ability: int, left_out: list[str]) -> int:
    subjects = ["saving-throws", f"{sheet.ABILITIES[ability - 1]}-saving-throws"]
    return _total(build, ability, subjects, _typed(build, SAVE_VALUES, ability), left_out)


def _skill(build: Build, name: str, number: int, usual: int, left_out: list[str]) -> int:
    typed = _typed(build, SKILL_VALUES, number)
    ability = typed["ability"] if typed.get("ability") in range(1, 7) else usual
    subjects = [name, "ability-checks", f"{sheet.ABILITIES[ability - 1]}-ability-checks"]
    return _total(build, ability, subjects, typed, left_out)


def _typed(build: Build, kinds: dict[int, str], about: int) -> dict[str, int]:
    own = (one for one in build.data["characterValues"] if one["valueId"].whole == about)
    return {
        kinds[kind]: value
        for one in own
        if (kind := one["typeId"].whole or 0) in kinds and (value := one["value"].whole) is not None
    }


def _total(build: Build, ability: int, subjects: list[str], typed: dict[str, int], left_out: list[str]) -> int:
    if "override" in typed:
        return typed["override"]
    earned = (halves for kind, halves in HALVES.items() for one in build.of(kind, *subjects) if not _limited(kind, one))
    halves = CUSTOM_HALVES.get(typed.get("proficiency", 0), max(earned, default=0))
    total = build.ability(ability) + halves * build.proficiency // 2 + typed.get("misc", 0) + typed.get("magic", 0)
    for one in build.of("bonus", *subjects):
        is_aura = one.node["statId"] and one.node["subType"].text == "saving-throws"
        if one.restriction or one.node["dice"] or one.is_passing or is_aura:
            left_out.append(one.source or f"a bonus to {one.node['subType'].name.replace('-', ' ')}")
        else:
            total += one.value + build.ability(one.node["statId"].whole)
            if any(kind.whole == PROFICIENCY_BONUS for kind in one.node["bonusTypes"]):
                total += build.proficiency
    return total


def _limited(kind: str, one: Modifier) -> bool:
    """Double proficiency is often for one subject, as a dwarf's for stonework."""
    return HALVES[kind] == 4 and bool(one.restriction)


def _add_defences(entry: Entry, build: Build, left_out: list[str]) -> None:
    defences: dict[str, list[str]] = {field: [] for field in DEFENCES.values()}
    for (kind, subject), found in build.modifiers.items():
        if kind not in DEFENCES or subject.startswith("choose"):
            continue
        name = subject.replace("-", " ")
        if any(not one.restriction and not one.is_passing for one in found):
            defences[DEFENCES[kind]].append(name)
        else:
            left_out.append(f"{kind} to {name} ({found[0].restriction or found[0].source})")
    for custom in build.data["customDefenseAdjustments"]:
        if known := ADJUSTMENTS.get((custom["type"].whole or 0, custom["adjustmentId"].whole or 0)):
            defences[known[0]].append(known[1])
        else:
            left_out.append(f"a defence added by hand ({custom['source'].name or 'no source given'})")
    sheet.add_defences(entry, defences)
