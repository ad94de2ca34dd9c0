from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from campaigns.forms import user_named


class Command(BaseCommand):
    help = "Lets a user see what every account stores."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--remove", action="store_true", help="take that away again")

    def handle(self, *args: Any, username: str, remove: bool, **options: Any) -> str:
        call_command("migrate", verbosity=0)
        user = user_named(username)
        if not user:
            raise CommandError(f"No account is named {username}.")
        user.is_staff = not remove
        user.save(update_fields=["is_staff"])
        return f"{user.username} {'no longer has' if remove else 'now has'} the All accounts tab on their account page."
