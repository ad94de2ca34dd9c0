import json

from playwright.sync_api import expect

from tests.ailments.importers.files import pathbuilder

POTION = "Healing Potion (Minor)"
FONT = {"name": "Cleric Font", "spellcastingType": "prepared", "perDay": [0, 0, 4], "spells": []}


def test_a_cleric_from_import_to_the_next_morning(gm_page, gm, phone):
    page, table = gm_page, gm.campaign("pf2e")
    cleric = json.dumps(pathbuilder(spellCasters=[FONT], specials=["Healing Font"]))
    page.goto(f"{table.url}import/")
    file = {"name": "mira.json", "mimeType": "application/json", "buffer": cleric.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Import ticked").click()
    expect(page.get_by_text("Imported Mira.")).to_be_visible()
    table.do("add_character", name="Bram", max_health=90)
    table.do("give_remedy", character="Bram", remedy=POTION, count=2)

    def left(name, stock):
        return table.state["characters"][name]["stocks"][stock]["left"]

    page.goto(table.url)
    field = page.locator("#party > li", has_text="Bram").get_by_role("textbox")
    field.fill("-90")
    field.press("Enter")
    expect(page.locator("#urgent")).to_contain_text("Heal, rank 2: Mira, about 25")
    page.get_by_role("button", name="Treat Bram").click()
    page.get_by_role("form", name="Heal", exact=True).get_by_role("button", name="Use").click()
    expect(page.locator("#latest")).to_contain_text("Bram comes round.")
    assert left("Mira", "Healing Font") == 3

    phone.goto(table.player_link("Bram")["url"])
    phone.locator("#treat-me").click()
    phone.get_by_role("button", name=POTION).click()
    page.get_by_role("button", name="Grant").click()
    expect(phone.locator("#stocks")).to_contain_text(f"{POTION} 1")

    page.locator("#patch-up").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Mira: Healing Font").check()
    expect(dialog).to_contain_text("Mira: about 3 × Healing Font")
    dialog.get_by_role("button", name="Patch up").click()
    expect(page.locator("#latest")).to_contain_text("spent 3 × Healing Font")
    assert (table.state["characters"]["Bram"]["wound_damage"], left("Mira", "Healing Font")) == (0, 0)

    page.get_by_role("button", name="Camp").click()
    expect(page.locator("#clock")).to_contain_text("Day 2")
    assert (left("Mira", "Healing Font"), left("Bram", POTION)) == (4, 1)
