"""A seeded walk over every page and dialog, which fails on a crash, a script error or a 500.

It is short by default. Before a release, run it long: --walk-steps=1000 --walk-seed=7.
"""

import pytest

from rules.rule_sets import RULE_SETS
from tests.browser.walker import Walker
from tests.servers import Table

pytestmark = pytest.mark.once

PAGES = ["", "journal/", "library/", "groups/", "prepare/", "players/", "import/", "settings/"]
DEMOS = [name for name, rules in RULE_SETS.items() if rules.demo]


@pytest.fixture
def steps(pytestconfig):
    return pytestconfig.getoption("--walk-steps")


@pytest.fixture
def seed(pytestconfig):
    return pytestconfig.getoption("--walk-seed")


@pytest.fixture(scope="module")
def walking_gm(server):
    """An account that no other test uses, since anything may happen to its campaigns."""
    return server.account()


def open_the_demo(page, account, rules):
    page.goto("/")
    token = page.locator("meta[name=csrf-token]").get_attribute("content")
    made = page.request.post("/campaigns/demo", form={"rules": rules, "csrfmiddlewaretoken": token})
    assert made.ok
    return Table(account, int(made.url.rstrip("/").rpartition("/")[2]))


def gms_pages(table):
    return [table.url + path for path in PAGES]


@pytest.mark.parametrize("rules", DEMOS)
def test_a_gm_and_a_player_press_everything(new_page, walking_gm, rules, steps, seed):
    page = new_page(walking_gm, reduced_motion="reduce")
    table = open_the_demo(page, walking_gm, rules)
    table.do("edit_character", name="Mira", own_dice=True)
    links = [table.player_link(name)["url"] for name in ("Mira", "Bram")]

    Walker(new_page(phone=True), f"{seed} {rules} player", links).walk(steps // 3)
    Walker(page, f"{seed} {rules}", gms_pages(table)).walk(steps)


def test_a_gm_on_a_phone_presses_everything_in_a_fight(new_page, walking_gm, steps, seed):
    page = new_page(walking_gm, phone=True, reduced_motion="reduce")
    table = open_the_demo(page, walking_gm, "dnd5e")
    foes = [{"name": "Ghoul", "count": 3, "health": 9}, {"name": "Ogre", "health": 30, "hidden": True}]
    table.do("start_fight", order=["Mira", "Ghoul", "Bram", "Ogre", "Wren"], foes=foes)
    Walker(page, f"{seed} fight", [table.url]).walk(steps)
