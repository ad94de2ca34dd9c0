"""The editor's form. A control is named by the path of its field, such as "stages.0.damage"."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from django.forms import BoundField
from pydantic import BaseModel

from patients.gm.command_forms import CommandForm
from patients.library.inputs import CONTROLS
from patients.library.layouts import WIDTHS, Layout
from patients.library.stat_blocks import unused_fields
from rules.game import Game
from rules.library import Ailment, Power, as_fields
from rules.refusal import Refusal
from rules.values.validation import naming, validate

Values = dict[str, Any]


@dataclass(frozen=True)
class Section:
    """Controls with their widths. The fold is open if anything in it is set or at fault."""

    first: list[tuple[BoundField, str]]
    folded: list[tuple[BoundField, str]]
    is_open: bool
    marker: str  # posted while it is open, so that it doesn't shut on someone who clears a field


class EntryForm(CommandForm):
    """`start` has the fields that the editor opened with. Those that it doesn't show are kept as they are."""

    def __init__(self, game: Game, layout: Layout, start: Values, data: Values | None = None) -> None:
        super().__init__(game, data, initial=_flat(layout, start))
        self.layout, self.start = layout, start
        self.entry: Ailment | Power | None = None
        self.row_count = count_rows(layout, self.initial if data is None else data)
        self.opens_on(start | {"retired": False})  # retiring leaves the open form as it is
        unused = unused_fields(layout.schema, game.rules)
        self._add("", layout.schema, [name for name in (*layout.first, *layout.folded) if name not in unused])
        if rows := layout.rows:
            for index in range(self.row_count):
                self._add(f"{rows.name}.{index}.", rows.schema, [*rows.first, *rows.folded])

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
            name = next((name for name in self.fields if f"{path}.".startswith(f"{name}.")), None)
            if name is None:
                self.add_error(None, naming(path, message))
            elif name not in self.errors:
                self.add_error(name, message)

    def command_for(self, old: Ailment | Power | None) -> Values:
        assert self.entry
        noun = self.layout.noun
        return as_fields(self.entry) | ({"do": f"edit_{noun}", noun: old.name} if old else {"do": f"add_{noun}"})

    @property
    def main(self) -> Section:
        return self._section("", self.layout.schema, self.layout.first, self.layout.folded)

    @property
    def rows(self) -> list[Section]:
        if not (rows := self.layout.rows):
            return []
        prefixes = (f"{rows.name}.{index}." for index in range(self.row_count))
        return [self._section(prefix, rows.schema, rows.first, rows.folded) for prefix in prefixes]

    def _add(self, prefix: str, schema: type[BaseModel], names: list[str]) -> None:
        self.fields |= {prefix + name: CONTROLS[schema][name](required=False) for name in names}

    def _typed(self) -> Values:
        """The entry's fields. A blank is left out, so that the rules give its default or ask for it."""
        own = {name: value for name, value in self.start.items() if name not in self.fields}
        rows: list[Values] = [{} for _ in range(self.row_count)]
        for path, value in self.cleaned_data.items():
            # Untouched text keeps its value, as a symptom with a comma in it would not if it were read again.
            if self.data.get(path) and self.data[path] == self.fields[path].prepare_value(self.initial.get(path)):
                value = self.initial[path]
            *row, name = path.split(".")
            if isinstance(value, bool) or (self[path].data or "").strip():
                (rows[int(row[1])] if row else own)[name] = value
        return own | ({self.layout.rows.name: rows} if self.layout.rows else {})

    def _section(
        self, prefix: str, schema: type[BaseModel], first: tuple[str, ...], folded: tuple[str, ...]
    ) -> Section:
        def controls(names: tuple[str, ...]) -> list[tuple[BoundField, str]]:
            return [(self[prefix + name], WIDTHS.get(name, "")) for name in names if prefix + name in self.fields]

        usual = {name: str(schema.model_fields[name].default) for name in folded if prefix + name in self.fields}
        marker = f"{prefix}unfolded"
        is_open = marker in self.data or any(_stands_out(self[prefix + name], usual[name]) for name in usual)
        return Section(controls(first), controls(folded), is_open, marker)


def _stands_out(control: BoundField, usual: str) -> bool:
    return bool(control.errors or (control.value() and str(control.value()) != usual))


def count_rows(layout: Layout, data: Container[str]) -> int:
    if not (rows := layout.rows):
        return 0
    return next((index for index in range(rows.most) if f"{rows.name}.{index}.{rows.first[0]}" not in data), rows.most)


def _flat(layout: Layout, fields: Values) -> Values:
    flat = dict(fields)
    if rows := layout.rows:
        for index, row in enumerate(flat.pop(rows.name, ())):
            flat |= {f"{rows.name}.{index}.{name}": row.get(name) for name in (*rows.first, *rows.folded)}
    return flat
