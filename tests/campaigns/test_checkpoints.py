import sqlite3
from contextlib import closing

import pytest

from campaigns import checkpoints


@pytest.mark.parametrize(
    ("version", "has_it"),
    [
        ((3, 40, 1), True),
        ((3, 44, 5), True),
        ((3, 44, 6), False),
        ((3, 45, 9), True),
        ((3, 50, 7), False),
        ((3, 51, 2), True),
        ((3, 51, 3), False),
    ],
)
def test_which_versions_have_the_bug(version, has_it):
    assert checkpoints.has_the_bug(version) == has_it


def test_a_checkpoint_never_runs_beside_a_write_and_keeps_the_log_small(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "has_the_bug", lambda: True)
    path = tmp_path / "db"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for pragma in ("journal_mode=WAL", *checkpoints.pragmas()):
            database.execute(f"PRAGMA {pragma}")
        database.execute("CREATE TABLE t AS SELECT zeroblob(6000000) AS filler")
        database.execute("BEGIN IMMEDIATE")
        checkpoints.checkpoint_if_due(path)
        assert path.stat().st_size < 100_000
        database.execute("COMMIT")
        checkpoints.checkpoint_if_due(path)
        assert path.stat().st_size > 6_000_000
        database.execute("INSERT INTO t VALUES (1)")
        assert (tmp_path / "db-wal").stat().st_size <= checkpoints.LARGEST_LOG
