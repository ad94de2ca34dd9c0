from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, call_command

from campaigns.management.backups import restore


class Command(BaseCommand):
    help = (
        "Replaces the whole database with a backup, and keeps a copy of what it replaces. The server may keep running."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        try:
            replaced = restore(file)
        except OSError as error:
            raise CommandError(f"Nothing was restored: {error}.") from None
        cache.clear()  # the revisions that it knows will now come again, with other games
        call_command("migrate", verbosity=0)
        # A running server holds on to a damaged file even after it has been moved aside.
        then = "restart Leechbook if it is running" if replaced.name.startswith("damaged") else "reload any open pages"
        return f"Restored {file}; {then}. What it replaced is kept in:\n{replaced}"
