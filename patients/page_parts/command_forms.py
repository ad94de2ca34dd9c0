"""Forms that stand for a command. The command's own schema checks the values, and its refusal lands on the fields."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from hashlib import sha256
from typing import Any

import msgspec
from django import forms

from rules.game import Game
from rules.refusal import Refusal
from rules.values.names import name_key


class CommandForm(forms.Form):
    """Its fields are named as the command's are. Blank ones are left out."""

    do = ""  # the command's name
    meant = ""  # texts whose spelling has been queried, a line each; they come back in a hidden field
    only_changes = False
    seen = ""  # a digest of what was saved when the form opened
    can_wait = False  # it offers “Do this later”
    in_the_fold: tuple[str, ...] = ()  # the fields that are seldom wanted
    fold_title = "More"
    shown_as: dict[str, str] = {}  # for a field of the command that the form has under another name

    def __init__(self, game: Game, data: Any = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.game = game

    def command(self) -> dict[str, Any]:
        command = {"do": self.do}
        for name, value in self.cleaned_data.items():
            if value in (None, ""):
                continue
            if self.only_changes and name not in self.changed_data:
                continue
            command[name] = value
        return command

    def in_sight(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.in_the_fold]

    def fold(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.in_the_fold]

    def fold_is_open(self) -> bool:
        return any(field.errors or field.value() for field in self.fold())

    def send_only_changes(self) -> None:
        """For a form that opens on values which play may change meanwhile. Call it once the fields are settled."""
        self.only_changes = True
        for field in self.fields.values():
            field.show_hidden_initial = True

    def opening_choices(self) -> list[str]:
        """A list of boxes is drawn one box at a time, which leaves out the hidden copy of what it opened on."""
        lists = (field for field in self if field.use_fieldset and field.field.show_hidden_initial)
        return [field.as_hidden(only_initial=True) for field in lists]

    def keep_only(self, names: Iterable[str]) -> None:
        wanted = set(names)
        self.fields = {name: field for name, field in self.fields.items() if name in wanted}

    def doubt_spelling(self, name: str, typed: Iterable[str], known: Iterable[str]) -> None:
        """A near miss is queried once, since a misspelt word does nothing. Sent again as it is, it stands."""
        usual = list(known)
        text = self.data.get(name, "")
        was_queried = text in self.data.get("meant", "").splitlines()
        for word in map(name_key, typed):
            if word in usual:
                continue
            close = get_close_matches(word, usual, n=1, cutoff=0.8)
            if not close:
                continue
            if not was_queried:
                self.add_error(name, f"Did you mean “{close[0]}”? To keep “{word}”, send it again.")
            self.meant = f"{self.meant}\n{text}".lstrip("\n")

    def opens_on(self, saved: dict[str, Any]) -> None:
        """Notes what is saved now, for `doubt_overwriting`."""
        self._now_saved = sha256(msgspec.json.encode(saved, order="sorted")).hexdigest()[:16]
        self.seen = self.data.get("seen") or self._now_saved

    def doubt_overwriting(self, name: str) -> None:
        """What was saved elsewhere while the form was open is pointed out once. Sent again, the form stands."""
        if self.seen != self._now_saved:
            self.add_error(None, f"{name} has changed since you opened this. Save again to put this in its place.")
            self.seen = self._now_saved

    def refuse(self, refusal: Refusal) -> None:
        """Puts each reason beside its field, or above the form if that field is not in sight."""
        for path, message in (refusal.fields or {"": refusal.message}).items():
            name = self._field_for(path)
            if name and not self.fields[name].widget.is_hidden:
                self.add_error(name, message)
            elif refusal.message not in self.non_field_errors():
                self.add_error(None, refusal.message)

    def _field_for(self, path: str) -> str | None:
        """The form's field for a part of the command, such as "stages.0.damage"."""
        for name in (self.shown_as.get(path), path, path.partition(".")[0]):
            if name in self.fields:
                return name
        return None


class ListField(forms.CharField):
    """Names on one line, between commas or semicolons."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return ", ".join(value)
        return value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str]:
        return [part.strip() for part in re.split(r"[,;\n]", super().clean(value)) if part.strip()]


class KindsField(ListField):
    """Kinds of ailment: "poisons and diseases"."""

    def clean(self, value: Any) -> list[str]:
        kinds = super().clean(re.sub(r"\b(?:and|or)\b|/", ",", (value or "").lower()))
        return [kind.removesuffix("s") for kind in kinds]
