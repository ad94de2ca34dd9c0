"""A request that is sent twice with one id acts once."""

import json

import pytest

from campaigns import tokens
from campaigns.models import Campaign
from tests.patients.stored import Stored

BLOW = {"do": "damage", "patient": "Bram", "amount": 7}


@pytest.fixture
def t(user, client):
    return Stored(user, client).party()


def test_an_id_outlasts_its_undo_and_the_end_of_redo(t):
    t.api("POST", "/commands", BLOW, **{"X-Command-Id": "blow"})
    t.do("undo")
    t.do("heal", patient="Bram", amount=1)
    t.api("POST", "/commands", BLOW, **{"X-Command-Id": "blow"})
    assert t["Bram"].health == 21


def test_an_undos_id_outlasts_many_more(t):
    t.api("POST", "/commands", {"do": "undo"}, **{"X-Command-Id": "first"})
    for step in range(31):
        t.api("POST", "/commands", {"do": "undo" if step % 2 else "redo"}, **{"X-Command-Id": f"step {step}"})
    t.api("POST", "/commands", {"do": "undo"}, **{"X-Command-Id": "first"})
    assert t["Bram"].health == 20


@pytest.mark.parametrize("path", ["/api/restore", "/api/campaigns"])
def test_one_id_makes_one_campaign(t, client, path):
    body = t.api("GET", "/export").getvalue() if "restore" in path else json.dumps({"name": "Again"})
    headers = {"Authorization": f"Bearer {tokens.issue(t.user, 'Tests')}", "X-Command-Id": "once"}
    first, second = (client.post(path, body, "application/json", headers=headers).json() for _ in range(2))
    assert first == second
    assert Campaign.objects.count() == 2
