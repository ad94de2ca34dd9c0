"""Clues, the casebook, towns, and asking to brew and to dose (M1, M4, M5, M7)."""

import html
import re

import pytest

from tests.patients.player.table import BLIGHT, words

DISEASE = BLIGHT["name"]
CLUE = "They all drank at the mill."


@pytest.fixture(autouse=True)
def outbreak(table):
    table.do("edit_ailment", ailment=DISEASE, clues=[{"depth": 1, "text": CLUE}], needs="black saffron")
    table.do("add_crowd", name="Millbrook", count=5, max_health=10)
    table.do("infect", group="Millbrook", count=3, ailment=DISEASE)
    table.do("add_remedy", name="Lily Water", cures=[DISEASE], recipe={"needs": {"lily": 2}, "takes": "1 hour"})


def tell(phone, text):
    page = phone.get("casebook").text
    notes = {html.unescape(words): key for key, words in re.findall(r'id="note-(\w+)">(.*?)<', page)}
    return phone.post("tell", note=notes[text])


def town_in_recap(table, **query):
    """The lines of the last paragraph of the players' recap."""
    recap = table.gm.get(f"{table.url}journal/recap", query).context["for_players"]
    return recap.split("\n\n")[-1].splitlines()


def test_it_gathers_by_town_and_patient_and_each_note_can_be_told(table, mira, bram):
    table.do("show_group", group="Millbrook")
    table.diagnose("Mira", "Millbrook 1", DISEASE)
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.diagnose("Mira", "Bram", DISEASE)
    table.do("cure", healer="Mira", patient="Bram", ailment=DISEASE, override=True, dice={"Mira:check": [{"hits": 1}]})
    book = words(mira.get("casebook")).replace(" Tell the party", "")
    assert f"Millbrook Symptoms seen violet freckles Diagnosis {DISEASE}, in 1 person Clues {CLUE} Bram" in book
    assert f"Bram Symptoms seen violet freckles Diagnosis {DISEASE} Tried Mira" in book
    assert "Millbrook 1" not in book

    for note in (CLUE, DISEASE, book.rpartition("Tried ")[2]):
        assert tell(mira, note).status_code == 200
    assert f"{DISEASE} Tell again" in words(mira.get("casebook"))
    assert words(mira.get("casebook")).count("The party knows") == 2
    told = words(bram.get("casebook"))
    assert CLUE in told and f"Diagnosis {DISEASE}" in told and "Found out Mira" in told
    assert f"Mira tells Bram a clue: “{CLUE}”" in bram.journal


def test_a_finding_is_told_without_what_was_withheld(table, mira, bram):
    table.do("damage", patient="Mira", amount=1, type="fire", cause="Quillon's torch")
    table.do("forensics", healer="Mira", patient="Mira", dice={"Mira:check": [15]})
    tell(mira, "Mira was hurt by fire damage.")
    assert bram.sheet("Bram")["findings"] == ["Mira was hurt by fire damage."]
    assert table.character("Bram").withheld_causes == []


def test_a_failed_lore_check_finds_a_clue_and_names_no_ailment(table, bram):
    table.do("lore", healer="Bram", ailment=DISEASE, dice={"Bram:check": [10]})
    assert bram.sheet("Bram")["findings"] == [CLUE]
    assert "Zyxwort" not in bram.journal and "learns nothing" not in bram.journal


def test_no_offer_says_what_the_cure_needs(table, mira):
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.diagnose("Mira", "Bram", DISEASE)
    table.do("lore", healer="Mira", ailment=DISEASE, bonus=30)
    assert f"Cure: {DISEASE}" in mira.offers("Bram")
    assert "saffron" not in mira.get("treatments", patient="Bram").text + mira.screen + mira.api().text


def test_a_shown_town_is_on_phones_the_screen_and_the_recap(table, bram):
    assert "Millbrook" not in bram.screen
    table.do("show_group", group="Millbrook")
    table.do("advance", by="1 hour")
    table.do("damage", patient="Millbrook 1", amount=10)
    for shown in (bram, table.screen()):
        assert "5 in all 2 sick 1 dead" in shown.screen and "<polyline" in shown.get("screen").text
    assert town_in_recap(table) == [
        "Millbrook: of 5, 2 sick and 1 dead.",
        "█████████████▆ sick",
        "▁▁▁▁▁▁▁▁▁▁▁▁▁▄ dead",
        "Since Day 1. A full bar is 3.",
    ]


def test_the_chart_in_a_recap_holds_no_hidden_case(table):
    table.do("show_group", group="Millbrook")
    table.do("advance", by="1 hour")
    without_it = town_in_recap(table)
    table.do("undo")
    table.do("infect", patient="Millbrook 5", ailment=DISEASE, hidden=True)
    table.do("advance", by="1 hour")
    assert town_in_recap(table) == without_it


def test_the_chart_in_a_recap_stops_at_its_chapters_end(table):
    table.do("show_group", group="Millbrook")
    table.do("advance", by="1 hour")
    as_it_stood = town_in_recap(table)
    table.gm.post(f"{table.url}journal/chapter", {"text": "The next night"})
    table.do("advance", by="1 hour")
    table.do("damage", patient="Millbrook 1", amount=10)
    assert town_in_recap(table, chapter=1) == as_it_stood != town_in_recap(table, chapter=2)


def test_a_player_asks_to_brew_and_to_dose(table, mira):
    table.do("show_group", group="Millbrook")
    table.do("set_stock", character="Mira", stock="lily", left=5)
    assert "Brew Lily Water" not in mira.offers("Mira")
    table.diagnose("Mira", "Millbrook 1", DISEASE)

    key = mira.offers("Mira")["Brew Lily Water"]
    mira.post("ask", patient="Mira", offer=key, **{key: "2"})
    assert table.requests() == ["Brew Lily Water (2 batches)"]
    [grant] = table.grants().values()
    grant()
    table.do("advance", by="1 hour")
    assert "Mira brews Lily Water." in mira.journal

    dialog = mira.get("town", name="Millbrook")
    assert "reaches up to 2 people" in words(dialog).lower()
    mira.post("ask", patient="Mira", offer=re.search(r'value="(use_remedy[^"]*)"', dialog.text)[1])
    [(note, grant)] = table.grants().items()
    assert "reaches 2 of the 3" in note
    grant()
    assert (mira.state["groups"]["Millbrook"]["sick"], table.requests()) == (1, [])
    assert "Mira uses Lily Water on people of Millbrook. 2 of the sick are well again." in mira.journal
    assert "1 sick 0 dead 2 well again In the streets: violet freckles" in mira.screen
    assert "Mira uses a remedy on people of Millbrook. 2 of the sick are well again." in table.screen().screen
    assert f"1 person from Millbrook had {DISEASE}." in words(mira.get("casebook"))


def test_a_player_asks_to_examine_and_to_nurse_a_town(table, mira):
    table.do("show_group", group="Millbrook")
    table.diagnose("Mira", "Millbrook 1", DISEASE)
    assert f"Mira finds that someone from Millbrook has {DISEASE}." in mira.journal
    for key in re.findall(r'name="offer"\s+value="([^"]*)"', mira.get("town", name="Millbrook").text):
        mira.post("ask", patient="Mira", offer=key)
    assert table.requests() == ["Examine one of the sick of Millbrook", "Nurse Millbrook"]
    (note, examine), (_, nurse) = table.grants().items()
    assert "Millbrook 2" in note
    examine()
    nurse()
    assert table.requests() == []
    assert "You are nursing them." in words(mira.get("town", name="Millbrook"))


def test_a_clue_from_the_gm_goes_with_the_one_shown_town(table, mira):
    table.do("show_group", group="Millbrook")
    table.do("tell_clue", ailment=DISEASE, clue=1)
    assert words(mira.get("casebook")).endswith(f"Millbrook Symptoms seen violet freckles Clues {CLUE} The party knows")
