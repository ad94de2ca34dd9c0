import pytest
from django.contrib.auth.forms import AuthenticationForm
from django.utils import timezone

from campaigns import limits
from campaigns.models import Strike
from tests.factories import PASSWORD


@pytest.fixture
def sign_in(rf, db):
    """Gives the code of the form's error, or None."""

    def attempt(username, password, address="10.0.0.1"):
        form = AuthenticationForm(rf.post("/", REMOTE_ADDR=address), {"username": username, "password": password})
        return None if form.is_valid() else form.non_field_errors().as_data()[0].code

    return attempt


def test_wrong_tokens_are_limited_for_each_address_and_for_a_while(rf, db):
    guesser, neighbour = rf.get("/", REMOTE_ADDR="10.0.0.1"), rf.get("/", REMOTE_ADDR="10.0.0.2")
    assert [limits.too_many_wrong_tokens(guesser) for _ in range(102)] == [False] * 100 + [True] * 2
    assert not limits.too_many_wrong_tokens(neighbour)
    Strike.objects.update(expires=timezone.now())
    assert not limits.too_many_wrong_tokens(guesser)
    assert Strike.objects.count() == 1


def test_guessing_a_password_locks_out_only_the_guesser(sign_in, user):
    assert [sign_in(user.username, "guess") for _ in range(11)] == ["invalid_login"] * 10 + ["too_many"]
    assert sign_in(user.username, PASSWORD) == "too_many"
    assert sign_in(user.username, PASSWORD, address="10.0.0.2") is None


def test_signing_in_forgives_earlier_slips(sign_in, user):
    for _ in range(2):
        assert {sign_in(user.username, "slip") for _ in range(9)} == {"invalid_login"}
        assert sign_in(user.username, PASSWORD) is None


def test_trying_many_names_is_limited_too(sign_in):
    assert [sign_in(f"name{number}", "guess") for number in range(51)] == ["invalid_login"] * 50 + ["too_many"]


def test_a_new_password_ends_the_lockout_at_every_address_but_not_the_limit(sign_in, user):
    addresses = ("10.0.0.1", "10.0.0.2")
    for address in addresses:
        assert [sign_in(user.username, "slip", address) for _ in range(11)][-1] == "too_many"
    user.set_password("comfrey root poultice")
    user.save()
    assert [sign_in(user.username, "comfrey root poultice", address) for address in addresses] == [None, None]
    assert [sign_in(user.username, "guess") for _ in range(11)][-1] == "too_many"
