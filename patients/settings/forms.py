"""The settings of one rule set, in groups."""

from dataclasses import dataclass
from typing import Any

from django.forms import BoundField, CharField

from patients.page_parts.command_forms import CommandForm
from patients.settings import dates
from patients.settings.inputs import MonthsField, control, today
from rules.game import Game
from rules.refusal import Refusal
from rules.settings import Settings
from rules.time.reckoning import Calendar
from rules.values.validation import validate


@dataclass(frozen=True)
class Group:
    title: str
    rule: str
    names: tuple[str, ...]
    help: str = ""


# What the chosen calendar has no use for is hidden, and left as it is.
UNUSED = {"days": (*dates.OWN, "today"), "gregorian": dates.OWN}
CALENDAR = Group(
    "Calendar and clock",
    "c1",
    ("calendar", "today", *dates.OWN, "start_time", "dawn", "round_length"),
)
HOUSE_RULES = Group(
    "House rules",
    "r7",
    (
        *("treat_wounds_takes", "treat_wounds_cooldown", "treat_wounds_dice", "treat_wounds_tiers"),
        *("battle_medicine_cooldown", "stabilize_dc", "stop_bleeding_dc", "dies_at", "stable_wakes_after"),
        "actions_off",
    ),
    "The odds, Patch up and the rules page follow these. A blank is as the book has it.",
)
GROUPS = (
    CALENDAR,
    Group("Dice", "d2", ("advantage", "pool_sides", "hit_on")),
    Group("Ailments", "a3", ("net_hit", "transmission", "staged_damage")),
    Group("Outbreaks", "j4", ("shared_diagnosis",)),
    Group("Wounds and care", "h5", ("wound_penalties", "shared_sup", "convalescent_care")),
    Group(
        "Rests",
        "h6",
        (
            *("short_rest", "short_rest_levels", "short_rest_heals"),
            *("long_rest", "long_rest_levels", "long_rest_heals", "short_rests"),
        ),
    ),
    HOUSE_RULES,
)
_ITEMS = {"months": "Month", "weekdays": "Weekday"}


class SettingsForm(CommandForm):
    """Once it is valid, `changes` has what this GM changed, and `settings` what that would give."""

    do = "change_settings"

    def __init__(self, game: Game, data: Any = None) -> None:
        self.saved = game.settings.model_dump(mode="json")
        off = [action.name for action in game.rules.actions.values() if action.is_off(game)]
        super().__init__(game, data, initial=self.saved | _as_shown(game.settings) | {"actions_off": off})
        self.settings = game.settings
        self.changes: dict[str, Any] = {}
        names = (name for group in GROUPS for name in group.names if name in game.rules.settings)
        self.fields = {name: control(name, game.rules) for name in names} | {"today": today()}
        for name in self.fields.keys() & set(HOUSE_RULES.names):
            if isinstance(field := self.fields[name], CharField):
                field.empty_value = Settings.model_fields[name].default
        if isinstance(months := self.fields.get("months"), MonthsField):
            months.saved_names = {month.name for month in game.settings.months}

    def clean(self) -> None:
        hidden = set(UNUSED.get(self.cleaned_data.get("calendar", ""), ()))
        for name in hidden:
            self.errors.pop(name, None)
        typed = {
            name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data.keys() - hidden
        }
        try:
            date = typed.pop("today", "")
            if "months" in typed and (leap_month := self.cleaned_data.get("leap_month")):
                typed["leap_month"] = leap_month  # it goes by name, and its number may have changed
            typed = dates.resolved(self.saved, typed, date, self.game.time)
            self.settings = validate(Settings, self.saved | typed)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            new = self.settings.model_dump(mode="json")
            self.changes = {name: new[name] for name in typed if new[name] != self.saved[name]}

    def refuse(self, refusal: Refusal) -> None:
        """A fault in a list says which, and a field that is already at fault keeps its own message."""
        for path, message in refusal.fields.items():
            name, *inside = path.split(".")
            if name not in self.errors:
                self.add_error(
                    name if name in self.fields else None,
                    f"{_ITEMS.get(name, 'Line')} {int(inside[0]) + 1}: {message}" if inside else message,
                )
        if not refusal.fields:
            super().refuse(refusal)

    def with_preset(self, preset: Calendar) -> "SettingsForm":
        """What was typed, with that calendar filled in."""
        data, values = self.data.copy(), preset.model_dump(mode="json") | _as_shown(preset)  # type: ignore[attr-defined]
        for name in ("calendar", *dates.OWN):
            data[name] = str(self.fields[name].prepare_value(values[name]) or "")
        data["today"] = ""
        return SettingsForm(self.game, data)

    def command(self) -> dict[str, Any]:
        return {"do": self.do, "settings": self.changes}

    @property
    def groups(self) -> list[tuple[Group, list[tuple[BoundField, str]]]]:
        """Each control comes with the classes of its place on the page."""
        filled = [
            (group, [(self[name], _classes(name)) for name in group.names if name in self.fields]) for group in GROUPS
        ]
        return [(group, controls) for group, controls in filled if controls]


def _as_shown(reckoning: Calendar) -> dict[str, str | None]:
    names = dict(enumerate((month.name for month in reckoning.months), 1))
    return {"leap_month": names.get(reckoning.leap_month or 0)}


def _classes(name: str) -> str:
    return " ".join([f"setting-{name}", *(f"not-{calendar}" for calendar, names in UNUSED.items() if name in names)])
