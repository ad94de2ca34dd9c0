"""Patching up, outbreaks and ailments that are yet to be used, foreseen on copies."""

import icepool
import pytest

from rules.clock.patch_up import Plan
from rules.library import read_ailment
from rules.odds import outbreak
from rules.odds.census import Census
from rules.odds.outbreak import Measures
from rules.odds.patching import estimate
from rules.odds.preview import try_on
from rules.odds.prognosis import prognosis
from rules.time.durations import DAY, HOUR, MINUTE
from tests.rules.table import GOD_KILLER, PLAGUE, TOOLS, Table

pytestmark = pytest.mark.once


def town(count, rules="pool"):
    t = Table(rules)
    t.add("Mira", medicine_ranks=6, mental=6, equipment=TOOLS)
    t.do("add_crowd", name="Town", count=count, max_health=10)
    return t


def dead_after(t, days, runs=3, **measures):
    return sum(outbreak.play(t.game, "Town", Measures(**measures), days, run).days[-1][1] for run in range(runs))


def test_patching_up_is_estimated_without_the_campaigns_dice():
    estimates = []
    for seed in ("one", "another"):
        t = Table(seed=seed)
        t.add("Mira", medicine_ranks=9, medicine_bonus=50, equipment=TOOLS)
        t.add("Bram", max_health=200, hurt=100)
        before = t.copy().cast.everyone(), t.time, t.game.dice.position
        estimates.append(estimate(t.game, Plan([t["Bram"]], [t["Mira"]])))
        assert (t.game.cast.everyone(), t.time, t.game.dice.position) == before
    assert estimates[0] == estimates[1]
    assert (estimates[0].seconds, estimates[0].halts) == ((HOUR + 10 * MINUTE,) * 3, {})
    assert estimates[0].treatments == {("Mira", "Treat Wounds", "Bram"): 2 * estimates[0].runs}


def test_the_estimate_says_when_a_day_is_not_enough():
    t = Table()
    t.add("Mira", medicine_ranks=1, medicine_bonus=20, equipment=TOOLS)
    t.add("Bram", max_health=5000, hurt=2000)
    found = estimate(t.game, Plan([t["Bram"]], [t["Mira"]]))
    assert (found.seconds, found.halts) == ((DAY,) * 3, {"gave_up": found.runs})


def test_runs_that_a_death_cuts_short_are_warned_of_and_not_timed():
    t = Table()
    t.add("Mira", medicine_ranks=1, medicine_bonus=30, equipment=TOOLS)
    t.add("Bram", max_health=20, hurt=14)
    t.do("bleed", patient="Bram", damage="2")
    found = estimate(t.game, Plan([t["Bram"]], [t["Mira"]]))
    assert found.seconds[0] >= 10 * MINUTE and 0.2 < found.with_a_fall / found.runs < 0.8


def test_the_census_remembers_each_day():
    t = town(30)
    t.infect("Town 1", GOD_KILLER)
    seen = {}
    for _ in range(12):
        members = t.game.cast.group("Town")
        seen[t.time] = sum(bool(one.cases) for one in members), sum(one.dead for one in members)
        t.advance("1 day")
    census = Census("Town", t.game.cast.group("Town"))
    assert {time: (census.at(time)["sick"], census.at(time)["dead"]) for time in seen} == seen
    assert census.at(-1)["well"] == sum(census.at(t.time).values()) == 30
    assert census.at(t.time)["dead"] > 10 and census.symptoms(DAY)[0] == "hemorrhaging"


def test_past_symptoms_follow_the_onset_and_the_changes():
    t = town(1)
    t.do("edit_ailment", ailment=PLAGUE, onset="1 day", mortality=0, changes=[{"from": 2, "symptoms": ["buboes"]}])
    t.infect("Town 1", PLAGUE)
    t.advance("4 days")
    census = Census("Town", t.game.cast.group("Town"))
    assert [census.symptoms(day * DAY)[:1] for day in range(5)] == [[], ["fever"], *[["buboes"]] * 3]


def test_a_forecast_of_a_large_group_agrees_with_the_prognosis_and_changes_nothing():
    t = town(600)
    t.do("infect", group="Town", ailment=PLAGUE)
    before = t.copy().cast.everyone()
    assert dead_after(t, 14) / 1800 == pytest.approx(prognosis(t.game, t["Town 1"]).death, abs=0.07)
    assert t.game.cast.everyone() == before


def test_a_lone_carrier_in_a_large_group_is_played():
    t = town(600)
    t.infect("Town 77", GOD_KILLER)
    days = outbreak.play(t.game, "Town", Measures(), 3, 0).days
    assert days[0] == (1, 0) and days[-1][0] > 100


def test_precautions_and_a_healer_save_lives():
    t = town(20)
    t.do("expose", group="Town", ailment=PLAGUE, ongoing=True)
    alone = dead_after(t, 14)
    assert dead_after(t, 14, precautions=12) < 0.8 * alone
    assert dead_after(t, 14, healer=t["Mira"].number, per_day=20) < 0.3 * alone


def test_a_run_with_too_many_rolls_stops_short(monkeypatch):
    monkeypatch.setattr("rules.odds.crowds.MOST_WORK", 500)
    t = town(5)
    t.do("edit_ailment", ailment=PLAGUE, interval="1 round", mortality=0, max_intervals=10**6)
    t.do("infect", group="Town", ailment=PLAGUE)
    assert outbreak.play(t.game, "Town", Measures(), 28, 0).days == [(5, 0)]


def test_a_preview_is_the_prognosis_of_someone_whole():
    t = Table()
    t.add("Bram", max_health=10)
    t.infect("Bram", PLAGUE)
    whole = prognosis(t.game, t["Bram"]).death
    t.hurt("Bram", 8)
    found = try_on(t.game, t.game.ailment(t["Bram"].cases[0]), t["Bram"])
    hit = icepool.Die({0: 2, 1: 1})
    assert (found.prognosis.death, found.catches) == pytest.approx((whole, (4 @ hit > 3 @ hit).probability(True)))


def test_a_preview_of_a_staged_ailment():
    t = Table("pf2e")
    t.add("Bram", fortitude=6)
    venom = read_ailment({"name": "Venom", "kind": "venom", "dc": 15, "stages": [{"damage": "12"}]})
    found = try_on(t.game, venom, t["Bram"])
    assert (found.catches, found.lowest, found.prognosis.death) == pytest.approx((0.4, 18, 0))
