import json

import pytest
from playwright.sync_api import expect

from tests.ailments.importers.files import EEL_VENOM, ROSTER, actor, pathbuilder

pytestmark = pytest.mark.once

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Drop files here").press("ControlOrMeta+v")


def entry(page, name):
    return page.get_by_role("article", name=name)


def test_a_party_and_a_pasted_poison_are_corrected_and_played(gm_page, gm):
    page, table = gm_page, gm.campaign("pf2e")
    page.goto(f"{table.url}import/")
    page.evaluate(DROP, {"mira.json": json.dumps(pathbuilder()), "odo.json": json.dumps(actor())})
    expect(entry(page, "Mira")).to_contain_text("battle medicine")
    dialog = page.get_by_role("dialog")
    entry(page, "Odo").get_by_role("button", name="Correct").click()
    with page.expect_response(lambda response: response.status == 204):
        dialog.get_by_label("Maximum health").fill("70")
    page.reload()  # leaving in the middle of a correction loses nothing
    entry(page, "Odo").get_by_role("button", name="Correct").click()
    expect(dialog.get_by_label("Maximum health")).to_have_value("70")
    dialog.get_by_role("button", name="Done").click()
    expect(entry(page, "Odo")).to_contain_text("Max health 70")

    paste(page, EEL_VENOM.replace("DC 17 ", ""))
    expect(entry(page, "Reed Eel Venom")).to_contain_text("The saving throw has no DC.")
    page.get_by_role("button", name="Import ticked").click()
    expect(page.get_by_text("Nothing was imported yet.")).to_be_visible()
    expect(entry(page, "Reed Eel Venom").get_by_role("button", name="Answer")).to_be_focused()
    page.keyboard.press("Enter")
    expect(dialog.get_by_label("DC", exact=True)).to_be_focused()
    page.keyboard.type("17")
    dialog.get_by_role("button", name="Add a stage").click()
    dialog.get_by_role("button", name="Remove stage 4").click()
    expect(dialog.get_by_role("button", name="Remove stage 4")).to_have_count(0)
    dialog.get_by_role("button", name="Done").click()
    expect(entry(page, "Reed Eel Venom")).to_contain_text("Stage 3: the victim can't swim")
    page.get_by_role("button", name="Import ticked").click()
    expect(page.get_by_text("Imported Mira, Odo and Reed Eel Venom.")).to_be_visible()

    state = table.state
    assert {name: sheet["max_health"] for name, sheet in state["characters"].items()} == {"Mira": 41, "Odo": 70}
    assert state["library"]["Reed Eel Venom"]["dc"] == 17

    page.get_by_role("link", name="Go to the table").click()
    expect(page.locator(".character", has_text="Odo")).to_be_visible()
    table.do("infect", patient="Odo", ailment="Reed Eel Venom")
    table.do("advance", by="1 round")
    assert table.state["characters"]["Odo"]["conditions"] == {"clumsy": 1}


def test_a_bad_file_and_then_a_rename_on_a_phone(new_page, gm, table):
    table.do("add_character", name="Bram", max_health=9)
    page = new_page(gm, phone=True)
    page.goto(f"{table.url}import/")
    for text in ("name,hp\nAna,lots", ROSTER):
        file = {"name": "party.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("Choose files").set_input_files(file)
        expect(page.get_by_text("Read: Zoë and Bram" if text == ROSTER else "party.csv: Row 2")).to_be_visible()
    page.get_by_label("Add under another name").check()
    page.get_by_label("New name").fill("Young Bram")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Import ticked").click()
    expect(page.get_by_text("Imported Zoë and Young Bram.")).to_be_visible()
    assert table.state["characters"]["Bram"]["max_health"] == 9
