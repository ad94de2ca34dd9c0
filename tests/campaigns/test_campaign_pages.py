import asyncio

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from campaigns import live
from campaigns.live.hub import Changed, Revoked, Stream
from campaigns.models import Campaign
from campaigns.passwords import end_old_access
from campaigns.templatetags.parts import health_bar, name_options
from tests.factories import CampaignFactory, MemberFactory, UserFactory


@pytest.fixture
def disconnected(monkeypatch):
    keys = []
    monkeypatch.setattr(live, "disconnect", keys.append)
    return keys


@pytest.fixture
def co_gm(campaign):
    return MemberFactory(campaign=campaign).user


def post(client, route, campaign, *args, **fields):
    return client.post(reverse(route, args=[campaign.pk, *args]), fields)


def signed_in_as(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_empty_home_page_offers_the_demo_and_a_new_campaign(gm_client):
    page = gm_client.get("/").text
    assert all(text in page for text in ["Open the demo", "Pathfinder 2e demo", "New campaign", "Restore an export"])


def test_home_lists_only_your_campaigns_with_the_archived_apart(gm_client, user, campaign):
    old = CampaignFactory(gm=user)
    CampaignFactory()
    post(gm_client, "archive-campaign", old, archived="yes")
    context = gm_client.get("/").context
    assert (context["playing"], context["archived"]) == ([campaign], [old])
    post(gm_client, "archive-campaign", old, archived="no")
    assert gm_client.get("/").context["archived"] == []


def test_renaming_keeps_markup_as_text_and_refuses_a_blank(gm_client, campaign):
    post(gm_client, "rename-campaign", campaign, name=" <b>Fen</b> ")
    response = post(gm_client, "rename-campaign", campaign, name="  ")
    assert (response.status_code, Campaign.objects.get().name) == (422, "<b>Fen</b>")
    assert "<b>Fen" not in response.text


def test_the_owner_adds_and_removes_a_co_gm(gm_client, campaign, disconnected):
    wren = UserFactory(username="wren")
    client, url = signed_in_as(wren), reverse("campaign-admin", args=[campaign.pk])
    assert "Nobody here is called wern" in post(gm_client, "add-gm", campaign, username="wern").text
    post(gm_client, "add-gm", campaign, username="Wren")
    assert client.get(url).status_code == 200
    post(gm_client, "remove-gm", campaign, wren.pk)
    assert (client.get(url).status_code, disconnected) == (404, [f"gm:{campaign.pk}:{wren.pk}"])


def test_a_co_gm_may_leave_but_not_do_the_owners_part(campaign, user, co_gm):
    client = signed_in_as(co_gm)
    refused = [
        post(client, "add-gm", campaign, username=UserFactory().username),
        post(client, "invite-gm", campaign),
        post(client, "remove-gm", campaign, user.pk),
        post(client, "delete-campaign", campaign, confirm=campaign.name),
    ]
    assert [response.status_code for response in refused] == [403] * 4
    post(client, "remove-gm", campaign, co_gm.pk)
    assert campaign.members.get().user == user


def test_the_owner_cannot_leave(gm_client, campaign, user):
    assert post(gm_client, "remove-gm", campaign, user.pk).status_code == 403
    assert campaign.members.get().user == user


def test_deleting_needs_the_name_and_ends_every_gms_stream(gm_client, campaign, user, co_gm, disconnected):
    assert post(gm_client, "delete-campaign", campaign, confirm="yes").status_code == 422
    assert Campaign.objects.exists()
    post(gm_client, "delete-campaign", campaign, confirm=campaign.name.upper())
    assert not Campaign.objects.exists()
    assert set(disconnected) == {f"gm:{campaign.pk}:{user.pk}", f"gm:{campaign.pk}:{co_gm.pk}"}


def test_the_stream_starts_with_the_revision(gm_client, user):
    response = gm_client.get(reverse("stream", args=[CampaignFactory(gm=user, revision=7).pk]))
    assert response["Content-Type"] == "text/event-stream"
    assert "data: 7\n" in response.text


def test_error_pages_render_without_a_request_or_a_database():
    assert "went wrong on the server" in render_to_string("500.html")


def test_a_form_without_its_csrf_token_gets_our_page(db):
    response = Client(enforce_csrf_checks=True).post(reverse("login"))
    assert (response.status_code, "out of date" in response.text) == (403, True)


def test_a_list_of_people_marks_the_chosen_and_keeps_names_as_text():
    assert name_options(["Mira", '"<b>'], "Mira") == (
        '<option value="Mira" selected>Mira</option><option value="&quot;&lt;b&gt;">&quot;&lt;b&gt;</option>'
    )


def test_the_health_bar_fills_with_health_and_ends_with_ailment_damage():
    bar = health_bar(10, 20, 6, 4)
    assert "10 of 20 left, 6 wound damage, 4 ailment damage" in bar
    assert 'class="health-left" width="50.0%"' in bar
    assert 'x1="80.0%" x2="100.0%"' in bar


def test_signing_out_ends_the_streams_of_that_browser_alone(gm_client, user, campaign, disconnected):
    def ends(access):
        stream = Stream(campaign.pk, access)
        stream.hear(Changed(campaign.pk, 1))
        stream.hear(Revoked(disconnected[-1]))
        return b"revoked" in asyncio.run(stream.next_event())

    other = signed_in_as(user)
    streams = [client.get(reverse("stream", args=[campaign.pk])).access for client in (gm_client, other)]
    gm_client.post(reverse("logout"))
    assert [ends(access) for access in streams] == [True, False]
    end_old_access(user)
    assert [ends(access) for access in (*streams, f"gm:{campaign.pk}:{user.pk}0:x")] == [True, True, False]


def test_an_id_too_large_for_the_database_is_not_found(gm_client):
    assert gm_client.get(reverse("campaign-admin", args=[10**30])).status_code == 404
