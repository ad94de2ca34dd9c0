"""What holds in every game, whatever is played."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.care import advice
from rules.cast import Cast, Outline
from rules.commands import COMMANDS, parse, play
from rules.dice.source import NeedsRoll
from rules.library import PoolAilment, StagedAilment
from rules.refusal import Refusal
from rules.timers import next_due
from rules.values.names import name_key
from tests.rules.random_games import PLAYERS, RULES, ailment_names, commands, games, opening
from tests.rules.table import Table

pytestmark = pytest.mark.parametrize("rules", RULES)
# Shrinking a game takes minutes, so a failure is shown as it was drawn.
few = settings(max_examples=25, phases=[Phase.generate])
seeds = st.integers(0, 999).map(str)


def table_after(rules, seed, played=()):
    t = Table(rules, seed)
    for command in opening(rules):
        t.play(command)
    for command in played:
        with suppress(Refusal):
            t.play(command)
    return t


def check_character(game, one):
    assert 0 <= one.health <= one.full_health <= one.max_health
    assert min(one.wound_damage, one.ailment_damage, one.wound_penalties, one.sup, one.exhaustion) >= 0
    assert (one.status == "alive") == (one.health > 0)
    assert (one.status == "dying") == (one.dying > 0) == (one.dying_due is not None)
    assert (due := next_due(one)) is None or due >= game.time
    assert len({case.ailment for case in one.cases}) == len(one.cases)
    assert all(value > 0 for value in one.conditions.values())
    if one.dead:
        assert not (one.cases or one.bleeds or one.effects or one.exposures or one.rest or one.orders)
    else:
        assert not game.rules.dying.is_past_saving(game, one)
        assert (one.healing_due is not None) == bool(
            game.rules.has("ailment_damage") and (one.hurt or one.wound_penalties)
        )
        assert (one.frightened_due is not None) == (game.rules.name == "pf2e" and "frightened" in one.conditions)
    for case in one.cases:
        if isinstance(ailment := game.ailment(case), StagedAilment):
            assert 1 <= case.stage <= len(ailment.stages)
        elif isinstance(ailment, PoolAilment):
            assert case.due is not None
    assert all(0 <= stock.left <= (stock.left if stock.max is None else stock.max) for stock in one.stocks.values())
    assert {lock.case for lock in one.cooldowns} <= {None, *(case.number for case in one.cases)}


def check_treatment(game, healer):
    treatment = healer.treatment
    assert healer.status == "alive" and not healer.benched and treatment.ends > game.time
    for patient in map(game.cast.get, treatment.patients):
        assert not patient.benched and (not patient.dead or treatment.action == "forensics")
        assert treatment.ailment is None or patient.case_of(treatment.ailment)


@few
@given(data=st.data(), seed=seeds)
def test_the_state_stays_consistent(rules, data, seed):
    t = table_after(rules, seed)
    for command in data.draw(games(rules, 40, own_dice=True)):
        before = t.time
        try:
            game = t.play(command)
        except Refusal:
            continue
        stamps = [before, *(event.time for event in game.events), game.time]
        assert stamps == sorted(stamps)
        assert [roll.number for roll in game.dice.rolls] == list(range(len(game.dice.rolls)))
        assert {roll.number for event in game.events for roll in event.rolls()} >= set(range(len(game.dice.rolls)))
        assert parse(command).label
        for character in game.cast.everyone():
            check_character(game, character)
            if character.treatment:
                check_treatment(game, character)


@few
@given(data=st.data(), seed=seeds, total=st.sampled_from([60, 7200, 86400, 9 * 86400]))
def test_any_split_of_an_advance_gives_the_same_state_and_rolls(rules, data, seed, total):
    disease = ailment_names(rules)[0]
    ward = [
        {"do": "expose", "group": "Villager", "ailment": disease, "ongoing": rules in ("standard", "pool")},
        *(
            {"do": "add_order", "healer": healer, "action": action, "group": "Villager", "per_day": 2}
            for healer, action in [("Mira", "treat_disease"), ("Oda", "diagnose"), ("Oda", "cure")]
        ),
    ]
    played = ward + data.draw(games(rules, 16)) + [{"do": "end_fight"}]
    cuts = data.draw(st.sets(st.integers(1, total - 1) | st.integers(1, 11).map(lambda n: n * total // 12), max_size=6))

    def advance_by(marks):
        t, rolls = table_after(rules, seed, played), []
        began = t.time
        for end in marks:
            while left := began + end - t.time:  # a note halts it
                rolls += t.advance(f"{left} seconds", through=True).dice.rolls
        return t.state, [(roll.key, roll.faces, roll.result) for roll in rolls]

    assert advance_by([*sorted(cuts), total]) == advance_by([total])


@few
@given(data=st.data(), seed=seeds)
def test_typing_the_dice_that_the_seed_gave_changes_nothing(rules, data, seed):
    t = table_after(rules, seed)
    for name in PLAYERS:
        t.edit(name, own_dice=True)
    for command in data.draw(games(rules, 16)):
        before = t.game
        with suppress(Refusal):
            rolls, rolled = t.play(command | {"roll_the_rest": True}).dice.rolls, t.state
            typed = {}
            for roll in rolls:
                typed.setdefault(roll.key, []).extend(roll.faces)
            t.game, before = before, None
            t.play(command | {"dice": typed})
            assert t.state == rolled
            before = t.game
        assert before, "the typed dice were refused"


@few
@given(data=st.data(), seed=seeds)
def test_answering_each_request_for_dice_finishes_the_command(rules, data, seed):
    t = table_after(rules, seed)
    t.edit("Mira", own_dice=True)
    t.edit("Bram", own_dice=True)
    for command in data.draw(games(rules, 10)):
        typed = {}
        for asked in range(8):
            try:
                t.play(command | {"dice": typed, "roll_the_rest": asked == 7})
            except NeedsRoll as waiting:
                assert asked < 7
                for need in waiting.needs:
                    assert t.game.cast.get(need.roller).own_dice and need.count > 0
                    typed.setdefault(need.key, []).extend([3] * need.count)
                continue
            except Refusal as refusal:
                assert "dice" not in refusal.fields
            break


@few
@given(data=st.data(), seed=seeds)
def test_the_advice_agrees_with_what_playing_it_does(rules, data, seed):
    t = table_after(rules, seed, data.draw(games(rules, 12)))
    game = t.game
    for treatment in advice.treatments_for(game, patient := t["Bram"]):
        option = advice.best_healer(game, game.cast.party(), patient, treatment)
        t.game, code = game, None
        try:
            t.play(option.visit.action.command(option.visit))
        except Refusal as refusal:
            code = refusal.code
        assert code == (option.refusal and option.refusal.code)


class Shelf:
    """A reserve in memory."""

    def __init__(self, characters):
        self.left = characters

    def matching(self, by, value):
        return {
            "name": lambda one: name_key(one.name) == value,
            "number": lambda one: one.number == value,
            "due": lambda one: next_due(one) is not None and next_due(one) <= value,
            "group": lambda one: value in map(name_key, one.groups),
            "exposed": lambda one: one.exposures and value in map(name_key, one.groups),
            "ailment": lambda one: one.case_of(value),
            "having": lambda one: getattr(one, value),
            "all": lambda one: True,
        }[by]

    def outlines(self, by, value):
        return map(Outline.of, filter(self.matching(by, value), self.left))

    def fetch(self, by, value):
        matches = self.matching(by, value)
        found = list(filter(matches, self.left))
        self.left = [one for one in self.left if not matches(one)]
        return found

    def next_due(self):
        return min((due for due in map(next_due, self.left) if due is not None), default=None)

    def size(self):
        return len(self.left)


@few
@given(data=st.data(), seed=seeds)
def test_leaving_a_crowd_in_reserve_changes_nothing(rules, data, seed):
    t = table_after(rules, seed)
    for command in data.draw(games(rules)):
        game = t.copy()
        with suppress(Refusal):
            t.play(command)
            everyone = game.cast.everyone()
            idle = [one for one in everyone if one.crowd and not (one.treatment or one.orders)]
            game.cast, loaded = Cast([one for one in everyone if one not in idle], Shelf(idle)), t.game
            play(game, parse(command))
            assert (game.events, game.cast.everyone()) == (loaded.events, loaded.cast.everyone())


ODD_VALUES = [None, True, -1, 0, 1.5, 10**30, float("nan"), "", " ", "\0", "\ud800", "{x}", "Bram", "x" * 999, "1d4"]
ODD_VALUES += [[], [None], [[]], ["Bram", "bram"], {}, {"a": None}, {"Bram:save": [{"hits": 1}]}, [{"stages": 1}]]


@few
@given(data=st.data())
def test_a_command_with_any_odd_field_runs_or_is_refused_in_words(rules, data):
    t = table_after(rules, "odd")
    start = t.game
    command = data.draw(commands(rules) | st.sampled_from(opening(rules)))
    for field in {*command, *COMMANDS[command["do"]].model_fields}:
        for value in ODD_VALUES:
            t.game = start
            try:
                t.play(command | {field: value})
            except Refusal as refusal:
                assert refusal.message.encode()
