"""An entry as a page to read, with what can be done with it."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from ailments.library import as_text, shelves
from ailments.library.layouts import POWER, layout_of
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, shows_refusals
from rules.game import Game
from rules.library import as_fields, mysteries, references
from rules.library.catalogue import Entries, LibraryEntry
from rules.values.names import name_key

MOST_RELATED = 30


@gm_page
def entry(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return page(request, campaign, engine.load(campaign), number)


def page(request: HttpRequest, campaign: Campaign, game: Game, number: int, part: str = "") -> HttpResponse:
    """`part` names a partial of the template, such as "#entry"."""
    held = shelves.of_game(game)
    shown = shelves.find(held, number)
    context: dict[str, Any] = {
        "campaign": campaign,
        "number": number,
        "entry": shown,
        "layout": layout_of(shown),
        "entry_json": as_json(shown),
        "related": _related(shown, held),
        "mystery": _ready_mystery(shown),
        "specifics": shelves.specifics_against(shown, held),
        "running": shelves.running_cases(campaign).get(number, 0),
        "holders": holders(game, number, shown),
    }
    return render(request, f"library/entry.html{part}", context)


@gm_page
def text(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """The dialog of Copy as text."""
    shown = shelves.find(shelves.read(campaign), number)
    return render(request, "library/as_text.html", {"entry": shown, "text": as_text.write_text(shown)})


@require_POST
@gm_page
@shows_refusals
def retire(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Retires an entry, or brings it back."""
    saved = shelves.find(shelves.read(campaign), number)
    noun = layout_of(saved).noun
    command = {"do": f"edit_{noun}", noun: saved.name, "retired": request.POST.get("retired") == "true"}
    return page(request, campaign, act(request, campaign, command).game, number, "#heading")


def as_json(shown: LibraryEntry) -> str:
    """An entry as the panel that tries it on the party takes it."""
    return msgspec.json.encode(as_fields(shown)).decode()


def holders(game: Game, number: int, shown: LibraryEntry) -> list[str]:
    """The player characters who hold this remedy or power, or bear this injury."""
    names = []
    for hero in game.cast.party():
        numbers = [held.remedy for held in hero.remedies] + [borne.injury for borne in hero.injuries]
        if number in numbers or (layout_of(shown) is POWER and shown.name in hero.powers):
            names.append(hero.name)
    return names


def _ready_mystery(shown: LibraryEntry) -> str:
    """The key of the ready mystery whose disease this is, or ""."""
    for key, mystery in mysteries.ready().items():
        if layout_of(shown).is_ailment and mystery.disease["name"] == shown.name:
            return key
    return ""


def _related(shown: LibraryEntry, held: Entries) -> list[tuple[int, LibraryEntry, str]]:
    """The ailments that it names and, for an ailment, the entries that name it. Each has its number and its sort."""
    named = {name_key(name) for name in references.named_by(shown)}
    own_name = name_key(shown.name)
    is_ailment = layout_of(shown).is_ailment
    related = []
    for number, other in held.items():
        layout = layout_of(other)
        is_named = bool(named) and layout.is_ailment and name_key(other.name) in named
        names_it = is_ailment and not other.retired and own_name in map(name_key, references.named_by(other))
        if is_named or names_it:
            related.append((number, other, layout.noun))
    return related[:MOST_RELATED]
