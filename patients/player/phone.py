"""The player's page, and what they can do on it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget, trigger_client_event

from campaigns import live
from patients import engine
from patients.acting import command_id
from patients.engine.store import settings_of
from patients.player import asking, hold, initiative, journal, links, offers, own_entries, own_rolls, unread
from patients.player.knowledge import Knowledge
from patients.player.seats import Seat, remember
from patients.player.wording import Wording, stamped
from rules.refusal import Refusal
from rules.state import Character

JOURNAL_PAGE = 25
ASKED = "The GM has your request."
NARRATING = "The GM is narrating. Try again in a moment."


def _shows_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Only refusals worded for players may rise to here: those of the rules are the GM's."""

    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, **rest: Any) -> HttpResponse:
        try:
            return view(request, seat, **rest)
        except Refusal as refusal:
            return HttpResponse(refusal.message, "text/plain; charset=utf-8", 400 if refusal.code == "invalid" else 409)

    return guarded


@require_safe
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    response = render(request, "player/phone.html", _screen(request, seat))
    if not seat.is_preview:
        remember(request, response)
    return response


@require_safe
def screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _fragment(request, seat)


@require_safe
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    return live.stream(campaign.pk, campaign.revision, links.stream_key(campaign.pk, seat.character))


@require_safe
@_shows_refusals
def own_journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    start = _number(request.GET.get("start", ""))
    found = journal.page(seat.campaign, _knowledge(seat), JOURNAL_PAGE, start)
    context = {"url": seat.url, "older": found["older"], "news": stamped(found["entries"], settings_of(seat.campaign))}
    return render(request, "player/journal.html" if start is None else "player/journal.html#page", context)


@require_safe
@_shows_refusals
def treatments(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    patient = _patient(known, request.GET.get("patient", ""))
    found = offers.offers(known, patient)
    context = {
        "seat": seat,
        "patient": patient.name,
        "is_a_body": patient.dead and known.game.settings.party_health != "nothing",
        "offers": [offer for offer in found if not offer.is_a_guess],
        "guesses": [offer for offer in found if offer.is_a_guess],
        "at_once": known.game.settings.player_actions == "allow",
    }
    return render(request, "player/treatments.html", context)


@require_POST
@_shows_refusals
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    patient = _patient(known, request.POST.get("patient", ""))
    offered = {offer.key: offer for offer in (offers.A_HEALER, *offers.offers(known, patient))}
    offer = offered.get(request.POST.get("offer", ""))
    if not offer or offer.obstacle:
        raise Refusal("not_applicable", offer.obstacle if offer else "That can't be done now.")
    offer = offer.chosen(request.POST.get(offer.key, "")).also_for(request.POST.getlist(f"{offer.key}-also"))
    ran = asking.ask(seat.campaign, known, patient, offer, command_id(request))
    return _done(request, seat, "" if ran else ASKED)


@require_safe
@_shows_refusals
def more(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    context = {"name": known.me.name, "entries": own_entries.form(known), "takes_initiative": _may_join(known)}
    return render(request, "player/more.html", context | {"seat": seat})


@require_POST
@_shows_refusals
def enter(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    ran = asking.enter(seat.campaign, known, own_entries.read(known, request.POST), command_id(request))
    return _done(request, seat, "" if ran else ASKED)


@require_POST
@_shows_refusals
def send_initiative(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not _may_join(_knowledge(seat)):
        raise Refusal("not_applicable", "The GM takes no initiative from you now.")
    value = own_entries.whole_number(request.POST.get("initiative", ""), -initiative.MOST, initiative.MOST)
    initiative.send(seat.campaign, seat.character, value)
    return _done(request, seat, f"The GM has your initiative: {value}.")


@require_POST
def withdraw(request: HttpRequest, seat: Seat, request_id: int) -> HttpResponse:
    asking.withdraw(seat.campaign, seat.character, request_id)
    return _done(request, seat)


@require_POST
@_shows_refusals
def share(request: HttpRequest, seat: Seat) -> HttpResponse:
    known, ailment = _knowledge(seat), request.POST.get("ailment", "")
    patient = _patient(known, request.POST.get("patient", ""))
    gone = Refusal("not_applicable", "You know of no such case that the party doesn't.")
    if ailment not in known.unshared(patient):
        raise gone
    fields = {"do": "share_diagnosis", "healer": known.me.name, "patient": patient.name, "ailment": ailment}
    try:
        engine.run(seat.campaign.pk, fields, command_id(request), keeps_redo=True)
    except Refusal:
        raise gone from None
    return _done(request, seat, "The party knows now.")


@require_POST
@_shows_refusals
def roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.campaign.held:
        raise Refusal("busy", NARRATING)
    posted = request.POST
    text = None if "throw" in posted else posted.get("dice", "")
    natural = {"20": 20, "1": 1}.get(posted.get("natural", ""))
    whole = posted.get("typing") == "whole"
    receipt = own_rolls.hand_in(seat.campaign.pk, seat.character, posted.get("roll", ""), text, whole, natural)
    return _done(request, seat, receipt)


def _screen(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    campaign = seat.campaign
    view = hold.view(campaign, seat.character)
    return Wording(view, settings_of(campaign)).screen() | {
        "seat": seat,
        "url": seat.url,
        "a_healer": offers.A_HEALER.key,
        "held": campaign.held,
        "pressing": view.get("pressing"),
        "hit_dice": view.get("hit_dice"),
        "rolls": [] if campaign.held else own_rolls.asked_of(campaign, seat.character),
        "requests": asking.of(campaign.pk, seat.character, view.get("names", {})),
        "marks": unread.marks(view["news"]["entries"]),
        "unread": unread.count(view["news"]["entries"], request.COOKIES.get(unread.COOKIE)),
    }


def _fragment(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(render_to_string("player/screen.html", _screen(request, seat)))


def _done(request: HttpRequest, seat: Seat, said: str = "") -> HttpResponse:
    response = retarget(_fragment(request, seat), "#screen")
    response["HX-Reswap"] = "morph"
    if said:
        trigger_client_event(response, "toast", {"text": said, "kind": "good"})
    return trigger_client_event(response, "close-dialog")


def _knowledge(seat: Seat) -> Knowledge:
    if not (known := hold.knowledge(seat.campaign, seat.character)):
        raise Refusal("busy", NARRATING if seat.campaign.held else "Your character is not in the game.")
    return known


def _may_join(known: Knowledge) -> bool:
    fight, me = known.game.underway.fight, known.me
    return not (me.dead or me.benched or (fight and fight.index_of(me.number) is not None))


def _patient(known: Knowledge, name: str) -> Character:
    if not (patient := known.named(name)):
        raise Refusal("not_applicable", "You can see nobody of that name.")
    return patient


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
