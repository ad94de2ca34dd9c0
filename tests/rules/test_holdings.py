"""Who holds a remedy, what it costs, and how stocks refill (R6)."""

import pytest

from tests.rules.table import Table

POTION = "Healing Potion (Minor)"


def stock(t, name, left, **fields):
    t.do("set_stock", character="Mira", stock=name, left=left, **fields)


def left(t):
    return [one.left for one in t["Mira"].stocks.values()]


def test_the_lowest_rank_that_can_be_paid_for_is_used(pf):
    for rank in (2, 1):
        stock(pf, f"Rank {rank}", 1)
        pf.do("give_remedy", character="Mira", remedy="Heal", rank=rank, stock=f"Rank {rank}")
    pf.treat("use_remedy", {"Bram:healing": [1]}, remedy="Heal")
    pf.treat("use_remedy", {"Bram:healing": [1, 1]}, remedy="Heal")
    pf.cannot("supplies", "use_remedy", remedy="Heal")
    assert (pf["Bram"].health, left(pf)) == (47, [0, 0])


def test_remedies_share_a_stock_each_at_its_cost(pf):
    stock(pf, "Mana", 5)
    pf.do("give_remedy", character="Mira", remedy="Heal", stock="Mana", cost=3)
    pf.do("give_remedy", character="Mira", remedy="Soothe", stock="Mana")
    pf.treat("use_remedy", remedy="Heal")
    pf.cannot("supplies", "use_remedy", remedy="Heal")
    pf.treat("use_remedy", remedy="Soothe")
    assert left(pf) == [1]


def test_a_holder_has_dice_of_their_own(pf):
    pf.do("give_remedy", character="Mira", remedy="Heal", rank=2, heals="1d10+8", per_rank="1d10+8")
    pf.treat("use_remedy", {"Bram:healing": [10, 10]}, remedy="Heal")
    assert pf["Bram"].health == 56


def test_a_pool_costs_what_it_heals_and_nothing_for_the_dead(t):
    t.do("add_remedy", name="Hands", point_for_point=True, patients=2)
    stock(t, "Pool", 50)
    t.do("give_remedy", character="Mira", remedy="Hands", stock="Pool")
    t.cannot("supplies", "use_remedy", remedy="Hands", amount=51)
    t.treat("use_remedy", remedy="Hands", amount=6)
    t.add("Cat", hurt=4)
    t.add("Rat", npc=True, hurt=30)
    t.do("use_remedy", remedy="Hands", healer="Mira", patients=["Rat", "Cat"], amount=9)
    assert (t["Cat"].health, left(t)) == (30, [40])
    t.treat("use_remedy", remedy="Hands")
    assert (t["Bram"].health, left(t)) == (56, [0])


@pytest.mark.parametrize(("rest", "after"), [("short_rest", [0, 0, 2]), ("long_rest", [0, 2, 2])])
def test_rests_refill(t, rest, after):
    for refills in (None, "long_rest", "short_rest"):
        stock(t, str(refills), 0, max=2, refills=refills)
    t.do(rest, characters=["Mira"])
    assert left(t) == after


def test_the_clock_refills_one_at_a_time_from_when_it_fell(t):
    stock(t, "Focus", 3, refills="10 minutes")
    t.advance("7 minutes")
    t.do("change_stock", patient="Mira", stock="Focus", by=-1)
    t.advance("9 minutes")
    t.do("change_stock", patient="Mira", stock="Focus", by=-2)
    for by, count in (("1 minute", 1), ("9 minutes", 1), ("1 minute", 2), ("1 day", 3)):
        t.advance(by)
        assert left(t) == [count]


def test_an_override_or_the_gm_pays_nothing(t):
    t.do("add_remedy", name="Balm", heals="5", check={"dc": 10}, takes="1 hour", cooldown="1 day")
    t.cannot("untrained", "use_remedy", remedy="Balm")
    t.treat("use_remedy", {"Mira:check": [10]}, remedy="Balm", override=True)
    t.do("give_remedy", character="Bram", remedy="Balm", count=1)
    t.do("use_remedy", remedy="Balm", patient="Bram")
    assert (t["Bram"].health, t["Bram"].stocks["Balm"].left, t.time, t.rolled) == (20, 1, 3600, [])


def test_the_sickened_cannot_swallow(pf):
    pf.do("give_remedy", character="Mira", remedy=POTION, count=1)
    pf.do("set_condition", patient="Bram", condition="sickened")
    pf.cannot("not_applicable", "use_remedy", remedy=POTION)
    pf.treat("use_remedy", {"Bram:healing": [8]}, remedy=POTION, override=True)
    assert (pf["Bram"].health, left(pf)) == (28, [0])


def test_camp_refills_where_there_are_no_rests():
    t = Table("pool")
    t.add("Mira", stocks={"Prayers": {"left": 0, "max": 2, "refills": "long_rest"}})
    t.do("camp")
    assert left(t) == [2]
