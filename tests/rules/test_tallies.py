import pytest

from tests.rules.table import Table


def table(rules="standard", **bram):
    t = Table(rules)
    t.add("Bram", 60, **bram)
    return t


def test_setting_health_makes_up_wounds_first_and_rolls_nothing():
    t = table(hurt=20)
    t.hurt("Bram", 10, kind="ailment")
    for health, damage in ((45, (5, 10)), (56, (0, 4)), (6, (50, 4))):
        t.do("set_health", patient="Bram", health=health)
        assert (t.sheet("Bram", "wound_damage", "ailment_damage"), t.rolled) == (damage, [])
    assert "at most 60" in t.refused("invalid", "set_health", patient="Bram", health=61).message


def test_setting_health_fells_and_raises_and_spares_temporary_health():
    t = table("pf2e", temp_health=5)
    t.do("set_health", patient="Bram", health=0)
    assert t.sheet("Bram", "status", "temp_health") == ("dying", 5)
    t.do("set_health", patient="Bram", health=9)
    assert t.sheet("Bram", "status", "health") == ("alive", 9)


def test_the_higher_temporary_health_stays():
    t = table("pf2e")
    for amount, left in ((10, 10), (3, 10), (12, 12)):
        t.do("give_temp_health", patient="Bram", amount=amount)
        assert t["Bram"].temp_health == left
    t.do("give_temp_health", {"Bram:healing": [8, 7]}, patient="Bram", roll="2d8")
    assert t["Bram"].temp_health == 15


@pytest.mark.parametrize("tally", ["exhaustion", "sup", "wound_penalties"])
def test_a_tally_moves_from_where_it_is(tally):
    t = table()
    for change, value in (({"by": 2}, 2), ({"by": 2}, 4), ({"by": -1}, 3), ({"to": 1}, 1)):
        t.do("change_tally", patient="Bram", tally=tally, **change)
        assert getattr(t["Bram"], tally) == value
    code = "supplies" if tally == "sup" else "not_applicable"
    assert "has only 1" in t.refused(code, "change_tally", patient="Bram", tally=tally, by=-2).message


@pytest.mark.parametrize("change", [{}, {"by": 0}, {"by": 1, "to": 1}, {"by": 100}])
def test_a_tally_needs_one_change_within_its_limit(change):
    table().refused("invalid", "change_tally", patient="Bram", tally="exhaustion", **change)


def test_shared_supplies_are_taken_from_the_party():
    t = table(sup=1)
    t.add("Mira", sup=4)
    t.do("change_settings", settings={"shared_sup": True})
    t.do("change_tally", patient="Bram", tally="sup", by=-3)
    assert (t["Bram"].sup, t["Mira"].sup) == (0, 2)


def test_a_condition_moves_from_the_value_that_it_shows():
    t = table("pf2e")
    t.do("set_condition", patient="Bram", condition="sickened", value=2, duration="1 hour")
    t.refused("not_applicable", "change_condition", patient="Bram", condition="sickened", by=-1)
    t.do("change_condition", patient="Bram", condition="sickened", by=1)
    assert t.conditions("Bram") == {"sickened": 3}
    t.do("change_condition", patient="Bram", condition="sickened", by=-3)
    assert t.conditions("Bram") == {}
