"""The dialog in which a journey is planned."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.pickers import PeopleBoxes
from rules.care import switches
from rules.clock.journeys import SUP
from rules.game import Game
from rules.state import Character
from rules.values.names import name_key

USUAL_DAYS = 10
MOST_COSTS = 6
RATIONS = ("rations", "ration")


class JourneyForm(CommandForm):
    """It opens on `last`, the command of the journey before, since most are like it."""

    do, rule = "journey", "j1"

    days = forms.IntegerField(widget=forms.NumberInput({"autofocus": True, "min": 1}))
    hazards = forms.ChoiceField(label="A hazard each day", required=False)
    characters = forms.MultipleChoiceField(
        label="Who travels", widget=PeopleBoxes, error_messages={"required": "Choose at least one."}
    )
    patch_up = forms.BooleanField(label="Patch up each morning", required=False)
    stop_at_symptoms = forms.BooleanField(label="Stop when someone gets worse", required=False)

    def __init__(self, game: Game, last: dict[str, Any], data: Any = None) -> None:
        able = [person for person in game.cast.in_play() if not person.foe]
        hazards = sorted(
            entry.name for entry in game.library.ailments.values() if entry.is_hazard and not entry.retired
        )
        initial = {
            "days": last.get("days", USUAL_DAYS),
            "characters": _likely_travellers(able, last),
            "hazards": _last_hazard(hazards, last),
            "patch_up": last.get("patch_up", not last),
            "stop_at_symptoms": last.get("stop_at_symptoms", False),
        }
        super().__init__(game, data, initial=initial, auto_id="journey-%s")
        self.fields["characters"].choices = [(person.name, person.name) for person in able]  # type: ignore[attr-defined]
        if hazards:
            self.fields["hazards"].choices = [("", "None"), *zip(hazards, hazards, strict=True)]  # type: ignore[attr-defined]
        else:
            del self.fields["hazards"]
        self._add_costs(_provisions(game, able), last.get("cost", dict.fromkeys(RATIONS, 1)))
        self.order_fields(["days", *self.costs])

    def _add_costs(self, provisions: list[str], last_cost: dict[str, int]) -> None:
        usual = {name_key(name): amount for name, amount in last_cost.items()}
        self.costs = {f"cost-{name_key(name)}": name for name in provisions}
        for field, name in self.costs.items():
            self.fields[field] = forms.IntegerField(
                label=f"{stock_name(capfirst(name))} a day, each",
                required=False,
                min_value=0,
                initial=usual.get(name_key(name)),
                widget=forms.NumberInput({"placeholder": "none"}),
            )
        self.shown_as = {f"cost.{name}": field for field, name in self.costs.items()}

    def command(self) -> dict[str, Any]:
        fields = super().command()
        fields["cost"] = {}
        for field, name in self.costs.items():
            amount = fields.pop(field, 0)
            if amount:
                fields["cost"][name] = amount
        if "hazards" in fields:
            fields["hazards"] = [fields["hazards"]]
        heroes = [hero.name for hero in self.game.cast.party() if hero.in_play]
        fields["stay_behind"] = [name for name in heroes if name not in fields["characters"]]
        # Nobody is cut on purpose while the GM isn't looking.
        return fields | dict.fromkeys(switches.harmful(), False)


def stock_name(name: str) -> str:
    if name_key(name) == SUP:
        return "SUP"
    return name


def _likely_travellers(able: list[Character], last: dict[str, Any]) -> list[str]:
    """The heroes, less whoever stayed behind last time, and the NPCs who came along."""
    went = {name_key(name) for name in last.get("characters") or ()}
    stayed = {name_key(name) for name in last.get("stay_behind", ())}
    heroes = [person.name for person in able if not person.npc]
    npcs = [person.name for person in able if person.npc and name_key(person.name) in went]
    return [name for name in heroes if name_key(name) not in stayed] + npcs or heroes


def _last_hazard(hazards: list[str], last: dict[str, Any]) -> str:
    """The last journey's, if the library still has it."""
    faced = {name_key(name) for name in last.get("hazards", ())}
    for name in hazards:
        if name_key(name) in faced:
            return name
    return ""


def _provisions(game: Game, people: list[Character]) -> list[str]:
    """SUP, and the stocks that neither refill nor pay for a remedy. Rations come first."""
    left_out = {SUP}
    for person in people:
        left_out.update(name_key(held.stock) for held in person.remedies if held.stock)
    spellings: dict[str, str] = {}
    for person in people:
        for name, stock in person.stocks.items():
            if not stock.refills and name_key(name) not in left_out:
                spellings.setdefault(name_key(name), name)
    keys = sorted(spellings, key=lambda key: (key not in RATIONS, key))
    names = [spellings[key] for key in keys[:MOST_COSTS]]
    if game.rules.has("sup"):
        return [SUP, *names]
    return names
