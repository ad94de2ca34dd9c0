"""A sheet's remedies, stocks and wards. A change leaves the dialog open, since counts are pressed in runs."""

from collections.abc import Iterator
from typing import NamedTuple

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
from rules.care.action import Visit
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Held, Stock, Treatment
from rules.time.durations import spoken

_RESTS = {"long_rest": "Refills at a long rest", "short_rest": "Refills at any rest"}


class Counted(NamedTuple):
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
    if request.method == "GET":
        return _shown(request, campaign, game, number)
    kind = next((kind for kind in KIT_FORMS if kind.do == request.POST.get("form")), None)
    form = kind(game, numbered(game, number), request.POST) if kind else None
    if form and not form.is_valid():
        return _shown(request, campaign, game, number, form)
    try:
        outcome = act(request, campaign, form.command() if form else posted_command(request.POST))
    except Refusal as refusal:
        if not form:
            raise
        form.refuse(refusal)
        return _shown(request, campaign, game, number, form)
    response = _shown(request, campaign, outcome.game, number)
    response["X-Revision"] = outcome.campaign.revision
    trigger_client_event(response, "announce", {"value": outcome.label})
    return trigger_client_event(response, "changed")


def _shown(
    request: HttpRequest, campaign: Campaign, game: Game, number: int, refused: KitForm | None = None
) -> HttpResponse:
    one = numbered(game, number)
    forms = (refused if isinstance(refused, kind) else kind(game, one) for kind in KIT_FORMS)
    context = {
        "character": one,
        "stocks": [_counted(game, one, name, stock) for name, stock in one.stocks.items()],
        "remedies": [_remedy(game, one, held) for held in one.remedies if not _is_loot(game, held)],
        "wards": list(_wards(game, one)),
        "refused": refused,
        "forms": [form for form in forms if form.is_offered or form is refused],
    }
    if request.method == "POST":
        context["row"] = rows.row(campaign.pk, game, one)
    return render(request, "table/kit.html", context, status=422 if refused else 200)


def _is_loot(game: Game, held: Held) -> bool:
    """A remedy with a stock of its own name is one line."""
    return held.stock == game.remedy(held.remedy).name


def _counted(game: Game, one: Character, name: str, stock: Stock) -> Counted:
    about = [_does(game, one, held) for held in one.remedies if held.stock == name and _is_loot(game, held)]
    if stock.refills:
        about.append(_RESTS.get(stock.refills) or f"1 back every {stock.refills}")
    if stock.due and not one.benched:
        about.append(f"the next in {spoken(stock.due - game.time)}")
    change = {"do": "change_stock", "patient": one.name, "stock": name}
    remove = values({"do": "remove_stock", "character": one.name, "stock": name})
    return Counted(name, stock, " · ".join(about), values(change | {"by": -1}), values(change | {"by": 1}), remove)


def _remedy(game: Game, one: Character, held: Held) -> Line:
    remedy = game.remedy(held.remedy)
    name = f"{remedy.name}, {game.rules.sheet.spell_rank} {held.rank}" if remedy.has_ranks else remedy.name
    price = "at will"
    if held.stock:
        price = f"from {held.stock}" if held.cost == 1 else f"costs {held.cost} of {held.stock}"
    take = {"do": "take_remedy", "character": one.name, "remedy": remedy.name, "rank": held.rank}
    return Line(name, f"{_does(game, one, held)} · {price}", values(take))


def _does(game: Game, one: Character, held: Held) -> str:
    """With their own rank, level and modifier in the dice."""
    remedy, visit = game.remedy(held.remedy), Visit(game, one, [one], Treatment("use_remedy", power=held.remedy))
    visit.treatment.held = held
    change = visit.action.change(visit, one, "success") if remedy.heals and not one.dead else None
    return remedy_words.does(remedy, game.rules, str(change.amount) if change else "")


def _wards(game: Game, one: Character) -> Iterator[Line]:
    for place, ward in enumerate(one.wards):
        yield Line(words.ward(ward), ward.source, values({"do": "end_ward", "patient": one.name, "place": place}))
    for effect in one.effects:
        if effect.ward:
            about = " · ".join(filter(None, (effect.ward.source, f"{spoken(effect.until - game.time)} left")))
            ending = {"do": "end_effect", "patient": one.name, "number": effect.number}
            yield Line(words.ward(effect.ward), about, values(ending))
