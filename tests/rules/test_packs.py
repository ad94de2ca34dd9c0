"""Using the loot of someone who can't act (R6)."""

import pytest


@pytest.fixture
def down(t):
    t.do("add_remedy", name="Balm", heals="4")
    t.do("give_remedy", character="Bram", remedy="Balm", count=2)
    t.do("set_status", patient="Bram", status="stable")
    return t


def test_their_own_stock_pays(down):
    down.treat("use_remedy", remedy="Balm")
    assert (down["Bram"].health, down["Bram"].stocks["Balm"].left, down["Mira"].stocks) == (4, 1, {})
    down.cannot("untrained", "use_remedy", remedy="Balm")  # he is awake again


def test_a_user_who_has_one_spends_that_first(down):
    down.do("give_remedy", character="Mira", remedy="Balm", count=1)
    down.treat("use_remedy", remedy="Balm")
    assert [down[name].stocks["Balm"].left for name in ("Mira", "Bram")] == [0, 2]


def test_they_still_pay_if_they_wake_before_it_is_done(down):
    down.do("edit_remedy", name="Balm", takes="10 minutes")
    down.treat("use_remedy", remedy="Balm", wait=False)
    down.do("heal", patient="Bram", amount=1)
    down.advance("10 minutes")
    assert (down["Bram"].health, down["Bram"].stocks["Balm"].left) == (5, 1)


@pytest.mark.parametrize("stock", [{"left": 2, "refills": "long rest"}, {"left": 0}])
def test_what_refills_or_is_used_up_is_not_to_be_had(down, stock):
    down.do("set_stock", character="Bram", stock="Balm", **stock)
    down.cannot("untrained", "use_remedy", remedy="Balm")
