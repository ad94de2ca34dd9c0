import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import PASSWORD

MAKE_CAMPAIGN = """
from campaigns.models import Campaign
campaign = Campaign.objects.create(name="The Fen Road")
campaign.members.create(user_id={user_id}, owner=True)
print(campaign.pk)
"""


@pytest.fixture(scope="module")
def manage_url(server, gm):
    return f"/c/{server.shell(MAKE_CAMPAIGN.format(user_id=gm.id))}/manage/"


def create_account(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def violations(page):
    return [(page.url, found["id"], found["nodes"][0]["html"]) for found in Axe().run(page).response["violations"]]


def test_the_printed_link_makes_the_first_account_and_is_then_offered_no_more(start_server, page):
    server = start_server()
    page.goto(re.search(r"http\S+/join/\w+/", server.log)[0])
    create_account(page, "wren")
    expect(page.get_by_role("button", name="Open the demo")).to_be_visible()
    assert violations(page) == []

    page.get_by_label("Account menu").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    server.restart()
    assert server.log.count("Leechbook is at") == 2 and server.log.count("/join/") == 1
    page.get_by_label("Username").fill("wren")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="New campaign")).to_be_visible()


def test_a_co_gm_joins_by_link_and_is_removed(gm_page, phone, manage_url):
    gm_page.goto(manage_url)
    gm_page.get_by_role("button", name="Make an invitation link").click()
    phone.goto(gm_page.get_by_label("Invitation link").input_value())
    phone.get_by_label("Username").fill("Tom Baker")
    assert phone.get_by_label("Username").evaluate("field => field.validity.patternMismatch")
    create_account(phone, "teasel")
    expect(phone.locator("#board")).to_be_visible()
    phone.goto(manage_url)
    expect(phone.get_by_role("button", name="Leave this campaign")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    gm_page.reload()
    gm_page.get_by_role("button", name="Remove teasel").click()
    gm_page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(gm_page.get_by_text("teasel is no longer a GM")).to_be_visible()
    assert phone.reload().status == 404
    expect(phone.get_by_role("heading", name="You are no longer a GM of The Fen Road")).to_be_visible()


def test_a_token_is_made_copied_and_revoked(new_page, gm):
    page = new_page(gm, permissions=["clipboard-read"])
    page.goto("/account/tokens/")
    page.get_by_label("What is it for?").fill("Dice bot")
    page.get_by_role("button", name="Make a token").dblclick()
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.get_by_label("Your new token").input_value()
    page.get_by_role("button", name="Revoke Dice bot").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    expect(page.get_by_role("button", name="Revoke Dice bot")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.once
def test_axe_finds_nothing(new_page, gm, manage_url, theme):
    page = new_page(gm, color_scheme=theme)
    for url in ["/", "/sign-in/", "/account/", "/account/tokens/", "/account/invitations/", manage_url, "/nowhere"]:
        page.goto(url)
        assert violations(page) == []


def test_a_second_click_does_not_send_a_form_again(page):
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("wren")
    page.get_by_label("Password").fill(PASSWORD)
    # This stands for a slow server: the page stays after the first click.
    page.evaluate("""() => {
        window.sent = [];
        addEventListener("submit", (event) => { sent.push(!event.defaultPrevented); event.preventDefault(); });
    }""")
    for _ in range(2):
        page.get_by_role("button", name="Sign in").click()
    assert page.evaluate("sent") == [True, False]
