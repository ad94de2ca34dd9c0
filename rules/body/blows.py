"""Damage: one blow, its parts, and the fall that it may bring (H1, E5, E6)."""

from typing import Any, NamedTuple

from rules.body import dying, wards
from rules.body.dying import Blow
from rules.body.health import set_timers
from rules.dice.source import Roll
from rules.events import Hurt, Part
from rules.game import Game
from rules.library import DamageKind
from rules.state import Character, Harm

HARMS_KEPT = 12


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
) -> int:
    """One blow, and what it came to. `slow` marks damage from bleeding or an ailment, which H3 treats apart."""
    rules, rolls, parts = game.rules, [hit.roll for hit in hits if hit.roll], _parts(game, patient, hits)
    if patient.dead or not (rolls or any(part.amount for part in parts)):
        return 0
    kind, amount = kind if kind in rules.wounds.kinds else "wound", sum(part.taken for part in parts)
    absorbed, before = _absorb(patient, amount), patient.health
    spared = nonlethal and patient.status != "dying" and amount - absorbed >= before
    lost = min(amount - absorbed, max(0, before - rules.dying.spared_with) if spared else before)
    if kind == "wound":
        patient.wound_damage += lost
    else:
        patient.ailment_damage += lost
    told = Hurt(patient.tag, amount, kind, cause, patient.health, None, case, lost, absorbed, critical, unexplained)
    told.roll, told.more_rolls, told.nonlethal = rolls[0] if rolls else None, rolls[1:] or None, nonlethal
    told.parts = parts if any(part.type or part.taken != part.amount for part in parts) else None
    told.saved = saved
    game.tell(told)
    if amount:
        earlier = [harm for harm in patient.harms[1 - HARMS_KEPT :] if harm.cause != cause]
        patient.harms = [*earlier, Harm(cause, game.stamp)]
        rules.wounds.after_damage(game, patient, amount)
        _fell(game, patient, Blow(slow, critical, amount, amount - absorbed - before), spared)
        if lost and not patient.dead:
            rules.wounds.after_loss(game, patient, lost, kind, case)
        set_timers(game, patient)
    return amount


def _parts(game: Game, patient: Character, hits: list[Hit]) -> list[Part]:
    """A resistance counts once for each type, however many hits have it."""
    amounts: dict[str, int] = {}
    for hit in hits:
        amounts[hit.type] = amounts.get(hit.type, 0) + hit.amount
    return [game.rules.wounds.adjusted(patient, amount, type) for type, amount in amounts.items()]


def _absorb(patient: Character, amount: int) -> int:
    absorbed = min(amount, patient.temp_health)
    patient.temp_health -= absorbed
    if absorbed and not patient.temp_health:
        wards.set_temp_health(patient, 0)
    return absorbed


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
