"""What a D&D Beyond character can heal with."""

import math

from ..healing import Uses
from ..nodes import NOTHING, Node
from ..text import slug
from . import spells
from .beyond_build import Build
from .spells import Spells

ROUNDS_UP = 2  # a `multiClassSpellSlotRounding`
REFILLS = {1: "short_rest", 2: "long_rest", 3: "long_rest"}  # by `resetType`; 3 is dawn
# A domain's spells are always prepared, and the file may not list them. These are in both editions.
LIFE_DOMAIN = {"Cure Wounds": 1, "Lesser Restoration": 3, "Revivify": 5, "Mass Cure Wounds": 9}
FEATURES = ("lay-on-hands", "second-wind")


def read_healing(build: Build) -> Spells:
    found = Spells(disciple_of_life=bool(build.levels_with("Disciple of Life")))
    _add_slots(found, build)
    _add_class_spells(found, build)
    for origin, granted in build.data["spells"].pairs():
        for spell in granted:
            _add_granted_spell(found, build, spell, origin)
    _add_features(found, build)
    _add_things(found, build)
    return found


def _add_things(found: Spells, build: Build) -> None:
    for item in build.data["inventory"]:
        name = item["definition.name"].name
        count = item["quantity"].number(1)
        thing = spells.thing_named(name)
        if thing:
            found.add_carried(thing, count, item["limitedUse.numberUsed"].number(0))
        elif count and _heals(item["definition"]):
            found.unread.append(name)
    for item in build.data["customItems"]:
        thing = spells.thing_named(item["name"].name)
        if thing and thing not in found.stocks:  # newer files list a custom item in the inventory too
            found.add_carried(thing, item["quantity"].number(1))
        elif not thing and _heals(item):
            found.unread.append(item["name"].name)


def _add_slots(found: Spells, build: Build) -> None:
    warlock_level = 0
    shares = []
    for taken in build.classes:
        if not taken["definition.canCastSpells"] and not taken["subclassDefinition.canCastSpells"]:
            continue
        if taken["definition.name"].name.startswith("Warlock"):
            warlock_level += taken["level"].number()
        else:
            shares.append(_share_of_caster_level(taken))

    count, rank = spells.pact_slots_at(warlock_level)
    pact_slots_used = sum(slots["used"].number(0) for slots in build.data["pactMagic"])
    found.add_slots(rank, count - pact_slots_used, count, pact=True)
    used = {slots["level"].whole: slots["used"].number(0) for slots in build.data["spellSlots"]}
    for rank, count in spells.slots_at(_caster_level(shares)).items():
        found.add_slots(rank, count - used.get(rank, 0), count)


def _share_of_caster_level(taken: Node) -> float:
    rules = taken["definition.spellRules"]
    share = taken["level"].number() / max(1, rules["multiClassSpellSlotDivisor"].number(1))
    if rules["multiClassSpellSlotRounding"].whole == ROUNDS_UP:
        return math.ceil(share)
    return share


def _caster_level(shares: list[float]) -> int:
    """A single casting class rounds its share up, and several round theirs down."""
    begun = [share for share in shares if share >= 1]
    if len(begun) == 1:
        return math.ceil(begun[0])
    return sum(map(math.floor, begun))


def _casting_ability(*classes: Node) -> int | None:
    """That of the first of these that has one."""
    for taken in classes:
        for part in ("definition", "subclassDefinition"):
            if taken[part]["spellCastingAbilityId"].whole:
                return taken[part]["spellCastingAbilityId"].whole
    return None


def _add_class_spells(found: Spells, build: Build) -> None:
    classes = {taken["id"].whole: taken for taken in build.classes}
    for spellbook in build.data["classSpells"]:
        taken = classes.get(spellbook["characterClassId"].whole, NOTHING)
        for spell in spellbook["spells"]:
            _add_class_spell(found, build, spell, taken)
    for taken in build.classes:
        if not taken["subclassDefinition.name"].name.startswith("Life Domain"):
            continue
        for name, level in LIFE_DOMAIN.items():
            if level <= taken["level"].number():
                found.add_spell(name, build.ability(_casting_ability(taken)))


def _add_class_spell(found: Spells, build: Build, spell: Node, taken: Node) -> None:
    name = spell["definition.name"].name
    known = spells.spell_named(name)
    if not known and not _heals(spell["definition"]):
        return
    must_be_prepared = taken["definition.spellPrepareType"] and spell["definition.level"]
    if must_be_prepared and not (spell["prepared"] or spell["alwaysPrepared"]):
        found.unprepared.append(known or name)
    elif known:
        found.add_spell(known, build.ability(spell["spellCastingAbilityId"].whole or _casting_ability(taken)))
    else:
        found.unread.append(name)


def _add_granted_spell(found: Spells, build: Build, spell: Node, origin: str) -> None:
    """One that a feature, a feat, a species or an item gives."""
    name = spell["definition.name"].name
    known = spells.spell_named(name)
    if not known and not _heals(spell["definition"]):
        return
    if origin == "item":
        found.unread.append(f"{name} (from an item)")
        return
    if not known:
        found.unread.append(name)
        return
    of_a_class = _casting_ability(build.feature_of(spell).of_class, *build.classes)
    mod = build.ability(spell["spellCastingAbilityId"].whole or of_a_class)
    if spell["usesSpellSlot"]:
        found.add_spell(known, mod)
    else:
        found.add_free_spell(known, mod, _uses(build, spell["limitedUse"]))


def _add_features(found: Spells, build: Build) -> None:
    """Actions count the uses. A file without them still names the class's features."""
    actions: list[Node] = []
    for of_an_origin in build.data["actions"]:
        actions += of_an_origin

    paladin_level = build.levels_with("Lay on Hands") or build.levels_with("Lay On Hands")
    pool = _uses_of_feature(build, actions, "lay-on-hands")
    if pool:
        found.add_lay_on_hands(pool.left, pool.most)
    elif paladin_level:
        found.add_lay_on_hands(5 * paladin_level, 5 * paladin_level)

    fighter_level = build.levels_with("Second Wind")
    winds = _uses_of_feature(build, actions, "second-wind")
    if winds:
        found.add_second_wind(winds.left, winds.most, fighter_level, build.level)
    elif fighter_level:
        found.add_second_wind(1, 1, fighter_level, build.level)

    feats = [feat["definition"] for feat in build.data["feats"]]
    for other in actions + feats:
        if _heals(other) and not slug(other["name"].name).startswith(FEATURES):
            found.unread.append(other["name"].name)


def _uses_of_feature(build: Build, actions: list[Node], feature: str) -> Uses | None:
    """A feature may have several actions, of which only some count its uses."""
    uses = None
    for action in actions:
        if slug(action["name"].name).startswith(feature):
            uses = _uses(build, action["limitedUse"]) or uses
    return uses


def _uses(build: Build, limit: Node) -> Uses | None:
    most = limit["maxUses"].number(0) + build.ability(limit["statModifierUsesId"].whole)
    if limit["useProficiencyBonus"]:
        most += build.proficiency
    if most < 1:
        return None
    return Uses(most - limit["numberUsed"].number(0), most, REFILLS.get(limit["resetType"].whole or 0))


def _heals(definition: Node) -> bool:
    if "Healing" in definition["tags"].texts or spells.sounds_like_healing(definition["name"].name):
        return True
    words = f"{definition['snippet'].text} {definition['description'].text}".lower().replace("’", "'")
    says_so = "regain" in words and "hit points" in words and "can't regain" not in words
    return says_so and bool(definition["activation"])
