"""Treatments and rests that end before their time (C5, H6)."""

from collections.abc import Callable

from rules.body.cooldowns import LONG_REST
from rules.events import Interruption, RestChanged, TreatmentDropped
from rules.game import Game
from rules.state import Character, Treatment


def subject_of(game: Game, treatment: Treatment) -> str:
    return game.rules.actions[treatment.action].subject(game, treatment)


def patients_of(game: Game, treatment: Treatment) -> list[Character]:
    """Those who are still in the campaign."""
    return game.cast.numbered(treatment.patients)


def drop_treatment(game: Game, healer: Character, why: Interruption, only: Character | None = None) -> None:
    """Drops it for all its patients, or for one. Nothing is spent, and the cooldown that it began is lifted."""
    treatment = healer.treatment
    if treatment is None:
        return
    if only:
        patients = [only]
        treatment.patients = [number for number in treatment.patients if number != only.number]
    else:
        patients = patients_of(game, treatment)
        treatment.patients = []
    for patient in patients:
        _lift_cooldown(patient, treatment.action, healer, treatment.started)

    if not treatment.patients:
        healer.treatment = None
        if healer.bedtime is not None:
            healer.bedtime = game.time  # Camp was waiting for them
        game.cast.touched.add(healer.number)
    told = TreatmentDropped(healer.tag, treatment.action, [], subject_of(game, treatment), why)
    if treatment.group and not only:
        told.group = treatment.group  # and not thousands of names
    else:
        told.patients = [patient.tag for patient in patients]
    game.tell(told)


def drop_treatments_of(game: Game, patient: Character, why: Interruption, dropped: Callable[[Treatment], bool]) -> None:
    """Takes this patient out of each running treatment that `dropped` picks."""
    for healer in game.cast.healers_at_work():
        treatment = healer.treatment
        if treatment and patient.number in treatment.patients and dropped(treatment):
            drop_treatment(game, healer, why, only=patient)


def break_rest(game: Game, character: Character) -> None:
    """They gain nothing from it, and it doesn't count against their limit."""
    character.bedtime = None
    rest = character.rest
    if rest is None:
        return
    character.rest = None
    _lift_cooldown(character, LONG_REST, character, rest.started)
    game.tell(RestChanged(character.tag, rest.kind, "broken"))


def withdraw(game: Game, character: Character, *, for_good: bool = False) -> None:
    """Takes someone who leaves play out of everything that they were part of.

    The benched may come back, so only those who leave `for_good` stop holding conditions, and being held.
    """
    drop_treatment(game, character, "cancelled")
    drop_treatments_of(game, character, "patient_gone", lambda _: True)
    break_rest(game, character)
    if for_good:
        shed_effects(game, character)


def shed_effects(game: Game, character: Character) -> None:
    """Takes every effect off someone who has died or is leaving, and frees whoever they held (G9)."""
    shed = character.effects
    character.effects = []
    game.rules.conditions.let_go(game, character)
    game.rules.conditions.effects_ended(game, shed)


def _lift_cooldown(patient: Character, action: str, healer: Character, since: int) -> None:
    lifted = (action, healer.number, since)
    patient.cooldowns = [held for held in patient.cooldowns if (held.action, held.healer, held.since) != lifted]
