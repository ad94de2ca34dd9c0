"""The settings of one rule set, in groups."""

from dataclasses import dataclass
from typing import Any

from django.forms import BoundField

from patients.gm.command_forms import CommandForm
from patients.settings.inputs import MonthsField, control
from rules.game import Game
from rules.refusal import Refusal
from rules.settings import Settings
from rules.values.validation import validate


@dataclass(frozen=True)
class Group:
    title: str
    rule: str
    names: tuple[str, ...]


# The dates of a calendar that isn't chosen are hidden, and left as they are.
CALENDARS = {"gregorian": ("start_date",), "custom": ("months", "start_year", "start_month", "start_day")}
CALENDAR = Group(
    "Calendar and clock",
    "c1",
    ("calendar", *CALENDARS["gregorian"], *CALENDARS["custom"], "start_time", "dawn", "round_length"),
)
GROUPS = (
    CALENDAR,
    Group("Dice", "d2", ("advantage", "pool_sides", "hit_on")),
    Group("Ailments", "a3", ("net_hit", "transmission", "staged_damage")),
    Group("Wounds and care", "h5", ("wound_penalties", "shared_sup", "convalescent_care")),
    Group(
        "Rests",
        "h6",
        (
            *("short_rest", "short_rest_levels", "short_rest_heals"),
            *("long_rest", "long_rest_levels", "long_rest_heals", "short_rests"),
        ),
    ),
)
_CALENDAR_OF = {name: calendar for calendar, names in CALENDARS.items() for name in names}


class SettingsForm(CommandForm):
    """Once it is valid, `changes` has what this GM changed, and `settings` what that would give."""

    do = "change_settings"

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(game, data, initial=game.settings.model_dump(mode="json"))
        self.settings = game.settings
        self.changes: dict[str, Any] = {}
        self.fields = {name: control(name) for group in GROUPS for name in group.names if name in game.rules.settings}
        if isinstance(months := self.fields.get("months"), MonthsField):
            months.saved_names = {month.name for month in game.settings.months}

    def clean(self) -> None:
        calendar = self.cleaned_data.get("calendar")
        hidden = {name for name, own in _CALENDAR_OF.items() if own != calendar}
        for name in hidden:
            self.errors.pop(name, None)
        typed = {
            name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data.keys() - hidden
        }
        try:
            self.settings = validate(Settings, {**self.initial, **typed})
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            new = self.settings.model_dump(mode="json")
            self.changes = {name: new[name] for name in typed if new[name] != self.initial[name]}

    def refuse(self, refusal: Refusal) -> None:
        """A fault in a month says which, and a field that is already at fault keeps its own message."""
        for path, message in refusal.fields.items():
            name, *inside = path.split(".")
            if name not in self.errors:
                self.add_error(
                    name if name in self.fields else None,
                    f"Month {int(inside[0]) + 1}: {message}" if inside else message,
                )
        if not refusal.fields:
            super().refuse(refusal)

    def command(self) -> dict[str, Any]:
        return {"do": self.do, "settings": self.changes}

    @property
    def groups(self) -> list[tuple[Group, list[tuple[BoundField, str]]]]:
        """Each control comes with the classes of its place on the page."""
        filled = [
            (group, [(self[name], _classes(name)) for name in group.names if name in self.fields]) for group in GROUPS
        ]
        return [(group, controls) for group, controls in filled if controls]


def _classes(name: str) -> str:
    return f"setting-{name} for-{_CALENDAR_OF[name]}" if name in _CALENDAR_OF else f"setting-{name}"
