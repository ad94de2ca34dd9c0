"""The forms for a character's sheet. Each shows only the fields of its campaign's rule set."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from django import forms
from django.forms import BoundField

from patients.gm.command_forms import CommandForm, ListField, ValuesField
from rules.fields import KITS
from rules.game import Game
from rules.library import HEALING_TOUCH, USUAL_VECTORS
from rules.sheets import PARTY, CorrectedSheet
from rules.state import Character
from rules.vectors import each_of

FEATS = {
    "battle-medicine": "Battle Medicine",
    "continual-recovery": "Continual Recovery",
    "ward-medic": "Ward Medic",
    "risky-surgery": "Risky Surgery",
    "assurance-medicine": "Assurance (Medicine)",
    "medic-dedication": "Medic Dedication",
    "diehard": "Diehard",
}
_FIRST = ("name", "count", "max_health", "level", "medicine_ranks", "medicine_bonus", "sup", "physical", "mental")
_FLAGS = ("tools", "npc", "own_dice")
_TOOLS = "healers_tools"
_BOXED_KITS = ("trauma_kit", "surgeons_kit", "operating_place")
_CARRIED = ("tools", "kits", "equipment")  # three fields of the form, and one of the sheet
_WIDE = {"name": "double", **dict.fromkeys(("kits", "equipment", "powers", "feats", "groups", "precautions"), "full")}


def _number(label: str, initial: int | None = None, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, help_text=help_text, required=False)


def _checks(label: str, choices: Any = ()) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False)


class SheetForm(CommandForm):
    do, title, submit = "add_character", "Add a character", "Add"
    also: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    name = forms.CharField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    count = forms.IntegerField(label="How many", initial=20)
    max_health = forms.IntegerField(label="Maximum health")
    level = _number("Level", 1)
    medicine_ranks = _number("Ranks in Medicine", 0)
    medicine_bonus = _number("Medicine bonus", help_text="If blank, the Ranks.")
    sup = _number("Supplies (SUP)", 0)
    tools = forms.BooleanField(label="Has healer's tools", required=False)
    npc = forms.BooleanField(label="NPC", required=False)
    own_dice = forms.BooleanField(label="Rolls their own dice", required=False)
    physical, mental, social = _number("Physical", 3), _number("Mental", 3), _number("Social", 3)
    spiritual_awareness = _number("Spiritual Awareness", 0)
    fortitude, reflex, will = _number("Fortitude", 0), _number("Reflex", 0), _number("Will", 0)
    lore_bonus, constitution = _number("Lore bonus", 0), _number("Constitution modifier", 0)
    exhaustion, temp_health = _number("Exhaustion", 0), _number("Temporary HP", 0)
    wound_damage, ailment_damage = _number("Wound damage"), _number("Ailment damage")
    wound_penalties, short_rests = _number("Wound penalties"), _number("Short rests taken")
    feats = _checks("Feats", FEATS.items())
    powers = _checks("Powers")
    kits = _checks("Equipment", [(kit, KITS[kit].capitalize()) for kit in _BOXED_KITS])
    equipment = ListField(label="Other things carried", required=False, help_text="Such as what a curse needs.")
    groups = ListField(required=False, help_text=f"Disease spreads within a group. A new hero with none joins {PARTY}.")
    precautions = ValuesField(required=False, help_text="Dice against a vector: airborne 2, vermin 1.")

    def __init__(self, game: Game, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        rules = game.rules
        carried = _CARRIED if rules.has("powers") else ("tools", "equipment")
        self.keep_only({*rules.sheet, *carried, *self.also} - set(self.without))
        if rules.has("powers"):
            names = [HEALING_TOUCH, *(power.name for power in game.library.powers.values())]
            self.fields["powers"] = _checks("Powers", [(name, name) for name in names])
        if rules.rank_names:
            choices = [(rank, name.title()) for rank, name in enumerate(rules.rank_names)]
            self.fields["medicine_ranks"] = forms.TypedChoiceField(label="Medicine", choices=choices, coerce=int)
            self.fields["medicine_bonus"].help_text = "If blank, level + proficiency."

    @property
    def hint(self) -> str:
        if not self.game.rules.rank_names:
            return ""
        return "If they heal with Nature or Crafting, enter that skill's proficiency and bonus as their Medicine."

    def first(self) -> Iterator[tuple[BoundField, str]]:
        return ((self[name], _WIDE.get(name, "")) for name in self._first_names)

    def flags(self) -> list[BoundField]:
        return [self[name] for name in _FLAGS if name in self.fields]

    def folded(self) -> list[tuple[BoundField, str]]:
        shown = (*self._first_names, *_FLAGS)
        return [(self[name], _WIDE.get(name, "")) for name in self.fields if name not in shown]

    def folded_errors(self) -> bool:
        return any(field.errors for field, _ in self.folded())

    @property
    def _first_names(self) -> list[str]:
        d20 = self.game.rules.has("medicine_bonus")
        return [name for name in _FIRST if name in self.fields and not (d20 and name in ("physical", "mental"))]

    def clean(self) -> None:
        ailments = self.game.library.ailments.values()
        vectors = {
            *USUAL_VECTORS,
            "bodily fluids",
            *(one for entry in ailments for one in getattr(entry, "vectors", ())),
        }
        self.doubt_spelling("precautions", each_of(self.cleaned_data.get("precautions", ())), sorted(vectors))

    def command(self) -> dict[str, Any]:
        fields = _with_equipment(super().command())
        if self.do == "add_character" and not (fields["groups"] or fields["npc"]):
            fields["groups"] = [PARTY]
        if self.do == "add_character" and fields["npc"]:
            names = chain([fields["name"]], (f"{fields['name']} {number}" for number in count(2)))
            fields["name"] = next(name for name in names if not self.game.cast.find(name))
        return fields


class CrowdForm(SheetForm):
    do, title, submit = "add_crowd", "Add a crowd", "Add the crowd"
    also, without = ("count",), ("npc", "own_dice", "medicine_bonus", "sup")

    @property
    def hint(self) -> str:
        return "Numbered NPCs with one sheet, in a group of this name. The table shows them as one row."


class EditForm(SheetForm):
    do, submit = "edit_character", "Save"
    shown_as = {"new_name": "name"}

    def __init__(self, game: Game, character: Character, data: Any = None) -> None:
        self.character, self.title = character, f"Edit {character.name}"
        self.also = ("wound_damage",)
        if game.rules.lasting_damage:
            self.also += ("ailment_damage", "wound_penalties")
        if "short" in game.rules.rests:
            self.also += ("short_rests",)
        super().__init__(game, data)
        boxed = _BOXED_KITS if "kits" in self.fields else ()
        saved = {name: getattr(character, name) for name in self.fields if hasattr(character, name)} | {
            "tools": _TOOLS in character.equipment,
            "feats": [feat for feat in character.feats if feat in FEATS],
            "kits": [thing for thing in character.equipment if thing in boxed],
            "equipment": [KITS.get(thing, thing) for thing in character.equipment if thing not in (_TOOLS, *boxed)],
        }
        self.initial = {name: value for name, value in saved.items() if name in self.fields}
        self.send_only_changes()
        self.opens_on(self.initial)

    def clean(self) -> None:
        if "precautions" in self.changed_data:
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
        fields |= {name: CorrectedSheet.model_fields[name].default for name in fields if fields[name] is None}
        if fields.keys() & set(_CARRIED):
            fields = _with_equipment({name: self.initial[name] for name in _CARRIED if name in self.initial} | fields)
        if "feats" in fields:
            fields["feats"] += [feat for feat in self.character.feats if feat not in FEATS]
        if "name" in fields:
            fields["new_name"] = fields["name"]
        return fields | {"do": self.do, "name": self.character.name}


def _with_equipment(fields: dict[str, Any]) -> dict[str, Any]:
    tools = [_TOOLS] if fields["tools"] else []
    others = {name: value for name, value in fields.items() if name not in _CARRIED}
    return others | {"equipment": tools + fields.get("kits", []) + fields["equipment"]}
