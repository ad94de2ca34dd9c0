"""The rest dialog, with a question for each hero who could spend Hit Dice."""

from collections import Counter
from typing import Any

from django import forms

from patients.page_parts.patients_form import PatientsForm, flag, pick
from rules.body.rests import RestRules
from rules.care import resting
from rules.rule_set import RuleSet
from rules.state import Character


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
        self._ask_about_hit_dice(rules)
        self.fields["later"] = flag("Only start it: leave the clock where it is")
        self.fields["override"] = flag("Override the limit on rests")

    def _ask_about_exhaustion(self, rules: RuleSet) -> None:
        everyone = self.game.cast.principals()
        healers = [(one.name, one.name) for one in everyone if one.medicine_ranks and one.status == "alive"]
        tired = [(one.name, f"{one.name} ({one.exhaustion})") for one in everyone if one.exhaustion and not one.dead]
        is_offered = any(action.during and not action.is_off(self.game) for action in rules.actions.values())
        if is_offered and healers and tired:
            self.fields["exhausted"] = forms.MultipleChoiceField(
                label="Treat Exhaustion in a short rest",
                choices=tired,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.fields["healer"] = forms.ChoiceField(label="Treated by", choices=healers)

    def _ask_about_hit_dice(self, rules: RuleSet) -> None:
        self.spenders: dict[str, str] = {}  # each one's field, by their name
        if not ((rest := rules.rests.get("short")) and rest.spending):
            return
        for one in self.game.cast.in_play():
            if field := self._question(rest, one):
                self.spenders[one.name] = f"spends_{one.number}"
                self.fields[self.spenders[one.name]] = field

    def _question(self, rest: RestRules, one: Character) -> forms.Field | None:
        if not (healing := resting.expected(self.game, rest, one)):
            return None
        sides = [dice.dice[0][1] for dice in rest.spendable(self.game, one)]
        choices = [
            (count, f"{_dice(sides[:count])}: about {round(amount - 1e-6)} HP")
            for count, amount in enumerate(healing, 1)
        ]
        return forms.TypedChoiceField(
            label=f"{one.name}'s {rest.spending}",
            help_text=f"{one.health} of {one.full_health} HP, {_dice(sides)} left",
            choices=[(0, "None"), *choices],
            coerce=int,
            initial=resting.worth_spending(self.game, rest, one),
            required=False,
            widget=forms.Select({"class": "spends"}),
        )

    def clean(self) -> None:
        if self.cleaned_data.get("way") != "short":
            self.unused("exhausted", "Treat Exhaustion is part of a short rest. Choose that, or untick this.")

    def command(self) -> dict[str, Any]:
        given = self.cleaned_data
        names = given.get("patients") or [one.name for one in self.game.cast.group(given["group"]) if not one.dead]
        do = {"short": "short_rest", "long": "long_rest", "day": "day_of_rest"}[given["way"]]
        fields = {"do": do, "characters": names, "wait": not given["later"], "override": given["override"]}
        if given.get("exhausted"):
            fields["treat_exhaustion"] = {"healer": given["healer"], "patients": given["exhausted"]}
        counts = {name: given[self.spenders[name]] for name in names if name in self.spenders}
        if given["way"] == "short" and any(counts.values()):
            fields["hit_dice"] = {name: count for name, count in counts.items() if count}
        return fields


def _dice(sides: list[int]) -> str:
    return " + ".join(f"{count}d{size}" for size, count in Counter(sides).items())
