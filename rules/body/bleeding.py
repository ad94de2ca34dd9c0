"""Bleeding and other persistent damage (H4, F7)."""

from rules.body.health import hurt
from rules.dice.expressions import Expression
from rules.events import BleedChanged, FlatChecked
from rules.game import Game
from rules.rolls import passed, roll_amount, roll_flat
from rules.state import Bleed, Character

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
    roll = roll_flat(game, patient, dc)
    game.tell(FlatChecked(patient.tag, bleed.type, roll))
    if passed(roll):
        end(game, patient, bleed)


def take_round(game: Game, patient: Character) -> None:
    for bleed in [bleed for bleed in patient.bleeds if bleed.due == game.time]:
        bleed.due = game.next_round
        amount, roll = roll_amount(game, patient, "bleed", Expression.parse(bleed.damage))
        cause = "bleeding" if bleed.type == "bleed" else f"persistent {bleed.type}"
        hurt(game, patient, amount, "wound", cause, roll=roll, slow=True)
        if patient.dead:
            return
        try_to_end(game, patient, bleed, ENDS_ON)
