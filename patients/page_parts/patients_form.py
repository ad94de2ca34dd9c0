"""What the forms that do one thing to some characters share."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from rules.game import Game
from rules.rule_set import RuleSet

MOST_LISTED = 24


def pick(choices: dict[str, str], label: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices.items(), initial=next(iter(choices)), widget=forms.RadioSelect
    )


def text(
    label: str, example: str, *, required: bool = False, help_text: str = "", **attributes: Any
) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off", **attributes})
    return forms.CharField(label=label, required=required, widget=widget, help_text=help_text)


def flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class PatientsForm(CommandForm):
    """For the characters that `names` lists, or for a group."""

    tab: str
    submit: str
    rule: str
    suggestions: dict[str, Any] = {}
    shown_as = {"characters": "patients", "patient": "patients"}

    def __init__(self, game: Game, names: list[str], group: str, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        self.listed: list[str] = []
        if group:
            self.fields["group"] = forms.CharField(initial=group, widget=forms.HiddenInput)
        else:
            others = [one.name for one in game.cast.principals() if not one.dead]
            self.listed = list(dict.fromkeys([*others, *names] if len(others) <= MOST_LISTED or not names else names))
            widget = forms.MultipleHiddenInput if len(names) > MOST_LISTED else forms.CheckboxSelectMultiple
            self.fields["patients"] = forms.MultipleChoiceField(
                label="Who",
                choices=[(name, name) for name in self.listed],
                initial=names,
                widget=widget,
                error_messages={"required": "Choose at least one."},
            )
        self.fit(game.rules)

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return True

    def fit(self, rules: RuleSet) -> None:
        """Leaves out what the rule set lacks."""

    def drop(self, *names: str) -> None:
        self.keep_only(self.fields.keys() - set(names))

    def command(self) -> dict[str, Any]:
        """A form with a choice of `way` stands for the command of that name."""
        fields = super().command()
        way = fields.pop("way", self.do)
        return fields | {"do": way}

    def unused(self, name: str, why: str) -> None:
        """A field that is filled in, and that the other choices leave no use for, is refused and never ignored."""
        if self.cleaned_data.get(name):
            self.add_error(name, why)
