"""A new game, with the library that its rule set starts with (A10, P3, W6)."""

from rules.dice.source import DiceSource
from rules.game import Game
from rules.rule_set import RuleSet


def new_game(rules: RuleSet, seed: str) -> Game:
    game = Game(rules, DiceSource(seed))
    game.library.ailments = {game.new_number(): entry for entry in rules.starter.ailments}
    game.library.powers = {game.new_number(): entry for entry in rules.starter.powers}
    game.library.injuries = {game.new_number(): entry for entry in rules.starter.injuries}
    return game
