"""Updating a page in place, where only a browser shows what happens."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def test_giving_a_first_remedy_and_closing_the_dialog_leaves_the_tab_alive(gm_page, table):
    page = gm_page
    for name in ("Mira", "Bram"):
        table.do("add_character", name=name, max_health=20)
    page.goto(table.url)
    page.get_by_role("button", name="Bram", exact=True).click()
    page.locator("#tab-sheet").click()
    page.locator("#kit-give_remedy summary").click()
    form = page.locator("#form-give_remedy")
    form.locator("[name=remedy]").select_option(label="Healing Draught")
    form.locator("[name=count]").fill("1")
    form.get_by_role("button").click()
    expect(page.locator("#kit-stocks")).to_contain_text("Healing Draught")
    page.keyboard.press("Escape")

    page.get_by_label("Damage or heal Bram").fill("-7")
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text("Bram takes 7 damage")


def test_a_row_that_changes_places_keeps_the_focus_and_what_is_typed(gm_page, table):
    page = gm_page
    for name in ("Mira", "Bram", "Pip"):
        table.do("add_character", name=name, max_health=20)
    table.do("start_fight", order=["Mira", "Bram", "Pip"])
    page.goto(table.url)
    field = page.get_by_label("Damage or heal Bram")
    field.press_sequentially("-1")

    for order, digit in ((["Mira", "Pip", "Bram"], "2"), (["Bram", "Mira", "Pip"], "3")):
        table.do("edit_fight", order=order)
        expect(page.locator("#order .name")).to_have_text(order)
        page.keyboard.type(digit)
    expect(field).to_have_value("-123")
