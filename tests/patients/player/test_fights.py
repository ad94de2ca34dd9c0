"""A fight as a phone shows it."""

import pytest

from patients.player import initiative
from tests.patients.player.table import TOOLS, Table, words


def hero(user, rules, **more):
    table = Table(user, rules)
    table.do("add_character", name="Bram", max_health=20, **more)
    table.do("add_character", name="Mira", max_health=20, medicine_bonus=5, medicine_ranks=1, equipment=TOOLS)
    return table, table.phone("Bram")


def test_a_phone_shows_the_turn_and_who_is_next(table, mira, bram):
    assert (bram.state["fight"], "Round" in bram.screen) == (None, False)
    table.do("start_fight", order=["Mira", "Bram", "Quillon", "Goblins", "Quillon's hound"])
    assert "Your turn Next: Bram Round 1" in mira.screen
    assert "Mira's turn You are next" in bram.screen
    for _ in range(2):
        table.do("next_turn")
    assert "Someone's turn Next: Goblins" in bram.screen
    order = ["Mira", "Bram", None, "Goblins", None]
    assert bram.state["fight"] == {"order": order, "turn": None, "next": "Goblins", "round": 1, "foes": {}}


def test_initiative_waits_for_the_gm_until_it_is_used(table, mira, bram):
    assert bram.post("initiative", initiative="high").status_code == 400
    bram.post("initiative", initiative="−1")
    mira.post("initiative", initiative="18")
    assert initiative.sent(table.campaign.pk) == {mira.character: 18, bram.character: -1}
    assert "Initiative: Mira 18, Bram -1" in words(table.gm.get(f"{table.url}board"))
    table.do("start_fight", order=["Mira", "Goblins"])
    assert initiative.sent(table.campaign.pk) == {}
    assert mira.post("initiative", initiative="3").status_code == 409
    assert "Send your initiative" in bram.screen
    bram.post("initiative", initiative="9")
    table.do("edit_fight", order=["Goblins", "Mira"])
    assert initiative.sent(table.campaign.pk) == {bram.character: 9}
    table.do("edit_fight", order=["Goblins", "Bram", "Mira"])
    assert initiative.sent(table.campaign.pk) == {}


def test_someone_dying_is_offered_only_a_healer_and_heroic_recovery(user):
    table, bram = hero(user, "pf2e")
    assert "Heroic Recovery" not in bram.screen
    table.do("damage", patient="Bram", amount=20, critical=True)
    assert ("Heroic Recovery Ask for a healer" in bram.screen, "Treat" in bram.screen) == (True, False)
    assert "Heroic Recovery" not in table.phone("Mira").offers("Bram")
    bram.ask("Heroic Recovery", "Bram")
    table.do("advance", by="1 round", dice={"Bram:recovery": [1]})
    assert table.character("Bram").dead
    (grant,) = table.grants().values()
    grant()
    assert (table.character("Bram").status, table.requests()) == ("stable", [])


def test_retching_is_offered_for_a_sickness_that_shows_and_tells_no_dc(user):
    table, bram = hero(user, "pf2e")
    table.do("add_ailment", name="Wyxle Extract", kind="poison", dc=17, effect={"conditions": {"sickened": 1}})
    table.do("infect", patient="Bram", ailment="Wyxle Extract", hidden=True)
    assert "Retch" not in bram.screen + words(bram.get("treatments", patient="Bram"))
    table.do("edit_case", patient="Bram", ailment="Wyxle Extract", hidden=False)
    assert "Retch" in bram.screen
    table.do("retch", patient="Bram", dc=17, dice={"Bram:save": [9]})
    assert "Bram's Fortitude save: rolled 9, failure." in bram.journal


@pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
def test_death_saves_are_marks_and_are_rolled_on_the_phone(user, rules):
    table, bram = hero(user, rules, own_dice=True)
    table.do("start_fight", order=["Mira", "Bram"])
    table.do("damage", patient="Bram", amount=20)
    table.do("next_turn")
    assert "Roll your death save: 1d20" in bram.screen
    assert "You sent 1." in bram.roll(dice="1")["HX-Trigger"]
    page = bram.get("screen").text
    assert ("Death saves: 0 of 3 successes" in page, "Death saves: 2 of 3 failures" in page) == (True, True)
    mira = table.phone("Mira")
    read = bram.screen + words(bram.get("more")) + mira.screen + words(mira.get("treatments", patient="Bram"))
    assert [word for word in ("Dying 1", "SUP", "Rank", "Treat Wounds", "Fortitude", "recovery") if word in read] == []


def test_a_roll_says_what_it_is_for_and_a_receipt_who_is_waited_for(user):
    table, bram = hero(user, "pf2e", own_dice=True)
    table.do("edit_character", name="Mira", own_dice=True)
    table.do("add_character", name="Quillon", max_health=20, npc=True)
    table.do("damage", patients=["Bram", "Quillon"], amount=19)
    table.do("treat_wounds", healer="Mira", patient="Quillon")
    mira = table.phone("Mira")
    assert "Roll your check: 1d20 Treat Wounds on someone · Medicine +5" in mira.screen
    mira.roll(dice="15")
    assert "Roll your healing: 2d8 For someone" in mira.screen
    assert "You rolled" in mira.roll(throw="true")["HX-Trigger"]
    table.do("damage", patient="Bram", amount=1)
    table.do("first_aid", healer="Mira", patient="Bram", treat="stabilize")
    assert "Stabilize on Bram · Medicine +5" in mira.screen
    mira.roll(dice="8")
    table.do("damage", patient="Mira", amount=20)
    table.do("advance", by="1 round")
    assert "You sent 12. Waiting for the others." in bram.roll(dice="12")["HX-Trigger"]


def test_a_roll_against_an_unknown_case_does_not_name_the_treatment(user):
    table, _ = hero(user, "pf2e")
    table.do("edit_character", name="Mira", own_dice=True)
    table.do("add_ailment", name="Wyxle Extract", kind="poison", dc=17, stages=[{"duration": "1 day"}])
    table.do("infect", patient="Bram", ailment="Wyxle Extract")
    table.do("treat_poison", healer="Mira", patient="Bram", ailment="Wyxle Extract")
    assert "1d20 For Bram · Medicine +5" in table.phone("Mira").screen
