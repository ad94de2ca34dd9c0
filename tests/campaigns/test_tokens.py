from django.contrib.auth.models import User
from django.utils import timezone

from campaigns import tokens
from campaigns.models import ApiToken, Invitation
from tests.factories import UserFactory


def test_a_token_names_its_user_and_is_not_stored(user, django_assert_num_queries):
    token = tokens.issue(user, "Laptop")
    with django_assert_num_queries(1):
        assert tokens.user_for(token) == user
    assert token not in str(list(ApiToken.objects.values()))


def test_other_text_names_nobody(user):
    token = tokens.issue(user, "Laptop")
    assert [tokens.user_for(text) for text in ("", "\0", "\ud800", tokens.digest(token))] == [None] * 4


def test_a_disabled_accounts_token_stops_working(user):
    token = tokens.issue(user, "Laptop")
    User.objects.update(is_active=False)
    assert tokens.user_for(token) is None


def test_an_invitation_has_one_winner(user):
    token = tokens.invite()
    first, second = tokens.invitation_for(token), tokens.invitation_for(token)
    assert (tokens.use_up(first, user), tokens.use_up(second, user)) == (True, False)
    assert tokens.invitation_for(token) is None


def test_an_invitation_expires(db):
    token = tokens.invite()
    Invitation.objects.update(expires=timezone.now())
    assert tokens.invitation_for(token) is None


def test_first_account_links_die_with_the_first_password(db):
    UserFactory(password=None)
    token = tokens.first_invitation()
    assert tokens.invitation_for(token).first
    UserFactory()
    assert (tokens.invitation_for(token), tokens.first_invitation()) == (None, None)
