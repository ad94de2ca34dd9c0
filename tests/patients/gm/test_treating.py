"""What the Treat dialog and a row lead with, and what they explain."""

import html
import json
import re

import pytest

from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def treat(t, name="Bram", **query):
    return html.unescape(t.get("character", t[name].number, **query))


def tabs(page):
    return re.findall(r'id="tab-([a-z]+)"', page.partition('id="more-tabs"')[0])


def offers(page):
    return re.findall(r'id="offer-([a-z_]+)-', page)


def examine(t):
    query = {"command": json.dumps({"do": "diagnose"}), "patients": "Bram", "healer": "Mira"}
    return t.get("offer", t["Mira"].number, **query)


def test_for_the_dying_all_but_first_aid_is_folded(t):
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    t.do("bleed", patient="Bram", damage="1")
    assert 'id="can-wait"' not in treat(t)
    t.do("damage", patient="Bram", amount=20)
    urgent, _, folded = treat(t).partition('id="can-wait"')
    assert (tabs(urgent), offers(urgent)) == (["treat", "damage", "correct"], ["stabilize", "stop_bleeding"])
    assert {"treat_wounds", "diagnose"} <= set(offers(folded))


def test_a_folded_tab_is_in_sight_while_it_is_open(t):
    assert ['class="fold" open' in treat(t, tab=tab) for tab in ("damage", "effect")] == [False, True]


def test_every_button_that_overrides_says_so(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [5]})
    (form,) = [form for form in re.findall(r"<form.*?</form>", treat(t), re.S) if 'name="override"' in form]
    enter, *others = re.findall(r"<button([^>]*)>([^<]*)", form)
    assert "disabled" in enter[0] and [text for _, text in others] == ["Override and finish", "Override and start"]


@pytest.mark.parametrize(
    ("hits", "why"), [(0, "Mira can look for Bubonic Plague again with the next interval"), (5, "already found")]
)
def test_a_second_examination_of_the_ill_says_why_it_finds_nothing(t, hits, why):
    assert "Nothing to find" in examine(t)
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    t.do("diagnose", healer="Mira", patient="Bram", dice={"Mira:check": [{"hits": hits}]})
    assert why in examine(t) and "Nothing to find" not in examine(t)


def test_dice_pool_says_how_wounds_heal_until_someone_has_a_power(user, gm_client):
    t = Stored(user, gm_client, "pool").party()
    assert all(part in treat(t) for part in ("1 point a week (next: Day 8, 08:00)", "Surgery", "Give Mira a power"))
    assert "a week" not in treat(t, "Mira")
    t.do("edit_character", name="Mira", powers=["Trauma Care"])
    assert "a week" not in treat(t) and "use_power" in offers(treat(t))


def test_the_timers_of_someone_benched_at_the_start_stand_still(user, gm_client):
    t = Stored(user, gm_client, "pool").party(equipment=["trauma_kit"])
    t.do("add_effect", patient="Bram", effect="save_bonus", value=1, duration="2 hours")
    t.do("damage", patient="Bram", amount=20)
    t.do("first_aid", healer="Mira", patient="Bram", treat="stabilize", dice={"Mira:check": [{"hits": 0}]})
    t.do("bench", patient="Bram", benched=True)
    t.do("advance", by="1 day")
    assert all(part in treat(t) for part in ("Dying, dead in 1 min", "again in 6 s", "on saves for 2 h"))


def test_a_medics_second_try_is_announced(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party(feats=["battle-medicine", "medic-dedication"])
    assert "Uses Medic" not in treat(t)
    t.do("battle_medicine", healer="Mira", patient="Bram", dice={"Mira:check": [5]})
    assert "Uses Medic's daily second Battle Medicine" in treat(t)


def test_a_rest_that_camp_owes_is_shown_and_can_be_called_off(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", wait=False)
    t.do("bleed", patient="Bram", damage="20")
    t.do("camp")
    assert "Will rest in 9 min" in treat(t, "Mira")
    t.do("cancel", character="Mira")
    t.do("cancel", character="Mira")
    assert "Will rest" not in treat(t, "Mira")
