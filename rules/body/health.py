"""Damage and healing (H1)."""

from rules.body import dying, illness, stocks, wards
from rules.body.dying import Blow
from rules.dice.source import Roll
from rules.events import Healed, Hurt, PenaltiesHealed
from rules.game import Game
from rules.library import DamageKind
from rules.past import history
from rules.state import Case, Character, Ending, Harm

HARMS_KEPT = 12


def hurt(
    game: Game,
    patient: Character,
    amount: int,
    kind: DamageKind,
    cause: str,
    *,
    roll: Roll | None = None,
    case: int | None = None,
    slow: bool = False,
    critical: bool = False,
    unexplained: bool = False,
) -> None:
    """`slow` marks damage from bleeding or an ailment, which H3 treats apart."""
    if patient.dead or not (amount or roll):
        return
    rules = game.rules
    kind = kind if kind in rules.wounds.kinds else "wound"
    absorbed = min(amount, patient.temp_health)
    patient.temp_health -= absorbed
    if absorbed and not patient.temp_health:
        wards.set_temp_health(patient, 0)
    lost = min(amount - absorbed, patient.health)
    if kind == "wound":
        patient.wound_damage += lost
    else:
        patient.ailment_damage += lost
    game.tell(Hurt(patient.tag, amount, kind, cause, patient.health, roll, case, lost, absorbed, critical, unexplained))
    if not amount:
        return
    earlier = [harm for harm in patient.harms[1 - HARMS_KEPT :] if harm.cause != cause]
    patient.harms = [*earlier, Harm(cause, game.stamp)]
    if patient.status == "dying":
        rules.dying.hurt_again(game, patient, Blow(slow, critical))
    elif not patient.health:
        rules.dying.fall(game, patient, Blow(slow, critical))
    if lost and not patient.dead:
        rules.wounds.after_loss(game, patient, lost, kind, case)
    set_timers(game, patient)


def heal(
    game: Game,
    patient: Character,
    amount: int,
    kind: DamageKind,
    cause: str,
    roll: Roll | None = None,
    *,
    by_itself: bool = False,
) -> None:
    if patient.dead:
        return
    if kind == "wound" or kind not in game.rules.wounds.kinds:
        kind, healed = "wound", min(amount, patient.wound_damage)
        patient.wound_damage -= healed
    else:
        healed = min(amount, patient.ailment_damage)
        patient.ailment_damage -= healed
    game.tell(Healed(patient.tag, healed, kind, cause, patient.health, roll, by_itself))
    if healed:
        patient.penalty_offer = 0
    game.rules.wounds.after_healing(game, patient)
    settle(game, patient)


def heal_penalties(game: Game, patient: Character, amount: int) -> None:
    healed = min(amount, patient.wound_penalties)
    patient.wound_penalties -= healed
    game.tell(PenaltiesHealed(patient.tag, healed))
    set_timers(game, patient)


def settle(game: Game, character: Character) -> None:
    """Brings status and timers in line after healing, a condition or the GM's edit."""
    _drain(game, character)
    character.ailment_damage = min(character.ailment_damage, character.full_health)
    character.wound_damage = min(character.wound_damage, character.full_health - character.ailment_damage)
    if character.dead:
        character.wound_damage += character.health
    elif game.rules.dying.is_past_saving(game, character):
        dying.die(game, character)
    elif character.health and character.status != "alive":
        dying.end(game, character, "alive")
    elif not character.health and character.status == "alive":
        game.rules.dying.fall(game, character, Blow())
    set_timers(game, character)


def revive(game: Game, character: Character, health: int = 1) -> None:
    """Brings someone round from 0 health, or back from the dead."""
    history.note_revival(game, character)
    lost = character.full_health - min(health, character.full_health)
    character.ailment_damage = min(character.ailment_damage, lost)
    character.wound_damage = lost - character.ailment_damage
    dying.end(game, character, "alive")
    settle(game, character)


def end_case(game: Game, patient: Character, case: Case, how: Ending) -> None:
    """With what its conditions held up or held down."""
    illness.end(game, patient, case, how)
    settle(game, patient)


def set_timers(game: Game, character: Character) -> None:
    if character.dead:
        return
    if not character.hurt:
        character.harms = []
    stocks.set_timers(game, character)
    game.rules.wounds.set_timers(game, character)
    game.rules.conditions.set_timers(game, character)


def _drain(game: Game, character: Character) -> None:
    """What lowers the maximum takes as much from health, and gives back only the maximum (F8)."""
    drained = min(game.rules.conditions.drain(game, character), character.max_health - 1)
    character.wound_damage += max(0, character.drained_health - drained)
    character.drained_health = drained
