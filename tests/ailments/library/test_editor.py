import json
from dataclasses import replace
from typing import Annotated

import pytest
from django.urls import reverse

from ailments.library import layouts, shelves
from ailments.library.as_text import write_text
from ailments.library.controls import controls_of
from ailments.library.forms import EntryForm
from ailments.library.layouts import LAYOUTS
from ailments.library.stat_blocks import stat_block
from patients import engine
from rules.library import PoolAilment
from rules.library.labels import Label
from rules.rule_sets import STANDARD
from rules.starter import new_game
from tests.factories import UserFactory
from tests.patients.open_form import OpenForm, shown_values


@pytest.fixture
def new(gm_client, campaign):
    return lambda form: OpenForm(gm_client, "library-new", campaign.pk, form)


@pytest.fixture
def edit(gm_client, campaign, shelved):
    return lambda name: OpenForm(gm_client, "library-edit", campaign.pk, shelved(name)[0])


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_places_only_fields_that_exist_and_each_once(layout):
    assert set(layout.placed) <= controls_of(layout.schema).keys()
    assert len(layout.placed) == len(set(layout.placed))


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


def test_fields_are_read_as_people_type_them(new, shelved):
    typed = {
        "stages.0.damage": "2D6 + 1",
        "stages.0.conditions": "Sickened 2; flat-footed",
        "stages.0.persistent": "1d6 persistent Fire damage, bleed: 1d4 + 1",
        "stages.0.duration": "1d4 Hrs",
    }
    new("staged").send(typed, name="Ember Spit")
    stage = shelved("Ember Spit")[1].stages[0]
    assert (stage.damage, stage.duration) == ("2d6+1", "1d4 hours")
    assert stage.conditions == {"sickened": 2, "off-guard": 1}
    assert stage.persistent == {"fire": "1d6", "bleed": "1d4+1"}


def test_a_change_keeps_what_is_blank_and_clears_with_none(new, shelved):
    new("pool").send({"changes.0.from": "3", "changes.0.conditions": "None"}, name="Fog", symptoms="a", conditions="b")
    later = shelved("Fog")[1].phase(3)
    assert (later.mortality, later.symptoms, later.conditions) == (3, ["a"], {})


@pytest.mark.parametrize(
    ("form", "path", "typed", "message"),
    [
        ("pool", "mortality", "13", "at most 12"),
        ("pool", "transmission", "-1", "0 or more"),
        ("pool", "difficulty", "hard", "whole number"),
        ("pool", "max_intervals", "", "needed"),
        ("pool", "interval", "2 years", "at most one year"),
        ("pool", "immunity", "a while", "not a length of time"),
        ("pool", "changes.0.from", "0", "1 or more"),
        ("pool", "name", "common cold", "already has"),
        ("staged", "name", "", "needed"),
        ("staged", "stages.1.damage", "2d", "not a dice expression"),
        ("staged", "stages.1.as_stage", "5", "no stage 5"),
        ("staged", "stages.0.conditions", "sickened 100", "at most 99"),
        ("staged", "stages.0.persistent", "fire", "has no dice"),
        pytest.param("staged", "stages.0.persistent", "11+" * 60 + "x", "has no dice", id="endless sum"),
        ("power", "takes", "1d4 hours", "can't be dice"),
    ],
)
def test_an_error_stands_beside_its_field(new, campaign, form, path, typed, message):
    response = new(form).send({"name": "Bog Lung", "description": "Typed with care", path: typed})
    errors = response.context["form"].errors
    assert (response.status_code, list(errors)) == (422, [path])
    assert message in errors[path][0]
    assert (shown_values(response)[path], shown_values(response)["description"]) == (typed, "Typed with care")
    campaign.refresh_from_db()
    assert campaign.revision == 0


def test_a_staged_ailment_needs_a_stage(new):
    response = new("staged").send({"stages.0.damage": None}, name="Empty")
    assert response.context["form"].non_field_errors() == ["Check the stages. This needs at least 1."]


def test_the_preview_needs_no_name_and_saves_nothing(new, campaign):
    response = new("pool").send(step="preview", mortality="9", symptoms="<b>boils</b>")
    assert "9 against Physical" in response.text and "<b>" not in response.text
    assert json.loads(response.context["entry_json"])["mortality"] == 9
    assert shown_values(response)["name"] == ""
    campaign.refresh_from_db()
    assert campaign.revision == 0


def test_a_fault_shows_while_typing_and_leaves_the_last_preview(new):
    response = new("pool").send(step="preview", mortality="90")
    assert "at most 12" in response.text and "hx-swap-oob" not in response.text


def test_removing_a_stage_renumbers_references(edit):
    form = edit("Sexton's Blacklung")
    values = shown_values(form.send(step="remove", row="1"))
    assert (values["stages.0.damage"], values["stages.1.as_stage"], values["stages.3.kills"]) == ("1d6", "1", "on")
    assert "stages.4.damage" not in values
    assert list(form.send(step="remove", row="2").context["form"].errors) == ["stages.1.as_stage"]


def test_a_fold_opens_for_what_is_set_and_stays_open(new, edit):
    assert not new("staged").page.context["form"].folds[0].is_open
    form = edit("Barrow King's Due")
    assert 'name="unfolded.2"' in form.page.text
    assert new("pool").send(step="preview", **{"unfolded.1": ""}).context["form"].folds[0].is_open


def test_a_new_stage_lasts_as_long_as_the_last(new):
    values = shown_values(new("staged").send({"stages.1.duration": "2 days"}, step="add"))
    assert (values["stages.2.duration"], values["stages.2.damage"]) == ("2 days", "")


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


def test_the_words_for_a_blank_may_be_typed(new, shelved):
    stage = {"damage": "None", "conditions": "none", "duration": "no save", "as_stage": "none", "persistent": "-"}
    typed = {"onset": "none", "max_duration": "No limit", "needs": "nothing", "symptoms": "none"}
    new("staged").send({f"stages.1.{name}": text for name, text in stage.items()}, name="None", **typed)
    entry = shelved("None")[1]
    assert (entry.onset, entry.max_duration, entry.needs, entry.symptoms) == (None, None, None, [])
    assert entry.stages[1].model_dump(exclude_defaults=True) == {}
    new("power").send(name="Knack", takes="no time", cooldown="none", equipment="none")
    assert shelved("Knack")[1].model_dump(exclude_defaults=True) == {"name": "Knack", "treats": "wound_damage"}


@pytest.mark.parametrize(
    ("vectors", "said"), [("water/air", "Spreads between people (airborne)"), ("touch", "t spread between people")]
)
def test_the_editor_says_whether_it_spreads(new, vectors, said):
    assert said in new("pool").send(step="preview", vectors=vectors).text


@pytest.mark.parametrize(
    ("lasts", "longest", "said"),
    [
        ("1 day", "6 rounds", "ends before stage 1 (1 day) is over."),
        ("6 rounds", "6 rounds", "ends before stage 2."),
        ("1d10 rounds", "2 rounds", ""),
        ("1 day", "", ""),
    ],
)
def test_a_maximum_shorter_than_the_stages_is_pointed_out(new, lasts, longest, said):
    page = new("staged").send({"stages.0.duration": lasts}, step="preview", max_duration=longest).text
    assert said in page and ("small caution" in page) == bool(said)


@pytest.mark.parametrize(
    ("name", "typed", "saved"),
    [
        ("damage", "2d6 poison damage, and 1d4 acid", "2d6+1d4"),
        ("persistent", "1d4 acid and bleed 2", {"acid": "1d4", "bleed": "2"}),
        ("conditions", "Sickened2 and flat footed; blind", {"sickened": 2, "off-guard": 1, "blinded": 1}),
        ("symptoms", '"a dry, deep cough", chills', ["a dry, deep cough", "chills"]),
    ],
)
def test_a_stage_is_read_as_stat_blocks_word_it(new, shelved, name, typed, saved):
    new("staged").send({f"stages.0.{name}": typed}, name="Eel Spit")
    assert getattr(shelved("Eel Spit")[1].stages[0], name) == saved


def test_a_misspelt_condition_is_queried_once_and_only_on_saving(new, shelved):
    form = new("staged")
    typed = {"name": "Eel Spit", "stages.0.conditions": "sikened 2"}
    assert not form.send(typed, step="preview").context["form"].errors
    asked = form.send(typed)
    assert "Did you mean “sickened”?" in asked.text and not shelved("Eel Spit")
    form.send(typed, meant=asked.context["form"].meant)
    assert shelved("Eel Spit")[1].stages[0].conditions == {"sikened": 2}


def test_a_sleep_and_its_reminder_are_typed_and_shown(new, shelved):
    typed = {
        "effect.conditions": "unconscious, blinded",
        "effect.shorter": "blinded for 1 minute",
        "effect.wakes_on_damage": "on",
        "repeat.every": "1 day",
        "repeat.save": "will",
        "blocks_healing": "rests",
        "reminder": "Shaking wakes them too.",
    }
    page = new("simple").send(typed, name="Poppy Dust").text
    assert "Shaking wakes them too." in page and "a long rest heals nothing" in page
    poppy = shelved("Poppy Dust")[1]
    assert (poppy.effect.shorter, poppy.effect.wakes_on_damage) == ({"blinded": "1 minute"}, True)
    assert (poppy.repeat.save, poppy.blocks_healing) == ("will", "rests")


def test_clues_and_a_false_lead(new, shelved):
    form = new("pool")
    assert shown_values(form.send(step="add", rows="clues"))["clues.0.depth"] == "1"
    typed = {"name": "Grey Fever", "clues.0.depth": "1", "clues.0.text": "", "clues.1.depth": "3"}
    too_long = form.send(typed | {"clues.1.text": "x" * 301})
    assert list(too_long.context["form"].errors) == ["clues.1.text"]
    typed["clues.1.text"] = "The east well"
    unknown = form.send(typed, mistaken_for="Red Fever")
    assert "no ailment called “Red Fever”" in unknown.context["form"].errors["mistaken_for"][0]
    assert "The east well" in form.send(typed, mistaken_for="common cold").text
    fever = shelved("Grey Fever")[1]
    assert ([(clue.depth, clue.text) for clue in fever.clues], fever.mistaken_for) == (
        [(3, "The east well")],
        "Common Cold",
    )


@pytest.mark.parametrize(
    ("form", "typed"),
    [
        ("pool", {"symptoms": "dreams of varn's tower"}),
        ("pool", {"clues.0.depth": "2", "clues.0.text": "Varn poisoned the well"}),
        ("staged", {"stages.1.symptoms": "Varn's mark"}),
        ("injury", {"scar": "Varn's brand"}),
    ],
)
def test_words_for_players_that_name_a_hidden_npc_are_pointed_out(new, campaign, shelved, form, typed):
    assert "may give away" not in new(form).send(typed, step="preview").text
    engine.run(campaign.pk, {"do": "add_character", "name": "Lord Varn", "max_health": 9, "npc": True})
    assert "may give away Lord Varn" in new(form).send(typed, step="preview").text
    new(form).send(typed, name="Kept")
    assert shelved("Kept")


@pytest.mark.parametrize(
    ("rules", "typed", "absent"),
    [
        ("standard", {"fortitude": "+4"}, "saves"),
        ("pool", {"physical": "5"}, "will"),
        ("dnd5e", {"saves": "con 4"}, "will"),
    ],
)
def test_a_creature_has_its_games_saves(gm_client, user, shelved, rules, typed, absent):
    within = engine.create(user, "A", rules)
    form = OpenForm(gm_client, "library-new", within.pk, "creature")
    assert absent not in form.values
    form.send(typed, name="Ghoul", health="4D8 + 4", immunities="poison and disease")
    ghoul = shelved("Ghoul", within)[1]
    assert (ghoul.health, ghoul.immunities) == ("4d8+4", ["poison", "disease"])
    assert ghoul.fortitude == 4 or ghoul.physical == 5 or ghoul.saves["constitution"] == 4


def test_an_injury(new, shelved):
    typed = {"name": "Split shin", "part": "leg", "from": "slashing, Bludgeoning", "mends_in": "1d4 weeks"}
    light = new("injury").send(typed, grave=None)
    assert "Only a grave injury" in light.context["form"].errors["mends_in"][0]
    assert "1d4 weeks after it is dressed" in new("injury").send(typed).text
    assert shelved("Split shin")[1].caused_by == ["slashing", "bludgeoning"]


def test_a_new_field_needs_no_change_to_any_page(campaign, monkeypatch):
    class Smelly(PoolAilment):
        smell: Annotated[list[str], Label("Smells of", example="tar")] = []

    layout = replace(LAYOUTS["pool"], schema=Smelly)
    monkeypatch.setitem(layouts._BY_SCHEMA, Smelly, layout)
    game = engine.load(campaign)
    opened = EntryForm(game, layout, layout.start)
    assert [field.label for field, _ in opened.folds[-1].fields] == ["Smells of"]

    typed = {field.name: field.value() for field in opened} | {"name": "Rot", "smell": "tar, figs"}
    form = EntryForm(game, layout, layout.start, typed)
    assert form.is_valid()
    assert ("Smells of", "tar, figs") in stat_block(form.entry, game.rules).lines
    assert "Smells of: tar, figs" in write_text(form.entry)


def test_each_clue_says_who_is_likely_to_find_it(new, edit, campaign):
    engine.run(campaign.pk, {"do": "add_character", "name": "<Mira>", "max_health": 9, "mental": 2})
    typed = {"clues.0.depth": "1", "clues.0.text": "", "clues.1.depth": "2", "clues.1.text": "The east well"}
    page = new("pool").send(typed, step="preview")
    assert "Chance to find it: &lt;Mira&gt; 30%." in page.text
    assert "Chance" in page.context["form"]["clues.1.text"].help_text
    new("pool").send(typed, name="Grey Fever")
    assert "Chance to find it" in edit("Grey Fever").page.text


def test_a_misspelt_type_of_damage_is_queried(new):
    assert "Did you mean “piercing”?" in new("simple").send({"effect.damage": "2d6 peircing"}, name="Thorn").text
    assert "Did you mean “poison”?" in new("creature").send(name="Ghoul", immunities="posion").text
    assert (
        new("creature").send(name="Ghoul", immunities="poisoned, disease", resistances="physical 3").status_code == 200
    )


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("junk", [None, 7, "x", [7], [[]], [{"damage": [], "parts": 7, "conditions": 7}], {"a": []}])
def test_the_form_opens_on_whatever_a_damaged_file_holds(layout, junk):
    game = new_game(STANDARD, "")
    start = dict.fromkeys(layout.schema.model_fields, junk)
    opened = EntryForm(game, layout, start)
    assert opened.first and opened.folds is not None
    sent = EntryForm(game, layout, start, {field.name: str(field.value() or "") for field in opened})
    assert not sent.is_valid()
