import pytest

from patients.table.typed_rolls import read
from rules.dice.source import Need
from rules.refusal import Refusal

D20 = Need("Bram:save", 1, 20, 1, "check", 0, bonus=4)
BEST = Need("Bram:save", 2, 20, 1, "check", 0, bonus=4, keep="best")
POOL = Need("Bram:save", 3, 6, 1, "pool", 0)
HEALING = Need("Bram:healing", 2, 8, 1, "amount", 0, bonus=10)


@pytest.mark.parametrize(
    ("need", "typed", "entries"),
    [
        (D20, " 14 ", [14]),
        (D20, "=23", [{"total": 23, "natural": None}]),
        (BEST, "3, 17", [3, 17]),
        (BEST, "17", [{"total": 21, "natural": 17}]),
        (POOL, "6 5 1", [6, 5, 1]),
        (POOL, "651", [6, 5, 1]),
        (POOL, "2", [{"hits": 2}]),
        (HEALING, "3+4", [3, 4]),
        (HEALING, "7", [{"total": 17}]),
        (HEALING, "= 17", [{"total": 17}]),
    ],
)
def test_faces_or_one_number(need, typed, entries):
    assert read(need, typed) == entries


def test_a_total_with_a_natural_20():
    assert read(D20, "24", whole=True, natural=20) == [{"total": 24, "natural": 20}]


@pytest.mark.parametrize(
    ("need", "typed", "message"),
    [
        (D20, "21", "a d20 can't show 21"),
        (D20, "ten", "is not a roll"),
        (POOL, "4", "3 dice can't give 4 hits"),
        (POOL, "6 5", "takes 3d6, and that is 2 faces"),
        (HEALING, "9 1", "a d8 can't show 9"),
    ],
)
def test_what_the_dice_cannot_show(need, typed, message):
    with pytest.raises(Refusal, match=message):
        read(need, typed)


@pytest.mark.parametrize(
    ("need", "typed", "message"),
    [
        (D20, "=188", "a d20 and its bonus can't come to 188"),
        (D20, "=-40", "can't come to -40"),
        (Need("Bram:flat", 1, 20, 1, "check", 0, flat=True), "=21", "a d20 can't show 21"),
        (HEALING, "=11", "2d8.10 comes to 12 to 26, not 11"),
        (HEALING, "17", "2d8 comes to 2 to 16, not 17. If that is the total, type =17"),
    ],
)
def test_an_impossible_total(need, typed, message):
    with pytest.raises(Refusal, match=message):
        read(need, typed)


def test_a_total_may_hold_a_bonus_that_only_the_table_knows():
    assert read(D20, "=28", natural=20) == [{"total": 28, "natural": 20}]
