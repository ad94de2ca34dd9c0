"""What the dice tray says."""

import html

import pytest

from patients.engine import real_dice
from patients.table import typed_rolls
from rules.dice.source import Need
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party(own_dice=True)


def tray(t):
    return html.unescape(t.get("tray"))


def answer(t, text, **more):
    return t.post("tray", **{typed_rolls.field_name(real_dice.pending(t.id).needs[0]): text}, **more)


def test_it_names_the_roller_and_keeps_what_was_entered(t):
    t.post("do", do="treat_wounds", healer="Mira", patient="Bram")
    answer(t, "nat 12")
    assert "Mira: healing for Bram" in tray(t) and "Mira's check: 12" in tray(t)


def test_a_pool_names_its_ailment(t):
    t.post("do", do="expose", patients="Mira", ailment="Common Cold")
    assert "(Common Cold)" in tray(t)


def test_roll_the_rest_passes_over_a_typo_and_says_so(t):
    t.post("do", do="treat_wounds", healer="Mira", patient="Bram")
    assert answer(t, "4+5").status_code == 400
    assert "4+5" in answer(t, "4+5", then="roll_the_rest")["HX-Trigger"]
    assert real_dice.pending(t.id) is None


def test_a_long_wait_counts_its_rolls_down(t):
    repeat = {"every": "1 hour", "successes": None}
    t.do("add_ailment", name="Ague", kind="disease", dc=10, effect={}, repeat=repeat)
    t.do("infect", patient="Mira", ailment="Ague")
    t.post("do", do="advance", by="10 hours")
    assert t.get("rolls-left") == "About 10 rolls to go"
    answer(t, "3")
    assert t.get("rolls-left") == "About 9 rolls to go"


@pytest.mark.parametrize(
    ("typed", "entries"),
    [("nat 20", [20]), ("Natural 1", [1]), ("n20!", [20]), ("=27 nat 20", [{"total": 27, "natural": 20}])],
)
@pytest.mark.parametrize("whole", [False, True])
def test_a_natural(typed, entries, whole):
    assert typed_rolls.read(Need("Mira:check", 1, 20, 1, "check", 0, 7), typed, whole=whole) == entries


@pytest.mark.parametrize(("typed", "total"), [("4 12", 15), ("12", 15), ("=16", 16)])
def test_a_bonus_die_counts_once_however_its_save_is_typed(t, typed, total):
    t.do("edit_character", name="Mira", will=0)
    t.do("set_condition", patient="Mira", condition="blessed", save_bonus="1d4")
    t.do("add_effect", patient="Mira", effect="save_advantage", value=1, duration="1 hour")
    t.post("do", command='{"do": "damage", "patient": "Mira", "amount": 2, "save": {"dc": 15, "save": "will"}}')
    bonus, save = map(typed_rolls.field_name, real_dice.pending(t.id).needs)
    t.post("tray", **{bonus: "3", save: typed})
    t.campaign.refresh_from_db()
    assert [roll.total for roll in real_dice.last_rolls(t.campaign)] == [3, total]
