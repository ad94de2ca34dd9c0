"""What remedies do (R1 to R5, R8)."""

import pytest

from rules.events import Treated
from tests.rules.table import PLAGUE, Table


def use(t, remedy, dice=None, **fields):
    return t.treat("use_remedy", dice, remedy=remedy, **fields)


def invent(t, name="Balm", count=None, **fields):
    t.do("add_remedy", name=name, **fields)
    t.do("give_remedy", character="Mira", remedy=name, **({"count": count} if count else {}))


def test_it_takes_time_and_is_paid_for_at_its_end_with_a_cooldown_from_its_start(t):
    invent(t, count=2, heals="1d6", takes="10 minutes", cooldown="1 hour")
    use(t, "Balm", wait=False)
    assert (t["Bram"].health, t["Mira"].stocks["Balm"].left) == (10, 2)
    t.advance("10 minutes", {"Bram:healing": [4]})
    assert (t["Bram"].health, t["Mira"].stocks["Balm"].left) == (14, 1)
    assert t.cannot("cooldown", "use_remedy", remedy="Balm").until == 3600


def test_one_that_is_called_off_costs_nothing(t):
    invent(t, count=1, heals="1d6", takes="10 minutes", cooldown="1 hour")
    use(t, "Balm", wait=False)
    t.do("cancel", character="Mira")
    use(t, "Balm", {"Bram:healing": [1]})
    assert t["Mira"].stocks["Balm"].left == 0


def test_one_roll_serves_all_its_patients_up_to_its_limit(t):
    invent(t, heals="2d6", patients=2)
    t.hurt("Mira", 5)
    t.add("Cat", hurt=1)
    t.refused("too_many", "use_remedy", remedy="Balm", healer="Mira", patients=["Bram", "Mira", "Cat"])
    t.do("use_remedy", {"Bram:healing": [3, 4]}, remedy="Balm", healer="Mira", patients=["Bram", "Mira"])
    assert (t["Bram"].health, t["Mira"].health, t.rolled) == (17, 30, ["Bram:healing"])


def test_one_for_its_user_serves_nobody_else(t):
    invent(t, heals="1", self_only=True)
    t.cannot("not_applicable", "use_remedy", remedy="Balm", override=True)


def test_level_mod_and_ranks_add_to_its_dice(pf):
    pf.do("add_remedy", name="Mend", rank=2, heals="1d6+mod+level", per_rank="1d4+1")
    pf.do("give_remedy", character="Mira", remedy="Mend", rank=4, mod=5)
    use(pf, "Mend", {"Bram:healing": [6, 1, 2]})
    assert pf["Bram"].health == 20 + 9 + 5 + 3 + 2 and pf.events(Treated)[0].rank == 4
    pf.cannot("invalid", "use_remedy", remedy="Mend", rank=1)
    pf.cannot("untrained", "use_remedy", remedy="Mend", rank=3)


def test_it_heals_only_its_kind_of_damage(t):
    invent(t, heals="20", heals_kind="ailment")
    t.cannot("not_applicable", "use_remedy", remedy="Balm")
    t.hurt("Bram", 4, kind="ailment")
    use(t, "Balm")
    assert t.sheet("Bram", "wound_damage", "ailment_damage") == (90, 0)


def test_it_revives_within_its_time_and_then_heals(pf):
    invent(pf, revives_within="1 minute", heals="5")
    pf.do("set_status", patient="Bram", status="dead")
    pf.advance("1 minute")
    use(pf, "Balm")
    assert (*pf.sheet("Bram", "status", "health"), pf.conditions("Bram")) == ("alive", 6, {"wounded": 1})
    pf.do("set_status", patient="Bram", status="dead")
    pf.advance("66 seconds")
    pf.cannot("not_applicable", "use_remedy", remedy="Balm")


def test_stabilizing_and_healing_at_once_wound_only_once(pf):
    invent(pf, stabilizes=True, stops_bleeding=True, heals="3")
    pf.do("bleed", patient="Bram", damage="1d6")
    pf.hurt("Bram", 20)
    use(pf, "Balm")
    assert (*pf.sheet("Bram", "health", "bleeds"), pf.conditions("Bram")) == (3, [], {"wounded": 1})


def test_the_higher_temporary_health_stays_for_its_time(t):
    invent(t, temp_health="1d8", temp_health_lasts="1 hour")
    use(t, "Balm", {"Bram:healing": [6]})
    t.advance("30 minutes")
    use(t, "Balm", {"Bram:healing": [2]})
    assert t["Bram"].temp_health == 6
    t.advance("30 minutes")
    assert t["Bram"].temp_health == 0


def test_it_lowers_all_that_it_names_or_the_one_that_is_picked(t):
    lowers = {"exhaustion": 1, "dazzled": 1}
    invent(t, lowers=lowers)
    invent(t, "Salt", lowers=lowers, one_of=True)
    t.edit("Bram", exhaustion=3)
    t.do("set_condition", patient="Bram", condition="dazzled", value=2)
    t.cannot("invalid", "use_remedy", remedy="Salt")
    use(t, "Salt", condition="exhaustion")
    assert (t["Bram"].exhaustion, t.conditions("Bram")) == (2, {"dazzled": 2})
    use(t, "Balm")
    assert (t["Bram"].exhaustion, t.conditions("Bram")) == (1, {"dazzled": 1})


def test_what_would_do_nothing_is_refused_and_an_override_spends_it(t):
    invent(t, count=1, stabilizes=True)
    t.cannot("not_applicable", "use_remedy", remedy="Balm")
    use(t, "Balm", override=True)
    assert t["Mira"].stocks["Balm"].left == 0


def test_it_ends_the_one_case_that_is_named(pf):
    invent(pf, ends=["poison"])
    for name in ("Asp", "Toad"):
        pf.add_staged_ailment(name)
        pf.infect("Bram", name)
    pf.cannot("invalid", "use_remedy", remedy="Balm")
    use(pf, "Balm", ailment="Toad")
    assert pf.ailments("Bram") == ["Asp"]


def test_ending_a_pool_case_needs_a_diagnosis_and_a_cure(t):
    invent(t, ends=["disease"])
    t.add_pool_ailment(curable=False)
    for name in (PLAGUE, "Rot"):
        t.infect("Bram", name)
    t.cannot("undiagnosed", "use_remedy", remedy="Balm", ailment=PLAGUE)
    for name in (PLAGUE, "Rot"):
        t.treat("diagnose", {"Mira:check": [{"hits": 4}]}, ailment=name, bonus=9)
    t.cannot("incurable", "use_remedy", remedy="Balm", ailment="Rot")
    use(t, "Balm", ailment=PLAGUE)
    assert t.ailments("Bram") == ["Rot"]


def test_each_remedy_lowers_a_case_once_and_the_lower_stage_is_entered(pf):
    stages = [{"duration": "1 day", "damage": "1"}, {"duration": "1 day", "damage": "2"}, {"duration": "1 day"}]
    pf.add_staged_ailment(stages=stages)
    pf.infect("Bram", "Venom")
    pf.do("edit_case", patient="Bram", ailment="Venom", stage=3)
    health = pf["Bram"].health
    for name in ("Balm", "Salt", "Tea"):
        invent(pf, name, lowers_stage=["poison"])
    use(pf, "Balm")
    assert (pf.stage(), pf["Bram"].health) == (2, health - 2)
    pf.cannot("not_applicable", "use_remedy", remedy="Balm")
    use(pf, "Salt")
    pf.cannot("not_applicable", "use_remedy", remedy="Tea")


def test_an_ailment_that_needs_a_thing_yields_only_with_it(pf):
    invent(pf, ends=["poison"])
    pf.add_staged_ailment(needs="moon silver")
    pf.infect("Bram", "Venom")
    pf.cannot("equipment", "use_remedy", remedy="Balm")
    pf.edit("Mira", equipment=["moon silver"])
    use(pf, "Balm")
    assert not pf.ailments("Bram")


@pytest.mark.parametrize(("die", "caught"), [(10, False), (9, True)])
def test_of_one_type_of_ward_only_the_best_counts(pf, die, caught):
    pf.add_staged_ailment()
    wards = [(2, "item", None), (4, "item", None), (1, None, None), (9, None, "will")]
    pf.edit("Bram", wards=[{"against": ["poison"], "bonus": n, "type": type, "save": save} for n, type, save in wards])
    pf.do("expose", {"Bram:save": [die]}, patient="Bram", ailment="Venom")
    assert bool(pf.ailments("Bram")) == caught


def test_a_ward_adds_dice_to_a_pool_until_it_ends(pools):
    pools.add_pool_ailment()
    invent(pools, ward={"against": ["disease"], "bonus": 2, "lasts": "1 hour"})
    use(pools, "Balm")
    for size in (5, 3):
        pools.do("expose", {"Bram:resist": [6] * size}, patient="Bram", ailment="Rot")
        pools.advance("2 days")


@pytest.mark.parametrize(
    ("dice", "health"),
    [
        ({"Mira:check": [12], "Bram:healing": [3]}, 15),
        ({"Mira:check": [20], "Bram:healing": [3, 4]}, 19),
        ({"Mira:check": [11]}, 10),
        ({"Mira:check": [2], "Bram:damage": [4]}, 6),
    ],
)
def test_a_check_decides_and_it_is_paid_for_whatever_comes(t, dice, health):
    invent(t, count=2, heals="1d6+2", check={"dc": 12, "botch": "1d4"}, cooldown="1 day")
    use(t, "Balm", dice)
    assert (t["Bram"].health, t["Mira"].stocks["Balm"].left) == (health, 1)
    t.cannot("cooldown", "use_remedy", remedy="Balm")


@pytest.mark.parametrize(("hits", "health"), [(2, 8), (1, 5)])
def test_in_dice_pool_a_check_is_a_number_of_hits(pools, hits, health):
    invent(pools, heals="3", check={"hits": 2})
    pools.hurt("Bram", 5)
    use(pools, "Balm", {"Mira:check": [{"hits": hits}]})
    assert pools["Bram"].health == health


@pytest.mark.parametrize(
    ("rules", "remedy", "rank", "dice", "healed"),
    [
        ("pf2e", "Heal", 3, [1, 1, 1], 27),
        ("pf2e", "Soothe", 2, [10, 1], 19),
        ("pf2e", "Lay on Hands", 3, [], 18),
        ("pf2e", "Healing Potion (Major)", None, [1] * 8, 38),
        ("pf2e", "Elixir of Life (True)", None, [1] * 10, 37),
        ("dnd5e", "Cure Wounds", 2, [1] * 4, 7),
        ("dnd5e_2014", "Cure Wounds", 2, [1] * 2, 5),
        ("dnd5e", "Mass Healing Word", 4, [1] * 3, 6),
        ("dnd5e_2014", "Mass Cure Wounds", 6, [1] * 4, 7),
        ("dnd5e", "Potion of Healing (Supreme)", None, [1] * 10, 30),
    ],
)
def test_the_starters_numbers(rules, remedy, rank, dice, healed):
    t = Table(rules)
    t.add("Mira")
    t.add("Bram", max_health=100, hurt=99)
    t.do("give_remedy", character="Mira", remedy=remedy, rank=rank, mod=3)
    use(t, remedy, {"Bram:healing": dice})
    assert t["Bram"].health == 1 + healed


def test_a_remedy_of_the_gms_takes_the_place_of_a_starter_that_is_held(pf):
    pf.do("give_remedy", character="Mira", remedy="Heal")
    pf.do("edit_remedy", name="Heal", heals="30")
    use(pf, "Heal")
    assert pf["Bram"].health == 50
