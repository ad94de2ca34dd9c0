"""What the forms that do one thing to some characters share."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.pickers import PeopleBoxes
from rules.game import Game
from rules.rule_set import RuleSet

MOST_LISTED = 24


def pick(choices: dict[str, str], label: str = "") -> forms.ChoiceField:
    """Radio buttons, with the first one chosen."""
    first = next(iter(choices))
    return forms.ChoiceField(label=label, choices=choices.items(), initial=first, widget=forms.RadioSelect)


def text(
    label: str, example: str, *, required: bool = False, help_text: str = "", **attributes: Any
) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off", **attributes})
    return forms.CharField(label=label, required=required, widget=widget, help_text=help_text)


def flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def who_field(game: Game, chosen: list[str]) -> forms.MultipleChoiceField:
    """A box for each character. Too many to look through are sent unseen."""
    return forms.MultipleChoiceField(
        label="Who",
        choices=[(name, name) for name in _on_offer(game, chosen)],
        initial=chosen,
        widget=forms.MultipleHiddenInput if len(chosen) > MOST_LISTED else PeopleBoxes,
        error_messages={"required": "Choose at least one."},
    )


def _on_offer(game: Game, chosen: list[str]) -> list[str]:
    """At a large table, only those who are already chosen."""
    living = [character.name for character in game.cast.principals() if not character.dead]
    if chosen and len(living) > MOST_LISTED:
        return list(dict.fromkeys(chosen))
    return list(dict.fromkeys([*living, *chosen]))


class PatientsForm(CommandForm):
    """For the characters that `names` lists, or for a group."""

    tab: str
    submit: str
    rule: str
    suggestions: dict[str, Any] = {}
    shown_as = {"characters": "patients", "patient": "patients"}

    def __init__(self, game: Game, names: list[str], group: str, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        if group:
            self.fields["group"] = forms.CharField(initial=group, widget=forms.HiddenInput)
            self.listed = []
        else:
            self.fields["patients"] = who_field(game, names)
            self.listed = _on_offer(game, names)
        self.fit(game.rules)

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return True

    def fit(self, rules: RuleSet) -> None:
        """Leaves out what the rule set lacks."""

    def living_members(self, group: str) -> list[str]:
        return [member.name for member in self.game.cast.outlines(group) if not member.dead]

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
