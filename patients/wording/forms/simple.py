"""A simple ailment or a hazard in words, and its editor."""

from patients.wording import words
from patients.wording.forms.base import Facts, SavePresenter, conditions_in_words, held_for_the_save
from patients.wording.forms.layout import MORE_OF_A_SAVE, MYSTERY, Fold, Layout
from rules.game import Game
from rules.library import SimpleAilment
from rules.library.simple import Repeat
from rules.rule_set import RuleSet
from rules.state import Case, Character
from rules.time.durations import spoken
from rules.values.fields import listed

_LAYOUT = Layout(
    "simple",
    "Simple ailment",
    offer="A poison, disease or hazard with one save and an effect",
    schema=SimpleAilment,
    rule="z1",
    first=(
        *("name", "kind", "onset", "save", "dc", "effect.damage", "effect.half_on_success"),
        *("effect.conditions", "effect.exhaustion", "effect.lasts", "symptoms", "description"),
    ),
    folds=(
        Fold(
            "More saves to end it",
            (
                *("repeat.every", "repeat.save", "repeat.dc", "repeat.successes"),
                *("repeat.damage", "repeat.exhaustion", "repeat.always", "repeat.lifts_exhaustion", "keeps_exhaustion"),
            ),
        ),
        Fold("Sleep and shorter effects", ("effect.shorter", "effect.wakes_on_damage", "effect.nonlethal")),
        Fold("Bad failures and immunity", ("effect.conditions_if_failed_by_5", "immune_for", "spares", "drains")),
        MYSTERY,
        MORE_OF_A_SAVE,
    ),
    start={"kind": "poison", "dc": 12, "save": "fortitude", "effect": {"damage": "2d6"}},
    telling_parts=("effect",),
)


class SimplePresenter(SavePresenter[SimpleAilment]):
    layout = _LAYOUT

    def facts(self, rules: RuleSet) -> Facts:
        """From the first save to the end of the case."""
        ailment, effect = self.ailment, self.ailment.effect
        facts: Facts = {"Save": self.save()}
        if ailment.spares:
            facts["Spares"] = f"whoever resists {ailment.spares}"
        facts["Onset"] = ailment.onset
        facts["On a failure"] = self._failure(rules) or "no effect"
        if not self._failure(rules) and (ailment.repeat or effect.lasts or self.healing()):
            facts["On a failure"] = "it takes hold"
        worse = conditions_in_words(effect.conditions_if_failed_by_5, rules.conditions.have_values)
        facts["Failed by 5"] = ", ".join(f"also {condition}" for condition in worse)
        facts["On a success"] = self._success()
        if effect.wakes_on_damage:
            facts["Sleep"] = "any other damage wakes them"
        facts["Ends sooner"] = ", ".join(f"{name} after {length}" for name, length in effect.shorter.items())
        if ailment.repeat:
            facts["Saves again"] = self._repeats(ailment.repeat, rules)
        facts["Ends"] = self._ending(rules)
        if ailment.drains:
            facts["Drains"] = "its damage lowers the maximum until it ends"
        if ailment.keeps_exhaustion:
            facts["Rests"] = f"don't remove {_tiredness(rules)} while it lasts"
        return facts | self.care(rules)

    def gist(self, rules: RuleSet) -> str:
        return ", ".join(filter(None, (self.save(), self._failure(rules))))

    def after_an_edit(self) -> str:
        return "A duration that has begun stays as it is."

    def progress(self, case: Case) -> str:
        needed = self.ailment.successes_needed
        if needed:
            return f"{case.successes} of {words.count(needed, 'success', 'successes')}"
        return "In effect"

    def on_a_chip(self, game: Game, patient: Character, case: Case) -> str:
        facts = []
        needed, repeat = self.ailment.successes_needed, self.ailment.repeat
        if needed == 1:
            facts.append("save ends")
        elif needed:
            facts.append(f"{case.successes}/{needed} saves")
        elif repeat and repeat.lifts_exhaustion:
            facts.append("saves lift it")
        if case.ends is not None:
            facts.append(f"{spoken(case.ends - game.now_for(patient))} left")
        return " · ".join(facts) or "until cured"

    def case_facts(self, game: Game, patient: Character, case: Case) -> Facts:
        ailment, repeat = self.ailment, self.ailment.repeat
        facts: Facts = {}
        if ailment.successes_needed:
            left = max(1, ailment.successes_needed - case.successes)
            facts["Ends after"] = words.count(left, "more success", "more successes")
        elif repeat and repeat.lifts_exhaustion:
            facts["Ends after"] = f"A success that leaves them with no {_tiredness(game.rules)}."
        elif not ailment.effect.lasts and not case.onset:
            facts["Ends"] = "Only when it is cured."
        if repeat and repeat.always:
            facts["Each time"] = listed(self._repeated_harm(repeat, game.rules))
        elif repeat:
            facts["On a failure"] = listed(self._repeated_harm(repeat, game.rules))
        if case.fades_at is not None:
            wait = case.fades_at - game.now_for(patient)
            facts["Ends sooner"] = listed(f"{name} in {spoken(wait + more)}" for name, more in case.fading.items())
        if case.drained:
            facts["Drained"] = f"{case.drained:,} off the maximum, until it ends"
        if ailment.keeps_exhaustion:
            facts["Rest"] = "Removes no Exhaustion while this runs."
        facts["Held for the next save"] = held_for_the_save(game, case)
        return facts

    def _failure(self, rules: RuleSet) -> str:
        effect = self.ailment.effect
        harm = self._harm(rules, effect.damage, effect.damage_type, effect.exhaustion)
        return ", ".join([*harm, *conditions_in_words(effect.conditions, rules.conditions.have_values)])

    def _success(self) -> str:
        ailment, said = self.ailment, []
        if ailment.effect.half_on_success and ailment.effect.damage:
            said.append("half damage")
        if ailment.immune_for:
            said.append(f"immune for {ailment.immune_for}")
        return ", ".join(said)

    def _repeats(self, repeat: Repeat, rules: RuleSet) -> str:
        said = words.every(repeat.every)
        if repeat.save not in (None, self.ailment.save):
            said += f" with {str(repeat.save).title()}"
        if repeat.dc not in (None, self.ailment.dc):
            said += f" at DC {repeat.dc}"
        harm = " and ".join(self._repeated_harm(repeat, rules))
        if harm and repeat.always:
            said += f"; {harm} whatever the save"
        elif harm:
            said += f"; {harm} on each failure"
        if repeat.lifts_exhaustion:
            said += f"; each success removes {_levels(rules, 1)}"
        return said

    def _repeated_harm(self, repeat: Repeat, rules: RuleSet) -> list[str]:
        damage_type = repeat.damage_type or self.ailment.effect.damage_type
        return self._harm(rules, repeat.damage, damage_type, repeat.exhaustion)

    def _harm(self, rules: RuleSet, dice: str | None, damage_type: str | None, levels: int) -> list[str]:
        said = []
        if dice:
            parts = [dice, self.ailment.type_of(damage_type), "damage"]
            if self.ailment.effect.nonlethal:
                parts.insert(1, "nonlethal")
            said.append(" ".join(filter(None, parts)))
        if levels:
            said.append(_levels(rules, levels))
        return said

    def _ending(self, rules: RuleSet) -> str:
        effect, repeat = self.ailment.effect, self.ailment.repeat
        endings = []
        if self.ailment.successes_needed:
            endings.append(words.count(self.ailment.successes_needed, "success", "successes"))
        if repeat and repeat.lifts_exhaustion:
            endings.append(f"a success that leaves no {_tiredness(rules)}")
        if effect.lasts:
            endings.append(effect.lasts)
        if endings:
            return f"after {' or '.join(endings)}"
        if repeat or effect.conditions or effect.conditions_if_failed_by_5:
            return "only when cured"
        return ""


def _tiredness(rules: RuleSet) -> str:
    if rules.has("exhaustion"):
        return "Exhaustion"
    return "fatigued"


def _levels(rules: RuleSet, levels: int) -> str:
    if rules.has("exhaustion"):
        return f"{levels} Exhaustion"
    return "fatigued"
