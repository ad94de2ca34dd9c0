"""The box, and the form of one entry. A draft travels in its form, so nothing is stored until it is saved."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict

from ailments.importers import Entry, label
from ailments.importing import controls
from ailments.importing.drafts import Draft

SALT = "importing"
LABELS = {
    "persistent": "Persistent damage",
    "text": "Left to the GM",
    "conditions_if_failed_by_5": "If failed by 5 or more",
    "successes": "Successes to end it",
    "always": "Whatever the save",
}


class DraftForm(forms.Form):
    """The fields that are open on one draft."""

    def __init__(self, draft: Draft, place: int, data: Any = None) -> None:
        self.draft, self.place = draft, place
        super().__init__(data, prefix=f"entry{place}")
        self.fields["chosen"] = forms.BooleanField(required=False)
        if draft.updates:
            self.fields["renamed"] = forms.BooleanField(required=False)
            self.fields["other_name"] = forms.CharField(label="New name", required=False)
        for path in draft.shown:
            self.fields[path] = _field(path)

    @classmethod
    def showing(cls, draft: Draft, place: int, faults: dict[str, str]) -> "DraftForm":
        values = {path: controls.shown(draft.entry, path) for path in draft.shown}
        values |= {path: typed for path, (typed, _) in draft.unread.items()}
        faults = faults | {path: why for path, (_, why) in draft.unread.items() if draft.chosen}
        values |= {"chosen": draft.chosen, "renamed": draft.renamed, "other_name": draft.other_name}
        form = cls(draft, place, {f"entry{place}-{path}": value for path, value in values.items()})
        for path, why in faults.items():
            form.add_error(
                path if path in form.fields else None, why if path in form.fields else f"{label(path)}: {why}"
            )
        for path in draft.entry.asks.keys() & form.fields.keys() - faults.keys():
            form.fields[path].help_text = draft.entry.asks[path]
        return form

    @property
    def sealed(self) -> str:
        return signing.dumps(asdict(self.draft), salt=SALT, compress=True)

    @property
    def sections(self) -> list[tuple[str, list[tuple[forms.BoundField, str]]]]:
        """The open fields and their widths: the entry's own, then each stage's under its title."""
        by_stage = groupby(self.draft.shown, key=lambda path: path.rpartition(".")[0])
        return [(label(stage), [(self[path], controls.control(path).width) for path in own]) for stage, own in by_stage]

    def correct(self) -> None:
        self.full_clean()
        typed = self.cleaned_data
        self.draft.chosen = typed["chosen"]
        self.draft.renamed, self.draft.other_name = typed.get("renamed", False), typed.get("other_name", "")
        self.draft.unread = {}
        for path in (path for path in self.draft.shown if path in typed):
            try:
                controls.correct(self.draft.entry, path, typed[path])
            except forms.ValidationError as error:
                self.draft.unread[path] = [typed[path], error.messages[0]]


def posted_drafts(data: QueryDict) -> dict[int, Draft]:
    """Each draft by its place on the page, with the GM's corrections."""
    drafts = {}
    for key in data:
        place = key.removeprefix("entry").removesuffix("-draft")
        if key.endswith("-draft") and place.isdecimal() and len(place) < 6:
            drafts[int(place)] = _unsealed(str(data[key]))
            DraftForm(drafts[int(place)], int(place), data).correct()
    return drafts


def _unsealed(sealed: str) -> Draft:
    try:
        fields = signing.loads(sealed, salt=SALT)
    except signing.BadSignature as error:
        raise BadRequest("This preview is damaged or out of date.") from error
    return Draft(**fields | {"entry": Entry(**fields["entry"])})


def _field(path: str) -> forms.Field:
    control, name = controls.control(path), path.rpartition(".")[2]
    field = control.make(label=LABELS.get(name) or label(name), required=False)
    if control.example:
        field.widget.attrs["placeholder"] = f"e.g. {control.example}"
    return field
