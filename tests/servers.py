"""Real server processes for tests, and a client for their API."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "willow bark and honey"
MAKE_ACCOUNT = """
from django.contrib.auth.models import User
from django.test import Client
from campaigns import tokens
user = User.objects.create(username={username!r}, password={password!r})
client = Client()
client.force_login(user)
print(user.pk, tokens.issue(user, "Tests"), client.session.session_key)
"""


def unavailable(reason):
    """Skips on a user's machine; CI must run everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@cache
def hashed_password():
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


@contextmanager
def empty_database():
    """The URL of a new database beside the one in DATABASE_URL, or "" for SQLite."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield ""
        return
    import psycopg

    name = f"leechbook_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """`with Server(folder, "--lan", LEECHBOOK_URL=...) as server:` serves on SQLite unless given a DATABASE_URL."""

    def __init__(self, data_dir, *arguments, **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.arguments = arguments
        self.command = [sys.executable, "-m", "config"]
        self.environment = {
            **os.environ,
            "PYTHONPATH": str(ROOT),
            "PYTHONDONTWRITEBYTECODE": "",  # or each of many short processes compiles the project again
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "LEECHBOOK_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "LEECHBOOK_AUTOMATIC_BACKUPS": "0",  # or one would start in the middle of some other test
            **environment,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = self.client()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self.http.close()

    @property
    def log(self):
        return (self.data_dir / "server.log").read_text()

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=60, verify=False, **options)

    def start(self):
        with (self.data_dir / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_until(self._is_up)
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """Ends the server and its workers with no warning."""
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def attempt(self, *arguments, seconds=120):
        """Runs the command line on this server's data, whether or not it succeeds."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, input="", capture_output=True, text=True, timeout=seconds)

    def run(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def shell(self, code, **options):
        return self.run("shell", "--no-imports", "-c", code, **options)

    def account(self, username=None):
        """Makes a GM whose password is PASSWORD."""
        username = username or f"gm-{uuid.uuid4().hex[:6]}"
        user_id, token, session = self.shell(MAKE_ACCOUNT.format(username=username, password=hashed_password())).split()
        return Account(self, int(user_id), username, token, session)

    def _is_up(self):
        assert self.process.poll() is None, f"the server did not start:\n{self.log}"
        with suppress(httpx.TransportError):
            response = self.http.get("/healthz")
            assert response.status_code == 200, self.log
            return True


@dataclass
class Account:
    server: Server
    id: int
    username: str
    token: str
    session: str

    @property
    def cookies(self):
        return {"leechbook_session": self.session}

    def request(self, method, path, **options):
        """Calls the API, whatever it answers."""
        headers = {"Authorization": f"Bearer {self.token}", **options.pop("headers", {})}
        return self.server.http.request(method, path, headers=headers, **options)

    def call(self, method, path, **options):
        response = self.request(method, path, **options)
        assert response.is_success, (response.status_code, response.text)
        return response.json()

    def campaign(self, rules="standard", name="The Fen Road", seed=1):
        made = self.call("POST", "/api/campaigns", json={"name": name, "rules": rules, "seed": seed})
        return Table(self, made["id"])


@dataclass
class Table:
    """One campaign, driven through the API."""

    gm: Account
    id: int

    @property
    def url(self):
        return f"{self.gm.server.url}/c/{self.id}/"

    @property
    def api(self):
        return f"/api/campaigns/{self.id}"

    @property
    def state(self):
        return self.gm.call("GET", self.api)

    def do(self, command, /, **fields):
        return self.gm.call("POST", f"{self.api}/commands", json={"do": command, **fields})

    def player_link(self, character):
        return self.gm.call("POST", f"{self.api}/player-links", json={"character": character})
