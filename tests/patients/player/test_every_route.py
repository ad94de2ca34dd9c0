"""Walks the whole URL configuration as people who have no business there. A new route is closed until listed here."""

import re

import pytest
from django.apps import apps
from django.test import Client

from campaigns import tokens
from tests.factories import UserFactory
from tests.patients.player.table import BLIGHT, Table
from tests.routes import routes

FOR_ANYONE = {
    *("healthz", "sign-in/", "sign-out/", "sign-up/", "forgot-password/", "reset/<str:uidb64>/<str:token>/"),
    *("rules/", "api/docs", "api/openapi.json", "phone.css", "phone.js"),
}
PHONE = "play/<int:campaign_id>/<int:character>/"
SCREEN = "screen/<int:campaign_id>/"
STATE = "api/campaigns/<int:campaign_id>"
FIELDS = {"patient": "Bram", "patients": "Bram", "name": "Party", "filename": "paste.txt", "character": "Bram"}
COMMAND = {"do": "advance", "by": "1 hour"}


class Visitor:
    def __init__(self, table, client, token=""):
        self.client, self.headers = client, {"Authorization": f"Bearer {token}"} if token else {}
        self.parts = {"campaign_id": table.campaign.pk, "format": "md"}
        self.number = table.character("Bram").number

    def answers(self, route):
        """To GET and POST, and to the same from htmx."""
        path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(self.parts.get(part[1], self.number)), route)
        as_json = {"content_type": "application/json"} if route.startswith("api/") else {}
        for headers in (self.headers, self.headers | {"HX-Request": "true"}):
            yield self.client.get(path, FIELDS, headers=headers)
            yield self.client.post(path, COMMAND, query_params=FIELDS, headers=headers, **as_json)

    def outcomes(self, route):
        """A route may refuse one method before it asks who is there, but not both."""
        found = set()
        for answer in self.answers(route):
            assert not re.search("Fen Road|Zyxwort|Quillon", answer.text), route
            to = answer.get("Location", "") or answer.get("HX-Redirect", "")
            found.add("sign in" if to.startswith("/sign-in/") else answer.status_code)
        return found - {405} or found


def stored():
    kept = [model for model in apps.get_models() if model._meta.app_label in ("campaigns", "ailments", "patients")]
    return {model: list(model.objects.order_by("pk").values()) for model in kept if model.__name__ != "Strike"}


@pytest.fixture(autouse=True)
def nothing_changes(table, bram):
    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    before = stored()
    yield
    after = stored()
    assert all(row in after[model] for model, rows in before.items() for row in rows)


def left_open(visitor, walked, expected):
    outcomes = {route: visitor.outcomes(route) for route in walked}
    assert outcomes
    return {route: found for route, found in outcomes.items() if not found <= expected(route)}


def test_the_lists_name_real_routes():
    assert {*FOR_ANYONE, PHONE, STATE} <= set(routes())


def test_a_stranger_gets_nowhere(table):
    def expected(route):
        return {401, 404} if route == "api/" else {401} if route.startswith("api/") else {"sign in", 404}

    assert left_open(Visitor(table, Client()), set(routes()) - FOR_ANYONE, expected) == {}


def test_to_another_campaigns_gm_it_does_not_exist(table):
    rival = UserFactory()
    visitor = Visitor(table, Table(rival).gm, tokens.issue(rival, "test"))
    assert left_open(visitor, [route for route in routes() if "campaign_id>" in route], lambda route: {404}) == {}


def test_a_gms_numbered_routes_name_their_campaign():
    """Or the test above would pass them by."""
    numbered = [route for route in routes() if "<" in route and "campaign_id>" not in route]
    assert [route for route in numbered if not route.startswith(("account/", "join/", "reset/", "p/"))] == []


@pytest.mark.parametrize("whose", ["own", "screen", "another"])
def test_a_player_gets_only_their_phone_and_their_state(table, bram, whose):
    phone, theirs = bram, {STATE, *(route for route in routes() if route.startswith(PHONE))}
    if whose == "screen":
        phone, theirs = table.screen(), {STATE, *(route for route in routes() if route.startswith(SCREEN))}
    if whose == "another":
        elsewhere = Table(UserFactory())
        elsewhere.do("add_character", name="Zed", max_health=9)
        phone, theirs = elsewhere.phone("Zed"), set()

    def expected(route):
        if not route.startswith("api/") or route == "api/":
            return {"sign in", 404}
        return {404} if whose == "another" and "campaign_id>" in route else {403}

    assert left_open(Visitor(table, phone.client, phone.token), set(routes()) - FOR_ANYONE - theirs, expected) == {}
