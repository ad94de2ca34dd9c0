"""Inputs and lists that are drawn in Python are those that Django's templates would give."""

import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from django.test.html import parse_html

from campaigns.form_renderer import FormRenderer

AWKWARD = """<b>"Tom" & 'Jerry'"""
CHOICES = [("", "Choose…"), (AWKWARD, AWKWARD), (True, "Yes"), (AWKWARD, [(0, 7), ("b", "B")])]
ATTRIBUTES = {"autofocus": True, "disabled": False, "title": AWKWARD, "size": 3}


def drawn(widget, renderer, chosen):
    form = forms.Form(initial={"pick": chosen}, renderer=renderer)
    form.fields["pick"] = forms.ChoiceField(choices=CHOICES, widget=widget(ATTRIBUTES))
    field = form["pick"]
    return parse_html("".join([str(field), *(str(option) + option.tag() for option in field)]))


@pytest.mark.parametrize(
    "widget", [forms.Select, forms.SelectMultiple, forms.CheckboxSelectMultiple, forms.RadioSelect]
)
@pytest.mark.parametrize("chosen", [None, AWKWARD, 0])
def test_a_list_is_djangos(widget, chosen):
    assert drawn(widget, FormRenderer(), chosen) == drawn(widget, TemplatesSetting(), chosen)


@pytest.mark.parametrize("widget", [forms.TextInput, forms.NumberInput, forms.HiddenInput, forms.CheckboxInput])
@pytest.mark.parametrize("value", [None, "", AWKWARD, 0, 12345, True])
def test_an_input_is_djangos(widget, value):
    ours = widget(ATTRIBUTES).render("name", value, renderer=FormRenderer())
    assert ours == widget(ATTRIBUTES).render("name", value, renderer=TemplatesSetting())
