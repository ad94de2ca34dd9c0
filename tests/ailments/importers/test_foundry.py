import json

import pytest

from tests.ailments.importers.files import (
    VENOM_HTML,
    actor,
    affliction,
    ailment,
    character,
    creature,
    item,
    picked,
    reading,
    refusal,
)

CONDITIONS = "Compendium.pf2e.conditionitems.Item"
TOTALS = ("max_health", "fortitude", "medicine_ranks", "medicine_bonus")
WORN = {"carryType": "worn", "invested": True}


def modifier(selector, value, **more):
    return {"key": "FlatModifier", "selector": selector, "value": value, **more}


def test_an_item():
    entry = ailment(affliction(f"<p>It smells of aniseed.</p>{VENOM_HTML}<p><b>Special</b> Cats like it.</p>"))
    assert picked(entry, "name", "kind", "dc", "max_duration") == ("Widow's Dram", "poison", 19, "4 rounds")
    assert entry.fields["description"] == "It smells of aniseed. Special Cats like it."
    assert entry.fields["stages"] == [
        {"duration": "1 round", "damage": "1d8", "damage_type": "poison", "conditions": {}, "kills": False}
    ]


@pytest.mark.parametrize(
    ("html", "effects"),
    [
        (
            "@Damage[(2d6+3)[poison],1d4[persistent,acid]]",
            {"damage": "2d6+3", "damage_type": "poison", "persistent": {"acid": "1d4"}},
        ),
        ("[[/r {1d6}[poison]]]{1d6 poison damage}", {"damage": "1d6", "damage_type": "poison"}),
        ("10 poison damage", {"damage": "10", "damage_type": "poison"}),
        (f"@UUID[{CONDITIONS}.Sickened]{{Sickened 2}}", {"conditions": {"sickened": 2}}),
        (f"@UUID[{CONDITIONS}.4D2KBtexWXa6oUMR]{{Drenado 3}}", {"conditions": {"drained": 3}}),
        ("carrier ([[/gmr 1d4 #Time]]{1d4 hours})", {"duration": "1d4 hours"}),
        ("carrier ([[/r 1d4 #days]])", {"duration": "1d4 days"}),
        ("carrier ([[/r 1d4 #days]] days)", {"duration": "1d4 days"}),
        ("@Damage[(@item.level)d4[poison]]", {"text": "(@item.level)d4[poison]"}),
    ],
)
def test_inline_links(html, effects):
    entry = ailment(affliction(f"{VENOM_HTML}<p><strong>Stage 2</strong>{html}</p>"))
    assert {key: value for key, value in entry.fields["stages"][1].items() if value} == effects


@pytest.mark.parametrize(
    "check",
    ["@Check[type:will|dc:23|name:Dram]", '<span data-pf2-check="will" data-pf2-dc="23">Will</span>', "Will DC 23"],
)
def test_the_save_is_the_check_after_its_label(check):
    html = "<p>Spot it with @Check[reflex|dc:30].</p>" + VENOM_HTML.replace("@Check[fortitude|dc:19]", check)
    assert picked(ailment(affliction(html)), "dc", "save") == (23, "will")


def test_virulent_may_stand_on_the_check_alone():
    assert ailment(affliction(VENOM_HTML.replace("dc:19", "dc:19|traits:poison,virulent"))).fields["virulent"]


def test_a_dc_that_depends_on_its_user_is_asked_for():
    assert list(ailment(affliction(VENOM_HTML.replace("dc:19", "against:class"))).asks) == ["dc"]


def test_a_creature_yields_its_ailments_and_is_offered_beside_them():
    found = reading(creature(item("melee", "Jaws"), affliction(), affliction(name="Gill Rot", traits=["disease"])))
    assert [picked(entry, "name", "kind") for entry in found.ailments] == [
        ("Widow's Dram", "poison"),
        ("Gill Rot", "disease"),
    ]
    (eel,) = found.characters
    assert (eel.extra, *picked(eel, "npc", "max_health", "fortitude")) == (True, True, 41, 9)
    assert not character(creature()).extra


def test_a_hazard_yields_the_ailment_in_its_routine():
    assert picked(ailment(item("hazard", "Spore Vent", details={"routine": VENOM_HTML})), "name", "dc") == (
        "Spore Vent",
        19,
    )


@pytest.mark.parametrize("shape", ["[{},{}]", "{}\n{}\n", "From the pack:\n{}\n{}", "```json\n[{},{}]\n```"])
def test_several_documents_in_one_file(shape):
    text = shape.format(json.dumps(affliction(name="One")), json.dumps(affliction(name="Two")))
    assert [entry.name for entry in reading(text).ailments] == ["One", "Two"]


def test_an_item_with_no_ailment_is_refused_by_name():
    assert refusal(item("weapon", "Spear", bulk=1)).startswith("Spear holds no character")


@pytest.mark.parametrize(
    ("source", "totals"),
    [
        (actor(), (65, 10, 0, 4)),
        (actor(level=1), (20, 5, 0, 4)),
        (actor(level=10), (130, 16, 0, 5)),
        (actor(skills={"medicine": {"rank": 2}}), (65, 10, 2, 13)),
        (actor(item("feat", trainedSkills={"value": ["medicine"]})), (65, 10, 1, 11)),
        (actor(item("feat", slug="untrained-improvisation")), (65, 10, 0, 8)),
        (actor(item("feat", rules=[modifier("hp", "@actor.level")])), (70, 10, 0, 4)),
        (actor(item("feat", subfeatures={"proficiencies": {"fortitude": {"rank": 2}}})), (65, 12, 0, 4)),
        (actor(item("armor", equipped=WORN, runes={"resilient": 1})), (65, 11, 0, 4)),
        (actor(item("armor", equipped={"carryType": "stowed"}, runes={"resilient": 1})), (65, 10, 0, 4)),
        (actor(*[item("equipment", equipped=WORN, rules=[modifier("medicine", 1, type="item")])] * 2), (65, 10, 0, 5)),
        (actor(item("feat", rules=[modifier("fortitude", 2, predicate=["poison"])])), (65, 10, 0, 4)),
        (actor(item("effect", rules=[modifier("all", -2)])), (65, 10, 0, 4)),
    ],
)
def test_a_characters_totals_are_worked_out(source, totals):
    assert picked(character(source), *TOTALS) == totals


def test_feats_go_by_slug_and_a_carried_poison_is_only_offered():
    assurance = item("feat", "Garantia", slug="assurance", rules=[{"key": "ChoiceSet", "selection": "medicine"}])
    tools = item("equipment", "Kit", slug="healers-toolkit")
    found = reading(actor(item("feat", "Médico", slug="ward-medic"), assurance, tools, affliction()))
    assert picked(found.characters[0], "feats", "equipment") == (
        ["assurance-medicine", "ward-medic"],
        ["healers_tools"],
    )
    assert [entry.extra for entry in found.ailments] == [True]


@pytest.mark.parametrize(
    ("source", "asked"),
    [
        (item("familiar", "Moth", attributes={}), ["max_health"]),
        (actor(item("class", slug="animal-companion")), ["max_health"]),
        (actor(item("feat", rules=[modifier("hp", "@actor.flags.pf2e.vigour")])), ["max_health"]),
        (actor(attributes={"hp": {"value": 90}}), ["max_health"]),
    ],
)
def test_totals_that_cannot_be_worked_out_are_asked_for(source, asked):
    entry = character(source)
    assert list(entry.asks) == asked
    assert not entry.fields.keys() & set(asked)
