"""A control for each setting, made from what `rules.settings` says of it. The rules judge the values."""

import datetime
import re
from collections.abc import Collection
from typing import Any, Literal, get_args, get_origin

from django import forms

from rules.settings import Settings

_MONTH = re.compile(r"(?P<name>.*?[^\s,:=(–-])[\s,:=(–-]+(?P<days>[0-9]{1,9})(?: ?days?)?\)?[.,]?", re.IGNORECASE)
# A comma before a bare number parts a month from its days, as in "Thaw, 30". Any other parts two months.
_BETWEEN_MONTHS = re.compile(
    r"(?:;|,(?! ?[0-9]+ ?(?:days?)?\.? ?(?:[,;]|$)))(?: and\b)?|(?<=[0-9)]) and\b", re.IGNORECASE
)
_RUN_TOGETHER = re.compile(r"\D [0-9]+ (?:days )?[A-Z]|[0-9],")

OPTIONS = {
    "calendar": {"days": "A count of days", "gregorian": "Gregorian", "custom": "Your own months"},
    "advantage": {"extra_d20": "One more d20", "two_a_level": "±2", "highest_d6": "± the highest d6"},
    "wound_penalties": {"roll": "Roll", "remind": "Remind me", "off": "Off"},
    "net_hit": {"point": "One point", "tenth": "A tenth"},
    "transmission": {"shared": "One for all", "each": "One each"},
    "staged_damage": {"ailment": "Ailment damage", "wound": "Wound damage"},
}


class MonthsField(forms.CharField):
    """Months such as "Thaw 30", on lines of their own or between commas."""

    saved_names: Collection[str] = ()  # these stay whole, whatever they hold

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(f"{month['name']} {month['days']}" for month in value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        lines = (" ".join(line.split()) for line in (self.prepare_value(value) or "").splitlines())
        return [self._month(part.strip()) for line in lines for part in self._parts(line) if part.strip()]

    def _parts(self, line: str) -> list[str]:
        return [line] if line.rpartition(" ")[0] in self.saved_names else _BETWEEN_MONTHS.split(line)

    def _month(self, text: str) -> dict[str, Any]:
        if not (found := len(text) < 200 and _MONTH.fullmatch(text)):
            raise forms.ValidationError(f"“{text[:40]}” needs a name and then its days, like Thaw 30.")
        if _RUN_TOGETHER.search(found["name"]) and found["name"] not in self.saved_names:
            raise forms.ValidationError(f"“{text[:40]}” looks like several months. Put a comma between them.")
        return {"name": found["name"], "days": int(found["days"])}


def control(name: str) -> forms.Field:
    """It carries the value that it was shown with, so that only what this GM changed is sent."""
    about = Settings.model_fields[name]
    options: dict[str, Any] = {"label": about.title, "help_text": about.description, "show_hidden_initial": True}
    options["required"] = False
    if about.annotation is bool:
        return forms.BooleanField(**options)
    if get_origin(about.annotation) is Literal:
        choices = [(value, OPTIONS[name][value]) for value in get_args(about.annotation)]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **options)
    if name == "months":
        example = "Thaw 30\nSowing 31\nHighsun 30"
        return MonthsField(widget=forms.Textarea({"rows": 5, "placeholder": example}), **options)
    if about.annotation is datetime.date:
        messages = dict.fromkeys(("required", "invalid"), "Choose a day, a month and a year.")
        options |= {"required": True, "error_messages": messages, "input_formats": ["%Y-%m-%d"]}
        return forms.DateField(widget=forms.TextInput({"type": "date"}), **options)
    keys = {"inputmode": "numeric"} if about.annotation is int and name != "start_year" else {}
    return forms.CharField(widget=forms.TextInput(keys), **options)
