"""Turns environment variables into settings. A wrong one stops the program with a sentence that says what to do."""

import os
import re
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from campaigns import checkpoints

YES = {"1", "true", "yes", "on"}
NO = {"0", "false", "no", "off"}
ESCAPING = "with any / ? # @ or % in the password percent-encoded"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in YES | NO:
        sys.exit(f"{name} must be 1 or 0.")
    return value in YES


def names(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        sys.exit(f"{name} must be a whole number from {least} up, such as {default}.")
    return int(value)


def data_folder() -> Path:
    folder = Path(text("LEECHBOOK_DATA_DIR") or platformdirs.user_data_dir("leechbook", False)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        sys.exit(unwritable(folder, error))
    return folder


def unwritable(folder: Path, error: OSError) -> str:
    return f"Leechbook can't write to {folder} ({error.strerror}): set LEECHBOOK_DATA_DIR to a folder you can write to."


def secret_key(folder: Path) -> str:
    given = text("LEECHBOOK_SECRET_KEY")
    if given:
        return given
    path = folder / "secret-key"
    try:
        if not (path.exists() and path.stat().st_size):
            # Appending means that two first starts at once agree: the first line wins.
            with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(48) + "\n")
        return path.read_text().splitlines()[0]
    except OSError as error:
        sys.exit(unwritable(folder, error))


def site_url() -> str:
    url = text("LEECHBOOK_URL").rstrip("/").lower()
    if url and not (_is_url(url, "http", "https") and re.fullmatch(r"\w+://[^/?#@\s]+", url)):
        sys.exit("LEECHBOOK_URL must be an address with no path, such as https://leechbook.example.org.")
    return url


def _is_url(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and parts.port != 0  # reading the port is what checks it
    except ValueError:
        return False


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if url:
        return {"CONN_MAX_AGE": None, **_postgres(url)}
    return {"CONN_MAX_AGE": None, **_sqlite(folder)}


def _sqlite(folder: Path) -> dict[str, Any]:
    # On macOS, only fullfsync reaches past the drive's cache. Other systems ignore it.
    pragmas = ["journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", *checkpoints.pragmas()]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "leechbook.sqlite3",
        "OPTIONS": {
            # Writers queue for the lock when they begin, and a commit is on the disk before it is answered.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    """libpq reads the URL, so that whatever `psql` takes works here too."""
    try:
        from psycopg import ProgrammingError, conninfo  # slow to import, and of no use with SQLite
    except ImportError:  # psycopg-binary, which brings its own libpq, is not made for every system
        sys.exit("DATABASE_URL needs PostgreSQL's client library, libpq: install it, or unset this to use SQLite.")

    try:
        parts = conninfo.conninfo_to_dict(url)
    except ProgrammingError:
        parts = {}
    name = parts.pop("dbname", "")
    # An unescaped password spills into the host or the name, which errors would then print.
    if not name or "@" in f"{parts.get('host')}{name}":
        sys.exit(f"DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME, {ESCAPING}; unset it to use SQLite.")
    login = {part.upper(): parts.pop(part, "") for part in ("user", "password", "host", "port")}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        **login,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 5, **parts},
    }


def mail_server() -> dict[str, Any]:
    url = text("LEECHBOOK_EMAIL_URL")
    if url and not _is_url(url, "smtp", "smtp+tls", "smtp+ssl"):
        sys.exit(f"LEECHBOOK_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, {ESCAPING}.")
    if url:
        return environ.Env.email_url_config(url)
    return {}
