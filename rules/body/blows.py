"""Damage: one blow, its parts, and the fall or the injury that it may bring (H1, E5, E6, W3)."""

from typing import Any, NamedTuple

from rules.body import dying, illness, injuries, wards
from rules.body.dying import Blow
from rules.body.health import set_timers
from rules.dice.source import Roll
from rules.events import Hurt, Part
from rules.game import Game
from rules.library import DamageKind
from rules.state import Character, Harm

HARMS_KEPT = 12  # causes of damage, for Forensics


class Hit(NamedTuple):
    """One part of a blow, as it was dealt."""

    amount: int
    type: str = ""
    roll: Roll | None = None


def hurt(
    game: Game, patient: Character, amount: int, kind: DamageKind, cause: str, *, roll: Roll | None = None, **how: Any
) -> int:
    """A blow of one part, with no type."""
    return strike(game, patient, [Hit(amount, "", roll)], kind, cause, **how)


def strike(
    game: Game,
    patient: Character,
    hits: list[Hit],
    kind: DamageKind,
    cause: str,
    *,
    case: int | None = None,
    slow: bool = False,
    critical: bool = False,
    nonlethal: bool = False,
    unexplained: bool = False,
    saved: bool = False,
    maims: bool | None = None,
) -> int:
    """Deals one blow, and returns what it came to after the patient's defences.

    `slow` marks damage from bleeding or an ailment, which H3 treats apart. `maims` says whether it can bring a grave
    injury: unless it is said, a sudden wound can, and slow damage or an ailment's can't.
    """
    rules = game.rules
    rolls = [hit.roll for hit in hits if hit.roll]
    parts = _parts(game, patient, hits)
    if patient.dead or not (rolls or any(part.amount for part in parts)):
        return 0
    if maims is None:
        maims = not slow and kind == "wound"
    if kind not in rules.wounds.kinds:
        kind = "wound"

    health_before = patient.health
    amount = sum(part.taken for part in parts)
    absorbed = _absorb(patient, amount)
    through = amount - absorbed
    spared = nonlethal and patient.status != "dying" and through >= health_before
    least_health = 0
    if spared:
        least_health = rules.dying.spared_with
    lost = _take_health(patient, through, kind, leaving=least_health)

    told = Hurt(patient.tag, amount, kind, cause, patient.health, case=case, lost=lost, absorbed=absorbed)
    told.critical, told.unexplained, told.nonlethal, told.saved = critical, unexplained, nonlethal, saved
    _add_details(told, parts, rolls)
    game.tell(told)
    if not amount:
        return 0

    type = max(parts, key=lambda part: part.taken).type
    _note_harm(game, patient, cause, type)
    rules.wounds.after_damage(game, patient, amount)
    illness.after_blow(game, patient, case, health_before)
    _fell(game, patient, Blow(slow, critical, amount, through - health_before), spared)
    if patient.dead:
        return amount

    if lost:
        rules.wounds.after_loss(game, patient, lost, kind, case, type)
    if maims and through:
        injuries.after_blow(game, patient, type, fell=health_before > 0 and not patient.health, critical=critical)
    set_timers(game, patient)
    rules.wounds.after_surviving(game, patient, amount)
    return amount


def _parts(game: Game, patient: Character, hits: list[Hit]) -> list[Part]:
    """A resistance counts once for each type, however many hits have it."""
    amounts: dict[str, int] = {}
    for hit in hits:
        amounts[hit.type] = amounts.get(hit.type, 0) + hit.amount
    return [game.rules.wounds.part_taken(game, patient, amount, type) for type, amount in amounts.items()]


def _absorb(patient: Character, amount: int) -> int:
    """Temporary health is lost first."""
    absorbed = min(amount, patient.temp_health)
    patient.temp_health -= absorbed
    if absorbed and not patient.temp_health:
        wards.set_temp_health(patient, 0)
    return absorbed


def _take_health(patient: Character, amount: int, kind: DamageKind, leaving: int) -> int:
    """Returns what was lost. The excess is dropped (H1)."""
    lost = min(amount, max(0, patient.health - leaving))
    if kind == "wound":
        patient.wound_damage += lost
    else:
        patient.ailment_damage += lost
    return lost


def _add_details(told: Hurt, parts: list[Part], rolls: list[Roll]) -> None:
    """A plain blow is by far the most common event, so it is stored without these."""
    if rolls:
        told.roll = rolls[0]
        told.more_rolls = rolls[1:] or None
    if any(part.type or part.taken != part.amount for part in parts):
        told.parts = parts


def _note_harm(game: Game, patient: Character, cause: str, type: str) -> None:
    earlier = [harm for harm in patient.harms[1 - HARMS_KEPT :] if harm.cause != cause]
    patient.harms = [*earlier, Harm(cause, game.stamp, type)]
    patient.rested_at = None  # new damage closes the moment for Hit Dice (G4)


def _fell(game: Game, patient: Character, blow: Blow, spared: bool) -> None:
    rules = game.rules.dying
    if spared:
        rules.spare(game, patient)
    elif rules.kills_outright(patient, blow):
        dying.die(game, patient)
    elif patient.status == "dying":
        rules.hurt_again(game, patient, blow)
    elif not patient.health:
        rules.fall(game, patient, blow)
