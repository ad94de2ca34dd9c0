import re

import pytest

from tests.patients.player.table import BLIGHT, Table, words

DISEASE = BLIGHT["name"]
TWO_BAD_DAYS = {"Bram:mortality": [{"hits": 2}, {"hits": 1}], "Bram:save": [{"hits": 0}] * 2}


def fall_ill(table):
    table.do("change_settings", settings={"wound_penalties": "off"})
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.do("advance", by="50 hours", dice=TWO_BAD_DAYS)


def test_damage_has_no_cause_kind_or_time_of_its_own(table, bram):
    fall_ill(table)
    assert bram.journal == (
        "Your journal Day 3, 10:00 Bram loses 3 health. Day 1, 08:00 Bram shows violet freckles. "
        "Day 1, 08:00 Bram loses 10 health."
    )


def test_a_known_case_is_told_in_full_even_once_it_is_over(table, bram):
    fall_ill(table)
    table.do("edit_case", patient="Bram", ailment=DISEASE, revealed=True)
    table.do("end_case", patient="Bram", ailment=DISEASE)
    assert f"Bram is weakened by {DISEASE} (interval 1: 2 hits of Mortality against 0). Bram loses 2" in bram.journal
    assert f"Bram no longer has {DISEASE}." in bram.journal


def test_only_the_healer_sees_their_roll(table, mira, bram):
    table.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [14], "Bram:healing": [2, 3]})
    assert mira.journal == "Your journal Day 1, 08:10 Mira treats Bram's wounds: rolled 14, success."
    assert "Day 1, 08:10 Mira treats Bram's wounds. Bram regains 5 health." in bram.journal


def test_treating_an_unknown_case_gives_no_result(table, mira):
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.do("treat_symptoms", healer="Mira", patient="Bram", ailment=DISEASE)
    assert mira.journal == "Your journal Day 1, 08:00 Mira tends to Bram."


def test_what_is_undone_leaves_the_journal(table, bram):
    table.do("heal", patient="Bram", amount=4)
    table.do("undo")
    assert bram.journal == "Your journal Day 1, 08:00 Bram loses 10 health."


def test_pages_follow_on_with_nothing_lost(table, bram, monkeypatch):
    monkeypatch.setattr("patients.player.phone_actions.JOURNAL_PAGE", 2)
    for amount in (1, 2, 3, 4):
        table.do("damage", patient="Bram", amount=amount)
        table.do("edit_character", name="Bram", will=amount)
    pages = [bram.get("journal")]
    while older := re.search(r"start=(\d+)", pages[-1].text):
        pages.append(bram.get("journal", start=older[1]))
    assert [re.findall(r"loses (\d+)", page.text) for page in pages] == [["4", "3"], ["2", "1"], ["10"]]


def put_away(phone):
    phone.client.cookies["leechbook_read"] = ".".join(re.findall(r'data-mark="([^"]*)"', phone.get().text))


def test_what_takes_the_place_of_an_undone_entry_is_new(table, bram):
    table.do("heal", patient="Bram", amount=4)
    put_away(bram)
    table.do("undo")
    assert "New" not in bram.screen
    table.do("damage", patient="Bram", amount=3)
    assert "08:00 New Bram loses 3 health. Day 1, 08:00 Bram loses 10 health." in bram.screen


def test_a_first_entry_is_new(table, mira):
    put_away(mira)
    table.do("damage", patient="Mira", amount=3)
    assert "New Mira loses 3 health." in mira.screen


def test_entries_since_the_last_look_are_marked(table, bram):
    put_away(bram)
    table.do("heal", patient="Bram", amount=4)
    assert "08:00 New Bram regains 4 health. Day 1, 08:00 Bram loses 10 health." in words(bram.get())


def test_an_unknown_cases_harm_is_summed_whatever_comes_between(table, bram):
    table.do("infect", patient="Bram", ailment=DISEASE, hidden=True)
    penalties = {"Bram:penalty": [{"hits": 1}, {"hits": 0}], "Bram:soak": [{"hits": 0}] * 2}
    table.do("advance", by="50 hours", dice=TWO_BAD_DAYS | penalties)
    assert "Day 3, 10:00 Bram gains a wound penalty. Bram loses 3 health. Day 1" in bram.journal


@pytest.mark.parametrize(
    ("blows", "line"),
    [
        ([6], "loses 6 temporary HP."),
        ([13], "loses 10 temporary HP and 3 health."),
        ([35], "loses 10 temporary HP and 20 health."),
        ([30, 1], "is hurt while down."),
    ],
)
def test_only_what_was_really_lost_is_told(user, blows, line):
    table = Table(user, "pf2e")
    table.do("add_character", name="Bram", max_health=20, temp_health=10)
    for amount in blows:
        table.do("damage", patient="Bram", amount=amount)
    assert table.phone("Bram").journal.startswith(f"Your journal Day 1, 08:00 Bram {line}")


def test_a_standing_orders_visits_are_told_once(table, bram):
    table.do("edit_ailment", ailment=DISEASE, mortality=0)
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.do("join_group", group="Ward", patients=["Bram"])
    table.do("add_order", group="Ward", healer="Mira", action="treat_symptoms")
    table.do("advance", by="4 days")
    assert "Day 5, 08:00 Mira tends to Bram. Day 1" in bram.journal


def test_the_end_of_an_unknown_case_is_told_by_its_symptoms(table, bram):
    fall_ill(table)
    table.do("end_case", patient="Bram", ailment=DISEASE)
    assert "Bram no longer shows violet freckles." in bram.journal and DISEASE not in bram.journal


@pytest.mark.parametrize("hidden", [True, False])
def test_care_of_ailment_damage_does_not_give_a_hidden_case_away(table, mira, bram, hidden):
    table.do("infect", patient="Bram", ailment=DISEASE, hidden=hidden)
    table.do("advance", by="50 hours", dice=TWO_BAD_DAYS)
    table.do("use_power", healer="Mira", patient="Bram", power="Convalescent Care")
    for sent in (bram.journal, bram.api().text, mira.journal, table.screen().get().text):
        assert ("Convalescent Care" in sent) != hidden


def test_nights_of_nursing_go_without_saying(table):
    table.do("damage", patient="Bram", amount=2, kind="ailment")
    table.do("set_condition", patient="Bram", condition="exhaustion", value=1)
    table.do("patch_up", until="well")
    assert table.game.time > 12 * 3600 and "long rest" not in words(table.screen().get())
