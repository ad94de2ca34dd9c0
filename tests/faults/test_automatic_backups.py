"""The server backs itself up, and the backup brings everything back."""

import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from campaigns.management.backups import automatic
from tests.servers import wait_until

TWO_DAYS = 2 * 24 * 3600


def made_by(server):
    return sorted((server.data_dir / "backups" / "automatic").glob("leechbook-*"))


def test_an_automatic_backup_is_restored_after_a_kill(start_server):
    server = start_server(LEECHBOOK_AUTOMATIC_BACKUPS="")
    table = server.account().campaign()
    table.do("add_character", name="Bram", max_health=30)
    table.do("damage", patient="Bram", amount=7)
    server.kill()
    server.start()
    (backup,) = wait_until(lambda: made_by(server))
    table.do("remove_character", patient="Bram")
    server.kill()
    server.run("restore", backup)
    server.start()
    assert table.state["characters"]["Bram"]["health"] == 23
    assert made_by(server) == [backup]


@pytest.fixture
def host(transactional_db, user, gm_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    user.is_staff = True
    user.save()
    return gm_client


def age_the_backups():
    for backup in automatic.kept():
        then = backup.made.timestamp() - TWO_DAYS
        os.utime(backup.path, (then, then))


@pytest.mark.once
def test_one_a_day_and_only_while_there_are_changes(host, user):
    automatic.back_up_if_due()
    user.save()
    automatic.back_up_if_due(at_a_start=True)
    assert len(automatic.kept()) == 1
    time.sleep(0.02)  # a file's time moves in ticks
    user.first_name = "Changed"
    user.save()
    age_the_backups()
    automatic.back_up_if_due()
    assert len(automatic.kept()) == 2
    age_the_backups()
    automatic.back_up_if_due()
    assert len(automatic.kept()) == 2
    automatic.back_up_if_due(at_a_start=True)
    assert len(automatic.kept()) == 3
    assert automatic.kept()[0].path.name in host.get("/account/backups/").text


def test_a_nearly_full_disk_is_left_for_play_and_the_host_is_told(host, monkeypatch):
    automatic.folder().mkdir(parents=True)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=150 * 2**20))
    automatic.back_up_if_due()
    assert automatic.kept() == []
    assert "The disk has 150 MB free" in host.get("/account/backups/").text
    assert "automatic backup failed" in host.get("/").text


def test_a_copy_that_would_not_open_replaces_no_older_one(host, monkeypatch):
    automatic.back_up_if_due()
    age_the_backups()
    before = automatic.kept()
    monkeypatch.setattr(automatic.database_kind(), "copy_to", lambda path: path.write_bytes(b"scribbles" * 999))
    automatic.back_up_if_due(at_a_start=True)
    assert automatic.kept() == before != []
    assert "would not open" in host.get("/account/backups/").text


def test_missing_client_tools_are_named(host, monkeypatch):
    monkeypatch.setenv("PATH", "")
    automatic.back_up_if_due()
    assert ("client tools" in host.get("/account/backups/").text) == (connection.vendor == "postgresql")


def test_a_year_of_days_leaves_a_week_of_days_and_five_weeks():
    kept = []
    for day in range(365):
        made = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=day)
        kept = automatic.to_keep([automatic.Backup(Path(), made, 0), *kept])
    assert [(made - backup.made).days for backup in kept] == [0, 1, 2, 3, 4, 5, 6, 7, 11, 18, 25, 32]


def test_only_the_host_sees_the_page(gm_client):
    assert gm_client.get("/account/backups/").status_code == 404
