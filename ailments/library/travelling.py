"""Entries on their way out of a library or into it: saving a pack, and copying from another campaign."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from ailments.library import packs, shelves
from ailments.library.picker import Picker, ticked_in
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.wording import words
from rules.commands.carrying import Carrier, own_entries
from rules.game import Game
from rules.library.catalogue import Entries, key_of
from rules.refusal import invalid
from rules.rule_sets import RULE_SETS


@gm_page
def choose_a_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rules = RULE_SETS[campaign.rules]
    in_use = _in_use(shelves.read(campaign))
    picker = Picker(in_use, own=own_entries(in_use, rules), rules=rules)
    return _dialog(request, "library/pack.html", {"campaign": campaign, **picker.context(request.GET)})


@gm_page
@shows_refusals
def download_a_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The ticked entries or, with none ticked, all of the GM's own. An ailment's page adds its specifics."""
    rules = RULE_SETS[campaign.rules]
    held = shelves.read(campaign)
    chosen = list(ticked_in(request.GET, held).values()) or packs.in_use_and_own(held, rules)
    if not chosen:
        raise invalid("Tick the entries that the pack should hold.")
    # The file's name tells nothing of the campaign, since it is for passing on.
    stem = ""
    if len(chosen) == 1:
        stem = slugify(chosen[0].name)
        if "with_specifics" in request.GET:
            chosen += shelves.specifics_against(chosen[0], held)
    response = HttpResponse(packs.write(chosen, held, rules), "application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem or 'leechbook'}-pack.json"))
    return response


@gm_page
def elsewhere(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Another campaign's entries to tick, less those that this library already has."""
    others = list(campaigns_of(signed_in(request)).exclude(pk=campaign.pk).order_by("-created"))
    # The likeliest source is the newest campaign of the same game.
    others.sort(key=lambda other: (other.rules != campaign.rules, bool(other.archived)))
    context: dict[str, Any] = {"campaign": campaign, "others": others}
    if others:
        by_id = {str(other.pk): other for other in others}
        source = by_id.get(request.GET.get("source", ""), others[0])
        asked = request.GET.copy()
        if asked.get("ticked_in") != str(source.pk):
            asked.setlist("entry", [])  # those were another campaign's numbers
        context |= {"source": source, **_offer(source, engine.load(campaign)).context(asked)}
    return _dialog(request, "library/elsewhere.html", context)


@require_POST
@gm_page
@shows_refusals
def copy_from_elsewhere(request: HttpRequest, campaign: Campaign, source: int) -> HttpResponse:
    """The ticked entries or, with none ticked, all of that campaign's own, as one command."""
    source_campaign = get_object_or_404(campaigns_of(signed_in(request)), pk=source)
    offer = _offer(source_campaign, engine.load(campaign))
    assert offer.carrier
    if "entry" in request.POST:
        wanted = ticked_in(request.POST, offer.entries)
    else:
        wanted = offer.own
    fitting, left_behind = offer.carrier.sort_out(wanted.values())
    if not fitting:
        raise invalid(left_behind or "There is nothing to copy that this library doesn't have.")
    outcome = act(request, campaign, offer.carrier.command(fitting))
    copied = words.count(len(fitting), "entry", "entries")
    return done(request, outcome, f"Copied {copied} from {source_campaign.name}. {left_behind}".strip())


def _offer(source: Campaign, game: Game) -> Picker:
    """What one campaign could give another. Its `own` replace nothing that this campaign's GM made."""
    source_rules = RULE_SETS[source.rules]
    held = shelves.read(source)
    carrier = Carrier(held, source_rules, game)
    new_here = {}
    for number, entry in _in_use(held).items():
        if entry != carrier.in_target.get(key_of(entry)):
            new_here[number] = entry

    made_here = {key_of(entry) for entry in own_entries(shelves.of_game(game), game.rules).values()}
    made_there = own_entries(new_here, source_rules)
    own = {number: entry for number, entry in made_there.items() if key_of(entry) not in made_here}
    return Picker(new_here, own, game.rules, carrier, listed_unasked=made_there)


def _in_use(held: Entries) -> Entries:
    return {number: entry for number, entry in held.items() if not entry.retired}


def _dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The whole dialog or, as the GM searches, only its list."""
    if request.headers.get("HX-Target") == "found":
        template += "#found"
    return render(request, template, context)
