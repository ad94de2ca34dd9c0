"""Each setting, changing a result. Those for players and for populations are read outside the rules."""

import pytest

from rules.rule_sets import RULE_SETS
from rules.settings import Settings
from rules.time import calendar
from rules.time.durations import DAY, HOUR
from rules.values.house_rules import HOUSE_RULES
from tests.rules.table import FOOD, PLAGUE, pool

MONTHS = {"calendar": "custom", "months": [{"name": "Thaw", "days": 30}, {"name": "Reap", "days": 20}]}


def change(t, **settings):
    t.do("change_settings", settings=settings)


def test_each_setting_belongs_to_a_rule_set():
    assert {name for rules in RULE_SETS.values() for name in rules.settings} == {
        *Settings.model_fields,
        *HOUSE_RULES,
    } - {"populations"}


@pytest.mark.parametrize(
    "settings, field",
    [
        ({"round_length": 0}, "round_length"),
        ({"hit_on": 7}, "hit_on"),
        ({"dawn": "25:00"}, "dawn"),
        ({"calendar": "custom"}, "months"),
        (MONTHS | {"start_month": 3}, "start_month"),
        (MONTHS | {"start_month": 2, "start_day": 21}, "start_day"),
        ({"luck": 1}, "luck"),
    ],
)
def test_a_bad_setting_is_named(t, settings, field):
    assert list(t.refused("invalid", "change_settings", settings=settings).fields) == [field]


def test_a_change_keeps_the_other_settings_and_says_what_changed(t):
    change(t, hit_on=4)
    change(t, hit_on=4, round_length=10)
    assert (t.game.settings.hit_on, t.game.events[0].text) == (4, "Settings changed: Seconds in a round.")


def test_round_length(t):
    change(t, round_length=10)
    t.do("bleed", patient="Bram", damage="1")
    t.advance("2 rounds", {"Bram:flat": [2, 2]})
    assert t.time == 20


@pytest.mark.parametrize(
    "settings, shown",
    [
        ({}, "Day 61, 08:00"),
        ({"start_time": "9.30 pm"}, "Day 61, 21:30"),
        ({"calendar": "gregorian"}, "31 July 1348, 08:00"),
        ({"calendar": "gregorian", "start_date": "2024-01-01"}, "1 March 2024, 08:00"),
        ({"calendar": "gregorian", "start_date": "9999-12-31"}, "29 February 10000, 08:00"),
        (MONTHS, "11 Thaw 2, 08:00"),
        (MONTHS | {"start_year": 700}, "11 Thaw 701, 08:00"),
        (MONTHS | {"start_month": 2}, "11 Reap 2, 08:00"),
        (MONTHS | {"start_day": 21}, "1 Reap 2, 08:00"),
    ],
)
def test_the_calendar(t, settings, shown):
    change(t, **settings)
    assert calendar.moment(t.game.settings, 60 * DAY) == shown


def test_dawn(t):
    change(t, dawn="4:00")
    assert t.do("camp").time == 20 * HOUR


@pytest.mark.parametrize(
    "setting, levels, faces, total",
    [
        ("extra_d20", 2, [10, 3, 5], 10),
        ("two_a_level", 2, [10], 14),
        ("two_a_level", -1, [10], 8),
        ("highest_d6", 2, [10, 3, 5], 15),
        ("highest_d6", -2, [10, 3, 5], 5),
    ],
)
def test_advantage(t, setting, levels, faces, total):
    change(t, advantage=setting)
    assert t.treat("treat_wounds", {"Mira:check": faces}, advantage=levels).dice.rolls[0].total == total


@pytest.mark.parametrize(
    "settings, faces, hits", [({"hit_on": 4}, [3, 4, 5, 6], 3), ({"pool_sides": 10}, [4, 5, 9, 10], 3)]
)
def test_pool_dice(t, settings, faces, hits):
    change(t, **settings)
    assert t.treat("diagnose", {"Mira:check": faces}).dice.rolls[0].total == hits


@pytest.mark.parametrize("setting, rolls, offer", [("roll", 2, 0), ("remind", 0, 4), ("off", 0, 0)])
def test_wound_penalties(pools, setting, rolls, offer):
    change(pools, wound_penalties=setting)
    pools.do("damage", patient="Bram", amount=4)
    assert (len(pools.rolled), pools["Bram"].penalty_offer) == (rolls, offer)


@pytest.mark.parametrize("rest", ["short_rest", "long_rest"])
def test_the_length_levels_and_healing_of_a_rest(t, rest):
    change(t, **{rest: "10 minutes", f"{rest}_levels": 4, f"{rest}_heals": 7})
    t.edit("Bram", exhaustion=5, ailment_damage=2)
    t.do(rest, characters=["Bram"])
    assert (t.time, t.sheet("Bram", "exhaustion", "wound_damage", "ailment_damage")) == (600, (1, 83, 2))


def test_short_rests_allowed(t):
    change(t, short_rests=1)
    t.do("short_rest", characters=["Bram"])
    t.refused("cooldown", "short_rest", characters=["Bram"])


def test_shared_sup_is_the_player_characters_alone(t):
    t.add("Cy")
    t.add("Guard", npc=True)
    t.hurt("Bram", 10)
    t.cannot("supplies", "first_aid", healer="Cy", treat="stabilize")
    change(t, shared_sup=True)
    t.cannot("supplies", "first_aid", healer="Guard", treat="stabilize")
    t.treat("first_aid", healer="Cy", treat="stabilize")
    assert t["Mira"].sup == 4


def test_a_net_hit_may_be_a_tenth_rounded_up_for_ailments_and_powers(t):
    change(t, net_hit="tenth")
    t.add("Cy", max_health=31)
    t.infect("Cy", PLAGUE)
    t.advance("1 day", {"Cy:mortality": pool(3, 5), "Cy:save": pool(0, 3)})
    assert t["Cy"].ailment_damage == 12
    t.treat("use_power", {"Mira:check": pool(2, 4)}, patient="Cy", power="Convalescent Care")
    assert t["Cy"].ailment_damage == 4


def test_a_transmission_roll_each(t):
    change(t, transmission="each")
    t.do("expose", patients=["Mira", "Bram"], ailment=FOOD)
    assert t.rolled == [f"{FOOD}:transmission", "Mira:resist", f"{FOOD}:transmission", "Bram:resist"]


def test_convalescent_care_for_the_trained(t):
    t.hurt("Bram", 1, kind="ailment")
    t.cannot("untrained", "use_power", healer="Bram", power="Convalescent Care")
    t.treat("use_power", {"Mira:check": pool(0, 4)}, power="Convalescent Care")
    change(t, convalescent_care=False)
    t.cannot("untrained", "use_power", power="Convalescent Care")


@pytest.mark.parametrize("kind, damage", [("ailment", (0, 3)), ("wound", (3, 0))])
def test_staged_damage(t, kind, damage):
    change(t, staged_damage=kind)
    t.add_staged_ailment(stages=[{"damage": "3"}])
    t.infect("Mira", "Venom")
    assert t.sheet("Mira", "wound_damage", "ailment_damage") == damage
