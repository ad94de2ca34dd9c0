"""Limits on guessing passwords and tokens."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import Strike
from campaigns.tokens import digest

MINUTES = 15
WRONG_TOKENS = 100
WRONG_PASSWORDS_FOR_A_NAME = 10
WRONG_PASSWORDS = 50


def too_many_wrong_tokens(request: HttpRequest) -> bool:
    """Counts one wrong token, and says whether this address is past the limit. A valid token is never counted."""
    return too_many(request, "token", WRONG_TOKENS)


def too_many(request: HttpRequest, what: str, allowed: int) -> bool:
    """Counts one try at `what` from this address, and says whether it is past the limit."""
    key = _key(request, what)
    if _strikes(key) >= allowed:
        return True
    _strike(key)
    return False


class LimitedSignIn(ModelBackend):
    """Django's sign-in, with a limit for each address, so that a stranger can't lock anyone else out."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **more: Any
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password, **more)
        # Guesses count against one password, so a new one, however it is set, ends the lockout at every address.
        guessed = User.objects.filter(username=username).values_list("password", flat=True).first()
        this_name, any_name = _key(request, f"password {guessed} of {username.casefold()}"), _key(request, "password")
        if _strikes(this_name) >= WRONG_PASSWORDS_FOR_A_NAME or _strikes(any_name) >= WRONG_PASSWORDS:
            # The sign-in form shows this as its own error.
            raise ValidationError(f"Too many wrong passwords. Try again in {MINUTES} minutes.", code="too_many")
        user = super().authenticate(request, username, password, **more)
        if user:
            Strike.objects.filter(key=this_name).delete()
        else:
            _strike(this_name, any_name)
        return user


def _key(request: HttpRequest, what: str) -> str:
    return digest(f"{request.META.get('REMOTE_ADDR')} {what}")


def _strikes(key: str) -> int:
    return Strike.objects.filter(key=key, expires__gt=timezone.now()).count()


def _strike(*keys: str) -> None:
    now = timezone.now()
    Strike.objects.filter(expires__lte=now).delete()
    Strike.objects.bulk_create(Strike(key=key, expires=now + timedelta(minutes=MINUTES)) for key in keys)
