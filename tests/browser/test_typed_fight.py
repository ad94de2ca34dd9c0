"""A whole fight by the keyboard alone, followed on the table's screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def test_six_foes_from_one_line_with_a_fireball_a_held_foe_and_a_venom(gm_page, gm, new_page):
    table = gm.campaign("dnd5e")
    table.do("add_character", name="Mira", max_health=40, saves={"constitution": -20})
    table.do("add_character", name="Bram", max_health=60, saves={"constitution": -20})
    venom = {"conditions": {"poisoned": 1}, "lasts": "1 hour"}
    table.do("add_ailment", name="Web Venom", kind="venom", dc=11, effect=venom)
    table.do("add_creature", name="Spider", health=30, venom="Web Venom")
    screen = new_page()
    screen.goto(table.gm.call("POST", f"{table.api}/screen-link")["url"])
    gm_page.goto(table.url)
    keys, line = gm_page.keyboard, gm_page.locator("#row-field-line")

    def field(name):
        return gm_page.get_by_label(f"Damage or heal {name}", exact=True)

    def sheet(name):
        return table.state["characters"][name]

    keys.press("f")
    expect(gm_page.locator("#fight-order")).to_be_focused()
    keys.type("Mira 18, 4 ghouls 15 hp60, spider 11, ogre 10 (59 hp) wis-9, Bram 9")
    expect(gm_page.locator("#entrants")).to_contain_text("4 foes, 60 HP each")
    keys.press("Enter")
    expect(gm_page.locator(".character.foe")).to_have_count(6)
    expect(screen.locator("body")).to_contain_text("Ghoul")

    # The fireball asks once for the save that the ghouls were never given.
    keys.press("Shift+Digit1")
    keys.press("ArrowDown")
    for _ in range(3):
        keys.press("Shift+ArrowDown")
    expect(gm_page.locator(".pick:checked")).to_have_count(4)
    keys.type("-8d6 fire dc 15 dex\n")
    expect(field("Ghoul 4")).to_have_value("-8d6 fire dc 15 dex, Ghoul +0")
    keys.type("+2\n")
    expect(gm_page.locator(".pick:checked")).to_have_count(0)
    assert all(sheet(f"Ghoul {number}")["health"] < 60 for number in range(1, 5))
    assert sheet("Ghoul 3")["saves"]["dexterity"] == 2

    expect(field("Ghoul 4")).to_have_value("")
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    keys.type("paralyzed dc 15 wis save ends by mi")
    expect(line).to_contain_text("held by Mira")
    keys.press("Enter")
    expect(screen.locator("body")).to_contain_text("paralyzed", ignore_case=True)

    expect(field("Ogre")).to_have_value("")
    keys.press("ArrowDown")
    keys.type("raging for 1 minute\n")
    expect(line).to_contain_text("Enter adds this new condition")
    keys.press("Enter")
    expect(field("Bram")).to_have_value("")
    keys.type("-8 spid")
    expect(line).to_contain_text("Spider")
    keys.press("Tab")
    expect(line).to_contain_text("carrying Web Venom")
    keys.press("Enter")
    expect(field("Bram")).to_have_value("")
    assert "Web Venom" in sheet("Bram")["ailments"] and "raging" in sheet("Bram")["conditions"]

    # A blow that breaks Mira's concentration frees the ogre.
    keys.press("Shift+Digit1")
    keys.type("-5 ghoul 2\n")
    expect(screen.locator("body")).not_to_contain_text("paralyzed", ignore_case=True)
    keys.press("n")
    expect(gm_page.locator("#turn")).to_contain_text("Ghoul")
    expect(screen.locator("body")).not_to_contain_text("Web Venom")
