"""Writing, changing and deleting the GM's notes and chapter titles."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients.journal.chapters import notes_of
from patients.models import Note


class NoteForm(forms.Form):
    starts_chapter = False
    title = "Write a note"
    title_to_edit = "Edit the note"
    saved = "Noted in the journal."

    text = forms.CharField(
        label="Note",
        max_length=Note.LONGEST,
        help_text="Players never see it.",
        widget=forms.Textarea({"rows": 5, "autofocus": True}),
    )
    after = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


class ChapterForm(NoteForm):
    starts_chapter = True
    title = "Start a chapter"
    title_to_edit = "Rename the chapter"
    saved = "The chapter is started."

    text = forms.CharField(
        label="Title",
        required=False,
        max_length=Note.LONGEST_TITLE,
        help_text="One chapter a game night makes good recaps. Players never see the title.",
        widget=forms.TextInput({"autofocus": True}),
    )


@gm_page
def write(request: HttpRequest, campaign: Campaign, kind: type[NoteForm]) -> HttpResponse:
    """It goes after the entry that is named, or after the latest."""
    form = kind(posted(request), initial={"after": request.GET.get("after")})
    if form.is_valid() and notes_of(campaign).count() >= Note.MOST:
        form.add_error(None, f"A journal holds at most {Note.MOST:,} notes and chapters. Delete some first.")
    if not form.is_valid():
        return _dialog(request, campaign, form, form.title)
    after = form.cleaned_data["after"]
    if after is None or after > campaign.head:
        after = campaign.head
    note = {"after": after, "starts_chapter": kind.starts_chapter, "text": form.cleaned_data["text"]}
    if not notes_of(campaign).filter(**note).exists():  # a retried request writes it once
        Note.objects.create(campaign=campaign, **note)
    return _saved(form.saved)


@gm_page
def edit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    note = get_object_or_404(notes_of(campaign), pk=number)
    kind = ChapterForm if note.starts_chapter else NoteForm
    form = kind(posted(request), initial={"text": note.text})
    if not form.is_valid():
        return _dialog(request, campaign, form, form.title_to_edit, note)
    note.text = form.cleaned_data["text"]
    note.save(update_fields=["text"])
    return _saved("Saved.")


@gm_page
@require_POST
def delete(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Undo doesn't cover notes, so the answer offers to put it back."""
    note = get_object_or_404(notes_of(campaign), pk=number)
    note.delete()
    response = render(request, "journal/deleted.html", {"campaign": campaign, "note": note})
    return trigger_client_event(response, "changed")


def _dialog(
    request: HttpRequest, campaign: Campaign, form: NoteForm, title: str, note: Note | None = None
) -> HttpResponse:
    context: dict[str, Any] = {"campaign": campaign, "form": form, "title": title, "note": note}
    return render(request, "journal/note.html", context, status=422 if form.is_bound else 200)


def _saved(said: str) -> HttpResponse:
    response = HttpResponse(status=204)
    trigger_client_event(response, "toast", {"text": said, "kind": "good"})
    trigger_client_event(response, "changed")
    return trigger_client_event(response, "close-dialog")
