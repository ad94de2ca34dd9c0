"""Signing in, and getting back in without the password."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy

from campaigns import limits, live, tokens
from campaigns.access import browser_key, campaigns_of
from campaigns.forms import NewPasswordForm, SignInForm
from campaigns.mail import ResetMailForm
from campaigns.passwords import end_old_access

RESET_MAILS = 10
NOT_SENT = "The mail could not be sent. Try again later, or ask whoever runs this server for a link."

logger = logging.getLogger(__name__)


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            open_signup=settings.OPEN_SIGNUP, no_accounts=not tokens.anyone_can_sign_in(), **kwargs
        )


class SignOut(auth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """This browser's other tabs load again, and so stop showing the table."""
        streams = []
        if request.user.is_authenticated:
            streams = [browser_key(request, campaign.pk) for campaign in campaigns_of(request.user).only("pk")]
        response = super().post(request, *args, **kwargs)
        for access in streams:
            live.disconnect(access)
        return response


class ForgotPassword(auth_views.PasswordResetView):
    form_class = ResetMailForm
    template_name = "accounts/forgot_password.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("login")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_mail=settings.EMAIL_ENABLED, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.EMAIL_ENABLED:
            return self.form_invalid(form)
        if limits.too_many(self.request, "reset mail", RESET_MAILS):
            form.add_error(None, f"Too many requests. Try again in {limits.MINUTES} minutes.")
            return self.form_invalid(form)
        try:
            response = super().form_valid(form)
        except (OSError, ValueError) as error:  # smtplib's errors, and an address that a header can't hold
            logger.error("Mail through LEECHBOOK_EMAIL_URL failed: %r", error)
            form.add_error(None, NOT_SENT)
            return self.render_to_response(self.get_context_data(form=form), status=503)
        messages.info(self.request, "If an account has that address, a link to reset its password is on its way.")
        return response


class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    success_url = reverse_lazy("home")

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        response = super().form_valid(form)
        ended = end_old_access(form.user)
        messages.success(self.request, f"Your password is changed. {ended}".strip())
        return response
