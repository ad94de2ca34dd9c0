"""A GM's own password, e-mail address and API tokens."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import tokens
from campaigns.forms import ChangePasswordForm, EmailForm, TokenForm
from campaigns.passwords import end_old_access
from campaigns.views.common import form_page, posted, signed_in


@login_required
@sensitive_post_parameters()
def account(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), posted(request))
    if not form.is_valid():
        return _account_page(request, password_form=form)
    user = form.save()
    update_session_auth_hash(request, user)
    ended = end_old_access(user, keep_tokens=form.cleaned_data.get("keep_tokens", False))
    said = f"Your password is changed, and your other devices are signed out. {ended}"
    messages.success(request, said.strip())
    return redirect("account")


@login_required
@require_POST
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = EmailForm(user, request.POST)
    if not form.is_valid():
        return _account_page(request, email_form=form)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, "Your e-mail address is saved.")
    return redirect("account")


def _account_page(request: HttpRequest, **forms: Any) -> HttpResponse:
    user = signed_in(request)
    blank = {"password_form": ChangePasswordForm(user), "email_form": EmailForm(user)}
    return form_page(request, "accounts/account.html", {**blank, **forms, "can_mail": settings.EMAIL_ENABLED})


@login_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    user, form, token = signed_in(request), TokenForm(posted(request)), None
    if form.is_valid():
        token, form = tokens.issue(user, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "new_token": token, "tokens": user.api_tokens.order_by("-created")}
    return form_page(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).api_tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens")
