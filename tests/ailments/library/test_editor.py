import json

import pytest
from django.urls import reverse

from ailments.library import shelves
from ailments.library.inputs import CONTROLS
from ailments.library.layouts import LAYOUTS
from patients import engine
from rules.library.remedies import RemedyCheck, WardFields
from rules.library.simple import Onslaught, Repeat
from tests.factories import UserFactory
from tests.patients.open_form import OpenForm, shown_values


@pytest.fixture
def new(gm_client, campaign):
    return lambda form: OpenForm(gm_client, "library-new", campaign.pk, form)


@pytest.fixture
def edit(gm_client, campaign, shelved):
    return lambda name: OpenForm(gm_client, "ailment", campaign.pk, shelved(name)[0])


def paths_in(schema):
    """Damage's control also fills its type and parts."""
    parts = {"effect": Onslaught, "repeat": Repeat, "ward": WardFields, "check": RemedyCheck}
    names = {about.alias or name for name, about in schema.model_fields.items()}
    inner = {f"{name}.{path}" for name in names & parts.keys() for path in paths_in(parts[name])}
    return (names | inner) - {*parts, "retired", "stages", "changes", "damage_type", "parts"}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_field_has_a_control(layout):
    assert set(layout.names) == paths_in(layout.schema) == set(CONTROLS[layout.schema])
    if rows := layout.rows:
        assert {*rows.first, *rows.folded} == paths_in(rows.schema) == set(CONTROLS[rows.schema])


@pytest.mark.parametrize("form", LAYOUTS)
def test_a_name_is_enough(new, shelved, campaign, form):
    response = new(form).send(name="  Bog  Lung ")
    assert response["HX-Replace-Url"] == reverse("ailment", args=[campaign.pk, shelved("Bog Lung")[0]])


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e_2014"])
def test_saving_any_starting_entry_untouched_changes_nothing(gm_client, user, rules):
    campaign = engine.create(user, "A", rules)
    before = {number: entry.model_dump() for number, entry in shelves.read(campaign).items()}
    for number in before:
        assert OpenForm(gm_client, "ailment", campaign.pk, number).send().status_code == 200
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
    assert json.loads(response.context["shown_json"])["mortality"] == 9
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
    assert 'name="unfolded.1"' in form.page.text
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
    form = OpenForm(gm_client, "ailment", pathfinder.pk, number)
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
    assert [entry.name for _, entry in offered.context["found"]][:2] == ["Mine Ague", "Antidote (Greater)"]
    assert gm_client.get(reverse("library-copy", args=[campaign.pk, theirs.pk, number])).status_code == 404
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
    assert said in page and ("cut-short" in page) == bool(said)
