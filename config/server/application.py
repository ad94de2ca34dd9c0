"""The ASGI application: lets Django answer each request, and keeps the socket if the answer is a live stream."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from types import FrameType
from wsgiref.types import WSGIApplication

from django.conf import settings

from campaigns.heavy.jobs import HandOver
from campaigns.live import StreamResponse, postgres
from campaigns.live.hub import Stream, hub
from config.server import bodies, messages, wsgi
from config.server.messages import Receive, Scope, Send
from config.server.threads import Threads
from config.server.workers import Workers


class Application:
    def __init__(self, django: WSGIApplication) -> None:
        self._threads = Threads(django, settings.THREADS)
        self._workers = Workers(self._threads, settings.HEAVY_WORKERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send, self._threads, self._workers)
            return
        try:
            stream = await self._answer(scope, receive, send)
        except bodies.Refused as refused:
            await bodies.refuse(refused.response, receive, send)
            return
        if stream:
            await _relay(stream, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> Stream | None:
        """Returning from here frees the request and response, which an open stream has no use for."""
        heard = hub.heard
        with SpooledTemporaryFile(settings.MEGABYTE) as body:
            if not await bodies.read(scope, receive, body):
                return None
            environ = wsgi.environ_of(scope, body.tell())
            answer, part = await self._threads.answer(environ, body)
            if isinstance(answer.response, HandOver):
                answer, part = await self._workers.answer(answer.response.job, environ, body), b""
        response = answer.response
        live = isinstance(response, StreamResponse) and scope["method"] == "GET"
        headers = [header for header in answer.headers if not (live and header[0] == "Content-Length")]
        try:
            await send(messages.head(answer.status, headers))
            while answer.unread:
                await send(messages.body(part, more=True))
                part = await self._threads.run(answer.read)
        finally:
            if answer.unread:
                await self._threads.run(answer.close)
        await send(messages.body(part, more=live))
        if live:
            return hub.open(response.campaign_id, response.access, since=heard, screen=response.screen)
        return None


async def _relay(stream: Stream, receive: Receive, send: Send) -> None:
    gone = asyncio.ensure_future(receive())  # the body has been read, so the next message is the disconnection
    gone.add_done_callback(lambda _: stream.end())
    try:
        while event := await stream.next_event():
            await send(messages.body(event, more=True))
        await send(messages.body())
    finally:
        gone.cancel()
        hub.close(stream)


async def _lifespan(receive: Receive, send: Send, threads: Threads, workers: Workers) -> None:
    await receive()
    hub.start(threads.pool)
    await asyncio.to_thread(postgres.start_listening)
    # uvicorn waits for open connections before it reports a shutdown, so streams must end on the signal itself.
    for number in (signal.SIGINT, signal.SIGTERM):
        uvicorns = signal.getsignal(number)
        if callable(uvicorns):
            signal.signal(number, partial(_end_streams, uvicorns))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    workers.end()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams(then: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
    hub.stop()
    then(number, frame)
