"""The forms for a character's sheet. Each shows only the fields of its campaign's rule set."""

from typing import Any

from django import forms
from django.forms import BoundField

from patients.character import sheet_fields
from patients.character.sheet_fields import DEFENCES, TOOLS
from patients.page_parts.command_forms import CommandForm
from patients.page_parts.list_fields import NumbersInput
from rules.game import Game
from rules.sheet import PARTY
from rules.state import Character
from rules.values import vectors
from rules.values.fields import KITS

_CARRIED = ("tools", "kits", "equipment")  # three fields of the form, and one of the sheet
_FLAGS = ("npc", "own_dice")
_FULL_WIDTH = ("feats", "powers", "tools", "kits", "equipment", "groups", "precautions")
# An evening's first poison or plague reads these, so where the sheet has them, they are asked for at once.
_READ_AT_ONCE = ("fortitude", "reflex", "will", "physical", "mental", "constitution")

Placed = tuple[BoundField, str]  # a field, and the class that sets its width


class SheetForm(CommandForm):
    do, title, submit = "add_character", "Add a character", "Add"
    without: tuple[str, ...] = ("count", "wound_damage")
    corrects = False  # whether it has the fields that play keeps

    name = forms.CharField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    count = forms.IntegerField(label="How many", initial=20)

    def __init__(self, game: Game, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        self.opens_with = ""  # the field that a link asked for
        self.fields |= sheet_fields.controls(game)
        left_out = set(self.without)
        if not self.corrects:
            left_out.update(game.rules.sheet.tracked)
            self._explain_blanks()
        self.keep_only(self.fields.keys() - left_out)
        last = (*DEFENCES, *_FULL_WIDTH)
        self.order_fields([*(name for name in self.fields if name not in last), *last])

    def _explain_blanks(self) -> None:
        for name, usual in self.game.rules.sheet.if_blank.items():
            field = self.fields[name]
            field.help_text = f"{field.help_text} If blank, {usual}.".strip()
            if isinstance(field.widget, NumbersInput):
                field.widget.blanks_are_zero = False

    def open_on(self, name: str) -> None:
        """Gives a field the focus, and opens the fold if it is there."""
        if name in self.fields:
            self.opens_with = name
            self.fields["name"].widget.attrs.pop("autofocus")
            self.fields[name].widget.attrs["autofocus"] = True

    @property
    def hint(self) -> str:
        return self.game.rules.sheet.hint

    def first(self) -> list[Placed]:
        return [self._placed(name) for name in self._first_names()]

    def flags(self) -> list[BoundField]:
        return [self[name] for name in _FLAGS if name in self.fields]

    def folded(self) -> list[Placed]:
        shown = (*self._first_names(), *_FLAGS)
        return [self._placed(name) for name in self.fields if name not in shown]

    def fold_is_open(self) -> bool:
        return any(field.errors or field.name == self.opens_with for field, _ in self.folded())

    def _first_names(self) -> list[str]:
        rules = self.game.rules
        names = ["name", "count", "max_health", *rules.sheet.first, *_READ_AT_ONCE, "tools"]
        if not rules.checks.has_d20:
            # With no d20 actions, a healer has only their kits and powers to heal with.
            names += ["kits", "powers"]
        return [name for name in dict.fromkeys(names) if name in self.fields]

    def _placed(self, name: str) -> Placed:
        if name in _FULL_WIDTH or isinstance(self.fields[name].widget, NumbersInput):
            return self[name], "full"
        if name == "name":
            return self[name], "double"
        return self[name], ""

    def clean(self) -> None:
        rules = self.game.rules
        types = (*rules.wounds.types, "physical", "all", "bleed", "disease")
        for name in DEFENCES:
            if name == "immunities":
                known = (*types, *rules.conditions.usual)
            else:
                known = types
            if name in self.changed_data:
                self.doubt_spelling(name, self.cleaned_data.get(name, ()), known)
        if "precautions" in self.changed_data:
            self._doubt_precautions()

    def _doubt_precautions(self) -> None:
        known = {*vectors.USUAL, "bodily fluids"}
        for ailment in self.game.library.ailments.values():
            known.update(getattr(ailment, "vectors", ()))
        self.doubt_spelling("precautions", vectors.each_of(self.cleaned_data.get("precautions", ())), sorted(known))

    def command(self) -> dict[str, Any]:
        fields = self.game.rules.sheet.with_blanks_filled(_with_equipment(super().command()))
        if self.do != "add_character":
            return fields
        if fields["npc"]:
            fields["name"] = self._unused(fields["name"])
        elif not fields["groups"]:
            fields["groups"] = [PARTY]
        return fields

    def _unused(self, name: str) -> str:
        """A second Bandit is Bandit 2."""
        unused, number = name, 1
        while self.game.cast.find(unused):
            number += 1
            unused = f"{name} {number}"
        return unused


class CrowdForm(SheetForm):
    do, title, submit = "add_crowd", "Add a crowd", "Add the crowd"
    without = ("wound_damage", "npc", "own_dice", "medicine_bonus", "sup")

    @property
    def hint(self) -> str:
        return "Numbered NPCs with one sheet, in a group of this name. The table shows them as one row."


class EditForm(SheetForm):
    """It sends only what the GM changed, since play goes on while it is open."""

    do, submit = "edit_character", "Save"
    shown_as = {"new_name": "name"}
    without, corrects = ("count",), True

    def __init__(self, game: Game, character: Character, data: Any = None) -> None:
        super().__init__(game, data)
        self.character, self.title = character, f"Edit {character.name}"
        sheet, kits = game.rules.sheet, sheet_fields.boxed_kits(game)
        saved = {name: sheet.value(character, name) for name in ("name", *sheet.fields)}
        saved["feats"] = [feat for feat in character.feats if feat in sheet.feats]
        saved["tools"] = TOOLS in character.equipment
        saved["kits"] = [thing for thing in character.equipment if thing in kits]
        saved["equipment"] = [KITS.get(thing, thing) for thing in character.equipment if thing not in (TOOLS, *kits)]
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
        sheet = self.game.rules.sheet
        fields = {}
        for name in self.changed_data:
            value = self.cleaned_data[name]
            if value is None:
                fields[name] = sheet.fields[name].default
            else:
                fields[name] = value
        if fields.keys() & set(_CARRIED):
            carried = {name: self.initial[name] for name in _CARRIED if name in self.initial}
            fields = _with_equipment(carried | fields)
        if "feats" in fields:
            # Imported feats that the rules don't run have no box, and must not be lost.
            fields["feats"] += [feat for feat in self.character.feats if feat not in sheet.feats]
        if "name" in fields:
            fields["new_name"] = fields["name"]
        return fields | {"do": self.do, "name": self.character.name}


def _with_equipment(fields: dict[str, Any]) -> dict[str, Any]:
    equipment = [*fields.get("kits", []), *fields["equipment"]]
    if fields.get("tools"):
        equipment.insert(0, TOOLS)
    others = {name: value for name, value in fields.items() if name not in _CARRIED}
    return others | {"equipment": equipment}
