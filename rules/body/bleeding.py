"""Bleeding and other persistent damage (H4, F7)."""

from rules.body.blows import Hit, strike
from rules.dice.checks import Check
from rules.dice.expressions import Expression
from rules.events import BleedChanged, FlatChecked
from rules.game import Game
from rules.rolls import passed, roll_amount, roll_check
from rules.state import Bleed, Character
from rules.values.fields import listed

ENDS_ON = 15


def begin(game: Game, patient: Character, damage: str, type: str = "bleed", dc: int | None = None) -> None:
    running = next((bleed for bleed in patient.bleeds if bleed.type == type), None)
    if not running:
        patient.bleeds.append(running := Bleed(damage, game.next_round, type, dc))
    elif Expression.parse(damage).average > Expression.parse(running.damage).average:
        running.damage, running.dc = damage, dc
    game.tell(BleedChanged(patient.tag, type, running.damage))


def end(game: Game, patient: Character, bleed: Bleed) -> None:
    patient.bleeds.remove(bleed)
    game.tell(BleedChanged(patient.tag, bleed.type, None))


def try_to_end(game: Game, patient: Character, bleed: Bleed, dc: int) -> None:
    about = "to stop bleeding" if bleed.type == "bleed" else f"to end persistent {bleed.type}"
    roll = roll_check(game, patient, "flat", Check(dc, flat=True), about=about)
    game.tell(FlatChecked(patient.tag, bleed.type, roll))
    if passed(roll):
        end(game, patient, bleed)


def take_round(game: Game, patient: Character) -> None:
    """All of it is one blow, and the flat checks follow (F7)."""
    if not (due := [bleed for bleed in patient.bleeds if bleed.due == game.time]):
        return
    hits = []
    for bleed in due:
        bleed.due = game.next_round
        amount, roll = roll_amount(game, patient, "bleed", Expression.parse(bleed.damage))
        hits.append(Hit(amount, bleed.type, roll))
    cause = listed("bleeding" if bleed.type == "bleed" else f"persistent {bleed.type}" for bleed in due)
    strike(game, patient, hits, "wound", cause, slow=True)
    for bleed in due if not patient.dead else ():
        try_to_end(game, patient, bleed, ENDS_ON)
