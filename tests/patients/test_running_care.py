"""A brew, a group's dose and an operation that are still running are stored, exported and shown."""

import json

import pytest

from campaigns import tokens
from tests.patients.stored import Stored

RECIPE = {"needs": {"Lily": 1}, "takes": "1 hour"}


@pytest.mark.parametrize(
    "command",
    [
        {"do": "brew", "remedy": "Tonic"},
        {"do": "use_remedy", "remedy": "Tonic", "group": "Villager"},
        {"do": "operate", "patient": "Bram", "injury": "Split Shin", "override": True},
    ],
    ids=lambda command: command["do"],
)
def test_it_finishes_alike_after_a_restore(user, gm_client, client, command):
    t = Stored(user, gm_client).party()
    t.do("add_crowd", name="Villager", count=3, max_health=9)
    t.do("damage", group="Villager", amount=3)
    t.do("add_remedy", name="Tonic", heals="1d4", takes="1 hour", recipe=RECIPE)
    t.do("give_remedy", character="Mira", remedy="Tonic", count=2)
    t.do("set_stock", character="Mira", stock="Lily", left=1)
    t.do("add_injury", name="Split Shin", part="leg", grave=True, difficulty=1)
    t.do("injure", patient="Bram", injury="Split Shin")
    fields = dict(command)
    t.do(fields.pop("do"), healer="Mira", wait=False, **fields)
    assert "Mira starts" in t.get("board")

    headers = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"}
    export = client.get(f"/api/campaigns/{t.campaign.pk}/export", headers=headers).getvalue()
    restored = client.post("/api/restore", export, "application/json", headers=headers).json()
    sheets = []
    for number in (t.campaign.pk, restored["id"]):
        advance = json.dumps({"do": "advance", "by": "4 hours"})
        answer = client.post(f"/api/campaigns/{number}/commands", advance, "application/json", headers=headers).json()
        assert "treated" in [event["kind"] for event in answer["events"]]
        sheets.append(answer["state"]["characters"])
    assert sheets[0] == sheets[1]
