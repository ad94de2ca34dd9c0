"""The streams that are open in this process. They live on the event loop, and cost no thread or connection."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import chain, islice
from typing import NamedTuple

from campaigns.live import screens
from campaigns.live.screens import Screen

HEARTBEAT_SECONDS = 20.0
HEARTBEAT = b": still here\n\n"
REMEMBERED = 4096


class Changed(NamedTuple):
    campaign_id: int
    revision: int

    @property
    def event(self) -> bytes:
        return b"data: %d\n\n" % self.revision


class Revoked(NamedTuple):
    access: str

    @property
    def event(self) -> bytes:
        return b"event: revoked\ndata: revoked\n\n"


class Missed:
    """Notices may have been lost. Every stream ends, so that its page reconnects, is checked again and catches up."""


Notice = Changed | Revoked | Missed


class Stream:
    """Holds only the newest event, so a page that reads slowly takes no more memory."""

    __slots__ = ("_ended", "_event", "_waiting", "access", "campaign_id", "screen")

    def __init__(self, campaign_id: int, access: str, screen: Screen | None = None) -> None:
        self.campaign_id, self.access, self.screen = campaign_id, access, screen
        self._event = b""
        self._ended = False
        self._waiting: asyncio.Future[None] | None = None

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Missed):
            self.end()
        elif isinstance(notice, Changed) and notice.campaign_id == self.campaign_id:
            # A page skips the first news of its own command, so a second piece of news is not merged into it.
            self._offer(notice.event * 2 if self._event.endswith(notice.event) else notice.event)
        elif isinstance(notice, Revoked) and f"{self.access}:".startswith(f"{notice.access}:"):
            self._offer(notice.event)
            self.end()

    def show(self, drawn: bytes | None, change: Changed) -> None:
        """Sends what its screen has drawn. That builds on the last event, so a page that is behind must ask instead."""
        is_behind = self._event not in (b"", HEARTBEAT)
        if drawn is None or (drawn and is_behind):
            self.hear(change)
        elif drawn:
            self._offer(drawn)

    def beat(self) -> None:
        self._offer(self._event or HEARTBEAT)

    def end(self) -> None:
        self._ended = True
        self._wake()

    async def next_event(self) -> bytes:
        """Empty once the stream has ended."""
        if not (self._event or self._ended):
            self._waiting = asyncio.get_running_loop().create_future()
            await self._waiting
        event, self._event = self._event, b""
        return event

    def _offer(self, event: bytes) -> None:
        if not self._ended:
            self._event = event
            self._wake()

    def _wake(self) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)


class Hub:
    """`publish` and `stop` may be called from any thread; the rest belongs to the event loop."""

    def __init__(self) -> None:
        self.heard = 0
        self._recent: deque[Notice] = deque(maxlen=REMEMBERED)
        self._campaigns: dict[int, set[Stream]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stopped = False
        self._threads: Executor | None = None
        self._undrawn: dict[int, Changed] = {}  # by campaign, the latest change that its screens lack
        self._drawing: dict[int, asyncio.Task[None]] = {}
        self.relay: Callable[[Notice], None] | None = None  # a worker has no streams, and tells its server

    def start(self, threads: Executor | None = None) -> None:
        """Screens are drawn on `threads`."""
        self._threads = threads
        self._loop = asyncio.get_running_loop()
        self._beat()

    def stop(self) -> None:
        self._stopped = True
        self.publish(Missed())

    def publish(self, notice: Notice) -> None:
        if self.relay:
            self.relay(notice)
        elif self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver, notice)

    def open(self, campaign_id: int, access: str, since: int, screen: Screen | None = None) -> Stream:
        """`since` is what `heard` was before the view ran: whatever has happened in between is replayed."""
        stream = Stream(campaign_id, access, screen)
        self._campaigns.setdefault(campaign_id, set()).add(stream)
        unheard = self.heard - since
        if self._stopped or unheard > len(self._recent):
            stream.end()
        for notice in reversed(list(islice(reversed(self._recent), unheard))):
            stream.hear(notice)
        return stream

    def close(self, stream: Stream) -> None:
        streams = self._campaigns[stream.campaign_id]
        streams.remove(stream)
        if not streams:
            del self._campaigns[stream.campaign_id]

    def _deliver(self, notice: Notice) -> None:
        self.heard += 1
        self._recent.append(notice)
        if not isinstance(notice, Changed):
            for stream in self._all():
                stream.hear(notice)
            return
        for stream in self._campaigns.get(notice.campaign_id, ()):
            if stream.screen:
                self._draw_soon(notice)
            else:
                stream.hear(notice)

    def _draw_soon(self, change: Changed) -> None:
        self._undrawn[change.campaign_id] = change
        if change.campaign_id not in self._drawing:
            self._drawing[change.campaign_id] = asyncio.create_task(self._draw(change))

    async def _draw(self, first: Changed) -> None:
        """A campaign takes one thread at most. Changes that come meanwhile are drawn together afterwards."""
        campaign_id = first.campaign_id
        loop = asyncio.get_running_loop()
        try:
            while change := self._undrawn.pop(campaign_id, None):
                streams = [stream for stream in self._campaigns.get(campaign_id, ()) if stream.screen]
                to_draw = [stream.screen for stream in streams if stream.screen]
                is_routine = change is first  # no other came close before or after it
                events = await loop.run_in_executor(self._threads, screens.draw, to_draw, is_routine)
                for stream, event in zip(streams, events, strict=True):
                    stream.show(event, change)
        finally:
            del self._drawing[campaign_id]

    def _beat(self) -> None:
        """Keeps proxies from closing quiet streams, and finds the phones that left without a word."""
        for stream in self._all():
            stream.beat()
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _all(self) -> list[Stream]:
        return list(chain.from_iterable(self._campaigns.values()))


hub = Hub()
