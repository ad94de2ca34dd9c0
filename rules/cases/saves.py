"""The d20 save against an ailment."""

from dataclasses import replace
from typing import Literal

from rules.body import illness, wards
from rules.body.modifiers import on_saves
from rules.dice.checks import STEPS, Check, Result
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import Saved
from rules.game import Game
from rules.library import SimpleAilment, StagedAilment
from rules.rolls import roll_check
from rules.state import Case, Character

Occasion = Literal["stage", "exposure", "extra", "repeat"]
Against = StagedAilment | SimpleAilment


class Saves:
    """What a rule set makes of a save against a stage."""

    def step(self, patient: Character, ailment: StagedAilment, result: Result, half_won: bool) -> int:
        """How it moves the stage. 0 is the first of a virulent ailment's two successes (S4)."""
        if ailment.virulent and STEPS[result] < 0:
            return -1 if half_won or result == "critical_success" else 0
        return STEPS[result]


def plain(game: Game, patient: Character, save: str, dc: int, *more: Modifier, hidden: bool = False) -> Check:
    """Against anything."""
    rules, save = game.rules, game.rules.sheet.save_named(save)
    if rules.conditions.fails(game, patient, save):
        return Check(dc, fails=True)
    modifiers = [*on_saves(patient), *rules.conditions.modifiers(game, patient, save), *more]
    return rules.checks.against(dc, rules.sheet.save_bonus(patient, save), modifiers, secret=hidden)


def check(
    game: Game, patient: Character, ailment: Against, held: int = 0, hidden: bool = False, harm: int = 0
) -> Check:
    treated = game.rules.checks.held(held), game.rules.checks.held(-harm)
    return plain(
        game, patient, ailment.save, ailment.dc, *wards.against(game, patient, ailment), *treated, hidden=hidden
    )


def coming(game: Game, patient: Character, case: Case, ailment: Against, help: int = 0) -> Check:
    """A case's next save, with what is held for it (T8)."""
    asked = check(game, patient, ailment, max(case.help, help), case.hidden, case.harm)
    return replace(asked, success_is_critical=case.sure_help)


def first(game: Game, patient: Character, ailment: Against, hidden: bool, dc_shift: int = 0) -> Roll:
    """By someone who has no case of it."""
    asked = replace(check(game, patient, ailment, hidden=hidden), dc=ailment.dc + dc_shift)
    return roll_check(game, patient, "save", asked, about=_about(game, ailment))


def against_case(
    game: Game,
    patient: Character,
    case: Case,
    ailment: Against,
    occasion: Occasion,
    help: int = 0,
    dc: int | None = None,
) -> Roll:
    asked = replace(coming(game, patient, case, ailment, help), dc=ailment.dc if dc is None else dc)
    roll = roll_check(game, patient, "save", asked, case.number, _about(game, ailment))
    illness.note_save(patient, case)
    game.tell(Saved(patient.tag, game.case_tag(case), roll, occasion))
    return roll


def _about(game: Game, ailment: Against) -> str:
    return f"{game.rules.sheet.save_named(ailment.save).title()} against {ailment.name}"
