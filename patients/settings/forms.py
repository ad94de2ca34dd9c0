"""The settings of one rule set, in groups."""

from dataclasses import dataclass, replace
from typing import Any

from django.forms import BoundField, CharField, Field

from patients.page_parts.command_forms import CommandForm
from patients.settings import dates, house_rules
from patients.settings.inputs import MonthsField, control, today
from rules.game import Game
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.settings import Settings, field_of
from rules.time.reckoning import Calendar
from rules.values.validation import validate


@dataclass(frozen=True)
class Group:
    """One card of the page."""

    title: str
    rule: str  # its anchor on the Rules page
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
    ("dies_at", "stable_wakes_after", "actions_off"),  # those of the rule set's actions come before these
    "The odds, Patch up and the rules page follow these. A blank is as the book has it.",
)
GROUPS = (
    CALENDAR,
    Group("Dice", "d2", ("advantage", "pool_sides", "hit_on")),
    Group("Ailments", "a3", ("net_hit", "transmission", "staged_damage")),
    Group("Outbreaks", "j4", ("shared_diagnosis",)),
    Group("Wounds and care", "h5", ("wound_penalties", "grave_injuries", "shared_sup", "convalescent_care")),
    Group(
        "Rests",
        "h6",
        (
            *("short_rest", "short_rest_levels", "short_rest_heals"),
            *("long_rest", "long_rest_levels", "long_rest_heals", "short_rests"),
        ),
    ),
)
_ITEMS = {"months": "Month", "weekdays": "Weekday"}  # what a message calls one entry of a list


def groups_of(rules: RuleSet) -> list[Group]:
    """The cards, with the house rules last."""
    return [*GROUPS, replace(HOUSE_RULES, names=(*house_rules.of_actions(rules), *HOUSE_RULES.names))]


class SettingsForm(CommandForm):
    """Once it is valid, `changes` has what this GM changed, and `settings` what that would give."""

    do = "change_settings"

    def __init__(self, game: Game, data: Any = None) -> None:
        self.saved = game.settings.model_dump(mode="json")
        off = [action.name for action in game.rules.actions.values() if action.is_off(game)]
        initial = self.saved | _as_shown(game.settings) | {"actions_off": off}
        for name, rule in house_rules.of_actions(game.rules).items():
            # A box has no blank to stand for the book's value.
            if isinstance(rule.usual, bool):
                initial[name] = rule.value_in(game.settings)
        super().__init__(game, data, initial=initial)
        self.settings = game.settings
        self.changes: dict[str, Any] = {}
        self.cards = groups_of(game.rules)
        self.fields = {}
        for group in self.cards:
            for name in group.names:
                if name in game.rules.settings:
                    self.fields[name] = self._control(name, is_a_house_rule=group is self.cards[-1])
        self.fields["today"] = today()

    def _control(self, name: str, is_a_house_rule: bool) -> Field:
        field = control(name, self.game.rules)
        if is_a_house_rule and isinstance(field, CharField):
            field.empty_value = field_of(name).default  # a blank goes back to the book
        if isinstance(field, MonthsField):
            field.saved_names = {month.name for month in self.game.settings.months}
        return field

    def clean(self) -> None:
        hidden = UNUSED.get(self.cleaned_data.get("calendar", ""), ())
        for name in hidden:
            self.errors.pop(name, None)
        typed = {}
        for name in self.changed_data:
            if name in self.cleaned_data and name not in hidden:
                typed[name] = self.cleaned_data[name]
        date = typed.pop("today", "")
        # The leap month goes by name, and its number may have changed with the months.
        if "months" in typed and self.cleaned_data.get("leap_month"):
            typed["leap_month"] = self.cleaned_data["leap_month"]

        try:
            typed = dates.resolved(self.saved, typed, date, self.game.time)
            self.settings = validate(Settings, self.saved | typed)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        new = self.settings.model_dump(mode="json")
        self.changes = {name: new.get(name) for name in typed if new.get(name) != self.saved.get(name)}

    def refuse(self, refusal: Refusal) -> None:
        """A fault in a list says which entry, and a field that is already at fault keeps its own message."""
        if not refusal.fields:
            super().refuse(refusal)
        for path, message in refusal.fields.items():
            name, *inside = path.split(".")
            if name in self.errors:
                continue
            if inside:
                message = f"{_ITEMS.get(name, 'Line')} {int(inside[0]) + 1}: {message}"
            self.add_error(name if name in self.fields else None, message)

    def with_preset(self, preset: Calendar) -> "SettingsForm":
        """What was typed, with that calendar filled in."""
        data = self.data.copy()  # type: ignore[attr-defined]
        values = preset.model_dump(mode="json") | _as_shown(preset)
        for name in ("calendar", *dates.OWN):
            data[name] = str(self.fields[name].prepare_value(values[name]) or "")
        data["today"] = ""
        return SettingsForm(self.game, data)

    def command(self) -> dict[str, Any]:
        return {"do": self.do, "settings": self.changes}

    @property
    def groups(self) -> list[tuple[Group, list[tuple[BoundField, str]]]]:
        """Each control comes with the classes of its place on the page."""
        filled = []
        for group in self.cards:
            controls = [(self[name], _classes(name)) for name in group.names if name in self.fields]
            if controls:
                filled.append((group, controls))
        return filled


def _as_shown(reckoning: Calendar) -> dict[str, str | None]:
    names = dict(enumerate((month.name for month in reckoning.months), 1))
    return {"leap_month": names.get(reckoning.leap_month or 0)}


def _classes(name: str) -> str:
    """The style sheet hides a control by these while a calendar that has no use for it is chosen."""
    classes = [f"setting-{name}"]
    for calendar, unused in UNUSED.items():
        if name in unused:
            classes.append(f"not-{calendar}")
    return " ".join(classes)
