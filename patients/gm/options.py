"""A treatment as the GM is offered it: who, how, the odds, and what is in the way."""

from dataclasses import dataclass
from typing import Any

from patients.engine import documents
from patients.journal import words
from patients.journal.words import percent
from rules.body.interruptions import subject_of
from rules.care import advice, treatments
from rules.care.action import Visit
from rules.dice.checks import Check, Pool
from rules.game import Game
from rules.state import Character, Treatment
from rules.time import calendar
from rules.time.durations import spoken


@dataclass(frozen=True, slots=True)
class Offer:
    option: advice.Option
    typed: dict[str, Any]  # what the GM has changed, as they typed it

    @property
    def visit(self) -> Visit:
        return self.option.visit

    @property
    def id(self) -> str:
        treatment = self.visit.treatment
        return f"{treatment.action}-{treatment.ailment or treatment.power or 0}"

    @property
    def label(self) -> str:
        return self.visit.action.title(self.visit.game, self.visit.treatment)

    @property
    def subject(self) -> str:
        return subject_of(self.visit.game, self.visit.treatment)

    @property
    def is_last_resort(self) -> bool:
        return self.visit.action.last_resort

    @property
    def heals(self) -> bool:
        return self.visit.action.heals

    @property
    def is_urgent(self) -> bool:
        """Whether it could save someone who has only rounds left."""
        is_quick = self.visit.action.seconds(self.visit) <= self.visit.game.settings.round_length
        return self.visit.action.urgent or (self.heals and is_quick)

    @property
    def command(self) -> str:
        return documents.text(self.visit.action.naming(self.visit.game, self.visit.treatment))

    @property
    def healers(self) -> list[Character]:
        return [one for one in self.visit.game.cast.principals() if not one.dead] or [self.visit.healer]

    @property
    def tiers(self) -> list[int]:
        return self.visit.action.dcs(self.visit)

    @property
    def feats(self) -> list[tuple[str, str, bool]]:
        switches = self.visit.action.switches(self.visit)
        return [(name, label, getattr(self.visit.treatment, name)) for name, label in switches.items()]

    @property
    def progress(self) -> tuple[int, int] | None:
        case = self.visit.patient.case_of(self.visit.treatment.ailment)
        return self.visit.action.progress(self.visit.game, case) if case else None

    @property
    def ward(self) -> list[tuple[Character, bool]]:
        """Others whom Ward Medic could take at the same time, and whether they are chosen."""
        visit = self.visit
        if visit.action.most_patients(visit) < 2:
            return []
        others = (one for one in visit.game.cast.principals() if one is not visit.patient and not one.dead)
        open_to = [one for one in others if not any(visit.action.patient_obstacles(visit, one))]
        return [(one, one in visit.patients) for one in open_to]

    @property
    def roll(self) -> str:
        check = self.visit.action.foreseen_check(self.visit) if self.option.odds else None
        if isinstance(check, Pool):
            needed = "" if check.hits_needed is None else f", {words.count(check.hits_needed, 'hit')} needed"
            return f"{check.dice}d{self.visit.game.settings.pool_sides}{needed}"
        return _check(check) if check else ""

    @property
    def chance(self) -> str:
        if self.visit.action.is_moot(self.visit):
            return "Nothing new this time" if self.visit.patient.cases else "Nothing to find"
        if self.progress and self.option.odds:
            return f"{percent(self.option.odds.success)} this time"
        return percent(self.option.odds.success) if self.option.odds else ""

    @property
    def why_not(self) -> str:
        """That an ailment has no cure matters more to the GM than that nobody has diagnosed it."""
        incurable = (found for found in treatments.obstacles(self.visit) if found.code == "incurable")
        return (next(incurable, None) or self.option.refusal).message if self.option.refusal else ""

    @property
    def outlook(self) -> list[str]:
        odds, action = self.option.odds, self.visit.action
        if action.is_moot(self.visit):
            return list(action.out_of_reach(self.visit))
        if odds and self.progress:
            so_far = words.cure(*self.progress)
            return [f"Hits add up: {so_far} so far, and {odds.expected_hits:.1f} a try"]
        if odds and action.then_flat:
            return [f"{percent(odds.success / odds.then)} to earn a DC {action.then_flat} flat check"]
        if not odds or max(odds.chances.values()) == 1:
            return []
        names = {
            "critical_success": "critical",
            "success": "success",
            "failure": "failure",
            "critical_failure": "botch",
        }
        facts = [f"{percent(chance)}\u00a0{names[result]}" for result, chance in odds.chances.items() if chance > 1e-12]
        return facts if odds.expected_hits is None else [f"{odds.expected_hits:.1f} hits on average"]

    @property
    def stakes(self) -> str:
        odds = self.option.odds
        facts = []
        if odds and round(odds.expected_change, 1):
            facts.append(f"{odds.expected_change:+.1f} health".replace("-", "−"))
        if odds and odds.drop:
            facts.append(f"{percent(odds.drop)} to drop them")
        return ", ".join(facts)

    @property
    def takes(self) -> str:
        game, seconds = self.visit.game, self.visit.action.seconds(self.visit)
        ends = calendar.moment(game.settings, game.time + seconds, game.time)
        return f"{spoken(seconds)}, until {ends}" if seconds else ""

    @property
    def cost(self) -> int:
        return self.visit.action.sup(self.visit)

    @property
    def uses_up(self) -> str:
        return self.visit.action.uses_up(self.visit)


def offers(game: Game, patient: Character) -> list[Offer]:
    """What can be done now comes first. A power or feat that nobody has is left out."""
    able = healers(game) or [patient]
    found = [
        advice.best_healer(game, _still_to_try(game, able, patient, treatment), patient, treatment)
        for treatment in advice.treatments_for(game, patient)
    ]
    shown = [option for option in found if option.odds or not option.visit.action.rare]
    return [Offer(option, {}) for option in sorted(shown, key=_place)]


def for_exhaustion(game: Game, patient: Character) -> Offer | None:
    """Treat Exhaustion goes with a short rest, so it is only pointed to."""
    if not (action := advice.rest_care(game, patient)):
        return None
    return Offer(advice.best_healer(game, healers(game) or [patient], patient, Treatment(action.name)), {})


def healers(game: Game) -> list[Character]:
    """Those whom a page may suggest: the party, and NPCs who know some Medicine."""
    playing = [one for one in game.cast.principals() if not (one.dead or one.benched)]
    return [one for one in playing if not one.npc] + [
        one for one in playing if one.npc and game.rules.sheet.knows_medicine(one)
    ]


def _still_to_try(game: Game, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
    action = game.rules.actions[treatment.action]
    return [one for one in able if not action.is_needless(Visit(game, one, [patient], treatment))] or able


def _place(option: advice.Option) -> tuple[bool, bool]:
    visit = option.visit
    case = visit.patient.case_of(visit.treatment.ailment) if visit.action.diagnoses else None
    return visit.action.last_resort or bool(case and case.diagnosed_by), bool(option.refusal)


def _check(check: Check) -> str:
    text = f"d20{words.signed(check.bonus)}" if check.assured is None else f"Assurance {check.assured}"
    text += f", {words.help(check.advantage, levels=True)}" if check.advantage else ""
    return text if check.dc is None else f"{text} against DC {check.dc}"
