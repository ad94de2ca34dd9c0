"""The controls of the library's editor, by the name of the field that each fills. The rules judge their values."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any, get_args

from django import forms
from pydantic import BaseModel

from ailments.library import typed
from ailments.library.typed import NOTHING
from patients.page_parts.command_forms import KindsField, ListField
from rules.library import USUAL_VECTORS, Change, PoolAilment, Power, Remedy, SimpleAilment, Stage, StagedAilment
from rules.rule_set import RuleSet
from rules.values.fields import KITS

_KEEP = {"data-keep": True}
_ENDLESS = {"no limit", "unlimited", "indefinite", "permanent", "forever"}
_AT_ONCE = {"immediate", "instant", "at once"}
_HEALING_BLOCKS = {
    "False": "Works as usual",
    "True": "Does nothing",
    "own": "Can't undo its damage",
    "rests": "None from a long rest",
}


def _text(
    label: str,
    example: str = "",
    help: str = "",
    field: Any = forms.CharField,
    blank: Collection[str] = NOTHING,
    **attrs: Any,
) -> Any:
    """The placeholder is an example if it starts "e.g.", and otherwise says what a blank means."""
    meaning = [example] if example and not example.startswith("e.g.") else []
    widget = typed.Line({"placeholder": example or False, **attrs}, {*blank, *meaning})
    return partial(field, label=label, help_text=help, widget=widget)


def _number(label: str, help: str = "", example: str = "", blank: Collection[str] = ()) -> Any:
    return _text(label, example, help, blank=blank, inputmode="numeric")


def _choice(label: str, choices: Iterable[tuple[str, str]], help: str = "") -> Any:
    return partial(forms.ChoiceField, label=label, choices=list(choices), help_text=help, widget=forms.Select(_KEEP))


def _one_of(label: str, schema: type[BaseModel], name: str) -> Any:
    values = get_args(schema.model_fields[name].annotation)
    return _choice(label, ((value, value.replace("_", " ").capitalize()) for value in values))


def _flag(label: str, help: str = "") -> Any:
    return partial(forms.BooleanField, label=label, help_text=help, widget=forms.CheckboxInput(_KEEP))


_ENTRY = {
    "name": _text("Name", blank=()),
    "description": partial(forms.CharField, label="Description", widget=forms.Textarea({"rows": 2})),
}
_AILMENT = _ENTRY | {
    "kind": _one_of("Kind", PoolAilment, "kind"),
    "symptoms": _text("Symptoms", "e.g. fever, chills", "What players see before a diagnosis.", ListField),
    "onset": _text("Onset", "none", "Such as 1d4 days.", blank=NOTHING | _AT_ONCE),
    "difficulty": _number("Difficulty", "0–12. Hits to diagnose it."),
    "diagnosed_by": _one_of("Diagnosed by", PoolAilment, "diagnosed_by"),
    "needs": _text("Treatment needs", "nothing special", "What the healer must carry, such as a relic."),
    "traits": _text("Traits", "e.g. magical, inhaled", "Labels, for reading and searching.", ListField),
    "blocks_healing": _choice("Healing, while it lasts", _HEALING_BLOCKS.items()),
    "reminder": partial(
        forms.CharField,
        label="Reminder",
        help_text="A rule for you to apply. You are shown it with each roll, and players never are.",
        widget=forms.Textarea({"rows": 2}),
    ),
}
_SAVED_AGAINST = _AILMENT | {
    "save": _choice("Save", ()),
    "dc": _number("DC"),
    "damage_kind": _choice(
        "Its damage is", {"": "As in Settings", "ailment": "Ailment damage", "wound": "Wound damage"}.items()
    ),
}
_MEANS = _ENTRY | {
    "takes": _text("Takes", "no time", "Such as 10 minutes.", blank=NOTHING | _AT_ONCE),
    "cooldown": _text("Cooldown", "none", "For each patient, from its start."),
}
_CONDITIONS = "e.g. sickened 1, fatigued"
_KINDS = "e.g. poison, disease"

CONTROLS: dict[type[BaseModel], dict[str, Any]] = {
    PoolAilment: _AILMENT
    | {
        "mortality": _number("Mortality", "0–12. Dice that harm."),
        "transmission": _number("Transmission", "0–12. Dice that infect."),
        "interval": _text("Interval", "e.g. 1 day", "Time between rolls.", blank=()),
        "max_intervals": _number("Most intervals", "Then it is over."),
        "vectors": _text(
            "Vectors", "e.g. airborne", f"{', '.join(USUAL_VECTORS).capitalize()}, or your own.", ListField
        ),
        "curable": _flag("Curable"),
        "conditions": _text("Conditions", _CONDITIONS, "Held while the case lasts.", typed.ConditionsField),
        "resisted_by": _one_of("Resisted by", PoolAilment, "resisted_by"),
        "dc": _number("Treatment DC", "Or 10 + 2 × Mortality.", blank=NOTHING),
        "spreads": _choice(
            "Carriers spread it",
            {"": "By its vectors", "True": "Always", "False": "Never"}.items(),
            "Airborne and body fluids do.",
        ),
        "immunity": _text("Immunity after", "the usual", "A length of time, or none.", blank=()),
    },
    Change: {
        "from": _number("From interval"),
        "mortality": _number("Mortality", example="same"),
        "difficulty": _number("Difficulty", example="same"),
        "symptoms": _text("Symptoms", "same", field=typed.ReplacingList, blank=()),
        "conditions": _text("Conditions", "same", field=typed.ReplacingValues, blank=()),
    },
    StagedAilment: _SAVED_AGAINST
    | {
        "max_duration": _text("Lasts at most", "no limit", "After the onset.", blank=NOTHING | _ENDLESS),
        "virulent": _flag("Virulent"),
    },
    SimpleAilment: _SAVED_AGAINST
    | {
        "effect.damage": _text("Damage", "none", "Such as 2d6 cold.", typed.DamageField),
        "effect.half_on_success": _flag("Half on a success"),
        "effect.conditions": _text("Conditions", "e.g. blinded", "They end with it.", typed.ConditionsField),
        "effect.conditions_if_failed_by_5": _text(
            "Also, if failed by 5", "e.g. unconscious", field=typed.ConditionsField
        ),
        "effect.exhaustion": _number("Exhaustion", "Levels gained.", "none", NOTHING),
        "effect.lasts": _text("Lasts", "no limit", "After the onset.", blank=NOTHING | _ENDLESS),
        "effect.shorter": _text("Conditions that end sooner", "e.g. blinded 1 minute", field=typed.LengthsField),
        "effect.wakes_on_damage": _flag("Damage wakes them", "If it left them unconscious."),
        "effect.nonlethal": _flag("Nonlethal", "Its damage only knocks out."),
        "repeat.save": _choice("Their save", [("", "The same")]),
        "repeat.lifts_exhaustion": _flag("A success lifts 1 Exhaustion", "It ends when none is left."),
        "repeat.every": _text("Save again every", "e.g. 1 day"),
        "repeat.dc": _number("Their DC", example="the same"),
        "repeat.successes": _text("Successes to end it", "1", "Or “never”.", typed.SuccessesField, blank=()),
        "repeat.damage": _text("More damage", "none", "On each failure.", typed.DamageField),
        "repeat.exhaustion": _number("More Exhaustion", "On each failure.", "none", NOTHING),
        "repeat.always": _flag("On a success too"),
        "drains": _flag("Drains", "Its damage lowers the maximum."),
        "immune_for": _text("A success guards for", "no time", "Such as 24 hours."),
        "spares": _text("Spares who resists", "e.g. cold", "A type of damage."),
        "keeps_exhaustion": _flag("Rest doesn't help", "Tiredness stays while it lasts."),
    },
    Stage: {
        "damage": _text("Damage", "none", field=typed.StageDamageField),
        "conditions": _text("Conditions", _CONDITIONS, field=typed.ConditionsField),
        "duration": _text("Duration", "no save", blank=NOTHING | _ENDLESS),
        "as_stage": _number("As stage", example="none", blank=NOTHING),
        "persistent": _text("Persistent damage", "e.g. bleed 1d6", field=typed.PersistentField),
        "symptoms": _text("Symptoms", "the ailment's own", field=typed.StageSymptoms, blank=()),
        "kills": _flag("Kills"),
        "text": partial(forms.CharField, label="Other effects", widget=forms.Textarea({"rows": 1})),
    },
    Power: _MEANS
    | {
        "treats": _one_of("Treats", Power, "treats"),
        "equipment": _text(
            "Equipment", "none", f"{', '.join(KITS.values()).capitalize()}, or your own.", typed.EquipmentField
        ),
    },
    Remedy: _MEANS
    | {
        "check.dc": _text("Medicine DC", "no check", "A number, or “ailment”."),
        "check.hits": _number("Medicine hits", "How many it needs.", "no check", NOTHING),
        "check.botch": _text("A botch deals", "nothing", "On a critical failure."),
        "heals": _text("Heals", "nothing", "Such as 2d8+mod or 1d10+level."),
        "heals_kind": _choice("It heals", {"wound": "Wound damage", "ailment": "Ailment damage"}.items()),
        "point_for_point": _flag("Point for point", "It costs what it heals."),
        "rank": _number("Lowest {rank}"),
        "per_rank": _text("More a {rank}", "nothing", "For each above its lowest."),
        "spell": _flag("A spell", "Held at a {rank}."),
        "temp_health": _text("Temporary HP", "none"),
        "temp_health_lasts": _text("They last", "no limit", blank=NOTHING | _ENDLESS),
        "stabilizes": _flag("Stabilizes"),
        "stops_bleeding": _flag("Stops bleeding"),
        "revives_within": _text("Revives within", "never", "Of the death."),
        "ends": _text("Ends one case of", _KINDS, field=KindsField),
        "lowers_stage": _text("Lowers a stage of", _KINDS, field=KindsField),
        "lowers": _text("Lowers conditions", "e.g. frightened 1, blinded", "A name alone ends it.", typed.LowersField),
        "ends_cause_of": _text("Also ends the cause of", "e.g. blinded", "Among those conditions.", ListField),
        "one_of": _flag("Only one of these", "Its user picks."),
        "ward.bonus": _text("Bonus on saves", "none", "Such as +2."),
        "ward.against": _text("Against", "e.g. poison", field=KindsField),
        "ward.lasts": _text("For", "for good", "Such as 1 hour.", blank=NOTHING | _ENDLESS),
        "ward.advantage": _number("Advantage", "Levels, on those saves.", "none", NOTHING),
        "ward.type": _text("Type of bonus", "none", "Of one type, the best counts."),
        "ward.save": _choice("On which save", [("", "Any")]),
        "patients": _number("Most patients"),
        "cost": _number("Cost", "From its holder's stock."),
        "self_only": _flag("Only on its user"),
        "swallowed": _flag("Swallowed"),
    },
}


def control(schema: type[BaseModel], name: str, rules: RuleSet) -> forms.Field:
    """In this rule set's words, and with its saves."""
    field: forms.Field = CONTROLS[schema][name](required=False)
    field.label, field.help_text = (
        str(one).format(rank=rules.sheet.spell_rank) for one in (field.label, field.help_text)
    )
    if isinstance(field, forms.ChoiceField) and name.endswith("save"):
        field.choices = [*field.widget.choices, *((save, save.title()) for save in rules.sheet.saves)]
    if name.endswith(".exhaustion") and not rules.has("exhaustion"):
        field.label, field.help_text = "Fatigued", "1 if it makes them so."
    if field.widget.attrs.get("placeholder") == _CONDITIONS and not rules.conditions.have_values:
        field.widget.attrs["placeholder"] = "e.g. poisoned, blinded"
    return field
