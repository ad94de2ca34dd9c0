"""Correcting one draft, with the library's own form or the form of a character's sheet."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from ailments.importing.drafts import Draft, Namesakes
from ailments.importing.plan import library_fields
from ailments.library import rows
from ailments.library.forms import EntryForm
from ailments.library.layouts import layout_for
from patients.character.sheet_forms import SheetForm
from rules.game import Game
from rules.library import as_fields
from rules.values.fields import KITS

TOOLS = "healers_tools"
CARRIED = ("tools", "kits", "equipment")  # three fields of the form, and one of the sheet


class SheetCorrection(SheetForm):
    """It opens on what was read. Only what the GM changes counts as said, so that an update keeps the rest."""

    health = forms.IntegerField(required=False, min_value=0)

    def __init__(self, game: Game, draft: Draft, data: QueryDict | None) -> None:
        super().__init__(game, data)
        self.read = draft.entry.fields
        sheet = game.rules.sheet
        self.fields["health"].label = f"{capfirst(sheet.health_word)} now"
        self.fields["max_health"].required = not draft.is_update
        for name in sheet.if_blank:
            self.fields[name].help_text = ""  # it says what fills a blank, and nothing does here
        if "health" not in self.read:
            del self.fields["health"]
        if draft.is_update:
            for field in self.fields.values():
                field.initial = None  # a default would look like what the sheet is to get
        self.initial = {name: value for name, value in self.read.items() if name in self.fields}
        self.initial |= self._boxes_and_things()
        if "medicine_ranks" in self.fields and sheet.rank_names:
            self.initial.setdefault("medicine_ranks", 0)
        if "saves" in self.fields:
            saves = self.read.get("saves", {})
            self.initial["saves"] = {save: saves[save] for save in sheet.saves if save in saves}  # as the boxes stand

    def _boxes_and_things(self) -> dict[str, Any]:
        """Known feats and kits have boxes to tick, and other equipment is typed."""
        sheet = self.game.rules.sheet
        equipment = self.read.get("equipment", [])
        return {
            "feats": [feat for feat in self.read.get("feats", []) if feat in sheet.feats],
            "tools": TOOLS in equipment,
            "kits": [thing for thing in equipment if thing in sheet.kits and thing != TOOLS],
            "equipment": [KITS.get(thing, thing) for thing in equipment if thing not in sheet.kits],
        }

    def every_field(self) -> list[tuple[forms.BoundField, str]]:
        """Each with its width. Nothing is folded away, since any of them may have been read."""
        return [*self.first(), *self.folded(), *((flag, "") for flag in self.flags())]

    def changes(self) -> dict[str, Any]:
        """In the fields of the sheet. None takes a field away."""
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name not in CARRIED}
        if set(CARRIED).intersection(self.changed_data):
            tools = [TOOLS] if self.cleaned_data.get("tools") else []
            changes["equipment"] = tools + self.cleaned_data.get("kits", []) + self.cleaned_data["equipment"]
        if "feats" in changes:
            # Feats that the rules don't run have no box, and must not be lost.
            changes["feats"] += [feat for feat in self.read.get("feats", []) if feat not in self.game.rules.sheet.feats]
        return changes


Form = SheetCorrection | EntryForm


def form_for(draft: Draft, game: Game) -> Form:
    """It holds what was typed, if anything was. Each question stands under its field."""
    form: Form
    if draft.is_character:
        form = SheetCorrection(game, draft, _as_posted(draft.typed))
    else:
        start = library_fields(draft, Namesakes(game))
        form = EntryForm(game, layout_for(draft.shelf, start), start, _single_values(draft.typed) or None)
    for path, question in draft.entry.asks.items():
        if path in form.fields:
            form.fields[path].help_text = question
    return form


def _as_posted(typed: dict[str, list[str]] | None) -> QueryDict | None:
    if typed is None:
        return None
    posted = QueryDict(mutable=True)
    for name, values in typed.items():
        posted.setlist(name, values)
    return posted


def _single_values(typed: dict[str, list[str]] | None) -> dict[str, str]:
    """No field of a library entry has several, as a sheet's boxes do."""
    return {name: values[-1] for name, values in (typed or {}).items()}


def remember(draft: Draft, posted: QueryDict) -> None:
    """Keeps what was typed, after any press of Add or Remove on a row."""
    draft.typed = dict(posted.lists())
    if not draft.is_character:
        typed = rows.after_step(layout_for(draft.shelf, draft.entry.fields), _single_values(draft.typed))
        draft.typed = {name: [value] for name, value in typed.items()}
    if posted.get("step") == "remove":
        # Later rows have moved up, so a question about one would now stand under another.
        draft.entry.asks = {path: why for path, why in draft.entry.asks.items() if "." not in path}


def apply(draft: Draft, form: Form, game: Game) -> None:
    """Puts a valid form into its draft. The GM has seen each question, so a blank now means none."""
    entry = draft.entry
    name_before = entry.name
    if isinstance(form, SheetCorrection):
        changes = form.changes()
        entry.fields = {name: value for name, value in (entry.fields | changes).items() if value is not None}
        entry.assumed = [path for path in entry.assumed if path.partition(".")[0] not in changes]
    else:
        assert form.entry
        entry.fields = as_fields(form.entry)
        entry.is_whole = True
    entry.asks = {}
    draft.typed = None
    if entry.name != name_before:
        entry.unnamed = False
        Namesakes(game).offer_update(draft)


def focus_on(form: Form, paths: list[str]) -> None:
    """The first of these that is a field gets the focus, and otherwise the name."""
    wanted = [path for path in (*paths, "name") if path in form.fields]
    form.fields["name"].widget.attrs.pop("autofocus", None)
    form.fields[wanted[0]].widget.attrs["autofocus"] = True
