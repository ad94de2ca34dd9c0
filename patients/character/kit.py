"""A sheet's stocks, remedies and wards. A change leaves the dialog open, since counts are pressed in runs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, posted_command, shows_refusals
from patients.character.kit_forms import KIT_FORMS, KitForm
from patients.page_parts.addresses import numbered
from patients.page_parts.fragments import values
from patients.table import rows
from patients.wording import remedy_words, words
from rules.body import effects
from rules.care.visit import Visit
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Held, Stock, Treatment
from rules.time.durations import spoken

_RESTS = {"long_rest": "Refills at a long rest", "short_rest": "Refills at any rest"}


class StockLine(NamedTuple):
    name: str
    stock: Stock
    about: str
    less: str
    more: str
    remove: str


class Line(NamedTuple):
    name: str
    about: str
    remove: str


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def kit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    character = numbered(game, number)
    if request.method == "GET":
        return _shown(request, campaign, game, character)
    form = _posted_form(request, game, character)
    if form and not form.is_valid():
        return _shown(request, campaign, game, character, form)
    fields = posted_command(request.POST)
    if form:
        fields = form.command()
    try:
        outcome = act(request, campaign, fields)
    except Refusal as refusal:
        if not form:
            raise
        form.refuse(refusal)
        return _shown(request, campaign, game, character, form)

    response = _shown(request, campaign, outcome.game, numbered(outcome.game, number))
    response["X-Revision"] = outcome.campaign.revision
    trigger_client_event(response, "announce", {"value": outcome.label})
    return trigger_client_event(response, "changed")


def context(game: Game, character: Character, refused: KitForm | None = None) -> dict[str, Any]:
    """`refused` is a form that comes back with what was typed."""
    forms = []
    for kind in KIT_FORMS:
        if isinstance(refused, kind):
            form = refused
        else:
            form = kind(game, character)
        if form.is_offered or form is refused:
            forms.append(form)
    return {
        "character": character,
        "stocks": [_stock(game, character, name, stock) for name, stock in character.stocks.items()],
        "remedies": [_remedy(game, character, held) for held in character.remedies if not _is_loot(game, held)],
        "wards": list(_wards(game, character)),
        "kit_forms": forms,
    }


def _posted_form(request: HttpRequest, game: Game, character: Character) -> KitForm | None:
    """None for a button, which sends its command whole."""
    for kind in KIT_FORMS:
        if kind.do == request.POST.get("form"):
            return kind(game, character, request.POST)
    return None


def _shown(
    request: HttpRequest, campaign: Campaign, game: Game, character: Character, refused: KitForm | None = None
) -> HttpResponse:
    shown = context(game, character, refused) | {"campaign": campaign}
    if request.method == "POST":
        shown["fresh_row"] = rows.row(campaign.pk, game, character)
    return render(request, "table/kit.html", shown, status=422 if refused else 200)


def _is_loot(game: Game, held: Held) -> bool:
    """A remedy with a stock of its own name is one line."""
    return held.stock == game.remedy(held.remedy).name


def _stock(game: Game, character: Character, name: str, stock: Stock) -> StockLine:
    about = []
    for held in character.remedies:
        if held.stock == name and _is_loot(game, held):
            about.append(_does(game, character, held))
    if stock.refills:
        about.append(_RESTS.get(stock.refills) or f"1 back every {stock.refills}")
    if stock.due and not character.benched:
        about.append(f"the next in {spoken(stock.due - game.time)}")
    change = {"do": "change_stock", "patient": character.name, "stock": name}
    remove = values({"do": "remove_stock", "character": character.name, "stock": name})
    return StockLine(name, stock, " · ".join(about), values(change | {"by": -1}), values(change | {"by": 1}), remove)


def _remedy(game: Game, character: Character, held: Held) -> Line:
    remedy = game.remedy(held.remedy)
    name = remedy.name
    if remedy.has_ranks:
        name += f", {game.rules.sheet.spell_rank} {held.rank}"
    if not held.stock:
        price = "at will"
    elif held.cost == 1:
        price = f"from {held.stock}"
    else:
        price = f"costs {held.cost} of {held.stock}"
    take = {"do": "take_remedy", "character": character.name, "remedy": remedy.name, "rank": held.rank}
    return Line(name, f"{_does(game, character, held)} · {price}", values(take))


def _does(game: Game, character: Character, held: Held) -> str:
    """With their own rank, level and modifier in the dice."""
    remedy = game.remedy(held.remedy)
    healing = ""
    if remedy.heals and not character.dead:
        visit = Visit(game, character, [character], Treatment("use_remedy", power=held.remedy, held=held))
        change = visit.action.change(visit, character, "success")
        if change:
            healing = str(change.amount)
    return remedy_words.does(remedy, game.rules, healing)


def _wards(game: Game, character: Character) -> Iterator[Line]:
    for place, ward in enumerate(character.wards):
        ending = {"do": "end_ward", "patient": character.name, "place": place}
        yield Line(words.ward(ward), ward.source, values(ending))
    for effect in character.effects:
        if effect.ward:
            about = filter(None, (effect.ward.source, effects.what_ends(game, character, effect)))
            ending = {"do": "end_effect", "patient": character.name, "number": effect.number}
            yield Line(words.ward(effect.ward), " · ".join(about), values(ending))
