import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

TOOLS = ["healers_tools"]
PLAGUE = "Bubonic Plague"


def seat_the_party(table):
    table.do("add_character", name="Mira", max_health=24, medicine_ranks=2, medicine_bonus=7, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=100)
    table.do("add_character", name="Tansy", max_health=20)


def open_character(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return page.get_by_role("dialog")


def test_reading_the_odds_and_patching_up(gm_page, table):
    seat_the_party(table)
    table.do("damage", patient="Bram", amount=60)
    gm_page.goto(table.url)
    expect(open_character(gm_page, "Bram")).to_contain_text("40%")  # Mira's +7 against DC 20
    gm_page.keyboard.press("Escape")

    gm_page.get_by_role("button", name="Patch up").click()
    dialog = gm_page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile(r"about \d+ h"))
    dialog.get_by_label("Mira").uncheck()
    expect(dialog).to_contain_text("Tick at least one healer.")
    dialog.get_by_label("Mira").check()
    dialog.get_by_role("button", name="Patch up").click()
    expect(dialog).to_be_hidden()
    expect(gm_page.locator("#latest")).to_contain_text(re.compile(r"min passed.*Treat Wounds on Bram ×\d", re.S))
    assert table.state["characters"]["Bram"]["wound_damage"] == 0


def test_the_prognosis_alone_and_with_a_treatment(gm_page, table):
    seat_the_party(table)
    table.do("infect", patient="Tansy", ailment=PLAGUE)
    table.do("damage", patient="Tansy", amount=8)
    death = table.gm.call("GET", f"{table.api}/prognosis?patient=Tansy")["death"]
    gm_page.goto(table.url)
    dialog = open_character(gm_page, "Tansy")
    dialog.get_by_text("Prognosis").click()
    expect(dialog).to_contain_text(f"{death:.0%} chance of death if nobody acts")
    expect(dialog.get_by_role("img", name="Tansy's health with Mira treating symptoms daily")).to_be_visible()
    dialog.get_by_label("Compare with").select_option(label="Mira working on a cure daily")
    expect(dialog.get_by_role("img", name="Tansy's health with Mira working on a cure daily")).to_be_visible()


def test_an_outbreak_and_its_forecast(gm_page, table):
    table.do("add_crowd", name="Fenwick", count=10, max_health=8)
    table.do("infect", patient="Fenwick 1", ailment="God-Killer Contagion")
    gm_page.goto(f"{table.url}groups/group?name=Fenwick")
    expect(gm_page.get_by_role("img", name="Now: 9 well, 1 sick, 0 recovered, 0 dead")).to_be_visible()
    revision = table.state["revision"]
    gm_page.get_by_role("button", name="Forecast").click()
    forecast = gm_page.get_by_role("region", name="Forecast")
    expect(forecast).to_contain_text("from 16 runs each")
    expect(forecast.get_by_role("img", name=re.compile("Dead after 28 days.*With precautions"))).to_be_visible()
    assert table.state["revision"] == revision

    gm_page.get_by_label("These 10 stand for").fill("40,000")
    gm_page.keyboard.press("Enter")
    expect(gm_page.locator(".narration")).to_contain_text("4,000 are sick. In the streets: hemorrhaging")
    expect(forecast.get_by_text("Out of date.")).to_be_visible()
    forecast.get_by_role("button", name="Forecast again").click()
    expect(forecast.get_by_text("Out of date.")).to_be_hidden()

    forecast.get_by_role("button", name="Take these measures").click()
    expect(gm_page.get_by_text(re.compile("Precautions: .* against"))).to_be_visible()
