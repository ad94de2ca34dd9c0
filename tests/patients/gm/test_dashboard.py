import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from rules.refusal import Refusal
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def text(response):
    return html.unescape(response if isinstance(response, str) else response.content.decode())


def test_a_click_answers_with_the_new_board(t):
    response = t.post("do", do="treat_wounds", healer="Mira", patients="Bram")
    assert (response["HX-Retarget"], t.game.time) == ("#board", 600)
    assert "Day 1,</span> <span>08:10" in text(response) and "Treat Wounds (anyone) again in 50 min" in text(response)


def test_another_page_gets_a_toast(t, gm_client):
    response = gm_client.post(t.url("do"), {"do": "heal", "patient": "Bram", "amount": 2})
    assert (response.status_code, json.loads(response["HX-Trigger"])["toast"]["text"]) == (204, "Bram heals 2.")


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [
        ({"do": "advance", "by": "soon"}, 400, "not a length of time"),
        ({"command": "[1]"}, 400, "malformed"),
        ({}, 400, "A command is"),
        ({"do": "treat_wounds", "healer": "Bram", "patient": "Bram"}, 409, "not trained"),
    ],
)
def test_a_refusal_is_a_sentence(t, fields, status, message):
    response = t.post("do", **fields)
    assert response.status_code == status and message in text(response)


def test_a_cooldown_names_the_healer_that_it_binds(t):
    t.do("infect", patient="Bram", ailment="Food Poisoning")
    t.do("treat_poison", healer="Mira", patient="Bram", ailment="Food Poisoning")
    assert "Treat Poison (Mira) again in 1 h" in t.get("board")


@pytest.mark.parametrize(
    ("fields", "asks"),
    [
        ({"do": "advance", "by": "1 round"}, False),
        ({"do": "advance", "by": "7 seconds"}, True),
        ({"do": "next_event"}, False),
        ({"do": "camp"}, True),
        ({"do": "treat_wounds", "healer": "Mira", "patient": "Bram"}, True),
        ({"do": "treat_wounds", "healer": "Mira", "patient": "Bram", "wait": "false"}, False),
        ({"do": "first_aid", "healer": "Mira", "patient": "Bram", "treat": "stop_bleeding"}, False),
        ({"do": "advance", "by": "1 hour", "confirmed": "true"}, False),
    ],
)
def test_a_page_asks_before_more_than_a_round_passes_for_someone_bleeding(t, fields, asks):
    t.do("bleed", patient="Bram", damage="1")
    before = t.state
    assert ("Bram is in danger" in text(t.post("do", **fields)), t.state == before) == (asks, asks)


def test_the_urgent_strip_offers_the_best_healer(t):
    t.do("bleed", patient="Bram", damage="1d6")
    t.do("damage", patient="Bram", amount=20)
    page = text(t.get("dashboard"))
    assert all(part in page for part in ("Dying 1, Bleeding 1d6", "Stabilize: Mira, 65%", "Stop Bleeding: Mira, 90%"))


def test_an_advance_ends_with_a_line_to_narrate_from(t):
    t.do("infect", patient="Mira", ailment="Bubonic Plague")
    t.do("advance", by="9 days", dice={"Mira:mortality": [{"hits": 1}] * 9, "Mira:save": [{"hits": 0}] * 9})
    assert "<strong>Mira:</strong> lost 9, regained 1" in t.get("board")


def test_a_long_advance_goes_on_in_parts_whose_counts_add_up(t, monkeypatch):
    monkeypatch.setattr("rules.clock.running.MOST_ROLLS", 30)
    t.do("add_crowd", name="Villager", count=10, max_health=4, physical=0)
    t.do("infect", group="Villager", ailment="Bubonic Plague")
    before, response, parts = t.state, t.post("do", do="advance", by="15 days"), 1
    while going := json.loads(response["HX-Trigger"]).get("go-on"):
        response, parts = t.post("go-on", head=going["head"]), parts + 1
    assert parts > 1 and "15 days passed" in text(response) and "Villager crowd:</strong> 10 died." in text(response)
    t.do("undo")
    assert t.state == before


def test_names_stay_text(t):
    name = '<b>"Zoë"</b> {0} \'s'
    t.do("add_character", name=name, max_health=5)
    t.do("bleed", patient=name, damage="1")
    number = t[name].number
    pages = [
        t.get("dashboard"),
        t.get("journal"),
        t.get("character", number),
        t.get("character", number, tab="sheet"),
    ]
    assert all("Zoë" in page and "<b>" not in page for page in pages)


def test_the_dashboard_makes_as_many_queries_for_50_characters_as_for_1(user, gm_client):
    def queries(count):
        t = Stored(user, gm_client)
        t.do("import", characters=[{"name": f"Hero {n}", "max_health": 99} for n in range(count)])
        t.do("add_crowd", name="Villager", count=count, max_health=5)
        t.do("infect", patients=[f"Hero {n}" for n in range(count)], ailment="Fen Viper Bite")
        with CaptureQueriesContext(connection) as made:
            t.get("dashboard")
        return len(made)

    # An entry with more events than it keeps at hand costs one query.
    assert queries(1) + 1 == queries(25) == queries(50)


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_the_demo_has_someone_bleeding_someone_poisoned_and_someone_undiagnosed(gm_client, rules):
    page = text(gm_client.post("/campaigns/demo", {"rules": rules}, follow=True))
    assert all(part in page for part in ("Bleeding 1d4", "Fen Viper Bite · stage 1", "Undiagnosed: "))


def test_a_new_campaign_needs_a_name(gm_client):
    assert gm_client.post("/campaigns/new", {"name": " ", "rules": "pool"}).status_code == 422
    assert "Nobody here yet" in text(gm_client.post("/campaigns/new", {"name": "Fen", "rules": "pool"}, follow=True))


def test_healing_the_wrong_kind_says_what_to_type(t):
    t.do("damage", patient="Mira", amount=5, kind="ailment")
    assert "type +8a" in text(t.post("adjust", t["Mira"].number, change="+8"))


def test_temporary_hp_from_a_row_and_what_they_absorb(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party()
    t.post("adjust", t["Mira"].number, change="+4t")
    assert "takes 6 damage, 4 of it from temporary HP." in text(t.post("adjust", t["Mira"].number, change="-6"))


def test_a_death_by_dying_says_how_far_it_got(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party()
    t.do("set_condition", patient="Mira", condition="wounded", value=2)
    assert "Mira reaches Dying 4, and dies." in text(t.post("adjust", t["Mira"].number, change="-25!"))


def test_the_urgent_strip_says_why_nobody_can_help(user, gm_client):
    t = Stored(user, gm_client, "pool").party()
    page = text(t.post("do", do="damage", patient="Bram", amount=20))
    assert 'title="Mira needs a trauma kit.' in page and "Bram is Dying, dead in 1 min." in page


def test_an_override_leaves_one_cooldown_showing(t):
    for _ in range(2):
        t.do("treat_wounds", healer="Mira", patient="Bram", override=True, dice={"Mira:check": [5]})
    assert t.get("board").count("Treat Wounds (anyone)") == 1


def test_infecting_a_crowd_is_told_as_a_count(t):
    t.do("add_crowd", name="Villager", count=40, max_health=5)
    assert "Villager crowd:</strong> 40 fell ill." in text(
        t.post("do", do="infect", group="Villager", ailment="Common Cold")
    )


def test_symptoms_that_players_must_not_hear_are_marked(t):
    response = t.post("do", do="infect", patient="Bram", ailment="Common Cold", hidden="true")
    assert "fever (hidden from players)." in text(response)


def test_dice_in_a_row_are_rolled(t):
    t.post("adjust", t["Bram"].number, change="+3d1+2")
    assert t["Bram"].health == 25
    t.do("damage", patient="Bram", roll="2d6", dice={"Bram:damage": [3, 4]})
    assert t["Bram"].health == 18


@pytest.mark.parametrize("given", [{}, {"amount": 1, "roll": "1d6"}])
def test_damage_takes_an_amount_or_a_roll(t, given):
    with pytest.raises(Refusal) as refused:
        t.do("damage", patient="Bram", **given)
    assert list(refused.value.fields) == ["amount"]


def add_rot(t):
    stages = [{"duration": "1 day", "text": "heals half as much"}, {"duration": "1 day"}]
    t.do("add_ailment", name="Rot", kind="disease", dc=15, stages=stages)


def test_what_a_stage_leaves_to_the_gm_stays_on_the_row_while_it_lasts(t):
    add_rot(t)
    t.do("infect", patient="Bram", ailment="Rot")
    assert "Yours to apply: heals half as much" in t.get("board")
    t.do("advance", by="1 day", dice={"Bram:save": [10]})
    assert "Yours to apply" not in t.get("board") and "save against Rot" in t.get("board")


def test_the_tray_says_what_a_roll_is_for_and_when_the_table_has_changed(t):
    add_rot(t)
    t.do("edit_character", name="Bram", own_dice=True)
    asked = text(t.post("do", do="expose", patients="Bram", ailment="Rot"))
    assert "(Fortitude against Rot)" in asked and "The table has changed" not in asked
    field = re.search(r'name="(roll-\w+)"', asked)[1]
    assert "type =23" in t.post("tray", **{field: "23"}).text
    assert "The table has changed" in text(t.post("adjust", t["Bram"].number, change="+1"))


def test_a_treatment_that_lacks_supplies_leads_to_the_healers_sheet(t):
    t.do("infect", patient="Bram", ailment="Fen Viper Bite")
    assert "Give Mira SUP" not in t.get("character", t["Bram"].number)
    t.do("edit_character", name="Mira", sup=0)
    page = t.get("character", t["Bram"].number)
    assert "Give Mira SUP" in page and t.url("edit-character", t["Mira"].number) in page


def test_the_wait_for_a_rest_reads_plainly(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party()
    t.do("long_rest", characters=["Mira"])
    assert "Next rest in " in t.get("board")


def test_earlier_entries_follow_an_undo_and_the_clock_settings(t):
    def earlier():
        return " ".join(strip_tags(text(t.get("board")).partition("Before that")[2]).split())

    for amount in (3, 1):
        t.do("damage", patient="Bram", amount=amount, cause="a nail")
    assert "08:00 Bram takes 3" in earlier()
    t.do("undo")
    t.do("undo")
    for amount in (2, 1):
        t.do("damage", patient="Bram", amount=amount, cause="a nail")
    assert "08:00 Bram takes 2" in earlier() and "Bram takes 3" not in earlier()
    t.do("change_settings", settings={"start_time": "10:30"})
    assert "10:30 Bram takes 2" in earlier()
