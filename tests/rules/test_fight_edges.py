"""Where the rules for blows, conditions, injuries and the schedule meet each other."""

import pytest

from patients.wording.sentences import sentence
from rules.events import ConditionGiven, Corrected, FoesJoined, Hurt, ScheduleCame
from tests.rules.table import TOOLS, Table

DEXTERITY = {"dc": 12, "save": "dexterity"}


def party(rules, **settings):
    t = Table(rules, **settings)
    t.add("Ana")
    t.add("Cy")
    return t


def ghouls(t, **more):
    t.do("start_fight", order=["Ghoul", "Ana", "Cy"], foes=[{"name": "Ghoul", "count": 2, "health": 20} | more])


def test_a_foes_cause_reads_as_theirs():
    t = party("pf2e")
    ghouls(t)
    t.do("damage", patient="Cy", amount=4, by="Ghoul 1", cause="a rusty blade")
    assert t.events(Hurt)[0].cause == "Ghoul 1's rusty blade"


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e"])
def test_ailment_damage_draws_no_grave_injury(rules):
    t = party(rules, grave_injuries="falling")
    t.do("damage", patient="Cy", amount=30, kind="ailment", type="fire")
    assert (t["Cy"].status, t["Cy"].injuries) == ("dying", [])


def test_a_draw_with_nothing_left_is_no_error():
    t = party("pf2e")
    t.do("add_injury", name="Shard", part="arm", grave=True, **{"from": ["glass"]})
    for _ in range(2):
        t.do("injure", patient="Cy", type="glass")
    assert len(t["Cy"].injuries) == 1
    assert sentence(t.game.events[0]).startswith("Nothing is drawn for Cy")


def test_a_failed_save_never_lowers_a_condition():
    t = party("pf2e")
    t.do("set_condition", patient="Cy", condition="sickened", value=3)
    t.do("set_condition", {"Cy:save": [2]}, patient="Cy", condition="sickened", save={"dc": 15, "save": "will"})
    assert t.conditions("Cy") == {"sickened": 3}


def test_a_duration_waits_for_the_turn_of_a_giver_who_fell_and_moved():
    t = party("pf2e")
    t.do("start_fight", order=["Goblins", "Ana", "Orcs", "Cy"])
    for _ in range(3):
        t.do("next_turn")
    t.do("set_condition", patient="Ana", condition="inspired", duration="1 round")
    for _ in range(3):
        t.do("next_turn")
    t.hurt("Cy", 30)
    seen = []
    for _ in ("Goblins", "Ana", "Cy"):
        t.do("next_turn")
        seen.append("inspired" in t.conditions("Ana"))
    assert seen == [True, True, False]


def test_an_unknown_name_is_refused_before_the_rules_say_no():
    t = party("dnd5e")
    t.hurt("Ana", 60)
    t.refused("invalid", "set_condition", patient="Nobody", condition="blessed", held_by="Ana")
    t.refused("invalid", "set_condition", patient="Nobody", condition="prone", until={"turn_of": "Cy", "at": "end"})
    t.refused("invalid", "damage", patient="Ana", amount=1, saved=["Nobody"])
    t.refused("invalid", "damage", patient="Ana", amount=1, ailment="Nothing")


def test_timed_exhaustion_halves_and_kills_as_any_does():
    t = party("dnd5e_2014")
    t.do("set_condition", patient="Ana", condition="exhaustion", value=4, duration="1 hour")
    t.do("set_condition", patient="Cy", condition="exhaustion", value=6, duration="1 hour")
    assert (t["Ana"].full_health, t["Cy"].status) == (15, "dead")
    t.advance("1 hour")
    assert t.sheet("Ana", "health", "full_health") == (15, 30)


def test_a_typed_total_needs_no_bonus_dice():
    t = party("dnd5e")
    t.edit("Cy", own_dice=True)
    t.do("set_condition", patient="Cy", condition="blessed", save_bonus="1d4")
    t.do("damage", {"Cy:save": [{"total": 12}]}, patient="Cy", amount=8, save=DEXTERITY)
    assert t["Cy"].health == 26


@pytest.mark.parametrize("dead", ["Ana", "Mira"])
def test_a_scheduled_rest_passes_over_the_dead_in_its_treatment(dead):
    t = party("standard")
    t.add("Mira", medicine_ranks=4, equipment=TOOLS, sup=5)
    for name in ("Ana", "Cy"):
        t.edit(name, exhaustion=1)
    care = {"healer": "Mira", "patients": ["Ana", "Cy"]}
    rest = {"do": "short_rest", "characters": ["Ana", "Cy", "Mira"], "treat_exhaustion": care, "wait": False}
    t.do("schedule", name="Noon", command=rest, **{"in": "1 hour"})
    t.do("set_status", patient=dead, status="dead")
    t.advance("1 hour")
    assert t["Cy"].rest and bool(t["Mira"].treatment) == (dead == "Ana")


def test_the_schedule_follows_the_rename_of_a_listener():
    t = party("standard")
    t.add_pool_ailment(clues=[{"depth": 1, "text": "It smells of eels."}])
    clue = {"do": "tell_clue", "ailment": "Rot", "clue": 1, "to": ["Cy"]}
    t.do("schedule", name="Rumour", command=clue, **{"in": "1 hour"})
    t.edit("Cy", new_name="Cyrus")
    t.advance("1 hour")
    assert not t.events(ScheduleCame)[0].refusal
    assert t["Cyrus"].known_clues and not t["Ana"].known_clues


def test_foes_rounds_and_equipment_are_told_as_a_table_says_them():
    t = party("dnd5e")
    ghouls(t, count=4)
    assert sentence(t.events(FoesJoined)[0]) == "Ghoul 1 to Ghoul 4 appear, with 20 HP each."
    t.do("set_condition", patient="Cy", condition="prone", duration="2 rounds", held_by="Ana")
    assert sentence(t.events(ConditionGiven)[0]) == "Cy is Prone for 2 rounds, held by Ana."
    t.edit("Ana", equipment=TOOLS)
    t.edit("Ana", equipment=[*TOOLS, "surgeons_kit", "operating_place"])
    told = t.events(Corrected)[0]
    assert (told.text, told.plainly) == ("gets a surgeon's kit and a place to operate", True)


@pytest.mark.parametrize("foe", [{}, {"health": 5, "venom": "No Such Venom"}])
def test_an_invalid_foe_comes_before_there_being_no_fight_to_join(foe):
    t = party("pf2e")
    t.refused("invalid", "join_fight", name="Nameless Thing", foe=foe)
    t.refused("invalid", "join_fight", name="Ana", foe={"health": 5})
    t.refused("not_applicable", "join_fight", name="Nameless Thing", foe={"health": "2d6"})
