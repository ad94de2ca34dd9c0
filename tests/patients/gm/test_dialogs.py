import html
import json
import re

import pytest

from patients.character.harm_forms import TABS
from tests.patients.open_form import OpenForm
from tests.patients.stored import Stored
from tests.patients.treat_page import changed, folded, forms, treat, words


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def fields_of(page):
    return set(re.findall(r'<(?:input|select)[^>]* name="([a-z_]+)"', page))


@pytest.mark.parametrize(
    ("rules", "has", "lacks"),
    [
        ("standard", {"sup", "physical", "fortitude", "powers"}, {"level", "feats"}),
        ("pool", {"physical", "powers", "precautions"}, {"sup", "fortitude", "medicine_bonus"}),
        ("pf2e", {"level", "feats", "temp_health"}, {"sup", "physical", "powers"}),
    ],
)
def test_a_sheet_has_only_its_rule_sets_fields(user, gm_client, rules, has, lacks):
    shown = fields_of(Stored(user, gm_client, rules).get("add-character"))
    assert has <= shown and not lacks & shown


def test_adding_a_character_as_people_type(t):
    t.post(
        "add-character",
        name=" Zoë ",
        max_health=12,
        tools="on",
        precautions="Airborne: 2; vermin",
        equipment="moon silver,",
    )
    zoe = t["zoë"]
    assert (zoe.equipment, zoe.groups) == (["healers_tools", "moon silver"], ["Party"])
    assert zoe.precautions == {"airborne": 2, "vermin": 1}


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(t):
    response = t.post("add-character", name="bram", max_health=12, sup=4)
    page = response.content.decode()
    assert response.status_code == 422 and 'name="sup" value="4"' in page
    assert re.search(r'id="id_name_error">There is already', page)


def test_editing_leaves_alone_the_damage_that_came_while_the_form_was_open(t):
    t.do("heal", patient="Bram", amount=10)
    form = {
        "name": "Bramwell",
        "max_health": 70,
        "wound_damage": 40,
        "initial-wound_damage": 40,
        "sup": 2,
        "initial-sup": 0,
    }
    t.post("edit-character", t["Bram"].number, **form)
    assert (t["Bramwell"].health, t["Bramwell"].sup) == (40, 2)


def open_sheet(t, name):
    form = OpenForm(t.client, "edit-character", t.campaign.pk, t[name].number)
    form.values |= {"kits": None, "powers": None}
    return form


def test_a_sheet_does_not_ask_after_damage_or_when_sent_twice(t):
    t.do("edit_character", name="Mira", equipment=["healers_tools", "rope"], precautions={"airborne": 2})
    form = open_sheet(t, "Mira")
    t.do("damage", patient="Mira", amount=3)
    assert [form.send(fortitude=9).status_code for _ in range(2)] == [204, 204]
    assert (t["Mira"].fortitude, t["Mira"].wound_damage) == (9, 3)


def test_treatments_come_with_the_best_healer_and_dc_and_their_odds(t):
    page = t.get("character", t["Bram"].number)
    assert "Treat Wounds: heals 2d8+10. 40% Mira · DC 20 · 10 min, until 08:10" in words(page)
    assert forms(page)["Treat Wounds"]["dc"] == ["20"] and "+9.2 health" in page


def test_changing_how_a_treatment_is_done_changes_its_odds(t):
    assert "heals 2d8. 75%" in words(changed(t, forms(treat(t))["Treat Wounds"], dc=15, bonus=2))


def test_a_blocked_treatment_says_why_and_when_and_can_be_overridden(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [5]})
    page = t.get("character", t["Bram"].number)
    assert "Treat Wounds opens again for Bram at 09:00." in page and ">Override and finish<" in page
    assert (
        "The GM overrides"
        in t.post("do", do="treat_wounds", healer="Mira", patients="Bram", override="true").content.decode()
    )


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e"])
def test_every_tab_opens(user, gm_client, rules):
    t = Stored(user, gm_client, rules).party()
    for tab in ("treat", "sheet", "prognosis"):
        assert re.search(f'id="tab-{tab}"[^>]*aria-current', treat(t, tab=tab))
    tabs = re.findall(r"selection\?tab=([a-z]+)", treat(t, tab="sheet"))
    assert ("bleed" in tabs, "rest" in tabs, "Roll Lore" in treat(t, tab="lore")) == (rules != "pool",) * 3
    assert all("patients" in fields_of(t.get("selection", tab=tab)) for tab in TABS if tab in tabs)


def test_one_command_for_a_selection_is_one_undo(t):
    t.post(
        "selection",
        query="?patients=Mira&patients=Bram",
        patients=["Mira", "Bram"],
        amount=3,
        way="damage",
        kind="wound",
    )
    assert (t["Mira"].health, t["Bram"].health, t.do("undo").label) == (17, 17, "3 damage to Mira and Bram")


def test_infecting_a_group(t):
    t.do("add_crowd", name="Villager", count=3, max_health=5)
    t.post("afflict", query="?group=Villager", group="Villager", ailment="Common Cold", way="infect", ongoing="on")
    assert [len(one.cases) for one in t.game.cast.everyone()] == [0, 0, 1, 1, 1]


def test_a_short_rest_with_treat_exhaustion(t):
    t.do("edit_character", name="Bram", exhaustion=3)
    form = {"patients": ["Mira", "Bram"], "way": "short", "healer": "Mira", "exhausted": "Bram", "later": "on"}
    t.post("selection", query="?tab=rest", **form)
    assert (t["Mira"].treatment.action, t["Bram"].rest.ends, t.game.time) == ("treat_exhaustion", 3600, 0)


def test_everything_going_on_can_be_ended_from_the_corrections(t):
    t.do("bleed", patient="Bram", damage="1")
    t.do("expose", patient="Bram", ailment="Common Cold", ongoing=True)
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    t.do("set_condition", patient="Bram", condition="dazzled", duration="1 hour")
    t.do("add_effect", patient="Bram", effect="save_bonus", value=1, duration="1 day")
    t.do("long_rest", characters=["Bram"], wait=False)
    corrections = treat(t, tab="sheet").partition('id="endings"')[2].partition("</section>")[0]
    for values in re.findall(r'hx-vals="([^"]+)"', corrections):
        assert t.post("do", **json.loads(html.unescape(values))).status_code == 200
    bram = t["Bram"]
    assert (bram.bleeds, bram.cases, bram.exposures, bram.effects, bram.rest) == ([], [], [], [], None)


def test_a_misspelt_condition_is_queried_once(t):
    form = {"query": "?tab=condition", "patients": "Bram", "condition": "Frigthened", "value": 1}
    assert "Did you mean “frightened”?" in t.post("selection", **form).content.decode()
    t.post("selection", **form, meant="Frigthened")
    assert t["Bram"].conditions == {"frigthened": 1}


def test_npcs_of_one_name_are_numbered(t):
    for _ in range(3):
        t.post("add-character", name="Bandit", max_health=9, npc="on")
    assert [one.name for one in t.game.cast.everyone()[2:]] == ["Bandit", "Bandit 2", "Bandit 3"]


def test_treat_exhaustion_leads_to_a_rest_with_both_chosen(t):
    t.do("edit_character", name="Bram", exhaustion=2)
    assert "Plan the rest" in t.get("character", t["Bram"].number)
    page = t.get("selection", tab="rest", healer="Mira", exhausted="Bram")
    assert re.search(r'name="exhausted" value="Bram"[^>]* checked', page)


def test_a_cure_shows_its_progress_or_that_there_is_none(t):
    for ailment in ("Bubonic Plague", "Common Cold"):
        t.do("infect", patient="Bram", ailment=ailment)
    t.do("edit_case", patient="Bram", ailment="Bubonic Plague", revealed=True, cure_hits=3)
    page = words(treat(t) + folded(t))
    assert "Hits add up: 3 of 10 hits so far" in page and "Common Cold has no cure" in page


def test_pathfinders_stop_bleeding_counts_the_flat_check_and_risky_surgery_spares_the_weak(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party(level=9, feats=["assurance-medicine", "risky-surgery"])
    t.do("bleed", patient="Bram", damage="1")
    assert "Stop Bleeding: Mira, 55%" in t.get("board")
    for health, ticked in ((9, True), (8, False)):
        t.do("edit_character", name="Bram", wound_damage=60 - health)
        assert ("risky_surgery" in forms(treat(t))["Treat Wounds"]) == ticked
