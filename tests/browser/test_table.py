"""The GM's table, played in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.servers import PASSWORD

TOOLS = ["healers_tools"]


def row(page, name):
    return page.locator(".character", has=page.get_by_role("button", name=name, exact=True))


def treat(page, patient, treatment, button):
    row(page, patient).locator(".name").click()
    page.get_by_role("form", name=treatment).get_by_role("button", name=button, exact=True).click()
    expect(page.locator("#dialog")).to_be_hidden()


def open_table(page, table):
    page.goto(table.url)
    loads = []
    page.on("load", loads.append)
    return loads


@pytest.fixture
def party(table):
    table.do("add_character", name="Mira", max_health=20, medicine_ranks=2, medicine_bonus=7, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=60)
    table.do("damage", patient="Bram", amount=40)
    return table


def test_an_evening_from_sign_up_to_a_restart(start_server, new_page):
    server = start_server()
    page = new_page(base_url=server.url)
    page.goto(re.search(r"http://\S+/join/\S+", server.log)[0])
    page.get_by_label("Username").fill("gm")
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("The Fen Road")
    page.get_by_role("button", name="Create campaign").click()

    page.get_by_role("button", name="Add character").click()
    page.get_by_label("Name").fill("Mira")
    page.get_by_label("Maximum health").fill("20")
    page.get_by_label("Ranks in Medicine").fill("60")
    page.get_by_label("Healer's tools").check()
    page.get_by_role("button", name="Add, then another").click()
    expect(row(page, "Mira")).to_be_visible()
    expect(page.get_by_label("Name")).to_have_value("")
    page.get_by_label("Name").fill("Bram")
    page.get_by_label("Maximum health").fill("200")
    page.keyboard.press("Enter")

    page.get_by_label("Damage or heal Bram").fill("-150")
    page.keyboard.press("Enter")
    expect(row(page, "Bram").locator(".points")).to_have_text("50 / 200")
    treat(page, "Bram", "Treat Wounds", "Start and finish")
    expect(page.locator("#latest")).to_contain_text("Mira treats Bram's wounds")
    expect(row(page, "Bram")).to_contain_text("Treat Wounds (anyone) again in 50 min")

    page.get_by_label("Select Bram").check()
    page.get_by_role("button", name="Expose").click()
    page.get_by_label("Ailment", exact=True).select_option("Bubonic Plague")
    page.get_by_label("Infect: no roll").check()
    page.get_by_role("button", name="Go ahead").click()
    expect(row(page, "Bram")).to_contain_text("Bubonic Plague · roll 1 of 14")
    page.get_by_label("Advance by").fill("3 days")
    page.keyboard.press("Enter")
    expect(page.locator(".now")).to_have_text("Day 4, 08:10")
    treat(page, "Bram", "Diagnose", "Roll")
    expect(page.locator("#latest")).to_contain_text("Mira finds that Bram has Bubonic Plague.")
    page.get_by_role("button", name="Undo Diagnose Bram").click()
    expect(page.get_by_role("button", name="Undo Advance 3 days")).to_be_visible()

    server.restart()
    page.reload()
    expect(row(page, "Bram").locator("[data-explain^=Undiagnosed]")).to_have_text("Bubonic Plague · roll 4 of 14")
    expect(page.get_by_role("button", name="Redo Diagnose Bram")).to_be_enabled()


def test_a_fight_with_real_dice_by_keyboard_alone(gm_page, party):
    page = gm_page
    party.do("edit_character", name="Mira", own_dice=True)
    party.do("bleed", patient="Bram", damage="2")
    loads = open_table(page, party)

    def press(key, then):
        page.keyboard.press(key)
        expect(then).to_be_focused()

    def enter(text, then):
        page.keyboard.type(text)
        press("Enter", then)

    press("h", page.get_by_role("button", name="Not yet"))
    page.keyboard.press("Escape")
    press("2", page.get_by_role("form", name="Stop Bleeding").get_by_role("button", name="Roll"))
    press("Enter", page.get_by_label("Mira: check"))
    enter("20", page.get_by_label("Mira: healing for Bram"))
    page.keyboard.type("3\n")
    expect(page.locator("#latest")).to_contain_text("Bram stops bleeding.")
    press("o", page.get_by_label("Bram's healing").or_(page.get_by_label("Mira's check")).first)
    page.keyboard.type("2\n")
    expect(page.locator("#latest")).to_contain_text("2 + 7 = 9 against DC 10, failure.")
    page.keyboard.press("r")
    expect(row(page, "Bram").locator(".points")).to_have_text("18 / 60")
    press("Shift+Digit2", page.get_by_label("Damage or heal Bram"))
    page.keyboard.type("+5\n")
    expect(page.locator("#announcer")).to_contain_text("Bram heals 5.")
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    expect(row(page, "Bram").locator(".points")).to_have_text("18 / 60")
    assert loads == []


def test_odds_follow_the_choices_and_two_healers_share_ten_minutes(gm_page, party):
    page = gm_page
    party.do("add_character", name="Oda", max_health=20, medicine_ranks=1, equipment=TOOLS)
    party.do("damage", patient="Oda", amount=2)
    open_table(page, party)
    page.get_by_role("button", name="Treat Bram").click()
    offer = page.get_by_role("form", name="Treat Wounds")
    offer.locator("summary").click()
    offer.get_by_label("DC", exact=True).select_option("15")
    expect(offer.locator(".chance")).to_have_text("65%")
    offer.get_by_role("button", name="Start", exact=True).click()
    expect(row(page, "Mira")).to_contain_text("Treat Wounds on Bram until 08:10")
    treat(page, "Oda", "Treat Wounds", "Start and finish")
    expect(page.locator("#latest")).to_contain_text("Mira treats Bram's wounds")
    expect(page.locator("#latest")).to_contain_text("Oda treats their own wounds")


def test_a_second_window_keeps_step_without_losing_what_is_typed(gm_page, party):
    open_table(gm_page, party)
    gm_page.get_by_label("Damage or heal Mira").fill("-1")
    party.do("bleed", patient="Bram", damage="1")
    gm_page.get_by_role("button", name="Roll now").click()
    expect(row(gm_page, "Bram").locator(".points")).to_have_text("19 / 60")
    expect(gm_page.get_by_label("Damage or heal Mira")).to_have_value("-1")


@pytest.mark.once
def test_a_long_advance_goes_on_by_itself_and_undoes_as_one(gm_page, table):
    table.do("add_crowd", name="Villager", count=900, max_health=500, physical=9)
    table.do("infect", group="Villager", ailment="Bubonic Plague")
    open_table(gm_page, table)
    gm_page.get_by_label("Advance by").fill("2 weeks")
    gm_page.keyboard.press("Enter")
    expect(gm_page.locator("#latest")).to_contain_text("900 recovered", timeout=90_000)
    expect(gm_page.locator("#go-on")).to_be_hidden()
    gm_page.get_by_role("button", name="Undo Advance 2 weeks").click()
    expect(gm_page.locator(".crowd")).to_contain_text("900 sick")


def test_the_question_mark_lists_the_keys(gm_page, party):
    open_table(gm_page, party)
    gm_page.keyboard.press("?")
    expect(gm_page.locator("#dialog dd")).to_contain_text(["Advance a round", "Add a character", "Treat that row"])


def test_undo_is_said_on_screen_and_the_tray_remembers_totals(gm_page, party):
    page = gm_page
    party.do("edit_character", name="Mira", own_dice=True)
    party.do("heal", patient="Bram", amount=4)
    open_table(page, party)
    page.locator("#undo").click()
    expect(page.locator(".toast", has_text="Undone: Heal Bram 4")).to_be_visible()
    treat(page, "Bram", "Treat Wounds", "Start and finish")
    page.get_by_text("Totals or hits").click()
    page.locator("#tray").get_by_role("button", name="Cancel").click()
    expect(page.locator("#tray")).to_have_count(0)
    treat(page, "Bram", "Treat Wounds", "Start and finish")
    expect(page.locator("#tray")).to_contain_text("Treat Wounds on Bram")
    expect(page.locator("#typing-totals")).to_be_checked()
