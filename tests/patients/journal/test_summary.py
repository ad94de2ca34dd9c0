import json

import pytest

from patients.models import Entry
from patients.wording.summary import of_entries, summary
from rules.settings import Settings
from tests.patients.stored import Stored
from tests.rules.table import TOOLS, Table

ROT = {"name": "Rot", "kind": "disease", "dc": 15, "stages": [{"duration": "1 day", "damage": "1"}] * 4}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def just_now(t):
    page = t.get("board")
    return page[page.index('id="latest"') : page.index('id="due"')]


def in_parts(t, by):
    response, parts = t.post("do", do="advance", by=by), 1
    while going := json.loads(response["HX-Trigger"]).get("go-on"):
        response, parts = t.post("go-on", head=going["head"]), parts + 1
    return parts


def test_just_now_tells_of_stages(t):
    t.do("add_ailment", **ROT)
    t.do("infect", patient="Bram", ailment="Rot")
    t.do("advance", by="3 days", dice={"Bram:save": [10, 10, 16]})
    assert "Rot at stage 2 (3 at worst), lost 3" in just_now(t)


def test_just_now_tells_of_a_botch(t):
    t.do("add_ailment", **ROT)
    t.do("infect", patient="Mira", ailment="Rot")
    t.do("treat_wounds", healer="Mira", patient="Bram", wait=False)
    t.do("advance", by="2 days", dice={"Mira:check": [1], "Mira:save": [10, 10]})
    assert "botched Treat Wounds on Bram" in just_now(t)


def test_botches_are_counted_among_many_tries():
    t = Table("pf2e")
    t.do("add_character", name="Mira", max_health=20, medicine_ranks=1, medicine_bonus=5, equipment=TOOLS)
    t.do("add_character", name="Bram", max_health=40)
    t.do("damage", patient="Bram", amount=10)
    game = t.do("patch_up", dice={"Mira:check": [1, 12], "Bram:damage": [2], "Bram:healing": [8, 8]})
    assert summary(game)[0] == ("Mira", "used Treat Wounds on Bram ×2 (1 botched)")


def test_a_summary_follows_todays_calendar(t):
    t.do("damage", patient="Bram", amount=20)
    t.do("advance", by="2 days", through=True, dice={"Bram:recovery": [1, 1]})
    t.do("change_settings", settings={"calendar": "gregorian", "start_date": "1920-03-05"})
    assert "died at 5 March 1920, 08:00:12" in t.get("board")


def test_an_advance_in_many_parts_reads_as_it_would_in_one(t, monkeypatch):
    t.do("add_ailment", **ROT | {"dc": 60, "stages": [{"duration": "1 day", "damage": "1"}] * 2})
    t.do("edit_character", name="Bram", max_health=500, fortitude=-20)
    t.do("infect", patient="Bram", ailment="Rot")
    assert in_parts(t, "60 days") == 1
    whole = just_now(t).partition('<div class="row')[0]
    t.do("undo")
    monkeypatch.setattr("rules.clock.running.MOST_ROLLS", 1)
    assert in_parts(t, "60 days") > 25
    assert "60 days passed" in whole and just_now(t).startswith(whole)


def test_crowds_are_told_however_many_others_there_are():
    t = Table()
    names = [f"Guard {number}" for number in range(33)]
    for name in names:
        t.do("add_character", name=name, max_health=9)
    t.do("add_crowd", name="Villager", count=2, max_health=9)
    lines = summary(t.do("infect", patients=[*names, "Villager 1"], ailment="Common Cold"))
    assert [lines[0], *lines[-2:]] == [
        ("In all", "33 fell ill"),
        ("3 others", "see Every roll"),
        ("Villager crowd", "1 fell ill"),
    ]


def test_lines_stored_by_the_first_release_still_read(t):
    t.do("infect", patient="Mira", ailment="Bubonic Plague")
    t.do("advance", by="9 days", through=True)
    Entry.objects.filter(number=5).update(summary='{"told": [["Mira", "lost 1,200, fever since 09:00"]]}')
    assert all("Mira:</strong> lost 1,200, fever since 09:00." in t.get(page) for page in ("board", "journal"))


def test_old_parts_are_told_one_after_another():
    parts = ['{"told": [["Bram", "lost 3"]]}', '{"told": [["Bram", "lost 4"], ["Mira", "rested"]]}']
    assert of_entries(parts, Settings(), 0) == [("Bram", "lost 3; then lost 4"), ("Mira", "rested")]


def test_it_names_the_hazards_and_what_was_scheduled(t):
    t.do("add_ailment", name="Sleet", kind="other", dc=99, effect={"damage": "1"})
    cold = {"do": "expose", "patient": "Bram", "ailment": "Sleet"}
    t.do("schedule", name="Blizzard", command=cold, every="1 hour", times=3, **{"in": "1 hour"})
    t.do("advance", by="4 hours", dice={"Bram:save": [2, 2, 2]})
    assert "suffered Sleet ×3, lost 3" in just_now(t)
    assert "Blizzard ×3" in just_now(t)


def test_a_halted_journey_says_who_went_without(t):
    t.do("schedule", name="Bridge", note="It is out.", **{"in": "2 days"})
    t.do("journey", days=3, characters=["Bram"], cost={"sup": 99})
    assert "went without for 2 days" in just_now(t)
    t.do("go_on")
    assert "3 days without" in just_now(t) and "went without" not in just_now(t)


def test_a_fifth_edition_condition_has_no_number():
    t = Table("dnd5e")
    t.add("Bram")
    fright = {"do": "set_condition", "patient": "Bram", "condition": "frightened", "value": 1}
    t.do("schedule", name="Howl", command=fright, **{"in": "1 hour"})
    assert ("Bram", "Frightened") in summary(t.advance("2 hours"))


def test_a_crowd_that_only_heals_has_one_line():
    t = Table()
    t.do("add_crowd", name="Villager", count=20, max_health=9)
    t.do("damage", patients=[f"Villager {number}" for number in range(1, 21)], amount=1)
    assert summary(t.do("advance", by="8 days")) == [("Villager crowd", "regained 20 between them")]
