"""Dialogs that were opened before the table changed."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def test_a_stale_question_is_asked_again_or_closed_and_a_rest_follows(gm_page, gm):
    page, party = gm_page, gm.campaign("dnd5e")
    party.do("add_character", name="Mira", max_health=40)
    party.do("start_fight", order=["Mira", "Ghoul"], foes=[{"name": "Ghoul", "health": 9}])
    page.goto(party.url)
    dialog = page.locator("dialog[open]")
    end_it = dialog.get_by_role("button", name="End the fight")

    page.locator("#end-fight").click()
    expect(end_it).to_be_visible()
    party.do("join_fight", name="Rat", foe={"health": 2})
    end_it.click()
    expect(dialog).to_contain_text("The table changed while this was open")
    expect(dialog.get_by_label("Rat")).to_be_visible()
    end_it.click()
    expect(page.locator("#camp")).to_be_visible()

    party.do("undo")
    page.locator("#end-fight").click()
    expect(end_it).to_be_visible()
    party.do("end_fight")
    end_it.click()
    expect(page.get_by_text("The table has changed since then")).to_be_visible()
    expect(dialog).to_have_count(0)

    page.get_by_label("More at the table").click()
    page.get_by_role("button", name="Short or long rest").click()
    dialog.get_by_role("button", name="Rest", exact=True).last.click()
    expect(page.locator("#latest")).to_contain_text("short rest", ignore_case=True)
