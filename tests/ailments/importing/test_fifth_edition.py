import json

import pytest

from patients import engine
from tests.ailments.importers.dnd5e.files import NETTLE, actor, foundry_class, item, spell
from tests.ailments.importing.test_page import Page

CLERIC = json.dumps(
    actor(
        spell("Cure Wounds"),
        item("consumable", "Potion of Healing", quantity=2),
        item("feat", "Dwarven Resilience"),
        traits={"dr": {"value": ["poison"]}, "ci": {"value": []}},
    )
)


@pytest.fixture
def campaign(user):
    return engine.create(user, "The Fen Road", "dnd5e", "1")


@pytest.fixture
def page(gm_client, campaign):
    return Page(gm_client, campaign)


def test_the_preview_shows_what_a_hero_holds(page, held):
    page.read(CLERIC)
    for words in ("Wis +5", "3d8", "Cure Wounds 1st–2nd", "Level 1 slots: 3 of 4", "Advantage against poison"):
        assert words in page.text
    page.save()
    assert held()["Odile"].max_health == 24


def test_importing_again_changes_nothing(page):
    page.read(CLERIC)
    page.save()
    page.read(CLERIC)
    assert "Updating changes nothing" in page.text
    page.save()
    assert "Imported Odile" in page.text


def test_a_new_level_lists_what_it_changes(page):
    page.read(CLERIC)
    page.save()
    page.read(json.dumps(actor(foundry_class(levels=4), spell("Healing Word"))))
    for change in ("d8 3 → <strong>d8 4", "Level 2 slots, maximum</dt><dd>2 → <strong>3", "Healing Word</dt><dd>none"):
        assert change in page.text


def test_a_poison_is_shown_and_can_be_corrected(page, held):
    page.read(NETTLE)
    assert "2d6 poison damage (half on a success); poisoned; lasts 1 minute" in page.text
    assert "every round; a success ends it" in page.text
    page.correct(0)
    assert "Fortitude" not in page.text
    page.save({"entry0-effect.conditions": "poisoned and blinded", "entry0-repeat.successes": "never"})
    nettle = held()["Grey Nettle"]
    assert (list(nettle.effect.conditions), nettle.repeat.successes) == (["poisoned", "blinded"], None)


def test_a_repeat_can_be_taken_away(page, held):
    page.read(NETTLE)
    page.correct(0)
    page.save({"entry0-repeat.every": ""})
    assert held()["Grey Nettle"].repeat is None


@pytest.mark.parametrize(("text", "field"), [(CLERIC, "saves"), (CLERIC, "hit_dice"), (NETTLE, "effect.damage")])
def test_a_bad_correction_is_kept_and_nothing_is_saved(page, held, text, field):
    before = held()
    page.read(text)
    page.correct(0)
    page.save({f"entry0-{field}": "lots"})
    assert (held(), page.values[f"entry0-{field}"]) == (before, "lots")
