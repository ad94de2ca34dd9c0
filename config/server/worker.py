"""A worker process, which answers heavy requests one at a time at a low priority, and what is said over its pipe."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaigns import heavy
from campaigns.live.hub import hub
from config.server import wsgi

STOP = "stop"
NICENESS = 10
BELOW_NORMAL_PRIORITY = 0x4000


class Progress(NamedTuple):
    done: float


class Head(NamedTuple):
    """The body follows it."""

    status: int
    headers: list[tuple[str, str]]


class _Meter(heavy.Meter):
    in_worker = True

    def __init__(self, pipe: Connection) -> None:
        super().__init__()
        self._pipe, self._done = pipe, 0.0

    def check(self) -> None:
        if self._pipe.poll():  # the word to stop, or the end of the server
            raise heavy.Stopped

    def progress(self, share: float) -> None:
        if abs(share - self._done) >= 0.01:
            self._done = share
            self._pipe.send(Progress(share))


def serve(pipe: Connection) -> None:
    """Until the server closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to act on
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    _give_way()
    application = get_wsgi_application()
    wsgi.settle()
    hub.relay = partial(_tell_the_server, pipe)
    with suppress(EOFError, OSError):
        while True:
            environ = pipe.recv()
            if environ != STOP:  # which may have crossed with the answer
                _answer(application, environ, pipe)


def receive_body(pipe: Connection, file: IO[bytes]) -> None:
    while part := pipe.recv_bytes():
        file.write(part)


def _die_with_the_server() -> None:
    """Nobody would hear of a job's result, so it must not be saved. The database rolls back what is half written."""
    server = multiprocessing.parent_process()
    if server:
        server.join()
        os._exit(1)


def _tell_the_server(pipe: Connection, notice: object) -> None:
    # It may have died at the very moment of a commit.
    with suppress(OSError):
        pipe.send(notice)


def _answer(application: WSGIApplication, environ: WSGIEnvironment, pipe: Connection) -> None:
    with SpooledTemporaryFile(settings.MEGABYTE) as body:
        receive_body(pipe, body)
        gc.disable()  # a long advance makes objects by the hundred thousand, and none of them is in a cycle
        answer = wsgi.call(application, environ, body, _Meter(pipe))
    pipe.send(Head(answer.status, answer.headers))
    while answer.unread:
        part = answer.read()
        if part:
            pipe.send_bytes(part)
    pipe.send_bytes(b"")
    gc.enable()


def _give_way() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY)
    else:
        os.nice(NICENESS)
