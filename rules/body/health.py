"""Healing, and keeping status and timers in line with health (H1, H2)."""

from rules.body import dying, illness, stocks
from rules.body.dying import Blow
from rules.dice.source import Roll
from rules.events import Healed, PenaltiesHealed
from rules.game import Game
from rules.library import DamageKind
from rules.past import history
from rules.state import Case, Character, Ending


def heal(
    game: Game,
    patient: Character,
    amount: int,
    kind: DamageKind,
    cause: str,
    roll: Roll | None = None,
    *,
    by_itself: bool = False,
    by_the_gm: bool = False,
) -> None:
    """A case that blocks healing lets only the GM's own through (S9)."""
    if patient.dead:
        return
    kind = kind if kind in game.rules.wounds.kinds else "wound"
    if not by_the_gm and illness.blocks_healing(game, patient):
        return game.tell(Healed(patient.tag, 0, kind, cause, patient.health, roll, by_itself, blocked=True))
    if kind == "wound":
        healed = min(amount, patient.wound_damage)
        patient.wound_damage -= healed
    else:
        healed = min(amount, patient.ailment_damage)
        patient.ailment_damage -= healed
    game.tell(Healed(patient.tag, healed, kind, cause, patient.health, roll, by_itself))
    if healed:
        patient.penalty_offer = 0
    if amount:
        game.rules.wounds.after_healing(game, patient)
    settle(game, patient)


def wake(game: Game, character: Character) -> None:
    """Someone Stable comes round by themselves."""
    if character.wakes_at == game.time:
        character.wakes_at = None
        heal(game, character, 1, "wound" if character.wound_damage else "ailment", "rest", by_itself=True)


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
        game.rules.dying.succumb(game, character)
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
    dying.set_timers(game, character)
    stocks.set_timers(game, character)
    game.rules.wounds.set_timers(game, character)
    game.rules.conditions.set_timers(game, character)


def _drain(game: Game, character: Character) -> None:
    """Whatever lowers the maximum gives back only the maximum (F8, G5, Z3)."""
    conditions, by_cases = game.rules.conditions, sum(case.drained for case in character.cases)
    drained = min(
        by_cases + conditions.drain(game, character, character.max_health - by_cases), character.max_health - 1
    )
    more, character.drained_health = drained - character.drained_health, drained
    if more < 0 or not conditions.drain_hurts:
        character.wound_damage = max(0, character.wound_damage - more)
