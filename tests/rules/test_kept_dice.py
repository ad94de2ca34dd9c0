"""Dice kept from one run of a command to the next (D4, D5)."""

import pytest

from rules.dice import rerolls
from rules.dice.expressions import Expression
from rules.dice.source import NeedsRoll
from rules.rolls import roll_amount


@pytest.mark.parametrize(("second", "faces"), [([3], [4, 5, 3]), ([{"total": 9}], [])])
def test_each_group_of_an_amount_is_asked_for_and_the_bonus_counts_once(t, second, faces):
    t.edit("Mira", own_dice=True)
    thrown, asked = [], []

    def roll():
        game = t.copy()
        game.dice.keep(thrown)
        mira = game.cast.named("Mira")
        return roll_amount(game, mira, "healing", Expression.parse("2d8+1d4+6"), mira)[1]

    for entries in ([4, 5], second):
        with pytest.raises(NeedsRoll) as waiting:
            roll()
        (need,) = waiting.value.needs
        asked.append((need.count, need.sides, need.bonus))
        thrown.append(rerolls.answer(need, entries))
    assert (asked, roll().total, roll().faces) == ([(2, 8, 0), (1, 4, 6)], 18, faces)
