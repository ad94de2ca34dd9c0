"""What a fight's line leaves unsaid about foes: their saves, defences and venom."""

from typing import Any

from django import forms
from django.http import QueryDict

from patients.fight.lineup import Entrant, Foes, Lineup
from patients.page_parts.list_fields import DefencesField, TypesField
from patients.page_parts.pickers import Picker
from patients.row_field import names, save_names
from rules.game import Game
from rules.refusal import Refusal
from rules.values.fields import listed

_POOLS = ("physical", "mental", "social")
_VENOMS = ("venom", "poison", "toxin")
_DEFENCES = ("resistances", "weaknesses", "immunities")


class FoeForm(forms.Form):
    """A blank field leaves what the line or the library's creature says."""

    def __init__(self, game: Game, entrant: Entrant, data: QueryDict) -> None:
        super().__init__(data, prefix=prefix_of(entrant.name), label_suffix="")
        sheet = game.rules.sheet
        self.numbers = [*sheet.saves, *(pool for pool in _POOLS if pool in sheet)]
        for name in self.numbers:
            self.fields[name] = forms.IntegerField(label=name.capitalize(), required=False)

        chosen = data.get(self.add_prefix("venom"))
        self.fields["venom"] = Picker(game, "ailments", chosen, "None", _VENOMS, label="Venom", required=False)
        kind: type[forms.CharField] = TypesField
        if game.rules.wounds.defences_have_numbers:
            kind = DefencesField
        self.fields["resistances"] = kind(label="Resistances", required=False)
        self.fields["weaknesses"] = kind(label="Weaknesses", required=False)
        self.fields["immunities"] = TypesField(label="Immunities", required=False)
        self.fields["hidden"] = forms.BooleanField(label="Hidden from players", required=False)
        if entrant.foes and entrant.foes.creature and entrant.foes.creature.venom:
            self.fields["venom"].widget.choices[0] = ("", f"Its own: {entrant.foes.creature.venom}")

    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.numbers]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.numbers]

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value or type(value) is int}


def prefix_of(place: str) -> str:
    return "-".join(["foe", *names.words_of(place)])


def add_details(game: Game, lineup: Lineup, data: QueryDict) -> dict[str, FoeForm]:
    """Gives foes what the line and their open forms say of them. Returns those forms, by place."""
    opened = {}
    for entrant in lineup.entrants:
        if not entrant.foes:
            continue
        given: dict[str, Any] = {}
        if entrant.name in data.getlist("detailed"):
            form = opened[entrant.name] = FoeForm(game, entrant, data)
            if not form.is_valid():
                lineup.problems.append(f"{entrant.name}: see the {listed(form.errors)} below.")
            given = form.given()
        try:
            _give(game, entrant.foes, _from_the_line(game, entrant) | given)
        except Refusal as refusal:
            lineup.problems.append(refusal.message)
        entrant.about = _about(game, entrant.foes)
    return opened


def as_typed(place: str, fields: dict[str, Any]) -> dict[str, str]:
    """What a form holds when it opens on foes that were prepared."""
    typed = {}
    for name, value in (fields | fields.get("saves", {})).items():
        if name in _DEFENCES and isinstance(value, dict):
            value = [f"{kind} {number or ''}".strip() for kind, number in value.items()]
        if name in _DEFENCES:
            value = ", ".join(value)
        if name in (*save_names.SAVES, *_POOLS, *_DEFENCES, "venom", "hidden") and value not in (None, ""):
            typed[f"{prefix_of(place)}-{name}"] = str(value)
    return typed


def _from_the_line(game: Game, entrant: Entrant) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for typed, bonus in entrant.typed.saves.items():
        given[save_names.in_this_game(typed, game.rules)] = bonus
    if entrant.typed.is_hidden:
        given["hidden"] = True
    return given


def _give(game: Game, foes: Foes, given: dict[str, Any]) -> None:
    sheet = game.rules.sheet
    if "saves" in sheet:
        # This game's sheet keeps its saves together in one field.
        saves = {save: given.pop(save) for save in sheet.saves if save in given}
        if saves:
            given["saves"] = saves
    foes.fields |= given


def _about(game: Game, foes: Foes) -> str:
    """Such as "4 foes, 20 HP each, Reflex +2"."""
    fields = dict(foes.creature or {}) | foes.fields
    health = f"{fields['health']} {game.rules.sheet.health_word}"
    if foes.count == 1:
        facts = [health]
    else:
        facts = [f"{foes.count} foes", f"{health} each"]
    if foes.creature in game.library.creatures.values():
        facts.append("from the library")
    if fields.get("roll_initiative"):
        facts.append(f"rolls initiative at {fields['initiative']:+}")
    for save, bonus in (foes.fields | foes.fields.get("saves", {})).items():
        if save in game.rules.sheet.saves:
            facts.append(f"{save.capitalize()} {bonus:+}")
    if fields.get("venom"):
        facts.append(f"carries {fields['venom']}")
    if fields.get("hidden"):
        facts.append("hidden")
    return ", ".join(facts)
