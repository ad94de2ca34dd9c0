"""The one form for every library entry. A field is named by its path, such as "stages.0.damage" or "ward.bonus"."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BoundField

from ailments.library import boxes, rows, spelling
from ailments.library.controls import BLANK, Control, Fields, controls_of
from ailments.library.layouts import REMEDY, folded, is_used, unplaced
from patients.page_parts.command_forms import CommandForm
from patients.wording.forms.layout import Layout, Rows
from rules.game import Game
from rules.library import as_fields
from rules.library.catalogue import LibraryEntry
from rules.library.labels import Label, label_of
from rules.refusal import Refusal
from rules.values.validation import naming, validate

# What to say of a part that has been begun, but lacks the field that it hangs on.
_NEEDED = {
    "check.dc": "A botch needs a check.",
    "recipe.check.dc": "A botch needs a check.",
    "ward.against": "Say what it guards against, such as poison.",
    "repeat.every": "Say how often the save comes.",
}

Sized = list[tuple[BoundField, str]]  # fields, each with the class that gives its width


@dataclass(frozen=True)
class ShownFold:
    title: str
    fields: Sized
    is_open: bool
    marker: str  # posted while it is open, so that it doesn't shut on someone who clears its last field
    rows: "ShownRows | None" = None


@dataclass(frozen=True)
class ShownRow:
    first: Sized
    fold: ShownFold


@dataclass(frozen=True)
class ShownRows:
    about: Rows
    label: Label
    each: list[ShownRow] = field(default_factory=list)


class EntryForm(CommandForm):
    """`start` holds the fields that it opens on, which may be unfinished. Once it is valid, `entry` is the result."""

    def __init__(self, game: Game, layout: Layout, start: Fields, data: rows.Typed | None = None) -> None:
        super().__init__(game, data)
        self.layout = layout
        self.start = start
        self.entry: LibraryEntry | None = None
        self.opens_on(start | {"retired": False})  # retiring leaves the open form as it is

        self._controls: dict[str, Control] = {}
        self._opened_on: dict[str, Any] = {}
        self._row_counts: dict[str, int] = {}
        self._paths_on_the_form: dict[str, str] = {}  # where a row stands, by where it stands in the entry
        for control in controls_of(layout.schema).values():
            if self._shows(control):
                self._add_field("", control, start)
        for each_list in layout.all_rows:
            self._add_rows(each_list)

    @property
    def step(self) -> str:
        """What sent it: "preview", "add" or "remove", or "" for Save."""
        return self.data.get("step", "")

    # Building it

    def _shows(self, control: Control) -> bool:
        if is_used(control, self.layout, self.game.rules):
            return True
        # The rules refuse a remedy for what their game lacks, so a copy from another game must show it to be mended.
        return self.layout is REMEDY and control.is_set_in(self.start)

    def _add_rows(self, each_list: Rows) -> None:
        saved_rows = self.start.get(each_list.name)
        if not isinstance(saved_rows, list):
            saved_rows = []
        if self.is_bound:
            count = rows.count_in(self.data, each_list)
        else:
            count = min(len(saved_rows), each_list.most)
        self._row_counts[each_list.name] = count
        for index in range(count):
            prefix = f"{each_list.name}.{index}."
            if not self.is_bound:
                self._paths_on_the_form[prefix] = prefix
            saved_row = {}
            if index < len(saved_rows) and isinstance(saved_rows[index], dict):
                saved_row = saved_rows[index]
            for control in controls_of(each_list.schema).values():
                self._add_field(prefix, control, saved_row)

    def _add_field(self, prefix: str, control: Control, fields: Fields) -> None:
        path = prefix + control.path
        self.fields[path] = boxes.form_field(control, fields, self.game.rules)
        self._controls[path] = control
        if control.is_set_in(fields):
            self._opened_on[path] = control.value_in(fields)
        else:
            self._opened_on[path] = BLANK

    # Reading it

    def clean(self) -> None:
        try:
            entry = validate(self.layout.schema, self._typed_fields())
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if not self.errors:
            self.entry = entry

    def _typed_fields(self) -> Fields:
        """A blank is left out, so that the rules give its default or ask for it. What isn't shown is kept."""
        fields: Fields = {"retired": self.start.get("retired", False)}
        for path, control in controls_of(self.layout.schema).items():
            if path in self.fields:
                control.put(fields, self._value(path))
            elif control.is_set_in(self.start):
                control.put(fields, control.value_in(self.start))
        for each_list in self.layout.all_rows:
            fields[each_list.name] = self._typed_rows(each_list)
        return fields

    def _typed_rows(self, each_list: Rows) -> list[Fields]:
        typed_rows: list[Fields] = []
        for index in range(self._row_counts[each_list.name]):
            prefix = f"{each_list.name}.{index}."
            row: Fields = {}
            for path, control in controls_of(each_list.schema).items():
                control.put(row, self._value(prefix + path))
            if each_list.is_nothing_without and each_list.is_nothing_without not in row:
                continue
            self._paths_on_the_form[f"{each_list.name}.{len(typed_rows)}."] = prefix
            typed_rows.append(row)
        return typed_rows

    def _value(self, path: str) -> Any:
        control = self._controls[path]
        typed = self.cleaned_data.get(path, "")
        if control.box == "flag":
            return typed
        # Text that nobody touched keeps its value exactly, even one that no line of text could say.
        if control.box != "choice" and typed == self.fields[path].initial and self._opened_on[path] is not BLANK:
            return self._opened_on[path]
        try:
            value = control.read(typed)
        except ValidationError as error:
            self.add_error(path, error)
            return BLANK
        # A misspelt word would do nothing in play. Save asks about it once, and typing is not interrupted.
        if not self.step and value is not BLANK:
            self.doubt_spelling(path, *spelling.typed_and_known(control, value))
        return value

    def refuse(self, refusal: Refusal) -> None:
        """Puts each of a refusal's faults beside the field that it is about."""
        if not refusal.fields:
            self.add_error(None, refusal.message)
        for fault_path, message in refusal.fields.items():
            path = self._field_at(fault_path)
            if path is None:
                self.add_error(None, naming(fault_path, message))
            elif path not in self.errors:
                is_blank = not self[path].data
                if is_blank:
                    message = _NEEDED.get(path, message)
                self.add_error(path, message)

    def _field_at(self, entry_path: str) -> str | None:
        """The field that holds what is at this path of the entry, whose rows may have moved up past blank ones."""
        prefix = ""
        for in_the_entry, on_the_form in self._paths_on_the_form.items():
            if entry_path.startswith(in_the_entry):
                prefix, entry_path = on_the_form, entry_path.removeprefix(in_the_entry)
                break
        for path, control in self._controls.items():
            if path == prefix + control.path and control.covers(entry_path):
                return path
        return None

    def command_for(self, saved: LibraryEntry | None) -> Fields:
        """The command that adds the entry or, if it was `saved` before, edits it."""
        assert self.entry
        noun = self.layout.noun
        if saved:
            return as_fields(self.entry) | {"do": f"edit_{noun}", noun: saved.name}
        return as_fields(self.entry) | {"do": f"add_{noun}"}

    # Showing it

    @property
    def first(self) -> Sized:
        return self._sized(self.layout.first)

    @property
    def main_rows(self) -> ShownRows | None:
        return self._shown_rows(self.layout.rows)

    @property
    def folds(self) -> list[ShownFold]:
        folds = []
        for number, fold in enumerate(self.layout.folds, 1):
            folds.append(self._shown_fold(fold.title, fold.paths, f"unfolded.{number}", self._shown_rows(fold.rows)))
        folds.append(self._shown_fold("More", unplaced(self.layout), "unfolded.last"))
        return [fold for fold in folds if fold.fields]

    def explain(self, path: str, help_text: str) -> None:
        """Puts words under a field, which is named by its path in the entry."""
        on_the_form = self._field_at(path)
        if on_the_form:
            self[on_the_form].help_text = help_text

    def focus_on_the_new_row(self) -> None:
        each_list = rows.asked_about(self.layout, dict(self.data))
        if each_list and self._row_counts[each_list.name]:
            last = self._row_counts[each_list.name] - 1
            name = each_list.is_nothing_without or each_list.first[0]
            self.fields[f"{each_list.name}.{last}.{name}"].widget.attrs["autofocus"] = True

    def _shown_rows(self, each_list: Rows | None) -> ShownRows | None:
        if each_list is None:
            return None
        label = label_of(each_list.name, self.layout.schema.model_fields[each_list.name])
        shown = ShownRows(each_list, label)
        for index in range(self._row_counts[each_list.name]):
            prefix = f"{each_list.name}.{index}."
            first = self._sized([prefix + path for path in each_list.first])
            fold = self._shown_fold("", [prefix + path for path in folded(each_list)], f"{prefix}unfolded")
            shown.each.append(ShownRow(first, fold))
        return shown

    def _shown_fold(
        self, title: str, paths: Iterable[str], marker: str, shown_rows: ShownRows | None = None
    ) -> ShownFold:
        fields = self._sized(paths)
        has_rows = bool(shown_rows and shown_rows.each)
        is_open = marker in self.data or has_rows or any(self._stands_out(bound) for bound, _ in fields)
        return ShownFold(title, fields, is_open, marker, shown_rows)

    def _stands_out(self, bound: BoundField) -> bool:
        """Whether a field is at fault, or holds something other than the usual."""
        usual = self._controls[bound.name].default
        return bool(bound.errors or (bound.value() and str(bound.value()) != str(usual)))

    def _sized(self, paths: Iterable[str]) -> Sized:
        return [(self[path], boxes.width(self._controls[path])) for path in paths if path in self.fields]
