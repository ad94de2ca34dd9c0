import html
import re

import pytest

from patients.wording import sentences
from rules.care.action import Action
from rules.events import KINDS
from rules.rule_sets import RULE_SETS
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def test_every_event_and_every_action_has_its_words():
    assert {kind for kind in KINDS.values() if not kind.__subclasses__()} == set(sentences._SENTENCES)
    assert all(action.doing != Action.doing for rules in RULE_SETS.values() for action in rules.actions.values())


def test_each_roll_is_open_to_inspection(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", dc=20, dice={"Mira:check": [14], "Bram:healing": [4, 5]})
    assert "Bram's healing, 2d8+10: 4, 5" in html.unescape(t.get("journal"))


def test_the_journal_is_filtered_by_character(t):
    page = t.get("journal", character=t["Mira"].number)
    assert "Mira joins" in page and "Bram takes" not in page


@pytest.mark.parametrize("filtered", [False, True])
def test_pages_reach_every_entry_once_and_none_that_is_undone(t, filtered):
    for _ in range(33):
        t.do("heal", patient="Bram", amount=1)
    t.do("undo")
    query = {"character": t["Bram"].number} if filtered else {}
    first = t.get("journal", **query)
    second = t.get("journal", **query, **{"from": re.search(r'rel="next" href=".*?from=([0-9]+)', first)[1]})
    assert re.findall(r'id="entry-([0-9]+)"', first + second) == [str(n) for n in range(35, filtered, -1)]


def test_an_entry_lists_all_its_events_in_order(t):
    t.do("add_crowd", name="Villager", count=250, max_health=5)
    number = t.do("damage", group="Villager", amount=1).campaign.head
    names = re.findall(r"Villager ([0-9]+) takes", t.get("entry", number) + t.get("entry", number, page=2))
    assert names == [str(n) for n in range(1, 251)]
