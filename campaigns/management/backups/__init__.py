"""Whole-database backups that can be taken and restored while the server runs."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaigns.management.backups import postgres, sqlite


def back_up(destination: Path | None = None, label: str = "leechbook") -> Path:
    """Writes to a new file, or into a folder. The file appears only once it is whole."""
    if destination is None:
        destination = settings.DATA_DIR / "backups"
        destination.mkdir(exist_ok=True)
    if destination.is_dir():
        destination /= f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}{database_kind().SUFFIX}"
    if destination.exists():
        raise CommandError(f"{destination} exists already: name a new file, or a folder.")
    with TemporaryDirectory(dir=destination.parent, prefix=".unfinished-") as folder:
        unfinished = Path(folder, destination.name)
        unfinished.touch(0o600)
        database_kind().copy_to(unfinished)
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())
        unfinished.rename(destination)
    return destination


def restore(backup: Path) -> Path:
    """Replaces everything with the backup, or changes nothing. Returns the file that keeps what was replaced."""
    applied = database_kind().migrations_in(backup)
    if not any(app == "campaigns" for app, _ in applied):
        raise CommandError(f"{backup} is damaged, or is not a backup of Leechbook on {connection.display_name}.")
    if from_a_newer_release(applied):
        raise CommandError(f"{backup} was made by a newer Leechbook: upgrade this one, then restore it.")
    replaced = database_kind().set_aside_if_damaged() or back_up(label="before-restore")
    database_kind().replace_with(backup)
    return replaced


def from_a_newer_release(applied: set[tuple[str, str]]) -> bool:
    return bool(applied - set(MigrationLoader(None).disk_migrations))


def database_kind() -> ModuleType:
    """The module that knows this server's kind of database. Both have the same functions."""
    if connection.vendor == "sqlite":
        return sqlite
    return postgres
