"""The editor's layout, its rows and folds, and the preview that follows the typing."""

import json
from dataclasses import replace
from typing import Annotated

import pytest

from ailments.library import layouts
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
from tests.patients.open_form import shown_values


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_places_only_fields_that_exist_and_each_once(layout):
    assert set(layout.placed) <= controls_of(layout.schema).keys()
    assert len(layout.placed) == len(set(layout.placed))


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


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("junk", [None, 7, "x", [7], [[]], [{"damage": [], "parts": 7, "conditions": 7}], {"a": []}])
def test_the_form_opens_on_whatever_a_damaged_file_holds(layout, junk):
    game = new_game(STANDARD, "")
    start = dict.fromkeys(layout.schema.model_fields, junk)
    opened = EntryForm(game, layout, start)
    assert opened.first and opened.folds is not None
    sent = EntryForm(game, layout, start, {field.name: str(field.value() or "") for field in opened})
    assert not sent.is_valid()
