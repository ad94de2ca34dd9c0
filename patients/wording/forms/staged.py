"""A staged ailment in words, and its editor."""

from patients.wording import words
from patients.wording.forms.base import Facts, SavePresenter, Step, conditions_in_words
from patients.wording.forms.layout import MORE_OF_A_SAVE, MYSTERY, Layout, Rows
from rules.game import Game
from rules.library import Stage, StagedAilment
from rules.rule_set import RuleSet
from rules.state import Case, Character
from rules.time import durations
from rules.values.fields import listed

_STAGES = Rows("stages", Stage, noun="stage", rule="s3", most=50, first=("damage", "conditions", "duration"))
_LAYOUT = Layout(
    "staged",
    "Staged ailment",
    offer="A poison, disease or curse that worsens stage by stage",
    schema=StagedAilment,
    rule="s1",
    first=("name", "kind", "virulent", "save", "dc", "onset", "max_duration", "symptoms", "description"),
    rows=_STAGES,
    folds=(MYSTERY, MORE_OF_A_SAVE),
    start={
        "kind": "poison",
        "save": "fortitude",
        "dc": 15,
        "max_duration": "6 rounds",
        "stages": [{"damage": "1d4", "duration": "1 round"}, {"damage": "1d6", "duration": "1 round"}],
    },
)


class StagedPresenter(SavePresenter[StagedAilment]):
    layout = _LAYOUT

    def tags(self) -> list[str]:
        tags = super().tags()
        if self.ailment.virulent and "virulent" not in tags:
            tags.append("virulent")
        return tags

    def facts(self, rules: RuleSet) -> Facts:
        facts: Facts = {"Save": self.save(), "Onset": self.ailment.onset, "Lasts at most": self.ailment.max_duration}
        return facts | self.care(rules)

    def steps(self, rules: RuleSet) -> list[Step]:
        steps = []
        for number, stage in enumerate(self.ailment.stages, 1):
            effects = ", ".join(self._effects(stage, rules))
            if not (effects or stage.symptoms or stage.text):
                effects = "no effect"
            lasts = self.ailment.stage(number).duration
            steps.append(Step(f"Stage {number}", effects, lasts, ", ".join(stage.symptoms or ()), stage.text))
        return steps

    def gist(self, rules: RuleSet) -> str:
        said = f"{self.save()}, {words.count(len(self.ailment.stages), 'stage')}"
        if self.ailment.virulent:
            said += ", virulent"
        return said

    def warning(self, round_length: int) -> str:
        """Whether the maximum duration ends a case before it could go through its stages, whatever the dice."""
        ailment = self.ailment
        if not ailment.max_duration:
            return ""
        cut_short = f"It lasts at most {ailment.max_duration}, so a case that worsens stage by stage ends before stage"
        left = durations.seconds_in(ailment.max_duration, round_length)
        for number in range(1, len(ailment.stages) + 1):
            if left <= 0:
                return f"{cut_short} {number}."
            lasts = ailment.stage(number).duration
            if lasts:
                left -= _shortest(lasts, round_length)
            if left < 0:
                return f"{cut_short} {number} ({lasts}) is over."
        return ""

    def after_an_edit(self) -> str:
        return "One past the last stage drops back to it, and a maximum duration that has begun stays as it is."

    def progress(self, case: Case) -> str:
        return f"Stage {case.stage} of {len(self.ailment.stages)}"

    def on_a_chip(self, game: Game, patient: Character, case: Case) -> str:
        return f"stage {case.stage}"

    def case_facts(self, game: Game, patient: Character, case: Case) -> Facts:
        facts = super().case_facts(game, patient, case)
        if case.half_won:
            facts["Virulent"] = "One success is in hand. Another in a row lowers the stage."
        return facts

    def _effects(self, stage: Stage, rules: RuleSet) -> list[str]:
        effects = []
        if stage.as_stage:
            effects.append(f"as stage {stage.as_stage}")
        if stage.damage:
            parts = stage.parts or {self.ailment.type_of(stage.damage_type): stage.damage}
            damage = listed(f"{dice} {damage_type}".strip() for damage_type, dice in parts.items())
            effects.append(f"{damage} damage")
        for damage_type, dice in stage.persistent.items():
            effects.append(f"{dice} persistent {damage_type}")
        effects += conditions_in_words(stage.conditions, rules.conditions.have_values)
        if stage.kills:
            effects.append("death")
        return effects


def _shortest(length: str, round_length: int) -> int:
    """The fewest seconds that a length with dice in it can come to."""
    parts = durations.parse(length).parts
    return sum(max(amount.least, 0) * durations.unit_seconds(unit, round_length) for amount, unit in parts)
