"""How a GM's page runs a command and answers."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.text import Truncator
from django_htmx.http import reswap, retarget, trigger_client_event

from campaigns.models import Campaign
from patients import engine
from patients.acting import caution
from patients.acting.in_short import in_short
from patients.engine.running import StillWaiting
from patients.page_parts import later
from patients.page_parts.command_forms import CommandForm
from patients.table import board
from rules import commands
from rules.refusal import Refusal, invalid

LONGEST_SAID = 400  # it travels in a header, and proxies refuse long ones
_LISTS = ("patients", "characters", "healers", "to", "keep")


def act(request: HttpRequest, campaign: Campaign, fields: dict[str, Any]) -> engine.Outcome:
    """Runs a command once however often it is sent. If it needs real dice, it waits in the tray."""
    is_confirmed = fields.pop("confirmed", False)
    guard = None if is_confirmed else caution.ask_first
    try:
        return engine.run_or_wait(campaign.pk, fields, command_id(request), guard=guard, insist=insists(request))
    except Refusal:
        if is_confirmed and fields.get("revision") not in (None, campaign.revision):
            # The dialog holds the revision at which it asked, so the same answer would be refused for ever.
            caution.ask_again(engine.load(campaign), commands.parse(fields | {"revision": campaign.revision}))
        raise


def insists(request: HttpRequest) -> bool:
    """The GM was told that this cancels a command that waits for real dice, and sent it again."""
    return "X-Insist" in request.headers


def command_id(request: HttpRequest) -> str:
    """The id by which a repeated request acts once."""
    return request.headers.get("X-Command-Id", "")[:64]


def done(request: HttpRequest, outcome: engine.Outcome, said: str = "", *, on_board: bool = True) -> HttpResponse:
    """Closes the dialog. The dashboard gets its new board, and any other page a toast and the `changed` event."""
    said = Truncator(said or in_short(outcome.game)).chars(LONGEST_SAID)
    if board.is_open(request, outcome.campaign):
        response = board.fragment(request, outcome.campaign, outcome.game)
        retarget(response, "#board")
        response["HX-Reswap"] = "morph"
        trigger_client_event(response, "said", {"text": said, "onBoard": on_board}, after="settle")
    else:
        response = trigger_client_event(HttpResponse(status=204), "changed")
        if said:
            trigger_client_event(response, "toast", {"text": said, "kind": "good"})
    if outcome.label:
        response["X-Revision"] = outcome.campaign.revision
    if outcome.game.halt == "rolls" and outcome.game.remaining:
        trigger_client_event(response, "go-on", {"head": outcome.campaign.head, "remaining": outcome.game.remaining})
    return trigger_client_event(response, "close-dialog")


def shows_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Turns a refusal into a message on the page. It goes under `@gm_page`."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: Campaign, **named: Any) -> HttpResponse:
        try:
            return view(request, campaign, **named)
        except caution.Unconfirmed as question:
            return _ask(request, campaign, question)
        except StillWaiting as waiting:
            return _ask_about_dice(request, waiting)
        except Refusal as refusal:
            status = 400 if refusal.code == "invalid" else 409
            headers = {"X-Refusal": refusal.code}
            return HttpResponse(_plain(refusal), "text/plain; charset=utf-8", status, headers=headers)

    return guarded


def form_dialog(
    request: HttpRequest, campaign: Campaign, form: CommandForm, template: str = "table/form.html", **context: Any
) -> HttpResponse:
    """Shows a form, or runs its command. A refused form comes back with what was typed, and the reason in place."""
    timing = later.timing(request, form)
    # While "Do this later" is open, its form sends the command, wrapped in one that schedules it.
    sent = timing if timing and timing.is_bound else form
    if form.is_valid() and sent.is_valid():
        try:
            return done(request, act(request, campaign, sent.command()))
        except caution.Unconfirmed as question:
            return _ask(request, campaign, question)
        except StillWaiting as waiting:
            return _ask_about_dice(request, waiting)
        except Refusal as refusal:
            sent.refuse(refusal)
    context |= {"campaign": campaign, "form": form, "later": timing}
    return render(request, template, context, status=422 if form.is_bound else 200)


def posted_command(posted: QueryDict) -> dict[str, Any]:
    """A command from a button or a plain form: its fields by name, over the JSON in `command` if there is one."""
    try:
        fields = dict(msgspec.json.decode(posted.get("command") or "{}"))
    except (ValueError, TypeError, RecursionError):
        raise invalid("This page sent a malformed command. Reload it.") from None
    for name, value in posted.items():
        if value == "" or name in ("command", "csrfmiddlewaretoken"):
            continue
        if name in _LISTS:
            fields[name] = posted.getlist(name)
        else:
            fields[name] = value
    return fields


def _plain(refusal: Refusal) -> str:
    """A lone sentence that quotes what was typed needs no field's name before it."""
    said = list(refusal.fields.values())
    if len(said) == 1 and not said[0].startswith(("This ", "There is no such")):
        return said[0]
    return refusal.message


def _ask(request: HttpRequest, campaign: Campaign, question: caution.Unconfirmed) -> HttpResponse:
    """The dialog holds the whole command, and sends it again as confirmed. Its ticks say whom to keep."""
    fields = question.command.model_dump(mode="json", exclude_unset=True, exclude={"keep"}) | {"confirmed": True}
    context = {
        "campaign": campaign,
        "question": question,
        "command": msgspec.json.encode(fields).decode(),
        "can_start": "wait" in type(question.command).model_fields,
    }
    return _in_the_dialog(render(request, "table/confirm.html", context))


def _ask_about_dice(request: HttpRequest, waiting: StillWaiting) -> HttpResponse:
    response = _in_the_dialog(render(request, "table/still_waiting.html", {"label": waiting.label}))
    response["X-Question"] = "insist"
    return response


def _in_the_dialog(response: HttpResponse) -> HttpResponse:
    return reswap(retarget(response, "#dialog-body"), "innerHTML")
