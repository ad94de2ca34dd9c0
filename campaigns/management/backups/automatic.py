"""The backups that the server makes by itself: one a day while there are changes, checked, and only so many kept."""

import json
import logging
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import Error
from django.utils import timezone

from campaigns.management.backups import back_up, database_kind

EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
DAYS_KEPT = 7
WEEKS_KEPT = 5  # beyond those days
SPARE_BYTES = 200 * 1024 * 1024  # left for play, whatever happens

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    size: int


@dataclass
class LastTry:
    """It is a file beside the backups, since a row would itself be a change to back up."""

    change_mark: str = ""  # the database's, when the last backup was made
    failure: str = ""
    failed_at: float = 0

    @staticmethod
    def read() -> "LastTry":
        try:
            return LastTry(**json.loads((folder() / "last-try.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return LastTry()

    def write(self) -> None:
        # The disk may be full. The log has the failure then, and the host's page shows the lack of room.
        with suppress(OSError):
            (folder() / "last-try.json").write_text(json.dumps(asdict(self)))


def folder() -> Path:
    return settings.DATA_DIR / "backups" / "automatic"


def kept() -> list[Backup]:
    """Newest first."""
    backups = []
    for path in folder().glob(f"leechbook-*{database_kind().SUFFIX}"):
        facts = path.stat()
        backups.append(Backup(path, datetime.fromtimestamp(facts.st_mtime, UTC), facts.st_size))
    return sorted(backups, key=lambda backup: backup.made, reverse=True)


def back_up_if_due(*, at_a_start: bool = False) -> None:
    """Never raises for a backup that fails: it is logged, and shown on the host's page."""
    last_try = LastTry.read()
    try:
        if _is_due(last_try, at_a_start):
            change_mark = database_kind().change_mark()
            _back_up()
            LastTry(change_mark).write()
    except (OSError, CommandError, Error) as error:
        logger.warning("The automatic backup failed: %s", error)
        LastTry(last_try.change_mark, str(error), timezone.now().timestamp()).write()


def lack_of_room() -> str:
    """Why there is no room for a backup, or "" if there is."""
    needed = database_kind().size() + SPARE_BYTES
    free = shutil.disk_usage(settings.DATA_DIR).free
    if free >= needed:
        return ""
    return (
        f"The disk has {free // settings.MEGABYTE:,} MB free, and a backup needs {needed // settings.MEGABYTE:,} MB, "
        "so as to leave room for play."
    )


def to_keep(backups: list[Backup]) -> list[Backup]:
    """Of backups that are newest first: the latest seven, and the last of each of five earlier weeks."""
    last_of_its_week: dict[tuple[int, int], Backup] = {}
    for backup in backups[DAYS_KEPT:]:
        last_of_its_week.setdefault(backup.made.isocalendar()[:2], backup)
    return backups[:DAYS_KEPT] + list(last_of_its_week.values())[:WEEKS_KEPT]


def _is_due(last_try: LastTry, at_a_start: bool) -> bool:
    now = timezone.now()
    backups = kept()
    if backups and now - backups[0].made < EVERY:
        return False
    if not at_a_start and now.timestamp() - last_try.failed_at < RETRY_AFTER.total_seconds():
        return False
    if not User.objects.exists():
        return False
    return at_a_start or not backups or database_kind().change_mark() != last_try.change_mark


def _back_up() -> None:
    folder().mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in folder().glob(".unfinished-*"):
        shutil.rmtree(left_by_a_kill)
    reason = lack_of_room()
    if reason:
        raise CommandError(reason)
    made = back_up(folder())
    if not database_kind().migrations_in(made):
        made.unlink()
        raise CommandError("The copy would not open, so the database itself may be damaged. Older backups are kept.")
    # Only now that there is a sound new one does an old one go.
    backups = kept()
    for backup in set(backups) - set(to_keep(backups)):
        backup.path.unlink()
