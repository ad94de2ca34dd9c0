"""Showing, previewing, saving and undoing the settings."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.rows import row_id
from patients import engine
from patients.acting import act, shows_refusals
from patients.models import Entry
from patients.settings import dates
from patients.settings.forms import CALENDAR, SettingsForm
from patients.wording.sentences import sentence
from rules.refusal import Refusal
from rules.time import calendar
from rules.time.presets import presets
from rules.values.fields import listed

PAGE = "settings/settings.html"
FORM = f"{PAGE}#form"
TODAY = f"{PAGE}#today"


@gm_page
def settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    if request.method != "POST":
        return _render(request, PAGE, campaign, SettingsForm(game))
    form = SettingsForm(game, request.POST)
    preset = presets().get(request.POST.get("preset", ""))
    if preset:
        return _render(request, FORM, campaign, form.with_preset(preset))
    if form.is_valid() and not form.changes:
        return _afresh(request, engine.Outcome(campaign, game), "Nothing has changed.")
    if form.is_valid():
        try:
            outcome = act(request, campaign, form.command())
            return _afresh(request, outcome, " ".join(map(sentence, outcome.game.events)) or "Saved.")
        except Refusal as refusal:
            form.refuse(refusal)
    return _render(request, FORM, campaign, form, status=422)


@require_POST
@gm_page
def today(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = SettingsForm(engine.load(campaign), request.POST)
    form.keep_only(CALENDAR.names)
    return _render(request, TODAY, campaign, form)


@require_POST
@gm_page
@shows_refusals
def undo(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The revision makes sure that the last command is still the one that the page offered to undo."""
    changed = _last_change(campaign, SettingsForm(engine.load(campaign)))
    if not changed:
        raise Refusal("stale", "The last command was no change of these settings. Undo it from the table.")
    outcome = act(request, campaign, {"do": "undo", "revision": request.POST.get("revision") or campaign.revision})
    return _afresh(request, outcome, f"Undone: {changed}.")


def _last_change(campaign: Campaign, form: SettingsForm) -> str:
    """The settings that the last command changed. Empty if it did anything that this page doesn't show."""
    entry = Entry.objects.filter(pk=row_id(campaign.pk, campaign.head)).only("command").first()
    if entry is None:
        return ""
    command = msgspec.json.decode(entry.command)
    if command.get("do") != "change_settings":
        return ""
    names = command["settings"]
    labels = {name: str(field.label) for name, field in form.fields.items()}
    labels |= dict.fromkeys((*dates.START, "start_date"), "The date")
    if not names.keys() <= labels.keys():
        return ""
    return listed(dict.fromkeys(labels[name] for name in names))


def _afresh(request: HttpRequest, outcome: engine.Outcome, said: str) -> HttpResponse:
    response = _render(request, FORM, outcome.campaign, SettingsForm(outcome.game))
    return trigger_client_event(response, "toast", {"text": said, "kind": "good"})


def _render(
    request: HttpRequest, template: str, campaign: Campaign, form: SettingsForm, status: int = 200
) -> HttpResponse:
    context = {
        "campaign": campaign,
        "form": form,
        "presets": presets(),
        "today": None if form.errors else calendar.moment(form.settings, form.game.time),
        "last_change": _last_change(campaign, form),
    }
    return render(request, template, context, status=status)
