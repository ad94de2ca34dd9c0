"""Entries on their way out of a library or into it: saving a pack, and copying from another campaign."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from ailments.library import packs, search, shelves
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.wording import words
from rules.commands.carrying import Carrier, own_entries
from rules.game import Game
from rules.library.catalogue import Entries, LibraryEntry, key_of
from rules.refusal import invalid
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS

MOST_LISTED = 50


@gm_page
def choose_a_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rules = RULE_SETS[campaign.rules]
    in_use = _in_use(shelves.read(campaign))
    context = _picker(request.GET, in_use, own_entries(in_use, rules), rules)
    return _dialog(request, "library/pack.html", context | {"campaign": campaign})


@gm_page
@shows_refusals
def download_a_pack(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The ticked entries or, with none ticked, all of the GM's own."""
    rules = RULE_SETS[campaign.rules]
    held = shelves.read(campaign)
    chosen = list(_ticked(request.GET, held).values()) or packs.in_use_and_own(held, rules)
    if not chosen:
        raise invalid("Tick the entries that the pack should hold.")
    # The file's name tells nothing of the campaign, since it is for passing on.
    stem = slugify(chosen[0].name) if len(chosen) == 1 else ""
    response = HttpResponse(packs.write(chosen, held, rules), "application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem or 'leechbook'}-pack.json"))
    return response


@gm_page
def elsewhere(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Another campaign's entries to tick, less those that this library already has."""
    others = list(campaigns_of(signed_in(request)).exclude(pk=campaign.pk).order_by("archived", "-created"))
    context: dict[str, Any] = {"campaign": campaign, "others": others}
    if others:
        by_id = {str(other.pk): other for other in others}
        source = by_id.get(request.GET.get("source", ""), others[0])
        offer = _offer(source, engine.load(campaign))
        asked = request.GET.copy()
        if asked.get("ticked_in") != str(source.pk):
            asked.setlist("entry", [])  # those were another campaign's numbers
        context |= _picker(asked, offer.fitting, offer.own, offer.carrier.target_rules)
        context |= {"source": source, "replacing": offer.replacing, "misfits": offer.misfits[:MOST_LISTED]}
        context["more_misfits"] = len(offer.misfits[MOST_LISTED:])
    return _dialog(request, "library/elsewhere.html", context)


@require_POST
@gm_page
@shows_refusals
def copy_from_elsewhere(request: HttpRequest, campaign: Campaign, source: int) -> HttpResponse:
    """The ticked entries or, with none ticked, all of that campaign's own, as one command."""
    source_campaign = get_object_or_404(campaigns_of(signed_in(request)), pk=source)
    offer = _offer(source_campaign, engine.load(campaign))
    if "entry" in request.POST:
        chosen = _ticked(request.POST, offer.fitting)
    else:
        chosen = offer.own
    if not chosen:
        raise invalid("There is nothing to copy that this library doesn't have.")
    outcome = act(request, campaign, offer.carrier.command(chosen.values()))
    return done(request, outcome, f"Copied {words.count(len(chosen), 'entry', 'entries')} from {source_campaign.name}.")


@dataclass
class Offer:
    """What one campaign could give another."""

    carrier: Carrier
    fitting: Entries
    own: Entries  # those of them that its GM made, and that would replace nothing of this GM's making
    replacing: set[int]  # the numbers of those whose name this library has
    misfits: list[tuple[LibraryEntry, str]]  # the GM's own that these rules refuse, each with the reason


def _offer(source: Campaign, game: Game) -> Offer:
    source_rules = RULE_SETS[source.rules]
    held = shelves.read(source)
    carrier = Carrier(held, source_rules, game)
    their_own = own_entries(held, source_rules)
    our_own = {key_of(entry) for entry in own_entries(shelves.of_game(game), game.rules).values()}

    offer = Offer(carrier, {}, {}, set(), [])
    for number, entry in _in_use(held).items():
        namesake = carrier.in_target.get(key_of(entry))
        if namesake == entry:
            continue
        reason = carrier.why_not(entry)
        if reason:
            if number in their_own:
                offer.misfits.append((entry, reason))
            continue
        offer.fitting[number] = entry
        if namesake:
            offer.replacing.add(number)
        if number in their_own and key_of(entry) not in our_own:
            offer.own[number] = entry
    return offer


def _picker(asked: QueryDict, offered: Entries, own: Entries, rules: RuleSet) -> dict[str, Any]:
    """The lines of a list to tick. What is ticked stays in sight whatever is searched for, and the GM's own lead."""
    query = asked.get("q", "")
    ticked = _ticked(asked, offered)
    found = [number for number in search.matching(offered, query, rules) if number not in ticked]
    found.sort(key=lambda number: number not in own)
    listed = [*ticked, *found[:MOST_LISTED]]
    return {
        "query": query,
        "lines": [(number, offered[number], number in ticked) for number in listed],
        "unlisted": len(found[MOST_LISTED:]),
        "own_count": len(own),
    }


def _ticked(asked: QueryDict, offered: Entries) -> Entries:
    numbers = set(asked.getlist("entry"))
    return {number: entry for number, entry in offered.items() if str(number) in numbers}


def _in_use(held: Entries) -> Entries:
    return {number: entry for number, entry in held.items() if not entry.retired}


def _dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The whole dialog or, as the GM searches, only its list."""
    if request.headers.get("HX-Target") == "found":
        template += "#found"
    return render(request, template, context)
