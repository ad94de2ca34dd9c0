"""Malformed commands, limits, what a rule set lacks, and which refusal comes first."""

import pytest

from rules.commands import parse
from rules.refusal import Refusal
from tests.rules.table import FOOD, PLAGUE, TOOLS, Table


@pytest.mark.parametrize("fields", [None, [], "advance", {}, {"do": 7}, {"do": "dance"}, {"do": "\ud800"}])
def test_what_is_no_command(fields):
    with pytest.raises(Refusal) as caught:
        parse(fields)
    assert caught.value.code == "invalid"


@pytest.mark.parametrize(
    "command, fields, field",
    [
        *(("damage", {"patient": "Bram", "amount": n}, "amount") for n in (0, -4, 1.5, True, "ten", 1_000_001)),
        ("damage", {"patient": "Nobody", "amount": 1}, "patient"),
        ("damage", {"patient": "Bram", "amount": 1, "kind": "psychic"}, "kind"),
        ("damage", {"patient": "Bram", "amount": 1, "colour": "red"}, "colour"),
        ("heal", {"amount": 1}, "patients"),
        ("heal", {"patient": "Bram", "group": "Party", "amount": 1}, "patients"),
        ("bleed", {"patient": "Bram", "damage": "101d6"}, "damage"),
        ("bleed", {"patient": "Bram", "damage": "1d4-4"}, "damage"),
        ("set_condition", {"patient": "Bram", "condition": "clumsy", "value": -1}, "value"),
        ("set_condition", {"patient": "Bram", "condition": "dying", "value": 1}, "condition"),
        ("expose", {"group": "Nuns", "ailment": PLAGUE}, "group"),
        ("infect", {"patient": "Bram", "ailment": "Ennui"}, "ailment"),
        ("treat_wounds", {"healer": "Mira"}, "patient"),
        ("first_aid", {"healer": "Mira", "patient": "Bram", "treat": "both"}, "treat"),
        *(("add_character", {"name": name, "max_health": 5}, "name") for name in (" bram ", "", "a\0b", "x" * 121)),
        *(("add_character", {"name": "Cy", "max_health": n}, "max_health") for n in (0, 1_000_001)),
        ("add_character", {"name": "Cy", "max_health": 5, "powers": ["Flight"]}, "powers"),
        ("add_crowd", {"name": "Rat", "max_health": 5, "count": 0}, "count"),
    ],
)
def test_a_bad_field_is_named(t, command, fields, field):
    assert list(t.refused("invalid", command, **fields).fields) == [field]


def test_a_broken_character_in_a_message_is_refused_in_words(t):
    assert t.refused("invalid", "advance", by="\ud800").message == "Some text holds a broken Unicode character."


def test_proficiency_stops_at_legendary(pf):
    pf.refused("invalid", "edit_character", name="Mira", medicine_ranks=5)


PAIR = {"healer": "Mira", "patient": "Bram"}
STAGED = {"name": "New", "kind": "venom", "dc": 15, "stages": [{}]}
POOL = {"name": "New", "kind": "other", "mortality": 1, "transmission": 1, "difficulty": 1}


@pytest.mark.parametrize(
    "rules, command, fields",
    [
        *(("pool", command, PAIR) for command in ("treat_wounds", "battle_medicine", "forensics")),
        *(("pool", command, PAIR | {"ailment": FOOD}) for command in ("treat_poison", "treat_disease")),
        *(("pool", command, {"characters": ["Bram"]}) for command in ("short_rest", "long_rest")),
        ("pool", "first_aid", PAIR | {"treat": "stop_bleeding"}),
        ("pool", "lore", {"healer": "Mira", "dc": 10}),
        ("pool", "bleed", {"patient": "Bram", "damage": "1"}),
        ("pool", "add_ailment", STAGED),
        ("standard", "battle_medicine", PAIR),
        ("standard", "full_hour", {"healer": "Mira"}),
        ("standard", "day_of_rest", {"characters": ["Bram"]}),
        *(("pf2e", command, PAIR | {"ailment": "Venom"}) for command in ("cure", "treat_symptoms")),
        ("pf2e", "use_power", PAIR | {"power": "Surgery"}),
        ("pf2e", "short_rest", {"characters": ["Bram"]}),
        ("pf2e", "add_power", {"name": "Mend", "treats": "wound_damage"}),
        ("pf2e", "add_ailment", POOL | {"interval": "1 day", "max_intervals": 1}),
    ],
)
def test_what_a_rule_set_lacks(rules, command, fields):
    t = Table(rules)
    t.add("Mira", medicine_ranks=1, equipment=TOOLS)
    t.add("Bram", hurt=5)
    if rules == "pf2e":
        t.add_staged_ailment()
    assert " has no " in t.refused("not_applicable", command, **fields).message


def test_a_lacking_action_comes_after_bad_names_and_an_unfit_healer(pools):
    pools.cannot("invalid", "treat_poison", ailment="Ennui")
    pools.refused("invalid", "add_ailment", **STAGED | {"name": FOOD})
    pools.edit("Mira", powers=["Trauma Care", "Healing Touch"], wound_damage=1)
    pools.treat("use_power", patient="Mira", power="Trauma Care", wait=False)
    pools.cannot("busy", "treat_wounds")
    pools.refused("busy", "short_rest", characters=["Bram", "Mira"])
    pools.hurt("Mira", 10)
    pools.cannot("incapacitated", "treat_wounds")


def test_where_several_apply_the_first_in_the_table_is_given(t):
    t.infect("Bram", FOOD)
    t.treat("treat_poison", ailment=FOOD)
    t.edit("Mira", own_dice=True)
    t.cannot("needs_roll", "treat_poison", ailment=FOOD, override=True)
    t.infect("Mira", FOOD)
    attempt = {"healer": "Mira", "patients": ["Bram"], "ailment": FOOD}
    for code, trouble, fields in [
        ("cooldown", None, {}),
        ("supplies", {"do": "edit_character", "name": "Mira", "sup": 0}, {}),
        ("equipment", {"do": "edit_character", "name": "Mira", "equipment": []}, {}),
        ("too_many", None, {"patients": ["Bram", "Mira"]}),
        ("untrained", {"do": "edit_character", "name": "Mira", "medicine_ranks": 0}, {}),
        ("not_applicable", {"do": "set_status", "patient": "Bram", "status": "dead"}, {}),
        ("busy", {"do": "forensics", "wait": False, **PAIR}, {}),
        ("incapacitated", {"do": "set_status", "patient": "Mira", "status": "stable"}, {}),
        ("invalid", None, {"dice": {"Mira:check": [21]}}),
    ]:
        if trouble:
            t.play(trouble)
        attempt |= fields
        t.refused(code, "treat_poison", **attempt)
