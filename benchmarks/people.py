"""What a GM's browser and a player's phone send."""

import json
import re
import secrets
from html import unescape
from urllib.parse import urlencode, urljoin, urlsplit

from benchmarks import games
from benchmarks.browser import Connection, Response
from benchmarks.games import Command
from tests.servers import Account

CSRF = "x" * 32
_LOADS_BY_ITSELF = re.compile(r'hx-get="([^"]+)"\s+hx-trigger="load')
_PHONES_MARKS = re.compile(r'name="(?:marks|bookmark)"\s+value="([^"]*)"')
_VERSIONS = re.compile(r'data-(?:version|same)="(\w+)"')
_ASSETS = re.compile(r"""(?:src=|href=|from |import |url\()["']([^"'#]+\.(?:js|css|svg|png|woff2))""")


class Page:
    """A page that follows the game, and fetches its live part after each change."""

    def __init__(self, http: Connection, path: str, live_part: str) -> None:
        self.http, self.path, self._live_part = http, path, live_part
        self.stream = Connection(http.port, http.cookie)
        self._marks = ["", ""]  # a phone says these, so as to be sent only what is new

    async def listen(self) -> None:
        self.stream.close()
        await self.stream.follow(f"{self.path}stream?{self._query}")

    async def update(self, fetch: bool = True) -> None:
        """Waits for the stream's next event. As in a browser, it asks only if that hasn't brought it up to date."""
        event = await self.stream.next_event()
        if isinstance(event, dict) and event["had"] == self._marks:
            self._marks = event["has"]
        elif fetch:
            await self.refresh()

    async def refresh(self) -> None:
        response = await self.http.ask(f"{self.path}{self._live_part}?{self._query}", headers={"HX-Request": "true"})
        self._marks = _PHONES_MARKS.findall(response.text) or self._marks

    @property
    def _query(self) -> str:
        return urlencode({"marks": self._marks[0], "bookmark": self._marks[1]})

    async def cold_bytes(self) -> int:
        """The page and all that it loads, with an empty cache."""
        wanted, size = [self.path], 0
        for path in wanted:
            response = await self.http.ask(path)
            size += response.size
            for name in _ASSETS.findall(response.text):
                wanted += {urljoin(path, name)} - set(wanted)
        return size


async def phone(port: int, token: str) -> Page:
    moved = await Connection(port).once(f"/p/{token}")
    cookie = moved.headers["set-cookie"].partition(";")[0]
    return Page(Connection(port, cookie), urlsplit(moved.headers["location"]).path, "screen")


class Gm:
    """The GM of one campaign, on its dashboard."""

    def __init__(self, account: Account, campaign_id: int) -> None:
        self.account, self.id, self.path = account, campaign_id, f"/c/{campaign_id}/"
        self.http = Connection(account.server.port, f"leechbook_session={account.session}; leechbook_csrf={CSRF}")
        self.board = Page(Connection(self.http.port, self.http.cookie), self.path, "board")
        self.turn = -1
        self._shown = ""  # the versions of the board's pieces, which a browser lists so as not to be sent them again

    @classmethod
    async def start(cls, account: Account, commands: list[Command]) -> "Gm":
        gm = cls(account, account.campaign().id)
        for command in commands:
            await gm.click(command)
        return gm

    async def post(self, path: str, fields: dict[str, object], page: str = "") -> Response:
        return await self.http.ask(urljoin(self.path, path), urlencode(fields).encode(), self._headers(page))

    async def try_click(self, command: Command) -> bool:
        """Says whether the command was accepted. Raises on a server error."""
        body = urlencode({"command": json.dumps(command)}).encode()
        response = await self.http.attempt(f"{self.path}do", body, self._headers(""))
        if response.status >= 500:
            raise RuntimeError(f"{command} answered {response.status}")
        return response.headers.get("hx-retarget") == "#board"

    def _headers(self, page: str) -> dict[str, str]:
        return {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "HX-Current-URL": self.account.server.url + self.path + page,
            "X-CSRFToken": CSRF,
            "X-Command-Id": secrets.token_hex(16),
            "X-Shown": self._shown,
        }

    async def click(self, command: Command) -> Response:
        return self._take_the_board(await self.post("do", {"command": json.dumps(command)}), command)

    async def next_turn(self) -> None:
        self._take_the_board(await self.post("fight/next", {}), "Next")

    def _take_the_board(self, response: Response, sent: object) -> Response:
        if response.headers.get("hx-retarget") != "#board":
            raise RuntimeError(f"{sent} did not give the board: {response.text[:300]}")
        self._shown = " ".join(_VERSIONS.findall(response.text))
        return response

    async def travel(self, days: int) -> None:
        await self.click({"do": "journey", "days": days, "patch_up": True, "through": True})

    async def advance(self, by: str) -> None:
        await self.click_through({"do": "advance", "by": by})

    async def click_through(self, command: Command) -> None:
        """Goes on through every part of a long command, as the page does."""
        response = await self.click(command)
        while more := json.loads(response.headers["hx-trigger"]).get("go-on"):
            response = await self.post("go-on", {"head": more["head"]})

    async def wound_the_next(self) -> None:
        """From another page, which gets no board, so that whatever shows the wound does so for the first time."""
        self.turn += 1
        await self.post("do", {"command": json.dumps(games.wound(self.turn))}, page="journal")

    async def treat(self) -> None:
        await self.click(games.treatment(self.turn))

    async def api(self, route: str, body: Command) -> Response:
        headers = {"Authorization": f"Bearer {self.account.token}"}
        return await self.http.ask(f"/api/campaigns/{self.id}/{route}", json.dumps(body).encode(), headers)

    async def forecast(self, group: str) -> None:
        """Four weeks with and without precautions, through every request that the page makes."""
        query = urlencode({"name": group, "weeks": 4, "precautions": 2, "per_day": 10})
        await self.open_whole(f"outbreak/forecast?{query}")

    async def open(self, path: str) -> Response:
        """A dialog or a part of a page, by its address within the campaign."""
        return await self.http.ask(urljoin(self.path, path), headers={"HX-Request": "true"})

    async def open_whole(self, path: str) -> None:
        """Opens it, and then whatever it goes on to load by itself."""
        response = await self.open(path)
        for more in _LOADS_BY_ITSELF.findall(response.text):
            await self.open_whole(unescape(more))

    async def number_of(self, character: str) -> str:
        """The number in the addresses of a character who has a row on the table."""
        page = (await self.http.ask(self.path)).text
        found = re.search(rf'id="pick-(\d+)"[^>]*value="{character}"', page)
        if not found:
            raise RuntimeError(f"{character} has no row.")
        return found[1]

    async def change_something(self) -> None:
        """A command that matters to nobody, sent from another page. Nothing kept for the last revision then serves."""
        self.turn += 1
        command = {"do": "set_stock", "character": games.HEALER, "stock": "Rations", "left": self.turn % 50}
        await self.post("do", {"command": json.dumps(command)}, page="journal")

    async def export(self) -> bytes:
        """The file that the page saves."""
        return (await self.http.ask(f"{self.path}export")).body

    async def restore(self, saved: bytes) -> None:
        start = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="saved.json.gz"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=edge", "X-CSRFToken": CSRF}
        await self.http.ask("/restore/", start + saved + b"\r\n--edge--\r\n", headers, expect=302)

    async def import_file(self, filename: str, data: bytes, expect: int = 200) -> None:
        headers = {"Authorization": f"Bearer {self.account.token}"}
        await self.http.ask(f"/api/campaigns/{self.id}/import?filename={filename}", data, headers, expect)

    async def phone(self, character: str) -> Page:
        link = json.loads((await self.api("player-links", {"character": character})).text)
        return await phone(self.http.port, link["token"])
