"""Giving, correcting and ending cases and exposures."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules import cases
from rules.body import cooldowns, health, illness
from rules.cases import contagion, course_of, pool, staged
from rules.commands.base import Command, ForPatients, find, find_all, not_applicable
from rules.events import CaseCorrected, Diagnosed
from rules.game import Game
from rules.library import Ailment, PoolAilment, SimpleAilment, StagedAilment
from rules.past import history
from rules.refusal import Refusal, invalid
from rules.state import Case, Character, Exposure, Tag
from rules.time.durations import Length
from rules.values import vectors
from rules.values.fields import Bonus, Count, Name, Names, Points, Text, Vector, Whole


class _WithAilment(Command, ForPatients):
    ailment: Name

    def entry(self, game: Game) -> tuple[int, Ailment]:
        number = game.library.ailment_number(self.ailment)
        return number, game.library.ailments[number]


class Infect(_WithAilment):
    """Starts a case with no roll (X4)."""

    title = "Give {self.whom} {ailment}"

    hidden: bool = False
    ongoing: bool = False  # they stay exposed, and so can catch it again
    vector: Vector | None = None  # of that exposure

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        exposures = self._exposures(game, number, ailment)
        for patient in self.living(game):
            for exposure in exposures:
                contagion.keep_exposed(game, patient, replace(exposure))
            game.attempt([patient.number], course_of(ailment).infect, game, patient, number, ailment, self.hidden)

    def _exposures(self, game: Game, number: int, ailment: Ailment) -> list[Exposure]:
        if not self.ongoing:
            if self.vector:
                raise invalid("With no roll, a vector matters only to someone who stays exposed.", "vector")
            return []
        if not isinstance(ailment, PoolAilment):
            raise _never_ongoing(ailment)
        if not (ways := vectors.ways(self.vector, ailment.vectors)):
            raise invalid(f"{ailment.name} doesn't travel by {self.vector}.", "vector")
        return [
            Exposure(number, way, game.time + game.seconds(ailment.interval), self.group or "", self.hidden)
            for way in ways
        ]


class Expose(_WithAilment):
    title = "Expose {self.whom} to {ailment}"

    vector: Vector | None = None
    ongoing: bool = False
    hidden: bool = False
    dc_shift: Bonus = 0  # for this one save
    skips_resting: bool = False

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        patients = [patient for patient in self.chosen(game) if patient.in_play]
        patients = [patient for patient in patients if not (self.skips_resting and patient.rest)]
        if isinstance(ailment, PoolAilment):
            if self.dc_shift:
                raise invalid(f"{ailment.name} is resisted with a pool, so it has no DC to raise.", "dc_shift")
            group = self.group or ""
            return contagion.expose(
                game, patients, number, self.vector, ongoing=self.ongoing, group=group, hidden=self.hidden
            )
        if self.ongoing:
            raise _never_ongoing(ailment)
        for patient in patients:
            game.attempt([patient.number], cases.expose, game, patient, number, ailment, self.hidden, self.dc_shift)


class EndExposure(_WithAilment):
    title = "End {self.whom}'s exposure to {ailment}"

    vector: Vector | None = None
    ongoing: bool = True

    def run(self, game: Game) -> None:
        number, _ = self.entry(game)
        for patient in self.chosen(game):
            ending = [
                held
                for held in patient.exposures
                if held.ailment == number and (not self.vector or vectors.overlap(self.vector, held.vector))
            ]
            contagion.end_exposures(game, patient, ending)


class EndCase(_WithAilment):
    title = "End {self.whom}'s {ailment}"

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        running = [(patient, case) for patient in self.chosen(game) if (case := patient.case_of(number))]
        if not running:
            raise not_applicable(f"There is no running case of {ailment.name} for {self.whom}.")
        for patient, case in running:
            health.end_case(game, patient, case, "ended")


class _OfOneCase(Command):
    patient: Name
    ailment: Name

    def case(self, game: Game) -> tuple[Character, Case]:
        patient = find(game, self.patient)
        if not (case := patient.case_of(game.library.ailment_number(self.ailment))):
            raise not_applicable(f"{patient.name} doesn't have {self.ailment}.")
        return patient, case


class EditCase(_OfOneCase):
    """Corrects a case (C6), keeps notes on it, or reveals or hides it (K2)."""

    title = "Edit {patient}'s {ailment}"

    intervals: Points | None = None  # how many have passed
    stage: Annotated[int, Field(ge=1), Whole] | None = None
    next_in: Length | None = None
    cure_hits: Points | None = None
    successes: Count | None = None
    revealed: bool | None = None
    hidden: bool | None = None
    notes: Text | None = None

    def run(self, game: Game) -> None:
        patient, case = self.case(game)
        ailment = game.ailment(case)
        self._check(ailment)
        changes: dict[str, Any] = {
            name: value
            for name in ("intervals", "stage", "next_in", "cure_hits", "successes", "revealed", "hidden", "notes")
            if (value := getattr(self, name)) is not None and value != getattr(case, name, None)
        }
        if case.onset and self.stage:
            changes["stage"] = self.stage
        told: dict[str, Any] = changes | {"notes": "notes" in changes}
        if self.next_in:
            told["next_in"] = game.seconds(self.next_in)
        game.tell(CaseCorrected(patient.tag, game.case_tag(case), **told))
        for name in changes.keys() & {"cure_hits", "successes", "revealed", "hidden", "notes"}:
            setattr(case, name, changes[name])
        if "intervals" in changes and isinstance(ailment, PoolAilment):
            _set_intervals(game, patient, case, ailment, changes["intervals"])
        if "stage" in changes and isinstance(ailment, StagedAilment):
            case.half_won = False
            staged.enter(game, patient, case, ailment, changes["stage"])
        if self.next_in and isinstance(ailment, SimpleAilment) and not (ailment.repeat or case.onset):
            case.ends = game.time + game.seconds(self.next_in)  # its only timer
        elif self.next_in:
            case.due = game.time + game.seconds(self.next_in)

    def _check(self, ailment: Ailment) -> None:
        if self.successes is not None and not isinstance(ailment, SimpleAilment):
            raise invalid(f"{ailment.name} doesn't count successes.", "successes")
        if isinstance(ailment, SimpleAilment):
            if (enough := ailment.repeat and ailment.repeat.successes) and (self.successes or 0) >= enough:
                raise invalid(f"That many would end {ailment.name}. End the case instead.", "successes")
            if self.stage is not None or self.intervals is not None:
                raise invalid(
                    f"{ailment.name} has neither stages nor intervals.", "stage" if self.stage else "intervals"
                )
        elif isinstance(ailment, PoolAilment):
            if self.stage is not None:
                raise invalid(f"{ailment.name} has intervals, not stages.", "stage")
            if (self.intervals or 0) >= ailment.max_intervals:
                raise invalid(f"At most {ailment.max_intervals - 1} intervals can have passed.", "intervals")
        elif self.intervals is not None:
            raise invalid(f"{ailment.name} has stages, not intervals.", "intervals")
        elif (self.stage or 0) > len(ailment.stages):
            raise invalid(f"The last stage is {len(ailment.stages)}.", "stage")


class NoteCase(Command):
    """Keeps the GM's notes on a case, which may have ended. `case` is its number, as in its page's address."""

    title = "Note on {patient}'s case"

    patient: Name
    case: Annotated[int, Field(ge=1), Whole]
    notes: Text

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        if not (case := next((one for one in history.bouts(patient) if one.number == self.case), None)):
            raise not_applicable(f"{patient.name} has no such case.")
        if case.notes == self.notes:
            raise not_applicable("These notes are saved already.")
        case.notes = self.notes
        game.tell(CaseCorrected(patient.tag, Tag(case.number, game.library.ailments[case.ailment].name), notes=True))


class ShareDiagnosis(_OfOneCase):
    """`healer`, who knows the case, tells others of it: the player characters, unless `to` names them (K2)."""

    title = "{healer} shares a diagnosis"

    healer: Name
    to: Names | None = None

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        listeners = game.cast.party() if self.to is None else find_all(game, self.to, "to")
        patient, case = self.case(game)
        if not case.known_to(healer.number):
            raise Refusal("undiagnosed", f"{healer.name} has not diagnosed {patient.name}.")
        for listener in listeners:
            if not case.known_to(listener.number):
                case.told.append(listener.number)
                game.tell(Diagnosed(patient.tag, game.case_tag(case), listener.tag, healer.tag))


def _never_ongoing(ailment: Ailment) -> Refusal:
    return invalid(
        f"{ailment.name} has no interval, so an exposure can't be ongoing. Schedule it to repeat.", "ongoing"
    )


def _set_intervals(game: Game, patient: Character, case: Case, ailment: PoolAilment, intervals: int) -> None:
    before = illness.symptoms(game, case)
    if case.onset:
        case.onset, case.due = False, game.time + game.seconds(ailment.interval)
    case.intervals, case.lifted, case.eased = intervals, [], {}
    cooldowns.lift(patient, case, "interval")
    illness.note_symptoms(game, patient, case, before)
    pool.tire(game, patient, case, ailment)
