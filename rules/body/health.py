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
    """Heals one kind of damage. A case that blocks healing lets only the GM's own through (S9)."""
    if patient.dead:
        return
    if kind not in game.rules.wounds.kinds:
        kind = "wound"
    if not by_the_gm and illness.blocks_healing(game, patient):
        game.tell(Healed(patient.tag, 0, kind, cause, patient.health, roll, by_itself, blocked=True))
        return

    healed = amount
    if not by_the_gm:
        healed = min(healed, illness.healable(game, patient, kind))
    if kind == "wound":
        healed = min(healed, patient.wound_damage)
        patient.wound_damage -= healed
    else:
        healed = min(healed, patient.ailment_damage)
        patient.ailment_damage -= healed
    game.tell(Healed(patient.tag, healed, kind, cause, patient.health, roll, by_itself))
    if healed:
        patient.penalty_offer = 0
    if amount:
        game.rules.wounds.after_healing(game, patient)
    settle(game, patient)


def wake(game: Game, character: Character) -> None:
    """Someone Stable comes round by themselves, with 1 health."""
    if character.wakes_at != game.time:
        return
    character.wakes_at = None
    heal(game, character, 1, character.first_to_heal, "rest", by_itself=True)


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
    illness.fit_held_damage(game, character)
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


def raise_from_the_dead(game: Game, character: Character) -> None:
    """As a remedy does: with 1 health, and with whatever the rule set makes of coming back (R2, G8)."""
    game.rules.dying.about_to_be_raised(game, character)
    revive(game, character)
    game.rules.dying.raised(game, character)


def end_case(game: Game, patient: Character, case: Case, how: Ending) -> None:
    """Ends it, with whatever its conditions held up or held down."""
    illness.end(game, patient, case, how)
    settle(game, patient)


def set_timers(game: Game, character: Character) -> None:
    """Starts and stops each timer that hangs on the state that they are in."""
    if character.dead:
        return
    if not character.hurt:
        character.harms = []
    dying.set_timers(game, character)
    stocks.set_timers(game, character)
    game.rules.wounds.set_timers(game, character)
    game.rules.conditions.set_timers(game, character)


def _drain(game: Game, character: Character) -> None:
    """Works out what cases and conditions take off the maximum. When that lifts, only the maximum comes back."""
    conditions = game.rules.conditions
    by_cases = sum(case.drained for case in character.cases)
    by_conditions = conditions.drain(game, character, character.max_health - by_cases)
    drained = min(by_cases + by_conditions, character.max_health - 1)
    more = drained - character.drained_health
    character.drained_health = drained
    # Health is the maximum less damage, so the damage must move the other way for health to stay as it is.
    if more < 0 or not conditions.drain_hurts:
        character.wound_damage = max(0, character.wound_damage - more)
