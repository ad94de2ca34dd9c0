"""The editors of remedies and simple ailments, and a stage's damage types."""

import html
import json
import re

import pytest
from django.urls import reverse

from ailments.models import Ailment
from campaigns.rows import row_id
from patients import engine
from tests.patients.open_form import OpenForm

KINGSFOIL = {"check.dc": "12", "ward.bonus": "+2", "ward.against": "Poisons", "ward.lasts": "an hour"}


def test_a_poultice_takes_only_the_fields_that_show_at_first(new, shelved):
    form = new("remedy")
    assert KINGSFOIL.keys() <= {field.name for field, _ in form.page.context["form"].first}
    assert not any(fold.is_open for fold in form.page.context["form"].folds)
    said = form.send(KINGSFOIL, name="Kingsfoil poultice", takes="10 min").text
    assert "10 minutes, Medicine DC 12, heals 1d6, +2 against poison for 1 hour." in said
    assert shelved("Kingsfoil poultice")[1].ward.against == ["poison"]


@pytest.mark.parametrize(
    ("form", "typed", "field", "words"),
    [
        ("remedy", {"heals": ""}, "heals", "would do nothing"),
        ("remedy", {"heals": "lots"}, "heals", "not dice"),
        ("remedy", {"ward.bonus": "2"}, "ward.against", "guards against"),
        ("remedy", {"ward.bonus": "2", "ward.against": "goblins"}, "ward.against", "must be"),
        ("remedy", {"check.botch": "1d4"}, "check.dc", "needs a check"),
        ("remedy", {"check.dc": "hard"}, "check.dc", "whole number"),
        ("simple", {"repeat.successes": "3"}, "repeat.every", "how often"),
        ("simple", {"effect.damage": "1d6 fire, 1d6 cold"}, "effect.damage", "one type"),
        ("staged", {"stages.0.damage": "1d6 and 1d4 acid"}, "stages.0.damage", "each part"),
        ("staged", {"stages.0.damage": "1d6 fire, 500d4 acid"}, "stages.0.damage", "dice"),
    ],
)
def test_a_fault_shows_beside_its_field(new, shelved, form, typed, field, words):
    response = new(form).send(typed, name="Faulty")
    assert words in response.context["form"].errors[field][0] and not shelved("Faulty")


def test_clearing_a_part_removes_it(edit, shelved):
    edit("Willow Bark Tea").send(dict.fromkeys(("ward.bonus", "ward.against", "ward.lasts", "ward.type"), ""))
    assert shelved("Willow Bark Tea")[1].ward is None


def test_a_condition_named_alone_is_ended(new, shelved):
    new("remedy").send(name="Salts", lowers="Blinded, wound penalties 1")
    assert shelved("Salts")[1].lowers == {"blinded": 99, "wound_penalties": 1}


def test_a_held_starter_is_renamed_retired_and_undone(gm_client, campaign, edit, shelved):
    engine.run(campaign.pk, {"do": "add_character", "name": "Mira", "max_health": 9})
    give = {"do": "give_remedy", "character": "Mira", "remedy": "Healing Draught", "count": 2}
    before = engine.run(campaign.pk, give).game.cast.party()[0]
    assert "Held by Mira" in edit("Healing Draught").send(name="Red Cordial").text
    number = shelved("Red Cordial")[0]
    gm_client.post(reverse("library-retire", args=[campaign.pk, number]), {"retired": "true"})
    assert shelved("Red Cordial")[1].retired
    mira = engine.load(campaign).cast.party()[0]
    assert (mira.remedies[0].remedy, mira.stocks["Red Cordial"].left) == (number, 2)
    assert engine.run(campaign.pk, {"do": "undo"}).label == "Retire Red Cordial"
    mira = engine.run(campaign.pk, {"do": "undo"}).game.cast.party()[0]
    assert (mira.stocks, shelved("Healing Draught")[0]) == (before.stocks, number)


def test_a_copy_from_another_game_shows_what_this_one_refuses(gm_client, user, campaign, shelved):
    other = engine.create(user, "Otari", "pf2e")
    form = OpenForm(gm_client, "library-copy", other.pk, campaign.pk, shelved("Charcoal Purge")[0])
    assert "no Advantage" in form.send().context["form"].errors["ward.advantage"][0]
    form.send({"ward.advantage": "", "ward.bonus": "2"})
    assert shelved("Charcoal Purge", other)[1].ward.bonus == 2


@pytest.mark.parametrize(("rules", "save"), [("pf2e", "fortitude"), ("dnd5e", "constitution")])
def test_a_hazard_uses_its_games_saves(new, user, shelved, rules, save):
    within = engine.create(user, "A", rules)
    typed = {"effect.damage": "2D6 Cold damage", "repeat.every": "daily", "repeat.successes": "Never"}
    new("simple", within).send(typed, name="Rime")
    rime = shelved("Rime", within)[1]
    assert (rime.save, rime.effect.damage, rime.effect.damage_type) == (save, "2d6", "cold")
    assert (rime.repeat.every, rime.repeat.successes) == ("1 day", None)


def test_a_stages_types_are_typed_shown_and_kept(new, edit, shelved):
    typed = {"stages.0.damage": "2d6+1 poison + 1d4 acid", "stages.1.damage": "fire 1d8", "blocks_healing": "True"}
    said = new("staged").send(typed, name="Spit").text
    assert "2d6+1 poison and 1d4 acid damage" in said and "be healed while it lasts" in said
    edit("Spit").send(dc="20")
    spit = shelved("Spit")[1]
    assert (spit.stages[0].parts, spit.stages[1].damage_type) == ({"poison": "2d6+1", "acid": "1d4"}, "fire")
    assert spit.blocks_healing


def test_a_type_with_no_dice_of_its_own_outlasts_an_edit(campaign, edit, shelved):
    fields = {"effect": {"damage_type": "cold"}, "repeat": {"every": "1 day", "damage": "1d4"}}
    engine.run(campaign.pk, {"do": "add_ailment", "name": "Rime", "kind": "other", "dc": 9, **fields})
    edit("Rime").send(dc="10")
    assert (shelved("Rime")[1].dc, shelved("Rime")[1].effect.damage_type) == (10, "cold")


def test_a_library_from_before_hazards_offers_the_starting_ones(gm_client, campaign, shelved):
    address, game = reverse("library", args=[campaign.pk]), engine.load(campaign)
    assert "Add them" not in gm_client.get(address).text
    hazards = {number: one for number, one in game.library.ailments.items() if one.form == "simple"}
    Ailment.objects.filter(pk__in=[row_id(campaign.pk, number) for number in hazards]).delete()
    values = re.search(r'hx-vals="([^"]*)"[^>]*>Add them', gm_client.get(address).text)[1]
    gm_client.post(reverse("do", args=[campaign.pk]), json.loads(html.unescape(values)))
    assert [shelved(one.name)[1] for one in hazards.values()] == list(hazards.values())
    assert len(hazards) == 5 and "Add them" not in gm_client.get(address).text


def test_a_specific_with_a_recipe(new, shelved):
    typed = {"heals": "", "cures": "common cold", "recipe.needs": "3 Marsh Lily, spirits x2", "recipe.takes": "4 hours"}
    assert "3 Marsh Lily and 2 spirits" in new("remedy").send(typed, name="Lily Water", mends="on").text
    water = shelved("Lily Water")[1]
    assert (water.cures, water.mends) == (["Common Cold"], True)
    assert (water.recipe.needs, water.recipe.makes, water.recipe.check) == ({"Marsh Lily": 3, "spirits": 2}, 1, None)


@pytest.mark.parametrize(("rules", "check"), [("standard", {"dc": 15}), ("pool", {"hits": 2})])
def test_one_step_makes_an_ailments_specific(gm_client, user, shelved, rules, check):
    within = engine.create(user, "A", rules)
    number = shelved("Bubonic Plague", within)[0]
    form = OpenForm(gm_client, "library-specific", within.pk, number)
    assert list(form.send(name="Lily Water", needs="3 lily", takes="a while").context["form"].errors) == ["takes"]
    form.send(name="Lily Water", needs="3 lily")
    water = shelved("Lily Water", within)[1]
    assert (water.cures, water.recipe.needs, water.recipe.makes) == (["Bubonic Plague"], {"lily": 3}, 10)
    assert water.recipe.check.model_dump(exclude_none=True) == check
    assert "Lily Water" in gm_client.get(reverse("ailment", args=[within.pk, number])).text
