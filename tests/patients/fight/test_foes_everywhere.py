"""Whatever a random fight with foes, timed conditions and injuries leaves, it can be shown, foreseen and restored."""

import json
from contextlib import suppress
from random import Random

import pytest

from patients import engine
from patients.transfer.restoring import restore
from patients.wording.sentences import sentence
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS
from tests.patients.stored import Stored
from tests.rules import random_fights


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_fight_with_foes_is_worded_shown_and_restored(user, gm_client, rules):
    t, random = Stored(user, gm_client, rules), Random(rules)
    t.do("change_settings", settings={"grave_injuries": "falling_or_critical"})
    t.do("add_creature", name="Bat", health="1d4", venom="Wound Fever")
    t.do("prepare_fight", name="Belfry", foes=[{"name": "Bat", "count": 3}])
    for fields in [*random_fights.opening(rules), random_fights.start_with_foes(random)]:
        engine.run(t.id, fields)
    t.do("injure", patient="Pip", type="slashing")

    for step in range(60):
        fields = random_fights.command_with_foes(random, lambda name: t[name].health, f"hex {step}")
        with suppress(Refusal):
            assert all(sentence(event) for event in engine.run(t.id, fields).game.events)
        if step % 20 == 19:
            assert "Pip" in t.get("dashboard") and "Pip" in t.get("character", t["Pip"].number)
    assert t.api("GET", "/prognosis?patient=Pip").status_code == 200

    exported = t.api("GET", "/export").getvalue()
    copy = engine.load(restore(user, exported), everyone=True)
    game = t.game
    assert (copy.underway, copy.library, copy.cast.everyone()) == (game.underway, game.library, game.cast.everyone())
    assert json.loads(t.api("GET").content)["creatures"]["Bat"]["health"] == "1d4"
