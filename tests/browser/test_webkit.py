"""The phone's main path in the engine of an iPhone."""

import pytest

from tests.browser.webkit import webkit

POTION = "Healing Potion (Minor)"
TOO_WIDE = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
# An iPhone zooms in on a field whose letters are under 16 px, and stays there.
SMALL_FIELDS = """return [...document
  .querySelectorAll("input:not([type=hidden], [type=checkbox], [type=file]), select")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => field.name)"""


@pytest.fixture
def iphone(tmp_path):
    with webkit(tmp_path) as browser:
        yield browser


@pytest.mark.once
def test_an_evening_on_an_iphone(gm, iphone):
    table = gm.campaign("pf2e")
    table.do("change_settings", settings={"player_actions": "allow", "player_entries": "allow"})
    table.do("add_character", name="Mira", max_health=24, medicine_ranks=2, equipment=["healers_tools"], own_dice=True)
    table.do("add_character", name="Bram", max_health=30)
    table.do("give_remedy", character="Mira", remedy=POTION, count=2)
    iphone.open(table.player_link("Mira")["url"])
    iphone.shows("24 of 24")

    table.do("start_fight", order=["Goblins", "Mira"])
    iphone.shows("You are next")
    iphone.tap("#more")
    iphone.type("#amount", "9")
    assert iphone.run(SMALL_FIELDS) == []
    table.do("next_turn")
    iphone.shows("Your turn")
    iphone.tap("[value=damage]")
    iphone.shows("15 of 24")

    iphone.tap("#treat-me")
    iphone.shows(f"{POTION} Heals 1d8", "dialog")
    assert iphone.run(SMALL_FIELDS) == []
    assert iphone.run("return document.activeElement.tagName") == "H2"  # on a list, an iPhone would open its picker
    iphone.tap("[name=offer][value^=use_remedy]")
    iphone.shows("Roll your healing: 1d8")
    iphone.tap("[data-face='6']")
    table.do("damage", patient="Bram", amount=20)
    iphone.shows("Badly hurt", "#party")
    assert iphone.run(TOO_WIDE) == 0
    iphone.tap(".pad .primary")
    iphone.shows("21 of 24")
    iphone.shows(f"{POTION} 1", "#stocks")

    iphone.tap("#ask-for-a-healer")
    iphone.shows("A healer for Mira Waiting")
    iphone.tap("#journal")
    iphone.shows("Mira regains 6 health.", "dialog")
    assert iphone.faults == []
    iphone.call("Refresh")
    iphone.shows("21 of 24")
