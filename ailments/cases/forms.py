"""The dialogs' forms: putting characters in a group, and correcting a case."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.pickers import PeopleBoxes
from rules.game import Game
from rules.state import Case, Character
from rules.values.names import name_key


class JoinForm(CommandForm):
    """Offers those whom `names` lists or, without any, everyone outside a crowd who is not yet in the group."""

    do, submit, rule = "join_group", "Put them in", "x5"

    group = forms.CharField(
        widget=forms.TextInput({"placeholder": "Fever ward", "list": "suggest-group", "autocomplete": "off"})
    )
    patients = forms.MultipleChoiceField(
        label="Who", widget=PeopleBoxes, error_messages={"required": "Choose at least one."}
    )

    def __init__(self, game: Game, group: str, names: list[str], known: list[str], data: Any = None) -> None:
        super().__init__(game, data, initial={"group": group, "patients": names})
        self.suggestions = {"group": known}
        offered = names or _outsiders(game, group)
        self.fields["patients"].choices = [(name, name) for name in offered]  # type: ignore[attr-defined]
        if not offered:
            self.fields["patients"].help_text = "Nobody is left to add. Tick members of a crowd on the crowd's page."
        if group:
            self.title = f"Add to {group}"
            self.fields["group"].widget = forms.HiddenInput()
            return
        self.title = "New group"
        if names:
            self.title = "Put in a group"
        self.fields["group"].widget.attrs["autofocus"] = True


def _outsiders(game: Game, group: str) -> list[str]:
    names = []
    for character in game.cast.principals():
        if not character.foe and name_key(group) not in map(name_key, character.groups):
            names.append(character.name)
    return names


class CaseForm(CommandForm):
    do, rule = "edit_case", "c6"

    intervals = forms.IntegerField(label="Intervals passed", widget=forms.NumberInput({"autofocus": True}))
    stage = forms.IntegerField(
        required=False,
        widget=forms.NumberInput({"autofocus": True}),
        help_text="A new stage has its effects at once.",
    )
    successes = forms.IntegerField(label="Successes so far", widget=forms.NumberInput({"autofocus": True}))
    next_in = forms.CharField(
        label="Timer ends in",
        required=False,
        widget=forms.TextInput({"placeholder": "as it is", "autocomplete": "off"}),
        help_text="Such as 3 hours.",
    )
    cure_hits = forms.IntegerField(label="Hits toward a cure")

    def __init__(self, game: Game, patient: Character, case: Case, data: Any = None) -> None:
        ailment = game.ailment(case)
        counts = ailment.correctable(case)
        super().__init__(game, data, initial=counts)
        self.title = f"Correct {patient.name}'s {ailment.name}"
        self.names = {"patient": patient.name, "ailment": ailment.name}
        self.keep_only([*counts, "next_in"])
        self.send_only_changes()

    def command(self) -> dict[str, Any]:
        return super().command() | self.names
