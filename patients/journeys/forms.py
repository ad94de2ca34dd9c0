"""The dialog in which a journey is planned."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from patients.page_parts.command_forms import CommandForm
from rules.clock.journeys import SUP
from rules.game import Game
from rules.library import SimpleAilment
from rules.state import Character
from rules.values.fields import name_key

USUAL_DAYS = 10
MOST_COSTS = 6
RATIONS = ("rations", "ration")


class JourneyForm(CommandForm):
    """It opens on `last`, the command of the journey before, since most are like it."""

    do, rule = "journey", "j1"

    days = forms.IntegerField(widget=forms.NumberInput({"autofocus": True, "min": 1}))
    hazards = forms.ChoiceField(label="A hazard each day", required=False)
    characters = forms.MultipleChoiceField(
        label="Who travels", widget=forms.CheckboxSelectMultiple, error_messages={"required": "Choose at least one."}
    )
    patch_up = forms.BooleanField(label="Patch up each morning", required=False)
    stop_at_symptoms = forms.BooleanField(label="Stop when someone gets worse", required=False)

    def __init__(self, game: Game, last: dict[str, Any], data: Any = None) -> None:
        able = game.cast.in_play()
        heroes = [one for one in able if not one.npc]
        initial = {
            "days": last.get("days", USUAL_DAYS),
            "characters": [one.name for one in heroes],
            "patch_up": last.get("patch_up", not last),
            "stop_at_symptoms": last.get("stop_at_symptoms", False),
        }
        super().__init__(game, data, initial=initial, auto_id="journey-%s")
        self.fields["characters"].choices = [(one.name, one.name) for one in able]  # type: ignore[attr-defined]
        hazards = sorted(one.name for one in game.library.ailments.values() if _is_hazard(one))
        self.fields["hazards"].choices = [("", "None"), *zip(hazards, hazards, strict=True)]  # type: ignore[attr-defined]
        if not hazards:
            del self.fields["hazards"]
        if not game.rules.patching.offered(game):
            del self.fields["patch_up"]
        usual = {name_key(name): amount for name, amount in last.get("cost", dict.fromkeys(RATIONS, 1)).items()}
        self.costs = {f"cost-{name_key(name)}": name for name in _provisions(game, able)}
        for field, name in self.costs.items():
            self.fields[field] = forms.IntegerField(
                label=f"{stock_name(capfirst(name))} a day, each",
                required=False,
                min_value=0,
                initial=usual.get(name_key(name)),
                widget=forms.NumberInput({"placeholder": "none"}),
            )
        self.shown_as = {f"cost.{name}": field for field, name in self.costs.items()}
        self.order_fields(["days", *self.costs])

    def command(self) -> dict[str, Any]:
        fields = super().command()
        cost = {name: amount for field, name in self.costs.items() if (amount := fields.pop(field, 0))}
        hazards = [fields["hazards"]] if "hazards" in fields else []
        return fields | {"cost": cost, "hazards": hazards, "risky_surgery": False}


def stock_name(name: str) -> str:
    return "SUP" if name_key(name) == SUP else name


def _is_hazard(ailment: object) -> bool:
    return isinstance(ailment, SimpleAilment) and not ailment.retired and ailment.kind not in ("poison", "venom")


def _provisions(game: Game, people: list[Character]) -> list[str]:
    """SUP, and the stocks that neither refill nor pay for a remedy. Rations come first."""
    for_remedies = {name_key(held.stock) for one in people for held in one.remedies if held.stock}
    found = {
        name_key(name): name
        for one in reversed(people)
        for name, stock in one.stocks.items()
        if not stock.refills and name_key(name) not in {SUP, *for_remedies}
    }
    names = [found[key] for key in sorted(found, key=lambda key: (key not in RATIONS, key))]
    return [SUP, *names[:MOST_COSTS]] if game.rules.has("sup") else names[:MOST_COSTS]
