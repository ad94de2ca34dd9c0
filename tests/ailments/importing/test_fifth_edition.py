import json

import pytest

from patients import engine
from tests.ailments.importers.dnd5e.files import NETTLE, actor, foundry_class, item, spell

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
    for change in ("Hit Dice 3d8 → 4d8", "Stock of Level 2 slots 2 of 2 → 3 of 3", "Healing Word none → 1st"):
        assert change in page.words


def test_the_preview_lists_what_is_run_and_what_is_not(page):
    page.read(f"{NETTLE} The creature smells of mint.")
    runs, reminds = page.words.split("It will remind you of")
    assert "2d6 poison" in runs.partition("Leechbook runs")[2] and "mint" not in runs and "smells of mint" in reminds


def test_a_poison_can_be_corrected(page, held):
    page.read(NETTLE)
    page.correct(0, {"effect.conditions": "poisoned and blinded", "repeat.successes": "never"})
    page.save()
    nettle = held()["Grey Nettle"]
    assert (list(nettle.effect.conditions), nettle.repeat.successes) == (["poisoned", "blinded"], None)


def test_opening_a_sheet_says_nothing_about_it(page, campaign, held):
    engine.run(campaign.pk, {"do": "add_character", "name": "Ana", "max_health": 9, "level": 4, "saves": {"wis": 6}})
    before = held()["Ana"]
    page.read("Name,WIS\nAna,14")
    page.correct(0)
    page.save()
    assert "Imported Ana" in page.text and held()["Ana"] == before


@pytest.mark.parametrize(("text", "field"), [(CLERIC, "hit_dice"), (NETTLE, "effect.damage")])
def test_a_bad_correction_is_kept_and_nothing_is_saved(page, held, text, field):
    before = held()
    page.read(text)
    page.correct(0, {field: "3 lots 4"})
    page.save()
    page.open(0)
    assert (held(), page.dialog[field]) == (before, ["3 lots 4"])
