"""Lists and named numbers, typed as people say them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from patients.page_parts.command_forms import ListField
from rules.values.fields import name_key

_NOTHING = ("none", "-", "—")
_DIE = re.compile(r"d[0-9]+")
_DICE = re.compile(r"([0-9]{0,9}) ?(d[0-9]{1,4})")
_NAME_FIRST = re.compile(r"([^0-9]+?)[\s:=(]*([-+]?[0-9]{1,9})\)?")
_NUMBER_FIRST = re.compile(r"([-+]?[0-9]{1,9}) ([^0-9]+)")
_NEXT_PAIR = re.compile(r"(?<=[0-9]) (?:and )?(?=[^\W\d][^0-9,;]*[0-9])| ?\+ ?(?=[0-9]*d[0-9])")


class TypesField(ListField):
    """Types of damage with no numbers, such as "fire, cold and poison"."""

    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(list(value) if isinstance(value, dict) else value)

    def clean(self, value: Any) -> list[str]:
        types = [type for part in super().clean(value) for type in _each(part)]
        if numbered := next((type for type in types if re.search(r"[0-9]", type)), None):
            raise forms.ValidationError(f"Leave the number out of “{numbered[:40]}”: this takes only types.")
        return types


class ValuesField(ListField):
    """Names with numbers, such as "airborne 2, vermin", or dice, such as "3d8, 2d10"."""

    alone = 1  # what a name with no number counts

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return ", ".join(
            f"{count}{name}" if _DIE.fullmatch(name) else f"{name} {count}" for name, count in value.items()
        )

    def clean(self, value: Any) -> dict[str, int]:  # type: ignore[override]
        found: dict[str, int] = {}
        for part in self.parts(super().clean(value)):
            name, number = self._pair(part)
            if name in found and not _DIE.fullmatch(name):
                raise forms.ValidationError(f"“{name[:40]}” is there twice.")
            found[name] = found.get(name, 0) + number
        return found

    def parts(self, typed: list[str]) -> list[str]:
        return [part for one in typed for part in _NEXT_PAIR.split(name_key(one[:200]).replace("−", "-"))]

    def _pair(self, part: str) -> tuple[str, int]:
        if dice := _DICE.fullmatch(part):
            return dice[2], int(dice[1] or 1)
        if pair := _NAME_FIRST.fullmatch(part):
            return pair[1], int(pair[2])
        if pair := _NUMBER_FIRST.fullmatch(part):
            return pair[2], int(pair[1])
        if re.search(r"[0-9]", part):
            raise forms.ValidationError(f"“{part[:40]}” is not understood. Put a comma after each entry.")
        return part, self.alone


class DefencesField(ValuesField):
    """Such as "fire 5, physical 3". The rules ask for a number that is missing."""

    alone = 0

    def parts(self, typed: list[str]) -> list[str]:
        return super().parts([one for part in typed for one in _each(part)])


class NumbersInput(forms.Widget):
    """A small box for each of some fixed names. Its value is the line that a ValuesField reads."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        self.names = list(names)
        self.blanks_are_zero = True  # or else they are left out

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        typed = {one: data.get(f"{name}.{one}") for one in self.names}
        return ", ".join(f"{one} {number or 0}" for one, number in typed.items() if number or self.blanks_are_zero)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        typed = dict(part.partition(" ")[::2] for part in (value or "").split(", "))
        boxes = format_html_join(
            "",
            '<label>{}<input type="number" name="{}.{}" value="{}"></label>',
            ((one.capitalize(), name, one, typed.get(one, 0 if self.blanks_are_zero else "")) for one in self.names),
        )
        return format_html('<div id="{}" class="numbers">{}</div>', (attrs or {}).get("id", ""), boxes)


def _each(part: str) -> list[str]:
    return [one for one in name_key(part).removeprefix("and ").split(" and ") if one not in _NOTHING]
