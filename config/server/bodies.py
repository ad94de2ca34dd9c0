"""Reads a request's body before it takes up a thread, and refuses one that is past its limit."""

import asyncio
from contextlib import suppress
from typing import IO

from django.conf import settings
from django.http import HttpResponse
from django.urls import Resolver404, resolve

from config import errors
from config.server import messages
from config.server.messages import Receive, Scope, Send

FORM_OVERHEAD = 1024 * 1024  # room for a form's encoding and other fields, around a file at the limit
LINGER_SECONDS = 30


class Refused(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


async def read(scope: Scope, receive: Receive, file: IO[bytes]) -> bool:
    """Copies the body to `file`, and says whether the client stayed to send all of it."""
    path = scope["path"]
    _check_size(path, int(dict(scope["headers"]).get(b"content-length", 0)))
    while (message := await receive())["type"] == "http.request":
        try:
            file.write(message["body"])
        except OSError:
            raise Refused(errors.answer(path, 503, "unavailable", "The server's disk is full.")) from None
        _check_size(path, file.tell())
        if not message["more_body"]:
            return True
    return False


async def refuse(response: HttpResponse, receive: Receive, send: Send) -> None:
    """Answers at once, then discards what still arrives: closing now would reset a client before it reads why."""
    headers = [*response.items(), ("Content-Length", str(len(response.content))), ("Connection", "close")]
    await send(messages.head(response.status_code, headers))
    await send(messages.body(response.content, more=True))
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send(messages.body())


def _check_size(path: str, size: int) -> None:
    if size <= settings.BODY_LIMIT:
        return
    limit = _limit_for(path)
    if size > limit + (0 if errors.is_api(path) else FORM_OVERHEAD):
        message = f"That is too large: the limit is {limit // settings.MEGABYTE} MB."
        raise Refused(errors.answer(path, 413, "too_large", message))


def _limit_for(path: str) -> int:
    try:
        route = resolve(path).url_name or ""
    except Resolver404:
        return settings.BODY_LIMIT
    if path == "/api/restore" or route == "restore-campaign":
        return settings.RESTORE_LIMIT
    if route.endswith("change-portrait"):
        return settings.PORTRAIT_LIMIT
    return settings.BODY_LIMIT
