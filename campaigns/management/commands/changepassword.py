from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import CommandError

from campaigns.passwords import end_old_access


class Command(changepassword.Command):
    """Django's command, which would leave the account's API tokens and invitations working."""

    def handle(self, *args: Any, **options: Any) -> str:
        # Django would take the name of the computer's user, which is seldom an account's.
        if not options["username"]:
            raise CommandError("Name the account: changepassword USERNAME")
        said = super().handle(*args, **options)
        ended = end_old_access(User.objects.get(username=options["username"]))
        return f"{said}. {ended}".strip()
