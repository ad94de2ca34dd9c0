"""Titles and refusals are read by people, so they show no raw value and no field's internal name."""

import pytest

from rules.commands import parse
from rules.refusal import Refusal
from tests.rules.table import Table


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ({"do": "advance", "by": "345600 seconds"}, "Advance 4 days"),
        ({"do": "advance", "by": "3726 s"}, "Advance 1 hour 2 minutes 6 seconds"),
        ({"do": "advance", "by": "20 rounds"}, "Advance 20 rounds"),
        ({"do": "set_condition", "patient": "Bram", "condition": "prone", "value": 0}, "Bram: no longer prone"),
        ({"do": "set_condition", "patient": "Bram", "condition": "prone"}, "Bram: prone"),
        ({"do": "end_bleed", "patient": "Bram", "type": "fire"}, "End Bram's persistent fire"),
        ({"do": "bleed", "patient": "Bram", "damage": "d6", "cause": "a spear"}, "Bram: 1d6 bleeding from a spear"),
    ],
)
def test_a_title(fields, title):
    assert parse(fields).label == title


@pytest.mark.parametrize(
    ("fields", "path", "message"),
    [
        ({"do": "damage", "patient": "Bram", "amount": 0}, "amount", "The amount must be 1 or more."),
        ({"do": "add_character", "name": "Oda"}, "max_health", "Give the maximum health."),
        ({"do": "edit_character", "name": "Bram", "sup": "x"}, "sup", "The SUP must be a whole number."),
        ({"do": "camp", "tents": 2}, "tents", "There is no field called “tents”."),
        ({"do": "advance", "by": "soon"}, "by", "“soon” is not a length of time."),
        ({"do": "advance", "by": "0 days"}, "by", "Check the amount. A length of time must be more than nothing."),
        (
            {"do": "add_ailment", "name": "Rot", "kind": "venom", "dc": 9, "stages": [{"duration": "x"}]},
            "stages.0.duration",
            "Check the duration of stage 1. “x” is not",
        ),
    ],
)
def test_a_refusal_names_its_field_in_words_and_keeps_the_path_for_programs(fields, path, message):
    with pytest.raises(Refusal) as refused:
        Table().play(fields)
    assert refused.value.message.startswith(message) and list(refused.value.fields) == [path]
