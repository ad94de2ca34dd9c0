import json

import pytest
from playwright.sync_api import expect

from tests.ailments.importers.dnd5e.files import actor, beyond_class, export, spell
from tests.browser.test_importing import DROP

pytestmark = pytest.mark.once


def roll(phone, face):
    phone.get_by_role("button", name=str(face), exact=True).click()
    phone.get_by_role("button", name="Send").click()


def test_a_party_is_imported_fights_rests_and_travels_with_a_disease(gm_page, gm, phone):
    page, dialog, table = gm_page, gm_page.get_by_role("dialog"), gm.campaign("dnd5e")
    fighter = export(name="Garrick", baseHitPoints=22, classes=[beyond_class("Fighter", die=10, divisor=0)])
    files = {"odile.json": json.dumps(actor(spell("Healing Word"))), "garrick.json": json.dumps(fighter)}

    def garrick():
        return table.state["characters"]["Garrick"]

    page.goto(f"{table.url}import/")
    page.evaluate(DROP, files)
    expect(page.get_by_role("article", name="Garrick")).to_contain_text("Max HP")
    page.get_by_role("button", name="Import ticked").click()
    page.get_by_role("link", name="Go to the table").click()
    table.do("edit_character", name="Garrick", own_dice=True)
    phone.goto(table.player_link("Garrick")["url"])
    row = page.locator(".character", has_text="Garrick")
    expect(row).to_contain_text("own dice")

    # Garrick falls, and rolls two death saves on his phone.
    page.get_by_role("button", name="Fight", exact=True).click()
    dialog.get_by_label("Who fights").fill("ghouls 20, Garrick 15, Odile 10")
    dialog.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_role("button", name="Next: Garrick")).to_be_visible()
    row.get_by_label("Damage or heal").fill("-30 slashing")
    page.keyboard.press("Enter")
    expect(row).to_contain_text("Dying")
    page.get_by_role("button", name="Next: Garrick").click()
    expect(phone.get_by_text("Roll your death save")).to_be_visible()
    roll(phone, 7)
    expect(row.get_by_role("img", name="0 of 3 successes, 1 of 3 failures")).to_be_visible()
    page.get_by_role("button", name="Next: Odile").click()
    page.get_by_role("button", name="Next: ghouls").click()
    page.get_by_role("button", name="Next: Garrick").click()
    roll(phone, 12)
    expect(phone.get_by_role("img", name="1 of 3 successes")).to_be_visible()

    page.get_by_role("button", name="Next: Odile").click()
    expect(page.get_by_role("button", name="Next: ghouls")).to_be_visible()
    row.get_by_role("button", name="Treat Garrick").click()
    word = dialog.get_by_role("form", name="Healing Word")
    word.locator("summary").first.click()
    with page.expect_response(lambda response: "/offer" in response.url):
        word.get_by_label("Level").select_option("1")
    expect(word).to_contain_text("2d4+3")
    word.get_by_role("button", name="Use").click()
    expect(row).not_to_contain_text("Dying")
    healed = garrick()["health"]
    assert 5 <= healed <= 11
    assert garrick()["death_saves"] == {"successes": 0, "failures": 0}
    assert table.state["characters"]["Odile"]["stocks"]["Level 1 slots"]["left"] == 2
    page.get_by_role("button", name="End fight").click()
    expect(page.get_by_role("button", name="Camp")).to_be_visible()

    page.get_by_label("More at the table").click()
    page.get_by_role("button", name="Short or long rest").click()
    dialog.get_by_label("Garrick's Hit Dice").select_option("2")
    dialog.get_by_role("button", name="Rest", exact=True).last.click()
    roll(phone, 6)
    expect(phone.get_by_label("What the die shows")).to_have_value("")
    roll(phone, 3)
    expect(page.locator("#clock")).to_contain_text("09:00")
    assert (garrick()["health"], garrick()["hit_dice_left"]) == (healed + 6 + 2 + 3 + 2, {"d10": 1})

    # No save can end this disease, so the week's course is certain.
    table.do("edit_character", name="Garrick", own_dice=False)
    table.do(
        "add_ailment",
        **{"name": "Fen Shivers", "kind": "disease", "dc": 40, "symptoms": ["chattering teeth"], "onset": "1 day"},
        effect={"conditions": {"poisoned": 1}},
        repeat={"every": "1 day"},
    )
    expect(row).not_to_contain_text("own dice")
    row.locator(".pick").check()
    page.locator("#afflict").click()
    dialog.locator("[name=ailment]").select_option("Fen Shivers")
    dialog.get_by_label("Garrick").check()
    dialog.get_by_role("button", name="Go ahead").click()
    expect(row).to_contain_text("Fen Shivers")
    page.get_by_label("More at the table").click()
    page.get_by_role("button", name="Travel").click()
    dialog.get_by_label("Days", exact=True).fill("7")
    dialog.get_by_role("button", name="Set out").click()
    expect(page.locator("#clock")).to_contain_text("Day 8")
    expect(row).to_contain_text("Poisoned")
    assert (garrick()["health"], garrick()["hit_dice_left"]) == (28, {"d10": 3})
    expect(phone.locator("main")).to_contain_text("chattering teeth", ignore_case=True)
    assert "Fen Shivers" not in phone.content()
