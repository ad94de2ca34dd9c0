"""What a campaign can change of the built-in actions, and that odds and Patch up follow (R7)."""

import pytest

from rules.care import advice
from rules.state import Treatment

TIERS = [{"dc": 10, "ranks": 1, "extra": 0}, {"dc": 12, "ranks": 2, "extra": 20}, {"dc": 14, "ranks": 3, "extra": 90}]


def rule(t, **settings):
    t.do("change_settings", settings=settings)


def test_treat_wounds_has_the_tables_time_cooldown_dice_and_tiers(pf):
    rule(pf, treat_wounds_takes="1 minute", treat_wounds_cooldown="5 minutes", treat_wounds_dice="1d4+1")
    rule(pf, treat_wounds_tiers=TIERS)
    best = advice.best_healer(pf.game, [pf["Mira"]], pf["Bram"], Treatment("treat_wounds"))
    assert (best.visit.treatment.dc, best.odds.success) == (12, pytest.approx(0.95))
    pf.cannot("invalid", "treat_wounds", dc=15)
    pf.cannot("untrained", "treat_wounds", dc=14)
    pf.treat("treat_wounds", {"Mira:check": [12], "Bram:healing": [2, 3]}, dc=12)
    assert (pf["Bram"].health, pf.time) == (46, 60)
    assert pf.cannot("cooldown", "treat_wounds").until == 300


def test_patch_up_follows_them(pf):
    rule(pf, treat_wounds_takes="1 minute", treat_wounds_cooldown="5 minutes", treat_wounds_dice="1d1+19")
    rule(pf, treat_wounds_tiers=TIERS)
    pf.do("patch_up", {"Mira:check": [5, 5]})
    assert (pf["Bram"].health, pf.time) == (100, 360)


def test_battle_medicines_cooldown(pf):
    pf.edit("Mira", feats=["battle-medicine"])
    rule(pf, battle_medicine_cooldown="2 hours")
    pf.treat("battle_medicine", {"Mira:check": [5]})
    assert pf.cannot("cooldown", "battle_medicine").until == 7200


@pytest.mark.parametrize(("die", "status"), [(7, "stable"), (6, "dying")])
def test_first_aids_dc(t, die, status):
    rule(t, stabilize_dc=7)
    t.hurt("Bram", 10)
    t.treat("first_aid", {"Mira:check": [die]}, treat="stabilize")
    assert t["Bram"].status == status


def test_the_dying_value_that_kills(t):
    rule(t, dies_at=2)
    t.hurt("Bram", 10)
    t.hurt("Bram", 1)
    assert t["Bram"].dead


def test_an_action_that_is_off_is_refused_even_with_an_override(t):
    rule(t, actions_off=["treat_wounds"])
    t.cannot("not_applicable", "treat_wounds", override=True)
    t.refused("not_applicable", "patch_up")
    assert "treat_wounds" not in [one.action for one in advice.treatments_for(t.game, t["Bram"])]
