"""Forensics and Lore (T7)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

from pydantic import model_validator

from rules.care.action import Action, Visit
from rules.commands.healers import HealersCommand, OnPatients
from rules.dice.checks import Check
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import Learned
from rules.findings import Body, Cause, Finding, Person, Ratings, Recalled, Stages
from rules.game import Game
from rules.library import Ailment, PoolAilment, StagedAilment
from rules.past import mentions
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Character, Harm, Treatment
from rules.time import calendar
from rules.time.durations import MINUTE, Length
from rules.values.fields import DC, Name
from rules.values.validation import FieldError

FORENSICS_TAKES = 10 * MINUTE
FORENSICS_DC = 15
FINDINGS_KEPT = 100


class ForensicsCommand(OnPatients):
    title = "Forensics on {self.whom}"
    passed_on = ("dc",)

    dc: DC | None = None
    duration: Length | None = None


class LoreCommand(HealersCommand):
    title = "{healer}'s Lore check"
    passed_on = ("dc",)

    ailment: Name | None = None
    dc: DC | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.ailment is None and self.dc is None:
            raise FieldError("ailment", "Name an ailment, or give a DC.")
        return self


class Forensics(Action):
    name, label, rule, takes_the_dead = "forensics", "Forensics", "t7", True
    outlasts_its_patient = True
    doing = "studies {patients}'s body"
    studies = last_resort = odds_are_secret = True
    asks = ("dc", "duration")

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
        clues = [clue.text for clue in sorted(patient.clues, key=lambda clue: clue.dc) if roll.total >= clue.dc]
        if roll.result == "critical_failure":
            clues = [patient.false_clue] if patient.false_clue else []
        body = Body(Person(patient.number, patient.name), clues=clues, only_clues=True)
        if passed(roll):
            body = replace(_body(visit, patient, roll.result == "critical_success"), clues=clues)
        _learn(visit, Finding(body=_with_mentions(visit.game, body)) if passed(roll) or clues else None)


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
    return Body(Person(patient.number, patient.name), death, hurt_by)


def _with_mentions(game: Game, body: Body) -> Body:
    text = "\n".join([*(cause.what for cause in (body.died_of, *body.hurt_by) if cause and cause.what), *body.clues])
    named = [Person(one.number, one.name) for one in game.cast.everyone() if one.npc and mentions.of(one, text)]
    return replace(body, mentions=named)


class Lore(Action):
    name, label, rule = "lore", "Lore", "t7"
    doing = "tries to recall {subject}"
    studies, takes_no_patient, by_itself = True, True, False

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.name, "ailment": self.subject(game, treatment)}

    def check(self, visit: Visit) -> Check:
        game, healer, treatment = visit.game, visit.healer, visit.treatment
        dc = game.library.ailments[treatment.ailment or 0].target if treatment.dc is None else treatment.dc
        ranks = healer.medicine_ranks if game.rules.has("medicine_ranks") and game.rules.checks.has_advantage else 0
        return visit.skill_check("lore", healer.lore_bonus, dc, Modifier("Ranks", advantage=ranks))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        number, healer = visit.treatment.ailment, visit.healer
        if not roll or not passed(roll):
            return _learn(visit, None)
        if number is None:
            return _learn(visit, Finding())
        if number not in healer.known_entries:
            healer.known_entries.append(number)
        _learn(visit, Finding(recalled=_recalled(visit.game, visit.game.library.ailments[number])))


def _recalled(game: Game, ailment: Ailment) -> Recalled:
    entry = Recalled(ailment.name, ailment.kind, list(ailment.symptoms), ailment.needs)
    if not isinstance(ailment, PoolAilment):
        count = len(ailment.stages) if isinstance(ailment, StagedAilment) else 0
        return replace(entry, stages=Stages(ailment.dc, game.rules.sheet.save_named(ailment.save), count))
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
