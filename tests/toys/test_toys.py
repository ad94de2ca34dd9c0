"""A rule set and an action that the product has never heard of work everywhere, with no other edit."""

import importlib
import json
import sys
from pathlib import Path

import pytest
from django.conf import settings

from campaigns import tokens
from patients.wording.sentences import sentence
from rules.care.action import ACTIONS
from rules.care.switches import SWITCHES
from rules.commands import COMMANDS
from rules.rule_sets import PATHFINDER, RULE_SETS, STANDARD, register
from rules.values.house_rules import HOUSE_RULES
from tests.patients.player.table import TOOLS, Table, words


@pytest.fixture
def api(user, client):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"}

    def call(path, body=None):
        if body is None:
            return json.loads(client.get(f"/api/{path}", headers=headers).getvalue())
        return client.post(f"/api/{path}", body, "application/json", headers=headers).json()

    return call


@pytest.fixture
def bones(user):
    STANDARD.add(importlib.import_module("tests.toys.bones").SetBone())
    table = Table(user)
    table.do("add_character", name="Mira", max_health=20, medicine_ranks=1, medicine_bonus=9, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=30, groups=["Ward"])
    table.do("edit_character", name="Bram", wound_damage=20, wound_penalties=2)
    yield table
    del STANDARD.actions["set_bone"], ACTIONS["set_bone"], COMMANDS["set_bone"], sys.modules["tests.toys.bones"]


@pytest.fixture
def grit(user):
    register(importlib.import_module("tests.toys.grit").Grit())
    table = Table(user, "grit")
    table.do("add_character", name="Mira", max_health=20, medicine_ranks=1, medicine_bonus=4, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=30, grit=4)
    table.do("damage", patient="Bram", amount=30)
    yield table
    del RULE_SETS["grit"]


@pytest.fixture
def leeches(user, monkeypatch):
    """Its two files: the action's own, and the feat's line on the sheet."""
    monkeypatch.setattr(PATHFINDER, "actions", dict(PATHFINDER.actions))
    monkeypatch.setattr(PATHFINDER, "settings", PATHFINDER.settings)
    monkeypatch.setitem(PATHFINDER.sheet.feats, "leech-lore", "Leech Lore")
    PATHFINDER.add(importlib.import_module("tests.toys.leeches").TreatWoundsWithLeeches())
    table = Table(user, "pf2e")
    healer = {"medicine_ranks": 1, "medicine_bonus": 9, "equipment": TOOLS, "feats": ["leech-lore"]}
    table.do("add_character", name="Mira", max_health=20, **healer)
    table.do("add_character", name="Bram", max_health=60)
    table.do("damage", patient="Bram", amount=50)
    yield table
    del SWITCHES["leeches"], HOUSE_RULES["leech_healing"], sys.modules["tests.toys.leeches"]


def dialog(table, name):
    return words(table.gm.get(f"{table.url}characters/{table.character(name).number}"))


def test_the_action_is_offered_to_the_gm_with_its_odds(bones, api):
    offered = dialog(bones, "Bram")
    assert "1 h, until 09:00" in offered.partition("Set a Bone")[2]
    odds = api(f"campaigns/{bones.campaign.pk}/odds", {"do": "set_bone", "healer": "Mira", "patient": "Bram"})
    assert (odds["success"] + odds["critical_success"], odds["expected_change"]) == pytest.approx((0.5, 1.25))


def test_the_action_runs_from_the_api_in_its_own_words_and_undoes(bones, api):
    command = {"do": "set_bone", "healer": "Mira", "patient": "Bram", "dice": {"Mira:check": [11], "Bram:healing": [3]}}
    answer = api(f"campaigns/{bones.campaign.pk}/commands", command)
    assert answer["events"][1]["sentence"] == "Mira sets Bram's bone: 11 + 9 = 20 against DC 20, success."
    assert (bones.character("Bram").health, bones.character("Bram").wound_penalties) == (13, 1)
    assert "Set Bram's bone" in words(bones.gm.get(bones.url))
    assert "SetBoneCommand" in api("openapi.json")["components"]["schemas"]
    assert "id" in api("restore", api(f"campaigns/{bones.campaign.pk}/export"))
    bones.do("undo")
    assert bones.character("Bram").wound_penalties == 2


def test_a_player_asks_for_the_action_and_the_gm_grants_it(bones):
    mira = bones.phone("Mira")
    mira.ask("Set a Bone", "Bram")
    (grant,) = bones.grants().values()
    grant()
    assert "Busy until 09:00: Set a Bone" in mira.screen


def test_patch_up_and_standing_orders_use_the_action(bones):
    said = [sentence(event) for event in bones.do("patch_up").game.events]
    assert any(line.startswith("Mira sets Bram's bone") for line in said)
    bones.do("undo")
    bones.do("add_order", healer="Mira", action="set_bone", group="Ward")
    assert bones.character("Mira").treatment.action == "set_bone"


def test_a_feats_switch_is_offered_weighed_played_and_stored(leeches, api):
    assert "Leeches" in dialog(leeches, "Bram") and "heals 2d8+3" in dialog(leeches, "Bram")
    leeches.do("treat_wounds", healer="Mira", patient="Bram", leeches=True, wait=False)
    assert "id" in api("restore", api(f"campaigns/{leeches.campaign.pk}/export"))
    leeches.do("advance", by="10 minutes", dice={"Mira:check": [10], "Bram:healing": [1, 1]})
    assert leeches.character("Bram").health == 15
    refused = {"do": "treat_wounds", "healer": "Bram", "patient": "Bram", "leeches": True}
    assert api(f"campaigns/{leeches.campaign.pk}/commands", refused)["error"] == "untrained"


def test_a_feats_house_rule_is_on_the_settings_and_rules_pages_and_patch_up_obeys_it(leeches, api):
    assert "Leeches heal" in words(leeches.gm.get(f"{leeches.url}settings/"))
    leeches.gm.post(f"{leeches.url}settings/", {"leech_healing": "48", "initial-leech_healing": ""})
    assert "Leeches heal" in words(leeches.gm.get(f"{leeches.url}rules/"))
    restored = api("restore", api(f"campaigns/{leeches.campaign.pk}/export"))
    assert api(f"campaigns/{restored['id']}")["settings"]["leech_healing"] == 48
    leeches.do("patch_up", dice={"Mira:check": [10], "Bram:healing": [1, 1]})
    assert (leeches.character("Bram").health, leeches.game.time) == (60, 600)


def test_the_rule_set_can_be_picked(grit, api):
    assert "One roll between life and death." in words(grit.gm.get("/"))
    assert api(f"campaigns/{api('campaigns', {'name': 'A', 'rules': 'Grit'})['id']}")["rules"] == "grit"
    assert "grit" in api("openapi.json")["components"]["schemas"]["NewCampaign"]["properties"]["rules"]["enum"]


def test_its_own_field_is_on_the_form_in_the_api_and_in_an_export(grit, api):
    grit.gm.post(f"{grit.url}characters/new", {"name": "Wren", "max_health": 9, "grit": 7})
    restored = api("restore", api(f"campaigns/{grit.campaign.pk}/export"))
    assert api(f"campaigns/{restored['id']}")["characters"]["Wren"]["grit"] == 7
    refused = api(f"campaigns/{grit.campaign.pk}/commands", {"do": "edit_character", "name": "Wren", "grit": 100})
    assert refused["fields"] == {"grit": "This can be at most 99."}


def test_a_roster_has_its_field_under_the_names_that_it_declares(grit, client, user):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"}
    url = f"/api/campaigns/{grit.campaign.pk}/import?filename=party.csv"
    client.post(url, "Name,HP,Nerve\nWren,9,5\n", "text/csv", headers=headers)
    assert grit.character("Wren").own == {"grit": 5}


def test_its_dying_is_on_the_dashboard_the_phone_and_the_prognosis(grit, api):
    assert "Stabilize: Mira, 50%" in words(grit.gm.get(grit.url))
    assert "Dying" in grit.phone("Bram").screen
    prognosis = api(f"campaigns/{grit.campaign.pk}/prognosis?patient=Bram")
    assert (prognosis["death"], prognosis["exact"]) == (pytest.approx(0.3), True)
    grit.do("advance", by="1 round", dice={"Bram:recovery": [6]})
    assert grit.character("Bram").dead


def test_its_grading_is_in_the_odds_and_in_patch_up(grit, api):
    grit.do("heal", patient="Bram", amount=1)
    odds = api(f"campaigns/{grit.campaign.pk}/odds", {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"})
    assert [odds[name] for name in ("critical_success", "success", "critical_failure")] == pytest.approx(
        [0.25, 0.25, 0]
    )
    grit.do("patch_up", dice={"Mira:check": [16], "Bram:healing": [8] * 4})
    assert (grit.character("Bram").health, grit.game.time) == (30, 600)


@pytest.mark.once
@pytest.mark.parametrize("name", ["bones", "leeches", "grit"])
def test_the_architecture_page_shows_them_as_they_are(name):
    source = Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    page = (settings.BASE_DIR / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert source[source.index("class ") :] in page
