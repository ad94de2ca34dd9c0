"""Forensics and Lore (T7)."""

from collections.abc import Iterator
from typing import Any, Self

from pydantic import model_validator

from rules.care.action import Action
from rules.care.visit import Visit
from rules.cases import clues
from rules.commands.healers import HealersCommand, OnPatients
from rules.dice.checks import Check
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import Learned
from rules.findings import Body, Finding
from rules.game import Game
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
    """A secret check on someone hurt or dead, which tells what did it."""

    name = "forensics"
    label = "Forensics"
    rule = "t7"
    doing = "studies {patients}'s body"
    success_does = "tells what hurt {patient}"
    takes_the_dead = True
    outlasts_its_patient = True
    studies = True
    last_resort = True
    odds_are_secret = True
    asks = ("dc", "duration")

    def validate(self, visit: Visit) -> None:
        if self.seconds(visit) < FORENSICS_TAKES:
            raise invalid("Forensics takes 10 minutes or more.", "duration")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not (patient.hurt or patient.dead or patient.injuries):
            yield Refusal("not_applicable", f"{patient.name} is neither hurt nor dead.")

    def seconds(self, visit: Visit) -> int:
        return visit.treatment.seconds or FORENSICS_TAKES

    def check(self, visit: Visit) -> Check:
        dc = visit.treatment.dc
        if dc is None:
            dc = FORENSICS_DC
        return visit.medicine_check(dc, secret=True)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        found = _clues_found(patient, roll)
        finding = None
        if passed(roll):
            with_times = roll.result == "critical_success"
            finding = forensics.Examination(visit.game, visit.healer, patient, with_times).finding(found)
        elif found:
            finding = Finding(body=Body(forensics.person(patient), clues=found, only_clues=True))
        _learn(visit, finding)


def _clues_found(patient: Character, roll: Roll) -> list[str]:
    """Each clue whose DC the total meets, the easiest first. A critical failure finds only the false one (J3)."""
    if roll.result == "critical_failure":
        if patient.false_clue:
            return [patient.false_clue]
        return []
    easiest_first = sorted(patient.clues, key=lambda clue: clue.dc)
    return [clue.text for clue in easiest_first if roll.total >= clue.dc]


class Lore(Action):
    """Recalling an ailment's entry and its clues, or the answer to a question with a DC of the GM's."""

    name = "lore"
    label = "Lore"
    rule = "t7"
    doing = "tries to recall {subject}"
    success_does = "recalls what is known of it"
    studies = True
    takes_no_patient = True
    by_itself = False

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.name, "ailment": self.subject(game, treatment)}

    def check(self, visit: Visit) -> Check:
        """With a level of Advantage for each Rank in Medicine, where the rule set has both."""
        game, healer = visit.game, visit.healer
        dc = visit.treatment.dc
        if dc is None:
            dc = game.library.ailments[visit.treatment.ailment or 0].target
        ranks = 0
        if game.rules.has("medicine_ranks") and game.rules.checks.has_advantage:
            ranks = healer.medicine_ranks
        return visit.skill_check("lore", healer.lore_bonus, dc, Modifier("Ranks", advantage=ranks))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        assert roll, "Lore always has a check"
        game, healer, number = visit.game, visit.healer, visit.treatment.ailment
        if number is None:
            _learn(visit, Finding() if passed(roll) else None)
            return
        # Clues go by the total, whether the check succeeds or not (M1).
        found_a_clue = clues.seek(game, healer, number, roll)
        if passed(roll):
            if number not in healer.known_entries:
                healer.known_entries.append(number)
            _learn(visit, Finding(recalled=game.library.ailments[number].as_recalled(game.rules.sheet.save_named)))
        elif not found_a_clue:
            _learn(visit, None)


def _learn(visit: Visit, finding: Finding | None) -> None:
    if finding:
        forensics.keep(visit.healer, finding)
    visit.game.tell(Learned(visit.healer.tag, finding))
