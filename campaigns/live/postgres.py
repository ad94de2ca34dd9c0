"""Carries notices between processes with PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
import threading
import time
from typing import Any

from django.db import connection

from campaigns.live.hub import Changed, Missed, Notice, Revoked, hub

CHANNEL = "leechbook"
RECONNECT_SECONDS = 0.5
KINDS: dict[str, type[Notice]] = {"Changed": Changed, "Revoked": Revoked, "Missed": Missed}

logger = logging.getLogger(__name__)


def notify(notice: Notice) -> None:
    """PostgreSQL delivers it when the transaction commits, and never if it rolls back."""
    fields: list[object] = []
    if isinstance(notice, tuple):
        fields += notice
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps([type(notice).__name__, *fields])])


def start_listening() -> None:
    """Returns once this process hears the others. With SQLite there are no others."""
    if connection.vendor == "postgresql":
        listening = threading.Event()
        arguments = (connection.get_connection_params(), listening)
        threading.Thread(target=_listen, args=arguments, name="listener", daemon=True).start()
        listening.wait(10)


def _listen(parameters: dict[str, Any], listening: threading.Event) -> None:
    import psycopg  # slow to import, and of no use with SQLite

    while True:
        try:
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                hub.publish(Missed())
                listening.set()
                for message in listener.notifies():
                    hub.publish(_read(message.payload))
        except psycopg.Error as error:
            if listening.is_set():
                logger.warning("Live updates wait for PostgreSQL to come back: %s", error)
            listening.clear()
            time.sleep(RECONNECT_SECONDS)


def _read(payload: str) -> Notice:
    """During an upgrade, another release may say something that this one doesn't know."""
    try:
        kind, *fields = json.loads(payload)
        return KINDS[kind](*fields)
    except (ValueError, KeyError, TypeError):
        return Missed()
