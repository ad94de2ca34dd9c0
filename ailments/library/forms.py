"""The editor's form. A control is named by the path of its field, such as "stages.0.damage" or "ward.bonus"."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from django.forms import BoundField, ChoiceField
from pydantic import BaseModel

from ailments.library.inputs import control
from ailments.library.layouts import WIDTHS, Layout
from ailments.library.typed import Gathering, Several
from patients.page_parts.command_forms import CommandForm
from patients.wording.stat_blocks import Shelved, unused_fields
from rules.game import Game
from rules.library import Remedy, as_fields
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.values.validation import naming, validate

Values = dict[str, Any]
_TARGETS = ("dc", "hits")
_NEEDED = {
    "check.dc": "A botch needs a check.",
    "ward.against": "Say what it guards against, such as poison.",
    "repeat.every": "Say how often the save comes.",
}


@dataclass(frozen=True)
class Section:
    """Controls with their widths. The fold is open if anything in it is set or at fault."""

    first: list[tuple[BoundField, str]]
    folded: list[tuple[BoundField, str]]
    is_open: bool
    marker: str  # posted while it is open, so that it doesn't shut on someone who clears a field
    title: str = ""


class EntryForm(CommandForm):
    """`start` has the fields that the editor opened with. Those that it doesn't show are kept as they are."""

    def __init__(self, game: Game, layout: Layout, start: Values, data: Values | None = None) -> None:
        super().__init__(game, data, initial={})
        self.layout, self.start = layout, start
        self.entry: Shelved | None = None
        held = start.get(layout.rows.name, []) if layout.rows else []
        self.row_count = len(held) if data is None else count_rows(layout, data)
        self.opens_on(start | {"retired": False})  # retiring leaves the open form as it is
        hidden = _hidden(layout, start, game.rules)
        self._add("", layout.schema, [name for name in layout.names if name not in hidden], start)
        if rows := layout.rows:
            for index in range(self.row_count):
                fields = held[index] if index < len(held) else {}
                self._add(f"{rows.name}.{index}.", rows.schema, [*rows.first, *rows.folded], fields)

    def clean(self) -> None:
        try:
            entry = validate(self.layout.schema, self._typed())
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.entry = None if self.errors else entry

    def refuse(self, refusal: Refusal) -> None:
        """A fault inside a field, as in "stages.0.conditions.sickened", belongs to that field."""
        if not refusal.fields:
            self.add_error(None, refusal.message)
        for path, message in refusal.fields.items():
            name = self._control_of(path)
            if name is None:
                self.add_error(None, naming(path, message))
            elif name not in self.errors:
                self.add_error(name, _NEEDED.get(name, message) if not self[name].data else message)

    def _control_of(self, path: str) -> str | None:
        for name, field in self.fields.items():
            within = name.rpartition(".")[0]
            filled = [f"{within}.{one}" for one in field.fills] if isinstance(field, Gathering) else [name]
            if any(f"{path}.".startswith(f"{one}.") for one in filled):
                return name
        return None

    def command_for(self, old: Shelved | None) -> Values:
        assert self.entry
        noun = self.layout.noun
        return as_fields(self.entry) | ({"do": f"edit_{noun}", noun: old.name} if old else {"do": f"add_{noun}"})

    @property
    def first(self) -> list[tuple[BoundField, str]]:
        return self._controls("", self.layout.first)

    @property
    def folds(self) -> list[Section]:
        folds = enumerate(self.layout.folds.items(), 1)
        found = [
            self._section("", self.layout.schema, (), names, title, f"unfolded.{nth}") for nth, (title, names) in folds
        ]
        return [fold for fold in found if fold.folded]

    @property
    def rows(self) -> list[Section]:
        if not (rows := self.layout.rows):
            return []
        prefixes = (f"{rows.name}.{index}." for index in range(self.row_count))
        return [self._section(prefix, rows.schema, rows.first, rows.folded) for prefix in prefixes]

    def _add(self, prefix: str, schema: type[BaseModel], names: list[str], fields: Values) -> None:
        """Adds controls, and what each opens on."""
        for name in names:
            field = self.fields[prefix + name] = control(schema, name, self.game.rules)
            held, own = _part(fields, name), name.rpartition(".")[2]
            value = field.gather(held) if isinstance(field, Gathering) else held.get(own)
            # In a part 0 is nothing, and shows as a blank: a part whose controls are all blank is left out.
            self.initial[prefix + name] = None if "." in name and value == 0 and own not in _TARGETS else value
            if isinstance(field, ChoiceField) and isinstance(value, str) and not field.valid_value(value):
                field.choices = [*field.widget.choices, (value, value.title())]

    def _typed(self) -> Values:
        """The entry's fields. A blank is left out, so that the rules give its default or ask for it."""
        parts = {name.partition(".")[0] for name in self.layout.names if "." in name}
        own = {name: value for name, value in self.start.items() if name not in self.fields and name not in parts}
        rows: list[Values] = [{} for _ in range(self.row_count)]
        for path, value in self.cleaned_data.items():
            # Untouched text keeps its value, as a symptom with a comma in it would not if it were read again.
            if self.data.get(path) and self.data[path] == self.fields[path].prepare_value(self.initial.get(path)):
                value = self.initial[path]
            *within, name = path.split(".")
            is_given = value if isinstance(value, bool) else (self[path].data or "").strip()
            filled = value if isinstance(value, Several) else {name: value}
            if len(within) == 1 and is_given:
                own.setdefault(within[0], {}).update(filled)
            elif len(within) != 1 and (is_given or value is False):
                (rows[int(within[1])] if within else own).update(filled)
        return own | ({self.layout.rows.name: rows} if self.layout.rows else {})

    def _controls(self, prefix: str, names: tuple[str, ...]) -> list[tuple[BoundField, str]]:
        return [(self[prefix + name], WIDTHS.get(name, "")) for name in names if prefix + name in self.fields]

    def _section(
        self,
        prefix: str,
        schema: type[BaseModel],
        first: tuple[str, ...],
        folded: tuple[str, ...],
        title: str = "",
        marker: str = "unfolded",
    ) -> Section:
        usual = {name: str(about.default) for name, about in schema.model_fields.items()}
        shown = [name for name in folded if prefix + name in self.fields]
        is_open = prefix + marker in self.data or any(
            _stands_out(self[prefix + name], usual.get(name)) for name in shown
        )
        return Section(self._controls(prefix, first), self._controls(prefix, folded), is_open, prefix + marker, title)


def _stands_out(control: BoundField, usual: str | None) -> bool:
    return bool(control.errors or (control.value() and str(control.value()) != usual))


def count_rows(layout: Layout, data: Container[str]) -> int:
    if not (rows := layout.rows):
        return 0
    return next((index for index in range(rows.most) if f"{rows.name}.{index}.{rows.first[0]}" not in data), rows.most)


def _part(fields: Values, name: str) -> Values:
    """The fields among which a control's own is."""
    return (fields.get(name.partition(".")[0]) or {}) if "." in name else fields


def _hidden(layout: Layout, start: Values, rules: RuleSet) -> set[str]:
    """A remedy's field that this game has no use for still shows if it is set, as in a copy from another game."""
    unused = unused_fields(layout.schema, rules)
    if layout.schema is not Remedy:
        return unused
    return {name for name in unused if _part(start, name).get(name.rpartition(".")[2]) in (None, 0, "wound")}
