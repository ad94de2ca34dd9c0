"""API tokens and invitations. Each is shown once; only its digest is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import ApiToken, Campaign, Invitation

INVITATION_LIFE = timedelta(days=7)


def generate() -> str:
    return secrets.token_hex(20)


def digest(token: str) -> str:
    """A token is too random to guess, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(user: User, name: str) -> str:
    token = generate()
    ApiToken.objects.create(user=user, name=name, digest=digest(token))
    return token


def user_for(token: str) -> User | None:
    try:
        return User.objects.get(api_tokens__digest=digest(token), is_active=True)
    except User.DoesNotExist:
        return None


def invite(invited_by: User | None = None, campaign: Campaign | None = None, *, first: bool = False) -> str:
    token, now = generate(), timezone.now()
    Invitation.objects.filter(expires__lte=now).delete()
    Invitation.objects.create(
        digest=digest(token), invited_by=invited_by, campaign=campaign, first=first, expires=now + INVITATION_LIFE
    )
    return token


def first_invitation() -> str | None:
    """An invitation for the server's first account, unless it has one."""
    if anyone_can_sign_in():
        return None
    return invite(first=True)


def anyone_can_sign_in() -> bool:
    """Users that the `token` command made have no password, and don't count."""
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def open_invitations() -> QuerySet[Invitation]:
    unused = Invitation.objects.filter(used_by=None, expires__gt=timezone.now())
    return unused.exclude(campaign__deleted__isnull=False).order_by("-created")


def invitation_for(token: str) -> Invitation | None:
    invitation = open_invitations().filter(digest=digest(token)).first()
    if invitation and invitation.first and anyone_can_sign_in():
        return None
    return invitation


def use_up(invitation: Invitation, user: User) -> bool:
    """False if another request got there first. Call it in the transaction that makes the account."""
    return bool(Invitation.objects.filter(pk=invitation.pk, used_by=None).update(used_by=user))


def used_invitation(token: str) -> Invitation | None:
    return Invitation.objects.filter(digest=digest(token), used_by__isnull=False).first()
