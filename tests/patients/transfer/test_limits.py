from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from patients.engine import documents
from patients.transfer.soundness import check_character, check_event
from patients.transfer.strict import Damage, read, read_document
from rules.refusal import Refusal
from rules.state import Character
from rules.values.limits import Number, Score, Time
from tests.rules.random_games import RULES, games, opening
from tests.rules.table import Table


@dataclass(slots=True)
class Omen:
    """Stands for a stored class that is added later."""

    shift: int = 0
    level: Time | None = None
    luck: dict[Number, Score] = field(default_factory=dict)


def test_a_new_field_needs_no_limit_and_its_name_gives_it_none():
    assert read_document(Omen, {"shift": -3, "level": 86_400}) == Omen(-3, 86_400)


@pytest.mark.parametrize("fields", [{"shift": 2**63}, {"level": -1}, {"luck": {"1": 100}}, {"luck": {"-1": 1}}])
def test_a_declared_limit_binds_a_restore_and_nothing_else(fields):
    with pytest.raises(Damage, match=f"{next(iter(fields))}.* than or equal to"):
        read_document(Omen, fields)
    assert documents.adapter(Omen).validate_python(fields) == msgspec.convert(fields, Omen, str_keys=True)


@pytest.mark.once
@pytest.mark.parametrize("rules", RULES)
@settings(max_examples=25, phases=[Phase.generate])
@given(data=st.data())
def test_whatever_a_game_reaches_is_within_its_limits_and_sound(rules, data):
    table = Table(rules)
    for fields in opening(rules) + data.draw(games(rules, 40)):
        with suppress(Refusal):
            table.play(fields)
            for character in table.game.cast.everyone():
                assert read(Character, documents.snapshot(character)) == character
                check_character(table.game, character)
            for event in table.game.events:
                assert read(type(event), msgspec.json.encode(event)) == event
                check_event(table.game, event)
