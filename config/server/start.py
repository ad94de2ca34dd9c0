"""`leechbook serve`: gets the database and static files ready, says where to go, and runs uvicorn."""

import errno
import io
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import django
import uvicorn
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from campaigns import checks
from campaigns.management import address
from config import environment
from config.server import static
from config.server.open_files import raise_open_file_limit


def serve(port: int, lan: bool, workers: int) -> None:
    django.setup()
    if workers > 1 and connection.vendor == "sqlite":
        sys.exit(
            "Several workers need PostgreSQL, which carries live updates between them: "
            "set DATABASE_URL, or serve with --workers 1."
        )
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    raise_open_file_limit()
    _prepare(port)
    _welcome(port, lan)
    connection.close()
    _start_housekeeping()
    config = uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=30,
        **loop_options(sys.platform),
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def loop_options(platform: str) -> dict[str, Any]:
    """Windows' usual loop, the Proactor, closes the listener for good after one failed accept.

    The selector loop there can watch only 512 sockets, so pages past the limit are turned away with 503.
    """
    if platform == "win32":
        return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 450}
    return {}


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        other = 8001 if port == 8000 else 8000
        sys.exit(f"Port {port} {cause}: choose another, as with `serve --port {other}`.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _prepare(port: int) -> None:
    call_command("check", tags=[checks.TAG], stdout=io.StringIO())
    try:
        address.remember(settings.LAN_URL or f"http://127.0.0.1:{port}")
        call_command("migrate", verbosity=0)
        call_command("clearsessions")
        cache.clear()  # another release may have filled it
        static.collect()
    except OSError as error:
        sys.exit(environment.unwritable(settings.DATA_DIR, error))


def _start_housekeeping() -> None:
    from config.server import housekeeping  # its models can be imported only once Django is set up

    housekeeping.start()


def _welcome(port: int, lan: bool) -> None:
    from campaigns import tokens  # its models can be imported only once Django is set up

    url = settings.SITE_URL or f"http://127.0.0.1:{port}"
    print(f"Leechbook is at {url}/ (Ctrl+C stops it). Its data is in {settings.DATA_DIR}.")
    if settings.LAN_URL:
        print(f"Phones on this network can reach it at {settings.LAN_URL}/")
    elif lan:
        print("This computer is on no network, so phones can't reach it: join the table's Wi-Fi and start again.")
    token = tokens.first_invitation()
    if token:
        url += f"/join/{token}/"
        print(f"Make the first account with this one-time link: {url}")
    sys.stdout.flush()
    if _someone_is_watching():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _someone_is_watching() -> bool:
    # Without a desktop, `webbrowser` would take over the terminal with a text browser.
    desktop = sys.platform in {"win32", "darwin"} or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
    return desktop and sys.stdin.isatty() and sys.stdout.isatty() and not environment.flag("LEECHBOOK_NO_BROWSER")
