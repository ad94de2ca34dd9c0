"""Small files in each format, written for these tests."""

import json

import pytest

from ailments.importers import read
from rules.refusal import Refusal

EEL_VENOM = (
    "Reed Eel Venom (poison) Saving Throw DC 17 Fortitude; Onset 1 round; Maximum Duration 6 rounds; "
    "Stage 1 1d6 poison damage and clumsy 1 (1 round); Stage 2 2d6 poison damage, clumsy 2, and flat-footed (1 round); "
    "Stage 3 as stage 2, and the victim can't swim (1d4 rounds)"
)
ASH_LUNG = """Ash Lung
Mortality: 2
Transmission: 3, airborne
Diagnostic Difficulty: 4
Interval: 1 day, 8 max
Symptoms: Grey spit, wheezing
"""
ROSTER = "name,max_health,medicine_ranks\nZoë,30,2\nBram,22,0\n"
VENOM_HTML = (
    "<p><strong>Saving Throw</strong> @Check[fortitude|dc:19]</p>"
    "<p><strong>Maximum Duration</strong> 4 rounds</p>"
    "<p><strong>Stage 1</strong> @Damage[1d8[poison]] damage (1 round)</p>"
)


def reading(source, rules="pf2e"):
    text = source if isinstance(source, str | bytes) else json.dumps(source)
    return read(text if isinstance(text, bytes) else text.encode(), "paste.txt", rules)


def ailment(source, rules="pf2e"):
    (entry,) = reading(source, rules).ailments
    return entry


def character(source, rules="pf2e"):
    (entry,) = reading(source, rules).characters
    return entry


def refusal(source, rules="pf2e"):
    with pytest.raises(Refusal) as raised:
        reading(source, rules)
    return raised.value.message


def picked(entry, *names):
    return tuple(entry.fields.get(name) for name in names)


def item(kind, name="Thing", **system):
    return {"type": kind, "name": name, "system": system}


def affliction(html=VENOM_HTML, name="Widow's Dram", traits=("poison",)):
    return item("consumable", name, description={"value": html}, traits={"value": list(traits)})


def creature(*items):
    saves = {"fortitude": {"value": 9}, "reflex": {"value": 7}, "will": {"value": 4}}
    totals = {"attributes": {"hp": {"max": 41}}, "details": {"level": {"value": 3}}, "saves": saves}
    return item("npc", "Reed Eel", **totals) | {"items": list(items)}


def pathbuilder(**changes):
    """Level 3, with Con +2, Dex +1 and Wis +4."""
    build = {
        "name": "Mira",
        "level": 3,
        "abilities": {"dex": 12, "con": 14, "wis": 18},
        "attributes": {"ancestryhp": 8, "classhp": 8, "bonushp": 0, "bonushpPerLevel": 1},
        "proficiencies": {"fortitude": 2, "reflex": 2, "will": 4, "medicine": 4},
        "feats": [["Battle Medicine", None, "Skill Feat", 1], ["Assurance", "Medicine", "Skill Feat", 2]],
        "equipment": [["Healer's Toolkit", 1]],
    }
    return {"success": True, "build": build | changes}


def actor(*items, level=5, **system):
    """At level 5, with Con +3, Dex +1 and Wis +4, half-way to +5."""
    boosts = {"1": ["con", "wis", "dex", "str"], "5": ["con", "wis", "str", "int"], "10": ["wis", "con"]}
    fixed = {"0": {"value": ["con"]}, "1": {"value": ["str", "wis"], "selected": "wis"}}
    own = [
        item("ancestry", hp=10, boosts=fixed, flaws={"0": {"value": ["cha"]}}),
        item("background", boosts={"0": {"value": ["wis", "int"], "selected": "wis"}}),
        item("class", hp=8, keyAbility={"value": ["wis"]}, savingThrows={"fortitude": 1, "reflex": 1, "will": 2}),
    ]
    system = {"details": {"level": {"value": level}}, "build": {"attributes": {"boosts": boosts}}} | system
    return item("character", "Odo", **system) | {"items": [*own, *items]}
