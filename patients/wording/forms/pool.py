"""A pool ailment in words, and its editor."""

from patients.wording import words
from patients.wording.forms.base import Facts, Presenter, Step, conditions_in_words
from patients.wording.forms.layout import MYSTERY, Fold, Layout, Rows
from rules.body import illness
from rules.cases import pool
from rules.game import Game
from rules.library import DISEASES, IntervalChange, PoolAilment
from rules.rule_set import RuleSet
from rules.state import Case, Character
from rules.time import durations
from rules.values import vectors

_CHANGES = Rows(
    "changes",
    IntervalChange,
    noun="change",
    rule="a5",
    most=100,
    first=("from", "mortality", "difficulty", "symptoms", "conditions"),
)
_LAYOUT = Layout(
    "pool",
    "Pool ailment",
    offer="A sickness that runs its course, and may spread",
    schema=PoolAilment,
    rule="a1",
    first=(
        *("name", "kind", "curable", "mortality", "transmission", "interval", "max_intervals"),
        *("symptoms", "difficulty", "onset", "vectors", "description"),
    ),
    rows=_CHANGES,
    folds=(
        MYSTERY,
        Fold(
            "Magic and more",
            (
                *("resisted_by", "diagnosed_by", "needs", "conditions", "traits"),
                *("spreads", "immunity", "dc", "blocks_healing", "reminder"),
            ),
        ),
    ),
    start={
        "kind": "disease",
        "mortality": 3,
        "transmission": 3,
        "difficulty": 2,
        "interval": "1 day",
        "max_intervals": 7,
    },
)


class PoolPresenter(Presenter[PoolAilment]):
    layout = _LAYOUT

    def shared_roll(self, game: Game) -> str:
        settings = game.settings
        if settings.transmission != "shared":
            return ""
        no_hits = ((settings.hit_on - 1) / settings.pool_sides) ** self.ailment.transmission
        return (
            f"One Transmission roll serves them all, so many fall ill or few do: {words.percent(no_hits)} of the time "
            "it has no hits, and nobody does. Settings can give each their own."
        )

    def facts(self, rules: RuleSet) -> Facts:
        ailment = self.ailment
        facts: Facts = {
            "Mortality": f"{ailment.mortality} against {ailment.resisted_by.title()}",
            "Transmission": self._transmission(),
            "Onset": ailment.onset,
            "Interval": f"{ailment.interval}, at most {words.count(ailment.max_intervals, 'time')}",
            "Symptoms": ", ".join(ailment.symptoms),
            "Conditions": ", ".join(conditions_in_words(ailment.conditions)),
            "Diagnosis": self.diagnosis(ailment.difficulty),
            "Cure": "curable",
        }
        if not ailment.curable:
            facts["Cure"] = "none but a specific; it runs its course"
        if rules.checks.has_d20:
            facts["Treatment DC"] = ailment.target
        facts["Treatment needs"] = self.thing_needed()
        facts["Healing"] = self.healing()
        facts["Immunity after"] = self._immunity()
        return facts

    def steps(self, rules: RuleSet) -> list[Step]:
        changes = sorted(self.ailment.changes, key=lambda change: change.start)
        return [self._step(change) for change in changes]

    def gist(self, rules: RuleSet) -> str:
        ailment = self.ailment
        ratings = [phase.mortality for phase in ailment.phases if phase.start <= ailment.max_intervals]
        mortality = str(min(ratings))
        if max(ratings) > min(ratings):
            mortality += f"–{max(ratings)}"
        course = f"{ailment.max_intervals:,} × {ailment.interval}"
        return f"Mortality {mortality}, Transmission {ailment.transmission}, {course}"

    def main_facts(self) -> list[str]:
        facts = [f"Mortality {self.ailment.mortality}"]
        if self.ailment.carried_by is not None:
            facts.append("catching")
        return facts

    def spread(self) -> str:
        return vectors.spread_in_words(self.ailment.vectors, self.ailment.spreads)

    def after_an_edit(self) -> str:
        return "One past the new most intervals ends after that roll."

    def progress(self, case: Case) -> str:
        interval = case.intervals + 1
        return f"Interval {interval:,} of {max(self.ailment.max_intervals, interval):,}"

    def on_a_chip(self, game: Game, patient: Character, case: Case) -> str:
        return f"roll {case.intervals + 1} of {self.ailment.max_intervals}"

    def next_roll(self, game: Game, patient: Character, case: Case) -> str:
        if case.skip_next:
            return "skipped, thanks to Treat Disease"
        mortality = self.ailment.phase(case.intervals + 1).mortality
        dice = words.count(pool.save_dice(game, patient, self.ailment, illness.held(case)), "die", "dice")
        return f"Mortality {mortality} against {dice} of {self.ailment.resisted_by.title()}"

    def _transmission(self) -> str:
        said = str(self.ailment.transmission)
        if self.ailment.vectors:
            said += f" ({', '.join(self.ailment.vectors)})"
        if self.ailment.carried_by is None:
            return f"{said}; no spread between people"
        return f"{said}; spreads between people"

    def _immunity(self) -> str:
        """In days or hours, where it comes to a whole number of them."""
        ailment = self.ailment
        if ailment.immunity:
            return ailment.immunity
        if ailment.kind not in DISEASES:
            return ""
        [(each, unit)] = durations.parse(ailment.interval).parts
        count = each.most * ailment.max_intervals
        if unit == "round":  # its length is a setting
            return words.count(count, unit)
        unit_seconds = durations.unit_seconds(unit, 0)
        for larger, size in (("day", durations.DAY), ("hour", durations.HOUR)):
            if size > unit_seconds and count * unit_seconds % size == 0:
                return words.count(count * unit_seconds // size, larger)
        return words.count(count, unit)

    def _step(self, change: IntervalChange) -> Step:
        effects = []
        if change.mortality is not None:
            effects.append(f"Mortality {change.mortality}")
        if change.difficulty is not None:
            effects.append(f"Difficulty {change.difficulty}")
        if change.conditions is not None:
            effects += conditions_in_words(change.conditions) or ["no conditions"]
        symptoms = ""
        if change.symptoms is not None:
            symptoms = ", ".join(change.symptoms) or "no symptoms"
        if not effects and not symptoms:
            effects = ["no change"]
        note = ""
        if change.start > self.ailment.max_intervals:
            note = "The ailment is over before this."
        return Step(f"From interval {change.start}", ", ".join(effects), symptoms=symptoms, text=note)
