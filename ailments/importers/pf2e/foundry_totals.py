"""The sums of a Foundry character's sheet. The actor stores the choices that were made, and none of the totals."""

import math

from ..nodes import Node, foundry_data
from . import sheet
from .foundry_rules import Build, in_use

BOOST_LEVELS = (1, 5, 10, 15, 20)


def health(build: Build) -> int:
    from_ancestry = build.changed(build.first("ancestry")["hp"].number(), "system.attributes.ancestryhp")
    each_level = build.changed(build.first("class")["hp"].number(), "system.attributes.classhp")
    each_level += ability(build, "con") + sheet.stacked(build.modifiers("hp-per-level"))
    return from_ancestry + build.level * each_level + sheet.stacked(build.modifiers("hp"))


def save_bonus(build: Build, save: str) -> int:
    ranks = [
        build.first("class")["savingThrows"][save].number(),
        foundry_data(build.actor)["saves"][save]["rank"].number(0),
    ]
    for feat in build.of_type("feat"):
        ranks.append(foundry_data(feat)["subfeatures.proficiencies"][save]["rank"].number(0))
    rank = build.changed(max(ranks), f"system.saves.{save}.rank")
    its_ability = sheet.SAVES[save]
    modifiers = build.modifiers(save, "saving-throw", f"{its_ability}-based", "all")
    modifiers.append(("item", _resilient_rune(build)))
    return sheet.proficiency(rank, build.level) + ability(build, its_ability) + sheet.stacked(modifiers)


def _resilient_rune(build: Build) -> int:
    best = 0
    for armor in build.of_type("armor"):
        data = foundry_data(armor)
        if in_use(armor) and data["equipped.invested"]:
            bonus = data["runes.resilient"].whole or sheet.resilient_bonus(data["resiliencyRune.value"].text)
            best = max(best, bonus)
    return best


def medicine_rank(build: Build) -> int:
    """Older versions call the skill "med"."""
    skills = foundry_data(build.actor)["skills"]
    rank = max(skills["medicine.rank"].number(0), skills["med.rank"].number(0))
    for item in build.items:
        if {"medicine", "med"}.intersection(foundry_data(item)["trainedSkills.value"].texts):
            rank = max(rank, 1)
    return min(4, build.changed(rank, "system.skills.medicine.rank", "system.skills.med.rank"))


def medicine_bonus(build: Build) -> int:
    proficiency = sheet.skill_proficiency(medicine_rank(build), build.level, build.feats)
    if not proficiency:
        proficiency = build.untrained("medicine", "skill-check")
    modifiers = build.modifiers("medicine", "skill-check", "wis-based", "wis-skill-check", "all")
    return proficiency + ability(build, "wis") + sheet.stacked(modifiers)


def ability(build: Build, name: str) -> int:
    """The modifier of an ability, such as "con"."""
    data = foundry_data(build.actor)
    typed = data["abilities"][name]
    if typed["mod"].whole is not None:  # the sheet's manual entry, which ignores boosts
        return build.changed(typed["mod"].number(), f"system.abilities.{name}.mod")
    if typed["value"].whole is not None and not data["build"]:  # a score, from before there were boosts
        return (typed["value"].number() - 10) // 2

    modifier = float(-_flaws(build).count(name))
    for _ in range(_boosts(build).count(name)):
        modifier += 0.5 if modifier >= 4 else 1
    if _has_apex_item(build, name):
        modifier = max(modifier + 1, 4)
    return build.changed(math.floor(modifier), f"system.abilities.{name}.mod")


def _has_apex_item(build: Build, name: str) -> bool:
    for item in build.items:
        data = foundry_data(item)
        if data["equipped.invested"] and data["apex.selected"] and data["apex.attribute"].text == name:
            return True
    return False


def _flaws(build: Build) -> list[str]:
    """Alternate boosts take the place of the ancestry's own boosts and flaws."""
    ancestry = build.first("ancestry")
    flaws = ancestry["voluntary.flaws"].texts
    if ancestry["alternateAncestryBoosts"].value is None:
        flaws += map(_picked, ancestry["flaws"])
    return flaws


def _boosts(build: Build) -> list[str]:
    data = foundry_data(build.actor)
    ancestry = build.first("ancestry")
    boosts = ancestry["alternateAncestryBoosts"].texts
    if ancestry["alternateAncestryBoosts"].value is None:
        boosts += map(_picked, ancestry["boosts"])
    boosts.append(ancestry["voluntary.boost"].text)
    boosts += map(_picked, build.first("background")["boosts"])
    boosts.append(_picked(build.first("class")["keyAbility"]) or data["details.keyability.value"].text)
    by_level = data["build.attributes.boosts"] or data["build.abilities.boosts"]
    for level in BOOST_LEVELS:
        if level <= build.level:
            boosts += by_level[str(level)].texts
    return boosts


def _picked(choice: Node) -> str:
    """The ability that was chosen, or the only one on offer."""
    if choice["selected"].text:
        return choice["selected"].text
    options = choice["value"].texts
    if len(options) == 1:
        return options[0]
    return ""
