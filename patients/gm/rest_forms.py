"""The rest dialog, with a question for each hero who could spend Hit Dice."""

from collections import Counter
from typing import Any

from django import forms

from patients.gm import harm_forms
from rules.body.rests import RestRules
from rules.care import resting
from rules.rule_set import RuleSet
from rules.state import Character


class RestForm(harm_forms.RestForm):
    def fit(self, rules: RuleSet) -> None:
        super().fit(rules)
        if all(action.is_off(self.game) for action in rules.actions.values() if action.during):
            self.drop("exhausted", "healer")
        self.spenders: dict[str, str] = {}  # each one's field, by their name
        if not ((rest := rules.rests.get("short")) and rest.spending):
            return
        last = {name: self.fields.pop(name) for name in ("later", "override")}
        for one in self.game.cast.principals():
            if one.in_play and (field := self._question(rest, one)):
                self.spenders[one.name] = f"spends_{one.number}"
                self.fields[self.spenders[one.name]] = field
        self.fields |= last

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

    def command(self) -> dict[str, Any]:
        fields = super().command()
        counts = {
            name: self.cleaned_data[self.spenders[name]] for name in fields["characters"] if name in self.spenders
        }
        if self.cleaned_data["way"] == "short" and any(counts.values()):
            fields["hit_dice"] = {name: count for name, count in counts.items() if count}
        return fields


def _dice(sides: list[int]) -> str:
    return " + ".join(f"{count}d{size}" for size, count in Counter(sides).items())


TABS = harm_forms.TABS | {"rest": RestForm}
