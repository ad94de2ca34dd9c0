"""The forms that do one thing to some characters: each is a tab of the same dialog."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django import forms

from patients.gm.command_forms import CommandForm
from rules.game import Game
from rules.library import USUAL_VECTORS, Ailment, PoolAilment
from rules.rule_set import RuleSet
from rules.values.fields import name_key

MOST_LISTED = 24
_EFFECTS = {"save_bonus": "Bonus on saves", "save_advantage": "Advantage on saves", "fast_healing": "Fast healing"}


def _pick(choices: dict[str, str], label: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices.items(), initial=next(iter(choices)), widget=forms.RadioSelect
    )


def _text(label: str, example: str, *, required: bool = False, **attributes: Any) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off", **attributes})
    return forms.CharField(label=label, required=required, widget=widget)


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _ailments(game: Game, label: str, blank: str, *, required: bool) -> forms.ChoiceField:
    entries = sorted((one for one in game.library.ailments.values() if not one.retired), key=attrgetter("kind", "name"))
    kinds = groupby(entries, attrgetter("kind"))
    choices = [
        ("", blank),
        *((kind.capitalize(), [(one.name, _in_short(one)) for one in same]) for kind, same in kinds),
    ]
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=forms.Select({"autofocus": True}))


def _in_short(ailment: Ailment) -> str:
    if isinstance(ailment, PoolAilment):
        facts = [f"Mortality {ailment.mortality}"]
        if ailment.carried_by is not None:
            facts.append("catching")
    else:
        facts = [f"DC {ailment.dc}"]
    if "deadly" in ailment.traits:
        facts.append("deadly")
    return f"{ailment.name} ({', '.join(facts)})"


class PatientsForm(CommandForm):
    """For the characters that `names` lists, or for a group."""

    tab: str
    submit: str
    rule: str
    suggestions: dict[str, Any] = {}
    shown_as = {"characters": "patients", "patient": "patients"}

    def __init__(self, game: Game, names: list[str], group: str, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        if group:
            self.fields["group"] = forms.CharField(initial=group, widget=forms.HiddenInput)
        else:
            others = [one.name for one in game.cast.principals() if not one.dead]
            choices = list(dict.fromkeys([*others, *names] if len(others) <= MOST_LISTED or not names else names))
            widget = forms.MultipleHiddenInput if len(names) > MOST_LISTED else forms.CheckboxSelectMultiple
            self.fields["patients"] = forms.MultipleChoiceField(
                label="Who",
                choices=[(name, name) for name in choices],
                initial=names,
                widget=widget,
                error_messages={"required": "Choose at least one."},
            )
        self.fit(game.rules)

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return True

    def fit(self, rules: RuleSet) -> None:
        """Leaves out what the rule set lacks."""

    def drop(self, *names: str) -> None:
        self.keep_only(self.fields.keys() - set(names))

    def command(self) -> dict[str, Any]:
        """A form with a choice of `way` stands for the command of that name."""
        fields = super().command()
        way = fields.pop("way", self.do)
        return fields | {"do": way}

    def unused(self, name: str, why: str) -> None:
        """A field that is filled in, and that the other choices leave no use for, is refused and never ignored."""
        if self.cleaned_data.get(name):
            self.add_error(name, why)


class DamageForm(PatientsForm):
    tab, submit, rule = "Damage", "Apply", "h1"

    amount = forms.IntegerField(widget=forms.NumberInput({"autofocus": True}))
    cause = _text("Cause, for Forensics", "a barbed spear")
    way = _pick({"damage": "Damage", "heal": "Healing"}, "This is")
    kind = _pick({"wound": "Wound", "ailment": "Ailment"}, "Kind")
    critical = _flag("A critical hit")

    def fit(self, rules: RuleSet) -> None:
        if len(rules.wounds.kinds) == 1:
            self.drop("kind")
        if not rules.dying.counts_criticals:
            self.drop("critical")

    def clean(self) -> None:
        if self.cleaned_data.get("way") == "heal":
            self.unused("critical", "Only damage can be a critical hit.")


class BleedForm(PatientsForm):
    do, tab, submit, rule = "bleed", "Bleeding", "Start it", "h4"

    damage = _text("Damage each round", "1d6", required=True, autofocus=True)
    type = _text("Type of persistent damage", "bleed", list="suggest-type")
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

    condition = _text("Condition", "frightened", required=True, autofocus=True, list="suggest-condition")
    value = forms.IntegerField(initial=1, help_text="0 removes it.")
    duration = _text("Lasts", "until you end it")

    def fit(self, rules: RuleSet) -> None:
        self.suggestions = {"condition": sorted(rules.conditions.usual)}

    def clean(self) -> None:
        if self.cleaned_data.get("value") == 0:
            self.unused("duration", "A value of 0 ends the condition for good. Leave this blank.")
        elif name_key(self.cleaned_data.get("condition", "")) == "exhaustion" and self.game.rules.has("exhaustion"):
            self.unused("duration", "Exhaustion lasts until a rest removes it. Leave this blank.")
        if self.cleaned_data.get("value"):
            self.doubt_spelling("condition", [self.cleaned_data.get("condition", "")], self.suggestions["condition"])


class EffectForm(PatientsForm):
    do, tab, submit, rule = "add_effect", "Effect", "Give it", "d4"

    value = forms.IntegerField(initial=1, widget=forms.NumberInput({"autofocus": True}), help_text="Below 0 hinders.")
    duration = _text("Lasts", "1 hour", required=True)

    def fit(self, rules: RuleSet) -> None:
        self.fields["effect"] = _pick({name: _EFFECTS[name] for name in rules.conditions.effects}, "Effect")


class AilmentForm(PatientsForm):
    tab, submit, rule = "Ailment", "Go ahead", "x1"
    suggestions = {"vector": USUAL_VECTORS}

    ailment = forms.ChoiceField()
    vector = _text("By way of", "its usual vector", list="suggest-vector")
    way = _pick({"expose": "Expose: they roll to resist", "infect": "Infect: no roll"}, "How")
    ongoing = _flag("Stays exposed, and rolls again each interval")
    hidden = _flag("Hide even the symptoms from players")

    def fit(self, rules: RuleSet) -> None:
        self.fields["ailment"] = _ailments(self.game, "Ailment", "Choose…", required=True)
        if "pool" not in rules.ailment_forms:
            self.drop("vector", "ongoing")

    def clean(self) -> None:
        if name := self.cleaned_data.get("ailment"):
            library = self.game.library
            if not isinstance(library.ailments[library.ailment_number(name)], PoolAilment):
                self.unused("vector", f"{name} is resisted with a save, whatever carries it. Leave this blank.")


class RestForm(PatientsForm):
    tab, submit, rule = "Rest", "Rest", "h6"
    shown_as = PatientsForm.shown_as | {"treat_exhaustion.healer": "healer", "treat_exhaustion.patients": "exhausted"}

    @classmethod
    def offered(cls, rules: RuleSet) -> bool:
        return bool(rules.rests)

    def fit(self, rules: RuleSet) -> None:
        self.fields["way"] = _pick({kind: rest.label for kind, rest in rules.rests.items()}, "Length")
        self.rule = next(iter(rules.rests.values())).rule
        everyone = self.game.cast.principals()
        healers = [(one.name, one.name) for one in everyone if one.medicine_ranks and one.status == "alive"]
        tired = [(one.name, f"{one.name} ({one.exhaustion})") for one in everyone if one.exhaustion and not one.dead]
        if any(action.during for action in rules.actions.values()) and healers and tired:
            self.fields["exhausted"] = forms.MultipleChoiceField(
                label="Treat Exhaustion in a short rest",
                choices=tired,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.fields["healer"] = forms.ChoiceField(label="Treated by", choices=healers)
        self.fields["later"] = _flag("Only start it: leave the clock where it is")
        self.fields["override"] = _flag("Override the limit on rests")

    def clean(self) -> None:
        if self.cleaned_data.get("way") != "short":
            self.unused("exhausted", "Treat Exhaustion is part of a short rest. Choose that, or untick this.")

    def command(self) -> dict[str, Any]:
        given = self.cleaned_data
        names = given.get("patients") or [one.name for one in self.game.cast.group(given["group"]) if not one.dead]
        do = {"short": "short_rest", "long": "long_rest", "day": "day_of_rest"}[given["way"]]
        fields = {"do": do, "characters": names, "wait": not given["later"], "override": given["override"]}
        if given.get("exhausted"):
            fields["treat_exhaustion"] = {"healer": given["healer"], "patients": given["exhausted"]}
        return fields


class LoreForm(CommandForm):
    """For the action that takes no patient."""

    tab, submit = "Lore", "Roll"
    suggestions: dict[str, Any] = {}

    ailment = forms.ChoiceField()
    dc = forms.IntegerField(label="DC", required=False, help_text="If blank, the ailment's.")
    bonus = forms.IntegerField(label="Extra bonus", required=False)

    def __init__(self, game: Game, names: list[str], group: str, data: Any = None, **options: Any) -> None:
        super().__init__(game, data, **options)
        action = next(action for action in game.rules.actions.values() if action.takes_no_patient)
        self.do, self.rule = action.name, action.rule
        self.fields["ailment"] = _ailments(game, "About", "No one ailment", required=False)
        self.fields["healer"] = forms.CharField(initial=names[0], widget=forms.HiddenInput)


TABS: dict[str, type[PatientsForm]] = {
    "damage": DamageForm,
    "bleed": BleedForm,
    "ailment": AilmentForm,
    "condition": ConditionForm,
    "effect": EffectForm,
    "rest": RestForm,
}
