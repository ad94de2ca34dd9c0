"""Putting a note or a dialog's command on the schedule."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import Truncator

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.patients_form import flag, text
from patients.page_parts.when import seconds_until
from rules.game import Game
from rules.library import number_of
from rules.library.scheduled import Scheduled
from rules.refusal import Refusal, invalid
from rules.time import calendar
from rules.time.durations import RATES


class TimingForm(CommandForm):
    """By itself it schedules a note, or edits `item`. `around` is the form whose command it puts off."""

    rule = "j2"
    shown_as = {"in": "when", "new_name": "name"}

    note = forms.CharField(
        label="Note to yourself",
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "The bridge is out."}),
        help_text="A note stops the clock. Players never see it.",
    )
    when = text("When", "3 days, or tomorrow at dawn")
    name = text("Name", "optional")
    every = text("Repeat every", "never, or 1 day")
    times = forms.IntegerField(
        label="Times in all", required=False, widget=forms.NumberInput({"placeholder": "until removed"})
    )
    dc_step = forms.IntegerField(label="DC rises each time by", required=False)
    skips_resting = flag("Pass over those who are resting")

    def __init__(
        self, game: Game, data: Any = None, item: Scheduled | None = None, around: CommandForm | None = None
    ) -> None:
        initial = {}
        if item:
            initial = dict(item) | {"dc_step": item.dc_step or None}
        super().__init__(game, data, initial=initial, prefix="later" if around else None)
        self.item, self.around = item, around
        self.title, self.submit = "A note for later", "Schedule it"
        if item:
            self.title, self.submit = f"Edit {item.name}", "Save"
            self.fields["when"].widget.attrs["placeholder"] = calendar.moment(game.settings, item.next)
        if not around:
            self.fields["note"].widget.attrs["autofocus"] = True
        if not self.is_an_exposure():
            del self.fields["dc_step"], self.fields["skips_resting"]

    def is_an_exposure(self) -> bool:
        """Only that can raise its DC, or pass over those who rest."""
        if self.around:
            return "ailment" in self.around.fields
        return bool(self.item and self.item.command and self.item.command["do"] == "expose")

    def put_off(self) -> dict[str, Any] | None:
        """The command to run when the time comes. None for a note, or to keep the one that it has."""
        if self.around:
            return self.around.command()
        return None

    def clean_when(self) -> str | None:
        typed = self.cleaned_data["when"]
        if not typed and self.item:
            return None
        if not typed:
            raise forms.ValidationError("Say when, such as 3 days.")
        try:
            return f"{seconds_until(self.game, typed)} seconds"
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_every(self) -> str | None:
        typed = self.cleaned_data["every"].lower().removeprefix("every ")
        if typed in ("", "never", "once"):
            return None
        if typed.isalpha() and typed not in RATES:
            return f"1 {typed}"  # "every hour"
        return typed

    def command(self) -> dict[str, Any]:
        given = self.cleaned_data
        fields = {name: given[name] for name in ("note", "every", "times")}
        fields |= {"dc_step": given.get("dc_step") or 0, "skips_resting": given.get("skips_resting", False)}
        fields["note"] = fields["note"].replace("\r\n", "\n")
        command = self.put_off()
        if command:
            fields["command"] = command
        if self.item:
            names = {"name": self.item.name, "new_name": given["name"] or None}
            return {"do": "edit_schedule", **names, "in": given["when"], **fields}
        return {"do": "schedule", "name": given["name"] or self._unused_name(fields), "in": given["when"], **fields}

    def refuse(self, refusal: Refusal) -> None:
        if not self.around and list(refusal.fields) == ["note"] and not self.cleaned_data["note"]:
            refusal = invalid("Write the note.", "note")
        super().refuse(refusal)

    def _unused_name(self, fields: dict[str, Any]) -> str:
        command = fields.get("command", {})
        about = command.get("ailment") or command.get("cause") or command.get("condition")
        name = Truncator(about or getattr(self.around, "tab", "Note")).chars(100)
        unused, number = name, 1
        while number_of(self.game.library.scheduled, unused) is not None:
            number += 1
            unused = f"{name} {number}"
        return unused


def timing(request: HttpRequest, form: CommandForm) -> TimingForm | None:
    """A dialog's “Do this later”. It is bound if its fold was open. `?scheduled=` opens it on that item."""
    if not form.can_wait:
        return None
    item = None
    for number, scheduled in form.game.library.scheduled.items():
        if str(number) == request.GET.get("scheduled"):
            item = scheduled
    if item and item.command:
        shown = {form.shown_as.get(name, name): value for name, value in item.command.items()}
        form.initial = {**form.initial, **shown, "way": item.command["do"]}
    data = None
    if "later-when" in request.POST:
        data = request.POST
    return TimingForm(form.game, data, item, form)
