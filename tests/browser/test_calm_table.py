"""The table shows little at rest, a whole fight at once, and explains itself."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

VISIBLE_CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => control.ariaLabel || control.textContent.trim())"""
HEROES = ["Mira", "Bram", "Wren", "Oswin"]


def test_a_plain_table_of_four_has_at_most_36_controls(gm_page, table):
    page = gm_page
    for name in HEROES:
        table.do("add_character", name=name, max_health=30, medicine_ranks=2, equipment=["healers_tools"], sup=2)
    table.player_link("Mira")
    page.goto(table.url)
    controls = page.evaluate(VISIBLE_CONTROLS)
    assert len(controls) <= 36, controls

    for name in HEROES[:2]:
        table.do("damage", patient=name, amount=5)
    expect(page.get_by_role("button", name="Roll penalty")).to_have_text(["Roll penalty for Bram"])
    controls = page.evaluate(VISIBLE_CONTROLS)
    assert len(controls) <= 36, controls

    expect(page.get_by_role("button", name="Expose")).to_be_hidden()
    page.get_by_label("Select Wren").check()
    expect(page.get_by_role("button", name="Expose")).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.locator("#undo > span").evaluate("label => label.scrollHeight <= label.clientHeight + 1")


def test_the_demo_can_be_played_from_its_three_things_on_a_touch_screen(new_page, server):
    page = new_page(server.account(), phone=True)
    page.goto("/")
    page.get_by_role("button", name="Open the demo").tap()
    things = page.get_by_role("form", name="Three things to try")
    expect(things.get_by_role("listitem")).to_contain_text(["Stop Bleeding", "Treat on Wren's row", "potion"])

    page.locator(".character", has_text="Wren").locator(".health-bar").tap()
    expect(page.locator(".explanation")).to_contain_text("The stripes are")
    page.locator(".term", has_text="SUP").first.tap()
    expect(page.locator(".explanation")).to_contain_text("Supplies")
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("button", name="Stop Bleeding: Mira").tap()
    expect(page.locator("#latest")).to_contain_text("Mira tries to stop Bram's bleeding")
    page.get_by_role("button", name="Treat Bram").tap()
    page.get_by_role("form", name="Healing Draught").get_by_role("button", name="Use").tap()
    expect(page.locator("#latest")).to_contain_text("Healing Draught")
    things.get_by_role("button").tap()
    expect(things).to_have_count(0)
    page.reload()
    expect(things).to_have_count(0)


def test_eight_foes_and_five_heroes_fit_and_are_run_from_the_keyboard(gm_page, gm):
    page, keys, table = gm_page, gm_page.keyboard, gm.campaign("dnd5e")
    heroes = [*HEROES, "Sister Annelise"]
    for name in heroes:
        table.do("add_character", name=name, max_health=30, medicine_ranks=1)
    foes = [
        {"name": "Ghoul", "count": 4, "health": 9},
        {"name": "Rat", "count": 3, "health": 30, "saves": {"dexterity": 2}},
    ]
    table.do("start_fight", order=[*heroes, "Ghoul", "Rat", "Ogre"], foes=[*foes, {"name": "Ogre", "health": 59}])
    table.do("bleed", patient="Bram", damage="1")
    page.goto(table.url)
    expect(page.locator(".character")).to_have_count(13)
    expect(page.locator("#order .seat").last).to_be_in_viewport(ratio=1)

    keys.press("Shift+Digit6")
    keys.type("-9\nn")
    expect(page.locator("#turn")).to_contain_text("Bram's turn")
    expect(page.locator(".fallen summary")).to_have_text("1 dead")
    for key in ("Shift+Digit8", "ArrowDown", "Shift+ArrowDown"):
        keys.press(key)
    keys.type("-10 fire dc 30 dex\n")
    expect(page.locator(".saves tbody tr")).to_contain_text(["Rat 1", "Rat 2"])
    expect(page.locator(".saves tbody tr").first).to_contain_text("−10")

    table.do("set_condition", patient="Ogre", condition="blinded", value=1, duration="3 rounds")
    page.get_by_label("End Blinded · 3 rounds").click()
    expect(page.locator("#latest")).to_contain_text("Blinded")
    expect(page.locator(".chip", has_text="Blinded")).to_have_count(0)
    page.get_by_label("More for Ogre").click()
    page.get_by_role("button", name="Save as a creature").click()
    expect(page.get_by_role("button", name="Undo Save Ogre")).to_be_visible()

    keys.press("Shift+F")
    page.get_by_role("dialog").get_by_label("Ghoul 1").check()
    keys.press("Enter")
    expect(page.locator("#others .name")).to_have_text(["Ghoul 1"])
    assert "Ogre" in table.state["creatures"]
