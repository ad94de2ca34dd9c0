"""Whatever else happens while a command waits for real dice, nothing is lost and nothing happens twice."""

import pytest

from patients import engine
from patients.engine import real_dice
from rules.refusal import Refusal
from tests.patients.stored import Stored

TREAT = {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"}


@pytest.fixture
def t(user):
    return Stored(user).party(own_dice=True)


def answer(t, *faces):
    return real_dice.supply(t.id, [(real_dice.pending(t.id).needs[0], list(faces))])


def change_the_check_to_a_critical(t):
    """Bram is healed from 20 to 27. The critical success then waits for four dice."""
    first = t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [10], "Bram:healing": [3, 4]})
    real_dice.reroll(t.id, first.campaign.revision, 0, [20])
    assert (real_dice.pending(t.id).needs[0].count, t["Bram"].health) == (4, 27)


def test_cancel_keeps_the_first_roll_and_what_was_done_meanwhile(t):
    change_the_check_to_a_critical(t)
    engine.run_or_wait(t.id, {"do": "damage", "patient": "Bram", "amount": 5})
    real_dice.give_up(t.id)
    assert (t["Bram"].health, t.game.time) == (22, 600)


def test_the_changed_roll_goes_in_before_what_was_done_meanwhile_whose_dice_stay(t):
    change_the_check_to_a_critical(t)
    engine.run_or_wait(t.id, {"do": "damage", "patient": "Bram", "roll": "2d10"})
    dealt = 27 - t["Bram"].health
    answer(t, 4, 4, 4, 4)
    assert (t["Bram"].health, t.game.time, real_dice.pending(t.id)) == (36 - dealt, 600, None)
    assert (t.do("undo").game.time, t["Bram"].health) == (600, 36)


def test_a_refused_answer_takes_back_nothing(t):
    first = t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [10], "Bram:healing": [3, 4]})
    real_dice.reroll(t.id, first.campaign.revision, 0, [20])
    t.do("set_condition", patient="Bram", condition="prone", value=1)
    with pytest.raises(Refusal):
        answer(t, 9, 9, 9, 9)
    assert (t["Bram"].health, t["Bram"].conditions) == (27, {"prone": 1})


def test_undo_during_the_wait_goes_back_one_step(t):
    change_the_check_to_a_critical(t)
    engine.run_or_wait(t.id, {"do": "undo"}, insist=True)
    assert (t["Bram"].health, real_dice.pending(t.id)) == (20, None)


def test_a_rename_does_not_jam_a_changed_roll(t):
    change_the_check_to_a_critical(t)
    t.do("edit_character", name="Bram", new_name="Abram")
    answer(t, 4, 4, 4, 4)
    assert t["Abram"].health == 36


def test_a_waiting_command_follows_renames_and_keeps_its_dice(t):
    engine.run_or_wait(t.id, TREAT)
    answer(t, 10)
    t.do("edit_character", name="Bram", new_name="Abram")
    t.do("edit_character", name="Mira", new_name="Bram")
    answer(t, 3, 4)
    assert (t["Abram"].health, real_dice.pending(t.id)) == (27, None)
