"""Just enough HTTP to ask as a browser does. A full client costs as much as a bare view, and would hide the ratios."""

import asyncio
import gzip
import json
from contextlib import closing
from dataclasses import dataclass
from typing import Any, ClassVar

# Each is a socket here and one in the server. Thousands of sockets can bring a small machine down.
MOST_CONNECTIONS = 480


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes  # as sent
    size: int  # with its headers

    @property
    def text(self) -> str:
        body = gzip.decompress(self.body) if self.headers.get("content-encoding") == "gzip" else self.body
        return body.decode(errors="replace")


class Connection:
    """One socket to a server on this machine, kept alive between requests."""

    _open: ClassVar[set["Connection"]] = set()

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.cookie = port, cookie
        self._reader: asyncio.StreamReader
        self._writer: asyncio.StreamWriter | None = None

    async def ask(
        self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None, expect: int = 0
    ) -> Response:
        """Raises unless it succeeds: a refusal is quick, and would flatter."""
        response = await self.attempt(path, body, headers)
        is_as_expected = response.status == expect if expect else response.status < 400
        if not is_as_expected:
            raise RuntimeError(f"{path} answered {response.status}: {response.text[:300]}")
        return response

    async def attempt(self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> Response:
        """A GET, or a POST if there is a body."""
        await self._send(path, body, headers or {})
        status, answered, size = await self._head()
        content = await self._reader.readexactly(int(answered.get("content-length", 0)))
        return Response(status, answered, content, size + len(content))

    async def once(self, path: str) -> Response:
        with closing(self):
            return await self.ask(path)

    async def follow(self, path: str) -> None:
        """Opens a live stream, and reads the event that comes at once."""
        await self._send(path, None, {"Accept": "text/event-stream"})
        if (status := (await self._head())[0]) != 200:
            raise RuntimeError(f"{path} answered {status}")
        await self.next_event()

    async def next_event(self) -> Any:
        """A revision, or what has changed on a phone's screen."""
        await self._reader.readuntil(b"data: ")
        return json.loads(await self._reader.readline())

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None
            self._open.remove(self)

    @classmethod
    def close_all(cls) -> None:
        for connection in list(cls._open):
            connection.close()

    async def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> None:
        if not self._writer or self._reader.at_eof():
            self.close()
            if len(self._open) >= MOST_CONNECTIONS:
                raise RuntimeError(f"A benchmark may keep at most {MOST_CONNECTIONS} connections open.")
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
            self._open.add(self)
        headers = {"Host": f"127.0.0.1:{self.port}", "Accept-Encoding": "gzip", "Cookie": self.cookie, **headers}
        if body is not None:
            headers |= {"Content-Length": str(len(body)), "Origin": f"http://127.0.0.1:{self.port}"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._writer.write(
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{lines}\r\n".encode() + (body or b"")
        )

    async def _head(self) -> tuple[int, dict[str, str], int]:
        head = await self._reader.readuntil(b"\r\n\r\n")
        first, *lines = head.decode("latin-1").strip().split("\r\n")
        pairs = (line.split(": ", 1) for line in lines)
        return int(first.split()[1]), {name.lower(): value for name, value in pairs}, len(head)
