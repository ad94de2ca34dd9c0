"""What only release 1.0.0 could store is upgraded, alike in its database and in its export.

The campaign in `oddities` was played on that release. It has a hero, a crowd and an ailment named after D’Arcy, and
then their twins with a straight apostrophe. Bram's name ends in a direction mark, and D’Arcy has found that he was hurt
by the dagger of Lord Varn, who is hidden. The straight twin has a condition with a curly apostrophe, and a case that
the GM corrected. Eight days passed, one of the straight crowd was removed, and a last blow of 2 to D’Arcy was undone.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.servers import Account, Server, Table

pytestmark = pytest.mark.once

FOLDER = Path(__file__).parent / "oddities"
CURLY, STRAIGHT = "D’Arcy", "D'Arcy (2)"


def stored(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The campaign from the database, and the one from the export."""
    folder = tmp_path_factory.mktemp("oddities")
    (folder / "leechbook.sqlite3").write_bytes(stored("leechbook.sqlite3"))
    expected = json.loads(stored("expected.json"))
    with Server(folder) as server:
        gm = Account(server, 0, "", expected["token"], "")
        restored = gm.call("POST", "/api/restore", content=stored("export.json"))
        yield {"database": Table(gm, expected["id"]), "export": Table(gm, restored["id"])}


@pytest.fixture(params=["database", "export"])
def table(upgraded, request):
    """A copy through today's export, which checks that every step of its undo and redo still fits."""
    original = upgraded[request.param]
    export = original.gm.request("GET", f"{original.api}/export").content
    return Table(original.gm, original.gm.call("POST", "/api/restore", content=export)["id"])


def test_both_ways_give_the_same_campaign(upgraded):
    assert upgraded["database"].state == upgraded["export"].state


def test_twins_get_names_of_their_own(upgraded):
    table = upgraded["database"]
    state = table.state
    crowds = ["D’Arcy kin 1", "D’Arcy kin 2", STRAIGHT, "D'Arcy kin 1 (2)"]
    assert list(state["characters"]) == [CURLY, *crowds, "Bram", "Lord Varn"]
    assert {"D’Arcy rot", "D'Arcy rot (2)"} <= state["library"].keys()
    for name in ("d'arcy kin 1", "d’arcy kin 1 (2)", "Bram"):
        assert table.gm.request("GET", f"{table.api}/prognosis", params={"patient": name}).status_code == 200


def test_undo_brings_back_a_twin_under_a_free_name(table):
    assert "D'Arcy kin 2 (2)" in table.do("undo")["state"]["characters"]
    table.do("redo")
    assert table.do("redo")["state"]["characters"][CURLY]["health"] == 18


def test_an_old_condition_can_be_ended_in_any_spelling(table):
    assert table.state["characters"][STRAIGHT]["conditions"] == {"hunter's mark": 1}
    state = table.do("set_condition", patient=STRAIGHT, condition="Hunter’s Mark", value=0)["state"]
    assert state["characters"][STRAIGHT]["conditions"] == {}


def test_a_finding_in_words_names_nobody_hidden_to_its_player(table):
    assert "Lord Varn" in table.state["characters"][CURLY]["findings"][0]
    token = table.player_link(CURLY)["token"]
    seen = Account(table.gm.server, 0, "", token, "").call("GET", table.api)
    assert "dagger" in seen["characters"][CURLY]["findings"][0]
    assert "Varn" not in json.dumps(seen)


def test_the_library_gains_what_new_campaigns_start_with(table):
    old, new = table.state, table.gm.campaign().state
    assert new["library"].keys() <= old["library"].keys()
    assert new["injuries"] == old["injuries"] != {}


def test_events_and_summaries_have_todays_shapes(table):
    journal = table.gm.call("GET", f"{table.api}/export")["journal"]
    events = [event for entry in journal for event in entry["events"]]
    assert [event["unexplained"] for event in events if event["kind"] == "hurt"] == [True, False, True]
    assert all(event["by_itself"] for event in events if event["kind"] == "healed")
    assert [event["subject"] for event in events if event["kind"] == "corrected"] == ["D'Arcy rot"]
    assert any(entry["summary"]["told"] for entry in journal)
