"""The dialogs for one character or for several."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog, posted_command, shows_refusals
from patients.character.ailment_forms import LoreForm
from patients.character.harm_forms import TABS
from patients.character.sheet_forms import CrowdForm, EditForm, SheetForm
from patients.page_parts.addresses import numbered
from patients.page_parts.fragments import url, values
from patients.table import labels, rows
from patients.treat import hints, options
from patients.wording import words
from patients.wording.findings import worded
from rules import commands
from rules.body import illness
from rules.body.modifiers import conditions_of
from rules.care import advice
from rules.commands.base import some
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

_USUAL_TABS = ("treat", "damage", "condition", "ailment", "prognosis", "correct")
_TABS_FOR_THE_DYING = ("treat", "damage", "correct")


@gm_page
def add_character(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    response = form_dialog(request, campaign, SheetForm(engine.load(campaign), posted(request)), "table/sheet.html")
    if "another" in request.POST and response.status_code != 422:
        trigger_client_event(response, "add-another", after="settle")
    return response


@gm_page
def add_crowd(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return form_dialog(request, campaign, CrowdForm(engine.load(campaign), posted(request)), "table/sheet.html")


@gm_page
def edit_character(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    return form_dialog(request, campaign, EditForm(game, numbered(game, number), posted(request)), "table/sheet.html")


@gm_page
def character(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Everything about one character. It opens on their treatments."""
    game = engine.load(campaign)
    one, tab = numbered(game, number), request.GET.get("tab", "treat")
    forms: dict[str, Any] = {name: form for name, form in TABS.items() if form.offered(game.rules) and not one.dead}
    actions = (action for action in game.rules.actions.values() if not action.is_off(game))
    if any(action.takes_no_patient for action in actions) and not one.dead:
        forms["lore"] = LoreForm
    tabs = {"treat": "Treat", **{name: form.tab for name, form in forms.items()}, "prognosis": "Prognosis"}
    tabs["kit"] = "Remedies"
    if game.remedies:
        tabs["remedy"] = "Apply a remedy"
    context: dict[str, Any] = {
        "campaign": campaign,
        "character": one,
        "rules": game.rules,
        "row": rows.row(campaign.pk, game, one),
        "symptoms": illness.all_symptoms(game, one.cases),
        "tab": tab,
        **_tabs(request.path, tabs | {"correct": "Correct"}, tab, one),
    }
    if tab in forms:
        form = forms[tab](game, [one.name], "", posted(request))
        return form_dialog(request, form=form, template="table/character.html", **context)
    if tab == "correct":
        context["endings"] = list(_endings(game, one))
    elif tab == "remedy" and game.remedies:
        context |= _any_remedy(request, game, one)
    elif tab not in ("prognosis", "kit"):
        context |= {"tab": "treat", **_treatments(request, game, one)}
        if "folded" in request.GET:
            return render(request, "table/treatments.html#folded", context)
    return render(request, "table/character.html", context)


@gm_page
@require_safe
@shows_refusals
def offer(request: HttpRequest, campaign: Campaign, healer: int) -> HttpResponse:
    """One treatment again, after the GM has changed how it is done. `healer` is who it had before, or 0 for the GM."""
    game, fields = engine.load(campaign), posted_command(request.GET)
    fields.pop("override", None)
    stock = fields.pop("stock", None)  # another rank or healer may not have it
    if not isinstance(command := commands.parse(fields), HealersCommand) or not command.names:
        raise invalid("That is not a treatment.")
    visit = command.visit(game)
    if (0 if visit.treatment.by_the_gm else visit.healer.number) == healer:
        if stock in visit.action.stocks(visit):
            visit.treatment.stock = stock
        option = advice.weigh(visit)
    else:
        visit.patients, visit.treatment.rank = visit.patients[: visit.action.most_patients(visit) or 1], None
        option = advice.suggested_rank(visit)
    context = {"campaign": campaign, "offer": options.Offer(option, fields), "rules": game.rules}
    return render(request, "table/offer.html", context)


@gm_page
def selection(request: HttpRequest, campaign: Campaign, tab: str = "damage") -> HttpResponse:
    """One command for several characters, or for a group."""
    game = engine.load(campaign)
    names, group, tab = request.GET.getlist("patients"), request.GET.get("group", ""), request.GET.get("tab", tab)
    forms = {name: form for name, form in TABS.items() if form.offered(game.rules)}
    if tab not in forms:
        raise Http404
    if tab == "rest" and not (names or group):
        names = [one.name for one in game.cast.party() if one.in_play]
    initial = {name: request.GET.get(name) for name in ("ailment", "healer", "exhausted")}
    names += [name for name in (initial["exhausted"], initial["healer"]) if name and name not in names]
    form = forms[tab](game, names, group, posted(request), initial=initial)
    whom = urlencode({"group": group} if group else {"patients": names}, doseq=True)
    tabs = [(name, kind.tab, f"{url('selection', campaign.pk)}?tab={name}&{whom}") for name, kind in forms.items()]
    title = group or some(names) or forms[tab].tab
    return form_dialog(request, campaign, form, "table/selection.html", tab=tab, tabs=tabs, title=title)


def _tabs(path: str, labels: dict[str, str], current: str, one: Character) -> dict[str, Any]:
    leading: tuple[str, ...] = _TABS_FOR_THE_DYING if one.status == "dying" else _USUAL_TABS
    leading += ("kit",) if one.stocks or one.remedies or one.wards else ()
    links = [(name, label, f"{path}?tab={name}") for name, label in labels.items()]
    return {
        "tabs": [link for link in links if link[0] in leading],
        "more_tabs": [link for link in links if link[0] not in leading],
        "more_is_open": current in labels and current not in leading,
    }


def _selected(request: HttpRequest, game: Game) -> list[Character]:
    """The rows that were ticked when the dialog opened."""
    names = request.GET.getlist("patients")
    return [one for one in game.cast.principals() if one.name in names]


def _any_remedy(request: HttpRequest, game: Game, one: Character) -> dict[str, Any]:
    shelf = {str(number): remedy.name for number, remedy in game.remedies.items() if not remedy.retired}
    chosen = request.GET.get("remedy", "")
    offers = options.by_the_gm(game, one, int(chosen)) if chosen in shelf else []
    return {"shelf": sorted(shelf.items(), key=lambda entry: entry[1].casefold()), "chosen": chosen, "offers": offers}


def _treatments(request: HttpRequest, game: Game, one: Character) -> dict[str, Any]:
    ranked = options.offers(game, one, _selected(request, game))
    folded = {offer.id: offer for offer in options.folded(ranked)}
    offers = [offer for offer in ranked if offer.id not in folded]
    context: dict[str, Any] = {"offers": offers, "exhaustion": options.for_exhaustion(game, one)}
    query = urlencode({"folded": 1, "patients": request.GET.getlist("patients")}, doseq=True)
    context |= {"folded": list(folded.values()), "folded_url": f"{request.path}?{query}"}
    context["findings"] = [worded(found) for found in one.findings]
    if one.status == "dying" and (urgent := [offer for offer in offers if offer.is_urgent]):
        context |= {"offers": urgent, "can_wait": [offer for offer in offers if not offer.is_urgent]}
    elif not any(offer.heals for offer in ranked):
        context["slow_healing"] = hints.slow_healing(game, one)
        context["best_healer"] = max(options.healers(game), key=game.rules.sheet.medicine_bonus, default=one)
    return context


def _endings(game: Game, one: Character) -> Iterator[tuple[str, str]]:
    """Each thing that is going on with a character, and the command that ends it."""
    patient = {"patient": one.name}
    cancel = values({"do": "cancel", "character": one.name})
    if one.treatment:
        yield game.rules.actions[one.treatment.action].label, cancel
    elif one.rest or one.bedtime is not None:
        yield "Resting" if one.rest else "Waiting to rest", cancel
    for bleed in one.bleeds:
        yield words.bleed(bleed.type, bleed.damage), values({"do": "end_bleed", "type": bleed.type, **patient})
    for do, held in (("end_case", one.cases), ("end_exposure", one.exposures)):
        for name in dict.fromkeys(game.library.ailments[item.ailment].name for item in held):
            yield name if do == "end_case" else f"Exposure to {name}", values({"do": do, "ailment": name, **patient})
    for name, value in conditions_of(game, one).items() if not one.dead else ():
        yield (
            labels.condition(game, name, value),
            values({"do": "set_condition", "condition": name, "value": 0, **patient}),
        )
    for effect in one.effects:
        if effect.kind != "condition":
            ending = {"do": "end_effect", "number": effect.number, **patient}
            yield words.effect(effect.kind, effect.condition, effect.value), values(ending)
    for place, ward in enumerate(one.wards):
        yield words.ward(ward), values({"do": "end_ward", "place": place, **patient})
