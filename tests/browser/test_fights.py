"""A fight, run as a GM would."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


@pytest.fixture
def party(gm):
    party = gm.campaign("pf2e")
    for name in ("Mira", "Bram", "Pip"):
        party.do("add_character", name=name, max_health=40, own_dice=name == "Pip")
    return party


def rows(page, list="#order"):
    return page.locator(f"{list} .seat").locator(".name, .bare")


def start(page, party, line):
    page.goto(party.url)
    page.keyboard.press("f")
    expect(page.get_by_label("Who fights")).to_be_focused()
    page.keyboard.type(line)


def test_three_rounds_by_keyboard_with_a_roll_on_a_phone(gm_page, phone, party):
    page, keys = gm_page, gm_page.keyboard
    stages = [{"duration": "1 round", "damage": "2"}]
    party.do("add_ailment", name="Adder Venom", kind="venom", dc=50, stages=stages)
    party.do("infect", patient="Mira", ailment="Adder Venom")
    party.do("bleed", patient="Bram", damage="3")
    party.do("damage", patient="Pip", amount=40)
    phone.goto(party.player_link("Pip")["url"])

    def press_next(whose):
        keys.press("n")
        expect(page.locator("#turn")).to_contain_text(f"{whose} turn")

    start(page, party, "bram 9, goblins 15, Mira 18")
    phone.locator("button[hx-get$=more]:visible").first.click()
    phone.get_by_label("Your initiative").fill("4")
    phone.keyboard.press("Enter")
    expect(page.locator("#entrants .seat").last).to_contain_text("sent from their phone")
    keys.press("Enter")
    expect(rows(page)).to_have_text(["Mira", "goblins", "Bram", "Pip"])
    for number, face, state in ((1, "9", "Dying 2"), (2, "12", "Dying 1"), (3, "11", "Stable")):
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"Round {number}")
        expect(page.locator("#turn .signs")).to_contain_text("Adder Venom")
        press_next("goblins'")
        expect(page.locator(".told")).to_contain_text("poison damage from Adder Venom")
        press_next("Bram's")
        keys.press("n")
        expect(page.locator("#tray")).to_be_visible()
        expect(page.locator("#order .seat").last).to_be_in_viewport(ratio=1)
        phone.get_by_role("button", name=face, exact=True).click()
        phone.get_by_role("button", name="Send", exact=True).click()
        expect(page.locator("#turn .signs")).to_contain_text(state)
        if number == 1:
            expect(page.locator(".told")).to_contain_text("Bram takes 3 damage from bleeding")
        press_next("Mira's")

    keys.press("u")
    expect(page.locator("#order [aria-current]")).to_contain_text("Pip")
    keys.press("Shift+F")
    expect(page.get_by_label("After the fight")).to_be_visible()
    assert party.state["time"] == 12


def drag(page, grip, onto):
    grip.hover()
    page.mouse.down()
    onto.hover()
    page.mouse.up()


def test_arranging_delaying_joining_and_leaving(gm_page, party):
    page, keys = gm_page, gm_page.keyboard
    start(page, party, "orcs 12")
    expect(rows(page, "#entrants")).to_contain_text(["orcs", "Mira", "Bram", "Pip"])
    drag(page, page.get_by_label("Move Pip"), page.get_by_label("Move orcs"))
    keys.press("ArrowDown")
    expect(page.get_by_label("Who fights")).to_have_value("orcs 12, Pip, Mira, Bram")
    keys.press("Enter")
    expect(rows(page)).to_have_text(["orcs", "Pip", "Mira", "Bram"])

    keys.press("d")
    expect(rows(page)).to_have_text(["Pip", "orcs", "Mira", "Bram"])
    drag(page, page.get_by_label("Move Bram"), page.get_by_label("Move orcs"))
    expect(rows(page)).to_have_text(["Pip", "Bram", "orcs", "Mira"])
    keys.type("iwolf 15\n")
    expect(rows(page)).to_have_text(["Pip", "Bram", "wolf", "orcs", "Mira"])
    for key in ("m", "ArrowRight", "ArrowDown", "ArrowDown"):
        keys.press(key)
    expect(rows(page)).to_have_text(["Pip", "wolf", "orcs", "Bram", "Mira"])
    expect(page.get_by_label("Move Bram")).to_be_focused()
    keys.press("Delete")
    expect(page.get_by_label("Bram joins the fight")).to_be_visible()


def test_two_quick_presses_are_two_turns_and_another_gms_at_that_moment_is_none(gm_page, new_page, gm, party):
    party.do("start_fight", order=["Mira", "Bram", "Pip", "orcs"])
    other, held = new_page(gm), []
    for page in (gm_page, other):
        page.goto(party.url)
        page.route("**/fight/next", lambda route: held.append(route), times=1)
        wanted = len(held) + 1
        page.keyboard.press("n")
        while len(held) < wanted:
            page.wait_for_timeout(10)  # lets the route's handler run
    gm_page.keyboard.press("n")
    held[0].continue_()
    expect(gm_page.locator("#turn")).to_contain_text("Pip's turn")
    held[1].continue_()
    expect(other.locator("#announcer")).to_contain_text("already moved on")
    expect(other.locator(".toast")).to_have_count(0)
    assert party.state["fight"]["turn"] == "Pip"


def test_a_refresh_that_comes_late_does_not_leave_an_old_turn_on_the_table(gm_page, party):
    page, held = gm_page, []
    party.do("start_fight", order=["Mira", "Bram", "orcs"])
    page.route("**/board", lambda route: held.append((route, route.fetch())), times=1)
    page.goto(party.url)
    while not held:
        page.wait_for_timeout(10)
    page.keyboard.press("n")
    expect(page.locator("#turn")).to_contain_text("Bram's turn")
    route, old_board = held[0]
    with page.expect_request("**/board"):
        route.fulfill(response=old_board)
    expect(page.locator("#turn")).to_contain_text("Bram's turn")
    expect(page.locator("#order .seat").locator(".name, .bare")).to_have_text(["Mira", "Bram", "orcs"])
