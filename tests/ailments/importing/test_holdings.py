"""Remedies, stocks and current values on their way into a campaign."""

import json

import pytest

from patients import engine
from tests.ailments.importers.files import actor, item
from tests.ailments.importing.page import Page


def odo(health, potions):
    potion = item("consumable", "Healing Potion (Minor)", quantity=potions)
    return json.dumps(actor(potion, attributes={"hp": {"value": health}}))


@pytest.mark.parametrize(
    ("now", "typed", "health", "potions"),
    [(50, {}, 30, 1), (50, {"take_current": "on"}, 50, 4), (65, {"take_current": "on"}, 65, 4)],
)
def test_an_update_offers_the_current_values(page, held, now, typed, health, potions):
    page.read(odo(30, 1))
    assert "take_current" not in page.text and "Healing Potion (Minor): 1" in page.text
    page.save()
    page.read(odo(now, 4))
    assert "take_current" in page.text
    page.save(typed)
    assert (held()["Odo"].health, held()["Odo"].stocks["Healing Potion (Minor)"].left) == (health, potions)


def test_a_remedy_that_the_library_lacks_is_left_out(gm_client, user):
    page = Page(gm_client, engine.create(user, "Pools", "pool"))
    page.read(odo(65, 2))
    assert "library, and left out: Healing Potion (Minor)" in page.text
    page.save()
    assert "Imported Odo" in page.text


def test_a_column_named_after_a_remedy_pays_for_it(page, held):
    page.read("Name,HP,Minor healing potions,Potions\nAna,20,2,1")
    assert "No remedy is called Potions" in page.text
    page.save()
    assert [one.stock for one in held()["Ana"].remedies] == ["Minor healing potions"]


def test_assumed_training_never_lowers_a_sheets(page, held):
    for roster in ("Name,HP,Proficiency\nAna,20,master", "Name,HP,Medicine bonus,Tools\nAna,20,+9,yes"):
        page.read(roster)
        page.save()
    assert (held()["Ana"].medicine_ranks, held()["Ana"].medicine_bonus) == (3, 9)


def test_an_update_that_changes_nothing_corrects_nothing(page, gm_client, campaign):
    for _ in range(2):
        page.read(odo(30, 1))
        page.save()
    journal = gm_client.get(f"/c/{campaign.pk}/journal/").text
    assert "Odo" in journal and "their stocks" not in journal


def test_a_sheet_can_update_someone_of_another_name(page, held):
    page.read("Name,HP\nZik,20")
    page.save()
    page.read("Name,HP\nTest Wizard,28")
    assert "Already here under another name?" in page.words
    page.correct(0, {"name": "Zik"})
    page.save()
    assert held()["Zik"].max_health == 28 and "Test Wizard" not in held()
