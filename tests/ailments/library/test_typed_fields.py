"""How the editor reads what is typed in each field, and what it says of a mistake."""

import pytest

from patients import engine
from tests.patients.open_form import OpenForm, shown_values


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


def test_a_misspelt_type_of_damage_is_queried(new):
    assert "Did you mean “piercing”?" in new("simple").send({"effect.damage": "2d6 peircing"}, name="Thorn").text
    assert "Did you mean “poison”?" in new("creature").send(name="Ghoul", immunities="posion").text
    assert (
        new("creature").send(name="Ghoul", immunities="poisoned, disease", resistances="physical 3").status_code == 200
    )
