"""A control for each setting, made from what `rules.settings` says of it. The rules judge the values."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, get_args, get_origin

from django import forms

from patients.page_parts.command_forms import ListField
from patients.settings.house_rules import is_tiers, option_label, tier_lines, usual
from rules.rule_set import RuleSet
from rules.settings import Tier, field_of

_MONTH = re.compile(r"(?P<name>.*?[^\s,:=(–-])[\s,:=(–-]+(?P<days>[0-9]{1,9})(?: ?days?)?\)?[.,]?", re.IGNORECASE)
# A comma before a bare number parts a month from its days, as in "Thaw, 30". Any other parts two months.
_BETWEEN_MONTHS = re.compile(
    r"(?:;|,(?! ?[0-9]+ ?(?:days?)?(?: ?festival)?\.? ?(?:[,;]|$)))(?: and\b)?|(?<=[0-9)]) and\b", re.IGNORECASE
)
_FESTIVAL = re.compile(r"(?<=[0-9)s]),? \(?festival\)?(?= ?(?:[,;.]|$))", re.IGNORECASE)
_TIER_WORDS = {"dc", "rank", "ranks", "extra", "hp", "needs", "heals", "for"}
_RUN_TOGETHER = re.compile(r"\D [0-9]+ (?:days )?[A-Z]|[0-9],")


class MonthsField(forms.CharField):
    """Months such as "Thaw 30", on lines of their own or between commas."""

    saved_names: Collection[str] = ()  # these stay whole, whatever they hold

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        lines = []
        for month in value:
            line = f"{month['name']} {month['days']}"
            if month["festival"]:
                line += " festival"
            lines.append(line)
        return "\n".join(lines)

    def to_python(self, value: Any) -> Any:
        months = []
        for line in (self.prepare_value(value) or "").splitlines():
            for part in self._parts(" ".join(line.split())):
                if part.strip():
                    months.append(self._month(part.strip()))
        return months

    def _parts(self, line: str) -> list[str]:
        line = _FESTIVAL.sub(" festival", line)
        name = line.removesuffix(" festival").rpartition(" ")[0]
        if name in self.saved_names:
            return [line]
        return _BETWEEN_MONTHS.split(line)

    def _month(self, text: str) -> dict[str, Any]:
        text, festival = _FESTIVAL.subn("", text)
        # The pattern is slow on a very long line, and no month has one.
        found = len(text) < 200 and _MONTH.fullmatch(text)
        if not found:
            raise forms.ValidationError(f"“{text[:40]}” needs a name and then its days, like Thaw 30.")
        if _RUN_TOGETHER.search(found["name"]) and found["name"] not in self.saved_names:
            raise forms.ValidationError(f"“{text[:40]}” looks like several months. Put a comma between them.")
        return {"name": found["name"], "days": int(found["days"]), "festival": bool(festival)}


class TiersField(forms.CharField):
    """Treat Wounds' DCs, one a line: "DC 20, 2 Ranks, +10", "20 expert 10" or "20/2/10"."""

    rank_names: Sequence[str] = ()

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(tier_lines([Tier.model_construct(**tier) for tier in value], self.rank_names))

    def to_python(self, value: Any) -> Any:
        lines = re.split(r"[\n;]", self.prepare_value(value) or "")
        return [self._tier(line.strip()) for line in lines if line.strip()] or None

    def _tier(self, line: str) -> dict[str, int]:
        named = {name.lower(): str(ranks) for ranks, name in enumerate(self.rank_names)}
        words = re.findall(r"(?:(?<![0-9])-)?[0-9]{1,9}|[^\W\d]+", line[:200].lower())
        figures = [named.get(word, word) for word in words if word not in _TIER_WORDS]
        if len(figures) != 3 or not all(figure.lstrip("-").isdecimal() for figure in figures):
            [example] = tier_lines([Tier(dc=20, ranks=2, extra=10)], self.rank_names)
            raise forms.ValidationError(
                f"“{line[:40]}” needs a DC, the training and the extra healing, like {example}."
            )
        return dict(zip(("dc", "ranks", "extra"), map(int, figures), strict=True))


class WeekdaysField(ListField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.clean(self.prepare_value(initial)) != self.clean(data)


def today() -> forms.Field:
    help = "A day and a month, perhaps with a year, a weekday and a time. It renames the days, and no time passes."
    widget = forms.TextInput({"placeholder": "as it is"})
    return forms.CharField(label="Set today's date", help_text=help, required=False, widget=widget)


def control(name: str, rules: RuleSet) -> forms.Field:
    """It carries the value that it was shown with, so that only what this GM changed is sent."""
    about = field_of(name)
    book = usual(name, rules)
    options: dict[str, Any] = {
        "label": about.title,
        "help_text": about.description,
        "required": False,
        "show_hidden_initial": True,
    }
    if isinstance(book, bool):
        return forms.BooleanField(**options)
    if get_origin(about.annotation) is Literal:
        choices = [(value, option_label(name, value)) for value in get_args(about.annotation)]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **options)
    if name == "months":
        example = "Thaw 30\nLantern Night 1 festival\nSowing 31"
        return MonthsField(widget=forms.Textarea({"rows": 5, "placeholder": example}), **options)
    if name == "weekdays":
        return WeekdaysField(widget=forms.TextInput({"placeholder": "none"}), **options)
    if name == "actions_off":
        actions = [(action.name, action.label) for action in rules.actions.values()]
        return forms.MultipleChoiceField(choices=actions, widget=forms.CheckboxSelectMultiple, **options)
    if is_tiers(book):
        lines = "\n".join(tier_lines(book, rules.sheet.rank_names))
        tiers = TiersField(widget=forms.Textarea({"rows": 4, "placeholder": lines}), **options)
        tiers.rank_names = rules.sheet.rank_names
        return tiers
    if about.default is None:
        return forms.CharField(widget=forms.TextInput({"placeholder": book or "none"}), empty_value=None, **options)
    if about.annotation is int:
        return forms.CharField(widget=forms.TextInput({"inputmode": "numeric"}), **options)
    return forms.CharField(**options)
