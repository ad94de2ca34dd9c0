"""A ready mystery, played with two phones: from a wrong diagnosis, through clues and brewing, to a dosed town."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

# Diagnoses are secret rolls, so the sheets settle them: Bram has no dice, and Mira too many to miss.
MIRA = {"medicine_ranks": 30, "mental": 30, "equipment": ["healers_tools"]}
BRAM = {"mental": 0}
FIRST_CLUE, LAST_CLUE = "fill their jugs below the old sluice", "bogbean root, steeped with charcoal"


def test_a_mystery_is_got_wrong_then_solved_and_its_town_is_dosed(gm_page, new_page, table):
    gm, dialog = gm_page, gm_page.get_by_role("dialog")
    table.do("add_character", name="Mira", max_health=60, **MIRA)
    table.do("add_character", name="Bram", max_health=60, **BRAM)
    mira, bram = new_page(phone=True), new_page(phone=True)
    mira.goto(table.player_link("Mira")["url"])
    bram.goto(table.player_link("Bram")["url"])
    at_the_table = gm.context.new_page()
    at_the_table.goto(table.url)

    def ask(phone, opener, offer):
        phone.get_by_role("button", name=opener).click()
        phone.get_by_role("button", name=f"Ask : {offer}").click()
        at_the_table.get_by_role("button", name="Grant").click()
        expect(at_the_table.get_by_role("button", name="Grant")).to_have_count(0)

    # The GM adds the mystery and starts it, and the phones see the town.
    gm.goto(f"{table.url}library/mysteries/")
    gm.get_by_role("button", name="Add The Eel-Wives' Fever").click()
    gm.get_by_role("link", name="Read it and start it").click()
    gm.get_by_role("button", name="Start the outbreak").click()
    dialog.get_by_role("button", name="Start it").click()
    expect(gm.locator("#show-sick")).to_have_text("8 sick")
    expect(bram.get_by_role("main")).to_contain_text("Fenfolk")

    # Bram gets it wrong, and tells Mira. Only the GM can see that it is wrong.
    table.do("infect", patient="Mira", ailment="Sluice Fever")
    ask(bram, "Treat Mira", "Examine")
    expect(bram.get_by_text("Bram finds that Mira has Marsh Ague.")).to_be_visible()
    bram.get_by_role("button", name="Casebook").click()
    bram.locator("form", has_text="Marsh Ague").get_by_role("button", name="Tell the party").click()
    expect(mira.get_by_role("main")).to_contain_text("Marsh Ague")
    assert "Sluice Fever" not in mira.content() + bram.content()
    bram.reload()

    # Mira looks for herself, and finds the truth and the clues. The GM tells Bram one of them.
    ask(mira, "Treat yourself", "Examine")
    expect(mira.get_by_text("Sluice Fever").first).to_be_visible()
    mira.get_by_role("button", name="Casebook").click()
    expect(mira.get_by_role("dialog")).to_contain_text(LAST_CLUE)
    mira.reload()
    expect(gm.locator("#investigation")).to_contain_text("Known to Mira")
    gm.get_by_role("button", name="Tell the party clue 1").click()
    expect(bram.get_by_text(FIRST_CLUE).first).to_be_visible()
    assert LAST_CLUE not in bram.content()

    # The well is closed, the roots are dug, Mira brews, and she doses the town from her phone.
    gm.get_by_role("button", name="End the exposure").click()
    gm.get_by_role("button", name="Ingredients").click()
    dialog.get_by_label("For how many batches").fill("2")
    expect(dialog).to_contain_text("Mira gets 4 Bogbean root and 2 Charcoal, for 16 doses.")
    dialog.get_by_role("button", name="Give them").click()
    expect(gm.locator("#specifics")).to_contain_text("Mira can brew 2 batches")
    gm.locator("#specifics").get_by_role("button", name="Brew").click()
    expect(dialog).to_contain_text("enough for 8 of the 8 in Fenfolk who need it")
    dialog.get_by_role("button", name="Brew").click()
    expect(gm.locator("#specifics")).to_contain_text("doses")
    ask(mira, "Help Fenfolk", "Dose Fenfolk with Bogbean Bitters")

    expect(gm.locator("#show-cured")).to_have_text("8 cured")
    expect(gm.get_by_label("Closing account")).to_contain_text("8 fell ill, 8 were cured, and 0 died")
    expect(gm.locator("#unchecked")).to_contain_text("If nobody had acted, about")


def test_a_removed_part_of_a_mystery_is_added_again(gm_page, table):
    table.do("add_mystery", mystery="ember-rot")
    table.do("remove_character", patient="The Miller's Boy")
    gm_page.goto(f"{table.url}library/mysteries/ember-rot")
    gm_page.get_by_role("button", name="Add The Miller's Boy").click()
    expect(gm_page.locator("#examine-body")).to_be_visible()
    expect(gm_page.locator("#add-missing")).to_have_count(0)
