"""Stored games against the same games played in memory."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from patients import engine
from patients.wording.sentences import sentence
from rules.refusal import Refusal
from tests.patients.stored import Stored
from tests.rules.random_games import RULES, games, opening
from tests.rules.table import Table


def refusal_of(run, fields):
    try:
        run(fields)
    except Refusal as refusal:
        return refusal.code


@pytest.mark.parametrize("rules", [RULES[0], *(pytest.param(one, marks=pytest.mark.once) for one in RULES[1:])])
@settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_rows_hold_the_whole_game_and_undo_restores_every_field(user, gm_client, rules, data):
    with transaction.atomic():
        stored, table = Stored(user, gm_client, rules), Table(rules)
        states = [stored.state]
        for fields in opening(rules) + data.draw(games(rules, 40)):
            refused = refusal_of(table.play, fields)
            assert refusal_of(lambda fields: engine.run(stored.id, fields), fields) == refused
            if not refused:
                states.append(stored.state)
                assert states[-1] == (table.time, *table.state[2:])
                assert all(sentence(event) for event in table.game.events)
        assert "Undo" in stored.get("dashboard") and "Journal" in stored.get("journal")
        assert all(one.name in stored.get("character", one.number) for one in stored.game.cast.everyone())
        for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
            for state in expected:
                stored.do(command)
                assert stored.state == state
        transaction.set_rollback(True)
