import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import violations

pytestmark = pytest.mark.once


def test_a_curse_is_built_and_given(gm_page, table):
    page = gm_page
    table.do("add_character", name="Bram", max_health=30, mental=3)
    page.goto(f"{table.url}library/")
    page.get_by_role("button", name="New", exact=True).click()
    page.get_by_role("link", name="A sickness that runs its course").click()
    preview = page.get_by_role("complementary", name="Preview")

    page.get_by_label("Name").fill("Drowned Bell")
    page.get_by_label("Kind").select_option("curse")
    page.get_by_label("Curable").uncheck()
    page.get_by_label("Mortality").fill("13")
    expect(page.get_by_label("Mortality")).to_have_accessible_description(re.compile("at most 12"))
    page.get_by_label("Mortality").fill("4")
    page.get_by_text("Magic and more").click()
    page.get_by_label("Resisted by").select_option("mental")
    page.get_by_label("Treatment needs").fill("the bell's clapper")
    expect(preview).to_contain_text("the bell's clapper")
    expect(preview).to_contain_text("4 against Mental")
    expect(preview.get_by_role("rowheader")).to_have_text(["Bram", "A villager"])

    page.get_by_role("button", name="Add a change").click()
    change = page.get_by_role("group", name="Change 1")
    expect(change.get_by_label("From interval")).to_be_focused()
    change.get_by_label("Mortality").fill("7")
    change.get_by_label("Mortality").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Drowned Bell")
    expect(page.get_by_role("article")).to_contain_text("From interval 2 Mortality 7")
    saved = table.state["library"]["Drowned Bell"]
    assert (saved["kind"], saved["curable"], saved["resisted_by"]) == ("curse", False, "mental")

    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Name", exact=True).fill("Sunken Bell")
    page.get_by_text("Clues and false leads").click()
    page.get_by_role("button", name="Add a clue").click()
    expect(page.get_by_label("Clue", exact=True)).to_be_focused()
    page.keyboard.type("It rings under the weir")
    expect(page.get_by_role("group", name="Clue 1")).to_contain_text("Chance to find it: Bram 70%")
    page.get_by_role("button", name="Save, and make its specific").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Weir Water")
    dialog.get_by_label("Ingredients").fill("2 reeds")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Weir Water")).to_be_visible()
    expect(page.get_by_role("button", name="Make its specific")).to_be_hidden()
    assert table.state["remedies"]["Weir Water"]["cures"] == ["Sunken Bell"]

    page.get_by_role("button", name="Give Sunken Bell").click()
    dialog.get_by_label("Bram").check()
    dialog.get_by_label("Infect").check()
    dialog.get_by_role("button", name="Go ahead").click()
    expect(dialog).to_be_hidden()
    assert list(table.state["characters"]["Bram"]["ailments"]) == ["Sunken Bell"]
    expect(page.get_by_text("1 case is running")).to_be_visible()

    page.get_by_role("link", name="Back to the library").click()
    page.wait_for_url("**/library/?tab=ailments")
    page.get_by_label("Kind").select_option("curse")
    expect(page.get_by_role("link", name="Common Cold")).to_be_hidden()
    page.get_by_label("Search the library").fill("sunken")
    expect(page.get_by_role("list", name="Ailments").get_by_role("listitem")).to_have_text([re.compile("1 running")])


def test_removing_a_stage_outlasts_a_late_preview(gm_page, table):
    page, held = gm_page, []
    page.clock.install()
    page.goto(f"{table.url}library/new/staged/")
    page.route(
        "**/new/staged/", lambda route: held.append(route) if "remove" in route.request.post_data else route.continue_()
    )
    page.get_by_role("group", name="Stage 2").get_by_label("Damage", exact=True).fill("3d6")
    page.get_by_role("button", name="Remove stage 1").click()
    page.get_by_label("Name").dispatch_event("input")
    page.clock.run_for(800)  # for the old form to ask for a preview
    held[0].continue_()
    expect(page.locator("body > div[hx-swap]")).to_have_count(0)  # the queue is empty
    expect(page.get_by_role("group", name="Stage 2")).to_be_hidden()
    expect(page.get_by_label("Damage", exact=True)).to_have_value("3d6")
    expect(page.locator("#preview")).to_contain_text("Stage 1 3d6 poison damage")


def test_a_power_is_copied_from_another_campaign_and_retired(gm_page, gm, table):
    page, other = gm_page, gm.campaign("pool", name="The Salt Marches")
    other.do("add_power", name="Leech Craft", treats="ailment_damage")
    page.goto(f"{table.url}library/")
    page.get_by_role("button", name="From another campaign").click()
    page.get_by_role("dialog").get_by_label("Campaign").select_option(str(other.id))
    page.get_by_label("Leech Craft").check()
    page.get_by_role("dialog").get_by_label("Search").fill("no such thing")
    page.get_by_role("button", name="Copy the ticked").click()
    page.get_by_role("link", name="Powers").click()
    page.get_by_role("link", name="Leech Craft").click()
    page.locator("#entry-menu > summary").click()
    page.get_by_role("button", name="Copy as text").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(re.compile("Treats: Ailment damage"))
    expect(page.get_by_text("Copied.", exact=True).first).to_be_attached()
    page.keyboard.press("Escape")
    page.locator("#entry-menu > summary").click()
    page.get_by_role("button", name="Retire").click()
    expect(page.locator("#heading")).to_contain_text("Retired")
    page.get_by_role("link", name="Back to the library").click()
    page.get_by_role("link", name="Retired").click()
    expect(page.get_by_role("list", name="Retired").get_by_role("link")).to_have_text(["Leech Craft"])


def test_a_setting_is_changed_and_undone(gm_page, table):
    page = gm_page
    page.goto(f"{table.url}settings/")
    today = page.locator("#today")
    page.get_by_label("Your own months").check()
    page.get_by_label("Months", exact=True).fill("Thaw 30\nSowing 31")
    page.get_by_label("Set today's date").fill("1 sow")
    expect(today).to_contain_text("1 Sowing 1, 08:00")
    with page.expect_popup():
        page.get_by_role("link", name="The rules for dice").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="What players see and do").click(no_wait_after=True)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Undo the last change").click()
    expect(today).to_contain_text("Day 1, 08:00")
    expect(page.get_by_label("Months", exact=True)).to_be_hidden()


def test_a_rule_is_found_and_its_links_followed(page):
    page.goto("/rules/")
    page.get_by_label("Find a rule").fill("virulent extra save")
    expect(page.get_by_role("heading", level=3)).to_have_text(["T4 Treat Disease"])
    page.get_by_role("article").get_by_role("link", name="S4").click()
    expect(page.get_by_role("heading", name="S4 Virulent")).to_be_in_viewport()


def test_leaving_unsaved_text_asks_first(gm_page, table):
    page, asked = gm_page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto(f"{table.url}library/new/staged/")
    page.get_by_label("Name").fill("Eel Spit")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Back to the library").click(no_wait_after=True)
    expect(page.get_by_label("Name")).to_have_value("Eel Spit")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Eel Spit")
    page.get_by_role("link", name="Back to the library").click()
    expect(page.get_by_label("Search the library")).to_be_visible()
    assert asked == ["beforeunload"]


def test_a_remedy_is_summed_up_as_it_is_typed(gm_page, table):
    page = gm_page
    page.goto(f"{table.url}library/")
    page.keyboard.press("n")
    page.get_by_role("link", name="A potion, herb, spell or treatment").click()
    typed = {"Name": "Kingsfoil poultice", "Takes": "10 minutes", "Medicine DC": "12", "Bonus on saves": "+2"}
    for label, text in (typed | {"Against": "poison", "For": "an hour"}).items():
        page.get_by_label(label, exact=True).fill(text)
    expect(page.locator("#preview")).to_contain_text("Medicine DC 12, heals 1d6, +2 against poison for 1 hour")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Kingsfoil poultice")


def test_twenty_entries_move_to_a_new_campaign_in_five_clicks(gm_page, gm):
    page, old = gm_page, gm.campaign("standard", name="The Salt Marches")
    for number in range(1, 6):
        venom = f"Salt Venom {number}"
        old.do("add_ailment", name=venom, kind="venom", dc=12, effect={"damage": "1d4"})
        old.do("add_remedy", name=f"Salt Salve {number}", cures=[venom])
        old.do("add_creature", name=f"Salt Crab {number}", health=9, venom=venom)
        old.do("add_injury", name=f"Salt Burn {number}", part="arm", grave=True)
    old.do("change_settings", settings={"treat_wounds_dice": "3d6"})

    page.goto("/")
    page.get_by_role("button", name="New campaign").click()  # 1
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("The Sequel")
    dialog.get_by_label("Start with the library and house rules of").select_option(str(old.id))  # 2 and 3
    dialog.get_by_role("button", name=re.compile("Create|Start")).click()  # 4
    page.get_by_role("link", name="Library").first.click()  # 5
    page.get_by_label("Search the library").fill("salt 3")
    expect(page.get_by_role("navigation", name="Shelves")).to_have_text(re.compile(r"Ailments\s+1\s+Remedies\s+1"))

    page.locator(".page-head summary").click()
    page.get_by_role("button", name="Save a pack").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all 20 of your own").click()
    pack = json.loads(download.value.path().read_text())
    assert [len(pack[shelf]) for shelf in ("ailments", "remedies", "creatures", "injuries")] == [5, 5, 5, 5]


def test_axe_finds_nothing_in_the_library(new_page, gm, table):
    page, found = new_page(gm, color_scheme="dark", reduced_motion="reduce"), []
    table.do("add_character", name="Bram", max_health=30)
    table.do("edit_ailment", ailment="Food Poisoning", clues=[{"depth": 1, "text": "The pie"}])
    for path in ("1/edit/", "1/print/", "1/print/symptoms/", "print/reference/", ""):
        assert page.goto(f"{table.url}library/{path}").ok
        found += violations(page)
    page.locator(".page-head summary").click()
    for button in ("Save a pack", "New"):
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator("#dialog h2")).to_be_visible()
        found += violations(page)
        page.keyboard.press("Escape")
    assert found == []
