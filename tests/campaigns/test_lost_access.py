"""Whoever loses their way in keeps none: not by a player's link, a token or an invitation."""

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.module_loading import import_string

from campaigns import tokens
from patients.player import links
from tests.campaigns.test_account_pages import NEW_PASSWORD
from tests.campaigns.test_campaign_pages import post, signed_in_as
from tests.factories import PASSWORD, MemberFactory
from tests.patients.player.table import Table, words

NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


@pytest.fixture
def t(user):
    table = Table(user)
    for name in ("Bram", "Mira", "Hob"):
        table.do("add_character", name=name, max_health=10)
    return table


@pytest.mark.parametrize("leaves", [False, True])
def test_the_links_that_a_co_gm_saw_end_with_them_and_the_owner_is_told(t, leaves):
    wren = MemberFactory(campaign=t.campaign).user
    bram, mira, hob = (t.phone(name) for name in ("Bram", "Mira", "Hob"))
    post(signed_in_as(wren), "player-code", t.campaign, bram.character)
    as_wren = {"Authorization": f"Bearer {tokens.issue(wren, 'Bot')}"}
    route = f"/api/campaigns/{t.campaign.pk}/player-links"
    Client().post(route, {"character": "Mira"}, "application/json", headers=as_wren)
    post(t.gm, "player-code", t.campaign, hob.character)

    post(signed_in_as(wren) if leaves else t.gm, "remove-gm", t.campaign, wren.pk)

    assert [phone.api().status_code for phone in (bram, mira, hob)] == [401, 401, 200]
    for page in (t.url, f"{t.url}players/", reverse("campaign-admin", args=[t.campaign.pk])):
        assert "Show a new code to Bram and Mira" in words(t.gm.get(page))
    post(t.gm, "player-code", t.campaign, bram.character)
    assert "Show a new code to Mira" in words(t.gm.get(t.url))


def test_links_from_before_the_upgrade_count_as_seen(t):
    wren, bram = MemberFactory(campaign=t.campaign).user, t.phone("Bram")
    import_string("campaigns.migrations.0008_seen_links.count_every_link_as_seen")(apps, connection.schema_editor())
    post(t.gm, "remove-gm", t.campaign, wren.pk)
    assert links.link_for(bram.token) is None


def test_the_owner_can_replace_every_link(t):
    bram = t.phone("Bram")
    post(t.gm, "replace-links", t.campaign)
    assert links.link_for(bram.token) is None
    assert "Needs a new code" in words(t.gm.get(f"{t.url}players/"))


def test_resetting_a_password_ends_tokens_and_invitations(client, user):
    token, invitation = tokens.issue(user, "Bot"), tokens.invite(user)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    link = reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])
    client.post(client.get(link).url, NEW)
    assert (tokens.user_for(token), tokens.invitation_for(invitation)) == (None, None)


def test_so_does_the_command_line(user, monkeypatch):
    token = tokens.issue(user, "Bot")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    assert "API tokens no longer work" in call_command("changepassword", user.username)
    assert tokens.user_for(token) is None


@pytest.mark.parametrize(("asked", "kept"), [({}, False), ({"keep_tokens": "on"}, True)])
def test_changing_a_password_ends_tokens_unless_they_are_kept(gm_client, user, asked, kept):
    token = tokens.issue(user, "Bot")
    gm_client.post(reverse("account"), {"old_password": PASSWORD, **NEW, **asked})
    assert bool(tokens.user_for(token)) == kept


def test_the_address_for_resets_takes_the_password(gm_client, user):
    gm_client.post(reverse("change-email"), {"email": "thief@example.org", "password": "a guess"})
    user.refresh_from_db()
    assert user.email != "thief@example.org"
