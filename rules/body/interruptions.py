"""Treatments and rests that end before their time (C5, H6)."""

from collections.abc import Callable

from rules.body.cooldowns import LONG_REST
from rules.events import Interruption, RestChanged, TreatmentDropped
from rules.game import Game
from rules.state import Character, Treatment


def subject_of(game: Game, treatment: Treatment) -> str:
    return game.rules.actions[treatment.action].subject(game, treatment)


def patients_of(game: Game, treatment: Treatment) -> list[Character]:
    return [patient for number in treatment.patients if (patient := game.cast.get(number))]


def drop_treatment(game: Game, healer: Character, why: Interruption, only: Character | None = None) -> None:
    """Drops it for all its patients, or for one. Nothing is spent, and the cooldown it began is lifted."""
    if not (treatment := healer.treatment):
        return
    patients = [only] if only else patients_of(game, treatment)
    for patient in patients:
        _lift(patient, treatment.action, healer, treatment.started)
    treatment.patients = [number for number in treatment.patients if only and number != only.number]
    if not treatment.patients:
        healer.treatment = None
        if healer.bedtime is not None:
            healer.bedtime = game.time
        game.cast.touched.add(healer.number)
    tags = [patient.tag for patient in patients]
    game.tell(TreatmentDropped(healer.tag, treatment.action, tags, subject_of(game, treatment), why))


def drop_treatments_of(game: Game, patient: Character, why: Interruption, dropped: Callable[[Treatment], bool]) -> None:
    for healer in game.cast.healers_at_work():
        if (treatment := healer.treatment) and patient.number in treatment.patients and dropped(treatment):
            drop_treatment(game, healer, why, only=patient)


def break_rest(game: Game, character: Character) -> None:
    character.bedtime = None
    if rest := character.rest:
        character.rest = None
        _lift(character, LONG_REST, character, rest.started)
        game.tell(RestChanged(character.tag, rest.kind, "broken"))


def withdraw(game: Game, character: Character) -> None:
    """Takes someone who leaves play out of everything that they were part of."""
    drop_treatment(game, character, "cancelled")
    drop_treatments_of(game, character, "patient_gone", lambda _: True)
    break_rest(game, character)


def _lift(patient: Character, action: str, healer: Character, since: int) -> None:
    patient.cooldowns = [
        held for held in patient.cooldowns if (held.action, held.healer, held.since) != (action, healer.number, since)
    ]
