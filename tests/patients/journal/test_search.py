"""Search finds whatever happened, whoever it was called then and however long the entry."""

import re

import pytest

from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def found(t, query, **more):
    return [int(number) for number in re.findall(r'id="entry-([0-9]+)"', t.get("journal", q=query, **more))]


def test_a_new_name_finds_what_happened_under_the_old_one(t):
    bite = t.do("damage", patient="Bram", amount=2, cause="wasp").campaign.head
    t.do("damage", patient="Mira", amount=2, cause="wasp")
    t.do("edit_character", name="Bram", new_name="Osric")
    assert found(t, "osric wasp") == found(t, "wasp", character=t["Osric"].number) == [bite]


def test_a_characters_number_is_no_word(t):
    t.do("add_character", name="Zed", max_health=777)
    assert found(t, f"zed [{t['Zed'].number}]") == []


def test_every_event_of_a_long_entry_is_found_and_shown(t):
    t.do("add_crowd", name="Miner", count=60, max_health=10)
    entry = t.do("infect", group="Miner", ailment="Common Cold").campaign.head
    assert found(t, "miner 59 cold") == [entry]
    assert "Miner 59 has Common Cold" in t.get("journal", q="miner 59 cold")


def test_plain_turns_fold_into_one_line(t):
    t.do("start_fight", order=["Mira", "Bram", "orcs"])
    for _ in range(5):
        t.do("next_turn")
    page = t.get("journal")
    assert "5 turns pass." in page and page.count('id="entry-') == t.do("undo").campaign.head + 1 - 4
