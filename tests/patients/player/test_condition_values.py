"""Frightened has a number in Pathfinder and none in fifth edition, wherever it is shown."""

import re

import pytest

from ailments.cases import case_facts
from patients.wording.forms import presenter_of
from patients.wording.sentences import sentence
from tests.patients.player.table import Table

DREAD = {"name": "Dread", "kind": "curse", "dc": 12, "effect": {"conditions": {"frightened": 1}, "lasts": "1 hour"}}


@pytest.mark.parametrize(("rules", "shown"), [("pf2e", "frightened 1"), ("dnd5e", "frightened")])
def test_a_condition_has_a_value_only_in_a_game_with_them(user, rules, shown):
    table = Table(user, rules)
    table.do("add_character", name="Bram", max_health=30)
    table.do("add_ailment", **DREAD)
    table.do("set_condition", patient="Bram", condition="frightened", value=1)
    texts = [table.phone("Bram").screen]
    game = table.do("infect", patient="Bram", ailment="Dread").game
    bram = game.cast.named("Bram")
    texts += [
        " ".join(map(sentence, game.events)),
        dict(case_facts.facts(game, bram, bram.cases[0]))["Conditions"],
        presenter_of(game.ailment(bram.cases[0])).gist(game.rules),
    ]
    for text in texts:
        assert set(re.findall(r"frightened(?: 1)?", text.lower())) == {shown}, text
