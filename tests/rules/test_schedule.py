"""The schedule (J2) and bodies (J3)."""

import pytest

from rules import events as e
from rules.time.durations import DAY, HOUR
from tests.rules.table import TOOLS, Table

HIT = {"do": "damage", "patient": "Bram", "amount": 3}
HEAT = {"do": "expose", "patients": ["Bram"], "ailment": "Sweltering Heat"}


@pytest.fixture
def t():
    t = Table(wound_penalties="off")
    t.add("Bram")
    t.add("Mira", medicine_ranks=1, medicine_bonus=0, equipment=TOOLS)
    return t


def later(t, after="1 hour", name="Item", **fields):
    t.do("schedule", name=name, **{"in": after}, **fields)


def test_a_command_repeats_so_many_times_and_halts_nothing(t):
    later(t, command=HIT, every="1 hour", times=3)
    game = t.advance("1 day")
    assert (t["Bram"].health, game.halt, game.library.scheduled) == (21, None, {})
    assert [event.time for event in t.events(e.Hurt)] == [HOUR, 2 * HOUR, 3 * HOUR]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "advance", "by": "1 day", "through": True},
        {"do": "camp"},
        {"do": "long_rest", "characters": ["Bram"]},
        {"do": "patch_up"},
        {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"},
        {"do": "next_event"},
    ],
)
def test_a_note_halts_whatever_moves_the_clock(t, command):
    t.edit("Mira", sup=5, medicine_bonus=10)
    t.hurt("Bram", 5)
    later(t, "1 minute", note="Wolves")
    game = t.play(command)
    assert (game.halt, game.time) == ("note", 60)


def test_it_comes_in_a_fight_too(t):
    later(t, "1 round", command=HIT)
    t.do("start_fight", order=["Bram", "Mira"])
    for _ in range(4):
        t.do("next_turn")
    assert (t["Bram"].health, t.game.library.scheduled) == (27, {})


def test_it_comes_last_in_its_instant(t):
    t.do("bleed", patient="Bram", damage="2")
    later(t, "1 round", command={"do": "heal", "patient": "Bram", "amount": 9})
    t.advance("1 round")
    assert t["Bram"].health == 30


def test_a_fall_that_it_causes_halts(t):
    later(t, command=HIT | {"amount": 30})
    game = t.advance("1 day")
    assert (game.halt, game.time) == ("dying", HOUR)


def test_a_refused_command_is_noted_and_leaves_nothing_half_done(t):
    t.edit("Bram", sup=1)
    t.edit("Mira", sup=1)
    later(t, command={"do": "change_tally", "patients": ["Bram", "Mira"], "tally": "sup", "by": -1})
    t.edit("Bram", sup=0)
    assert t.advance("1 day").time == DAY
    assert "Bram has no SUP" in t.events(e.ScheduleCame)[0].refusal
    assert t["Mira"].sup == 1


@pytest.mark.parametrize("loss", [{"do": "remove_character"}, {"do": "set_status", "status": "dead"}])
def test_the_dead_and_the_gone_are_passed_over(t, loss):
    later(t, command={"do": "damage", "patients": ["Bram", "Mira"], "amount": 4, "saved": ["Mira"]}, every="1 hour")
    t.play({**loss, "patient": "Mira"})
    t.advance("1 hour")
    assert (t["Bram"].health, t.events(e.ScheduleCame)[0].refusal) == (26, "")
    t.do("edit_schedule", name="Item", times=9)
    t.play({**loss, "patient": "Bram"})
    t.advance("1 hour")
    assert t.events(e.ScheduleCame)[0].refusal


@pytest.mark.parametrize(
    "command",
    [
        {"do": "add_ailment", "name": "Rot", "kind": "disease", "dc": "high"},
        {"do": "add_remedy", "name": "Tea", "heals": "lots"},
        {"do": "add_character", "name": "Oda", "max_health": 9, "wings": 2},
        {"do": "change_settings", "settings": {"dies_at": 0}},
        {"do": "injure", "patient": "Bram", "injury": "Stubbed Soul"},
    ],
    ids=lambda command: command["do"],
)
def test_a_malformed_command_is_refused_when_it_is_scheduled(t, command):
    assert "command" in t.refused("invalid", "schedule", name="Item", command=command, **{"in": "1 hour"}).fields


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_condition_until_a_turn_is_refused_when_it_is_scheduled(t, in_a_fight):
    if in_a_fight:
        t.do("start_fight", order=["Bram"])
    until = {"turn_of": "Bram", "at": "end"}
    stun = {"do": "set_condition", "patient": "Bram", "condition": "stunned", "until": until}
    refusal = t.refused("invalid", "schedule", name="Item", command=stun, **{"in": "1 round"})
    assert "Give a duration" in refusal.fields["command"]


def test_a_command_nested_too_deep_is_refused(t):
    nest = {}
    for _ in range(300):
        nest = {"more": nest}
    refusal = t.refused("invalid", "schedule", name="Item", command={"do": "add_ailment", **nest}, **{"in": "1 hour"})
    assert "nested" in refusal.message


def test_a_repeated_exposure_raises_its_dc_and_passes_over_the_resting(t):
    later(t, command=HEAT, every="1 hour", dc_step=2, skips_resting=True)
    t.advance("3 hours", {"Bram:save": [11, 11, 11]})
    assert [(one.roll.target, one.caught) for one in t.events(e.Exposed)] == [(8, False), (10, False), (12, True)]
    t.do("long_rest", characters=["Bram"], wait=False)
    t.advance("7 hours")
    assert t.rolled == []


def test_it_waits_for_real_dice(t):
    t.edit("Bram", own_dice=True)
    later(t, command=HEAT)
    t.refused("needs_roll", "advance", by="1 day")
    t.advance("1 day", {"Bram:save": [2]})
    assert t["Bram"].exhaustion == 1


def test_it_follows_renames(t):
    later(t, command=HEAT)
    t.edit("Bram", new_name="Brom")
    t.do("edit_ailment", ailment="Sweltering Heat", name="Glare")
    t.advance("1 hour", {"Brom:save": [2]})
    assert t["Brom"].exhaustion == 1


def test_it_follows_a_rename_into_hit_dice():
    t = Table("dnd5e")
    t.add("Cy", hurt=9, hit_dice={"d10": 3})
    later(t, command={"do": "short_rest", "characters": ["Cy"], "hit_dice": {"Cy": 1}, "wait": False})
    later(t, name="Level", command={"do": "edit_character", "name": "Cy", "hit_dice": {"d10": 4}})
    t.edit("Cy", new_name="Cyr")
    t.advance("2 hours", {"Cyr:healing": [4]})
    assert t["Cyr"].health == 25


def test_it_follows_a_rename_into_treat_exhaustion(t):
    t.edit("Mira", sup=1)
    t.edit("Bram", exhaustion=3)
    rest = {"do": "short_rest", "characters": ["Mira", "Bram"], "wait": False}
    later(t, command=rest | {"treat_exhaustion": {"healer": "Mira", "patients": ["Bram"]}})
    t.edit("Mira", new_name="Myra")
    t.edit("Bram", new_name="Brom")
    t.advance("2 hours", {"Myra:check": [20]})
    assert t["Brom"].exhaustion == 0


def test_it_follows_a_stock_that_is_renamed_with_its_remedy(t):
    t.do("give_remedy", character="Mira", remedy="Healing Draught", count=2)
    for name in ("Mira", "Bram"):
        later(t, name=name, command={"do": "set_stock", "character": name, "stock": "Healing Draught", "left": 7})
    t.do("edit_remedy", name="Healing Draught", new_name="Tonic")
    t.advance("1 hour")
    assert (list(t["Mira"].stocks), t["Mira"].stocks["Tonic"].left) == (["Tonic"], 7)
    assert list(t["Bram"].stocks) == ["Healing Draught"]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "use_remedy", "patient": "Bram", "remedy": "Nope"},
        {"do": "use_power", "healer": "Mira", "patient": "Bram", "power": "Nope", "wait": False},
    ],
)
def test_a_remedy_or_power_that_the_library_lacks_is_refused_at_once(t, command):
    assert "Nope" in t.refused("invalid", "schedule", name="Item", command=command, **{"in": "1 hour"}).message


def test_it_follows_a_renamed_power(t):
    later(t, command={"do": "use_power", "healer": "Mira", "patient": "Bram", "power": "Surgery", "wait": False})
    (item,) = t.do("edit_power", power="Surgery", name="Chirurgy").library.scheduled.values()
    assert item.command["power"] == "Chirurgy"


def test_one_that_repeats_every_round_for_ever_stops_for_breath(t, monkeypatch):
    monkeypatch.setattr("rules.clock.running.MOST_WORK", 500)
    later(
        t,
        "1 year",
        command={"do": "set_condition", "patient": "Bram", "condition": "prone", "value": 1},
        every="1 round",
    )
    assert t.advance("364 days").work < 10
    assert t.advance("99 years").halt == "rolls"


def test_one_that_rolls_every_round_halts_just_past_the_limit_on_rolls(t, monkeypatch):
    monkeypatch.setattr("rules.clock.running.MOST_ROLLS", 50)
    monkeypatch.setattr("rules.clock.running.MOST_WORK", 500)
    t.do("add_ailment", name="Dust", kind="other", dc=10, effect={})
    later(t, "1 round", command=HEAT | {"ailment": "Dust"}, every="1 round")
    assert (t.advance("100 years").halt, len(t.rolled), t.time) == ("rolls", 51, 51 * 6)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        *({"command": {"do": do}} for do in ("undo", "camp", "patch_up", "nonsense")),
        {"command": {"do": "advance", "by": "1 hour"}},
        {"command": {"do": "journey", "days": 1}},
        {"command": {"do": "schedule", "name": "B", "in": "1 hour", "note": "x"}},
        {"command": HIT | {"patient": "Nobody"}},
        {"command": HIT, "dc_step": 1},
        {"note": "x", "times": 2},
    ],
)
def test_what_cannot_be_scheduled(t, fields):
    t.refused("invalid", "schedule", name="A", **{"in": "1 hour"}, **fields)


def test_names_are_unique_and_items_are_limited(t, monkeypatch):
    monkeypatch.setattr("rules.commands.schedule.MOST_SCHEDULED", 2)
    later(t, note="x")
    t.refused("invalid", "schedule", name="ITEM", note="x", **{"in": "1 hour"})
    later(t, name="B", note="x")
    assert "At most 2" in t.refused("invalid", "schedule", name="C", note="x", **{"in": "1 hour"}).message
    t.do("unschedule", name="item")
    t.refused("invalid", "unschedule", name="item")


@pytest.mark.parametrize(
    ("face", "clues", "cause"),
    [
        (3, ["Rope"], None),
        (9, [], None),
        (12, ["Ink"], None),
        (15, ["Ink"], "a blade"),
        (18, ["Ink", "Mud"], "a blade"),
    ],
)
def test_forensics_tells_each_clue_whose_dc_it_meets(t, face, clues, cause):
    planted = [{"dc": 18, "text": "Mud"}, {"dc": 12, "text": "Ink"}]
    t.do("add_body", name="Ashby", died="6 hours", cause="a blade", clues=planted, false_clue="Rope")
    t.treat("forensics", {"Mira:check": [{"total": face}]}, patient="Ashby")
    found = [one.body for one in t["Mira"].findings]
    assert [clue for body in found for clue in body.clues] == clues
    assert next((body.died_of.what for body in found if body.died_of), None) == cause


def test_a_critical_success_tells_when_they_died(t):
    t.do("add_body", name="Ashby", died="2 days", cause="a blade")
    t.treat("forensics", {"Mira:check": [{"total": 25}]}, patient="Ashby")
    assert t["Mira"].findings[0].body.died_of.time == -2 * DAY


def test_a_treatment_is_told_how_to_be_scheduled(t):
    command = {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"}
    assert "“wait”" in t.refused("invalid", "schedule", name="Item", command=command, **{"in": "1 hour"}).message
    later(t, command=command | {"wait": False})
