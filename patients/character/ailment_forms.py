"""The forms that name an ailment of the library."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.patients_form import PatientsForm, flag, pick, text
from rules.game import Game
from rules.library import USUAL_VECTORS, Ailment, PoolAilment
from rules.rule_set import RuleSet


def _ailments(game: Game, label: str, blank: str, *, required: bool) -> forms.ChoiceField:
    entries = sorted((one for one in game.library.ailments.values() if not one.retired), key=attrgetter("kind", "name"))
    kinds = groupby(entries, attrgetter("kind"))
    choices = [
        ("", blank),
        *((kind.capitalize(), [(one.name, _in_short(one)) for one in same]) for kind, same in kinds),
    ]
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=forms.Select({"autofocus": True}))


def _in_short(ailment: Ailment) -> str:
    if isinstance(ailment, PoolAilment):
        facts = [f"Mortality {ailment.mortality}"]
        if ailment.carried_by is not None:
            facts.append("catching")
    else:
        facts = [f"DC {ailment.dc}"]
    if "deadly" in ailment.traits:
        facts.append("deadly")
    return f"{ailment.name} ({', '.join(facts)})"


class AilmentForm(PatientsForm):
    tab, submit, rule = "Ailment", "Go ahead", "x1"
    can_wait = True
    suggestions = {"vector": USUAL_VECTORS}
    told_after = "dc_shift"  # where the line about the chosen ailment stands

    ailment = forms.ChoiceField()
    vector = text("By way of", "its usual vector", list="suggest-vector")
    dc_shift = forms.IntegerField(label="Add to the DC", required=False)
    way = pick({"expose": "Expose: they roll to resist", "infect": "Infect: no roll"}, "How")
    ongoing = flag("Stays exposed, and rolls again each interval")
    hidden = flag("Hide even the symptoms from players")

    def fit(self, rules: RuleSet) -> None:
        self.fields["ailment"] = _ailments(self.game, "Ailment", "Choose…", required=True)
        if "pool" not in rules.ailment_forms:
            self.drop("vector", "ongoing")
        if rules.ailment_forms == ("pool",):
            self.drop("dc_shift")
            self.told_after = "vector"

    def clean(self) -> None:
        if name := self.cleaned_data.get("ailment"):
            library = self.game.library
            if not isinstance(library.ailments[library.ailment_number(name)], PoolAilment):
                self.unused("vector", f"{name} is resisted with a save, whatever carries it. Leave this blank.")
        if self.cleaned_data.get("way") == "infect":
            self.unused("dc_shift", "With no roll there is no DC. Leave this blank.")

    def command(self) -> dict[str, Any]:
        return {name: value for name, value in super().command().items() if value or name != "dc_shift"}


class LoreForm(CommandForm):
    """For the action that takes no patient."""

    tab, submit = "Lore", "Roll"
    suggestions: dict[str, Any] = {}

    ailment = forms.ChoiceField()
    dc = forms.IntegerField(label="DC", required=False, help_text="If blank, the ailment's.")
    bonus = forms.IntegerField(label="Extra bonus", required=False)

    def __init__(self, game: Game, names: list[str], group: str, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        action = next(action for action in game.rules.actions.values() if action.takes_no_patient)
        self.do, self.rule = action.name, action.rule
        self.fields["ailment"] = _ailments(game, "About", "No one ailment", required=False)
        self.fields["healer"] = forms.CharField(initial=names[0], widget=forms.HiddenInput)
