"""The server's side of its worker processes: who goes next, and carrying a request there and its answer back."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment
from wsgiref.util import FileWrapper

from django.conf import settings
from django.db import Error, close_old_connections

from campaigns.heavy import jobs
from campaigns.live.hub import Missed, hub
from campaigns.models import Job
from config import errors
from config.server import worker
from config.server.threads import Threads
from config.server.wsgi import PART, Answer

IDLE_SECONDS = 30 * 60
LARGE_BODY = 1_000_000
NEWS_SECONDS = 0.5
LOST = "The server could not finish this, for lack of memory or disk or because it is stopping. Nothing is half done."

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        # Every system can spawn, and a fork would copy the server's threads' locks and connections.
        context = multiprocessing.get_context("spawn")
        self._pipe: Any
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=worker.serve, args=[theirs], name="worker", daemon=True)
        self.process.start()
        theirs.close()

    def answer(self, job: Job, environ: WSGIEnvironment, body: IO[bytes]) -> Answer:
        """The whole answer is taken at once, so that a slow reader holds no worker."""
        self._pipe.send(environ)
        body.seek(0)
        while part := body.read(PART):
            self._pipe.send_bytes(part)
        self._pipe.send_bytes(b"")
        head = self._wait(job)
        file = SpooledTemporaryFile(settings.MEGABYTE)  # noqa: SIM115 (the answer closes it)
        worker.receive_body(self._pipe, file)
        file.seek(0)
        return Answer(head.status, head.headers, file, FileWrapper(file, PART))

    def end(self) -> None:
        """The database rolls back whatever it was writing."""
        self.process.kill()

    def _wait(self, job: Job) -> worker.Head:
        told_to_stop = False
        while True:
            if job.stopping and not told_to_stop:
                told_to_stop = True
                self._pipe.send(worker.STOP)
            if self._pipe.poll(NEWS_SECONDS / 5):
                match self._pipe.recv():
                    case worker.Head() as head:
                        return head
                    case worker.Progress(done):
                        job.done = done
                    case notice:
                        hub.publish(notice)


class Workers:
    """Started when first needed. An account uses one at a time, so that its queue is no one else's."""

    def __init__(self, threads: Threads, count: int) -> None:
        self._threads = threads
        self._waiters = ThreadPoolExecutor(count, "waiter")
        self._places = asyncio.Semaphore(count)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._busy: set[Worker] = set()

    async def answer(self, job: Job, environ: WSGIEnvironment, body: IO[bytes]) -> Answer:
        news = asyncio.create_task(self._keep_up(job))
        try:
            async with self._turns.setdefault(job.user_id, asyncio.Lock()), self._places:
                return await self._run(job, environ, body)
        except (EOFError, OSError) as error:
            logger.error("A worker process was lost: %r", error)
            hub.publish(Missed())  # it may have saved, and not yet said so
            response = errors.answer(environ["PATH_INFO"], 503, "unavailable", LOST)
            return Answer(response.status_code, list(response.items()), unread=iter(response))
        finally:
            news.cancel()
            await self._threads.run(_in_the_database, jobs.end, job)

    def end(self) -> None:
        for worker_process in (*self._idle, *self._busy):
            worker_process.end()

    async def _run(self, job: Job, environ: WSGIEnvironment, body: IO[bytes]) -> Answer:
        loop = asyncio.get_running_loop()
        worker_process = self._take_idle()
        # Little of the memory that earlier jobs freed is in pieces that the largest inputs can use.
        if worker_process and int(environ["CONTENT_LENGTH"]) > LARGE_BODY:
            worker_process.end()
            worker_process = None
        worker_process = worker_process or await loop.run_in_executor(self._waiters, Worker)
        self._busy.add(worker_process)
        try:
            answer = await loop.run_in_executor(self._waiters, worker_process.answer, job, environ, body)
        except BaseException:
            worker_process.end()
            raise
        finally:
            self._busy.remove(worker_process)
        self._idle[worker_process] = loop.call_later(IDLE_SECONDS, self._retire, worker_process)
        return answer

    def _take_idle(self) -> Worker | None:
        """The one that worked last, which has the runs of a forecast so far."""
        while self._idle:
            worker_process, retirement = self._idle.popitem()
            retirement.cancel()
            if worker_process.process.is_alive():
                return worker_process
        return None

    def _retire(self, worker_process: Worker) -> None:
        del self._idle[worker_process]
        worker_process.end()

    async def _keep_up(self, job: Job) -> None:
        while True:
            await asyncio.sleep(NEWS_SECONDS)
            await self._threads.run(_in_the_database, jobs.keep_up, job)


def _in_the_database(write: Callable[[Job], None], job: Job) -> None:
    """If it fails, the work goes on, and its row soon counts as dead."""
    close_old_connections()
    with suppress(Error):
        write(job)
