"""A deleted campaign is closed to everyone, and its owner can bring it back for 30 days."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaigns import deleting, tokens
from campaigns.models import Campaign, Member
from tests.factories import UserFactory
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def delete(t, **more):
    assert t.client.post(t.url("delete-campaign"), {"confirm": "The Fen Road", **more}).status_code == 302


def rows_left():
    models = [model for model in apps.get_models() if model._meta.app_label in ("ailments", "patients")]
    return sum(model._base_manager.count() for model in (*models, Campaign, Member))


def test_it_is_closed_until_it_is_brought_back(t):
    link = t.api("POST", "/player-links", {"character": "Bram"}).json()
    invitation = tokens.invite(t.user, t.campaign)
    before = t.state

    def doors():
        phone = Client().get(link["url"], follow=True)
        state = Client().get(f"/api/campaigns/{t.id}", headers={"Authorization": f"Bearer {link['token']}"})
        answers = [t.client.get(t.url("dashboard")), t.api("GET"), phone, state]
        return [answer.status_code == 200 for answer in answers] + [bool(tokens.invitation_for(invitation))]

    delete(t)
    assert doors() == [False] * 5
    assert "Bring back The Fen Road" in t.client.get("/").text
    t.client.post(t.url("bring-back-campaign"))
    assert doors() == [True] * 5
    assert t.state == before


def test_only_its_owner_brings_it_back_or_erases_it(t):
    other = Client()
    other.force_login(Member.objects.create(campaign=t.campaign, user=UserFactory()).user)
    delete(t)
    assert "Fen Road" not in other.get("/").text
    assert [other.post(t.url(name)).status_code for name in ("bring-back-campaign", "erase-campaign")] == [404, 404]


def test_a_campaign_in_play_cannot_be_erased(t):
    assert t.client.post(t.url("erase-campaign")).status_code == 404


@pytest.mark.parametrize("when", ["at once", "later"])
def test_erasing_leaves_no_row(t, when):
    t.do("add_crowd", name="Folk", count=deleting.ROWS_AT_ONCE + 1, max_health=5)
    t.do("infect", group="Folk", ailment="Common Cold")
    if when == "at once":
        delete(t, erase="on")
    else:
        delete(t)
        t.client.post(t.url("erase-campaign"))
    assert rows_left() == 0


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_it_is_erased_after_30_days(t, days, is_kept):
    Campaign.objects.update(deleted=timezone.now() - timedelta(days=days))
    deleting.erase_expired()
    assert (rows_left() > 0) == is_kept
