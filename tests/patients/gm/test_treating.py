"""What the Treat dialog and a row lead with, and what they explain."""

import html
import json
import re

import pytest

from patients.page_parts import pickers
from tests.patients.stored import Stored
from tests.patients.treat_page import changed, folded, forms, words


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def treat(t, name="Bram", **query):
    return html.unescape(t.get("character", t[name].number, **query))


def tabs(page):
    return re.findall(r'id="tab-([a-z]+)"', page)


def offers(page):
    return re.findall(r'id="offer-([a-z_]+)-', page)


def examine(t):
    query = {"command": json.dumps({"do": "diagnose"}), "patients": "Bram", "healer": "Mira"}
    return words(t.get("offer", t["Bram"].number, **query))


def test_for_the_dying_all_but_first_aid_is_folded(t):
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    t.do("bleed", patient="Bram", damage="1")
    assert "treat_wounds" in offers(treat(t))
    t.do("damage", patient="Bram", amount=20)
    assert (tabs(treat(t)), offers(treat(t))) == (["treat", "sheet", "prognosis"], ["stabilize", "stop_bleeding"])
    assert {"treat_wounds", "diagnose"} <= set(offers(folded(t)))


def test_examine_and_diagnose_are_one_line(t):
    for ailment in ("Bubonic Plague", "Common Cold"):
        t.do("infect", patient="Bram", ailment=ailment)
    page = treat(t) + folded(t)
    assert offers(page).count("diagnose") == 1
    assert "Diagnose: Bubonic Plague Diagnose: Common Cold Examine" in words(page)


def test_one_picker_chooses_the_healer_of_every_line(t):
    t.do("add_character", name="Pip", max_health=9, medicine_ranks=1, equipment=["healers_tools"])
    t.do("bleed", patient="Bram", damage="1")
    assert {sent["healer"][0] for sent in forms(treat(t)).values()} == {"Mira"}
    assert {sent["healer"][0] for sent in forms(treat(t, healer="Pip")).values()} == {"Pip"}


def test_what_a_healer_lacks_is_one_click_and_the_dialog_stays(t):
    t.do("add_injury", name="Cleft Chin", part="head", grave=True, difficulty=2)
    t.do("injure", patient="Bram", injury="Cleft Chin")
    assert {"Dress Injury: Cleft Chin", "Operate: Cleft Chin"} <= forms(treat(t)).keys()
    values = re.search(r'id="give-operate[^>]*hx-vals="([^"]*)"', t.get("character", t["Bram"].number))[1]
    answer = t.post("equip-healer", t["Bram"].number, **json.loads(html.unescape(values)))
    assert "close-dialog" not in answer["HX-Trigger"] and "give-operate" not in answer.text
    assert "1d6 damage" in words(answer.text) and "surgeons_kit" in t["Mira"].equipment


def test_a_link_opens_the_sheet_on_its_field_and_comes_back(t):
    query = f"?field=sup&back={t['Bram'].number}"
    page = t.client.get(t.url("edit-character", t["Mira"].number) + query).text
    assert re.findall(r'name="(\w+)"[^>]* autofocus', page) == ["sup"]
    sent = {
        "name": "Mira",
        "initial-name": "Mira",
        "max_health": 20,
        "initial-max_health": 20,
        "sup": 9,
        "initial-sup": 3,
    }
    answer = t.post("edit-character", t["Mira"].number, query=query, **sent)
    assert t["Mira"].sup == 9 and "Treat Wounds" in forms(answer.text)


def test_a_plague_is_brewed_against_and_dosed_and_a_mistake_is_told(t):
    t.do("edit_ailment", name="Bubonic Plague", mistaken_for="Common Cold")
    t.do(
        "add_remedy",
        name="Vinegar",
        cures=["Bubonic Plague"],
        recipe={"needs": {"Rue": 1}, "takes": "1 hour", "makes": 2},
    )
    t.do("set_stock", character="Mira", stock="Rue", left=5)
    t.do("add_crowd", name="Villager", count=5, max_health=9)
    t.do("infect", group="Villager", ailment="Bubonic Plague")
    t.do("diagnose", healer="Mira", patient="Villager 1", ailment="Bubonic Plague", dice={"Mira:check": [{"hits": 0}]})
    assert "Mira takes it for Common Cold. It is really Bubonic Plague." in treat(t, "Villager 1")

    t.do("diagnose", healer="Mira", patient="Villager 2", ailment="Bubonic Plague", dice={"Mira:check": [{"hits": 3}]})
    brew = forms(t.get("character", t["Villager 2"].number))["Brew Vinegar"]
    assert "makes 4 doses from 2 Rue" in words(changed(t, brew, "Villager 2", batches=2))
    t.post("do", **brew, batches=2)
    page = t.get("character", t["Villager 2"].number)
    assert "Dose Villager with Vinegar: reaches 4 of the 5" in words(page)
    t.post("do", **json.loads(html.unescape(re.search(r'hx-vals="([^"]*)"[^>]*>\s*Dose this group', page)[1])))
    assert sum(len(member.cases) for member in t.game.cast.group("Villager")) == 1


def test_pickers_search_a_long_shelf(t):
    for number in range(60):
        t.do("add_ailment", name=f"Yaws {number}", kind="disease", dc=12, stages=[{"duration": "1 day"}])
    assert "Yaws 59" not in t.get("afflict") and "Yaws 59" in t.get("afflict", ailment="Yaws 59")
    assert json.loads(t.get("search-shelf", q="59 yaw"))["found"] == [["Yaws 59", "Yaws 59 (DC 12)"]]
    t.post("afflict", patients="Bram", ailment="Yaws 59", way="infect")
    assert len(t["Bram"].cases) == 1


def test_every_button_that_overrides_says_so(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [5]})
    (form,) = [form for form in re.findall(r"<form.*?</form>", treat(t), re.S) if 'name="override"' in form]
    enter, *others = re.findall(r"<button([^>]*)>([^<]*)", form)
    assert "disabled" in enter[0] and [text.strip() for _, text in others] == [
        "Override and start",
        "Override and finish",
    ]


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
    assert all(part in treat(t) for part in ("Dying, dead in 1 min", "again in 6 s", "on saves · 2 h"))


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


@pytest.mark.parametrize(("ranks", "is_said"), [(5, True), (1, False)])
def test_the_odds_say_what_a_failure_heals(t, ranks, is_said):
    t.do("edit_character", name="Mira", medicine_ranks=ranks)
    t.do("damage", patient="Bram", amount=5)
    query = {"command": json.dumps({"do": "treat_wounds"}), "patients": "Bram", "healer": "Mira"}
    assert ("a failure still heals 10" in words(t.get("offer", t["Bram"].number, **query))) == is_said


def test_a_picker_calls_deadly_what_the_library_does(t):
    for hero in t.game.cast.party():
        t.do("edit_character", name=hero.name, max_health=10)
    labels = dict(pickers.found(t.game, "ailments", ""))
    assert labels["Fen Viper Bite"].endswith("deadly)") and "deadly" not in labels["Common Cold"]
