import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from patients.wording import words
from patients.wording.sentences import sentence
from patients.wording.summary import summary
from rules import events as e
from rules.refusal import Refusal
from rules.state import Tag
from tests.rules.random_games import RULES, games, opening
from tests.rules.table import Table

BRAM = Tag(1, "Bram")
RAW = re.compile(r"[a-z]_[a-z]|\b(None|True|False)\b|[\[\]{}]| -[0-9]|[0-9]{3} seconds")


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "<1%"), (0.005, "<1%"), (0.01, "1%"), (0.996, ">99%"), (1, "100%")]
)
def test_only_the_impossible_and_the_certain_are_round(chance, text):
    assert words.percent(chance) == text


@pytest.mark.parametrize(("hits", "text"), [(3, "3 of 12 hits"), (50, "50 hits, with 12 needed")])
def test_a_cure_is_never_more_than_its_whole(hits, text):
    assert sentence(e.CureAdvanced(BRAM, Tag(2, "Rot"), hits, 12)) == f"The cure stands at {text}."


def test_a_cause_is_told_for_what_it_is_whatever_its_words():
    t = Table()
    t.do("add_character", name="Bram", max_health=20)
    assert sentence(t.do("damage", patient="Bram", amount=5).events[0]) == "Bram takes 5 damage."
    assert sentence(t.do("damage", patient="Bram", amount=1, cause="a wound").events[0]).endswith("from a wound.")
    assert sentence(t.do("heal", patient="Bram", amount=1, cause="rest").events[0]) == "Bram heals 1."
    assert sentence(t.do("advance", by="1 week").events[0]) == "Bram heals 1 from a week's healing."


@pytest.mark.parametrize(
    ("condition", "given", "ended"),
    [
        ("prone", "Bram is Prone.", "Bram is no longer prone."),
        ("on fire", "Bram is On fire.", "Bram is no longer on fire."),
        ("marked by mira", "Bram is Marked by mira.", "Bram is no longer marked by mira."),
        ("lost left eye", "Bram now has “Lost left eye”.", "Bram no longer has “Lost left eye”."),
        ("bane", "Bram now has “Bane”.", "Bram no longer has “Bane”."),
    ],
)
def test_a_condition_of_any_name_makes_a_sentence(condition, given, ended):
    assert [sentence(e.ConditionChanged(BRAM, condition, value)) for value in (1, 0)] == [given, ended]


def test_a_healer_who_is_their_own_patient_is_named_once():
    assert sentence(e.Treated(BRAM, "treat_wounds", [BRAM], "", None)) == "Bram treats their own wounds."
    assert sentence(e.Treated(BRAM, "battle_medicine", [BRAM], "", None)) == "Bram uses Battle Medicine on themselves."


@pytest.mark.parametrize("rules", RULES)
@settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_line_of_a_random_game_shows_a_raw_value(rules, data):
    table = Table(rules)
    for fields in opening(rules) + data.draw(games(rules, 40)):
        with suppress(Refusal):
            game = table.play(fields)
            lines = [*map(sentence, game.events), *(text for _, text in summary(game))]
            assert [line for line in lines if RAW.search(line)] == []


def test_work_that_is_under_way_is_named_by_a_noun():
    mira = Tag(BRAM.number + 1, "Mira")
    assert sentence(e.TreatmentBegan(mira, "operate", [BRAM], "", 3600)) == "Mira starts surgery on Bram, for 1 h."
    assert sentence(e.TreatmentBegan(mira, "brew", [], "Bitters", 3600)) == "Mira starts brewing Bitters, for 1 h."
