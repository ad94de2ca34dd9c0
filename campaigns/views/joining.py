"""Invitations, and the accounts that they make."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import limits, tokens
from campaigns.forms import TAKEN, SignUpForm, user_named
from campaigns.models import Invitation, Member
from campaigns.views.common import cancel_invitation, form_page, new_invitation, posted, signed_in

OPEN_SIGNUPS = 20


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not settings.OPEN_SIGNUP:
        return render(request, "accounts/no_invitation.html", status=403)
    form = _sign_up_form(request, None)
    if form.is_valid() and limits.too_many(request, "sign-up", OPEN_SIGNUPS):
        form.add_error(None, f"Too many new accounts from here. Try again in {limits.MINUTES} minutes.")
    if _make_account(request, form, None) or (
        form.has_error("username", "taken") and _is_repeat(request, _named(request))
    ):
        return redirect("home")
    return form_page(request, "accounts/sign_up.html", {"form": form})


@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = tokens.invitation_for(token)
    if not invitation:
        return _spent(request, token)
    if not request.user.is_authenticated:
        form = _sign_up_form(request, invitation)
        if _make_account(request, form, invitation):
            return _onward(invitation)
        if not tokens.invitation_for(token):
            return _spent(request, token)
        return form_page(request, "accounts/sign_up.html", {"form": form, "invitation": invitation})
    if not invitation.campaign or invitation.campaign.members.filter(user=request.user).exists():
        messages.info(request, "You don't need this invitation, so it is still good for someone else.")
        return redirect("home")
    if request.method != "POST":
        return render(request, "accounts/accept.html", {"invitation": invitation})
    with transaction.atomic():
        accepted = _accept(request, request.user, invitation)
    if accepted:
        return _onward(invitation)
    return _spent(request, token)


def _onward(invitation: Invitation) -> HttpResponse:
    """To the table that it was for, unless they have left it since."""
    if Member.objects.filter(campaign=invitation.campaign, user=invitation.used_by).exists():
        return redirect("dashboard", invitation.campaign_id)
    return redirect("home")


def _sign_up_form(request: HttpRequest, invitation: Invitation | None) -> SignUpForm:
    """The server's owner may already have a user without a password, made by the `token` command."""
    return SignUpForm(posted(request), instance=_named(request) if invitation and invitation.first else None)


def _named(request: HttpRequest) -> User | None:
    name = request.POST.get("username", "").strip()
    if name.isprintable():
        return user_named(name)
    return None


def _make_account(request: HttpRequest, form: SignUpForm, invitation: Invitation | None) -> bool:
    if not form.is_valid():
        return False
    # Hashing the password is slow, so it is done before the database is locked.
    user = form.save(commit=False)
    user.is_staff |= bool(invitation and invitation.first)  # the first account is the host's
    try:
        with transaction.atomic():
            user.save()
            if invitation and not _accept(request, user, invitation):
                transaction.set_rollback(True)
                return False
    except IntegrityError:
        form.add_error("username", ValidationError(TAKEN, code="taken"))
        return False
    login(request, user)
    return True


def _accept(request: HttpRequest, user: User, invitation: Invitation) -> bool:
    if not tokens.use_up(invitation, user):
        return False
    invitation.used_by = user
    if invitation.campaign:
        Member.objects.get_or_create(campaign=invitation.campaign, user=user)
        messages.success(request, f"You are now a GM of {invitation.campaign.name}.")
    return True


def _spent(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever used the invitation has sent its form twice, or come back to it. To anyone else it is dead."""
    used = tokens.used_invitation(token)
    user = None
    if used:
        user = used.used_by
    if used and (user == request.user or _is_repeat(request, user)):
        return _onward(used)
    status = 429 if limits.too_many_wrong_tokens(request) else 404
    return render(request, "accounts/no_invitation.html", {"had_link": True}, status=status)


def _is_repeat(request: HttpRequest, user: User | None) -> bool:
    """Signs the user in if this form has their name and password: the browser dropped the first answer's cookie."""
    if user and user == _named(request):
        with suppress(ValidationError):  # too many wrong passwords
            if authenticate(request, username=user.username, password=request.POST.get("password1", "")):
                login(request, user)
                return True
    return False


@login_required
def invite(request: HttpRequest) -> HttpResponse:
    made = None
    if request.method == "POST":
        made = new_invitation(request)
    waiting = tokens.open_invitations().filter(invited_by=signed_in(request)).select_related("campaign")
    return render(request, "accounts/invite.html", {"made": made, "waiting": waiting})


@login_required
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    cancel_invitation(request, get_object_or_404(signed_in(request).invitations, pk=invitation_id))
    return redirect("invite")
