import os
import re
import runpy

import ifaddr
import pytest

from config import lan
from tests.servers import ROOT


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**environment):
        for name, value in {"LEECHBOOK_DATA_DIR": str(tmp_path), **environment}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(os.path.join(os.path.dirname(lan.__file__), "settings.py"))

    return load


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(**addresses):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


def test_the_defaults_are_private(settings_with):
    settings = settings_with()
    assert settings["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]"]
    assert not any(settings[name] for name in ("DEBUG", "OPEN_SIGNUP", "EMAIL_ENABLED", "PUBLIC_URL"))


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("LEECHBOOK_URL", "leechbook.example.org", "such as https://"),
        ("LEECHBOOK_URL", "https://example.org/leechbook", "no path"),
        ("LEECHBOOK_URL", "https://example.org:port", "such as https://"),
        ("LEECHBOOK_URL", "https://[example", "such as https://"),
        ("LEECHBOOK_THREADS", "many", "whole number"),
        ("LEECHBOOK_OPEN_SIGNUP", "ture", "1 or 0"),
        ("LEECHBOOK_EMAIL_URL", "mail.example.org", "smtp+tls://"),
        ("LEECHBOOK_EMAIL_URL", "smtp://gm:hunter/2@localhost", "percent-encoded"),
        ("DATABASE_URL", "postgres://gm:hunter/2@localhost/leechbook", "percent-encoded"),
        ("DATABASE_URL", "postgres://gm:a@hunter2@localhost/leechbook", "percent-encoded"),
        ("DATABASE_URL", "postgres://gm:hunter%@localhost/leechbook", "percent-encoded"),
        ("DATABASE_URL", "postgres://gm:hunter2@localhost", "HOST/NAME"),
        ("DATABASE_URL", "mysql://localhost/leechbook", "postgres://"),
    ],
)
def test_a_wrong_setting_is_named_but_not_repeated(settings_with, name, value, advice):
    with pytest.raises(SystemExit, match=f"^{name} must") as stop:
        settings_with(**{name: value})
    assert advice in stop.value.code and "hunter" not in stop.value.code


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("postgresql://gm@localhost/leechbook", "localhost"),
        ("postgres://gm:p#w@[::1]/leechbook", "::1"),
        ("postgres:///leechbook", ""),
        ("postgres://gm@%2Frun%2Fpostgresql/leechbook", "/run/postgresql"),
    ],
)
def test_postgresql_is_found_by_address_or_socket(settings_with, url, host):
    database = settings_with(DATABASE_URL=url)["DATABASES"]["default"]
    assert (database["HOST"], database["NAME"]) == (host, "leechbook")


def test_a_database_url_keeps_its_login_and_options(settings_with):
    url = "postgres://gm:p%2Fw@localhost:5433/leechbook?sslmode=require&connect_timeout=9"
    database = settings_with(DATABASE_URL=url)["DATABASES"]["default"]
    assert [database[part] for part in ("USER", "PASSWORD", "PORT")] == ["gm", "p/w", "5433"]
    assert (database["OPTIONS"]["sslmode"], database["OPTIONS"]["connect_timeout"]) == ("require", "9")


def test_the_manual_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "config").rglob("*.py"))
    read = set(re.findall(r'"(LEECHBOOK_\w+|DATABASE_URL)"', source)) - {"LEECHBOOK_LAN_PORT"}  # --lan sets that one
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == read


def test_the_secret_key_is_made_once_for_its_owner_alone(settings_with, tmp_path):
    key = settings_with()["SECRET_KEY"]
    assert len(key) >= 50 and settings_with()["SECRET_KEY"] == key
    assert os.name == "nt" or (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600
    assert settings_with(LEECHBOOK_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"] != key


def test_phones_get_the_address_of_the_wifi(settings_with, adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", vboxnet0="192.168.56.1", eth0="169.254.3.4", wlan0="10.0.0.7")
    settings = settings_with(LEECHBOOK_LAN_PORT="8123")
    assert settings["LAN_URL"] == settings["PUBLIC_URL"] == "http://10.0.0.7:8123"
    assert "10.0.0.7" in settings["ALLOWED_HOSTS"] and "*" not in settings["ALLOWED_HOSTS"]


def test_with_no_network_there_is_no_address_for_phones(settings_with, adapters):
    adapters(lo="127.0.0.1")
    assert settings_with(LEECHBOOK_LAN_PORT="8123")["PUBLIC_URL"] == ""


def test_a_public_address_wins_and_https_secures_the_cookies(settings_with, adapters):
    adapters(wlan0="192.168.1.5")
    settings = settings_with(LEECHBOOK_LAN_PORT="8123", LEECHBOOK_URL="HTTPS://Club.example.org/")
    assert settings["PUBLIC_URL"] == "https://club.example.org"
    assert settings["SESSION_COOKIE_SECURE"] and settings["CSRF_COOKIE_SECURE"]


def test_mail_is_set_up_with_one_url(settings_with):
    settings = settings_with(LEECHBOOK_EMAIL_URL="smtp+tls://club%40example.org:p%2Fw@mail.example.org:587")
    names = ("ENABLED", "HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS")
    assert [settings[f"EMAIL_{name}"] for name in names] == [
        True,
        "mail.example.org",
        587,
        "club@example.org",
        "p/w",
        True,
    ]


def test_a_macs_bridge_to_its_virtual_machines_comes_after_the_wifi(adapters):
    adapters(bridge100="192.168.64.1", en0="10.0.0.7")
    assert lan.addresses() == ["10.0.0.7", "192.168.64.1"]
