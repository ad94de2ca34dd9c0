"""Two GMs and four phones, through the routes that their pages use, released at the same moment at every step."""

import html
import json
import re
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from tests.faults.ledger import Ledger, assert_whole, journal

FACES = {"Ada": 1, "Bram": 2, "Cato": 3, "Dara": 4}  # what each of them rolls on a d8
HEALER = {"max_health": 99, "medicine_ranks": 1, "medicine_bonus": 5, "equipment": ["healers_tools"], "own_dice": True}


class Page:
    def __init__(self, client, url):
        self.client, self.url = client, str(client.get(url, follow_redirects=True).raise_for_status().url)
        self.token = client.cookies["leechbook_csrf"]

    def find(self, path, pattern):
        return re.findall(pattern, self.client.get(self.url + path).raise_for_status().text)

    def post(self, path, **fields):
        headers = {"HX-Request": "true", "X-CSRFToken": self.token, "X-Command-Id": uuid.uuid4().hex}
        response = self.client.post(self.url + path, data=fields, headers=headers)
        assert response.status_code in (200, 204, 302, 400, 409), response.text
        return not response.is_error


def at_once(*deeds):
    start = threading.Barrier(len(deeds))

    def wait_and_do(deed):
        start.wait(60)
        return deed()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(wait_and_do, deeds))


@pytest.fixture
def seated(server, gm):
    table, other = gm.campaign(), server.account()
    for name in [*FACES, "Ogre"]:
        table.do("add_character", name=name, **HEALER)
    table.do("damage", patients=list(FACES), amount=50)
    with ExitStack() as stack:

        def open_page(url, cookies=None):
            return Page(stack.enter_context(server.client(cookies=cookies)), url)

        owner = open_page(table.url, gm.cookies)
        assert owner.post("manage/gms", username=other.username)
        phones = {name: open_page(table.player_link(name)["url"]) for name in FACES}
        yield table, [owner, open_page(table.url, other.cookies)], phones


def roll_on(phone, name):
    for roll, count in phone.find("screen", r'id="pad-(\w+)".*data-count="(\d)"'):
        phone.post("roll", roll=roll, dice=_faces(name, count))


def type_in_the_tray(gm):
    asked = gm.find("tray", r'for="(roll-\w+)"><strong>(\w+):.*, (\d)d')
    gm.post("tray", **{field: _faces(name, count) for field, name, count in asked})


def _faces(name, count):
    return str(10 + FACES[name]) if count == "1" else f"{FACES[name]} {FACES[name]}"


def test_two_gms_and_four_phones(seated):
    table, gms, phones = seated
    blows = [partial(gm.post, "do", do="damage", patient="Ogre", amount=1) for gm in gms]

    asks = [partial(phone.post, "ask", patient=name, offer="treat_wounds-0") for name, phone in phones.items()]
    assert all(at_once(*blows, *asks, *asks))
    requests = gms[0].find("board", r'hx-post="/c/\d+/(\S+/grant)"\s+hx-vals="([^"]+)"')
    assert len(requests) == 4

    for path, values in requests:
        granted = at_once(*(partial(gm.post, path, **json.loads(html.unescape(values))) for gm in gms))
        assert sorted(granted) == [False, True]
    at_once(*(partial(gm.post, "do", do="advance", by="10 minutes") for gm in gms))  # the second is asked first
    assert table.state["time"] == 0 and gms[0].find("tray", "waits for real dice")

    # Each roll comes from a phone and from the tray, while the other GM plays on.
    rounds = 0
    while gms[0].find("tray", "waits for real dice"):
        rolls = [partial(roll_on, phone, name) for name, phone in phones.items()]
        assert at_once(blows[1], partial(type_in_the_tray, gms[0]), *rolls)[0]
        assert (rounds := rounds + 1) <= 8

    state = table.state
    healths = {name: sheet["health"] for name, sheet in state["characters"].items()}
    assert healths == {name: 49 + 2 * face for name, face in FACES.items()} | {"Ogre": 99 - 2 - rounds}
    (advance,) = (command for command in journal(table) if command["do"] == "advance")
    assert {key: len(faces) for key, faces in advance["dice"].items()} == {
        f"{name}:{purpose}": count for name in FACES for purpose, count in (("check", 1), ("healing", 2))
    }
    assert state["time"] == 600
    assert_whole(table)


def test_commands_that_race_are_played_one_at_a_time(gm):
    ledger = Ledger(gm)
    commands = [ledger.next_command() for _ in range(12)]
    at_once(*(partial(ledger.send, command) for command in commands * 2))
    assert ledger.unanswered == []
    ledger.audit()


def test_only_one_of_those_who_saw_a_revision_undoes_it(gm):
    table = Ledger(gm).table
    undo = partial(gm.request, "POST", f"{table.api}/commands", json={"do": "undo", "revision": 3})
    assert sorted(response.status_code for response in at_once(*[undo] * 6)) == [200] + [409] * 5
    assert len(table.state["characters"]) == 3
