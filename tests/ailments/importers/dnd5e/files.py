"""Small fifth-edition files, written for these tests."""

from ailments.importers.dnd5e import beyond, foundry
from ailments.importers.nodes import Node

NETTLE = (
    "Grey Nettle (Injury)\nWhoever is scratched must make a DC 13 Constitution saving throw. On a failed save, "
    "it takes "
    "7 (2d6) poison damage and is poisoned for 1 minute. On a successful save, it takes half damage. The creature can "
    "repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
)
SCORES = {"str": 10, "dex": 12, "con": 14, "int": 8, "wis": 16, "cha": 13}
CLASS_FEATURE, OPTION, ITEM = 12168134, 258900837, 112130694


def item(kind, name, effects=(), **system):
    return {"_id": name[:8], "type": kind, "name": name, "system": system, "effects": list(effects)}


def effect(*changes, **more):
    listed = [{"key": key, "mode": mode, "value": value} for key, mode, value in changes]
    return {"name": "Boon", "transfer": True, "disabled": False, "changes": listed} | more


def foundry_class(name="Cleric", levels=3, die="d8", progression="full", ability="wis", first=True, **more):
    gains = {str(level): "max" if first and level == 1 else "avg" for level in range(1, levels + 1)}
    return item(
        "class",
        name,
        levels=levels,
        hd={"denomination": die, "spent": 0},
        spellcasting={"progression": progression, "ability": ability},
        advancement={"a": {"type": "HitPoints", "value": gains}},
        **more,
    )


def spell(name, level=1, **more):
    return item("spell", name, **{"level": level, "method": "spell", "prepared": 1} | more)


def actor(*items, **system):
    """Without a class among the items, a cleric of level 3 with 24 Hit Points."""
    abilities = {name: {"value": score, "proficient": int(name in ("wis", "cha"))} for name, score in SCORES.items()}
    usual = {
        "abilities": abilities,
        "attributes": {"hp": {"max": None}, "spellcasting": "wis"},
        "skills": {"med": {"value": 1, "ability": "wis"}},
        "traits": {"ci": {"value": []}},
        "spells": {"spell1": {"value": 3}, "spell2": {"value": 2}, "pact": {"value": 1}},
    }
    classes = [] if any(one["type"] == "class" for one in items) else [foundry_class()]
    return {"type": "character", "name": "Odile", "system": usual | system, "items": [*classes, *items], "effects": []}


def from_foundry(document):
    return foundry.read_document(Node(document)).characters[0]


def modifier(kind, subject, value=None, of=0, of_type=CLASS_FEATURE, **more):
    return {"type": kind, "subType": subject, "value": value, "componentId": of, "componentTypeId": of_type} | more


def beyond_class(name="Cleric", level=3, die=8, features=(), first=True, divisor=1, **more):
    """`features` are (id, name, the level that gives it)."""
    about = {"name": name, "hitDice": die, "canCastSpells": bool(divisor), "spellCastingAbilityId": 5}
    about |= {"spellPrepareType": 1, "spellRules": {"multiClassSpellSlotDivisor": divisor}}
    listed = [{"definition": {"id": number, "name": title, "requiredLevel": at}} for number, title, at in features]
    return {"id": die, "level": level, "isStartingClass": first, "definition": about, "classFeatures": listed} | more


def carried(name, number=1, equipped=True, attuned=False, quantity=1, **about):
    about = {"id": number, "entityTypeId": ITEM, "name": name, "canEquip": True} | about
    return {"definition": about, "equipped": equipped, "isAttuned": attuned, "quantity": quantity}


def export(modifiers=None, **changes):
    """The same cleric, as D&D Beyond gives her."""
    data = {
        "name": "Odile",
        "baseHitPoints": 18,
        "stats": [{"id": number, "value": score} for number, score in enumerate(SCORES.values(), 1)],
        "classes": [beyond_class()],
        "modifiers": {"background": [modifier("proficiency", "medicine")]} | (modifiers or {}),
    }
    return {"success": True, "data": data | changes}


def from_beyond(document):
    return beyond.read_character(Node(document))


def held(entry):
    return [tuple(one.values()) for one in entry.fields.get("remedies", ())]
