"""What a player can open and send from their phone."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from patients import engine
from patients.acting import command_id
from patients.engine.store import settings_of
from patients.player import (
    asking,
    casebook,
    hold,
    initiative,
    journal,
    offers,
    own_entries,
    own_rolls,
    portraits,
    work_offers,
)
from patients.player.knowledge import Knowledge
from patients.player.offer import Offer
from patients.player.seats import Seat
from patients.player.wording import dated
from rules.refusal import Refusal
from rules.state import Character

JOURNAL_PAGE = 25
ASKED = "The GM has your request."
TOLD = "You have told the party."
NARRATING = "The GM is narrating. Try again in a moment."


def _shows_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Only refusals worded for players may rise to here: those of the rules are the GM's."""

    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, **rest: Any) -> HttpResponse:
        try:
            return view(request, seat, **rest)
        except Refusal as refusal:
            status = 400 if refusal.code == "invalid" else 409
            return HttpResponse(refusal.message, "text/plain; charset=utf-8", status)

    return guarded


@require_safe
@_shows_refusals
def own_journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The dialog, or with `start` an older page for it."""
    start = None
    template = "player/journal.html"
    if "start" in request.GET:
        start = own_entries.whole_number(request.GET["start"], 0, 10**9)
        template += "#page"
    found = journal.page(seat.campaign, _knowledge(seat), JOURNAL_PAGE, start)
    context = {"url": seat.url, "older": found["older"], "news": dated(found["entries"], settings_of(seat.campaign))}
    return render(request, template, context)


@require_safe
@_shows_refusals
def own_casebook(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _casebook(request, seat)


def _casebook(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    context = {"seat": seat, "sections": casebook.sections(seat.campaign, known), "has_party": len(known.party) > 1}
    return render(request, "player/casebook.html", context)


@require_POST
@_shows_refusals
def tell(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Tells the party one note of the casebook, which stays open."""
    note = casebook.note_with_key(seat.campaign, _knowledge(seat), request.POST.get("note", ""))
    if not note or not note.command:
        raise Refusal("not_applicable", "That is no longer in your casebook.")
    _tell_the_party(request, seat, note.command)
    seat.campaign.refresh_from_db()
    return trigger_client_event(_casebook(request, seat), "toast", {"text": TOLD, "kind": "good"})


@require_POST
@_shows_refusals
def share(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Tells the party a diagnosis, from its button on the page."""
    known = _knowledge(seat)
    patient = _patient(known, request.POST.get("patient", ""))
    ailment = request.POST.get("ailment", "")
    if ailment not in known.unshared(patient):
        raise Refusal("not_applicable", "You know of no such case that the party doesn't.")
    _tell_the_party(request, seat, casebook.sharing_a_diagnosis(known, patient, ailment))
    return _done(TOLD)


@require_safe
@_shows_refusals
def treatments(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    patient = _patient(known, request.GET.get("patient", ""))
    title = f"Treat {patient.name}"
    if patient is known.me:
        title = "Treat yourself"
    elif patient.dead and known.game.settings.party_health != "nothing":
        title = f"Examine {patient.name}"
    return _offers_dialog(request, seat, known, title, patient, offers.offers(known, patient))


@require_safe
@_shows_refusals
def town(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What they can do for a shown group. It is asked for as if for themselves, since it has no one patient."""
    known = _knowledge(seat)
    name = request.GET.get("name", "")
    found = [offer for offer in work_offers.for_towns(known) if offer.picks["group"] == name]
    return _offers_dialog(request, seat, known, f"Help {name}", known.me, [*found, *work_offers.brews(known)])


def _offers_dialog(
    request: HttpRequest, seat: Seat, known: Knowledge, title: str, patient: Character, found: list[Offer]
) -> HttpResponse:
    context = {
        "seat": seat,
        "title": title,
        "patient": patient.name,
        "offers": [offer for offer in found if not offer.is_a_guess and not offer.obstacle],
        "blocked": [offer for offer in found if not offer.is_a_guess and offer.obstacle],
        "guesses": [offer for offer in found if offer.is_a_guess],
        "at_once": known.game.settings.player_actions == "allow",
    }
    return render(request, "player/treatments.html", context)


@require_POST
@_shows_refusals
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    patient = _patient(known, request.POST.get("patient", ""))
    offer = offers.with_key(known, patient, request.POST.get("offer", ""))
    if not offer:
        raise Refusal("not_applicable", "That can't be done now.")
    if offer.obstacle:
        raise Refusal("not_applicable", offer.obstacle)
    offer = offer.chosen(request.POST.get(offer.key, ""))
    offer = offer.also_for(request.POST.getlist(f"{offer.key}-also"))
    has_run = asking.ask(seat.campaign, known, patient, offer, command_id(request))
    return _ran_or_asked(has_run)


@require_safe
@_shows_refusals
def more(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    context = {
        "seat": seat,
        "name": known.me.name,
        "face": portraits.own_face(seat, known.me.name),
        "entries": own_entries.form(known),
        "takes_initiative": _may_join(known),
    }
    return render(request, "player/more.html", context)


@require_POST
@_shows_refusals
def enter(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = _knowledge(seat)
    has_run = asking.enter(seat.campaign, known, own_entries.read(known, request.POST), command_id(request))
    return _ran_or_asked(has_run)


@require_POST
@_shows_refusals
def send_initiative(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not _may_join(_knowledge(seat)):
        raise Refusal("not_applicable", "The GM takes no initiative from you now.")
    value = own_entries.whole_number(request.POST.get("initiative", ""), -initiative.MOST, initiative.MOST)
    initiative.send(seat.campaign, seat.character, value)
    return _done(f"The GM has your initiative: {value}.")


@require_POST
def withdraw(request: HttpRequest, seat: Seat, request_id: int) -> HttpResponse:
    asking.withdraw(seat.campaign, seat.character, request_id)
    return _done()


@require_POST
@_shows_refusals
def roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.campaign.held:
        raise Refusal("busy", NARRATING)
    posted = request.POST
    if "throw" in posted:
        text = None
    else:
        text = posted.get("dice", "")
    natural = {"20": 20, "1": 1}.get(posted.get("natural", ""))
    whole = posted.get("typing") == "whole"
    return _done(own_rolls.hand_in(seat.campaign.pk, seat.character, posted.get("roll", ""), text, whole, natural))


def _tell_the_party(request: HttpRequest, seat: Seat, command: dict[str, Any]) -> None:
    # The rules refuse it if everyone already knows, or knows better, and the teller must not learn which.
    with suppress(Refusal):
        engine.run(seat.campaign.pk, command, command_id(request), keeps_redo=True)


def _ran_or_asked(has_run: bool) -> HttpResponse:
    if has_run:
        return _done()
    return _done(ASKED)


def _done(said: str = "") -> HttpResponse:
    """The page then refreshes itself, so that all its updates come one after another."""
    response = trigger_client_event(HttpResponse(), "changed")
    if said:
        trigger_client_event(response, "toast", {"text": said, "kind": "good"})
    return trigger_client_event(response, "close-dialog")


def _knowledge(seat: Seat) -> Knowledge:
    known = hold.knowledge(seat.campaign, seat.character)
    if known:
        return known
    if seat.campaign.held:
        raise Refusal("busy", NARRATING)
    raise Refusal("busy", "Your character is not in the game.")


def _may_join(known: Knowledge) -> bool:
    fight = known.game.underway.fight
    if fight and fight.index_of(known.me.number) is not None:
        return False
    return known.me.in_play


def _patient(known: Knowledge, name: str) -> Character:
    patient = known.named(name)
    if not patient:
        raise Refusal("not_applicable", "You can see nobody of that name.")
    return patient
