"""Real dice and quick hands, where only a browser shows what happens."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


@pytest.fixture
def page(gm_page, table):
    healer = {"medicine_ranks": 2, "medicine_bonus": 7, "equipment": ["healers_tools"], "own_dice": True}
    table.do("add_character", name="Mira", max_health=20, **healer)
    table.do("add_character", name="Bram", max_health=60)
    for amount in (30, 1, 2, 7):
        table.do("damage", patient="Bram", amount=amount)
    gm_page.goto(table.url)
    return gm_page


def health(page):
    return page.locator(".character", has_text="Bram").locator(".points").last


def start_treating(page):
    page.get_by_role("button", name="Treat Bram").click()
    offer = page.get_by_role("form", name="Treat Wounds")
    offer.locator("summary").click()
    offer.get_by_label("DC", exact=True).select_option("15")
    expect(offer.locator(".chance")).to_have_text("65%")
    offer.get_by_role("button", name="Start and finish").click()
    expect(page.get_by_label("Mira: check")).to_be_focused()


def while_the_server_is_slow(page, path, act):
    held = []
    page.route(f"**/{path}", lambda route: held.append(route), times=1)
    with page.expect_request(f"**/{path}"):
        act()
    page.evaluate("0")  # lets the route's handler run
    held[0].continue_()


def test_rolls_typed_ahead_of_the_tray_count_and_one_too_many_is_named(page):
    start_treating(page)
    while_the_server_is_slow(page, "tray", lambda: page.keyboard.type("10\n4 5\n6\n"))
    expect(health(page)).to_have_text("29 / 60")
    expect(page.locator(".toast", has_text="“6” was not used")).to_be_visible()


def test_dice_typed_after_a_failed_check_are_no_shortcuts(page, table):
    start_treating(page)
    page.keyboard.type("2\n")
    expect(page.locator("#tray")).to_have_count(0)
    revision = table.state["revision"]
    page.keyboard.type("25\n")
    expect(page.locator(".toast", has_text="“25” was not used")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert table.state["revision"] == revision
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_refused_roll_gets_the_keys_back(page):
    start_treating(page)
    while_the_server_is_slow(page, "tray", lambda: page.keyboard.type("44\n4 5"))
    expect(page.locator(".toast", has_text="“4 5” was not used")).to_be_visible()
    page.keyboard.type("10\n")
    expect(page.get_by_label("Mira: healing for Bram")).to_be_focused()


def test_quick_presses_of_undo_all_count(page):
    def press():
        page.locator("#undo").dblclick()
        page.keyboard.press("u")

    while_the_server_is_slow(page, "do", press)
    expect(health(page)).to_have_text("30 / 60")


def test_undo_asks_before_it_cancels_a_roll_and_ctrl_z_is_the_fields(page):
    start_treating(page)
    page.keyboard.type("1")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    page.keyboard.type("10\n")
    expect(page.get_by_label("Mira: healing for Bram")).to_be_focused()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.locator("#undo").click()
    page.get_by_role("button", name="Keep waiting").click()
    page.locator("#undo").click()
    page.get_by_role("button", name="Cancel it and go ahead").click()
    expect(page.locator("#tray")).to_have_count(0)
    expect(health(page)).to_have_text("27 / 60")


def test_a_toast_keeps_clear_of_undo(page):
    page.locator("#undo").evaluate("it => Object.assign(it.style, {position: 'fixed', bottom: '20px', left: '48%'})")
    page.evaluate("htmx.trigger(document.body, 'toast', {text: 'Bram takes 7 damage, and so does everyone else.'})")
    box = page.locator("#toasts").bounding_box()
    assert box["y"] + box["height"] <= page.locator("#undo").bounding_box()["y"]


def test_a_tray_that_came_behind_a_dialog_gets_the_keys_when_that_closes(gm_page, new_page, gm, table):
    table.do("add_character", name="Mira", max_health=20, own_dice=True)
    table.do("bleed", patient="Mira", damage="1")
    other = new_page(gm)
    for page in (gm_page, other):
        page.goto(table.url)
    gm_page.locator(".character .treat").click()
    expect(gm_page.get_by_role("dialog")).to_be_visible()
    other.keyboard.press("r")
    expect(gm_page.locator("#tray")).to_be_attached()
    gm_page.keyboard.press("Escape")
    expect(gm_page.get_by_label("Mira: flat check")).to_be_focused()
