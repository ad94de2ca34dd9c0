"""What a remedy can do for one case of an ailment (R3, M2, M3)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.body import health, illness, supplies
from rules.care import holdings
from rules.care.visit import Visit
from rules.cases import course_of, diagnosis
from rules.library import Ailment, Remedy, covers
from rules.refusal import Refusal
from rules.state import Case, Character
from rules.values.fields import thing_key


@dataclass(slots=True)
class Match:
    """A remedy set against one case, taken to be of `ailment`: the true one, or the one it is mistaken for."""

    visit: Visit
    remedy: Remedy
    patient: Character
    case: Case
    ailment: Ailment

    @property
    def is_mistaken(self) -> bool:
        return self.ailment is not self.visit.game.ailment(self.case)

    @property
    def is_specific(self) -> bool:
        return is_specific(self.remedy, self.ailment)

    @property
    def fits(self) -> bool:
        return self.ends or self.lowers

    @property
    def ends(self) -> bool:
        remedy, kind = self.remedy, self.ailment.kind
        if self.is_specific or covers(remedy.ends, kind) or self.causes:
            return True
        return covers(remedy.ends_when_raised, kind) and holdings.terms(self.visit).rank > remedy.rank

    @property
    def lowers(self) -> bool:
        """Each remedy lowers a case's stage only once."""
        if self.visit.treatment.power in self.case.lowered_by:
            return False
        return covers(self.remedy.lowers_stage, self.ailment.kind) and self.ailment.can_be_lowered(self.case)

    @property
    def causes(self) -> set[str]:
        """The conditions that this case gives, and whose cause the remedy ends."""
        wanted = set(self.remedy.ends_cause_of)
        picked = self.visit.treatment.choice
        if self.remedy.one_of and picked:
            wanted &= {picked}
        # Only a poison is ended with the poisoned condition. A disease or a curse runs on without it (R8).
        if not covers(("poison",), self.ailment.kind):
            wanted.discard("poisoned")
        if not wanted:
            return wanted
        return wanted & illness.conditions_given(self.visit.game, self.patient, self.case).keys()

    @property
    def in_words(self) -> str:
        if self.ends:
            return f"ends {self.ailment.name}"
        return f"lowers {self.ailment.name} to stage {self.case.stage - 1}"

    def obstacles(self) -> Iterator[Refusal]:
        if self.ailment.needs_diagnosis:
            yield from self._lacks_a_diagnosis()
        yield from self._is_beyond_it()

    def treat(self) -> None:
        """Ends or lowers the case. One that is mistaken for another is helped only if the remedy fits it too."""
        game, case = self.visit.game, self.case
        truth = Match(self.visit, self.remedy, self.patient, case, game.ailment(case))
        if self.is_mistaken and (not truth.fits or any(truth._is_beyond_it())):
            return
        if truth.ends:
            health.end_case(game, self.patient, case, "cured")
        else:
            case.lowered_by.append(self.visit.treatment.power or 0)
            course_of(truth.ailment).lower(game, self.patient, case, truth.ailment)

    def _lacks_a_diagnosis(self) -> Iterator[Refusal]:
        visit, case, healer = self.visit, self.case, self.visit.healer
        if visit.treatment.by_the_gm:
            if self.is_specific or case.revealed or case.diagnosed_by:
                return
            message = f"Nobody has diagnosed {self.patient.name}'s {self.ailment.name}."
        elif case.known_to(healer.number) or self.is_mistaken:
            return
        elif self.is_specific:
            # Having met the ailment in anyone is enough for a specific.
            if diagnosis.has_diagnosed(visit.game, healer, case.ailment):
                return
            message = f"{healer.name} has not diagnosed {self.ailment.name} in anyone."
        else:
            message = f"{healer.name} has not diagnosed {self.patient.name}'s {self.ailment.name}."
        yield Refusal("undiagnosed", message, overridable=True)

    def _is_beyond_it(self) -> Iterator[Refusal]:
        """A specific ends even the incurable, and needs no special thing."""
        if self.is_specific:
            return
        treatment, ailment = self.visit.treatment, self.ailment
        if ailment.needs_diagnosis and not ailment.can_be_cured:
            yield Refusal("incurable", f"{ailment.name} has no cure but a specific.", overridable=True)
        thing = ailment.needs
        if not thing or treatment.by_the_gm or treatment.override:
            return
        if thing_key(thing) != thing_key(self.remedy.name) and not supplies.carries(self.visit.healer, thing):
            yield Refusal("equipment", f"No treatment works without {thing}.", overridable=True)


def is_specific(remedy: Remedy, ailment: Ailment) -> bool:
    """Whether the remedy names this ailment as one that it cures."""
    return ailment.name in remedy.cures  # the library keeps these in its own spelling


def as_it_seems(visit: Visit, remedy: Remedy, patient: Character, case: Case) -> Match:
    """The case as the remedy's user takes it to be. The GM is never mistaken."""
    game = visit.game
    truth = Match(visit, remedy, patient, case, game.ailment(case))
    if visit.treatment.by_the_gm:
        return truth
    believed = diagnosis.believed_ailment(game, case, visit.healer)
    if believed is truth.ailment:
        return truth
    mistake = Match(visit, remedy, patient, case, believed)
    # The right specific works whatever they call the case, if they know the true ailment from someone else.
    if truth.is_specific and not mistake.fits:
        return truth
    return mistake


def is_aimed_at(visit: Visit, case: Case) -> bool:
    """Whether the treatment names this case, by its true name or the one that the healer gives it, or names none."""
    return visit.treatment.ailment in (None, case.ailment, case.believed_by(visit.healer.number))
