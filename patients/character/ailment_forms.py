"""The forms that name an ailment of the library."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.patients_form import PatientsForm, flag, pick, text
from patients.page_parts.pickers import Picker
from rules.care.action import Action
from rules.game import Game
from rules.rule_set import RuleSet
from rules.state import Character
from rules.values import vectors


def ailment_picker(form: CommandForm, label: str, blank: str = "Choose…", **options: Any) -> Picker:
    chosen = form.data.get("ailment") or form.initial.get("ailment")
    widget = forms.Select({"autofocus": True})
    return Picker(form.game, "ailments", chosen, blank, label=label, widget=widget, **options)


class AilmentForm(PatientsForm):
    tab, submit, rule = "Ailment", "Go ahead", "x1"
    can_wait = True
    suggestions = {"vector": vectors.USUAL}
    told_after = "dc_shift"  # where the line about the chosen ailment stands

    ailment = forms.ChoiceField()
    vector = text("By way of", "its usual vector", list="suggest-vector")
    dc_shift = forms.IntegerField(label="Add to the DC", required=False)
    way = pick({"expose": "Expose: they roll to resist", "infect": "Infect: no roll"}, "How")
    ongoing = flag("Stays exposed, and rolls again each interval")
    hidden = flag("Hide even the symptoms from players")

    def fit(self, rules: RuleSet) -> None:
        self.fields["ailment"] = ailment_picker(self, "Ailment")
        if "pool" not in rules.ailment_forms:
            self.drop("vector", "ongoing")
        if rules.ailment_forms == ("pool",):
            self.drop("dc_shift")
            self.told_after = "vector"

    def clean(self) -> None:
        name = self.cleaned_data.get("ailment")
        library = self.game.library
        if name and library.ailments[library.ailment_number(name)].has_save:
            self.unused("vector", f"{name} is resisted with a save, whatever carries it. Leave this blank.")
        if self.cleaned_data.get("way") == "infect":
            self.unused("dc_shift", "With no roll there is no DC. Leave this blank.")

    def command(self) -> dict[str, Any]:
        fields = super().command()
        if not fields.get("dc_shift"):
            fields.pop("dc_shift", None)
        return fields


class LoreForm(CommandForm):
    """For the action that is about an ailment of the library, and takes no patient."""

    submit = "Roll Lore"

    ailment = forms.ChoiceField()
    dc = forms.IntegerField(label="DC", required=False, help_text="If blank, the ailment's.")
    bonus = forms.IntegerField(label="Extra bonus", required=False)

    def __init__(self, game: Game, healer: str, data: Any = None) -> None:
        super().__init__(game, data)
        action = _lore(game)
        assert action
        self.do, self.rule = action.name, action.rule
        self.fields["ailment"] = ailment_picker(self, "About", "No one ailment", required=False)
        self.fields["healer"] = forms.CharField(initial=healer, widget=forms.HiddenInput)

    @staticmethod
    def is_offered(game: Game, character: Character) -> bool:
        return _lore(game) is not None and not character.dead and not character.foe


def _lore(game: Game) -> Action | None:
    for action in game.rules.actions.values():
        if action.takes_no_patient and not action.is_off(game):
            return action
    return None
