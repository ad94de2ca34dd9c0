"""What to try against an outbreak, in its forecast."""

from typing import Any

from django import forms

from patients.wording import words
from rules.game import Game
from rules.odds.outbreak import Measures
from rules.values.fields import listed

_WEEKS = [(count, f"{count} weeks") for count in (2, 4, 8)]
_DICE = [(0, "None"), (1, "+1 die"), *((count, f"+{count} dice") for count in (2, 3, 4, 6, 8))]


class MeasuresForm(forms.Form):
    weeks = forms.TypedChoiceField(label="Look ahead", coerce=int, initial=4, choices=_WEEKS)
    precautions = forms.TypedChoiceField(coerce=int, initial=2, choices=_DICE, required=False, empty_value=None)
    healer = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    per_day = forms.IntegerField(label="Patients a day", initial=12, min_value=1, max_value=10_000)
    doses = forms.IntegerField(
        label="Doses of a cure",
        required=False,
        min_value=0,
        max_value=1_000_000,
        widget=forms.NumberInput({"placeholder": "none"}),
    )

    def __init__(self, game: Game, data: Any = None, *, spreading: bool = True) -> None:
        super().__init__(data, label_suffix="", auto_id="forecast-%s")
        if not spreading:  # there is nothing to catch
            self.initial["precautions"] = 0
        self.healers = {}
        for character in game.cast.principals():
            if game.rules.sheet.knows_medicine(character) and not (character.dead or character.foe):
                self.healers[character.number] = character.name
        self.fields["healer"].choices = [("", "Nobody"), *self.healers.items()]  # type: ignore[attr-defined]
        if not game.rules.has("precautions"):
            del self.fields["precautions"]
        for field in self.fields.values():
            field.widget.attrs["data-keep"] = True

    @property
    def measures(self) -> Measures:
        given = self.cleaned_data
        per_day = 0
        if given["healer"]:
            per_day = given["per_day"]
        return Measures(given.get("precautions") or 0, given["healer"], per_day, given["doses"] or 0)

    def command(self, group: str) -> dict[str, Any] | None:
        """What takes these measures in earnest. Doses aren't among them, since someone must first have the doses."""
        measures = self.measures
        if not (measures.precautions or measures.healer):
            return None
        command = {"do": "take_measures", "group": group, "precautions": measures.precautions}
        if measures.healer:
            command |= {"healer": self.healers[measures.healer], "per_day": measures.per_day}
        return command

    @property
    def described(self) -> str:
        measures, parts = self.measures, []
        if measures.precautions:
            parts.append(f"precautions +{measures.precautions}")
        if measures.healer:
            parts.append(f"{self.healers[measures.healer]} seeing {measures.per_day:,} a day")
        if measures.doses:
            parts.append(words.count(int(measures.doses), "dose"))
        return f"With {listed(parts)}"
