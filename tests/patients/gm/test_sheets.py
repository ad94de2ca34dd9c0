"""A sheet's remedies, stocks and defences, and the dialogs that deal damage and expose."""

import html
import json
import re

import pytest
from django.forms import ValidationError

from patients.page_parts.list_fields import DefencesField, TypesField, ValuesField
from patients.prepare.body_form import BodyForm
from rules.rule_sets import RULE_SETS
from rules.time import durations
from tests.patients.stored import Stored

POTION = "Healing Potion (Minor)"


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client, "pf2e").party()


def press(t, name, label):
    page = t.get("kit", t[name].number)
    values = re.search(rf'hx-vals="([^"]*)"\s+aria-label="{re.escape(label)}"', page)[1]
    return t.post("kit", t[name].number, **json.loads(html.unescape(values)))


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        (DefencesField, "Fire 5, poison", {"fire": 5, "poison": 0}),
        (DefencesField, "fire 5 cold iron 3", {"fire": 5, "cold iron": 3}),
        (DefencesField, "5 fire and 3 cold; acid (2)", {"fire": 5, "cold": 3, "acid": 2}),
        (DefencesField, "fire: 5 and cold 3", {"fire": 5, "cold": 3}),
        (DefencesField, "none", {}),
        (TypesField, "Fire, cold, and poison", ["fire", "cold", "poison"]),
        (ValuesField, "3d8 + 2D10, d8", {"d8": 4, "d10": 2}),
        (ValuesField, "con +4, wis −1", {"con": 4, "wis": -1}),
    ],
)
def test_typed_as_people_say_it(field, typed, meant):
    assert field().clean(typed) == meant


@pytest.mark.parametrize(
    ("field", "typed"), [(DefencesField, "fire 5, fire 3"), (DefencesField, "fire 5 5"), (TypesField, "fire 5")]
)
def test_what_is_unclear_is_refused(field, typed):
    with pytest.raises(ValidationError):
        field().clean(typed)


def test_a_resistance_with_no_number_comes_back_as_typed(t):
    answer = t.post("add-character", name="Ana", max_health=9, medicine_ranks=0, resistances="fire 5, poison")
    assert answer.status_code == 422 and "Give poison a number" in answer.text and "fire 5, poison" in answer.text


def test_a_fifth_edition_sheet(user, gm_client):
    t = Stored(user, gm_client, "dnd5e")
    assert not re.search("SUP|Ranks|Fortitude|Feats|tools|fire 5", t.get("add-character"))
    sheet = {"saves.wisdom": "-1", "saves.constitution": "4", "hit_dice": "3d8", "resistances": "fire and poison"}
    t.post("add-character", name="Ana", max_health=9, **sheet)
    ana = t["Ana"]
    assert (ana.own["saves"]["wisdom"], ana.own["hit_dice"], list(ana.resistances)) == (
        -1,
        {"d8": 3},
        ["fire", "poison"],
    )
    page = t.get("edit-character", ana.number)
    shown = {name: html.unescape(value) for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', page)}
    t.post("edit-character", ana.number, **shown | {"saves.dexterity": "2"})
    assert list(t["Ana"].own["saves"].values()) == [0, 2, 4, 0, -1, 0]
    assert (t["Ana"].own["hit_dice_left"], t["Ana"].resistances) == ({"d8": 3}, ana.resistances)


def test_loot_is_given_counted_handed_over_and_removed(t):
    mira = t["Mira"].number
    t.post("kit", mira, form="give_remedy", remedy=POTION)
    assert "close-dialog" not in press(t, "Mira", f"One more of {POTION}")["HX-Trigger"]
    refused = t.post("kit", mira, form="hand_over", stock=POTION, count=7, receiver="Bram")
    assert refused.status_code == 422 and "only 2 left" in refused.text and 'value="7"' in refused.text
    t.post("kit", mira, form="hand_over", stock=POTION, count=1, receiver="Bram")
    press(t, "Mira", f"Remove {POTION}")
    assert (t["Mira"].stocks, t["Bram"].stocks[POTION].left) == ({}, 1)


def test_a_spell_is_paid_from_a_stock_that_refills(t):
    mira = t["Mira"].number
    refused = t.post("kit", mira, form="set_stock", stock="Slots", left=2, refills="soon")
    assert refused.status_code == 422 and 'value="soon"' in refused.text
    t.post("kit", mira, form="set_stock", stock="Slots", left=2, refills="Long rest")
    page = t.post("kit", mira, form="give_remedy", remedy="Heal", rank=3, stock="Slots").text
    assert "heals 3d8+24 · from Slots" in page and "Refills at a long rest" in page
    press(t, "Mira", "Take away Heal, rank 3")
    assert t["Mira"].remedies == []


def test_a_ward_is_ended(t):
    t.do("edit_character", name="Mira", wards=[{"against": ["poison"], "bonus": 1}])
    press(t, "Mira", "End +1 against poison")
    assert t["Mira"].wards == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_starter_can_be_given_and_every_ailment_described(user, gm_client, rules):
    t = Stored(user, gm_client, rules)
    names = [remedy.name for remedy in t.game.remedies.values()]
    t.do("add_character", name="Ana", max_health=9, remedies=[{"remedy": name} for name in names])
    page = html.unescape(t.get("kit", t["Ana"].number))
    assert all(f"Take away {name}" in page for name in names)
    for ailment in t.game.library.ailments.values():
        assert "Chance to fail: Ana" in t.get("about-ailment", ailment=ailment.name, patients="Ana")


def test_the_damage_dialog_takes_dice_a_type_and_who_saved(t):
    t.do("edit_character", name="Mira", resistances={"fire": 1})
    blast = {"amount": "1d2+9", "type": "Fire", "way": "damage", "patients": ["Mira", "Bram"], "saved": ["Mira"]}
    t.post("selection", **blast)
    assert t["Mira"].health == 16 and t["Bram"].health in (9, 10)
    assert "only for damage" in t.post("selection", **blast | {"way": "heal"}).text
    refused = t.post("selection", **blast | {"amount": "2d"})
    assert refused.status_code == 422 and 'id="id_amount_error"' in refused.text
    t.post("selection", amount=99, way="damage", patients=["Bram"], nonlethal="on")
    assert t["Bram"].status == "stable"


def test_a_hazard_is_met_at_a_higher_dc(t):
    t.do("add_ailment", name="Frost", kind="other", dc=11, effect={"damage": "3"})
    asked = {"ailment": "Frost", "patients": ["Mira"], "way": "expose"}
    assert "Mira 50%" in t.get("about-ailment", **asked)
    assert "Mira 75%" in t.get("about-ailment", dc_shift=5, **asked)
    t.post("afflict", dc_shift=50, **asked)
    assert t["Mira"].health == 17


def test_exposing_a_crowd_tells_of_the_shared_roll(user, gm_client):
    t = Stored(user, gm_client, "pool")
    t.do("add_crowd", name="Miner", count=60, max_health=9)
    line = t.get("about-ailment", ailment="Common Cold", group="Miner")
    assert "of 60." in line and "One Transmission roll" in line
    t.do("change_settings", settings={"transmission": "each"})
    assert "One Transmission roll" not in t.get("about-ailment", ailment="Common Cold", group="Miner")


def test_a_scheduled_blow_opens_on_its_dice(t):
    t.do("schedule", name="Trap", command={"do": "damage", "patients": ["Bram"], "roll": "3d6"}, **{"in": "1 hour"})
    (number,) = t.game.library.scheduled
    assert 'name="amount" value="3d6"' in t.get("selection", scheduled=number, patients="Bram")


def test_a_ward_is_added_for_good_and_the_header_follows(t):
    added = t.post("kit", t["Bram"].number, form="give_ward", source="Amulet", against="Diseases", bonus=2)
    assert [(ward.source, ward.against, ward.bonus) for ward in t["Bram"].wards] == [("Amulet", ["disease"], 2)]
    assert "disease" in added.text.partition("#patient-signs")[2]
    _, swap, chips = press(t, "Bram", "End +2 against disease").text.partition("#patient-signs")
    assert swap and "disease" not in chips


def test_a_ward_that_does_nothing_is_refused_with_what_was_typed(t):
    answer = t.post("kit", t["Bram"].number, form="give_ward", source="Amulet", against="disease")
    assert answer.status_code == 422 and "A ward needs a bonus" in answer.text and "Amulet" in answer.text


def test_a_spell_is_given_with_castings_that_come_back(t):
    t.post("kit", t["Mira"].number, form="give_remedy", remedy="Heal", count=3, refills="long rest")
    stock = t["Mira"].stocks["Heal"]
    assert (stock.left, stock.max, stock.refills) == (3, 3, "long_rest")


def test_a_blank_count_is_one_dose_and_at_will_is_a_choice(t):
    t.post("kit", t["Mira"].number, form="give_remedy", remedy="Soothe")
    t.post("kit", t["Mira"].number, form="give_remedy", remedy="Stabilize", at_will="on")
    assert [held.stock for held in t["Mira"].remedies] == ["Soothe", None] and t["Mira"].stocks["Soothe"].left == 1


def test_loot_is_one_sentence(t):
    t.do("give_remedy", character="Bram", remedy=POTION, count=2)
    t.do("hand_over", character="Bram", receiver="Mira", stock=POTION)
    assert f"now has {POTION}" not in t.get("board") and t["Mira"].remedies


def test_the_damage_dialog_takes_what_a_row_takes(t):
    both = {"way": "damage", "patients": ["Mira", "Bram"]}
    assert "DC 1 Reflex save" in t.get("selection-line", amount="6d6 fire dc 1 reflex", **both)
    t.post("selection", amount="-4 fire prone", cause="a flask", **both)
    assert t["Mira"].health == 16 and "prone" in t["Bram"].conditions
    t.do("undo")
    assert t["Mira"].health == 20 and not t["Bram"].conditions
    assert "says otherwise" in t.post("selection", amount="4 fire", type="cold", **both).text
    refused = t.post("selection", amount="4 fier", **both).text
    assert "did you mean “fire”" in refused and 'value="4 fier"' in refused


def test_a_scheduled_blow_keeps_its_save_when_it_is_edited(t):
    blow = {"way": "damage", "patients": ["Mira", "Bram"], "amount": "3d6 fire dc 15 reflex negates"}
    t.post("selection", **blow, **{"later-when": "1 hour"})
    (number,) = t.game.library.scheduled
    page = t.get("selection", scheduled=number, patients="Bram")
    assert 'value="3d6 dc 15 reflex negates"' in page and 'value="fire"' in page


@pytest.mark.parametrize(("typed", "days"), [("Yesterday", 1), ("2 days ago", 2), ("since last week", 7)])
def test_a_body_died_as_it_is_said(t, typed, days):
    form = BodyForm(t.game, None, {"name": "Old Tom", "died": typed, "cause": "a fall"})
    assert form.is_valid() and durations.seconds_in(form.command()["died"], 6) == days * durations.DAY
