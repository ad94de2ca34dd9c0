import pytest

from campaigns import tokens
from rules.commands import COMMANDS
from tests.patients.stored import Stored


@pytest.fixture
def t(user, client):
    return Stored(user, client).party()


def test_a_command_answers_with_its_rolls_events_and_state(t):
    dice = {"Mira:check": [14], "Bram:healing": [4, 5]}
    answer = t.api(
        "POST", "/commands", {"do": "treat_wounds", "healer": "mira", "patient": "BRAM", "dc": 20, "dice": dice}
    ).json()
    assert {roll["key"]: roll["faces"] for roll in answer["rolls"]} == dice
    assert [event["sentence"] for event in answer["events"][1:3]] == [
        "Mira treats Bram's wounds: 14 + 7 = 21 against DC 20, success.",
        "Bram heals 19.",
    ]
    bram = answer["state"]["characters"]["Bram"]
    assert (bram["health"], bram["cooldowns"]) == (39, [{"action": "treat_wounds", "until": 3600}])


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'"advance"', b'{"do": 7}', b"\xff", b'{"do": "undo", "by": 1}'])
def test_a_body_that_is_no_command_is_invalid(t, body):
    response = t.api("POST", "/commands", body)
    assert (response.status_code, response.json()["error"]) == (400, "invalid")


@pytest.mark.parametrize(
    "fields",
    [
        *({"do": "advance", "by": by} for by in ("-2 days", "later", "77777777777 years")),
        {"do": "damage", "patient": "Stranger", "amount": 2},
        {"do": "damage", "patient": "Mira", "amount": -3},
        {"do": "bleed", "patient": "Mira", "damage": "888888888d4"},
        {"do": "add_character", "name": "MIRA", "max_health": 9},
        {"do": "treat_wounds", "healer": "Mira", "patient": "Bram", "dice": {"Mira:check": [22]}},
        {"do": "sing"},
    ],
)
def test_a_bad_command_is_invalid_and_changes_nothing(t, fields):
    before, response = t.state, t.api("POST", "/commands", fields)
    assert (response.status_code, response.json()["error"]) == (400, "invalid")
    assert response.json()["message"] and t.state == before


def test_a_refusal_names_the_field(t):
    answer = t.api("POST", "/commands", {"do": "damage", "patient": "Bram", "amount": 1_000_001}).json()
    assert answer["fields"] == {"amount": "This can be at most 1,000,000."}


def test_a_repeated_command_id_acts_once(t):
    for _ in range(2):
        answer = t.api("POST", "/commands", {"do": "advance", "by": "1 hour"}, **{"X-Command-Id": "abc"}).json()
    assert answer["state"]["time"] == 3600


@pytest.mark.parametrize(
    ("body", "status"),
    [({"name": "A", "rules": "PF2e"}, 201), ({"name": "A", "rules": "d100"}, 400), ({"name": " "}, 400)],
)
def test_making_a_campaign(user, client, body, status):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"}
    assert client.post("/api/campaigns", body, "application/json", headers=headers).status_code == status
    assert len(client.get("/api/campaigns", headers=headers).json()) == (status == 201)


def test_the_openapi_description_has_every_command_and_its_page_needs_no_cdn(client, db):
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert {schemas[command.__name__]["properties"]["do"]["const"] for command in COMMANDS.values()} == set(COMMANDS)
    page = client.get("/api/docs").content.decode()
    assert "/static/" in page and "https://" not in page
