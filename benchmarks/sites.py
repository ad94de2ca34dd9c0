"""Real servers on this machine, each with a new database and one GM."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.browser import Connection
from benchmarks.games import Command
from benchmarks.people import Gm
from tests.servers import Account, Server


@contextmanager
def site(database_url: str = "", workers: int = 1) -> Iterator[Account]:
    environment = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "DATABASE_URL": database_url}
    with (
        TemporaryDirectory(prefix="leechbook-benchmark-") as folder,
        Server(folder, "--workers", str(workers), **environment) as server,
    ):
        try:
            yield server.account()
        finally:
            Connection.close_all()


def fill_campaigns(account: Account, count: int) -> list[tuple[Gm, list[str]]]:
    """Each with its players' tokens."""
    lines = map(str.split, _fill(account, f"campaigns({account.id}, {count})").splitlines())
    return [(Gm(account, int(campaign_id)), tokens) for campaign_id, *tokens in lines]


def play(gm: Gm, commands: list[Command]) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "commands.json")
        file.write_text(json.dumps(commands))
        _fill(gm.account, f"play({gm.id}, {str(file)!r})")


def fill_journal(gm: Gm, entries: int) -> None:
    _fill(gm.account, f"journal({gm.id}, {entries})")


def newest_number(gm: Gm) -> int:
    """That of the case or effect that was made last."""
    return int(_fill(gm.account, f"newest_number({gm.id})"))


def _fill(account: Account, call: str) -> str:
    return account.server.shell(f"from benchmarks import filling; filling.{call}", seconds=1800)
