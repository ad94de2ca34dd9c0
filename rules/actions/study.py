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
from rules.findings import Body, Finding, Ratings, Recalled, Stages
from rules.game import Game
from rules.library import Ailment, PoolAilment, StagedAilment
from rules.past import forensics
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Character, Treatment
from rules.time.durations import MINUTE, Length
from rules.values.fields import DC, Name
from rules.values.validation import FieldError

FORENSICS_TAKES = 10 * MINUTE
FORENSICS_DC = 15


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
        clues = _clues_found(patient, roll)
        finding = None
        if passed(roll):
            with_times = roll.result == "critical_success"
            finding = forensics.Examination(visit.game, visit.healer, patient, with_times).finding(clues)
        elif clues:
            finding = Finding(body=Body(forensics.person(patient), clues=clues, only_clues=True))
        _learn(visit, finding)


def _clues_found(patient: Character, roll: Roll) -> list[str]:
    """Each clue whose DC the total meets, the easiest first. A critical failure finds only the false one (J3)."""
    if roll.result == "critical_failure":
        return [patient.false_clue] if patient.false_clue else []
    easiest_first = sorted(patient.clues, key=lambda clue: clue.dc)
    return [clue.text for clue in easiest_first if roll.total >= clue.dc]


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
    if finding:
        forensics.keep(visit.healer, finding)
    visit.game.tell(Learned(visit.healer.tag, finding))
