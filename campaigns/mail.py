"""The one mail that Leechbook sends: a link that resets a password."""

from typing import Any

from django.contrib.auth.forms import PasswordResetForm
from django.core.mail import get_connection, send_mail
from django.template.loader import render_to_string


class ResetMailForm(PasswordResetForm):
    """Raises when the mail can't be sent, where Django's own form only logs it."""

    def save(self, *args: Any, **options: Any) -> None:
        # Connecting for every address keeps a mail server that is down from telling which of them have accounts.
        with get_connection() as self._connection:
            super().save(*args, **options)

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject, body = (render_to_string(name, context) for name in (subject_template_name, email_template_name))
        send_mail(subject.strip(), body, from_email, [to_email], connection=self._connection)
