"""Every page of a game, light and dark, under axe-core; and on a tablet."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.rules.random_games import opening
from tests.servers import Table

pytestmark = pytest.mark.once

PAGES = ["", "journal/", "library/", "library/1/", "library/new/staged/", "library/new/power/", "groups/"]
PAGES += ["groups/group?name=Villager", "players/", "import/", "settings/"]
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


@pytest.fixture(scope="module")
def table(gm):
    table = gm.campaign()
    for fields in opening("standard"):
        table.do(fields.pop("do"), **fields)
    table.do("advance", by="7 hours", through=True)
    table.do("bleed", patient="Bram", damage="1d4")
    table.do("edit_character", name="Mira", own_dice=True)
    return table


def violations(page):
    page.locator("progress:indeterminate:visible").first.wait_for(state="hidden")
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(page.url, one["id"], one["nodes"][0]["html"]) for one in found]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_a_page(new_page, gm, table, theme):
    page, found = new_page(gm, color_scheme=theme), []
    page.goto(table.url)
    case = page.locator("a.chip").first.get_attribute("href")
    for url in (*(table.url + path for path in PAGES), case, "/rules/", "/restore/", table.player_link("Bram")["url"]):
        assert page.goto(url).ok
        found += violations(page)
    assert found == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_a_dialog_or_the_tray(new_page, gm, table, theme):
    page, found = new_page(gm, color_scheme=theme, reduced_motion="reduce"), []
    page.goto(table.url)
    page.get_by_label("Select Bram").check()
    for button in ("Add character", "Rest", "Patch up", "Treat Bram"):
        page.keyboard.press("Escape")
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator("#dialog h2").first).to_be_visible()
        found += violations(page)
    for tab in ("sheet", "prognosis"):
        page.locator(f"#tab-{tab}").click()
        expect(page.locator(f"#tab-{tab}")).to_have_attribute("aria-current", "true")
        found += violations(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Stop Bleeding: Mira").click()
    expect(page.locator("#tray")).to_be_visible()
    found += violations(page)
    page.locator("#tray").get_by_role("button", name="Cancel").click()
    expect(page.locator("#tray")).to_be_hidden()
    assert found == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_at_home_in_the_demo_or_in_a_fight(new_page, server, theme):
    account = server.account()
    page = new_page(account, color_scheme=theme, reduced_motion="reduce")
    page.goto("/")
    found = violations(page)
    page.get_by_role("button", name="Open the demo").click()
    expect(page.locator("#things-to-try")).to_be_visible()
    found += violations(page)

    fight = Table(account, int(page.url.rstrip("/").rpartition("/")[2]))
    foes = [{"name": "Ghoul", "count": 3, "health": 9}, {"name": "Ogre", "health": 30, "hidden": True}]
    fight.do("start_fight", order=["Ghoul", "Mira", "Ogre", "Bram"], foes=foes)
    fight.do("injure", patient="Bram", type="slashing")
    fight.do("damage", patient="Ghoul 1", amount=9)
    fight.do("damage", patients=["Ghoul 2", "Ogre"], amount=4, save={"dc": 10, "save": "reflex"})
    expect(page.locator(".saves")).to_be_visible()
    found += violations(page)
    page.keyboard.press("Shift+F")
    expect(page.get_by_text("Keep any prisoners or bodies?")).to_be_visible()
    assert found + violations(page) == []


@pytest.mark.parametrize("screen", [TABLET, {"phone": True}], ids=["tablet", "phone"])
def test_no_page_is_wider_than_the_screen(new_page, gm, table, screen):
    page = new_page(gm, **screen)
    widths = {}
    for path in PAGES:
        page.goto(table.url + path)
        widths[path] = page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(PAGES, page.viewport_size["width"])
