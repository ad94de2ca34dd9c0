"""Giving, correcting and ending cases and exposures."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules import cases
from rules.body import health
from rules.cases import common, contagion, course_of, outbreaks
from rules.cases.common import Correction
from rules.commands.base import Command, ForPatients, find, not_applicable
from rules.events import CampaignChanged, CaseCorrected
from rules.game import Game
from rules.library import Ailment
from rules.refusal import Refusal, invalid
from rules.state import Case, Character, Exposure, Tag
from rules.time.durations import Length
from rules.values import vectors
from rules.values.fields import Amount, Bonus, Count, Name, Points, Text, Vector, Whole
from rules.values.validation import FieldError


class _WithAilment(Command, ForPatients):
    ailment: Name

    def entry(self, game: Game) -> tuple[int, Ailment]:
        number = game.library.ailment_number(self.ailment)
        return number, game.library.ailments[number]


class Infect(_WithAilment):
    """Starts a case with no roll (X4). With a group, `count` and `ago` start an outbreak in the past (M6)."""

    title = "Give {self.whom} {ailment}"

    hidden: bool = False
    ongoing: bool = False  # they stay exposed, and so can catch it again
    vector: Vector | None = None  # of that exposure
    count: Amount | None = None
    ago: Length | None = None

    @model_validator(mode="after")
    def _outbreaks_are_in_groups(self) -> Self:
        for field in ("count", "ago"):
            if getattr(self, field) and not self.group:
                raise FieldError(field, "This is for an outbreak, so name a group.")
        return self

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        exposures = self._exposures(game, number, ailment)
        ago = 0
        if self.ago:
            ago = game.seconds(self.ago)
        if ago and not ailment.exposure_spacing:
            raise invalid(f"{ailment.name} has no intervals, so it can't have begun in the past.", "ago")
        patients = self._patients(game, number, ailment)
        for patient in patients:
            for exposure in exposures:
                contagion.keep_exposed(game, patient, replace(exposure))
        if ago:
            outbreaks.start_in_the_past(game, patients, number, ago, self.hidden)
        else:
            for patient in patients:
                game.attempt([patient.number], course_of(ailment).infect, game, patient, number, ailment, self.hidden)

    def _patients(self, game: Game, number: int, ailment: Ailment) -> list[Character]:
        """An outbreak takes the oldest living members who don't have it: all of them, if there are too few."""
        living = self.living(game)
        if not (self.count or self.ago):
            return living
        without_it = [member for member in living if not member.case_of(number)]
        if not without_it:
            raise not_applicable(f"Everyone who is alive in {self.group} has {ailment.name} already.")
        return without_it[: self.count]

    def _exposures(self, game: Game, number: int, ailment: Ailment) -> list[Exposure]:
        if not self.ongoing:
            if self.vector:
                raise invalid("With no roll, a vector matters only to someone who stays exposed.", "vector")
            return []
        if not ailment.exposure_spacing:
            raise _never_ongoing(ailment)
        usable_vectors = vectors.usable(self.vector, ailment.travels_by)
        if not usable_vectors:
            raise invalid(f"{ailment.name} doesn't travel by {self.vector}.", "vector")
        due = game.time + game.seconds(ailment.exposure_spacing)
        return [Exposure(number, vector, due, self.group or "", self.hidden) for vector in usable_vectors]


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
        if self.skips_resting:
            patients = [patient for patient in patients if not patient.rest]
        if self.ongoing and not ailment.exposure_spacing:
            raise _never_ongoing(ailment)
        if ailment.has_save:
            for patient in patients:
                game.attempt([patient.number], cases.expose, game, patient, number, ailment, self.hidden, self.dc_shift)
            return
        if self.dc_shift:
            raise invalid(f"{ailment.name} is resisted with a pool, so it has no DC to raise.", "dc_shift")
        group = self.group or ""
        contagion.expose(game, patients, number, self.vector, ongoing=self.ongoing, group=group, hidden=self.hidden)


class EndExposure(_WithAilment):
    title = "End {self.whom}'s exposure to {ailment}"

    vector: Vector | None = None
    ongoing: bool = True

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        spared_a_crowd = False
        for patient in self.chosen(game):
            ending = [exposure for exposure in patient.exposures if exposure.ailment == number]
            if self.vector:
                ending = [exposure for exposure in ending if vectors.overlap(self.vector, exposure.vector)]
            # A town's well is closed in one line of the journal, and not in one for each who drank there.
            in_a_crowd = bool(self.group and patient.crowd and ending)
            contagion.end_exposures(game, patient, ending, quietly=in_a_crowd)
            spared_a_crowd |= in_a_crowd
        if spared_a_crowd:
            game.tell(CampaignChanged(f"The people of {self.group} are no longer exposed to {ailment.name}."))


class EndCase(_WithAilment):
    title = "End {self.whom}'s {ailment}"

    def run(self, game: Game) -> None:
        number, ailment = self.entry(game)
        ended_any = False
        for patient in self.chosen(game):
            case = patient.case_of(number)
            if case:
                health.end_case(game, patient, case, "ended")
                ended_any = True
        if not ended_any:
            raise not_applicable(f"There is no running case of {ailment.name} for {self.whom}.")


class EditCase(Command):
    """Corrects a case (C6), keeps notes on it, or reveals or hides it (K2)."""

    title = "Edit {patient}'s {ailment}"

    patient: Name
    ailment: Name
    intervals: Points | None = None  # how many have passed
    stage: Annotated[int, Field(ge=1), Whole] | None = None
    next_in: Length | None = None
    cure_hits: Points | None = None
    successes: Count | None = None
    revealed: bool | None = None
    hidden: bool | None = None
    notes: Text | None = None

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        case = patient.case_of(game.library.ailment_number(self.ailment))
        if not case:
            raise not_applicable(f"{patient.name} doesn't have {self.ailment}.")
        ailment = game.ailment(case)
        course = course_of(ailment)
        course.check_correction(ailment, Correction(self.intervals, self.stage, self.successes))
        changed = self._what_changes(game, patient, case)
        game.tell(changed)
        for field in ("cure_hits", "revealed", "hidden", "notes"):
            if getattr(self, field) is not None:
                setattr(case, field, getattr(self, field))
        if case.revealed:
            for mistake in list(case.mistakes):
                common.drop_mistake(patient, case, mistake.who)
        correction = Correction(changed.intervals, changed.stage, changed.successes)
        if changed.next_in:
            correction = replace(correction, timer_ends=game.time + changed.next_in)
        course.correct(game, patient, case, ailment, correction)

    def _what_changes(self, game: Game, patient: Character, case: Case) -> CaseCorrected:
        changed = CaseCorrected(patient.tag, game.case_tag(case))
        for field in ("intervals", "stage", "cure_hits", "successes", "revealed", "hidden"):
            if getattr(self, field) != getattr(case, field):
                setattr(changed, field, getattr(self, field))
        if case.onset:  # naming even the stage to come ends the onset
            changed.stage = self.stage
        if self.next_in:
            changed.next_in = game.seconds(self.next_in)
        changed.notes = self.notes not in (None, case.notes)
        return changed


class NoteCase(Command):
    """Keeps the GM's notes on a case, which may have ended. `case` is its number, as in its page's address."""

    title = "Note on {patient}'s case"

    patient: Name
    case: Annotated[int, Field(ge=1), Whole]
    notes: Text

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        case = common.case_numbered(patient, self.case)
        if not case:
            raise not_applicable(f"{patient.name} has no such case.")
        if case.notes == self.notes:
            raise not_applicable("These notes are saved already.")
        case.notes = self.notes
        game.tell(CaseCorrected(patient.tag, Tag(case.number, game.library.ailments[case.ailment].name), notes=True))


def _never_ongoing(ailment: Ailment) -> Refusal:
    return invalid(
        f"{ailment.name} has no interval, so an exposure can't be ongoing. Schedule it to repeat.", "ongoing"
    )
