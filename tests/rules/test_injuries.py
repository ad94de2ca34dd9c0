"""Drawing injuries, and their course (W1 to W4, W6)."""

import pytest

from rules import events as e
from rules.body import injuries
from rules.rule_sets import RULE_SETS
from rules.time.durations import DAY, WEEK
from tests.rules.table import Table, pool

SHIN = {"name": "Shin", "part": "leg", "grave": True, "from": ["glass"], "conditions": {"lame": 1}}
SHIN |= {"mends_in": "1d4 weeks", "difficulty": 3, "festers": "Rot", "scar": "a limp"}


def ward(rules="standard", **settings):
    t = Table(rules, **settings)
    t.add("Bram")
    if rules == "pool":
        t.add_pool_ailment("Rot")
    else:
        t.do("add_ailment", name="Rot", kind="disease", dc=12, effect={"lasts": "9 days", "damage": "1d4"})
    t.do("add_injury", **SHIN)
    return t


def add_cuts(t, *names):
    for name in names:
        t.do("add_injury", name=name, part="arm", **{"from": ["glass"]})


def borne(t, name="Bram"):
    return [injuries.entry(t.game, injury).name for injury in t[name].injuries]


def dress(t):
    injuries.dress(t.game, t["Bram"], t["Bram"].injuries[0])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_starters_cover_every_part_and_the_common_types(rules):
    starter = RULE_SETS[rules].starter
    has_light_ones = RULE_SETS[rules].has("wound_penalties")
    for grave in (True, False) if has_light_ones else (True,):
        entries = [injury for injury in starter.injuries if injury.grave == grave]
        assert len(entries) >= 24
        assert {injury.part for injury in entries} == {"head", "torso", "arm", "leg"}
        for type in ("slashing", "piercing", "bludgeoning", "fire", "cold", "acid"):
            assert any(type in injury.caused_by for injury in entries)
        assert any(not injury.caused_by for injury in entries)
    assert all(injury.grave for injury in starter.injuries) != has_light_ones
    assert {injury.festers for injury in starter.injuries} - {None} <= {ailment.name for ailment in starter.ailments}


def test_a_draw_takes_the_largest_parts_type_and_leaves_out_what_they_have():
    t = ward("pool")
    add_cuts(t, "Palm", "Brow", "Chin")
    t.do("injure", patient="Bram", injury="Palm")
    parts = [{"amount": 1, "type": "fire"}, {"amount": 2, "type": "glass"}]
    lost = {"Bram:penalty": pool(3, 3), "Bram:soak": pool(0, 3)}
    t.do("damage", lost | {"Bram:injury": [2]}, patient="Bram", parts=parts)
    t.do("damage", lost | {"Bram:injury": []}, patient="Bram", parts=parts)
    t.do("damage", lost | {"Bram:injury": []}, patient="Bram", parts=parts)
    assert (borne(t), t["Bram"].wound_penalties) == (["Palm", "Chin", "Brow"], 4)


def test_the_oldest_light_injury_goes_once_they_outnumber_the_penalties():
    t = ward()
    add_cuts(t, "Palm", "Brow", "Chin")
    for name in ("Shin", "Palm", "Brow", "Chin"):
        t.do("injure", patient="Bram", injury=name)
    t.edit("Bram", wound_penalties=4)
    t.do("change_tally", patient="Bram", tally="wound_penalties", by=-1)
    assert len(borne(t)) == 4
    t.do("change_tally", patient="Bram", tally="wound_penalties", by=-1)
    t.do("end_injury", patient="Bram", injury="Chin")
    assert (borne(t), t["Bram"].wound_penalties) == (["Shin", "Brow"], 1)


@pytest.mark.parametrize("kind, drawn", [("wound", ["Palm"]), ("ailment", [])])
def test_an_offered_penalty_draws_only_for_a_wound(kind, drawn):
    t = ward(wound_penalties="remind")
    add_cuts(t, "Palm")
    t.do("damage", patient="Bram", amount=2, type="glass", kind=kind)
    t.do("roll_penalty", {"Bram:penalty": pool(2, 2), "Bram:soak": pool(0, 3)}, patient="Bram")
    assert borne(t) == drawn


@pytest.mark.parametrize(
    "setting, blow, maimed",
    [
        ("never", {"amount": 30, "critical": True}, False),
        ("falling", {"amount": 30}, True),
        ("falling", {"amount": 29, "critical": True}, False),
        ("falling", {"amount": 60}, False),
        ("falling_or_critical", {"amount": 1, "critical": True}, True),
        ("falling_or_critical", {"amount": 1}, False),
    ],
)
def test_the_setting_says_which_blows_maim(setting, blow, maimed):
    t = ward("pf2e", grave_injuries=setting)
    t.do("damage", patient="Bram", type="glass", **blow)
    assert borne(t) == ["Shin"] * maimed


def test_one_blow_maims_once_and_neither_an_ailment_nor_a_plain_npc_is_counted():
    t = ward("pf2e", grave_injuries="falling_or_critical")
    t.add("Oda", max_health=1)
    t.add("Guard", npc=True)
    t.do("damage", patients=["Bram"], amount=30, critical=True)
    t.do("damage", patients=["Guard"], amount=1, critical=True)
    t.infect("Oda", "Rot", {"Oda:damage": [1]})
    assert [len(t[name].injuries) for name in ("Bram", "Guard", "Oda")] == [1, 0, 0]


def test_what_cannot_be_given_is_refused():
    t = ward("dnd5e")
    t.do("injure", patient="Bram", injury="shin")
    t.refused("not_applicable", "injure", patient="Bram", injury="Shin")
    t.refused("invalid", "injure", patient="Bram", injury="Sore Soul")
    t.refused("not_applicable", "add_injury", name="Graze", part="arm")
    for wrong in ({"part": "tail"}, {"mends_in": "soon"}, {"difficulty": 6}, {"festers": "Ennui"}, {"grave": False}):
        t.refused("invalid", "add_injury", **SHIN | {"name": "Other"} | wrong)
    t.do("start_fight", order=["Rat"], foes=[{"name": "Rat", "health": 3}])
    t.refused("not_applicable", "injure", patient="Rat", injury="Shin")


def test_immunity_keeps_an_injurys_condition_off():
    t = ward()
    t.edit("Bram", immunities=["lame"])
    t.do("injure", patient="Bram", injury="Shin")
    assert t.conditions("Bram") == {}


@pytest.mark.parametrize("rules", ["pool", "pf2e"])
def test_it_festers_each_full_day_until_it_is_dressed(rules):
    t = ward(rules)
    t.do("injure", patient="Bram", injury="Shin")
    t.advance("49 hours", through=True)
    assert [event.time for event in t.events(e.InjuryFestered)] == [DAY, 2 * DAY]
    dress(t)
    t.advance("3 days", through=True)
    assert t.events(e.InjuryFestered) == []


def test_renaming_and_retiring_lose_nothing():
    t = ward()
    t.do("injure", patient="Bram", injury="Shin")
    t.do("edit_injury", name="Shin", new_name="Split Shin", retired=True, scar="a stiff leg")
    t.do("edit_ailment", ailment="Rot", name="Green Rot")
    t.advance("1 day", {"Bram:save": [2]})
    assert (borne(t), t.conditions("Bram"), t.ailments("Bram")) == (["Split Shin"], {"lame": 1}, ["Green Rot"])
    t.refused("invalid", "edit_injury", name="Split Shin", grave=False)
    dress(t)
    t.advance("4 weeks")
    assert (borne(t), [(scar.text, scar.part) for scar in t["Bram"].scars]) == ([], [("a stiff leg", "leg")])
    t.do("remove_scar", patient="Bram", scar="A stiff leg")
    assert t["Bram"].scars == []


def test_the_bench_and_death_stop_its_timers():
    t = ward()
    t.do("injure", patient="Bram", injury="Shin")
    t.do("bench", patient="Bram")
    t.advance("1 week")
    t.do("bench", patient="Bram", benched=False)
    assert t["Bram"].injuries[0].festers_at == WEEK + DAY
    t.do("set_status", patient="Bram", status="dead")
    t.advance("1 week")
    t.do("set_status", patient="Bram", status="alive")
    assert t["Bram"].injuries[0].festers_at == 2 * WEEK + DAY
