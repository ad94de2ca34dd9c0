"""An action's odds, against icepool and against the real action played with every face."""

from collections import Counter
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import chances
from rules.care.odds import odds
from rules.commands import parse
from rules.dice.checks import RESULTS, Check, Checks
from rules.dice.expressions import Expression
from rules.settings import Settings
from tests.rules.table import PLAGUE, TOOLS, Table

pytestmark = pytest.mark.once


def odds_of(t, do, **fields):
    return odds(parse({"do": do, "healer": "Mira", "patient": "Bram", **fields}).visit(t.game))


@given(
    dc=st.integers(0, 40),
    bonus=st.integers(-5, 25),
    advantage=st.integers(-2, 2),
    setting=st.sampled_from(["extra_d20", "two_a_level", "highest_d6"]),
    risky=st.booleans(),
)
def test_a_checks_results_against_every_throw(dc, bonus, advantage, setting, risky):
    check = Check(dc, bonus, advantage, success_is_critical=risky)
    throw, counts = Checks().throw(check, setting), Counter()
    for d20s in product(range(1, 21), repeat=throw.d20s):
        natural = max(d20s) if advantage > 0 else min(d20s)
        for d6s in product(range(1, 7), repeat=throw.d6s):
            counts[Checks().result(check, natural + throw.bonus + throw.sign * max(d6s, default=0), natural)] += 1
    expected = {result: counts[result] / counts.total() for result in RESULTS}
    assert chances.results(check, Checks(), Settings(advantage=setting)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("attack, defence, sides, hit_on", [(12, 12, 6, 5), (5, 0, 10, 7), (0, 3, 6, 5), (3, 7, 4, 2)])
def test_net_hits_against_icepool(attack, defence, sides, hit_on):
    hit = icepool.d(sides).map(lambda face: int(face >= hit_on))
    net = (attack @ hit - defence @ hit).clip(0, None)
    found = chances.net_hits(attack, defence, Settings(pool_sides=sides, hit_on=hit_on))
    assert found == pytest.approx([net.probability(hits) for hits in range(attack + 1)], abs=1e-12)


def test_totals_stop_at_nothing():
    found = Counter()
    for total, chance in chances.totals(Expression.parse("2d4+1d6-5")):
        found[total] += chance
    expected = (2 @ icepool.d4 + icepool.d6 - 5).clip(0, None)
    assert found == pytest.approx({total: expected.probability(total) for total in expected})


def test_healing_stops_at_the_wounds_and_a_botch_at_the_last_point():
    t = Table()
    t.add("Mira", medicine_ranks=2, medicine_bonus=7, equipment=TOOLS)
    t.add("Bram", hurt=22)
    t.hurt("Bram", 5, kind="ailment")
    healed = [float((count @ icepool.d8 + 10).clip(None, 22).mean()) for count in (4, 2)]
    found = odds_of(t, "treat_wounds", dc=20)
    assert list(found.chances.values()) == pytest.approx([0.05, 0.35, 0.45, 0.15])
    assert found.expected_change == pytest.approx(0.05 * healed[0] + 0.35 * healed[1] + 0.45 * 4 - 0.15 * 21 / 8)
    assert found.drop == pytest.approx(0.15 * 6 / 8)


@pytest.mark.parametrize("sheet, wounded", [({}, 0), ({"npc": True}, 0), ({"temp_health": 2}, 0), ({}, 3)])
def test_risky_surgery_against_the_real_action(sheet, wounded):
    """Two wounds and the cut never come to more than 4d8+10 heals, so the healing dice make no difference."""
    t = Table("pf2e")
    t.add("Mira", medicine_ranks=2, medicine_bonus=30, equipment=TOOLS, feats=["risky-surgery"])
    t.add("Bram", max_health=7, hurt=2)
    t.edit("Bram", **sheet)
    t.do("set_condition", patient="Bram", condition="wounded", value=wounded)
    start, changes = t.game, []
    for cut in range(1, 9):
        t.game = start
        t.do("treat_wounds", {"Bram:damage": [cut]}, healer="Mira", patient="Bram", dc=20, risky_surgery=True)
        changes.append(t["Bram"].health - 5)
    t.game = start
    assert odds_of(t, "treat_wounds", dc=20, risky_surgery=True).expected_change == pytest.approx(sum(changes) / 8)


def test_a_pool_action_follows_the_dice_settings():
    t = Table("pool", pool_sides=10, hit_on=8)
    t.add("Mira", medicine_ranks=2, equipment=TOOLS)
    t.add("Bram")
    t.infect("Bram", PLAGUE)
    found = odds_of(t, "diagnose", ailment=PLAGUE, advantage=1)
    assert found.success == pytest.approx(1 - 0.7**6 - 6 * 0.3 * 0.7**5)
    assert (found.expected_hits, found.expected_change) == pytest.approx((1.8, 0))


def test_help_against_persistent_damage_has_the_odds_of_its_flat_check():
    t = Table("pf2e")
    t.add("Mira")
    t.add("Bram")
    t.do("bleed", patient="Bram", damage="1d6", type="fire")
    found = odds_of(t, "assist_recovery", type="fire")
    assert (found.success, found.chances["success"], found.chances["failure"]) == pytest.approx((0.55, 0.55, 0.45))
