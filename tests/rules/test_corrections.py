"""Adding characters, and all that the GM can correct (C6)."""

import pytest

from rules.events import CaseCorrected, Corrected
from rules.time.durations import DAY, HOUR, WEEK
from tests.rules.table import FOOD, PLAGUE, Table, pool


def test_an_edit_changes_only_what_it_names_and_says_so(t):
    t.edit("mira", sup=2, equipment=["Trauma Kit"], own_dice=True, new_name="Myra")
    assert t.sheet("MYRA", "sup", "medicine_ranks", "equipment") == (2, 1, ["trauma_kit"])
    assert t.events(Corrected)[0].text == (
        "SUP from 5 to 2; own dice from no to yes; gets a trauma kit, and no longer has healer's tools; "
        "renamed from Mira"
    )
    t.refused("invalid", "edit_character", name="Mira")
    t.refused("invalid", "edit_character", name="Myra", new_name="BRAM")


def test_a_renamed_healer_keeps_their_treatment(t):
    t.treat("treat_wounds", wait=False)
    t.edit("Mira", new_name="Myra")
    t.advance("10 minutes", {"Myra:check": [15], "Bram:healing": [1, 1]})


def test_a_new_maximum_keeps_the_damage_and_settles_the_status(t):
    t.edit("Bram", max_health=50)
    assert t.sheet("Bram", "status", "wound_damage") == ("dying", 50)
    t.edit("Bram", max_health=60)
    assert t.sheet("Bram", "status", "health") == ("dying", 0)
    t.refused("invalid", "edit_character", name="Bram", ailment_damage=11)


def test_only_a_revival_brings_back_the_dead(t):
    t.do("set_status", patient="Bram", status="dead")
    t.edit("Bram", max_health=200)
    assert t.sheet("Bram", "status", "health") == ("dead", 0)
    t.refused("not_applicable", "set_status", patient="Bram", status="dead")
    t.do("set_status", patient="Bram", status="alive", health=7)
    assert (t.sheet("Bram", "status", "health", "died_of"), t.events(Corrected)[0].text) == (
        ("alive", 7, None),
        "revived",
    )


def test_a_crowd_is_numbered_npcs_in_one_group(t):
    t.do("add_crowd", name="Guard", count=3, max_health=6, physical=1, groups=["Town"])
    guards = t.game.cast.group("guard")
    assert [guard.name for guard in guards] == ["Guard 1", "Guard 2", "Guard 3"]
    assert t.sheet("Guard 3", "npc", "physical", "groups") == (True, 1, ["Guard", "Town"])
    t.refused("invalid", "add_crowd", name="GUARD", count=1, max_health=6)


def test_a_campaign_holds_10000_characters():
    t = Table()
    t.do("add_crowd", name="Citizen", count=10_000, max_health=6)
    t.refused("invalid", "add_character", name="One More", max_health=6)


def test_clearing_the_dead_spares_player_characters_and_takes_a_crowd_only_by_name(t):
    t.refused("not_applicable", "clear_dead")
    t.add("Wolf", npc=True, hurt=30)
    t.do("add_crowd", name="Rat", count=2, max_health=1)
    t.hurt("Rat 1", 1)
    t.do("set_status", patient="Bram", status="dead")
    assert [one.name for one in t.do("clear_dead").cast.everyone()] == ["Mira", "Bram", "Rat 1", "Rat 2"]
    assert [one.name for one in t.do("clear_dead", group="Rat").cast.everyone()] == ["Mira", "Bram", "Rat 2"]


def test_a_removed_healers_cooldown_stays_and_their_name_is_free(t):
    t.treat("treat_wounds", {"Mira:check": [10]})
    t.do("remove_character", patient="Mira")
    t.add("Mira", medicine_ranks=1, equipment=["healers_tools"])
    t.cannot("cooldown", "treat_wounds")


def test_timers_stand_still_on_the_bench(t):
    t.treat("treat_wounds", {"Mira:check": [10]})
    t.infect("Bram", FOOD)
    t.do("bleed", patient="Bram", damage="1")
    t.do("bench", patient="Bram")
    assert t.advance("1 week").dice.rolls == t.do("expose", patient="Bram", ailment=PLAGUE).dice.rolls == []
    t.cannot("not_applicable", "treat_wounds")
    t.do("bench", patient="Bram", benched=False)
    bram = t["Bram"]
    assert [due - WEEK for due in (bram.bleeding.due, bram.cases[0].due, bram.healing_due)] == [606, 600 + HOUR, WEEK]
    assert t.cannot("cooldown", "treat_wounds").until == WEEK + HOUR


def test_the_gm_sets_a_pool_cases_interval(t):
    case = {"patient": "Mira", "ailment": PLAGUE}
    t.refused("not_applicable", "edit_case", intervals=1, **case)
    t.refused("not_applicable", "end_case", **case)
    t.do("infect", **case)
    for wrong in ({"intervals": 14}, {"stage": 1}):
        t.refused("invalid", "edit_case", **case, **wrong)
    t.do("edit_case", intervals=13, next_in="1 hour", revealed=True, **case)
    (told,) = t.events(CaseCorrected)
    assert (told.case.name, told.intervals, told.next_in, told.revealed, told.stage) == (PLAGUE, 13, 3600, True, None)
    assert t.case("Mira", PLAGUE).known_to(t["Bram"].number)
    t.advance("1 hour", {"Mira:mortality": pool(0, 5)})
    assert t.ailments("Mira") == []


def test_setting_a_stage_enters_it_and_ends_an_onset(t):
    case = {"patient": "Mira", "ailment": "Venom"}
    t.add_staged_ailment(onset="1 day", stages=[{}, {"damage": "4", "duration": "2 days"}])
    t.do("infect", **case)
    for wrong in ({"intervals": 1}, {"stage": 3}):
        t.refused("invalid", "edit_case", **case, **wrong)
    t.do("edit_case", stage=2, **case)
    assert (t.stage("Mira"), t["Mira"].health, t.case("Mira", "Venom").due) == (2, 26, 2 * DAY)


@pytest.mark.parametrize("status", ["dying", "stable", "dead"])
def test_a_healer_must_be_on_their_feet(t, status):
    t.do("set_status", patient="Mira", status=status)
    t.cannot("incapacitated", "treat_wounds", override=True)
