"""The table's screen shows what every player may see, and can do nothing (K6)."""

import re

from django.test import Client

from campaigns import tokens
from tests.patients.player.table import BLIGHT, words

FOES = [{"name": "Ghoul", "count": 3, "health": 20}, {"name": "Lurker", "health": 9, "hidden": True}]


def test_the_api_and_the_players_page_give_the_same_link(table, user):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    made = Client().post(f"/api/campaigns/{table.campaign.pk}/screen-link", headers=headers)
    assert made.status_code == 201
    assert made.json()["url"] in table.gm.post(f"{table.url}players/0/code").text
    assert "The party M Mira Unhurt B Bram Hurt" in words(Client().get(made.json()["url"], follow=True))


def test_a_case_shows_once_the_whole_party_knows_it(table, mira):
    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    table.diagnose("Mira", "Bram", BLIGHT["name"])
    screen = table.screen()
    assert "Bram shows violet freckles." in screen.screen and "Zyxwort" not in screen.screen + screen.api().text
    mira.post("share", patient="Bram", ailment=BLIGHT["name"])
    assert "Bram Hurt Zyxwort Blight violet freckles" in screen.screen


def test_foes_are_a_word_and_the_gms_conditions_whatever_the_party_sees_of_each_other(table, mira):
    table.do("change_settings", settings={"party_health": "numbers"})
    table.do("start_fight", order=["Ghoul", "Lurker", "Mira", "Bram"], foes=FOES)
    table.do("damage", patient="Ghoul 1", amount=20)
    table.do("damage", patient="Ghoul 2", amount=13)
    table.do("infect", patient="Ghoul 3", ailment="Wyxle Extract")
    table.do("set_condition", patient="Ghoul 3", condition="held", value=1, save_ends={"dc": 15, "save": "will"})
    for shown in (table.screen(), mira):
        assert "Ghoul 2 Badly hurt Ghoul 3 Unhurt Held Will save ends blue lips Ghoul: 1 dead" in shown.screen
        assert "Lurker" not in shown.screen + shown.api().text
        assert "health" not in shown.sheet("Ghoul 2")
    assert "Round 1 Ghoul's turn Ghoul Mira Bram The party" in table.screen().screen


def test_a_horde_takes_a_few_lines(table):
    table.do("start_fight", order=["Rat", "Mira"], foes=[{"name": "Rat", "count": 200, "health": 4}])
    table.do("damage", patients=["Rat 7", "Rat 9"], amount=1)
    assert table.screen().screen.endswith("Foes Rat × 198 Unhurt Rat 7, 9 Hurt")


def test_it_is_held_with_the_phones(table):
    table.hold()
    table.do("damage", patient="Bram", amount=15)
    screen = table.screen()
    assert "Bram Hurt" in screen.screen
    table.hold(False)
    assert "Bram Badly hurt" in screen.screen


def test_its_link_opens_no_phone_and_can_be_replaced(table):
    screen = table.screen()
    screen.client.cookies["leechbook_player"] = screen.token
    assert screen.client.post(f"/play/{table.campaign.pk}/0/ask").status_code == 404
    shown = table.gm.post(f"{table.url}players/0/code", {"replace": "true"})
    assert (screen.get().status_code, screen.api().status_code) == (404, 401)
    assert Client().get(re.search(r'value="(http[^"]*)"', shown.text)[1], follow=True).status_code == 200
