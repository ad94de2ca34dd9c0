"""The streams that are open in this process. They live on the event loop, and cost no thread or connection."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import NamedTuple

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

    __slots__ = ("_ended", "_event", "_waiting", "access", "campaign_id")

    def __init__(self, campaign_id: int, access: str) -> None:
        self.campaign_id, self.access = campaign_id, access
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
        self.relay: Callable[[Notice], None] | None = None  # a worker has no streams, and tells its server

    def start(self) -> None:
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

    def open(self, campaign_id: int, access: str, since: int) -> Stream:
        """`since` is what `heard` was before the view ran: whatever has happened in between is replayed."""
        stream = Stream(campaign_id, access)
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
        streams: Iterable[Stream]
        if isinstance(notice, Changed):
            streams = self._campaigns.get(notice.campaign_id, ())
        else:
            streams = self._all()
        for stream in streams:
            stream.hear(notice)

    def _beat(self) -> None:
        """Keeps proxies from closing quiet streams, and finds the phones that left without a word."""
        for stream in self._all():
            stream.beat()
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _all(self) -> list[Stream]:
        return list(chain.from_iterable(self._campaigns.values()))


hub = Hub()
