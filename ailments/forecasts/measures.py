"""What to try against an outbreak, in its forecast."""

from typing import Any

from django import forms

from rules.game import Game
from rules.odds.outbreak import Measures


class MeasuresForm(forms.Form):
    weeks = forms.TypedChoiceField(
        label="Look ahead", coerce=int, initial=4, choices=[(count, f"{count} weeks") for count in (2, 4, 8)]
    )
    precautions = forms.TypedChoiceField(
        coerce=int,
        initial=2,
        choices=[(0, "None"), (1, "+1 die"), *((count, f"+{count} dice") for count in (2, 3, 4, 6, 8))],
        required=False,
        empty_value=None,
    )
    healer = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    per_day = forms.IntegerField(label="Patients a day", initial=12, min_value=1, max_value=10_000)

    def __init__(self, game: Game, data: Any = None, *, spreading: bool = True) -> None:
        """Precautions start at none where there is nothing to catch."""
        super().__init__(data, initial={} if spreading else {"precautions": 0}, label_suffix="", auto_id="forecast-%s")
        self.healers = {
            one.number: one.name
            for one in game.cast.principals()
            if game.rules.sheet.knows_medicine(one) and not one.dead
        }
        self.fields["healer"].choices = [("", "Nobody"), *self.healers.items()]  # type: ignore[attr-defined]
        if not game.rules.has("precautions"):
            del self.fields["precautions"]
        for field in self.fields.values():
            field.widget.attrs["data-keep"] = True

    @property
    def measures(self) -> Measures:
        given = self.cleaned_data
        return Measures(given.get("precautions") or 0, given["healer"], given["per_day"] if given["healer"] else 0)

    def command(self, group: str) -> dict[str, Any]:
        measures = self.measures
        nursing = {"healer": self.healers[measures.healer], "per_day": measures.per_day} if measures.healer else {}
        return {"do": "take_measures", "group": group, "precautions": measures.precautions, **nursing}

    @property
    def described(self) -> str:
        measures = self.measures
        parts = [f"precautions +{measures.precautions}"] if measures.precautions else []
        if measures.healer:
            parts.append(f"{self.healers[measures.healer]} seeing {measures.per_day:,} a day")
        return f"With {' and '.join(parts)}"
