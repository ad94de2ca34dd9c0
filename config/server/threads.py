"""Runs Django as WSGI on a few threads, each of which keeps its database connection.

Django's own ASGI handler takes a new thread and connection for each request, and holds both while a stream is open.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from campaigns.heavy import Meter
from config.server import wsgi
from config.server.wsgi import Answer

T = TypeVar("T")


class Threads:
    def __init__(self, application: WSGIApplication, count: int) -> None:
        self._application = application
        self.pool = ThreadPoolExecutor(count, "django")

    async def answer(self, environ: WSGIEnvironment, body: IO[bytes]) -> tuple[Answer, bytes]:
        """With the first part of its body, which for most pages is all of it."""
        return await self.run(self._call, environ, body)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Only reading a part takes a thread, and sending it does not, so a slow reader holds none."""
        return await asyncio.get_running_loop().run_in_executor(self.pool, work, *arguments)

    def _call(self, environ: WSGIEnvironment, body: IO[bytes]) -> tuple[Answer, bytes]:
        answer = wsgi.call(self._application, environ, body, Meter())
        try:
            return answer, answer.read()
        except BaseException:
            answer.close()
            raise
