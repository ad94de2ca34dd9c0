"""The commands for groups and for nursing them, with no database."""

import pytest

from tests.rules.table import PLAGUE, TOOLS, Table

FEVER = {"name": "Marsh Ague", "kind": "disease", "dc": 15, "stages": [{"duration": "1 day"}]}


def ward(rules="standard"):
    table = Table(rules)
    table.add("Mira", medicine_ranks=2, equipment=TOOLS, sup=9)
    table.add("Bram")
    table.do("add_crowd", name="Villager", count=3, max_health=20)
    return table


def orders(table, name):
    return [(order.action, order.per_day) for order in table[name].orders]


@pytest.mark.parametrize(
    ("rules", "actions"),
    [
        ("standard", ["diagnose", "cure", "treat_symptoms"]),
        ("pool", ["diagnose", "cure", "treat_symptoms"]),
        ("pf2e", ["diagnose", "treat_disease"]),
    ],
)
def test_nursing_gives_the_orders_of_the_rule_set(rules, actions):
    table = ward(rules)
    table.do("nurse", group="villager", healers=["Mira"], per_day=5)
    assert orders(table, "Mira") == [(action, 5) for action in actions]


def test_a_staged_disease_brings_treat_disease_for_the_trained():
    table = ward()
    table.do("add_ailment", **FEVER)
    table.infect("Villager 2", "Marsh Ague")
    table.do("nurse", group="Villager", healers=["Mira", "Bram"])
    assert table["Mira"].treatment.patients == [table["Villager 2"].number]
    assert [action for action, _ in orders(table, "Bram")] == ["diagnose", "cure", "treat_symptoms"]


def test_nursing_starts_at_once_and_ends_as_one():
    table = ward()
    table.infect("Villager 1", PLAGUE)
    table.do("add_order", healer="Mira", action="cure", group="Villager", per_day=1)
    table.do("nurse", {"Mira:check": [{"hits": 2}, {"hits": 4}, {"hits": 1}]}, group="Villager", healers=["Mira"])
    case = table.case("Villager 1", PLAGUE)
    assert (case.diagnosed_by, case.cure_hits, case.help) == ([table["Mira"].number], 4, 1)
    assert orders(table, "Mira") == [("cure", 12), ("diagnose", 12), ("treat_symptoms", 12)]
    table.do("end_nursing", group="VILLAGER")
    assert orders(table, "Mira") == []
    table.refused("not_applicable", "end_nursing", group="Villager")


def test_nursing_needs_a_group_and_a_living_healer():
    table = ward()
    table.refused("invalid", "nurse", group="Nowhere", healers=["Mira"])
    table.refused("invalid", "nurse", group="Villager", healers=[])
    table.do("set_status", patient="Mira", status="dead")
    table.refused("incapacitated", "nurse", group="Villager", healers=["Bram", "Mira"])


def test_a_groups_exposure_follows_those_who_join_and_leave():
    table = ward()
    table.do("expose", group="Villager", ailment=PLAGUE, ongoing=True)
    table.do("join_group", group="villager", patients=["Bram", "Villager 1"])
    assert (table["Bram"].groups, len(table["Bram"].exposures)) == (["Villager"], 1)
    table.refused("not_applicable", "join_group", group="Villager", patients=["Bram"])
    table.do("leave_group", group="VILLAGER", patients=["Bram"])
    assert table.sheet("Bram", "groups", "exposures") == ([], [])
    table.refused("not_applicable", "leave_group", group="Villager", patients=["Bram"])


def test_whoever_leaves_their_crowds_group_leaves_the_crowd():
    table = ward()
    table.do("leave_group", group="Villager", patients=["Villager 1"])
    table.edit("Villager 2", groups=["Ward"])
    table.do("join_group", group="Ward", patients=["Villager 3"])
    assert [one.name for one in table.game.cast.everyone() if one.crowd] == ["Villager 3"]


def test_removing_a_crowd_leaves_the_others_in_its_group():
    table = ward()
    table.do("join_group", group="Villager", patients=["Bram"])
    table.do("remove_crowd", name="villager")
    assert [one.name for one in table.game.cast.everyone()] == ["Mira", "Bram"]
    table.refused("invalid", "remove_crowd", name="Villager")
