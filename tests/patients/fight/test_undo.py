from contextlib import suppress
from random import Random

import pytest

from patients import engine
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS
from tests.patients.stored import Stored
from tests.rules import random_fights


@pytest.mark.parametrize("rules", RULE_SETS)
def test_undo_steps_back_through_a_random_fight_to_its_start(user, rules):
    t, random = Stored(user, rules=rules), Random(rules)
    for fields in random_fights.opening(rules):
        engine.run(t.id, fields)
    states, fields = [(t.state, t.game.underway)], random_fights.start_with_foes(random)
    for step in range(100):
        with suppress(Refusal):
            engine.run(t.id, fields)
            states.append((t.state, t.game.underway))
        fields = random_fights.command_with_foes(random, lambda name: t[name].health, f"hex {step}")
    assert t.game.time >= 12
    for before in reversed(states[:-1]):
        t.do("undo")
        assert (t.state, t.game.underway) == before
