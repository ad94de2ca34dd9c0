"""What an examiner reads from a body: the causes of its damage or death, its injuries and its clues (T7, J3)."""

from rules.findings import Body, Cause, Finding, Person, Withheld
from rules.game import Game
from rules.past.mentions import HiddenNpcs
from rules.state import Case, Character, Harm, PastCase
from rules.time import calendar

FINDINGS_KEPT = 100


def keep(finder: Character, finding: Finding) -> None:
    """Adds it to what they know, once. The GM is offered whatever it withholds."""
    if finding in finder.findings:
        return
    finder.findings = [*finder.findings, finding][-FINDINGS_KEPT:]
    waiting = dict.fromkeys([*finder.withheld_causes, *finding.withheld])
    finder.withheld_causes = list(waiting)[-FINDINGS_KEPT:]


def person(character: Character) -> Person:
    return Person(character.number, character.name, hidden=character.npc and not character.shown)


class Examination:
    """One successful Forensics check. A critical success is told `with_times`."""

    def __init__(self, game: Game, examiner: Character, patient: Character, with_times: bool) -> None:
        self.game = game
        self.examiner = examiner
        self.patient = patient
        self.with_times = with_times
        self.withheld: list[Withheld] = []

    def finding(self, clues: list[str]) -> Finding:
        death = self.patient.died_of
        died_of = None
        if death:
            died_of = self._cause(death)
        hurt_by = []
        for harm in self.patient.harms:
            if death and harm.cause == death.cause:
                continue
            cause = self._cause(harm)
            if cause not in hurt_by:
                hurt_by.append(cause)
        injuries = [self.game.library.injuries[borne.injury].name for borne in self.patient.injuries]
        scars = [scar.text for scar in self.patient.scars]
        body = Body(person(self.patient), died_of, hurt_by, clues, injuries=injuries, scars=scars)
        return Finding(body=body, withheld=self.withheld)

    def _cause(self, harm: Harm) -> Cause:
        what = self._in_words(harm.cause)
        if self.with_times:
            return Cause(what, harm.time, calendar.moment(self.game.settings, harm.time))
        return Cause(what)

    def _in_words(self, cause: str) -> str | None:
        """None for a running case that the examiner has not diagnosed (K2). A dead body tells the truth."""
        for case in self.patient.cases:
            if self.game.ailment(case).name == cause:
                return self._as_believed(case)
        for past in self.patient.past_cases:
            is_its_cause = self._name(past.ailment) == cause
            if is_its_cause and not self.patient.dead and past.believed_by(self.examiner.number):
                return self._as_believed(past)

        blow = self._blow_of(cause)
        # A cause that no blow had was written for players, with a prepared body.
        if not blow or self._is_an_ailment(cause) or not HiddenNpcs(self.game).named_in(cause):
            return cause
        self.withheld.append(Withheld(person(self.patient), cause))
        return only_the_type(blow.type)

    def _as_believed(self, case: Case | PastCase) -> str | None:
        """Someone mistaken finds what they expect (M2)."""
        return self._name(case.believed_by(self.examiner.number))

    def _name(self, ailment: int | None) -> str | None:
        entry = self.game.library.ailments.get(ailment or 0)
        if entry:
            return entry.name
        return None

    def _blow_of(self, cause: str) -> Harm | None:
        for harm in self.patient.harms:
            if harm.cause == cause:
                return harm
        return None

    def _is_an_ailment(self, cause: str) -> bool:
        return any(ailment.name == cause for ailment in self.game.library.ailments.values())


def only_the_type(damage_type: str) -> str:
    """What a finding says in place of a cause that it withholds."""
    if damage_type:
        return f"{damage_type} damage"
    return "a wound"
