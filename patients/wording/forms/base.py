"""What is said of every form of ailment, and what the forms with a d20 save share. All of it is for the GM."""

from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from patients.wording import words
from patients.wording.forms.layout import Layout
from rules.cases import saves
from rules.game import Game
from rules.library import BaseAilment, SaveAilment
from rules.rule_set import RuleSet
from rules.state import Case, Character
from rules.values.fields import KITS, listed

A = TypeVar("A", bound=BaseAilment)
S = TypeVar("S", bound=SaveAilment)

Facts = dict[str, object]  # by label. One that is None or "" isn't shown.

_HEALING_BLOCKS = {
    False: "",
    True: "can't be healed while it lasts",
    "own": "its own damage can't be healed while it lasts",
    "rests": "a long rest heals nothing while it lasts",
}


@dataclass(frozen=True)
class Step:
    """A stage, or a pool ailment's change."""

    title: str
    effects: str
    lasts: str | None = None
    symptoms: str = ""
    text: str = ""


class Presenter(Generic[A]):
    layout: ClassVar[Layout]  # of its editor

    def __init__(self, ailment: A) -> None:
        self.ailment = ailment

    # The entry.

    def tags(self) -> list[str]:
        return list(dict.fromkeys([self.ailment.kind, *self.ailment.traits]))

    def facts(self, rules: RuleSet) -> Facts:
        """The lines of its stat block, less those that this rule set never uses."""
        raise NotImplementedError

    def steps(self, rules: RuleSet) -> list[Step]:
        """How it changes as it goes on."""
        return []

    def gist(self, rules: RuleSet) -> str:
        """The one line that a list shows."""
        raise NotImplementedError

    def in_short(self, is_deadly: bool) -> str:
        """Its name and a fact or two, for a picker."""
        facts = self.main_facts()
        if is_deadly:
            facts.append("deadly")
        return f"{self.ailment.name} ({', '.join(facts)})"

    def main_facts(self) -> list[str]:
        raise NotImplementedError

    def spread(self) -> str:
        """Whether it passes between people, and why."""
        return ""

    def shared_roll(self, game: Game) -> str:
        """What to know before several are exposed at once."""
        return ""

    def warning(self, round_length: int) -> str:
        """What its author probably didn't mean."""
        return ""

    def after_an_edit(self) -> str:
        """What an edit of the entry does to cases that are running."""
        raise NotImplementedError

    # A case of it that is past its onset.

    def progress(self, case: Case) -> str:
        """How far it has come, for a heading."""
        raise NotImplementedError

    def on_a_chip(self, game: Game, patient: Character, case: Case) -> str:
        """The same, as short as it can be."""
        raise NotImplementedError

    def next_roll(self, game: Game, patient: Character, case: Case) -> str:
        raise NotImplementedError

    def case_facts(self, game: Game, patient: Character, case: Case) -> Facts:
        """The lines of a case's page that only this form has. The case may be in its onset."""
        return {"Held for the next save": held_for_the_save(game, case) or "Nothing"}

    # Words that several forms use.

    def healing(self) -> str:
        return _HEALING_BLOCKS[self.ailment.blocks_healing]

    def thing_needed(self) -> str:
        thing = self.ailment.needs or ""
        return KITS.get(thing, thing)

    def diagnosis(self, difficulty: int) -> str:
        if self.ailment.diagnosed_by == "medicine":
            return f"Difficulty {difficulty}"
        return f"Difficulty {difficulty}, by {self.ailment.diagnosed_by.replace('_', ' ').title()}"


class SavePresenter(Presenter[S]):
    def save(self) -> str:
        return f"{self.ailment.save.title()} DC {self.ailment.dc}"

    def main_facts(self) -> list[str]:
        return [f"DC {self.ailment.dc}"]

    def care(self, rules: RuleSet) -> Facts:
        """The lines that end its stat block."""
        ailment = self.ailment
        facts: Facts = {"Healing": self.healing(), "Symptoms": ", ".join(ailment.symptoms)}
        if rules.has("mental"):
            facts["Diagnosis"] = self.diagnosis(ailment.difficulty)
        if ailment.damage_kind and len(rules.wounds.kinds) > 1:
            facts["Deals"] = f"{ailment.damage_kind} damage"
        facts["Treatment needs"] = self.thing_needed()
        return facts

    def next_roll(self, game: Game, patient: Character, case: Case) -> str:
        check = saves.coming(game, patient, case, self.ailment)
        save = game.rules.sheet.save_named(self.ailment.save_in(case)).title()
        if check.fails:
            return f"a {save} save, which fails with no roll"
        roll = f"{save} {words.signed(check.bonus)}"
        if check.advantage:
            roll += f" with {words.help(check.advantage, levels=True)}"
        return f"{roll} against DC {check.dc}"


def conditions_in_words(conditions: dict[str, int], have_values: bool = True) -> list[str]:
    return [words.condition(name, value, have_values).lower() for name, value in conditions.items() if value]


def held_for_the_save(game: Game, case: Case) -> str:
    amounts = filter(None, (case.help, -case.harm))
    return listed(words.help(amount, game.rules.checks.has_advantage) for amount in amounts)
