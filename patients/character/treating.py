"""The Treat tab, and one of its lines again after the GM has changed how it is done."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import posted_command, shows_refusals
from patients.character.ailment_forms import LoreForm
from patients.page_parts import body_clues
from patients.page_parts.addresses import numbered
from patients.page_parts.fragments import url
from patients.page_parts.pickers import Picker
from patients.treat import hints, listing, options, outbreaks
from patients.treat.offer import Offer
from rules import commands
from rules.care import advice
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character


def context(campaign: Campaign, game: Game, patient: Character, asked: QueryDict) -> dict[str, Any]:
    """`asked` may name a `healer`, and the `patients` whose rows were ticked when the dialog opened."""
    helpers = options.helpers(game)
    healer = None
    for helper in helpers:
        if helper.name == asked.get("healer"):
            healer = helper
    names = asked.getlist("patients")
    ticked = [character for character in game.cast.principals() if character.name in names]
    lines = listing.listing(game, patient, ticked, healer)

    slow_healing = None
    heals = any(offer.visit.action.heals for offer in (*lines.in_sight, *lines.folded))
    if not heals and patient.status != "dying":
        slow_healing = hints.slow_healing(game, patient)
    clues = None
    if patient.clues:
        clues = body_clues.render(campaign.pk, game, patient)
    return {
        "campaign": campaign,
        "character": patient,
        "clues": clues,
        "address": url("character", campaign.pk, patient.number),
        "rules": game.rules,
        "helpers": [helper.name for helper in helpers],
        "healer": healer,
        "is_fresh": "healer" not in asked,  # or else the focus stays in the healer picker
        "ticked": names,
        "choices": urlencode({"healer": healer.name if healer else "", "patients": names}, doseq=True),
        "listing": lines,
        "exhaustion": options.for_exhaustion(game, patient, healer),
        "doses": outbreaks.doses(game, patient, healer),
        "mistakes": hints.mistakes(game, patient),
        "slow_healing": slow_healing,
        "has_lore": LoreForm.is_offered(game, patient),
        "has_remedies": bool(game.remedies),
    }


def any_remedy(game: Game, patient: Character, chosen: str) -> dict[str, Any]:
    """Any remedy of the library, which the GM applies with no user."""
    form = forms.Form(initial={"remedy": chosen}, label_suffix="")
    picker = Picker(game, "remedies", chosen, label="Apply any remedy", widget=forms.Select({"autofocus": True}))
    form.fields["remedy"] = picker
    offers = []
    if picker.valid_value(chosen):
        offers = options.by_the_gm(game, patient, game.remedy_number(chosen))
    return {"field": form["remedy"], "offers": offers}


@gm_page
@require_safe
@shows_refusals
def offer(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """One line of this character's dialog. `was_healer` and `was_command` are from before the change."""
    game = engine.load(campaign)
    patient = numbered(game, number)
    fields = posted_command(request.GET)
    fields.pop("override", None)
    is_lead = bool(fields.pop("is_lead", False))
    stock = fields.pop("stock", None)  # another rank or healer may not have it
    is_another_form = fields.pop("was_command", "") not in ("", request.GET.get("command"))
    is_another_healer = fields.pop("was_healer", "") != fields.get("healer", "")
    if is_another_form:
        fields.pop("rank", None)
    command = commands.parse(fields)
    if not isinstance(command, HealersCommand):
        raise invalid("That is not a treatment.")

    visit = command.visit(game)
    if is_another_form:
        option = _for_another_form(visit)
    elif is_another_healer:
        option = _for_another_healer(visit)
    else:
        use = RemedyUse.of(visit)
        if use and stock in use.stocks:
            visit = visit.but(stock=stock)
        option = advice.weigh(visit)
    line = Offer(option, fields, listing.forms_of(game, patient, option.visit.treatment))
    shown = {"campaign": campaign, "character": patient, "rules": game.rules, "offer": line}
    return render(request, "table/offer.html", shown | {"is_lead": is_lead})


def _for_another_form(visit: Visit) -> advice.Option:
    """Another size of potion may be in someone else's pack."""
    option = None
    if visit.action.is_held and not visit.treatment.by_the_gm:
        option = options.weighed(visit.game, visit.patient, visit.treatment)
    return option or advice.suggested_way(visit)


def _for_another_healer(visit: Visit) -> advice.Option:
    """They may take fewer patients, and hold other ranks."""
    patients = visit.patients[: visit.action.most_patients(visit) or 1]
    return advice.suggested_rank(visit.on(patients).but(rank=None))
