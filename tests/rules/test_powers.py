"""P1 to P3."""

import pytest

from rules.time.durations import DAY, HOUR, WEEK
from tests.rules.table import FOOD, pool

FIELDS = ("wound_damage", "wound_penalties", "ailment_damage")


@pytest.mark.parametrize(
    "power, equipment, left, takes, cooldown",
    [
        ("Trauma Care", ["trauma_kit"], (1, 3, 3), 60, DAY),
        ("Surgery", ["Surgeon's Kit", "operating_place"], (3, 1, 3), 4 * HOUR, WEEK),
        ("Convalescent Care", ["healers_tools"], (3, 3, 1), HOUR, DAY),
    ],
)
def test_the_starting_powers(pools, power, equipment, left, takes, cooldown):
    pools.edit("Mira", equipment=equipment[1:])
    pools.cannot("not_applicable", "use_power", power=power)
    pools.edit("Bram", powers=[power], equipment=equipment, **dict.fromkeys(FIELDS, 3))
    pools.cannot("untrained", "use_power", power=power)
    pools.edit("Mira", powers=[power.upper()])
    pools.cannot("equipment", "use_power", power=power)
    pools.edit("Mira", equipment=equipment)
    pools.treat("use_power", {"Mira:check": pool(2, 6)}, power=power)
    assert (pools.sheet("Bram", *FIELDS), pools.time) == (left, takes)
    assert pools.cannot("cooldown", "use_power", healer="Bram", power=power).until == cooldown


def test_each_power_has_its_own_cooldown_and_healing_touch_waives_equipment(pools):
    pools.edit("Mira", equipment=[], powers=["Healing Touch", "Trauma Care", "Surgery"])
    pools.edit("Bram", wound_damage=2, wound_penalties=1)
    for power in ("Trauma Care", "Surgery"):
        pools.treat("use_power", {"Mira:check": pool(6, 6)}, power=power)
    assert pools.sheet("Bram", *FIELDS) == (0, 0, 0)


def test_healing_touch_waives_tools_but_not_sup(t):
    t.edit("Mira", equipment=[], powers=["Healing Touch"], sup=0)
    t.infect("Bram", FOOD)
    t.treat("treat_wounds", wait=False)
    t.do("cancel", character="Mira")
    t.cannot("supplies", "treat_poison", ailment=FOOD)


def test_the_gm_defines_and_renames_a_power(pools):
    pools.do("add_power", name="Hex", treats="wound damage")
    pools.edit("Mira", powers=["Hex"])
    pools.do("edit_power", power="hex", name="Mend")
    pools.hurt("Bram", 5)
    for _ in range(2):
        pools.treat("use_power", {"Mira:check": pool(2, 6)}, power="Mend")
    assert (pools["Bram"].wound_damage, pools.time) == (1, 0)
    pools.cannot("invalid", "use_power", power="Hex")
    for name in ("mend", "Healing Touch"):
        pools.refused("invalid", "add_power", name=name, treats="wound_damage")


@pytest.mark.parametrize("hits, status", [(1, "dying"), (2, "stable")])
def test_first_aid_in_pool(pools, hits, status):
    pools.hurt("Bram", 10)
    pools.edit("Mira", sup=5)
    pools.cannot("equipment", "first_aid", treat="stabilize")
    pools.edit("Mira", equipment=["trauma_kit"])
    pools.treat("first_aid", {"Mira:check": pool(0, 6)}, treat="stabilize")
    pools.cannot("cooldown", "first_aid", treat="stabilize")
    pools.advance("1 round")
    pools.treat("first_aid", {"Mira:check": pool(hits, 6)}, treat="stabilize")
    assert pools.sheet("Bram", "status", "exhaustion") == (status, 0)
    pools.advance("1 minute")
    assert pools["Bram"].dead is (status == "dying")
