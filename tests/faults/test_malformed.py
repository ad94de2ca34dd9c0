"""Every route, found by walking the URLs, is sent nonsense wherever it takes any. None may give a server error."""

import json
import re
from functools import cache
from urllib.parse import urlencode

import pytest
from django.db import transaction

from campaigns import tokens
from patients import engine
from patients.player import links, seats
from rules.commands import COMMANDS
from tests.patients.stored import Stored
from tests.routes import routes
from tests.servers import ROOT

TEXTS = ["", "²", "9" * 30, "a\0b", '{"do": [], "é\\n<☠>%s{0}": -1}']
VALUES = [None, True, 2**63, "a\0b", "9" * 5000, [[]], {"": {}}]
BODIES = [b"", b"\xff\xfe\0", b"null", b"[]", b"{}", b'{"do": "\\ud800"}', b'{"name": 1e999}', b"[" * 5000]
TYPES = ["application/json", "multipart/form-data; boundary=", "application/x-www-form-urlencoded"]
HEADERS = ["Accept", "HX-Target", "Origin", "Range", "Referer", "X-Command-Id"]
FORM = "application/x-www-form-urlencoded"


def routes_to_try():
    # The API's schema is slow to build, and reads nothing of the request.
    return [f"/{route}" for route in routes() if route != "api/openapi.json"]


@cache
def names_in_use():
    """Those that a view reads from a form or a query, and those that a template sends."""
    read = r'(?:GET|POST|posted)(?:\.get\w*\(|\[)"([\w-]+)"'
    places = [("campaigns", "*.py", read), ("patients", "*.py", read), ("templates", "*.html", r' name="([\w-]+)"')]
    files = ((path, pattern) for folder, kind, pattern in places for path in (ROOT / folder).rglob(kind))
    return sorted({name for path, pattern in files for name in re.findall(pattern, path.read_text("utf-8"))})


class Stranger:
    """Holds a GM's session and token and a player's link. Whatever a request changes is rolled back."""

    def __init__(self, user, client):
        self.t = t = Stored(user, client).party(own_dice=True)
        t.do("add_crowd", name="Ward", count=2, max_health=9)
        t.do("infect", patient="Bram", ailment="Bubonic Plague")
        engine.run_or_wait(t.id, {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"})
        bram, self.client, self.failures = t["Bram"], client, []
        self.ids = {"campaign_id": t.id, "character": bram.number, "number": bram.number, "healer": t["Mira"].number}
        self.ids |= {"case": bram.cases[0].number, "format": "md"}
        client.raise_request_exception = False
        client.cookies[seats.COOKIE] = links.token_for(t.campaign, bram.number)
        self.cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        self.headers = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}", "HX-Request": "true"}

    def path(self, route, **ids):
        ids = self.ids | ids
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(ids.get(found[1], 1)), route)

    def send(self, method, path, body=b"", kind=FORM, headers=()):
        self.client.cookies.load(self.cookies)
        with transaction.atomic():
            response = self.client.generic(method, path, body, kind, headers=self.headers | dict(headers))
            transaction.set_rollback(True)
        if response.status_code >= 500:
            self.failures.append(f"{method} {path[:80]} {body[:80]}: {response.exc_info!r:.300}")
        return response


@pytest.fixture
def stranger(user, gm_client):
    stranger = Stranger(user, gm_client)
    assert stranger.send("GET", stranger.path("/api/campaigns/<campaign_id>")).status_code == 200
    assert stranger.send("GET", stranger.path("/c/<campaign_id>/")).status_code == 200
    assert stranger.send("GET", stranger.path("/play/<campaign_id>/<character>/")).status_code == 200
    return stranger


def test_ids(stranger):
    for route in routes_to_try():
        for name in re.findall(r"(\w+)>", route):
            for value in (2**63 - 1, "9" * 30, "%ff☠"):
                for method in ("GET", "POST"):
                    stranger.send(method, stranger.path(route, **{name: value}))
    assert stranger.failures == []


def test_queries_and_forms(stranger):
    for text in TEXTS:
        fields = urlencode(dict.fromkeys(names_in_use(), text))
        for path in map(stranger.path, routes_to_try()):
            stranger.send("GET", f"{path}?{fields}")
            stranger.send("POST", path, fields.encode())
    assert stranger.failures == []


@pytest.mark.once
def test_bodies_and_headers(stranger):
    for path in map(stranger.path, routes_to_try()):
        for body in BODIES if path.startswith("/api/") else ():
            stranger.send("POST", path, body, "application/json")
        stranger.send("POST", path, headers={"HX-Current-URL": "//["})
        for kind in TYPES:
            stranger.send("POST", path, b"\xff\xfe\0", kind)
        for method in ("GET", "POST"):
            stranger.send(method, path, headers=dict.fromkeys(HEADERS, "//[" + "\xff" * 300))
    assert stranger.failures == []


@pytest.mark.once
def test_each_field_of_each_command(stranger):
    good = {"healer": "Mira", "patient": "Bram", "ailment": "Bubonic Plague", "name": "Oda", "amount": 1, "by": "1 day"}
    for name, command in COMMANDS.items():
        fields = {"do": name} | {field: good[field] for field in command.model_fields if field in good}
        for value in VALUES:
            body = json.dumps(fields | {field: value for field in command.model_fields if field not in fields})
            stranger.send("POST", f"/api/campaigns/{stranger.t.id}/commands", body.encode(), "application/json")
    assert stranger.failures == []


@pytest.mark.once
@pytest.mark.parametrize("parameter", ["charset=hex", "charset=idna", "name*=nonsense''%ff"])
def test_a_charset_that_reads_no_text(server, parameter):
    assert server.http.get("/healthz?a=%ff", headers={"Content-Type": f"text/plain; {parameter}"}).status_code == 200
