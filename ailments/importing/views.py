"""The import page: read, correct, save."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from ailments import importers
from ailments.importing import controls, preview, stages
from ailments.importing.drafts import Draft, Existing, add_drafts, command
from ailments.importing.forms import posted_drafts
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.engine.entries import has_run
from rules.refusal import Refusal, invalid
from rules.rule_sets import RULE_SETS

MOST_PREVIEWED = 1_000


@gm_page
def box(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """What is read joins the preview, which keeps its corrections."""
    if request.method != "POST":
        return _page(request, campaign, [])
    before = list(posted_drafts(request.POST).values())
    drafts, notes, existing = before.copy(), request.POST.getlist("note"), _existing(campaign)
    text = request.POST.get("text", "")
    try:
        for data, filename in _sources(request, text):
            reading = importers.read(data, filename, campaign.rules)
            add_drafts(drafts, reading, existing)
            notes += reading.notes
            if len(drafts) > MOST_PREVIEWED:
                raise invalid(f"This page takes {MOST_PREVIEWED:,} entries at a time. Import them in parts.")
    except Refusal as refusal:
        return _page(request, campaign, before, status=422, unread=refusal.message, text=text)
    return _page(request, campaign, drafts, notes=list(dict.fromkeys(notes)), text=text if request.FILES else "")


@gm_page
@require_POST
def correct(request: HttpRequest, campaign: Campaign, place: int) -> HttpResponse:
    """Opens every field of one entry, and adds or removes a stage if that is asked."""
    if not (draft := posted_drafts(request.POST).get(place)):
        raise Http404
    rules = RULE_SETS[campaign.rules]
    focus = "name"
    if "add_stage" in request.POST:
        focus = stages.add(draft)
    elif "remove_stage" in request.POST:
        focus = stages.remove(draft, request.POST.get("remove_stage", ""))
    draft.shown = controls.paths(draft.entry, draft.is_character, rules)
    row = preview.row(draft, place, rules, {}, _existing(campaign))
    row.form.fields[focus].widget.attrs["autofocus"] = True
    return render(request, "importing/entry.html", {"campaign": campaign, "row": row})


@gm_page
@require_POST
def save(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    drafts, existing = list(posted_drafts(request.POST).values()), _existing(campaign)
    chosen = [draft for draft in drafts if draft.chosen]
    command_id = request.headers.get("X-Command-Id", "")[:64]
    # A retry would find its own names taken.
    faults = [] if has_run(campaign, command_id) else preview.faults_of(drafts, existing)
    try:
        if any(faults):
            raise invalid("Nothing was imported yet. Correct the marked fields, or untick their entries.")
        if not chosen:
            raise invalid("Tick at least one entry.")
        engine.run(campaign.pk, command(drafts, existing, "take_current" in request.POST), command_id)
    except Refusal as refusal:
        return _page(request, campaign, drafts, faults, status=422, refused=refusal.message)
    return _page(request, campaign, [], saved=preview.summary(chosen))


def _existing(campaign: Campaign) -> Existing:
    return Existing.in_game(engine.load(campaign, everyone=True))


def _sources(request: HttpRequest, text: str) -> list[tuple[bytes, str]]:
    """The files or, without any, the text."""
    if files := request.FILES.getlist("files"):
        return [(file.read(), file.name or "") for file in files]
    if not text.strip():
        raise invalid("Paste some text, or choose a file.")
    return [(text.encode(), "")]


def _page(
    request: HttpRequest,
    campaign: Campaign,
    drafts: list[Draft],
    faults: list[dict[str, str]] | None = None,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    rules = RULE_SETS[campaign.rules]
    existing = _existing(campaign) if any(draft.updates for draft in drafts) else Existing()
    rows = [
        preview.row(draft, place, rules, faults[place] if faults else {}, existing)
        for place, draft in enumerate(drafts)
    ]
    if drafts:
        context.setdefault("notes", request.POST.getlist("note"))
    context |= {"campaign": campaign, "rules": rules, "rows": rows, "found": preview.summary(drafts)}
    context["offers_current"] = any(draft.is_character and draft.updates for draft in drafts)
    context["take_current"] = "take_current" in request.POST
    template = "importing/workspace.html" if request.headers.get("HX-Request") else "importing/import.html"
    return render(request, template, context, status=status)
