from collections import Counter
from random import Random

import pytest

from rules import events as e
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS
from tests.rules import random_fights
from tests.rules.table import Table

ONCE_A_ROUND = ("save", "mortality", "bleed", "flat", "recovery", "death")


class Referee:
    """Follows a fight by its events alone."""

    def __init__(self):
        self.round, self.turn, self.order = 1, "", []
        self.rolls, self.saves, self.finished = Counter(), Counter(), []

    def watch(self, game, in_turn):
        for event in game.events:
            match event:
                case e.TurnBegan():
                    self.round, self.turn = event.round, event.name
                case e.FightChanged():
                    self.order = event.order
                case e.CaseEnded() if event.how != "died":
                    self.finished.append(self.saves[event.case.number])
            for roll in event.rolls():
                name, _, purpose = roll.key.rpartition(":")
                if purpose in ONCE_A_ROUND:
                    self.rolls[self.round, roll.key] += 1
                    assert self.rolls[self.round, roll.key] == 1, f"{roll.key} twice in round {self.round}"
                    assert not in_turn or name == self.turn or name not in self.order, f"{roll.key} out of turn"
                if purpose in ("save", "mortality") and (purpose == "mortality" or isinstance(event, e.Saved)):
                    self.saves[event.case.number] += 1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_nobody_rolls_twice_in_a_round_or_out_of_turn_or_misses_a_save(rules):
    finished = []
    for seed in range(12):
        random, t, referee = Random(seed), Table(rules, f"fight {seed}"), Referee()
        for fields in [*random_fights.opening(rules), random_fights.start(random)]:
            referee.watch(t.play(fields), True)
        for _ in range(120):
            fields = random_fights.command(random, lambda name, t=t: t[name].health)
            if not t.game.underway.fight or (fields["do"] == "infect" and t[fields["patient"]].cases):
                continue  # a second dose starts a simple ailment's duration again
            try:
                referee.watch(t.play(fields), fields["do"] != "turn")
            except Refusal:
                continue
        finished += referee.finished
    assert len(finished) > 20 and set(finished) == {random_fights.SAVES}
