import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

FEVER = {
    **{"name": "Ward Fever", "kind": "disease", "vectors": ["airborne"], "symptoms": ["fever"]},
    **{"mortality": 1, "transmission": 12, "difficulty": 0, "interval": "1 day", "max_intervals": 20},
}
MIRA = {"name": "Mira", "max_health": 30, "medicine_ranks": 9, "mental": 9, "equipment": ["healers_tools"]}


def watch_for_reloads(page):
    loads = []
    page.on("load", loads.append)
    return loads


def test_a_disease_spreads_through_a_ward_and_is_nursed_away(gm_page, table):
    page, dialog = gm_page, gm_page.get_by_role("dialog")
    table.do("add_ailment", **FEVER)
    table.do("add_character", **MIRA)
    table.do("add_crowd", name="Patient", count=30, max_health=40, physical=0)
    page.goto(f"{table.url}groups/")
    page.get_by_role("link", name="Patient").click()
    page.wait_for_load_state()
    loads = watch_for_reloads(page)

    page.get_by_label("Select Patient 7", exact=True).check()
    page.get_by_role("button", name="Expose", exact=True).click()
    dialog.get_by_label("Ailment", exact=True).select_option("Ward Fever")
    dialog.get_by_label("Infect: no roll").check()
    dialog.get_by_role("button", name="Go ahead").click()
    expect(page.locator("#show-sick")).to_have_text("1 sick")
    page.get_by_role("button", name="1 day").click()
    expect(page.locator("#show-sick")).to_have_text("30 sick")
    expect(page.locator("#chart")).to_contain_text("30 sick")

    page.get_by_role("link", name="Name").click()
    expect(page.locator("#sort-name")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#member-rows .name").first).to_have_text("Patient 26")
    page.get_by_role("button", name="Nurse this group").click()
    expect(page.locator("#nurses")).to_contain_text("12 of 12 today")
    expect(page.locator("#member-rows .name").first).to_have_text("Patient 26")
    page.get_by_role("button", name="1 week").click()
    expect(page.locator("#show-cured")).to_have_text("30 cured")

    page.get_by_label("All on this page").check()
    page.get_by_role("button", name="Take out").click()
    expect(page.locator("#head")).to_contain_text("Crowd of 25")
    page.get_by_role("button", name=re.compile("^Undo")).click()
    expect(page.locator("#head")).to_contain_text("Crowd of 30")
    assert loads == []


def test_a_case_is_followed_and_cured_from_its_page(gm_page, table):
    page, dialog = gm_page, gm_page.get_by_role("dialog")
    table.do("add_ailment", **FEVER)
    table.do("add_character", **MIRA)
    table.do("add_character", name="Bram", max_health=30)
    table.do("infect", patient="Bram", ailment="Ward Fever")
    page.goto(table.url)
    page.get_by_role("link", name="Ward Fever").click()
    page.wait_for_load_state()
    loads = watch_for_reloads(page)

    expect(page.locator("#chart")).to_contain_text("if nobody acts")
    page.get_by_label("Your notes").fill("From the well")
    table.do("diagnose", healer="Mira", patient="Bram", ailment="Ward Fever")
    page.get_by_role("button", name="Mira tells them").click()
    expect(page.locator("#knowledge")).to_contain_text("Told: Bram")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator("#head")).to_contain_text("Interval 2 of 20")

    page.get_by_role("button", name="Treat", exact=True).click()
    dialog.get_by_role("form", name="Cure: Ward Fever").get_by_role("button", name="Roll").click()
    expect(page.locator("#head")).to_contain_text("Cured")
    expect(page.locator("#chart")).to_be_hidden()
    expect(page.get_by_label("Your notes")).to_have_attribute("data-saved", "From the well")
    assert loads == []


def test_notes_outlast_ending_the_case_and_leaving_the_page(gm_page, table):
    page, notes = gm_page, gm_page.get_by_label("Your notes")
    table.do("add_character", name="Bram", max_health=30)
    table.do("infect", patient="Bram", ailment="Common Cold")
    page.goto(table.url)
    page.get_by_role("link", name="Common Cold").click()
    notes.fill("From the well")
    page.get_by_role("button", name="End the case").click()
    expect(page.locator("#head")).to_contain_text("Ended by the GM")
    expect(notes).to_have_attribute("data-saved", "From the well")

    notes.fill("From the mill")
    page.reload()
    expect(notes).to_have_value("From the mill")


def test_a_case_page_catches_up_with_a_command_made_during_a_slow_refresh(gm_page, table):
    page = gm_page
    table.do("add_ailment", **FEVER)
    table.do("add_character", name="Bram", max_health=30)
    table.do("infect", patient="Bram", ailment="Ward Fever")
    page.goto(table.url)
    page.get_by_role("link", name="Ward Fever").click()
    expect(page.locator("#chart")).to_contain_text("if nobody acts")

    def answer_late(route):
        page.evaluate("void (window.told = new Promise((done) => document.body.addEventListener('changed', done)))")
        table.do("advance", by="1 hour")
        stale = route.fetch()
        table.do("advance", by="1 day")
        page.evaluate("window.told.then(() => true)")
        route.fulfill(response=stale)

    page.route(page.url, answer_late, times=1)
    table.do("advance", by="1 minute")
    expect(page.locator("#head")).to_contain_text("Interval 2 of 20")


def test_an_export_is_downloaded_and_restored(gm_page, table, tmp_path):
    page, file = gm_page, tmp_path / "export.json.gz"
    table.do("add_character", **MIRA)
    table.do("damage", patient="Mira", amount=7)
    page.goto(f"{table.url}manage/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download export").click()
    assert download.value.suggested_filename == "The Fen Road.leechbook.json.gz"
    whole = download.value.path().read_bytes()

    page.goto("/")
    page.get_by_role("link", name="Restore an export").click()
    for data in (whole[:-40], whole):
        file.write_bytes(data)
        page.get_by_label("Export file").set_input_files(file)
        page.get_by_role("button", name="Restore").click()
        if data != whole:
            expect(page.get_by_role("alert")).to_contain_text("cut short")
    expect(page.locator(".points")).to_have_text("23 / 30")
    assert page.url != table.url
    page.get_by_role("button", name=re.compile("^Undo")).click()
    expect(page.locator(".points")).to_have_text("30 / 30")
