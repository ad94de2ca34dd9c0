"""Draws a form's inputs and lists in Python, and everything else from Django's templates.

Django renders two or three templates for each input and each choice, which is most of the time of a long form.
The markup is Django's own, and a test compares the two.
"""

from collections.abc import Callable
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.html import conditional_escape

Widget = dict[str, Any]  # what Django gives a widget's template, or an option's


class FormRenderer(TemplatesSetting):
    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        draw = _DRAWN_IN_PYTHON.get(template_name)
        if draw:
            return draw(context["widget"])
        return super().render(template_name, context, request)


def _input(widget: Widget) -> str:
    named = {"type": widget["type"], "name": widget["name"]}
    if widget["value"] is not None:
        named["value"] = str(widget["value"])
    return f"<input{_attributes(named)}{_attributes(widget['attrs'])}>"


def _select(widget: Widget) -> str:
    lines = [f'<select name="{conditional_escape(widget["name"])}"{_attributes(widget["attrs"])}>']
    for group, options, _ in widget["optgroups"]:
        if group:
            lines.append(f'<optgroup label="{conditional_escape(group)}">')
        lines += map(_option, options)
        if group:
            lines.append("</optgroup>")
    lines.append("</select>")
    return "\n".join(lines)


def _option(option: Widget) -> str:
    attributes = _attributes({"value": str(option["value"]), **option["attrs"]})
    return f"<option{attributes}>{conditional_escape(option['label'])}</option>"


def _box(option: Widget) -> str:
    """One of a list of checkboxes or radio buttons."""
    box = _input(option)
    if not option.get("wrap_label"):
        return box
    tie = _attributes({"for": option["attrs"].get("id", False)})
    return f"<label{tie}>{box} {conditional_escape(option['label'])}</label>"


def _attributes(attributes: dict[str, Any]) -> str:
    """One that is True has no value, and one that is False is left out."""
    written = ""
    for name, value in attributes.items():
        if value is True:
            written += f" {name}"
        elif value is not False:
            written += f' {name}="{conditional_escape(value)}"'
    return written


_DRAWN_IN_PYTHON: dict[str, Callable[[Widget], str]] = {
    "django/forms/widgets/text.html": _input,
    "django/forms/widgets/number.html": _input,
    "django/forms/widgets/hidden.html": _input,
    "django/forms/widgets/checkbox.html": _input,
    "django/forms/widgets/select.html": _select,
    "django/forms/widgets/checkbox_option.html": _box,
    "django/forms/widgets/radio_option.html": _box,
}
