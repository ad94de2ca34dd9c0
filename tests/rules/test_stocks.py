"""Stocks, and who holds which remedies (R6)."""

import pytest

from tests.rules.table import Table

POTION = "Healing Potion (Minor)"


@pytest.fixture
def t():
    t = Table("pf2e")
    t.add("Mira")
    t.add("Bram", 100, hurt=80)
    return t


def left(t, stock, name="Mira"):
    return t[name].stocks[stock].left


def test_a_count_adds_to_a_stock_named_after_the_remedy(t):
    t.do("give_remedy", character="Mira", remedy=POTION.lower(), count=2)
    t.do("give_remedy", character="Mira", remedy=POTION, count=1)
    t.treat("use_remedy", {"Bram:healing": [5]}, remedy=POTION)
    t.do("long_rest", characters=["Mira"])
    assert (left(t, POTION), len(t["Mira"].remedies)) == (2, 1)


def test_remedies_share_a_stock_and_an_empty_one_is_refused(t):
    t.do("set_stock", character="Mira", stock="Slots", left=3, refills="long_rest")
    t.do("give_remedy", character="Mira", remedy="Heal", stock="slots", cost=2)
    t.do("give_remedy", character="Mira", remedy="Soothe", stock="Slots")
    t.treat("use_remedy", remedy="Heal")
    t.cannot("supplies", "use_remedy", remedy="Heal")
    t.treat("use_remedy", remedy="Soothe")
    assert left(t, "Slots") == 0
    t.do("long_rest", characters=["Mira"])
    assert left(t, "Slots") == 3


def test_what_is_left_out_of_set_stock_stays(t):
    t.do("set_stock", character="Mira", stock="Focus", left=1, max=3, refills="10 minutes")
    t.do("set_stock", character="Mira", stock="FOCUS", left=2)
    stock = t["Mira"].stocks["Focus"]
    assert (stock.left, stock.max, stock.refills) == (2, 3, "10 minutes")


def test_the_clock_refills_one_at_a_time_from_when_it_first_fell(t):
    t.do("set_stock", character="Mira", stock="Focus", left=3, refills="10 minutes")
    t.advance("7 minutes")
    t.do("change_stock", patient="Mira", stock="Focus", by=-1)
    t.advance("9 minutes")
    t.do("change_stock", patient="Mira", stock="Focus", by=-1)
    for by, count in (("59 seconds", 1), ("1 second", 2), ("10 minutes", 3), ("1 day", 3)):
        t.advance(by)
        assert left(t, "Focus") == count


def test_the_bench_holds_a_refill_back(t):
    t.do("set_stock", character="Mira", stock="Focus", left=0, max=1, refills="10 minutes")
    t.do("bench", patient="Mira")
    t.advance("1 hour")
    t.do("bench", patient="Mira", benched=False)
    t.advance("9 minutes")
    assert left(t, "Focus") == 0
    t.advance("1 minute")
    assert left(t, "Focus") == 1


def test_a_stock_refills_again_once_its_dead_holder_is_back(t):
    t.do("set_stock", character="Mira", stock="Focus", left=0, max=1, refills="10 minutes")
    t.do("set_status", patient="Mira", status="dead")
    t.advance("1 hour")
    t.do("set_status", patient="Mira", status="alive")
    assert left(t, "Focus") == 0
    t.advance("10 minutes")
    assert left(t, "Focus") == 1


@pytest.mark.parametrize("rules", ["standard", "dnd5e", "dnd5e_2014"])
@pytest.mark.parametrize(("rest", "counts"), [("short_rest", [2, 0, 0]), ("long_rest", [2, 2, 0])])
def test_which_rest_refills_which(rules, rest, counts):
    t, ways = Table(rules), ("short_rest", "long_rest", "never")
    t.add("Mira", stocks={way: {"left": 0, "max": 2, "refills": way} for way in ways})
    t.do(rest, characters=["Mira"])
    assert [left(t, way) for way in ways] == counts


@pytest.mark.parametrize(
    ("code", "command", "fields"),
    [
        ("invalid", "set_stock", {"character": "Mira", "stock": "Rations", "left": -1}),
        ("invalid", "set_stock", {"character": "Mira", "stock": "Rations", "left": 6}),
        ("invalid", "set_stock", {"character": "Mira", "stock": "Rations", "left": 1, "refills": "soon"}),
        ("invalid", "set_stock", {"character": "Mira", "stock": "Rations", "left": 1, "refills": "0 minutes"}),
        ("invalid", "set_stock", {"character": "Mira", "stock": "Rations", "left": 1, "refills": "1d4 hours"}),
        ("invalid", "change_stock", {"patient": "Mira", "stock": "Arrows", "by": 1}),
        ("supplies", "change_stock", {"patient": "Mira", "stock": "Rations", "by": -3}),
        ("not_applicable", "change_stock", {"patient": "Mira", "stock": "Rations", "by": 4}),
        ("invalid", "give_remedy", {"character": "Mira", "remedy": "Nothing"}),
        ("invalid", "give_remedy", {"character": "Mira", "remedy": "Heal", "stock": "Slots"}),
        ("invalid", "give_remedy", {"character": "Mira", "remedy": "Heal", "heals": "2d"}),
        ("invalid", "give_remedy", {"character": "Mira", "remedy": "Cleanse Affliction", "rank": 1}),
        ("invalid", "give_remedy", {"character": "Mira", "remedy": POTION, "count": 1, "stock": "Rations"}),
        ("not_applicable", "take_remedy", {"character": "Mira", "remedy": "Heal"}),
        ("supplies", "hand_over", {"character": "Mira", "receiver": "Bram", "stock": "Rations", "count": 3}),
        ("invalid", "hand_over", {"character": "Mira", "receiver": "Mira", "stock": "Rations"}),
        ("not_applicable", "end_ward", {"patient": "Mira", "place": 0}),
    ],
)
def test_refusals(t, code, command, fields):
    t.do("set_stock", character="Mira", stock="Rations", left=2, max=5)
    t.refused(code, command, **fields)


def test_a_potion_that_is_handed_over_can_be_drunk(t):
    t.do("give_remedy", character="Mira", remedy=POTION, count=2)
    t.do("hand_over", character="Mira", receiver="Bram", stock=POTION)
    t.treat("use_remedy", {"Bram:healing": [8]}, healer="Bram", remedy=POTION)
    assert (left(t, POTION), left(t, POTION, "Bram"), t["Bram"].health) == (1, 0, 28)


def test_removing_a_stock_takes_the_remedies_that_it_pays_for(t):
    t.do("give_remedy", character="Mira", remedy=POTION, count=2)
    t.do("give_remedy", character="Mira", remedy="Heal")
    t.do("remove_stock", character="Mira", stock=POTION)
    t.cannot("untrained", "use_remedy", remedy=POTION)
    t.treat("use_remedy", remedy="Heal")


def test_the_members_of_a_crowd_have_stocks_of_their_own(t):
    t.do("add_crowd", name="Guard", count=2, max_health=9, stocks={"Rations": {"left": 2}})
    t.do("change_stock", patient="Guard 2", stock="Rations", by=-1)
    assert [left(t, "Rations", f"Guard {number}") for number in (1, 2)] == [2, 1]
