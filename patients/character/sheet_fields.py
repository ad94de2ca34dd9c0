"""The controls of a sheet's form, made from what the rule set declares."""

from typing import Any

from django import forms
from pydantic.fields import FieldInfo

from patients.page_parts.command_forms import ListField
from patients.page_parts.list_fields import DefencesField, NumbersInput, TypesField, ValuesField
from rules.game import Game
from rules.library import HEALING_TOUCH
from rules.values.fields import KITS, thing_key

TOOLS = "healers_tools"
DEFENCES = ("resistances", "weaknesses", "immunities")
_MOST_USES_NAMED = 3

# A newcomer can't tell from these labels what the numbers decide.
_USED_FOR = {
    "fortitude": "Against poison and disease.",
    "physical": "Dice to resist and survive ailments.",
    "mental": "With Ranks, the dice to diagnose and cure.",
}


def controls(game: Game) -> dict[str, forms.Field]:
    """One for each field of this game's sheet. Its equipment takes three: tools, kits and the rest."""
    sheet = game.rules.sheet
    fields = {name: _control(declared) for name, declared in sheet.fields.items()}
    for name in DEFENCES:
        fields[name] = _defence(game, name)
    for name, help_text in _USED_FOR.items():
        if name in fields:
            fields[name].help_text = help_text
    fields["max_health"] = forms.IntegerField(label=f"Maximum {sheet.health_word}")

    if TOOLS in sheet.kits:
        fields["tools"] = forms.BooleanField(label=_kit_label(game, TOOLS), required=False)
    kits = boxed_kits(game)
    if kits:
        fields["kits"] = _boxes("Other equipment", [(kit, _kit_label(game, kit)) for kit in kits])
    if "feats" in sheet:
        fields["feats"] = _boxes("Feats", sheet.feats.items())
    if "powers" in sheet:
        names = [HEALING_TOUCH, *(power.name for power in game.library.powers.values())]
        fields["powers"] = _boxes("Powers", [(name, name) for name in names])
    if sheet.rank_names:
        choices = [(rank, name.title()) for rank, name in enumerate(sheet.rank_names)]
        fields["medicine_ranks"] = forms.TypedChoiceField(label="Medicine", choices=choices, coerce=int)
    if "medicine_bonus" in sheet:
        fields["medicine_bonus"].help_text = f"If blank, {sheet.usual_medicine}."
    return fields


def boxed_kits(game: Game) -> list[str]:
    """The kits that share one list of boxes. Healer's tools have their own."""
    return [kit for kit in game.rules.sheet.kits if kit != TOOLS]


def _control(declared: FieldInfo) -> forms.Field:
    """By the kind of value that the sheet declares."""
    options: dict[str, Any] = {"label": declared.title, "help_text": declared.description or "", "required": False}
    default = declared.default
    if isinstance(default, bool):
        return forms.BooleanField(**options)
    if isinstance(default, dict) and default:
        return ValuesField(widget=NumbersInput(default), label=declared.title, required=False)
    if isinstance(default, dict):
        return ValuesField(**options)
    if isinstance(default, list):
        return ListField(**options)
    return forms.IntegerField(initial=default, **options)


def _defence(game: Game, name: str) -> forms.Field:
    declared = game.rules.sheet.fields[name]
    options: dict[str, Any] = {"label": declared.title, "help_text": declared.description, "required": False}
    if name == "immunities":
        return TypesField(**options)
    if game.rules.wounds.defences_have_numbers:
        return DefencesField(**options)
    if name == "weaknesses":
        options["label"] = "Vulnerabilities"
    options["help_text"] = "Such as fire, poison."
    return TypesField(**options)


def _boxes(label: str, choices: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False)


def _kit_label(game: Game, kit: str) -> str:
    """It says what the kit is for in this game, as in "A trauma kit (Stabilize, Trauma Care)"."""
    uses = [action.label for action in game.rules.actions.values() if action.kit == kit]
    for power in game.library.powers.values():
        if kit in map(thing_key, power.equipment) and not power.retired:
            uses.append(power.name)
    uses = list(dict.fromkeys(uses))
    if len(uses) > _MOST_USES_NAMED:
        uses[_MOST_USES_NAMED:] = ["…"]
    label = KITS[kit].capitalize()
    if uses:
        return f"{label} ({', '.join(uses)})"
    return label
