"""Doses that are set aside, remedies that end only what they should, specifics, groups and brewing (R, M2 to M5)."""

import pytest

from rules.care import brewing, group_doses
from rules.events import StockChanged
from rules.time.durations import HOUR
from tests.rules.table import TOOLS, Table, pool

TEA, LILY = "Willow Bark Tea", "Lily Water"


@pytest.fixture
def t():
    t = Table()
    t.add("Mira", medicine_ranks=3, equipment=TOOLS)
    t.add("Bram")
    return t


@pytest.fixture
def town(t):
    t.add_pool_ailment(curable=False, difficulty=2)
    t.do("add_crowd", name="Villager", count=5, max_health=10)
    t.do("infect", group="Villager", count=4, ailment="Rot")
    t.treat("diagnose", {"Mira:check": pool(2, 6)}, patient="Villager 1", ailment="Rot")
    return t


def sick(t):
    return [member.name[-1] for member in t.game.cast.group("Villager") if member.cases]


def test_a_dose_that_is_being_given_cannot_be_handed_over(t):
    t.do("give_remedy", character="Mira", remedy=TEA, count=2)
    t.treat("use_remedy", remedy=TEA, wait=False)
    refusal = t.refused("supplies", "hand_over", character="Mira", receiver="Bram", stock=TEA, count=2)
    assert "besides what is being used right now" in refusal.message
    t.do("hand_over", character="Mira", receiver="Bram", stock=TEA.lower())
    t.advance("10 minutes")
    assert [t[name].stocks[TEA].left for name in ("Mira", "Bram")] == [0, 1]


def test_two_healers_cannot_both_use_the_last_dose_in_a_pack(t):
    t.add("Cob")
    t.do("add_remedy", name="Slow Salve", heals="1", takes="1 minute")
    t.do("give_remedy", character="Bram", remedy="Slow Salve", count=1)
    t.do("set_status", patient="Bram", status="stable")
    t.treat("use_remedy", remedy="Slow Salve", wait=False)
    t.cannot("untrained", "use_remedy", healer="Cob", remedy="Slow Salve")


def test_two_healers_cannot_both_use_the_partys_last_sup(t):
    t.do("change_settings", settings={"shared_sup": True})
    t.add("Cob", medicine_ranks=1, equipment=TOOLS, sup=1)
    t.infect("Bram", "Common Cold")
    t.treat("treat_disease", ailment="Common Cold", wait=False)
    t.cannot("supplies", "treat_disease", healer="Cob", ailment="Common Cold")


def test_a_journeys_cost_is_one_stock_whatever_the_letter_case(t):
    t.do("set_stock", character="Mira", stock="Rations", left=3)
    t.do("journey", days=2, characters=["Mira"], cost={"rations": 1, "RATIONS": 1})
    assert t.sheet("Mira", "exhaustion") == (1,) and t["Mira"].stocks["Rations"].left == 1


@pytest.mark.parametrize("kind, ailments", [("venom", []), ("disease", ["Blight"]), ("curse", ["Blight"])])
def test_ending_poisoned_ends_only_a_poison(kind, ailments):
    t = Table("dnd5e")
    t.add("Bram")
    t.do("add_ailment", name="Blight", kind=kind, dc=12, effect={"conditions": {"poisoned": 1}, "lasts": "1 week"})
    t.infect("Bram", "Blight")
    t.do("use_remedy", patient="Bram", remedy="Lesser Restoration")
    assert (t.ailments("Bram"), t.conditions("Bram")) == (ailments, {})


def test_cleanse_affliction_ends_a_curse_from_rank_4():
    t = Table("pf2e")
    t.add("Bram")
    t.add_staged_ailment("Hex", kind="curse")
    t.infect("Bram", "Hex")
    t.refused("not_applicable", "use_remedy", patient="Bram", remedy="Cleanse Affliction (Counteract)")
    t.do("use_remedy", patient="Bram", remedy="Cleanse Affliction (Counteract)", rank=4)
    assert t.ailments("Bram") == []


@pytest.mark.parametrize("rules, dice", [("dnd5e", [2, 1]), ("dnd5e_2014", [1, 2])])
def test_antitoxin_guards_as_its_edition_says(rules, dice):
    t = Table(rules)
    t.add("Bram")
    t.do("add_ailment", name="Stench", kind="other", dc=1, effect={"conditions": {"poisoned": 1}, "lasts": "1 hour"})
    t.do("add_ailment", name="Sting", kind="venom", dc=1, effect={"damage": "1"})
    t.do("use_remedy", patient="Bram", remedy="Antitoxin")
    for ailment, count in zip(("Stench", "Sting"), dice, strict=True):
        t.do("expose", {"Bram:save": [10] * count}, patients=["Bram"], ailment=ailment)


def test_first_aid_wakes_the_knocked_out_in_2024():
    t = Table("dnd5e")
    t.add("Mira")
    t.add("Bram")
    t.do("damage", patient="Bram", amount=30, nonlethal=True)
    t.treat("first_aid", {"Mira:check": [10]}, treat="stabilize")
    assert (t["Bram"].health, t.conditions("Bram")) == (1, {})


@pytest.mark.parametrize(
    "rules, settings",
    [
        ("pool", {"stabilize_dc": 12}),
        ("dnd5e", {"treat_wounds_dice": "1d4"}),
        ("standard", {"battle_medicine_cooldown": "none"}),
        ("pf2e", {"short_rest": "1 minute"}),
        ("pool", {"actions_off": ["treat_wounds"]}),
    ],
)
def test_a_setting_that_the_rule_set_does_not_use_is_refused(rules, settings):
    assert Table(rules).refused("invalid", "change_settings", settings=settings).fields.keys() == settings.keys()


def test_a_night_in_pathfinder_is_as_long_as_the_setting():
    t = Table("pf2e", long_rest="10 hours")
    t.add("Bram")
    t.do("long_rest", characters=["Bram"])
    assert t.time == 10 * HOUR


def test_a_groups_dose_takes_its_time_once_and_rolls_for_each(town):
    town.do("add_remedy", name=LILY, cures=["Rot"], takes="1 hour", cooldown="1 day", check={"dc": 10})
    town.do("give_remedy", character="Mira", remedy=LILY, count=3)
    town.hurt("Villager 4", 2)
    reach = group_doses.reach(town.game, town["Mira"], town.game.remedy_number(LILY), "Villager")
    assert (reach.could_help, reach.reached) == (4, 3)
    town.do("use_remedy", {"Mira:check": [15, 3, 15]}, healer="Mira", group="Villager", remedy=LILY)
    assert (town.time, sick(town)) == (HOUR, ["1", "3"])
    assert [event.by for event in town.events(StockChanged)] == [-3]
    town.refused("supplies", "use_remedy", healer="Mira", group="Villager", remedy=LILY)


def test_whoever_recovers_while_a_group_is_dosed_costs_nothing(town):
    town.do("add_remedy", name=LILY, cures=["Rot"], takes="1 hour")
    town.do("give_remedy", character="Mira", remedy=LILY, count=9)
    town.do("use_remedy", healer="Mira", group="Villager", remedy=LILY, wait=False)
    town.do("end_case", patient="Villager 2", ailment="Rot")
    town.advance("1 hour")
    assert (sick(town), town["Mira"].stocks[LILY].left) == ([], 6)
    town.refused("not_applicable", "use_remedy", healer="Mira", group="Villager", remedy=LILY)


def test_a_second_round_of_wards_goes_to_those_without_one(town):
    town.do("add_remedy", name="Posy", ward={"ailments": ["Rot"], "bonus": 1, "lasts": "1 week"})
    for _ in range(2):
        town.do("give_remedy", character="Mira", remedy="Posy", count=2)
        town.do("use_remedy", healer="Mira", group="Villager", remedy="Posy")
    assert [len(member.effects) for member in town.game.cast.group("Villager")] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("fields, ailments", [({"cures": ["Ague"]}, ["Rot"]), ({"ends": ["disease"]}, [])])
def test_a_mistaken_remedy_is_paid_for_and_works_only_if_it_fits_the_truth(t, fields, ailments):
    t.add_pool_ailment("Ague", dc=5)
    t.add_pool_ailment("Rot", dc=30, mistaken_for="Ague")
    t.infect("Bram", "Rot")
    t.do("add_remedy", name=LILY, check={"dc": "ailment"}, **fields)
    t.do("give_remedy", character="Mira", remedy=LILY, count=1)
    t.treat("diagnose", {"Mira:check": pool(0, 6)}, ailment="Rot")
    t.treat("use_remedy", {"Mira:check": [5]}, remedy=LILY)
    assert t.game.dice.rolls[0].target == 5
    assert (t.ailments("Bram"), t["Mira"].stocks[LILY].left) == (ailments, 0)


def test_brewing_sets_its_ingredients_aside_and_a_cancelled_brew_costs_nothing(t):
    t.do("add_remedy", name=LILY, heals="1", recipe={"needs": {"marsh lily": 2}, "takes": "1 hour", "makes": 3})
    t.do("set_stock", character="Mira", stock="Marsh Lily", left=5)
    assert brewing.most_batches(t.game, t["Mira"], t.game.remedy_number(LILY)) == 2
    t.refused("equipment", "brew", healer="Bram", remedy=LILY)
    t.refused("not_applicable", "brew", healer="Mira", remedy=TEA)
    t.do("brew", healer="Mira", remedy=LILY, batches=2, wait=False)
    t.refused("supplies", "hand_over", character="Mira", receiver="Bram", stock="Marsh Lily", count=2)
    t.do("cancel", character="Mira")
    t.do("brew", healer="Mira", remedy=LILY, batches=2)
    assert {name: stock.left for name, stock in t["Mira"].stocks.items()} == {"Marsh Lily": 1, LILY: 6}
    t.hurt("Bram", 1)
    t.treat("use_remedy", remedy=LILY)
    assert t["Mira"].stocks[LILY].left == 5
