import re

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import get_commands
from django.test import Client
from django.urls import reverse

from campaigns import tokens
from campaigns.models import Invitation
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "comfrey root poultice"


def sign_up(client, url, name="wren", password=PASSWORD):
    return client.post(url, {"username": name, "password1": password, "password2": password})


def join_url(*args, **kwargs):
    return reverse("join", args=[tokens.invite(*args, **kwargs)])


def test_signing_in_ignores_the_names_letter_case_and_goes_on_to_the_page_asked_for(client):
    user = UserFactory(username="Wren")
    response = client.post(reverse("login"), {"username": "wREN", "password": PASSWORD, "next": "/account/"})
    assert (response.url, get_user(client)) == ("/account/", user)


def test_a_wrong_password_keeps_the_name(client, user):
    response = client.post(reverse("login"), {"username": user.username, "password": "wrong"})
    assert "don&#x27;t match" in response.text
    assert f'value="{user.username}"' in response.text


def test_a_server_with_no_account_says_how_to_make_one(client):
    assert "one-time link" in client.get(reverse("login")).text


def test_signing_out_takes_a_post(gm_client):
    assert gm_client.get(reverse("logout")).status_code == 405
    gm_client.post(reverse("logout"))
    assert get_user(gm_client).is_anonymous


def test_an_invitation_makes_one_account(client, user):
    url = join_url(user)
    sign_up(client, url)
    assert get_user(client).username == "wren"
    assert sign_up(Client(), url, "teasel").status_code == 404
    assert not User.objects.filter(username="teasel").exists()


@pytest.mark.parametrize(
    ("name", "password", "error"),
    [("TAKEN", PASSWORD, "is taken"), ("wren", "short", "too short"), ("a\0b", PASSWORD, "Null characters")],
)
def test_a_refused_sign_up_says_why_and_keeps_the_invitation(client, name, password, error):
    response = sign_up(client, join_url(UserFactory(username="taken")), name, password)
    assert (response.status_code, Invitation.objects.count()) == (422, 1)
    assert error in response.text


def test_only_the_first_invitation_claims_a_user_that_has_no_password(client):
    made_by_command = User.objects.create_user("wren")
    assert sign_up(client, join_url()).status_code == 422
    sign_up(client, join_url(first=True))
    assert get_user(client) == made_by_command


def test_an_invitation_to_a_campaign_seats_new_and_existing_users(client, user, campaign):
    sign_up(client, join_url(user, campaign))
    client.force_login(UserFactory(username="teasel"))
    url = join_url(user, campaign)
    assert "Join as a GM" in client.get(url).text
    assert campaign.members.count() == 2
    client.post(url)
    assert {member.user.username for member in campaign.members.filter(owner=False)} == {"wren", "teasel"}


def test_opening_your_own_invitation_does_not_spend_it(gm_client, user, campaign):
    gm_client.post(join_url(user, campaign))
    assert Invitation.objects.count() == 1


def test_an_invitation_uses_the_public_address_and_can_be_revoked(gm_client, settings):
    settings.PUBLIC_URL = "https://games.example"
    path = re.search(r"https://games.example(/join/\w+/)", gm_client.post(reverse("invite")).text)[1]
    assert Client().get(path).status_code == 200
    gm_client.post(reverse("revoke-invitation", args=[Invitation.objects.get().pk]))
    assert Client().get(path).status_code == 404


@pytest.mark.parametrize(("is_open", "status", "users"), [(False, 403, 0), (True, 302, 1)])
def test_sign_up_is_open_only_by_the_setting(client, settings, is_open, status, users):
    settings.OPEN_SIGNUP = is_open
    assert (sign_up(client, reverse("sign-up")).status_code, User.objects.count()) == (status, users)


def test_changing_the_password_signs_out_only_other_devices(gm_client, user):
    other = Client()
    other.force_login(user)
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert gm_client.post(reverse("account"), {"old_password": "wrong", **new}).status_code == 422
    gm_client.post(reverse("account"), {"old_password": PASSWORD, **new})
    assert get_user(gm_client).check_password(NEW_PASSWORD)
    assert get_user(other).is_anonymous


def test_a_password_is_reset_by_mail(gm_client, user, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    gm_client.post(reverse("change-email"), {"email": "gm@example.org", "password": PASSWORD})
    client = Client()
    client.post(reverse("password_reset"), {"email": "GM@example.org"})
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert get_user(client).check_password(NEW_PASSWORD)
    assert "no longer works" in Client().get(link).text


def test_without_mail_the_page_names_the_command(client, mailoutbox):
    UserFactory(email="gm@example.org")
    page = client.post(reverse("password_reset"), {"email": "gm@example.org"}).text
    assert re.search(r"run.py (\S+) USERNAME", page)[1] in get_commands()
    assert mailoutbox == []


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(gm_client, user):
    token = re.search(r'id="new-token" value="(\w+)"', gm_client.post(reverse("tokens"), {"name": "Bot"}).text)[1]
    assert token not in gm_client.get(reverse("tokens")).text
    revoke = reverse("revoke-token", args=[user.api_tokens.get().pk])
    other = Client()
    other.force_login(UserFactory())
    assert (other.post(revoke).status_code, tokens.user_for(token)) == (404, user)
    gm_client.post(revoke)
    assert tokens.user_for(token) is None
