"""A campaign in mid-adventure, played from its rule set's own list of commands."""

import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from campaigns.models import Campaign
from patients import engine
from patients.table import alerts
from rules.game import Game
from rules.rule_sets import RULE_SETS
from rules.state import Character

SESSION_KEY = "demo_to_try"  # the demo whose things to try are open, and those things


class ThingToTry(NamedTuple):
    aim: str
    how: str


@transaction.atomic
def create(owner: User, rules: str) -> Campaign:
    campaign = engine.create(owner, "The Fen Road (demo)", rules)
    path = RULE_SETS[rules].demo
    if path:
        for command in tomllib.loads(path.read_text(encoding="utf-8"))["commands"]:
            engine.run(campaign.pk, command)
    return campaign


def offer_things_to_try(request: HttpRequest, campaign: Campaign) -> None:
    """They are read off the table as the demo left it, so that they name its own heroes and buttons."""
    things = islice(_suggestions(campaign.pk, engine.load(campaign)), 3)
    request.session[SESSION_KEY] = {"campaign": campaign.pk, "things": list(things)}


def still_to_try(request: HttpRequest, campaign: Campaign) -> list[ThingToTry]:
    """Until the GM closes them."""
    offered = request.session.get(SESSION_KEY)
    if not offered or offered["campaign"] != campaign.pk:
        return []
    return [ThingToTry(*thing) for thing in offered["things"]]


def _suggestions(campaign_id: int, game: Game) -> Iterator[ThingToTry]:
    heroes = [hero for hero in game.cast.party() if hero.in_play]
    for hero in heroes:
        buttons = [button for button in alerts.needs(campaign_id, game, hero).buttons if button.values]
        if not buttons:
            continue
        how = f"Press {buttons[0].text.partition(':')[0]} in the red strip."
        if hero.dying:
            yield ThingToTry(f"Save {hero.name}", how)
        elif hero.bleeds:
            yield ThingToTry(f"Stop {hero.name}'s bleeding", how)

    ill = [hero for hero in heroes if hero.cases]
    if ill:
        patient = min(ill, key=lambda hero: hero.cases[0].due or 0)
        how = f"Press Treat on {patient.name}'s row."
        if patient.ailment_damage:
            how += " Point at the stripes on the bar, too."
        yield ThingToTry(f"Treat {game.ailment(patient.cases[0]).name}", how)

    upright = [hero for hero in heroes if hero.wound_damage and hero.status == "alive"]
    potion = _a_potion(heroes)
    if upright and potion:
        patient = max(upright, key=lambda hero: hero.wound_damage)
        yield ThingToTry(f"Give {patient.name} a potion", f"Press Treat on that row, then Use beside {potion}.")
    yield ThingToTry("Let an hour pass", "Press 1 hour, and read Just now. Undo takes anything back.")
    yield ThingToTry("Deal a blow", "Type -7 in the field on any row, then Enter.")


def _a_potion(heroes: list[Character]) -> str:
    """The name of one that they carry, if any."""
    for hero in heroes:
        for name, stock in hero.stocks.items():
            if stock.left and re.search("potion|draught", name, re.IGNORECASE):
                return name
    return ""
