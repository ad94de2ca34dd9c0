"""Runs Django as WSGI on a few threads, each of which keeps its database connection.

Django's own ASGI handler takes a new thread and connection for each request, and holds both while a stream is open.
"""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from config.server.messages import Scope

T = TypeVar("T")
PART = 256 * 1024


@dataclass(slots=True)
class Answer:
    """Django's response, read a part at a time so that a download is never whole in memory."""

    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    response: Any = None
    unread: Iterator[bytes] | None = None  # None once the response is closed

    def start(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        self.status, self.headers = int(status[:3]), headers

    def read(self) -> bytes:
        """The next part. Reaching the end closes the response."""
        chunks, size = [], 0
        for chunk in self.unread or ():
            chunks.append(chunk)
            size += len(chunk)
            if size >= PART:
                break
        else:
            self.close()
        return b"".join(chunks)

    def close(self) -> None:
        self.unread = None
        if hasattr(self.response, "close"):
            self.response.close()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A long advance makes objects by the hundred thousand, and searching them for cycles would double its time.

    The end of any request starts the collector again, so a busy server is never long without it.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Threads:
    def __init__(self, application: WSGIApplication, count: int) -> None:
        self._application = application
        self._pool = ThreadPoolExecutor(count, "django")

    async def answer(self, scope: Scope, body: IO[bytes]) -> tuple[Answer, bytes]:
        """With the first part of its body, which for most pages is all of it."""
        return await self.run(self._call, _environ(scope, body))

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Only reading a part takes a thread, and sending it does not, so a slow reader holds none."""
        return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)

    @_collector_paused()
    def _call(self, environ: WSGIEnvironment) -> tuple[Answer, bytes]:
        answer = Answer()
        answer.response = self._application(environ, answer.start)
        answer.unread = iter(answer.response)
        try:
            return answer, answer.read()
        except BaseException:
            answer.close()
            raise


def _environ(scope: Scope, body: IO[bytes]) -> WSGIEnvironment:
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        if b"_" in name:  # would pass for the same name with hyphens
            continue
        key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        separator = "; " if name == b"cookie" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    length = body.tell()
    body.seek(0)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": _without_charset(environ.get("HTTP_CONTENT_TYPE", "")),
        "CONTENT_LENGTH": str(length),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": "HTTP/" + scope["http_version"],
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


def _without_charset(content_type: str) -> str:
    """Queries and forms are UTF-8. Django would read them with any codec named here, even one that is not for text."""
    kind, *parameters = content_type.split(";")
    return ";".join([kind, *(one for one in parameters if one.strip().lower().startswith("boundary="))])
