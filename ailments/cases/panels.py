"""The ongoing exposures, as the pages of cases and groups list them."""

from typing import Any

from ailments.cases import census
from campaigns.models import Campaign
from patients.page_parts.fragments import values
from patients.wording import words
from rules.game import Game
from rules.time import calendar
from rules.values.fields import listed

MOST_NAMED = 4


def exposures(campaign: Campaign, game: Game, group: str = "") -> list[dict[str, Any]]:
    return [_exposure(game, exposure) for exposure in census.exposures(campaign, group)]


def _exposure(game: Game, exposure: census.Exposure) -> dict[str, Any]:
    ailment, names = game.library.ailments[exposure.ailment].name, exposure.names
    end = {"do": "end_exposure", "ailment": ailment, "vector": exposure.vector or None}
    whom: dict[str, Any] = {"patients": names}
    if exposure.group:
        whom = {"group": exposure.group}
    who = listed(names)
    if len(names) > MOST_NAMED:
        who = words.count(len(names), "character")
    next_roll = ""
    if exposure.due >= game.time:  # a timer in the past is that of someone on the bench
        next_roll = calendar.moment(game.settings, exposure.due, game.time)
    return {
        "ailment": ailment,
        "vector": exposure.vector,
        "group": exposure.group,
        "who": who,
        "next": next_roll,
        "end": values(end | whom),
    }
