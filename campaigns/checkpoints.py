"""Keeps clear of SQLite's WAL-reset bug (sqlite.org/wal.html#walresetbug), which can lose a commit.

It strikes when one connection starts a checkpoint just as another's commit starts the log afresh. On the versions that
have it, SQLite's automatic checkpoints are off, and ours run only while no commit can: under the write lock.
The one at the last connection's close is safe, since it has the whole database to itself.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection

LARGEST_LOG = 4 * 1024 * 1024  # about where SQLite's own checkpoint would come

logger = logging.getLogger(__name__)


def has_the_bug(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    """It is mended in 3.51.3, and was carried back to 3.44.6 and 3.50.7."""
    if version[:2] == (3, 44):
        return version < (3, 44, 6)
    if version[:2] == (3, 50):
        return version < (3, 50, 7)
    return version < (3, 51, 3)


def pragmas() -> list[str]:
    """What each connection must set."""
    if not has_the_bug():
        return []
    # With the limit, a log that starts afresh shrinks, so its size tells when a checkpoint is due.
    return ["wal_autocheckpoint=0", f"journal_size_limit={LARGEST_LOG}"]


def after_a_request(**signal: Any) -> None:
    if connection.vendor == "sqlite" and has_the_bug():
        checkpoint_if_due(Path(connection.settings_dict["NAME"]))


def checkpoint_if_due(database: Path) -> None:
    log = database.with_name(f"{database.name}-wal")
    try:
        if log.stat().st_size > LARGEST_LOG:
            _checkpoint(database)
    except FileNotFoundError:
        pass
    except sqlite3.Error as error:
        # A busy database is no fault. Either way the log still holds everything, and the next request tries again.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            logger.warning("The database's log could not be checkpointed: %s", error)


def _checkpoint(database: Path) -> None:
    # A connection can't checkpoint inside its own transaction, so a second one holds the lock.
    with closing(sqlite3.connect(database, timeout=0)) as holder, closing(sqlite3.connect(database)) as copier:
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA fullfsync=ON")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
