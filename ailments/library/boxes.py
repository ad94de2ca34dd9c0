"""A control as a Django form field, in the words of one rule set. Every field is text: its control reads it."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from ailments.library import notations
from ailments.library.controls import BLANK, Control, Fields
from rules.rule_set import RuleSet

# A refresh of the form leaves these as the user has set them.
_KEPT = {"data-keep": True}
# Lists and names of ailments take two columns, and other fields one, but for these.
_NARROW = {"against", "persistent"}
_WIDE = {"name", "treats", "needs", "description", "scar"}


def form_field(control: Control, fields: Fields, rules: RuleSet) -> forms.Field:
    """`fields` are those that the form opens on."""
    title, help_text = _words(control, rules)
    options: dict[str, Any] = {"label": title, "help_text": help_text, "required": False}
    if control.box == "flag":
        return forms.BooleanField(widget=forms.CheckboxInput(_KEPT), initial=control.value_in(fields), **options)

    text = control.text_in(fields)
    if control.name == "save" and text:
        text = rules.sheet.save_named(text)
    if control.box == "choice":
        choices = _choices(control, text, rules)
        return forms.ChoiceField(choices=choices, widget=forms.Select(_KEPT), initial=text, **options)

    attributes: dict[str, Any] = {"placeholder": _placeholder(control, rules) or False}
    if control.box == "paragraph":
        return forms.CharField(widget=forms.Textarea(attributes | {"rows": 2}), initial=text, **options)
    if control.box == "number":
        attributes["inputmode"] = "numeric"
    if control.label.typed_as == "ailment":
        attributes["list"] = "ailment-names"
    return forms.CharField(widget=forms.TextInput(attributes), initial=text, **options)


def width(control: Control) -> str:
    """Its class in a grid of four columns."""
    if control.box == "paragraph" and control.name != "description":
        return "triple"
    if control.name in _NARROW:
        return ""
    if control.empty is not None or control.name in _WIDE or control.label.typed_as == "ailment":
        return "double"
    return ""


def _words(control: Control, rules: RuleSet) -> tuple[str, str]:
    """Its label and its help."""
    if control.name == "exhaustion" and not rules.has("exhaustion"):
        return "Fatigued", "1 if it makes them so."
    if control.name == "health":
        return capfirst(rules.sheet.health_word), control.label.help
    rank = rules.sheet.spell_rank
    return control.title(rank), control.label.help.format(rank=rank)


def _placeholder(control: Control, rules: RuleSet) -> str:
    label = control.label
    if label.example and isinstance(control.notation, notations.Conditions) and not rules.conditions.have_values:
        return "e.g. poisoned, blinded"
    if label.example:
        return f"e.g. {label.example}"
    if control.parts and control.default and not label.blank:
        return control.notation.write(control.default)
    return label.blank


def _choices(control: Control, chosen: str, rules: RuleSet) -> list[tuple[str, str]]:
    assert isinstance(control.notation, notations.Choice)
    if control.name == "save":
        words = {save: save.title() for save in rules.sheet.saves}
    else:
        words = {str(value): said for value, said in control.notation.words.items()}

    if control.default is None:
        words = {"": control.label.blank or "None"} | words
    elif control.default is BLANK and not chosen:
        words = {"": "Choose…"} | words
    # An entry from another game may hold a value that this one doesn't offer.
    if chosen and chosen not in words:
        words[chosen] = chosen.title()
    return list(words.items())
