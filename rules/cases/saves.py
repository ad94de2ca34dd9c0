"""The d20 save against an ailment."""

from typing import Literal

from rules.body import illness, wards
from rules.body.modifiers import on_saves
from rules.dice.checks import Check
from rules.dice.source import Roll
from rules.events import Saved
from rules.game import Game
from rules.library import StagedAilment
from rules.rolls import roll_check
from rules.state import Case, Character

Occasion = Literal["stage", "exposure", "extra"]


def check(game: Game, patient: Character, ailment: StagedAilment, held: int = 0, hidden: bool = False) -> Check:
    rules, save = game.rules, game.rules.sheet.save_named(ailment.save)
    modifiers = [
        *on_saves(patient),
        *wards.against(game, patient, ailment),
        *rules.conditions.modifiers(game, patient, save),
        rules.checks.held(held),
    ]
    return rules.checks.against(ailment.dc, rules.sheet.save_bonus(patient, save), modifiers, secret=hidden)


def first(game: Game, patient: Character, ailment: StagedAilment, hidden: bool) -> Roll:
    """By someone who has no case of it."""
    return roll_check(game, patient, "save", check(game, patient, ailment, hidden=hidden), about=_about(game, ailment))


def against_case(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, occasion: Occasion, help: int = 0
) -> Roll:
    asked = check(game, patient, ailment, illness.held(case, help), case.hidden)
    roll = roll_check(game, patient, "save", asked, case.number, _about(game, ailment))
    illness.note_save(patient, case)
    game.tell(Saved(patient.tag, game.case_tag(case), roll, occasion))
    return roll


def _about(game: Game, ailment: StagedAilment) -> str:
    return f"{game.rules.sheet.save_named(ailment.save).title()} against {ailment.name}"
