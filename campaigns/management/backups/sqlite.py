"""Backups with SQLite's own backup API, which copies one consistent moment and writes in one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection
from django.utils import timezone

SUFFIX = ".sqlite3"


def copy_to(path: Path) -> None:
    connection.ensure_connection()
    with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it


def migrations_in(path: Path) -> set[tuple[str, str]]:
    """Empty if the file is no sound backup."""
    try:
        with _reading(path) as backup:
            if not _is_sound(backup):
                return set()
            return set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        return set()


def set_aside_if_damaged() -> Path | None:
    """A damaged database can be neither backed up nor written over, so its files make way."""
    live = Path(connection.settings_dict["NAME"])
    with connection.wrap_database_errors, closing(sqlite3.connect(live, timeout=30)) as database:
        if _is_sound(database):
            return None
    aside = live.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}{SUFFIX}")
    for part in live.parent.glob(f"{live.name}*"):
        part.rename(part.with_name(part.name.replace(live.name, aside.name)))
    return aside


def replace_with(path: Path) -> None:
    connection.ensure_connection()
    with connection.wrap_database_errors, _reading(path) as backup:
        backup.backup(connection.connection)


def change_mark() -> str:
    """Text that differs whenever the database has been written to."""
    # Merely opening the database makes an empty log.
    return str(max(file.stat().st_mtime_ns for file in _files() if file.stat().st_size))


def size() -> int:
    return sum(file.stat().st_size for file in _files())


def _files() -> list[Path]:
    live = Path(connection.settings_dict["NAME"])
    return [file for file in (live, live.with_name(f"{live.name}-wal")) if file.exists()]


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    # By its path, since SQLite refuses the file: address of a Windows network share.
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA query_only=ON")
        yield database


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # locked or out of reach, which is not damage
        raise
    except sqlite3.DatabaseError:
        return False
