"""Backups with PostgreSQL's own tools, in pg_dump's custom format."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import connection

from campaigns.live import postgres as live
from campaigns.live.hub import Missed

SUFFIX = ".dump"
TRIES = 5
# Tools from 17 on write this whatever the server, and servers before 17 refuse it. Elsewhere it is the default.
NEWER_SETTING = b"SET transaction_timeout = 0;"


class ToolFailed(CommandError):
    pass


def copy_to(path: Path) -> None:
    _run("pg_dump", "--format=custom", f"--file={path}", f"--dbname={_address()}")


def migrations_in(path: Path) -> set[tuple[str, str]]:
    """Empty if the file is no sound backup."""
    try:
        script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(path.resolve()))
    except ToolFailed as failure:
        # In any language, pg_restore names the version of a format that it doesn't know.
        version = _format_of(path)
        if version and f"({version})" in str(failure):
            raise CommandError(
                f"{path} was made by newer PostgreSQL tools than this pg_restore: install those, then restore it."
            ) from None
        return set()
    rows = [line.split("\t") for line in script.splitlines() if "\t" in line]
    return {(app, name) for _, app, name, _ in rows}


def change_mark() -> str:
    """Text that differs whenever the database has been written to."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables")
        return str(cursor.fetchone()[0])


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def _format_of(path: Path) -> str:
    """The version in a backup's header, such as 1.16; empty if it has no header."""
    with path.open("rb") as file:
        header = file.read(7)
    if len(header) == 7 and header.startswith(b"PGDMP"):
        return f"{header[5]}.{header[6]}"
    return ""


def set_aside_if_damaged() -> None:
    """PostgreSQL's files are its own to mend."""


def replace_with(path: Path) -> None:
    """Drops every table first: `pg_restore --clean` would trip over those that are newer than the backup."""
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    with TemporaryDirectory() as folder:
        written, script = Path(folder, "written.sql"), Path(folder, "restore.sql")
        _run("pg_restore", "--no-owner", "--no-privileges", "--no-comments", f"--file={written}", str(path.resolve()))
        with written.open("rb") as lines, script.open("wb") as kept:
            kept.writelines(line for line in lines if line.rstrip() != NEWER_SETTING)
        _in_one_transaction(f"--command=DROP TABLE {tables} CASCADE" if tables else "--command=", f"--file={script}")
    live.notify(Missed())


def _in_one_transaction(*steps: str) -> None:
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=verbose"]
    for tries_left in reversed(range(TRIES)):
        try:
            _run("psql", *options, f"--dbname={_address()}", *steps)
            return
        except ToolFailed as failure:
            # Requests lock tables in another order, and PostgreSQL may settle the deadlock in their favour.
            if "40P01" not in str(failure) or not tries_left:
                raise


def _address() -> str:
    from psycopg.conninfo import make_conninfo

    parameters = connection.get_connection_params().items()
    plain = {name: value for name, value in parameters if isinstance(value, str | int) and name != "password"}
    return make_conninfo("", **plain)


def _run(tool: str, *arguments: str) -> str:
    if not shutil.which(tool):
        raise CommandError(f"This needs {tool}: install PostgreSQL's client tools (on Debian, postgresql-client).")
    # Other users of the machine can read a command line, but not its environment.
    secret = connection.settings_dict["PASSWORD"]
    if secret:
        password = {"PGPASSWORD": secret}
    else:
        password = {}
    done = subprocess.run([tool, *arguments], env=os.environ | password, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ToolFailed(f"{tool} failed, and nothing was changed: {done.stderr.strip()}")
    return done.stdout
