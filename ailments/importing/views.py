"""The import page: read, choose, correct, save. The preview is stored after each step."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from ailments import importers
from ailments.importing import corrections, pending, plan, trial
from ailments.importing.drafts import Draft, Namesakes, Preview
from ailments.importing.lookalikes import lookalikes
from ailments.importing.misfits import untick_misfits
from ailments.importing.preview import cards, summary
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.api.answers import command_id_of
from patients.engine.entries import has_run
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.rule_sets import RULE_SETS

MOST_PREVIEWED = 1_000
NOT_YET = "Nothing was imported yet. Correct the marked entries, or untick them."
OUT_OF_DATE = "This preview was changed in another tab, so nothing was imported yet. Look it over again."


@gm_page
def box(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """What is read joins the preview. A file that can't be read is named, and the others stay."""
    preview = pending.load(campaign, signed_in(request))
    if request.method != "POST":
        return _page(request, campaign, preview)
    _take_choices(preview, request.POST)
    text = request.POST.get("text", "")
    sources = [(file.read(), file.name or "") for file in request.FILES.getlist("files")]
    if not sources and not text.strip():
        return _page(request, campaign, preview, 422, unread=["Paste some text, or choose a file."])

    game = engine.load(campaign)
    unread = []
    for data, filename in sources or [(text.encode(), "")]:
        try:
            _add_file(preview, data, filename, campaign, game)
        except Refusal as refusal:
            unread.append(refusal.message)
    if not sources and not unread:
        text = ""  # it has been read
    return _page(request, campaign, preview, 422 if unread else 200, unread=unread, text=text)


def _add_file(preview: Preview, data: bytes, filename: str, campaign: Campaign, game: Game) -> None:
    reading = importers.read(data, filename, campaign.rules)
    if len(preview.drafts) + len(list(reading.every_entry())) > MOST_PREVIEWED:
        too_many = f"This page takes {MOST_PREVIEWED:,} entries at a time. Import them in parts."
        raise invalid(f"{filename:.80}: {too_many}".removeprefix(": "))
    creatures = {entry.name for entry in reading.creatures}
    for entry in reading.characters:
        # A Foundry creature is read both ways. Most are wanted for a fight, and not at the table for good.
        entry.extra |= entry.name in creatures
    added = preview.add(reading, game)
    namesakes = Namesakes(game)
    for draft in added:
        # Such an update keeps nothing of the library's entry, so the GM must choose it.
        draft.renamed = namesakes.is_of_another_form(draft)
    untick_misfits(preview, added, campaign)


@gm_page
@require_POST
def choose(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Keeps the ticks and the new names as they are made. The page changes only if the differences would."""
    preview = pending.load(campaign, signed_in(request))
    took_current = preview.take_current
    renamed = [draft for draft in preview.drafts if draft.renamed]
    _take_choices(preview, request.POST)
    if preview.take_current != took_current:
        return _page(request, campaign, preview, focus="take_current")
    for draft in renamed:
        if draft.is_update:
            return _page(request, campaign, preview, focus=draft.number)
    pending.keep(campaign, signed_in(request), preview)
    return HttpResponse(status=204)


@gm_page
@require_POST
def same_person(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Gives a draft its lookalike's name, so that it updates them."""
    preview = pending.load(campaign, signed_in(request))
    if not _take_choices(preview, request.POST):
        return _page(request, campaign, preview, refused=OUT_OF_DATE)
    game = engine.load(campaign)
    name = lookalikes(preview, game).get(number)
    if name:
        draft = preview.drafts[number]
        draft.entry.fields["name"] = name
        draft.typed = None  # a correction that was begun holds the old name
        Namesakes(game).offer_update(draft)
    return _page(request, campaign, preview, focus=number)


def _take_choices(preview: Preview, posted: QueryDict) -> bool:
    """False if the page that sent them shows some other preview, as another tab's may."""
    if posted.get("version") != preview.version:
        return False
    preview.take_current = "take_current" in posted
    chosen = set(posted.getlist("chosen"))
    for draft in preview.drafts:
        draft.chosen = str(draft.number) in chosen
        if draft.updates:
            draft.renamed = posted.get(f"renamed-{draft.number}") == "true"
            draft.other_name = posted.get(f"name-{draft.number}", draft.other_name).strip()
    return True


@gm_page
def correct(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """One draft's form, in the dialog. `step` says what sent it: typing, a row's button, Cancel, or else Done."""
    preview = pending.load(campaign, signed_in(request))
    if number >= len(preview.drafts):
        raise Http404
    draft = preview.drafts[number]
    game = engine.load(campaign)
    if request.method != "POST":
        form = corrections.form_for(draft, game)
        corrections.focus_on(form, list(draft.questions))
        return _dialog(request, campaign, preview, draft, form)
    if request.POST.get("version") != preview.version:
        return _closing_the_dialog(_page(request, campaign, preview, refused=OUT_OF_DATE))

    step = request.POST.get("step", "")
    if step == "cancel":
        draft.typed = None
        return _closing_the_dialog(_page(request, campaign, preview, focus=draft.number))
    corrections.remember(draft, request.POST)
    if step == "preview":
        pending.keep(campaign, signed_in(request), preview)
        return HttpResponse(status=204)
    form = corrections.form_for(draft, game)
    if not step and form.is_valid():
        corrections.apply(draft, form, game)
        return _closing_the_dialog(_page(request, campaign, preview, focus=draft.number))
    pending.keep(campaign, signed_in(request), preview)
    if step == "add" and isinstance(form, corrections.EntryForm):
        form.focus_on_the_new_row()
    return _dialog(request, campaign, preview, draft, form, status=200 if step else 422)


def _dialog(
    request: HttpRequest, campaign: Campaign, preview: Preview, draft: Draft, form: corrections.Form, status: int = 200
) -> HttpResponse:
    context = {"campaign": campaign, "preview": preview, "draft": draft, "form": form, "address": request.path}
    if isinstance(form, corrections.EntryForm):
        own = [other.name for other in preview.chosen if other.shelf == "ailments"]
        context["layout"] = form.layout
        context["ailment_names"] = own + [ailment.name for ailment in form.game.library.ailments.values()]
    return render(request, "importing/correct.html", context, status=status)


def _closing_the_dialog(page: HttpResponse) -> HttpResponse:
    return trigger_client_event(reswap(retarget(page, "#import"), "outerHTML"), "close-dialog")


@gm_page
@require_POST
def save(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    preview = pending.load(campaign, signed_in(request))
    try:
        command_id = command_id_of(request)
        if has_run(campaign, command_id):  # its answer was lost, and this is Retry
            return _page(request, campaign, preview, saved="what was ticked")
        if not _take_choices(preview, request.POST):
            raise invalid(OUT_OF_DATE)
        if not preview.chosen:
            raise invalid("Tick at least one entry.")
        game = engine.load(campaign)
        _finish_corrections(preview, game)
        outcomes = trial.try_out(preview, engine.load(campaign))
        if any(draft.typed or outcomes[draft.number].faults for draft in preview.chosen):
            return _page(request, campaign, preview, 422, outcomes, refused=NOT_YET)
        engine.run(campaign.pk, plan.command(preview, plan.plan(preview, Namesakes(game))), command_id)
    except Refusal as refusal:
        return _page(request, campaign, preview, 422, refused=refusal.message)
    chosen = preview.chosen
    has_characters = any(draft.is_character for draft in chosen)
    return _page(request, campaign, Preview(), saved=summary(chosen), has_characters=has_characters)


def _finish_corrections(preview: Preview, game: Game) -> None:
    """The GM may have closed the dialog without Done. A question that is still blank stays a question."""
    for draft in preview.chosen:
        if draft.typed is None:
            continue
        draft.typed.pop("step", None)
        form = corrections.form_for(draft, game)
        is_answered = all(form.data.get(path) for path in draft.questions)
        if is_answered and form.is_valid():
            corrections.apply(draft, form, game)


@gm_page
@require_POST
def discard(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _page(request, campaign, Preview())


def _page(
    request: HttpRequest,
    campaign: Campaign,
    preview: Preview,
    status: int = 200,
    outcomes: dict[int, trial.Outcome] | None = None,
    **context: Any,
) -> HttpResponse:
    """Shows the preview and stores it, so that what is stored is always what the GM has seen."""
    rules = RULE_SETS[campaign.rules]
    if preview.drafts and outcomes is None:
        outcomes = trial.try_out(preview, engine.load(campaign))
    context |= {
        "campaign": campaign,
        "rules": rules,
        "preview": preview,
        "cards": cards(preview, outcomes or {}, rules),
        "found": summary(preview.drafts),
        "has_new_characters": any(draft.is_character and not draft.updates for draft in preview.chosen),
        "offers_current": any(draft.is_character and draft.updates for draft in preview.drafts),
    }
    template = "importing/workspace.html" if request.headers.get("HX-Request") else "importing/import.html"
    page = render(request, template, context, status=status)
    if preview.drafts or request.method == "POST":
        pending.keep(campaign, signed_in(request), preview)
    return page
