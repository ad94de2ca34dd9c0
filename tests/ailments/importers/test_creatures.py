"""One creature, written for these tests, as each tool and book lays it out."""

import re
import textwrap

import pytest

from tests.ailments.importers.dnd5e.files import actor
from tests.ailments.importers.files import affliction, creature, item, picked, reading, refusal

BITE = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage, and the target must "
    "succeed on a DC 12 Constitution saving throw or be poisoned for 1 hour."
)
TAIL = "The target must succeed on a DC 11 Strength saving throw or be knocked prone."
SCORES = {"strength": 12, "dexterity": 14, "constitution": 13, "intelligence": 2, "wisdom": 10, "charisma": 4}
PEAT_LURKER = {
    "name": "Peat Lurker", "health": 30, "initiative": 2, "venom": "Peat Lurker Bite",
    "saves": {"strength": 1, "dexterity": 2, "constitution": 3, "intelligence": -4, "wisdom": 0, "charisma": -3},
    "resistances": ["cold"], "weaknesses": ["fire"], "immunities": ["poison", "poisoned"],
}  # fmt: skip
RESISTS = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"

TEXT_2014 = f"""Peat Lurker
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 30 (4d8 + 12)
Speed 20 ft.
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 13 (+1) 2 (−4) 10 (+0) 4 (−3)
Saving Throws Con +3
Damage Vulnerabilities fire
Damage Resistances {RESISTS}
Damage Immunities poison
Condition Immunities poisoned
Challenge 1 (200 XP)
Sure-Footed. It has advantage on Strength saving throws against disease.
Actions
Tail. {TAIL}
Bite. {BITE}
"""
ONE_SCORE_A_LINE = TEXT_2014.replace(
    "STR DEX CON INT WIS CHA\n12 (+1) 14 (+2) 13 (+1) 2 (−4) 10 (+0) 4 (−3)",
    "\n".join(f"{name[:3].upper()}\n{score} ({(score - 10) // 2:+})" for name, score in SCORES.items()),
)
TEXT_2024 = f"""Peat Lurker
Medium Monstrosity, Unaligned
AC 13 Initiative +2 (12)
HP 30 (4d8 + 12)
MOD SAVE MOD SAVE MOD SAVE
Str 12 +1 +1 Dex 14 +2 +2 Con 13 +1 +3
Int 2 −4 −4 Wis 10 +0 +0 Cha 4 −3 −3
Vulnerabilities Fire
Resistances Cold
Immunities Poison; Poisoned
CR 1 (XP 200; PB +2)
Actions
Bite. {BITE}
"""
BREW = f"""## Peat Lurker
*Medium monstrosity, unaligned*
___
**Armor Class** :: 13
**Hit Points** :: 30 (4d8 + 12)
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|12 (+1)|14 (+2)|13 (+1)|2 (-4)|10 (+0)|4 (-3)|
___
**Saving Throws** :: Con +3
**Damage Vulnerabilities** :: fire
**Damage Resistances** :: {RESISTS}
**Damage Immunities** :: [poison](rules.md#poison)
**Condition Immunities** :: [[Conditions#Poisoned|poisoned]]
**Challenge** :: 1 (200 XP)
___
### Actions
***Tail.*** {TAIL}
:
***Bite.*** {BITE}
"""
OLD_BREW = "___\n" + textwrap.indent(
    BREW.replace("\n**A", "\n- **A").replace("\n**H", "\n- **H").replace(" ::", "").replace("\n:\n", "\n\n"),
    "> ",
    lambda line: True,
)
YAML = f"""name: Peat Lurker
hp: 30
stats: [12, 14, 13, 2, 10, 4]
saves:
  - con: +3
damage_vulnerabilities: fire
damage_resistances: {RESISTS}
damage_immunities: poison
condition_immunities: "[[poisoned]]"
actions:
  - name: Bite
    desc: "{BITE}"
"""
OPEN5E_V1 = SCORES | {
    "name": "Peat Lurker", "type": "Monstrosity", "hit_points": 30, "constitution_save": 3, "wisdom_save": None,
    "damage_vulnerabilities": "fire", "damage_resistances": RESISTS, "damage_immunities": "poison",
    "condition_immunities": "poisoned", "reactions": None, "actions": [{"name": "Bite", "desc": BITE}],
}  # fmt: skip
OPEN5E_V2 = {
    "name": "Peat Lurker", "hit_points": 30, "ability_scores": SCORES, "saving_throws": {"constitution": 3},
    "initiative_bonus": 2, "actions": [{"name": "Bite", "desc": BITE}],
    "resistances_and_immunities": {
        "damage_vulnerabilities": [{"name": "Fire"}], "damage_resistances_display": RESISTS,
        "damage_resistances": [{"name": "Cold"}, {"name": "Slashing"}], "damage_immunities": [{"name": "Poison"}],
        "condition_immunities": [{"name": "Poisoned"}],
    },
}  # fmt: skip
FIVE_ETOOLS = {name[:3]: score for name, score in SCORES.items()} | {
    "name": "Peat Lurker", "hp": {"average": 30}, "save": {"con": "+3"}, "vulnerable": ["fire"], "immune": ["poison"],
    "resist": ["cold", {"resist": ["piercing", "slashing"], "note": "from nonmagical attacks"}],
    "conditionImmune": ["poisoned"],
    "action": [{"name": "Bite {@recharge 5}", "entries": [
        "{@atkr m} {@hit 4}. {@h}6 ({@damage 1d8 + 2}) Piercing damage. {@actSave con} {@dc 12}. {@actSaveFail} The "
        "target has the {@condition Sick|XPHB|Poisoned} condition for 1 hour."
    ]}],
}  # fmt: skip


def as_a_row(line):
    row = "|" + line[0].replace(" ", "|").replace("−", "--") + "|"
    return f"\n|{'|' * 12}\n|{'-|' * 12}\n{row}" if line[0].startswith("Str") else f"{row}\n"


LAYOUTS = {
    "2014": TEXT_2014,
    "2014 from a web page": ONE_SCORE_A_LINE,
    "2014 from a PDF": "\n".join(textwrap.fill(line, 50) for line in TEXT_2014.split("\n")),
    "2014 with gaps": TEXT_2014.replace("\n", "\r\n\r\n"),
    "2014 with colons": TEXT_2014.replace("Points ", "Points: ").replace("ities ", "ities: "),
    "2024": TEXT_2024,
    "homebrewery 2024": "{{monster,frame\n## " + re.sub(r"(?m)^((?:Str|Int) .*)", as_a_row, TEXT_2024) + "}}",
    "dice roller": BREW.replace("6 (1d8 + 2)", "`dice:1d8+2|avg|text(6)` (`1d8 + 2`)"),
    "homebrewery": "{{monster,frame\n" + BREW + "}}\n",
    "old homebrewery": OLD_BREW,
    "obsidian": f"---\ntags: [monster]\n---\n# Peat Lurker\n```ad-statblock\ntitle: Peat Lurker\n{BREW[15:]}```\n^id",
    "fantasy statblocks": f"# Notes\n```statblock\n{YAML}```",
    "front matter": f"---\nstatblock: true\n{YAML}---\nIt lurks.",
    "bare yaml": YAML,
    "open5e v1": OPEN5E_V1,
    "open5e v2": {"count": 1, "results": [OPEN5E_V2]},
    "5etools": {"monster": [FIVE_ETOOLS]},
    "5etools alone": FIVE_ETOOLS,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_fifth_edition_creature_in_any_layout(layout):
    found = reading(LAYOUTS[layout], "dnd5e")
    assert [entry.fields for entry in found.creatures] == [PEAT_LURKER]
    assert [picked(entry, "name", "dc", "effect", "reminder") for entry in found.ailments] == [
        ("Peat Lurker Bite", 12, {"conditions": {"poisoned": 1}, "lasts": "1 hour"}, None)
    ]


def test_what_a_creature_loses_is_named():
    notes = " ".join(reading(TEXT_2014, "dnd5e").creatures[0].notes)
    assert "slashing from nonmagical attacks" in notes and "left out: Tail." in notes


@pytest.mark.parametrize("text", [TEXT_2014, BREW])
def test_several_creatures_in_one_text(text):
    found = reading(text + "\n" + text.replace("Peat Lurker", "Giant Newt").replace("30 (", "9 ("), "dnd5e")
    assert [picked(entry, "name", "health", "venom") for entry in found.creatures] == [
        ("Peat Lurker", 30, "Peat Lurker Bite"),
        ("Giant Newt", 9, "Giant Newt Bite"),
    ]


def test_a_breath_is_no_venom():
    found = reading(TEXT_2014.replace(BITE[: BITE.index("must")], "Each creature in a cone "), "dnd5e")
    assert len(found.ailments) == 1 and "venom" not in found.creatures[0].fields


PATHFINDER = """Reed Eel Creature 3
N Medium Animal
Perception +8; darkvision
AC 18; Fort +9, Ref +7, Will –1
HP 41; Immunities death effects, paralyzed, poison; Weaknesses fire 5; Resistances physical 3 (except silver, gold)
Speed 10 feet
Melee [one-action] jaws +11 (agile), Damage 1d8+4 piercing plus eel venom
Eel Venom (poison) Saving Throw DC 17 Fortitude; Stage 1 1d6 poison damage (1 round)
"""
PATHFINDER_YAML = """```statblock
layout: Basic Pathfinder 2e Layout
name: Reed Eel
modifier: 8
armorclass:
  - name: AC
    desc: "18; __Fort__: +9 (1d20+9); __Ref__: +7, __Will__: -1"
health:
  - name: HP
    desc: "41; __Immunities__ paralyzed, poison; __Weaknesses__ fire 5; __Resistances__ physical 3"
attacks:
  - name: Melee
    desc: "jaws +11; __Damage__ 1d8+4 piercing plus eel venom"
abilities_bot:
  - name: Eel Venom
    desc: "`pf2:1` ([[poison]]) __Saving Throw__ DC 17 [[Fortitude]] save <br> <br>
      __Stage 1__ 1d6 poison damage (1 round)"
```"""


@pytest.mark.parametrize(
    "text",
    [
        PATHFINDER,
        PATHFINDER.replace("; ", "\n"),
        PATHFINDER.replace("Reed Eel ", "REED EEL\n"),
        "# " + PATHFINDER.replace("Eel Venom (poison) ", "```ad-embed-ability\ntitle: Eel Venom\n[poison](a.md)\n\n"),
        PATHFINDER_YAML,
    ],
)
def test_a_pathfinder_creature(text):
    found = reading(text)
    assert found.creatures[0].fields == {
        "name": "Reed Eel", "health": 41, "fortitude": 9, "reflex": 7, "will": -1, "initiative": 8,
        "venom": "Eel Venom",
        "immunities": ["paralyzed", "poison"], "weaknesses": {"fire": 5}, "resistances": {"physical": 3},
    }  # fmt: skip
    assert [entry.name for entry in found.ailments] == ["Eel Venom"]


def test_a_creature_from_another_game_keeps_what_fits():
    lurker = reading(TEXT_2014, "standard").creatures[0]
    assert picked(lurker, "fortitude", "reflex", "will", "saves", "resistances") == (3, 2, 0, None, None)
    assert "work differently in that game, and were left out: cold." in " ".join(lurker.notes)
    in_pool = reading(PATHFINDER, "pool")
    assert (len(in_pool.creatures), in_pool.ailments) == (1, []) and "Eel Venom runs on stages" in in_pool.notes[0]
    assert "venom" not in in_pool.creatures[0].fields


def test_a_foundry_creature_comes_both_ways():
    jaws = item("melee", "Jaws", attackEffects={"value": ["widows-dram"]})
    found = reading(creature(jaws, affliction()))
    assert picked(found.creatures[0], "name", "health", "fortitude", "venom") == ("Reed Eel", 41, 9, "Widow's Dram")
    assert found.characters[0].fields["npc"]
    fifth = reading(actor() | {"type": "npc"}, "dnd5e")
    assert fifth.creatures[0].fields["health"] == fifth.characters[0].fields["max_health"]


def test_a_stat_block_that_only_names_a_creature_says_so():
    assert "only names Goblin" in refusal("```statblock\nmonster: Goblin\n```", "dnd5e")
