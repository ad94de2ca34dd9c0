"""What Leechbook assumes of systems and tools other than those that run these tests."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import pytest
import uvicorn
from packaging.requirements import Requirement

from config.server.start import loop_options
from tests.postgres import Postgres
from tests.servers import ROOT, Server


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_it_can_watch():
    config = uvicorn.Config("config.asgi:application", log_config=None, **loop_options("win32"))
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    assert config.limit_concurrency < 512


@pytest.mark.parametrize(
    ("system", "machine", "wanted"), [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)]
)
def test_psycopgs_binary_is_asked_for_only_where_it_is_made(system, machine, wanted):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    marker = Requirement(next(line for line in lines if line.startswith("psycopg-binary"))).marker
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted


def test_without_libpq_sqlite_serves_and_postgresql_says_what_is_missing(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    without = {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    with Server(tmp_path / "data", **without) as server:
        assert server.http.get("/sign-in/").status_code == 200
    refused = Server(tmp_path / "data", DATABASE_URL="postgres://127.0.0.1/leechbook", **without).attempt("invite")
    assert "needs PostgreSQL's client library" in refused.stderr and "Traceback" not in refused.stderr


@pytest.fixture(scope="module")
def on_postgresql(tmp_path_factory):
    with Postgres() as postgres:
        server = Server(tmp_path_factory.mktemp("data"), DATABASE_URL=postgres.url)
        server.run("token", "wren")
        yield server, Path(server.run("backup"))


@pytest.mark.once
@pytest.mark.skipif(sys.platform == "win32", reason="The newer pg_restore is imitated by a shell script.")
def test_the_tools_of_postgresql_17_restore_to_an_older_server(on_postgresql, tmp_path, monkeypatch):
    server, backup = on_postgresql
    newer = tmp_path / "pg_restore"
    newer.write_text(f"""#!/bin/sh
'{shutil.which("pg_restore")}' "$@" || exit
for argument; do case $argument in --file=/*)
    file=${{argument#--file=}}
    {{ echo 'SET transaction_timeout = 0;'; cat "$file"; }} > "$file.new" && mv "$file.new" "$file"
esac; done
""")
    newer.chmod(0o755)
    monkeypatch.setitem(server.environment, "PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert "Restored" in server.run("restore", backup)


@pytest.mark.once
def test_a_backup_from_newer_tools_is_not_called_damaged(on_postgresql, tmp_path):
    server, backup = on_postgresql
    content = bytearray(backup.read_bytes())
    content[6] = 99  # the format's minor version
    (tmp_path / "newer.dump").write_bytes(content)
    assert "made by newer PostgreSQL tools" in server.attempt("restore", tmp_path / "newer.dump").stderr


@pytest.mark.once
def test_a_commit_on_sqlite_reaches_past_the_drives_cache_on_macos(idle):
    ask = "from django.db import connection; print(*connection.cursor().execute('PRAGMA {}').fetchone())"
    assert idle.shell(ask.format("fullfsync")) == "1"
    assert idle.shell(ask.format("synchronous")) == "2"  # FULL, without which a commit is not synced at all
