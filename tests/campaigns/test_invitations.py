import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns import tokens
from campaigns.forms import SignUpForm
from campaigns.models import Invitation
from tests.campaigns.test_account_pages import join_url, sign_up
from tests.campaigns.test_campaign_pages import post, signed_in_as
from tests.factories import CampaignFactory, MemberFactory, UserFactory

pytestmark = pytest.mark.django_db


def manage(client, campaign):
    return client.get(reverse("campaign-admin", args=[campaign.pk])).text


def test_the_owner_sees_and_cancels_an_unused_invitation(gm_client, user, campaign):
    url = join_url(user, campaign)
    number = Invitation.objects.get().pk
    assert reverse("uninvite-gm", args=[campaign.pk, number]) in manage(gm_client, campaign)
    co_gm = signed_in_as(MemberFactory(campaign=campaign).user)
    assert post(co_gm, "uninvite-gm", campaign, number).status_code == 403
    assert post(gm_client, "uninvite-gm", CampaignFactory(gm=user), number).status_code == 404
    post(gm_client, "uninvite-gm", campaign, number)
    assert Client().get(url).status_code == 404


def test_a_used_invitation_is_not_listed_and_cancelling_it_says_who_came_in(gm_client, user, campaign):
    sign_up(Client(), join_url(user, campaign))
    assert "not used yet" not in (manage(gm_client, campaign) + gm_client.get(reverse("invite")).text).lower()
    post(gm_client, "uninvite-gm", campaign, Invitation.objects.get().pk)
    assert "wren has used that invitation" in manage(gm_client, campaign)


@pytest.mark.parametrize("leaves", [False, True])
def test_a_gm_who_is_gone_cannot_come_back_with_an_invitation(gm_client, user, campaign, leaves):
    used, spare, elsewhere = join_url(user, campaign), join_url(user, campaign), join_url(user)
    sign_up(wren := Client(), used)
    post(wren if leaves else gm_client, "remove-gm", campaign, get_user(wren).pk)
    assert wren.post(spare).status_code == 404
    wren.post(used)
    sign_up(Client(), used)
    assert campaign.members.get().user == user
    assert Client().get(elsewhere).status_code == 200


@pytest.fixture(params=["first", "invited", "open"])
def door(request, settings):
    settings.OPEN_SIGNUP = request.param == "open"
    return reverse("sign-up") if settings.OPEN_SIGNUP else join_url(first=request.param == "first")


def test_a_sign_up_sent_twice_signs_in_whether_or_not_the_first_answer_arrived(door):
    sign_up(first := Client(), door)
    for client in (first, Client()):
        assert (sign_up(client, door).url, get_user(client)) == ("/", User.objects.get())
    assert first.get(door).url == "/"


def test_a_sign_up_sent_twice_at_once_makes_one_account(client, door, monkeypatch):
    def overtaken(form, commit):
        monkeypatch.undo()
        sign_up(Client(), door)
        return form.save(commit=commit)

    monkeypatch.setattr(SignUpForm, "save", overtaken)
    assert (sign_up(client, door).url, get_user(client)) == ("/", User.objects.get())


def test_a_repeat_needs_the_password_and_is_no_way_to_guess_it(client, door):
    sign_up(Client(), door)
    for _ in range(10):
        assert sign_up(client, door, password="some other words").status_code in (404, 422)
    sign_up(client, door)
    assert get_user(client).is_anonymous


def test_of_two_people_with_one_invitation_the_slower_gets_no_account(client, monkeypatch):
    def overtaken(form, commit):
        monkeypatch.undo()
        sign_up(Client(), url, "teasel")
        return form.save(commit=commit)

    url = join_url()
    monkeypatch.setattr(SignUpForm, "save", overtaken)
    assert (sign_up(client, url).status_code, User.objects.get().username) == (404, "teasel")


def test_accepting_twice_is_no_error(client, user, campaign):
    client.force_login(UserFactory())
    url = join_url(user, campaign)
    assert [client.post(url).url for _ in range(2)] == [f"/c/{campaign.pk}/"] * 2
    assert (campaign.members.count(), tokens.open_invitations().count()) == (2, 0)
