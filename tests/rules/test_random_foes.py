"""Seeded fights with foes and timed conditions: nobody rolls twice, and nothing outlasts its end."""

from collections import Counter
from random import Random

import pytest

from rules import events as e
from rules.clock import fights
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS
from tests.rules import random_fights
from tests.rules.table import Table


class Referee:
    """Follows the turns by their events, and works out for itself when each giving must have ended."""

    def __init__(self):
        self.round = 1
        self.rolls = Counter()
        self.last_round = {}  # by condition, each of which is given once: the last round that it may be seen in
        self.last_turn = Counter()  # by place: the round of its latest turn
        self.ended = 0

    def note_giving(self, fields):
        if "duration" in fields:
            self.last_round[fields["condition"]] = self.round + int(fields["duration"].split()[0])
        elif "until" in fields:
            # A change of order can put that turn off, so this one is checked only once the fight is over.
            self.last_round.setdefault(fields["condition"], None)

    def watch(self, t):
        for event in t.game.events:
            match event:
                case e.TurnBegan():
                    self.round = event.round
                    self.last_turn[event.name] = event.round
                case e.SaveMade(aim="end"):
                    self.count(event.who.number, event.condition)
                case e.FlatChecked():
                    self.count(event.who.number, event.against)
                case e.EffectChanged(until=None):
                    self.ended += 1
        for character in t.game.cast.everyone():
            for effect in character.effects:
                self.wait_for_a_missed_turn(t, effect)
                assert self.round <= (self.last_round.get(effect.condition) or self.round), effect
                if effect.held_by is not None:
                    assert "concentrating" in t.conditions(t.game.cast.at_hand[effect.held_by].name)
            if character.concentration:
                assert any(holds(character, bearer) for bearer in t.game.cast.everyone())

    def wait_for_a_missed_turn(self, t, effect):
        """A place that was moved past its turn ends what it gave as its next turn starts."""
        last_round = self.last_round.get(effect.condition)
        if not (last_round and effect.counted_from) or self.last_turn[effect.counted_from] >= last_round:
            return
        place = t.game.underway.place_named(effect.counted_from)
        if place and fights.acts(t.game, place):
            self.last_round[effect.condition] = max(last_round, self.round)

    def count(self, *roll):
        self.rolls[self.round, *roll] += 1
        assert self.rolls[self.round, *roll] == 1, f"{roll} twice in round {self.round}"


def holds(holder, bearer):
    return any(effect.held_by == holder.number for effect in bearer.effects)


def check_the_order(t):
    fight = t.game.underway.fight
    members = [number for place in fight.order for number in place.members]
    assert len(members) == len(set(members)) and set(members) <= set(t.game.cast.at_hand)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_nobody_rolls_twice_and_nothing_outlasts_its_end(rules):
    ended = 0
    for seed in range(8):
        random, t, referee = Random(seed), Table(rules, f"foes {seed}"), Referee()
        for fields in [*random_fights.opening(rules), random_fights.start_with_foes(random)]:
            t.play(fields)
        for step in range(120):
            fields = random_fights.command_with_foes(random, lambda name, t=t: t[name].health, f"hex {step}")
            try:
                t.play(fields)
            except Refusal:
                continue
            if not t.game.underway.fight:
                break
            if fields["do"] == "set_condition":
                referee.note_giving(fields)
            referee.watch(t)
            check_the_order(t)
        ended += referee.ended

        t.advance("1 minute", through=True)
        assert not any(character.foe for character in t.game.cast.everyone())
        for character in t.game.cast.everyone():
            assert not any(effect.condition in referee.last_round for effect in character.effects)
    assert ended > 20
