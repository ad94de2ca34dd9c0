"""Damage, healing and wound penalties (H1, H5, H7)."""

from rules import dying
from rules.dice_source import Roll
from rules.durations import MINUTE, WEEK
from rules.events import BleedChanged, Healed, Hurt, PenaltiesHealed, PenaltyRolled
from rules.game import Game
from rules.library import DamageKind
from rules.modifiers import conditions_of
from rules.rolls import roll_pool
from rules.state import Character, Harm

HARMS_KEPT = 12
WOUNDED_FADES_AFTER = 10 * MINUTE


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
    kind = kind if game.rules.lasting_damage else "wound"
    absorbed = min(amount, patient.temp_health) if game.rules.has("temp_health") else 0
    patient.temp_health -= absorbed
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
        dying.hurt_again(game, patient, slow, critical)
    elif not patient.health:
        dying.fall(game, patient, critical)
    if lost and not patient.dead:
        _risk_penalty(game, patient, lost, kind, case)
    _set_timers(game, patient)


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
    if kind == "wound" or not game.rules.lasting_damage:
        kind, healed = "wound", min(amount, patient.wound_damage)
        patient.wound_damage -= healed
    else:
        healed = min(amount, patient.ailment_damage)
        patient.ailment_damage -= healed
    game.tell(Healed(patient.tag, healed, kind, cause, patient.health, roll, by_itself))
    if healed:
        patient.penalty_offer = 0
    if game.rules.conditions_bite and not patient.hurt and (bleed := patient.bleeding):
        patient.bleeds.remove(bleed)
        game.tell(BleedChanged(patient.tag, bleed.type, None))
    settle(game, patient)


def heal_penalties(game: Game, patient: Character, amount: int) -> None:
    healed = min(amount, patient.wound_penalties)
    patient.wound_penalties -= healed
    game.tell(PenaltiesHealed(patient.tag, healed))
    _set_timers(game, patient)


def roll_penalty(game: Game, patient: Character, points: int, hidden: bool = False) -> None:
    """To ask a player to soak the harm of a hidden case would give it away."""
    penalty = roll_pool(game, f"{patient.name}:penalty", points)
    soak = roll_pool(game, f"{patient.name}:soak", patient.physical, None if hidden else patient)
    gained = penalty.total > soak.total
    patient.wound_penalties += gained
    game.tell(PenaltyRolled(patient.tag, penalty, soak, gained))
    _set_timers(game, patient)


def heal_by_the_week(game: Game, patient: Character) -> None:
    if patient.healing_due != game.time:
        return
    patient.healing_due += WEEK
    if patient.status == "dying":
        return
    if patient.hurt:
        heal(game, patient, 1, "wound" if patient.wound_damage else "ailment", "a week's healing", by_itself=True)
    if patient.wound_penalties:
        heal_penalties(game, patient, 1)


def settle(game: Game, character: Character) -> None:
    """Brings status and timers in line after healing, a condition or the GM's edit."""
    if game.rules.conditions_bite:
        _drain(game, character)
    character.ailment_damage = min(character.ailment_damage, character.full_health)
    character.wound_damage = min(character.wound_damage, character.full_health - character.ailment_damage)
    if character.dead:
        character.wound_damage += character.health
    elif character.dying >= dying.dead_at(game, character):
        dying.die(game, character)
    elif character.health and character.status != "alive":
        dying.end(game, character, "alive")
    elif not character.health and character.status == "alive":
        dying.fall(game, character)
    _set_timers(game, character)


def _drain(game: Game, character: Character) -> None:
    """F8: Drained takes from current and maximum health, and gives back only the maximum."""
    value = conditions_of(game, character).get("drained", 0)
    drained = min(value * max(1, character.level), character.max_health - 1)
    character.wound_damage += max(0, character.drained_health - drained)
    character.drained_health = drained


def _risk_penalty(game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None) -> None:
    setting = game.settings.wound_penalties
    if setting == "off" or not game.rules.lasting_damage:
        return
    if setting == "roll" and kind in game.rules.penalty_rolled_for:
        roll_penalty(game, patient, lost, any(one.hidden and one.number == case for one in patient.cases))
    else:
        patient.penalty_offer = lost


def _set_timers(game: Game, character: Character) -> None:
    if character.dead:
        return
    is_hurt = character.hurt
    if not is_hurt:
        character.harms = []
    if not (game.rules.lasting_damage and (is_hurt or character.wound_penalties)):
        character.healing_due = None
    elif character.healing_due is None:
        character.healing_due = game.time + WEEK
    if not (game.rules.conditions_bite and not is_hurt and "wounded" in character.conditions):
        character.wounded_due = None
    elif character.wounded_due is None:
        character.wounded_due = game.time + WOUNDED_FADES_AFTER
    if game.rules.conditions_bite and "frightened" in character.conditions and character.frightened_due is None:
        character.frightened_due = game.next_round
