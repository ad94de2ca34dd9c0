"""An injury from the blow to the scar, and the sickbed's dialog."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

SHIN = {
    "name": "Split Shin",
    "part": "leg",
    "grave": True,
    "from": ["glass"],
    "mends_in": "6 weeks",
    "difficulty": 1,
    "festers": "Green Rot",
    "scar": "a pale seam down the shin",
}


def treat(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return page.get_by_role("dialog")


def enter_the_check(page, face):
    """Mira rolls real dice, so that the test can say how each of her checks goes."""
    page.locator("#needs input").first.fill(face)
    page.keyboard.press("Enter")


def test_a_hero_is_maimed_festers_is_operated_on_and_keeps_the_scar(gm_page, new_page, table):
    page = gm_page
    healer = {"medicine_ranks": 1, "medicine_bonus": 5, "equipment": ["healers_tools"], "own_dice": True}
    table.do("add_character", name="Mira", max_health=24, **healer)
    table.do("add_character", name="Bram", max_health=60, fortitude=-20)
    table.do("add_ailment", name="Green Rot", kind="disease", dc=30, effect={"lasts": "2 days"}, symptoms=["a stink"])
    table.do("add_injury", **SHIN)
    page.goto(table.url)
    row = page.locator(".character", has_text="Bram")

    row.get_by_role("combobox").or_(row.get_by_role("textbox")).fill("split shin")
    page.keyboard.press("Enter")
    expect(row).to_contain_text("Split Shin, not dressed")

    dialog = treat(page, "Bram")
    expect(dialog).to_contain_text("keeps it from festering")
    dialog.locator("form", has_text="Dress Injury").get_by_role("button", name="Start and finish").click()
    enter_the_check(page, "3")
    expect(page.locator("#latest")).to_contain_text("failure")

    page.locator("body").press("d")
    expect(row).to_contain_text("Green Rot")

    dialog = treat(page, "Bram")
    operate = dialog.locator("form", has_text="Operate")
    operate.get_by_role("button", name=re.compile("Give")).click()
    expect(operate).to_contain_text("mends it in a week")
    operate.get_by_role("button", name=re.compile("finish")).click()
    enter_the_check(page, "10")
    expect(row).not_to_contain_text("not dressed")

    table.do("edit_character", name="Mira", own_dice=False)
    page.get_by_role("button", name="Patch up").click()
    expect(dialog.get_by_label("Until well")).to_be_checked()
    expect(dialog).to_contain_text(re.compile(r"about\s+7 days.*Chance of a death\s*none", re.S))
    dialog.get_by_role("button", name="Patch up").click()
    expect(page.locator("#latest")).to_contain_text("60 of 60")
    expect(row).not_to_contain_text("Split Shin")

    phone = new_page(phone=True)
    phone.goto(table.player_link("Bram")["url"])
    expect(phone.get_by_role("list", name="Injuries and scars")).to_contain_text("a pale seam down the shin")


def test_patch_up_halts_for_a_fall_goes_on_and_undoes_as_one(gm_page, table):
    page, dialog = gm_page, gm_page.get_by_role("dialog")
    table.do(
        "add_character", name="Mira", max_health=24, medicine_ranks=1, medicine_bonus=30, equipment=["healers_tools"]
    )
    table.do("add_character", name="Bram", max_health=30)
    table.do("damage", patient="Bram", amount=20)
    table.do("bleed", patient="Bram", damage="1")
    table.do(
        "schedule", name="Rockfall", command={"do": "damage", "patient": "Bram", "amount": 25}, **{"in": "5 minutes"}
    )
    page.goto(table.url)

    page.get_by_role("button", name="Patch up").click()
    expect(dialog.get_by_label("Out of danger")).to_be_checked()
    dialog.get_by_text("Wounds healed").click()
    expect(dialog).to_contain_text("It first sees Bram out of danger.")
    dialog.get_by_role("button", name="Patch up").click()
    expect(page.locator("#halted")).to_contain_text("A hero fell.")
    page.get_by_role("button", name="Go on", exact=True).click()
    expect(page.locator("#latest")).to_contain_text("30 of 30")
    page.locator("#undo").click()
    expect(page.locator(".character", has_text="Bram")).to_contain_text("Bleeding")
