"""Finds pages and dialogs as a visitor would, by following every link and every hx-get."""

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from benchmarks.browser import Connection, Response

EXAMPLES_OF_EACH = 3  # of addresses that differ only in a number or a name
# These are downloads, streams, forecasts and the answers that follow a first one, which have rows of their own.
_LEFT_OUT = re.compile(r"/(export|stream|pack|forecast|static/|api/|p/|join/)|journal\.(md|csv)|effort=|trials=")
_NAMES_A_VIEW = ("tab", "until", "form", "shelf")


@dataclass(frozen=True)
class Link:
    path: str
    is_htmx: bool = False

    @property
    def shape(self) -> str:
        """What addresses of one view share: "/c/N/characters/N?tab=sheet"."""
        address = urlsplit(self.path)
        query = []
        for name, value in parse_qsl(address.query):
            query.append(f"{name}={value}" if name in _NAMES_A_VIEW else name)
        shape = re.sub(r"\d+", "N", address.path)
        if query:
            shape += "?" + "&".join(sorted(set(query)))
        return shape

    async def open(self, http: Connection) -> Response:
        return await http.attempt(self.path, headers={"HX-Request": "true"} if self.is_htmx else {})


class _Links(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[Link] = []
        self._page = page

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        named = dict(attributes)
        if named.get("hx-get"):
            self._add(named["hx-get"], is_htmx=True)
        elif tag == "a" and "download" not in named:
            self._add(named.get("href"), is_htmx=False)

    def _add(self, address: str | None, is_htmx: bool) -> None:
        path = urljoin(self._page, address or "").partition("#")[0].replace(" ", "%20")
        if path.startswith("/") and path.isascii() and not _LEFT_OUT.search(path):
            self.found.append(Link(path, is_htmx))


async def crawl(http: Connection, start: str) -> list[Link]:
    """A few examples of every view that can be reached from `start`. Raises if one is a server error."""
    waiting = [Link(start)]
    examples: Counter[str] = Counter()
    opened = []
    for link in waiting:
        response = await link.open(http)
        if response.status >= 500:
            raise RuntimeError(f"{link.path} answered {response.status}")
        # Some want a form's fields as well, and refuse without them.
        if response.status != 200:
            continue
        opened.append(link)
        links = _Links(link.path)
        links.feed(response.text)
        for found in links.found:
            if examples[found.shape] < EXAMPLES_OF_EACH and found not in waiting:
                examples[found.shape] += 1
                waiting.append(found)
    return opened
