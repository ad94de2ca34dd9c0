"""Patching up with remedies, several healers, a time limit and Hit Dice (O3, G7)."""

import pytest

from rules.events import Treated
from tests.rules.table import TOOLS, Table


def done(t):
    return [(event.who.name, event.subject or event.action, event.patients[0].name) for event in t.events(Treated)]


def potions(t, holder="Mira", count=9):
    if "Tonic" not in [one.name for one in t.game.remedies.values()]:
        t.do("add_remedy", name="Tonic", heals="30")
    t.do("give_remedy", character=holder, remedy="Tonic", count=count)


def test_it_waits_for_what_the_clock_refills(pf):
    pf.edit("Mira", equipment=[], stocks={"Focus": {"left": 1, "refills": "10 minutes"}})
    pf.do("give_remedy", character="Mira", remedy="Lay on Hands", rank=4, stock="Focus")
    pf.do("patch_up")
    assert (pf["Bram"].health, pf.time, pf.game.halt) == (100, 1800, None)


def test_it_spends_nothing_else_unless_named_and_then_first(pf):
    potions(pf)
    pf.do("patch_up", within="10 minutes")
    assert done(pf) == [("Mira", "treat_wounds", "Bram")]
    pf.do("patch_up", spend=["Tonic"])
    assert {what for _, what, _ in done(pf)} == {"Tonic"} and pf.time == 600


def test_a_named_stock_is_that_holders_alone(pf):
    potions(pf)
    potions(pf, "Bram")
    pf.refused("invalid", "patch_up", stocks={"Bram": ["Gold"]})
    pf.do("patch_up", stocks={"bram": ["tonic"]})
    assert [pf[name].stocks["Tonic"].left for name in ("Mira", "Bram")] == [9, 6]


def test_the_most_wounded_comes_first_and_a_tie_goes_to_the_oldest(pf):
    pf.add("Cat", max_health=100, hurt=80)
    pf.add("Dov", max_health=100, hurt=81)
    pf.do("patch_up", {"Mira:check": [10, 10, 10]}, within="30 minutes")
    assert [patient for *_, patient in done(pf)] == ["Dov", "Bram", "Cat"]


def test_it_starts_nothing_that_would_end_after_its_limit(pf):
    pf.do("patch_up", {"Mira:check": [10]}, within="69 minutes")
    assert len(done(pf)) == 1 and pf["Mira"].treatment is None and pf.game.halt == "gave_up"


def test_it_never_tries_what_is_expected_to_harm(t):
    t.edit("Mira", medicine_bonus=-20)
    t.do("patch_up")
    assert not done(t) and t.game.halt == "gave_up"


def test_it_is_refused_with_nobody_wounded_or_nobody_to_heal(pf):
    pf.refused("untrained", "patch_up", healers=["Bram"])
    pf.refused("not_applicable", "patch_up", patients=["Mira"])


@pytest.mark.parametrize("hurt", [[60], [60, 40], [30, 30, 30, 30]])
def test_a_weaker_second_healer_is_never_slower(hurt):
    def took(*healers):
        t = Table("pf2e", treat_wounds_dice="1d1+9")
        sure = {"equipment": TOOLS, "medicine_ranks": 1, "medicine_bonus": 60}
        t.add("Wes", **sure)
        t.add("Mira", feats=["continual-recovery"], **sure)
        for number, amount in enumerate(hurt):
            t.add(f"P{number}", max_health=100, hurt=amount)
        t.do("patch_up", {f"{name}:check": [{"total": 70}] * 30 for name in healers}, healers=list(healers))
        return t.time

    assert took("Wes", "Mira") <= took("Mira")


@pytest.mark.parametrize(("careful", "dc"), [(False, 20), (True, 15)])
def test_the_careful_take_the_safest_dc_for_someone_down(t, careful, dc):
    t.edit("Mira", medicine_ranks=2, medicine_bonus=5)
    t.do("set_status", patient="Bram", status="stable")
    t.do("patch_up", {"Mira:check": [15]}, careful=careful, within="10 minutes")
    assert t.events(Treated)[0].roll.target == dc


def test_dice_pool_patches_up_only_with_remedies(pools):
    pools.hurt("Bram", 5)
    pools.refused("not_applicable", "patch_up")
    pools.do("add_remedy", name="Song", heals="2", takes="1 minute", cooldown="1 hour")
    pools.do("give_remedy", character="Mira", remedy="Song")
    pools.do("patch_up")
    assert (pools["Bram"].health, pools.time) == (10, 2 * 3600 + 60)


def test_fifth_edition_spends_hit_dice_after_remedies_while_there_is_room():
    t = Table("dnd5e")
    t.add("Mira")
    t.add("Bram", max_health=100, hurt=45, hit_dice={"d10": 5}, constitution=1)
    potions(t, count=1)
    t.do("patch_up", {"Bram:healing": [5, 2]}, spend=["Tonic"])
    assert (t["Bram"].wound_damage, t["Bram"].own["hit_dice_left"], t.time) == (6, {"d10": 3}, 3600)
