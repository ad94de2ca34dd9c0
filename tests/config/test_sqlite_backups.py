import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from campaigns.management.backups import sqlite
from tests.servers import Server

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """The backup of a database with one user."""
    first = Server(tmp_path_factory.mktemp("first"))
    first.run("token", "mira")
    return first.run("backup")


@pytest.fixture
def database(idle, backup):
    return shutil.copy(backup, idle.data_dir / "leechbook.sqlite3")


def execute(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_backup_is_never_of_nothing(idle):
    assert "nothing to back up" in idle.attempt("backup").stderr


def test_a_backup_replaces_no_file(idle, database):
    assert "exists already" in idle.attempt("backup", database).stderr


def test_a_backup_on_a_windows_network_share_is_sound(backup, monkeypatch):
    """Such a path's file: address names a host, and SQLite refuses that on every system."""
    on_a_share = PureWindowsPath(r"\\nas\games\leechbook.sqlite3").as_uri()
    monkeypatch.setattr(Path, "as_uri", lambda path: on_a_share)
    assert ("campaigns", "0001_initial") in sqlite.migrations_in(Path(backup))


def test_a_backup_replaces_a_damaged_database(idle, database, backup):
    database.write_bytes(b"scribbles" * 1000)
    assert "bring back a backup" in idle.attempt("serve", "--port", idle.port).stderr
    advice, aside = idle.run("restore", backup).splitlines()
    assert "restart Leechbook" in advice
    assert execute(database, "SELECT username FROM auth_user") == [("mira",)]
    assert Path(aside).read_bytes() == b"scribbles" * 1000


def test_a_newer_releases_data_is_refused(idle, database, tmp_path):
    execute(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_later', '')")
    assert "newer Leechbook" in idle.attempt("restore", shutil.copy(database, tmp_path)).stderr
    assert "newer Leechbook" in idle.attempt("serve", "--port", idle.port).stderr


def test_sqlite_is_backed_up_before_a_migration_and_only_then(idle):
    idle.run("migrate", "auth")
    idle.run("migrate")
    idle.run("migrate")
    [backup] = (idle.data_dir / "backups").iterdir()
    assert execute(backup, "SELECT DISTINCT app FROM django_migrations ORDER BY app") == [("auth",), ("contenttypes",)]
