from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import tokens
from campaigns.models import Campaign, Invitation


def signed_in(request: HttpRequest) -> User:
    """The user of a view that has already turned strangers away."""
    return cast(User, request.user)


def posted(request: HttpRequest) -> Any:
    """What a form is bound to. An empty POST binds it too, so that it shows its errors."""
    if request.method == "POST":
        return request.POST
    return None


def form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page, with status 422 if one of its forms has errors."""
    refused = any(isinstance(value, BaseForm) and value.errors for value in context.values())
    return render(request, template, context, status=422 if refused else 200)


def new_invitation(request: HttpRequest, campaign: Campaign | None = None) -> dict[str, Any]:
    """Makes an invitation, and gives what accounts/invitation_link.html shows of it."""
    path = reverse("join", args=[tokens.invite(signed_in(request), campaign)])
    return {
        "link": public_address(request, path),
        "days": tokens.INVITATION_LIFE.days,
        "local_only": is_local_only(request),
    }


def cancel_invitation(request: HttpRequest, invitation: Invitation) -> None:
    if invitation.used_by:
        messages.warning(request, f"Too late: {invitation.used_by.username} has used that invitation.")
    else:
        invitation.delete()
        messages.success(request, "That invitation no longer works.")


def public_address(request: HttpRequest, path: str) -> str:
    """For a link that is opened on someone else's device."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    return request.build_absolute_uri(path)


def is_local_only(request: HttpRequest) -> bool:
    return not settings.PUBLIC_URL and request.get_host().startswith(("127.0.0.1", "localhost", "[::1]"))
