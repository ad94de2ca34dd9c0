"""The forms that do one thing to some characters: each is a tab of the same dialog."""

from typing import Any

from django import forms

from patients.character import damage_line
from patients.character.ailment_forms import AilmentForm
from patients.character.rest_forms import RestForm
from patients.page_parts.patients_form import MOST_LISTED, PatientsForm, flag, pick, text
from rules.commands import COMMANDS
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.values.names import name_key

_EFFECTS = {"save_bonus": "Bonus on saves", "save_advantage": "Advantage on saves", "fast_healing": "Fast healing"}


class DamageForm(PatientsForm):
    """Its amount may be a whole line, as in a row. The other fields then add to what the line says."""

    tab, submit, rule = "Damage", "Apply", "h1"
    can_wait = True
    in_the_fold, fold_title = ("saved", "nonlethal"), "Half on a save, nonlethal"
    shown_as = PatientsForm.shown_as | {"roll": "amount"}
    line: dict[str, Any] | None = None  # the command that was read from the amount

    amount = text("Amount, or all that a row takes", "7, or 8d6 fire", required=True, autofocus=True)
    type = text("Type", "any", list="suggest-type")
    cause = text("Cause, for Forensics", "a barbed spear")
    way = pick({"damage": "Damage", "heal": "Healing"}, "This is")
    kind = pick({"wound": "Wound", "ailment": "Ailment"}, "Kind")
    critical = flag("A critical hit")

    def fit(self, rules: RuleSet) -> None:
        self.suggestions = {"type": sorted(rules.wounds.types)}
        if rules.sheet.saves:
            example = f"7, or 8d6 fire dc 15 {rules.sheet.save_named('reflex')} to roll every save"
            self.fields["amount"].widget.attrs["placeholder"] = example
        if "group" in self.fields:
            names = self.living_members(self.fields["group"].initial)
        else:
            names = self.fields["patients"].initial or self.listed
        if len(names) <= MOST_LISTED:
            self.fields["saved"] = forms.MultipleChoiceField(
                label="Saved, and take half",
                choices=[(name, name) for name in names],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        self.fields["nonlethal"] = flag("Nonlethal: it knocks out, and never kills")
        if len(rules.wounds.kinds) == 1:
            self.drop("kind")
        if not rules.dying.counts_criticals:
            self.drop("critical")

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """A scheduled blow opens on its line."""
        if field_name == "amount":
            return damage_line.written(dict(self.initial))
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        if self.cleaned_data.get("way") == "heal":
            self.unused("critical", "Only damage can be a critical hit.")
            for name in ("type", "saved", "nonlethal"):
                self.unused(name, "This is only for damage.")
        elif self.cleaned_data.get("type"):
            self.doubt_spelling("type", [self.cleaned_data["type"]], self.suggestions["type"])
        if not self.errors and damage_line.is_a_line(self.cleaned_data["amount"]):
            self._read_the_line()

    def _read_the_line(self) -> None:
        given = self.cleaned_data
        typed = damage_line.signed(given["amount"], given["way"])
        try:
            line = damage_line.command(self.game, typed, given.get("patients", []), given.get("group", ""))
        except Refusal as refusal:
            self.add_error("amount", refusal.message)
            return
        if given["way"] == "heal" and line["do"] != "heal":
            self.add_error("amount", "This is no healing. Start it with +, or choose Damage.")
        elif "later-when" in self.data and line["do"] not in ("damage", "heal"):
            self.add_error("amount", "Only damage or healing can be put off from here. Use its own tab.")
        else:
            self.line = line | self._beside(line)

    def _beside(self, line: dict[str, Any]) -> dict[str, Any]:
        """What the other fields add to the line. One that disagrees with it, or has no use, is refused."""
        added: dict[str, Any] = {}
        for name in ("type", "cause", "kind", "critical", "saved", "nonlethal"):
            value = self.cleaned_data.get(name)
            if not value or (name, value) == ("kind", "wound"):
                continue
            if name not in COMMANDS[line["do"]].model_fields:
                self.add_error(name, "The line above has no use for this.")
            elif name != "kind" and name in line and str(line[name]).lower() != str(value).lower():
                self.add_error(name, "The line above says otherwise. Give it in one place.")
            else:
                added[name] = value
        return added

    def command(self) -> dict[str, Any]:
        """Dice of damage are rolled once for all."""
        if self.line:
            return self.line
        fields = super().command()
        for name in self.in_the_fold:
            if not fields.get(name):
                fields.pop(name, None)  # healing has no such fields
        if "d" in fields["amount"].lower():
            fields["roll"] = fields.pop("amount")
            if fields["do"] == "damage":
                fields["one_roll"] = True
        return fields


class BleedForm(PatientsForm):
    do, tab, submit, rule = "bleed", "Bleeding", "Start it", "h4"
    can_wait = True

    damage = text("Damage each round", "1d6", required=True, autofocus=True)
    type = text("Type of persistent damage", "bleed", list="suggest-type")
    dc = forms.IntegerField(label="The source's DC", required=False)

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return bool(rules.wounds.persistent)

    def fit(self, rules: RuleSet) -> None:
        self.suggestions = {"type": rules.wounds.persistent}
        if len(rules.wounds.persistent) == 1:
            self.drop("type")
        if not rules.wounds.bleeds_have_a_dc:
            self.drop("dc")


class ConditionForm(PatientsForm):
    do, tab, submit, rule = "set_condition", "Condition", "Set it", "d4"
    can_wait = True

    condition = text("Condition", "frightened", required=True, autofocus=True, list="suggest-condition")
    value = forms.IntegerField(initial=1, help_text="0 removes it.")
    duration = text("Lasts", "until you end it")

    def fit(self, rules: RuleSet) -> None:
        own = [condition.name for condition in self.game.underway.own_conditions]
        self.suggestions = {"condition": sorted({*rules.conditions.usual, *own})}

    def clean(self) -> None:
        if self.cleaned_data.get("value") == 0:
            self.unused("duration", "A value of 0 ends the condition for good. Leave this blank.")
        elif name_key(self.cleaned_data.get("condition", "")) == "exhaustion" and self.game.rules.has("exhaustion"):
            self.unused("duration", "Exhaustion lasts until a rest removes it. Leave this blank.")
        if self.cleaned_data.get("value"):
            self.doubt_spelling("condition", [self.cleaned_data.get("condition", "")], self.suggestions["condition"])


class EffectForm(PatientsForm):
    do, tab, submit, rule = "add_effect", "Effect", "Give it", "d4"
    can_wait = True

    value = forms.IntegerField(initial=1, widget=forms.NumberInput({"autofocus": True}), help_text="Below 0 hinders.")
    duration = text("Lasts", "1 hour", required=True)

    def fit(self, rules: RuleSet) -> None:
        self.fields["effect"] = pick({name: _EFFECTS[name] for name in rules.conditions.effects}, "Effect")


TABS: dict[str, type[PatientsForm]] = {
    "damage": DamageForm,
    "bleed": BleedForm,
    "ailment": AilmentForm,
    "condition": ConditionForm,
    "effect": EffectForm,
    "rest": RestForm,
}
