"""Saving an entry from its editor, and copying one."""

import pytest
from django.urls import reverse

from ailments.library import shelves
from ailments.library.layouts import LAYOUTS
from patients import engine
from tests.factories import UserFactory
from tests.patients.open_form import OpenForm, shown_values


@pytest.mark.parametrize("form", LAYOUTS)
def test_a_name_is_enough(new, shelved, campaign, form):
    response = new(form).send(name="  Bog  Lung ")
    assert response["HX-Replace-Url"] == reverse("ailment", args=[campaign.pk, shelved("Bog Lung")[0]])


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e_2014"])
def test_saving_any_starting_entry_untouched_changes_nothing(gm_client, user, rules):
    campaign = engine.create(user, "A", rules)
    before = {number: entry.model_dump() for number, entry in shelves.read(campaign).items()}
    for number in before:
        assert OpenForm(gm_client, "library-edit", campaign.pk, number).send().status_code == 200
    assert {number: entry.model_dump() for number, entry in shelves.read(campaign).items()} == before


def test_save_asks_once_before_replacing_another_windows_work(edit, shelved):
    mine, theirs = edit("Common Cold"), edit("Common Cold")
    theirs.send(mortality="7")
    mine.values = shown_values(mine.send(step="preview", description="Mine"))
    asked = mine.send()
    assert asked.status_code == 422 and "Common Cold has changed since you opened this" in asked.text
    assert shelved("Common Cold")[1].mortality == 7
    assert mine.send(shown_values(asked)).status_code == 200 and shelved("Common Cold")[1].description == "Mine"


def test_save_does_not_ask_when_sent_twice_or_after_retiring(edit, shelved, gm_client, campaign):
    form = edit("Common Cold")
    gm_client.post(reverse("library-retire", args=[campaign.pk, shelved("Common Cold")[0]]), {"retired": "true"})
    assert [form.send(mortality="7").status_code for _ in range(2)] == [200, 200]
    assert (shelved("Common Cold")[1].mortality, shelved("Common Cold")[1].retired) == (7, True)


def test_an_edit_can_rename_and_clear_under_a_running_case(edit, shelved, campaign):
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 30})
    engine.run(campaign.pk, {"do": "infect", "patient": "Bram", "ailment": "Siege Camp Flux"})
    form = edit("Siege Camp Flux")
    assert "1 case is running" in form.page.text
    form.send(name="Camp Flux", onset="", conditions="", curable=None)
    number, ailment = shelved("Camp Flux")
    assert (ailment.onset, ailment.conditions, ailment.curable) == (None, {}, False)
    assert engine.load(campaign).cast.named("Bram").case_of(number)


def test_untouched_text_keeps_its_commas(edit, shelved, campaign):
    engine.run(campaign.pk, {"do": "edit_ailment", "ailment": "Common Cold", "symptoms": ["a dry, deep cough"]})
    edit("Common Cold").send(mortality="2")
    assert shelved("Common Cold")[1].symptoms == ["a dry, deep cough"]


def test_only_the_rule_sets_fields_show_and_the_others_are_kept(gm_client, user, shelved):
    pool, pathfinder = (engine.create(user, rules, rules) for rules in ("pool", "pf2e"))
    assert "dc" not in OpenForm(gm_client, "library-new", pool.pk, "pool").values
    number, before = shelved("Borrowed Shadow", pathfinder)
    form = OpenForm(gm_client, "library-edit", pathfinder.pk, number)
    assert form.values.keys().isdisjoint({"difficulty", "diagnosed_by", "damage_kind"})
    assert "Spiritual Awareness" not in form.page.text
    form.send()
    assert shelved("Borrowed Shadow", pathfinder)[1] == before
    for campaign, missing in ((pool, "staged"), (pathfinder, "pool"), (pathfinder, "power")):
        assert gm_client.get(reverse("library-new", args=[campaign.pk, missing])).status_code == 404


def test_a_copy_takes_a_free_name(gm_client, campaign, shelved):
    number, original = shelved("Tallow Ague")
    for name in ("Tallow Ague (copy)", "Tallow Ague (copy 2)"):
        OpenForm(gm_client, "library-copy", campaign.pk, campaign.pk, number).send()
        assert shelved(name)[1].stages == original.stages


def test_copying_reaches_only_the_gms_own_campaigns(gm_client, campaign, user, shelved):
    mine, theirs = engine.create(user, "Mine", "pf2e"), engine.create(UserFactory(), "Theirs", "pf2e")
    for other in (mine, theirs):
        engine.run(other.pk, {"do": "edit_ailment", "ailment": "Tallow Ague", "name": f"{other.name} Ague"})
    number = shelved("Mine Ague", mine)[0]
    offered = gm_client.get(reverse("library-elsewhere", args=[campaign.pk]), {"source": theirs.pk})
    assert "Mine Ague" in offered.text and "Theirs" not in offered.text
    assert gm_client.get(reverse("library-copy", args=[campaign.pk, theirs.pk, number])).status_code == 404
    assert gm_client.post(reverse("library-copy-many", args=[campaign.pk, theirs.pk])).status_code == 404
    OpenForm(gm_client, "library-copy", campaign.pk, mine.pk, number).send()
    assert shelved("Mine Ague")[1].dc == 17
