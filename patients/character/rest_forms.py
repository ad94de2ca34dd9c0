"""The rest dialog, with a question for each hero who has dice to spend at its end."""

from collections import Counter
from typing import Any

from django import forms

from patients.page_parts.patients_form import PatientsForm, flag, pick
from rules.body.rests import RestRules
from rules.care import resting
from rules.rule_set import RuleSet
from rules.state import Character

_COMMANDS = {"short": "short_rest", "long": "long_rest", "day": "day_of_rest"}


class RestForm(PatientsForm):
    tab, submit, rule = "Rest", "Rest", "h6"
    shown_as = PatientsForm.shown_as | {"treat_exhaustion.healer": "healer", "treat_exhaustion.patients": "exhausted"}

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return bool(rules.rests)

    def fit(self, rules: RuleSet) -> None:
        self.fields["way"] = pick({kind: rest.label for kind, rest in rules.rests.items()}, "Length")
        self.rule = next(iter(rules.rests.values())).rule
        self._ask_about_exhaustion(rules)
        self._ask_what_they_spend(rules)
        self.fields["later"] = flag("Only start it: leave the clock where it is")
        self.fields["override"] = flag("Override the limit on rests")

    def _ask_about_exhaustion(self, rules: RuleSet) -> None:
        if not any(action.during and not action.is_off(self.game) for action in rules.actions.values()):
            return
        healers, tired = [], []
        for character in self.game.cast.principals():
            if character.medicine_ranks and character.status == "alive":
                healers.append((character.name, character.name))
            if character.exhaustion and not character.dead:
                tired.append((character.name, f"{character.name} ({character.exhaustion})"))
        if healers and tired:
            self.fields["exhausted"] = forms.MultipleChoiceField(
                label="Treat Exhaustion in a short rest",
                choices=tired,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.fields["healer"] = forms.ChoiceField(label="Treated by", choices=healers)

    def _ask_what_they_spend(self, rules: RuleSet) -> None:
        self.spenders: dict[str, str] = {}  # each one's field, by their name
        rest = rules.rests.get("short")
        if not rest or not rest.spending:
            return
        for character in self.game.cast.in_play():
            question = self._question(rest, character)
            if question:
                name = self.spenders[character.name] = f"spends_{character.number}"
                self.fields[name] = question

    def _question(self, rest: RestRules, character: Character) -> forms.Field | None:
        healing = resting.expected(self.game, rest, character)
        if not healing:
            return None
        sides = [dice.dice[0][1] for dice in rest.spendable(self.game, character)]
        choices = [(0, "None")]
        with_one_less = None
        for count, amount in enumerate(healing, 1):
            points = round(amount - 1e-6)  # halves round down, as the game's own averages do
            label = f"{_dice(sides[:count])}: about {points} HP"
            if points == with_one_less:
                label += " (it stops when full)"
            choices.append((count, label))
            with_one_less = points
        return forms.TypedChoiceField(
            label=f"{character.name}'s {rest.spending}",
            help_text=f"{character.health} of {character.full_health} HP, {_dice(sides)} left",
            choices=choices,
            coerce=int,
            initial=resting.worth_spending(self.game, rest, character),
            required=False,
            widget=forms.Select({"class": "spends"}),
        )

    def clean(self) -> None:
        if self.cleaned_data.get("way") != "short":
            self.unused("exhausted", "Treat Exhaustion is part of a short rest. Choose that, or untick this.")

    def command(self) -> dict[str, Any]:
        given = self.cleaned_data
        names = given.get("patients") or self.living_members(given["group"])
        fields = {
            "do": _COMMANDS[given["way"]],
            "characters": names,
            "wait": not given["later"],
            "override": given["override"],
        }
        if given.get("exhausted"):
            fields["treat_exhaustion"] = {"healer": given["healer"], "patients": given["exhausted"]}
        spent = {name: given[field] for name, field in self.spenders.items() if name in names and given[field]}
        if given["way"] == "short" and spent:
            fields[self.game.rules.rests["short"].spending_field] = spent
        return fields


def _dice(sides: list[int]) -> str:
    return " + ".join(f"{count}d{size}" for size, count in Counter(sides).items())
