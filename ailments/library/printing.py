"""Cards and sheets made for paper. Only an entry's own card holds secrets: the others are for handing to players."""

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from ailments.library import healers_sheet, shelves
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import is_local_only, signed_in
from patients import engine
from patients.player import links
from patients.reference.own_numbers import changed_settings
from patients.wording.forms import presenter_of
from rules.library import BaseAilment
from rules.rule_sets import RULE_SETS


@gm_page
def entry(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    held = shelves.read(campaign)
    shown = shelves.find(held, number)
    specifics = shelves.specifics_against(shown, held)
    context = {"campaign": campaign, "number": number, "entry": shown, "specifics": specifics}
    return render(request, "library/print/entry.html", context)


@gm_page
def symptom_cards(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """A card for each turn that its symptoms take, to be handed over one at a time. None has anything but symptoms."""
    ailment = shelves.find(shelves.read(campaign), number)
    if not isinstance(ailment, BaseAilment):
        raise Http404
    steps = presenter_of(ailment).steps(RULE_SETS[campaign.rules])
    in_turn = [", ".join(ailment.symptoms), *(step.symptoms for step in steps)]
    cards = list(dict.fromkeys(filter(None, in_turn)))
    return render(request, "library/print/symptoms.html", {"campaign": campaign, "number": number, "cards": cards})


@gm_page
def healers_reference(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    context = {
        "campaign": campaign,
        "rules": game.rules,
        "settings": game.settings,
        "treatments": healers_sheet.treatments(game),
        "remedies": healers_sheet.held_remedies(game),
        "house_rules": changed_settings(game.settings, game.rules),
    }
    return render(request, "library/print/reference.html", context)


@require_POST
@gm_page
def players_codes(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Each player character's QR code. It is a POST, since it makes the links and notes that this GM saw them."""
    codes = []
    for hero in engine.load(campaign).cast.party():
        address = links.address(request, links.show_to(signed_in(request), campaign, hero.number))
        code = segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff", title=f"{hero.name}'s code")
        codes.append((hero.name, mark_safe(code), address))
    context = {"campaign": campaign, "codes": codes, "local_only": is_local_only(request)}
    return render(request, "library/print/codes.html", context)
