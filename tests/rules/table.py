"""A game to play in tests, with no database: `Table("pf2e").do("advance", by="1 hour")`."""

import pickle

import pytest

from rules.body import illness
from rules.body.modifiers import conditions_of
from rules.cast import Cast
from rules.commands import parse, play
from rules.dice.source import DiceSource
from rules.game import Game
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS
from rules.starter import new_game

TOOLS = ["healers_tools"]
PLAGUE, COLD, FOOD, GOD_KILLER = "Bubonic Plague", "Common Cold", "Food Poisoning", "God-Killer Contagion"


def pool(hits, size):
    """The faces of a pool with this many hits."""
    return [6] * hits + [1] * (size - hits)


class Table:
    """Plays each command on a copy, so `game` holds only the last command's events and rolls."""

    def __init__(self, rules="standard", seed="test", **settings):
        self.seed = seed
        self.game = new_game(RULE_SETS[rules], seed)
        if settings:
            self.do("change_settings", settings=settings)

    def copy(self):
        """The game as the next command would load it."""
        game = self.game
        return Game(
            game.rules,
            DiceSource(self.seed, game.dice.position),
            game.settings,
            Cast(pickle.loads(pickle.dumps(game.cast.everyone()))),
            game.library.copy(),
            game.time,
            game.next_number,
            pickle.loads(pickle.dumps(game.underway)),
        )

    def play(self, fields):
        """Plays a command as the API takes it. A Refusal leaves the table as it was."""
        game = self.copy()
        play(game, parse(fields))
        self.game = game
        return game

    def do(self, command, /, dice=None, **fields):
        """Plays a command, and checks that each key typed as faces rolled exactly those: no more and no fewer."""
        game = self.play({"do": command, "dice": dice or {}, **fields})
        for key, typed in (dice or {}).items():
            if all(isinstance(face, int) for face in typed):
                rolled = [face for roll in game.dice.rolls if roll.key == key for face in roll.faces]
                assert rolled == typed, f"{key}: rolled {rolled}, expected {typed}"
        return game

    def refused(self, code, command, /, dice=None, **fields):
        with pytest.raises(Refusal) as caught:
            self.play({"do": command, "dice": dice or {}, **fields})
        assert caught.value.code == code, f"{caught.value.code}: {caught.value.message}"
        return caught.value

    def add(self, name, max_health=30, hurt=0, **fields):
        self.do("add_character", name=name, max_health=max_health, **fields)
        if hurt:
            self.hurt(name, hurt)

    def edit(self, name, **fields):
        return self.do("edit_character", name=name, **fields)

    def hurt(self, name, amount, **fields):
        """Damage that brings no wound penalty."""
        return self.do("damage", {f"{name}:penalty": [{"hits": 0}]}, patient=name, amount=amount, **fields)

    def infect(self, name, ailment, dice=None, **fields):
        return self.do("infect", dice, patient=name, ailment=ailment, **fields)

    def treat(self, command, dice=None, **fields):
        """Mira treats Bram, unless the fields name others."""
        return self.do(command, dice, **{"healer": "Mira", "patient": "Bram"} | fields)

    def cannot(self, code, command, dice=None, **fields):
        return self.refused(code, command, dice, **{"healer": "Mira", "patient": "Bram"} | fields)

    def add_pool_ailment(self, name="Rot", **fields):
        usual = {"kind": "disease", "mortality": 2, "transmission": 3, "difficulty": 4}
        self.do("add_ailment", name=name, **usual | {"interval": "1 day", "max_intervals": 5} | fields)

    def add_staged_ailment(self, name="Venom", **fields):
        usual = {"kind": "venom", "dc": 15, "stages": [{"duration": "1 round"}] * 4}
        self.do("add_ailment", name=name, **usual | fields)

    def advance(self, by, dice=None, **fields):
        return self.do("advance", dice, by=by, **fields)

    def __getitem__(self, name):
        return self.game.cast.named(name)

    def sheet(self, name, *fields):
        return tuple(getattr(self[name], field) for field in fields)

    def case(self, name, ailment):
        return self[name].case_of(self.game.library.ailment_number(ailment))

    def stage(self, name="Bram", ailment="Venom"):
        """0 during an onset, and None with no case."""
        case = self.case(name, ailment)
        return case and (0 if case.onset else case.stage)

    def ailments(self, name):
        return [self.game.ailment(case).name for case in self[name].cases]

    def symptoms(self, name):
        return illness.all_symptoms(self.game, self[name].cases)

    def conditions(self, name):
        return conditions_of(self.game, self[name])

    def events(self, kind):
        return [event for event in self.game.events if isinstance(event, kind)]

    @property
    def time(self):
        return self.game.time

    @property
    def rolled(self):
        """The key of each roll that the last command made, in order."""
        return [roll.key for roll in self.game.dice.rolls]

    @property
    def state(self):
        """Everything that lasts from one command to the next."""
        game = self.game
        return (
            game.time,
            game.next_number,
            game.dice.position,
            game.settings,
            game.library,
            game.underway,
            game.cast.everyone(),
        )
