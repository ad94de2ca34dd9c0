"""Journeys (J1)."""

import pytest

from rules import events as e
from rules.time.durations import DAY, HOUR
from tests.rules.table import TOOLS, Table

FIRST_DAWN, FIRST_EVENING = 22 * HOUR, 14 * HOUR


def party(rules="standard", rations=9, **sheet):
    t = Table(rules)
    for name in ("Bram", "Mira"):
        t.add(name, **sheet)
        t.do("set_stock", character=name, stock="rations", left=rations)
    return t


def note(t, after, name="Note", **fields):
    t.do("schedule", name=name, note="Wolves", **{"in": after}, **fields)


def test_each_day_is_paid_for_and_ends_at_dawn_with_a_line_a_traveller():
    t = party(sup=5, exhaustion=2)
    t.add("Guide", npc=True, sup=5)
    t.do("journey", days=3, cost={"Rations": 2, "SUP": 1})
    assert t.time == FIRST_DAWN + 2 * DAY
    assert [(one.who.name, one.days, one.left) for one in t.events(e.Travelled)] == [
        (name, 3, {"Rations": 3, "sup": 2}) for name in ("Bram", "Mira")
    ]
    assert (t["Bram"].exhaustion, t["Guide"].sup, t.game.underway.journey) == (0, 5, None)


@pytest.mark.parametrize(("start", "dawn"), [(FIRST_EVENING, FIRST_DAWN), (FIRST_EVENING + 1, FIRST_DAWN + DAY)])
def test_the_first_dawn_is_at_least_eight_hours_away(start, dawn):
    t = party()
    t.advance(f"{start} seconds")
    assert t.do("journey", days=1).time == dawn


def test_whoever_cannot_pay_in_full_pays_nothing_and_wakes_more_tired():
    t = party(rations=1, sup=5, exhaustion=1)
    t.do("journey", days=2, cost={"rations": 2, "sup": 1}, characters=["Bram"])
    assert t.sheet("Bram", "sup", "exhaustion") == (5, 3)
    assert t["Bram"].stocks["rations"].left == 1
    assert t["Mira"].exhaustion == 1


def test_hunger_in_the_other_games():
    t = party("pf2e", rations=0)
    t.do("journey", days=1, cost={"rations": 1})
    assert t.conditions("Bram") == {"fatigued": 1}
    t = party("pool", rations=0)
    t.do("journey", days=2, cost={"rations": 1})
    assert (len(t.events(e.WentHungry)), t.conditions("Bram"), t["Bram"].exhaustion) == (4, {}, 0)


def test_hunger_that_kills_halts_the_journey():
    t = party("dnd5e", rations=0, exhaustion=5)
    game = t.do("journey", days=3, cost={"rations": 1})
    assert (t["Bram"].status, game.halt, game.time, game.remaining) == ("dead", "dying", FIRST_DAWN, 2 * DAY)


def test_they_patch_up_only_if_asked():
    t = party(medicine_ranks=3, equipment=TOOLS, sup=9)
    t.hurt("Bram", 20)
    t.do("journey", days=1)
    assert not t.events(e.Treated)
    t.do("journey", days=1, patch_up=True)
    assert t.events(e.Treated)


def test_a_halt_changes_nothing_of_how_it_turns_out():
    plain, halted = party(), party()
    note(plain, "1 year")
    note(halted, "5 hours", every="17 hours", times=3)
    for t in (plain, halted):
        t.do("journey", days=3, cost={"rations": 1}, hazards=["Thirst"], through=True)
    assert (halted.game.halt, halted.game.remaining) == ("note", plain.time - 5 * HOUR)
    for _ in range(3):
        halted.do("go_on", through=True)
    assert (halted.time, halted.game.cast.everyone()) == (plain.time, plain.game.cast.everyone())
    halted.refused("not_applicable", "go_on")


def test_lingering_past_the_evening_at_a_halt_loses_no_day():
    t = party()
    note(t, f"{FIRST_EVENING - 60} seconds")
    t.do("journey", days=1, cost={"rations": 1})
    t.advance("10 minutes")
    assert t.do("go_on").time == FIRST_DAWN + 9 * 60


def test_a_hazard_is_faced_each_evening_and_the_wish_to_stop_outlasts_a_halt():
    t = party()
    save = {"Bram:save": [1]}
    note(t, "1 hour")
    t.do("journey", days=2, characters=["Bram"], hazards=["Forced March"], stop_at_symptoms=True)
    game = t.do("go_on", save)
    assert (game.halt, game.time, t["Bram"].exhaustion) == ("worse", FIRST_EVENING, 1)
    assert t.do("go_on", save, stop_at_symptoms=False).halt is None


def test_ending_it_early_still_gives_each_their_line():
    t = party()
    note(t, "30 hours")
    t.do("journey", days=5, cost={"rations": 1})
    t.do("end_journey")
    assert [(one.days, one.left) for one in t.events(e.Travelled)] == [(1, {"rations": 8})] * 2


def test_refusals():
    t = party()
    for fields in ({"days": 0}, {"days": 366}, {"days": 1, "hazards": ["Common Cold"]}, {"days": 1, "cost": {"x": -1}}):
        t.refused("invalid", "journey", **fields)
    Table().refused("not_applicable", "journey", days=1)
    party("dnd5e").refused("not_applicable", "journey", days=1, cost={"sup": 1})
