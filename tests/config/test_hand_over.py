"""The way that a heavy request leaves for a worker, taken with Django's own test client."""

import json

import pytest

from campaigns import heavy, tokens
from campaigns.heavy.jobs import HandOver
from campaigns.models import Job
from rules.values import effort
from tests.patients.stored import Stored

CROWD = {"do": "add_crowd", "name": "Folk", "count": heavy.LIGHT_STEPS + 1, "max_health": 5}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client)


@pytest.mark.parametrize("way", ["page", "api"])
def test_a_heavy_command_is_handed_over_with_nothing_saved(t, way):
    metered = {heavy.METER: heavy.Meter()}
    if way == "page":
        answer = t.client.post(t.url("do"), {"command": json.dumps(CROWD)}, **metered)
    else:
        headers = {"Authorization": f"Bearer {tokens.issue(t.user, 'Tests')}"}
        answer = t.client.post(f"/api/campaigns/{t.id}/commands", CROWD, "application/json", headers=headers, **metered)
    assert isinstance(answer, HandOver)
    assert Job.objects.get().user == t.user
    assert t.game.cast.everyone() == []


def test_a_request_that_has_saved_a_row_runs_to_its_end(t, django_capture_on_commit_callbacks):
    with heavy.Meter().running():
        with pytest.raises(heavy.TooHeavy):
            effort.spend(heavy.LIGHT_STEPS + 1)
        with django_capture_on_commit_callbacks(execute=True):
            t.campaign.save()
        effort.spend(heavy.LIGHT_STEPS + 1)
