"""Bleeding and other persistent damage (H4, F7)."""

from rules.body import illness
from rules.body.blows import Hit, strike
from rules.dice.checks import Check
from rules.dice.expressions import Expression
from rules.events import BleedChanged, FlatChecked
from rules.game import Game
from rules.rolls import passed, roll_amount, roll_check
from rules.state import Bleed, Character
from rules.values.fields import listed

ENDS_ON = 15  # the DC of each round's flat check


def in_words(type: str) -> str:
    if type == "bleed":
        return "bleeding"
    return f"persistent {type}"


def begin(
    game: Game, patient: Character, damage: str, type: str = "bleed", dc: int | None = None, case: int | None = None
) -> None:
    """A second one of the same type replaces the first only if its average is higher, and keeps the first's timer."""
    bleed = patient.bleed_of(type)
    if bleed is None:
        bleed = Bleed(damage, game.next_round, type, dc, case)
        patient.bleeds.append(bleed)
    elif Expression.parse(damage).average > Expression.parse(bleed.damage).average:
        bleed.damage = damage
        bleed.dc = dc
        bleed.case = case
    game.tell(BleedChanged(patient.tag, type, bleed.damage))


def end(game: Game, patient: Character, bleed: Bleed) -> None:
    patient.bleeds.remove(bleed)
    game.tell(BleedChanged(patient.tag, bleed.type, None))


def try_to_end(game: Game, patient: Character, bleed: Bleed, dc: int) -> None:
    if bleed.type == "bleed":
        about = "to stop bleeding"
    else:
        about = f"to end {in_words(bleed.type)}"
    roll = roll_check(game, patient, "flat", Check(dc, flat=True), about=about)
    game.tell(FlatChecked(patient.tag, bleed.type, roll))
    if passed(roll):
        end(game, patient, bleed)


def take_round(game: Game, patient: Character) -> None:
    """All that is due is one blow, so it raises Dying once. The flat checks follow (F7)."""
    due = [bleed for bleed in patient.bleeds if bleed.due == game.time]
    if not due:
        return
    hits = []
    for bleed in due:
        bleed.due = game.next_round
        amount, roll = roll_amount(game, patient, "bleed", Expression.parse(bleed.damage))
        hits.append(Hit(amount, bleed.type, roll))
    cause = listed(in_words(bleed.type) for bleed in due)
    health_before = patient.health
    strike(game, patient, hits, "wound", cause, slow=True, maims=True)
    if patient.dead:
        return
    lost = health_before - patient.health
    for bleed, hit in zip(due, hits, strict=True):
        if bleed.case is not None:
            share = min(lost, game.rules.wounds.part_taken(game, patient, hit.amount, hit.type).taken)
            illness.hold_persistent_damage(game, patient, bleed.case, share)
            lost -= share
    for bleed in due:
        try_to_end(game, patient, bleed, ENDS_ON)
