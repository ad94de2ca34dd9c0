"""Calling Django as WSGI, which the server's threads and its workers both do."""

import gc
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from campaigns.heavy import METER, Meter
from config.server.messages import Scope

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


def call(application: WSGIApplication, environ: WSGIEnvironment, body: IO[bytes], meter: Meter) -> Answer:
    body.seek(0)
    answer = Answer()
    answer.response = application(environ | {"wsgi.input": body, "wsgi.errors": sys.stderr, METER: meter}, answer.start)
    answer.unread = iter(answer.response)
    return answer


def settle() -> None:
    """Imports every view. They stay for good, so the cycle collector need not search them again and again."""
    import_module(settings.ROOT_URLCONF)
    gc.freeze()


def environ_of(scope: Scope, length: int) -> WSGIEnvironment:
    """Only plain values, so that it can be sent to another process."""
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        if b"_" in name:  # would pass for the same name with hyphens
            continue
        key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        separator = "; " if name == b"cookie" else ","
        if key in environ:
            environ[key] = environ[key] + separator + text
        else:
            environ[key] = text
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
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


def _without_charset(content_type: str) -> str:
    """Queries and forms are UTF-8. Django would read them with any codec named here, even one that is not for text."""
    kind, *parameters = content_type.split(";")
    return ";".join(
        [kind, *(parameter for parameter in parameters if parameter.strip().lower().startswith("boundary="))]
    )
