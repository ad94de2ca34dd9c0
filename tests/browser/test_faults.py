"""What a GM and a player see when the network or the database fails under their open pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import open_table, row
from tests.faults.ledger import assert_whole
from tests.postgres import Postgres

pytestmark = pytest.mark.once


def lose_the_request(route):
    route.abort()


def lose_the_answer(route):
    assert route.fetch().ok
    route.abort()


def hit(page, change):
    page.get_by_label("Damage or heal Bram").fill(change)
    page.keyboard.press("Enter")


def health(page):
    return row(page, "Bram").locator(".points")


def retry(page):
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        page.get_by_role("button", name="Retry").click()
    assert answer.value.ok
    expect(page.get_by_role("button", name="Retry")).to_be_hidden()


@pytest.mark.parametrize("fault", [lose_the_request, lose_the_answer])
def test_a_failed_request_says_so_and_retry_acts_once(gm_page, table, fault):
    page = gm_page
    table.do("add_character", name="Bram", max_health=60)
    table.do("damage", patient="Bram", amount=10)
    reloads = open_table(page, table)

    page.route("**/adjust", fault, times=1)
    hit(page, "-7")
    expect(page.locator(".toast")).to_contain_text("The server can't be reached. Your change may not have been saved.")
    retry(page)
    expect(health(page)).to_have_text("43 / 60")

    page.route("**/do", fault, times=1)
    page.get_by_role("button", name="Undo 7 damage to Bram").click()
    retry(page)
    expect(health(page)).to_have_text("50 / 60")
    assert (table.state["revision"], reloads) == (4, [])


@pytest.mark.parametrize("fault", [lose_the_request, lose_the_answer])
def test_to_send_a_lost_command_again_by_hand_is_to_retry_it(gm_page, table, fault):
    page = gm_page
    table.do("add_character", name="Bram", max_health=60)
    open_table(page, table)
    for left, dismisses in ((53, False), (46, True)):
        page.route("**/adjust", fault, times=1)
        hit(page, "-7")
        expect(page.get_by_role("button", name="Retry")).to_be_visible()
        if dismisses:
            page.locator(".toast", has_text="Retry").get_by_label("Dismiss").click()
        field = page.get_by_label("Damage or heal Bram")
        field.press("Enter")
        expect(field).to_have_value("")
        expect(health(page)).to_have_text(f"{left} / 60")
        expect(page.get_by_role("button", name="Retry")).to_be_hidden()


def test_a_late_retry_of_undo_does_not_undo_what_came_after(gm_page, table):
    page = gm_page
    table.do("add_character", name="Bram", max_health=60)
    table.do("damage", patient="Bram", amount=10)
    open_table(page, table)
    page.route("**/do", lose_the_request, times=1)
    page.locator("#undo").click()
    hit(page, "-7")
    expect(health(page)).to_have_text("43 / 60")
    page.get_by_role("button", name="Retry").click()
    expect(page.locator(".toast")).to_contain_text("The table has changed")
    expect(health(page)).to_have_text("43 / 60")


def test_open_pages_outlast_a_restart_of_postgresql(start_server, new_page):
    with Postgres() as postgres:
        server = start_server("--workers", "2", DATABASE_URL=postgres.url)
        table = server.account().campaign()
        table.do("add_character", name="Bram", max_health=60)
        page, phone = new_page(table.gm), new_page(phone=True)
        phone.goto(table.player_link("Bram")["url"])
        reloads = open_table(page, table)
        hit(page, "-7")
        expect(phone.locator("#me")).to_contain_text("53")

        postgres.stop()
        hit(page, "-10")
        expect(page.locator(".toast")).to_contain_text("The database can't be reached")
        refused = table.gm.request("GET", table.api)
        assert (refused.status_code, refused.json()["error"]) == (503, "unavailable")
        assert server.http.get("/healthz").status_code == 503

        postgres.start()
        retry(page)
        expect(phone.locator("#me")).to_contain_text("43")
        table.do("heal", patient="Bram", amount=4)
        expect(health(page)).to_have_text("47 / 60")
        expect(phone.locator("#me")).to_contain_text("47")
        expect(phone.locator("#offline")).to_be_hidden()
        assert reloads == []
        assert_whole(table)
        server.stop()
