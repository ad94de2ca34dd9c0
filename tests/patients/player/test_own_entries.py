"""What a player enters on their own sheet (K5)."""

import pytest

from patients.models import Entry
from tests.patients.player.table import Table, words


def entries(table, how):
    table.do("change_settings", settings={"player_entries": how})


def last_label():
    return Entry.objects.order_by("id").last().label


def test_each_entry_is_a_request_and_is_journalled_under_their_name(table, bram):
    for _ in range(2):
        bram.post("enter", what="damage", amount=" 4 ")
    assert (table.requests(), table.character("Bram").health) == (["4 damage", "4 damage"], 20)
    table.do("edit_character", name="Bram", new_name="Abram")
    next(iter(table.grants().values()))()
    assert (table.requests(), table.character("Abram").wound_damage) == (["4 damage"], 14)
    assert last_label() == "Abram's player: 4 damage to Abram"


def test_one_that_is_sent_again_is_one_request(table, bram):
    for _ in range(2):
        bram.client.post(f"{bram.url}enter", {"what": "heal", "amount": "3"}, headers={"X-Command-Id": "same"})
    assert table.requests() == ["3 healing"]


def test_where_the_gm_allows_it_they_count_at_once(table, bram):
    entries(table, "allow")
    table.do("edit_character", name="Bram", resistances={"fire": 5}, stocks={"Rations": {"left": 3, "max": 4}})
    bram.post("enter", what="damage", amount="7", type="fire", kind="ailment", patient="Mira")
    bram.post("enter", what="heal", amount="1")
    bram.post("enter", what="temp_health", amount="6")
    bram.post("enter", what="use_up", stock="Rations", amount="2")
    me = table.character("Bram")
    assert (me.wound_damage, me.ailment_damage, me.temp_health, me.stocks["Rations"].left) == (11, 0, 6, 1)
    assert (table.requests(), table.character("Mira").hurt) == ([], False)
    assert bram.post("enter", what="use_up", stock="Rations", amount="2").text == "You have only 1 left of Rations."
    assert bram.post("enter", what="add", stock="Rations", amount="4").text == "Rations holds at most 4."


def test_their_healing_does_not_get_past_a_case_that_blocks_it(table, bram):
    entries(table, "allow")
    table.do("add_ailment", name="Jorvath Rot", kind="curse", dc=12, effect={"lasts": "1 day"}, blocks_healing=True)
    table.do("infect", patient="Bram", ailment="Jorvath Rot")
    assert "toast" not in bram.post("enter", what="heal", amount="5")["HX-Trigger"]
    assert table.character("Bram").health == 20


def test_where_the_gm_forbids_it_nothing_is_offered_or_taken(table, bram):
    entries(table, "no")
    assert "Damage" not in words(bram.get("more"))
    assert (bram.post("enter", what="heal", amount="5").status_code, table.requests()) == (409, [])


@pytest.mark.parametrize("amount", ["", "0", "-3", "2d6", "1.5", "9" * 5000])
def test_an_amount_that_is_no_count_is_refused(table, bram, amount):
    answer = bram.post("enter", what="damage", amount=amount)
    assert (answer.status_code, answer.text) == (400, "Type a whole number from 1 to 1,000,000.")


def test_nothing_is_entered_while_the_gm_holds_updates(table, bram):
    table.hold()
    assert bram.post("enter", what="heal", amount="5").status_code == 409


@pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
def test_hit_dice_are_planned_in_a_rest_and_spent_after_it(user, rules):
    table = Table(user, rules)
    table.do("add_character", name="Bram", max_health=60, hit_dice={"d8": 3}, constitution=2)
    table.do("damage", patient="Bram", amount=50)
    bram = table.phone("Bram")
    assert "Hit Dice" not in bram.screen
    assert bram.post("enter", what="rest_dice", amount="1").status_code == 409
    table.do("short_rest", characters=["Bram"], wait=False)
    bram.post("enter", what="rest_dice", amount="1")
    assert "Hit Dice 3 left · 1d8+2 To spend as the rest ends 1" in bram.screen
    table.do("advance", by="1 hour", dice={"Bram:healing": [5]})
    table.do("edit_character", name="Bram", own_dice=True)
    bram.post("enter", what="rest_dice", amount="1")
    assert "Roll your healing: 1d8+2" in bram.screen
    bram.roll(dice="8")
    assert (table.character("Bram").health, table.requests()) == (27, [])
    assert bram.sheet("Bram")["hit_dice_left"] == {"d8": 1}


def test_two_players_who_spend_together_each_spend_one_die(user):
    table = Table(user, "dnd5e")
    for name in ("Ana", "Bram"):
        table.do("add_character", name=name, max_health=60, hit_dice={"d8": 3}, own_dice=True)
        table.do("damage", patient=name, amount=50)
    table.do("short_rest", characters=["Ana", "Bram"])
    ana, bram = table.phone("Ana"), table.phone("Bram")
    ana.post("enter", what="rest_dice", amount="1")
    assert "Try again in a moment" in bram.post("enter", what="rest_dice", amount="1").text
    ana.roll(dice="4")
    bram.post("enter", what="rest_dice", amount="1")
    bram.roll(dice="4")
    assert [phone.sheet(name)["hit_dice_left"] for name, phone in (("Ana", ana), ("Bram", bram))] == [{"d8": 2}] * 2
    assert table.requests() == []
