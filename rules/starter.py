"""A new game, with the library that its rule set starts with (A10, P3)."""

import tomllib
from functools import cache
from pathlib import Path

from rules.dice.source import DiceSource
from rules.game import Game
from rules.library import Ailment, Power, read_ailment
from rules.rule_set import RuleSet
from rules.values.validation import validate


def new_game(rules: RuleSet, seed: str) -> Game:
    game = Game(rules, DiceSource(seed))
    ailments, powers = _entries(rules.starters)
    game.library.ailments = {game.new_number(): entry for entry in ailments}
    game.library.powers = {game.new_number(): entry for entry in powers}
    return game


@cache
def _entries(paths: tuple[Path, ...]) -> tuple[list[Ailment], list[Power]]:
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return (
        [read_ailment(fields) for file in files for fields in file.get("ailments", ())],
        [validate(Power, fields) for file in files for fields in file.get("powers", ())],
    )
