"""What a D&D Beyond character can heal with."""

import math

from ..healing import Uses
from ..nodes import Node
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
    for item in build.data["inventory"]:
        about, count = item["definition"], item["quantity"].number(1)
        if thing := spells.thing_named(about["name"].name):
            found.add_carried(thing, count, item["limitedUse.numberUsed"].number(0))
        elif count and _heals(about):
            found.unread.append(about["name"].name)
    for item in build.data["customItems"]:
        if thing := spells.thing_named(item["name"].name):
            if thing not in found.stocks:  # newer files list a custom item in the inventory too
                found.add_carried(thing, item["quantity"].number(1))
        elif _heals(item):
            found.unread.append(item["name"].name)
    return found


def _add_slots(found: Spells, build: Build) -> None:
    casters = [
        one for one in build.classes if one["definition.canCastSpells"] or one["subclassDefinition.canCastSpells"]
    ]
    warlocks = [one for one in casters if one["definition.name"].name.startswith("Warlock")]
    count, rank = spells.pact_slots_at(sum(one["level"].number() for one in warlocks))
    found.add_slots(rank, count - sum(one["used"].number(0) for one in build.data["pactMagic"]), count, pact=True)
    used = {one["level"].whole: one["used"].number(0) for one in build.data["spellSlots"]}
    for rank, count in spells.slots_at(_caster_level([one for one in casters if one not in warlocks])).items():
        found.add_slots(rank, count - used.get(rank, 0), count)


def _caster_level(casters: list[Node]) -> int:
    shares = []
    for one in casters:
        rules = one["definition.spellRules"]
        share = one["level"].number() / max(1, rules["multiClassSpellSlotDivisor"].number(1))
        shares.append(math.ceil(share) if rules["multiClassSpellSlotRounding"].whole == ROUNDS_UP else share)
    begun = [share for share in shares if share >= 1]
    return math.ceil(begun[0]) if len(begun) == 1 else sum(map(math.floor, begun))


def _casting_ability(one: Node) -> int | None:
    return one["definition.spellCastingAbilityId"].whole or one["subclassDefinition.spellCastingAbilityId"].whole


def _add_class_spells(found: Spells, build: Build) -> None:
    classes = {one["id"].whole: one for one in build.classes}
    for spellbook in build.data["classSpells"]:
        owner = classes.get(spellbook["characterClassId"].whole, Node(None))
        for spell in spellbook["spells"]:
            about = spell["definition"]
            known = spells.spell_named(about["name"].name)
            if not known and not _heals(about):
                continue
            must_prepare = owner["definition.spellPrepareType"] and about["level"]
            if must_prepare and not (spell["prepared"] or spell["alwaysPrepared"]):
                found.unprepared.append(known or about["name"].name)
            elif known:
                found.add_spell(known, build.ability(spell["spellCastingAbilityId"].whole or _casting_ability(owner)))
            else:
                found.unread.append(about["name"].name)
    for one in build.classes:
        if one["subclassDefinition.name"].name.startswith("Life Domain"):
            for name in (name for name, level in LIFE_DOMAIN.items() if level <= one["level"].number()):
                found.add_spell(name, build.ability(_casting_ability(one)))


def _add_granted_spell(found: Spells, build: Build, spell: Node, origin: str) -> None:
    """One that a feature, a feat, a species or an item gives."""
    name = spell["definition.name"].name
    known = spells.spell_named(name)
    if not known or origin == "item":
        if known or _heals(spell["definition"]):
            found.unread.append(f"{name} (from an item)" if origin == "item" else name)
        return
    of_the_class = _casting_ability(build.feature_of(spell)[0]) or next(
        filter(None, map(_casting_ability, build.classes)), None
    )
    mod = build.ability(spell["spellCastingAbilityId"].whole or of_the_class)
    if spell["usesSpellSlot"]:
        found.add_spell(known, mod)
    else:
        found.add_free_spell(known, mod, _uses(build, spell["limitedUse"]))


def _add_features(found: Spells, build: Build) -> None:
    """Actions count the uses. A file without them still names the class's features."""
    actions = [action for listed in build.data["actions"] for action in listed]
    uses = {
        feature: counted
        for action in actions
        for feature in FEATURES
        if slug(action["name"].name).startswith(feature) and (counted := _uses(build, action["limitedUse"]))
    }
    paladin = build.levels_with("Lay on Hands") or build.levels_with("Lay On Hands")
    if pool := uses.get("lay-on-hands") or (paladin and Uses(5 * paladin, 5 * paladin, None)):
        found.add_lay_on_hands(pool.left, pool.most)
    fighter = build.levels_with("Second Wind")
    if winds := uses.get("second-wind") or (fighter and Uses(1, 1, None)):
        found.add_second_wind(winds.left, winds.most, fighter, build.level)
    for about in (*actions, *(feat["definition"] for feat in build.data["feats"])):
        if _heals(about) and not slug(about["name"].name).startswith(FEATURES):
            found.unread.append(about["name"].name)


def _uses(build: Build, limit: Node) -> Uses | None:
    most = limit["maxUses"].number(0) + build.ability(limit["statModifierUsesId"].whole)
    if limit["useProficiencyBonus"]:
        most += build.proficiency
    if most < 1:
        return None
    return Uses(most - limit["numberUsed"].number(0), most, REFILLS.get(limit["resetType"].whole or 0))


def _heals(about: Node) -> bool:
    words = f"{about['snippet'].text} {about['description'].text}".lower()
    says_so = (
        about["activation"]
        and "regain" in words
        and "hit points" in words
        and "can't regain" not in words.replace("’", "'")
    )
    return bool("Healing" in about["tags"].texts or says_so or spells.sounds_like_healing(about["name"].name))
