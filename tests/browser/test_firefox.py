"""The GM's and the phone's main paths in Firefox."""

import pytest

from tests.browser.firefox import firefox
from tests.browser.webdriver import ENTER
from tests.servers import PASSWORD

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def fox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def party(table):
    table.do(
        "add_character", name="Mira", max_health=24, medicine_ranks=2, medicine_bonus=30, equipment=["healers_tools"]
    )
    table.do("add_character", name="Bram", max_health=60)
    return table


def test_a_gm_wounds_treats_undoes_and_runs_a_fight(fox, gm, party):
    fox.call("SetWindowRect", width=1366, height=900)
    fox.open(f"{gm.server.url}/sign-in/")
    fox.type("[name=username]", gm.username)
    fox.type("[name=password]", PASSWORD + ENTER)
    fox.shows("Your campaigns")
    fox.open(party.url)
    bram = ".character:has([value=Bram])"

    fox.type(f"{bram} [name=change]", "-50" + ENTER)
    fox.shows("10 / 60", bram)
    fox.tap(f"{bram} .name")
    fox.shows("Treat Wounds", "#dialog")
    fox.tap("#dialog .primary")
    fox.shows("Treat Wounds", "#undo")
    assert party.state["characters"]["Bram"]["health"] > 10
    fox.tap("#undo")
    fox.shows("10 / 60", bram)

    party.do("start_fight", order=["Ghoul", "Mira", "Bram"], foes=[{"name": "Ghoul", "count": 2, "health": 9}])
    fox.shows("Ghoul 2")
    fox.tap("#next-turn")
    fox.shows("Mira's turn")
    assert fox.faults == []


def test_a_phone_follows_the_game_and_enters_a_wound(fox, party):
    party.do("change_settings", settings={"player_entries": "allow"})
    fox.call("SetWindowRect", width=450, height=900)
    fox.open(party.player_link("Mira")["url"])
    fox.shows("24 of 24")
    party.do("damage", patient="Bram", amount=40)
    fox.shows("Badly hurt", "#party")
    fox.tap("#more")
    fox.type("#amount", "9")
    fox.tap("[value=damage]")
    fox.shows("15 of 24")
    fox.tap("#treat-me")
    fox.shows("Treat Wounds", "dialog")
    assert fox.faults == []
