"""The d20 save against an ailment."""

from dataclasses import replace
from typing import Literal

from rules import chances
from rules.body import illness, wards
from rules.body.saving import save_check
from rules.dice.checks import STEPS, Check, Result
from rules.dice.source import Roll
from rules.events import Saved
from rules.game import Game
from rules.library import SaveAilment, StagedAilment
from rules.rolls import roll_check
from rules.state import Case, Character

Occasion = Literal["stage", "exposure", "extra", "repeat"]


class Saves:
    """What a rule set makes of a save against a stage."""

    def step(self, patient: Character, ailment: StagedAilment, result: Result, half_won: bool) -> int:
        """How it moves the stage. 0 is the first of a virulent ailment's two successes (S4)."""
        if not ailment.virulent or STEPS[result] > 0:
            return STEPS[result]
        if half_won or result == "critical_success":
            return -1
        return 0


def check(game: Game, patient: Character, ailment: SaveAilment, hidden: bool = False, dc_shift: int = 0) -> Check:
    """The save of someone who is exposed, and has no case of it."""
    warded = wards.against(game, patient, ailment)
    return save_check(game, patient, ailment.save, ailment.dc + dc_shift, *warded, hidden=hidden)


def chance_to_fail(game: Game, patient: Character, ailment: SaveAilment) -> float:
    results = chances.results(check(game, patient, ailment), game.rules.checks, game.settings)
    return results["failure"] + results["critical_failure"]


def coming(game: Game, patient: Character, case: Case, ailment: SaveAilment, help: int = 0) -> Check:
    """The save that a case calls for next."""
    return _with_what_is_held(game, patient, case, ailment, ailment.save_in(case), ailment.dc_in(case), help)


def first(game: Game, patient: Character, ailment: SaveAilment, hidden: bool, dc_shift: int = 0) -> Roll:
    """Rolls the save of someone who is exposed, and has no case of it."""
    asked = check(game, patient, ailment, hidden, dc_shift)
    return roll_check(game, patient, "save", asked, about=_about(game, ailment, ailment.save))


def against_case(
    game: Game, patient: Character, case: Case, ailment: SaveAilment, occasion: Occasion, help: int = 0
) -> Roll:
    """Rolls the save that a case calls for next."""
    asked = coming(game, patient, case, ailment, help)
    return _roll(game, patient, case, asked, _about(game, ailment, ailment.save_in(case)), occasion)


def against_another_dose(game: Game, patient: Character, case: Case, ailment: SaveAilment, dc_shift: int) -> Roll:
    """Rolls the save of someone who is exposed to what they already have. It is the first save over again."""
    asked = _with_what_is_held(game, patient, case, ailment, ailment.save, ailment.dc + dc_shift)
    return _roll(game, patient, case, asked, _about(game, ailment, ailment.save), "exposure")


def _with_what_is_held(
    game: Game, patient: Character, case: Case, ailment: SaveAilment, save: str, dc: int, help: int = 0
) -> Check:
    checks = game.rules.checks
    modifiers = [
        *wards.against(game, patient, ailment, save),
        checks.held(max(case.help, help)),
        checks.held(-case.harm),
    ]
    asked = save_check(game, patient, save, dc, *modifiers, hidden=case.hidden)
    return replace(asked, success_is_critical=case.sure_help)


def _roll(game: Game, patient: Character, case: Case, asked: Check, about: str, occasion: Occasion) -> Roll:
    roll = roll_check(game, patient, "save", asked, case.number, about)
    illness.note_save(patient, case)
    game.tell(Saved(patient.tag, game.case_tag(case), roll, occasion))
    illness.remind(game, patient, case)
    return roll


def _about(game: Game, ailment: SaveAilment, save: str) -> str:
    return f"{game.rules.sheet.save_named(save).title()} against {ailment.name}"
