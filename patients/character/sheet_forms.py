"""The forms for a character's sheet. Each shows only the fields of its campaign's rule set."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Any

from django import forms
from django.forms import BoundField
from pydantic.fields import FieldInfo

from patients.page_parts.command_forms import CommandForm, ListField
from patients.page_parts.list_fields import DefencesField, NumbersInput, TypesField, ValuesField
from rules.game import Game
from rules.library import HEALING_TOUCH, USUAL_VECTORS
from rules.sheet import PARTY
from rules.state import Character
from rules.values.fields import KITS
from rules.values.vectors import each_of

_FLAGS = ("tools", "npc", "own_dice")
_TOOLS = "healers_tools"
_CARRIED = ("tools", "kits", "equipment")  # three fields of the form, and one of the sheet
_DEFENCES = ("resistances", "weaknesses", "immunities")
_WIDE = {
    "name": "double",
    **dict.fromkeys(_DEFENCES, ""),
    **dict.fromkeys(("feats", "powers", "kits", "equipment", "groups", "precautions"), "full"),
}


def _control(declared: FieldInfo) -> forms.Field:
    """By the kind of value that the sheet declares."""
    options: dict[str, Any] = {"label": declared.title, "help_text": declared.description or "", "required": False}
    if isinstance(declared.default, bool):
        return forms.BooleanField(**options)
    if isinstance(declared.default, dict) and declared.default:
        return ValuesField(widget=NumbersInput(declared.default), label=declared.title, required=False)
    if isinstance(declared.default, list | dict):
        return (ListField if isinstance(declared.default, list) else ValuesField)(**options)
    return forms.IntegerField(initial=declared.default, **options)


def _defence(name: str, declared: FieldInfo, *, has_numbers: bool) -> forms.Field:
    options: dict[str, Any] = {"label": declared.title, "help_text": declared.description, "required": False}
    if name == "immunities":
        return TypesField(**options)
    if has_numbers:
        return DefencesField(**options)
    label = "Vulnerabilities" if name == "weaknesses" else declared.title
    return TypesField(label=label, help_text="Such as fire, poison.", required=False)


def _checks(label: str, choices: Any = ()) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False)


class SheetForm(CommandForm):
    do, title, submit = "add_character", "Add a character", "Add"
    without: tuple[str, ...] = ("count", "wound_damage")
    corrects = False  # whether it has the fields that play keeps

    name = forms.CharField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    count = forms.IntegerField(label="How many", initial=20)
    max_health = forms.IntegerField()
    tools = forms.BooleanField(label="Has healer's tools", required=False)

    def __init__(self, game: Game, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        sheet = game.rules.sheet
        self.fields |= {name: _control(about) for name, about in sheet.fields.items() if name not in self.fields}
        self.fields["max_health"].label = f"Maximum {sheet.health_word}"
        has_numbers = game.rules.wounds.defences_have_numbers
        self.fields |= {name: _defence(name, sheet.fields[name], has_numbers=has_numbers) for name in _DEFENCES}
        self.boxed = [kit for kit in sheet.kits if kit != _TOOLS]
        if self.boxed:
            self.fields["kits"] = _checks("Equipment", [(kit, KITS[kit].capitalize()) for kit in self.boxed])
        if "feats" in sheet:
            self.fields["feats"] = _checks("Feats", sheet.feats.items())
        if "powers" in sheet:
            names = [HEALING_TOUCH, *(power.name for power in game.library.powers.values())]
            self.fields["powers"] = _checks("Powers", [(name, name) for name in names])
        if sheet.rank_names:
            choices = [(rank, name.title()) for rank, name in enumerate(sheet.rank_names)]
            self.fields["medicine_ranks"] = forms.TypedChoiceField(label="Medicine", choices=choices, coerce=int)
        if "medicine_bonus" in sheet:
            self.fields["medicine_bonus"].help_text = f"If blank, {sheet.usual_medicine}."
        if not self.corrects:
            self._explain_blanks(sheet.if_blank)
        left_out = {
            *self.without,
            *(() if self.corrects else sheet.tracked),
            *(() if _TOOLS in sheet.kits else ["tools"]),
        }
        self.keep_only(self.fields.keys() - left_out)
        self.order_fields([*(name for name in self.fields if name not in _WIDE), *_WIDE])

    def _explain_blanks(self, if_blank: Mapping[str, str]) -> None:
        for name, usual in if_blank.items():
            field = self.fields[name]
            field.help_text = f"{field.help_text} If blank, {usual}.".strip()
            if isinstance(field.widget, NumbersInput):
                field.widget.blanks_are_zero = False

    @property
    def hint(self) -> str:
        return self.game.rules.sheet.hint

    def first(self) -> Iterator[tuple[BoundField, str]]:
        return ((self[name], self._width(name)) for name in self._first_names)

    def flags(self) -> list[BoundField]:
        return [self[name] for name in _FLAGS if name in self.fields]

    def folded(self) -> list[tuple[BoundField, str]]:
        shown = (*self._first_names, *_FLAGS)
        return [(self[name], self._width(name)) for name in self.fields if name not in shown]

    def folded_errors(self) -> bool:
        return any(field.errors for field, _ in self.folded())

    def _width(self, name: str) -> str:
        return "full" if isinstance(self.fields[name].widget, NumbersInput) else _WIDE.get(name, "")

    @property
    def _first_names(self) -> list[str]:
        return [name for name in ("name", "count", "max_health", *self.game.rules.sheet.first) if name in self.fields]

    def clean(self) -> None:
        types = (*self.game.rules.wounds.types, "physical", "all", "bleed", "disease")
        for name in set(_DEFENCES) & set(self.changed_data):
            self.doubt_spelling(name, self.cleaned_data.get(name, ()), types)
        if "precautions" in self.changed_data:
            self._doubt_precautions()

    def _doubt_precautions(self) -> None:
        ailments = self.game.library.ailments.values()
        vectors = {
            *USUAL_VECTORS,
            "bodily fluids",
            *(one for entry in ailments for one in getattr(entry, "vectors", ())),
        }
        self.doubt_spelling("precautions", each_of(self.cleaned_data.get("precautions", ())), sorted(vectors))

    def command(self) -> dict[str, Any]:
        fields = self.game.rules.sheet.with_blanks_filled(_with_equipment(super().command()))
        if self.do == "add_character" and not (fields["groups"] or fields["npc"]):
            fields["groups"] = [PARTY]
        if self.do == "add_character" and fields["npc"]:
            names = chain([fields["name"]], (f"{fields['name']} {number}" for number in count(2)))
            fields["name"] = next(name for name in names if not self.game.cast.find(name))
        return fields


class CrowdForm(SheetForm):
    do, title, submit = "add_crowd", "Add a crowd", "Add the crowd"
    without = ("wound_damage", "npc", "own_dice", "medicine_bonus", "sup")

    @property
    def hint(self) -> str:
        return "Numbered NPCs with one sheet, in a group of this name. The table shows them as one row."


class EditForm(SheetForm):
    do, submit = "edit_character", "Save"
    shown_as = {"new_name": "name"}
    without, corrects = ("count",), True

    def __init__(self, game: Game, character: Character, data: Any = None) -> None:
        self.character, self.title = character, f"Edit {character.name}"
        super().__init__(game, data)
        sheet, boxed = game.rules.sheet, self.boxed
        saved = {name: sheet.value(character, name) for name in ("name", *sheet.fields)} | {
            "tools": _TOOLS in character.equipment,
            "feats": [feat for feat in character.feats if feat in sheet.feats],
            "kits": [thing for thing in character.equipment if thing in boxed],
            "equipment": [KITS.get(thing, thing) for thing in character.equipment if thing not in (_TOOLS, *boxed)],
        }
        self.initial = {name: value for name, value in saved.items() if name in self.fields}
        self.send_only_changes()
        self.opens_on(self.initial)

    def clean(self) -> None:
        super().clean()
        if any(map(self._is_contested, self.changed_data)):
            self.doubt_overwriting(self.character.name)

    def _is_contested(self, name: str) -> bool:
        """Whether the saved value is neither what the form opened on nor what the GM typed."""
        bound, saved = self[name], self.initial[name]
        opened = bound.field.hidden_widget().value_from_datadict(self.data, self.files, bound.html_initial_name)
        return bound.field.has_changed(saved, opened) and bound.field.has_changed(saved, bound.data)

    def command(self) -> dict[str, Any]:
        fields = {name: self.cleaned_data[name] for name in self.changed_data}
        fields |= {name: self.game.rules.sheet.fields[name].default for name in fields if fields[name] is None}
        if fields.keys() & set(_CARRIED):
            fields = _with_equipment({name: self.initial[name] for name in _CARRIED if name in self.initial} | fields)
        if "feats" in fields:
            fields["feats"] += [feat for feat in self.character.feats if feat not in self.game.rules.sheet.feats]
        if "name" in fields:
            fields["new_name"] = fields["name"]
        return fields | {"do": self.do, "name": self.character.name}


def _with_equipment(fields: dict[str, Any]) -> dict[str, Any]:
    tools = [_TOOLS] if fields.get("tools") else []
    others = {name: value for name, value in fields.items() if name not in _CARRIED}
    return others | {"equipment": tools + fields.get("kits", []) + fields["equipment"]}
