"""Forensics and Lore (T7)."""

from collections.abc import Iterator
from dataclasses import replace

from rules import calendar, mentions
from rules.actions.base import Action, Visit
from rules.checks import Check
from rules.dice_source import Roll
from rules.durations import MINUTE
from rules.events import Learned
from rules.findings import Body, Cause, Finding, Person, Ratings, Recalled, Stages
from rules.library import Ailment, PoolAilment
from rules.modifiers import penalty
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Character, Harm

FORENSICS_TAKES = 10 * MINUTE
FORENSICS_DC = 15
FINDINGS_KEPT = 100


class Forensics(Action):
    name, label, rule, takes_the_dead = "forensics", "Forensics", "t7", True

    def validate(self, visit: Visit) -> None:
        if self.seconds(visit) < FORENSICS_TAKES:
            raise invalid("Forensics takes 10 minutes or more.", "duration")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not (patient.hurt or patient.dead):
            yield Refusal("not_applicable", f"{patient.name} is neither hurt nor dead.")

    def seconds(self, visit: Visit) -> int:
        return visit.treatment.seconds or FORENSICS_TAKES

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(FORENSICS_DC if visit.treatment.dc is None else visit.treatment.dc, secret=True)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        with_times = roll.result == "critical_success"
        _learn(visit, Finding(body=_body(visit, patient, with_times)) if passed(roll) else None)


def _body(visit: Visit, patient: Character, with_times: bool) -> Body:
    game = visit.game
    # K2: only a diagnosis names a running case.
    unknown = {game.ailment(case).name for case in patient.cases if not case.known_to(visit.healer.number)}

    def told(harm: Harm) -> Cause:
        what = None if harm.cause in unknown else harm.cause
        return Cause(what, harm.time, calendar.moment(game.settings, harm.time)) if with_times else Cause(what)

    death = told(patient.died_of) if patient.died_of else None
    others = [harm for harm in patient.harms if not patient.died_of or harm.cause != patient.died_of.cause]
    hurt_by = list(dict.fromkeys(told(harm) for harm in others))
    text = "\n".join(cause.what for cause in (death, *hurt_by) if cause and cause.what)
    named = [Person(one.number, one.name) for one in game.cast.everyone() if one.npc and mentions.of(one, text)]
    return Body(Person(patient.number, patient.name), death, hurt_by, named)


class Lore(Action):
    name, label, rule = "lore", "Lore", "t7"

    def check(self, visit: Visit) -> Check:
        game, healer, treatment = visit.game, visit.healer, visit.treatment
        dc = game.library.ailments[treatment.ailment or 0].target if treatment.dc is None else treatment.dc
        levels = healer.medicine_ranks + treatment.advantage if game.rules.advantage else 0
        return Check(dc, healer.lore_bonus + treatment.bonus - penalty(game, healer, "lore"), levels)

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        number, healer = visit.treatment.ailment, visit.healer
        if not roll or not passed(roll):
            return _learn(visit, None)
        if number is None:
            return _learn(visit, Finding())
        if number not in healer.known_entries:
            healer.known_entries.append(number)
        _learn(visit, Finding(recalled=_recalled(visit.game.library.ailments[number])))


def _recalled(ailment: Ailment) -> Recalled:
    entry = Recalled(ailment.name, ailment.kind, list(ailment.symptoms), ailment.needs)
    if not isinstance(ailment, PoolAilment):
        return replace(entry, stages=Stages(ailment.dc, ailment.save, len(ailment.stages)))
    ratings = Ratings(
        ailment.mortality,
        ailment.transmission,
        list(ailment.vectors),
        ailment.difficulty,
        ailment.interval,
        ailment.max_intervals,
        ailment.curable,
    )
    return replace(entry, ratings=ratings)


def _learn(visit: Visit, finding: Finding | None) -> None:
    healer = visit.healer
    if finding and finding not in healer.findings:
        healer.findings = [*healer.findings[1 - FINDINGS_KEPT :], finding]
    visit.game.tell(Learned(healer.tag, finding))
