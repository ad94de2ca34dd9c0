"""What can be said of a journey before it starts: when it ends, who runs out, and what is scheduled on the way."""

from collections import defaultdict
from typing import Any
from urllib.parse import urlencode

from patients.journeys.forms import stock_name
from patients.wording import words
from rules.clock import journeys
from rules.game import Game
from rules.odds.copies import trial
from rules.time import calendar
from rules.underway import Journey
from rules.values.fields import listed
from rules.values.names import name_key

MOST_NAMED = 6


def ahead(game: Game, journey: Journey) -> dict[str, Any]:
    arrives = journeys.arrival(game, journey)
    due = [item for item in game.library.scheduled.values() if item.next <= arrives]
    due.sort(key=lambda item: item.next)
    return {
        "arrives": calendar.moment(game.settings, arrives),
        "has_a_cost": bool(journey.cost),
        "shortages": _shortages(game, journey),
        "nursing": _nursing_left_behind(game, journey),
        "on_the_way": [f"{item.gist} ({calendar.moment(game.settings, item.next)})" for item in due[:MOST_NAMED]],
        "more_on_the_way": max(0, len(due) - MOST_NAMED),
    }


def _nursing_left_behind(game: Game, journey: Journey) -> list[dict[str, str]]:
    """Standing orders know nothing of places, so those for a group that stays behind would go on from the road."""
    travellers = journeys.travellers(game, journey)
    on_the_road = {name_key(group) for traveller in travellers for group in traveller.groups}
    left = []
    for healer in travellers:
        for group in dict.fromkeys(order.group for order in healer.orders):
            if name_key(group) not in on_the_road:
                left.append({"healer": healer.name, "group": group, "query": urlencode({"name": group})})
    return left


def _shortages(game: Game, journey: Journey) -> list[str]:
    """A sentence for each set of travellers who run out of the same things on the same day."""
    # Those who stay behind are copied too, as they may share their SUP.
    copy = trial(game, game.cast.principals(), 0)
    short: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for number, day in journeys.first_hungry_days(copy, journey).items():
        traveller = copy.cast.at_hand[number]
        lacks = [name for name, amount in journey.cost.items() if journeys.holding(copy, traveller, name) < amount]
        short[day, listed(map(stock_name, lacks))].append(traveller.name)
    return [_shortage(names, what, day, journey.days) for (day, what), names in sorted(short.items())]


def _shortage(names: list[str], what: str, day: int, days: int) -> str:
    who = listed(names)
    if len(names) > MOST_NAMED:
        who = words.count(len(names), "traveller")
    when = f"after {words.count(day - 1, 'day')}"
    if day == 1:
        when = "before the first night"
    without = words.count(days - day + 1, "day")
    if len(names) == 1:
        return f"{who} runs out of {what} {when}, and goes {without} without."
    return f"{who} run out of {what} {when}, and go {without} without."
