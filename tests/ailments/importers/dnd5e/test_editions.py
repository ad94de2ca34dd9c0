"""Each format is told from its content, and one of another game says so."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Refusal
from tests.ailments.importers import files
from tests.ailments.importers.dnd5e.files import NETTLE, actor, effect, export, item, spell
from tests.ailments.importers.test_any_input import damaged


@pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
def test_a_party_from_both_tools_loses_nothing(rules):
    reading = files.reading([actor(), export()], rules)
    assert ([entry.fields["max_health"] for entry in reading.characters], reading.notes) == ([24, 24], [])


@pytest.mark.parametrize("rules", ["pf2e", "standard", "pool"])
@pytest.mark.parametrize("document", [actor(), export()])
def test_a_fifth_edition_character_in_another_game(document, rules):
    assert "Odile is a D&D fifth-edition character" in files.refusal(document, rules)


@pytest.mark.parametrize("document", [files.pathbuilder(), files.actor()])
def test_a_pathfinder_character_in_fifth_edition(document):
    assert "is a Pathfinder character" in files.refusal(document, "dnd5e")


def test_a_pathfinder_creature_is_no_npc_in_fifth_edition():
    reading = files.reading(files.creature(files.affliction()), "dnd5e")
    assert (reading.characters, len(reading.ailments)) == ([], 1)
    assert reading.creatures[0].fields["saves"] == {"constitution": 9, "dexterity": 7, "wisdom": 4}
    assert all("Pathfinder" in note for note in reading.notes) and len(reading.notes) == 2


def test_a_fifth_edition_poison_in_other_games():
    reading = files.reading(NETTLE, "pf2e")
    assert reading.ailments[0].fields["save"] == "fortitude" and "fifth-edition text" in reading.notes[0]
    assert "runs on a saving throw" in files.refusal(NETTLE, "pool")


@settings(max_examples=200)
@given(
    st.sampled_from(
        [export(), actor(spell("Cure Wounds"), item("feat", "Hardy", [effect(("system.skills.med.value", 4, "2"))]))]
    ),
    st.data(),
)
def test_any_damage_to_an_export(document, data):
    try:
        assert not files.reading(json.dumps(damaged(data.draw, document)), "dnd5e").is_empty
    except Refusal as refusal:
        assert refusal.code == "invalid"
