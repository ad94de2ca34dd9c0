"""The ongoing exposures, as the pages of cases and groups list them."""

from typing import Any

from ailments.cases import census
from campaigns.models import Campaign
from patients.page_parts.fragments import values
from patients.wording import words
from rules.game import Game
from rules.time import calendar
from rules.values.fields import listed

NAMED = 4


def exposures(campaign: Campaign, game: Game, group: str = "") -> list[dict[str, Any]]:
    return [_exposure(game, exposure) for exposure in census.exposures(campaign, group)]


def _exposure(game: Game, exposure: census.Exposure) -> dict[str, Any]:
    ailment, names = game.library.ailments[exposure.ailment].name, exposure.names
    whom = {"group": exposure.group} if exposure.group else {"patients": names}
    return {
        "ailment": ailment,
        "vector": exposure.vector,
        "group": exposure.group,
        "who": listed(names) if len(names) <= NAMED else words.count(len(names), "character"),
        # A timer in the past is that of someone on the bench.
        "next": calendar.moment(game.settings, exposure.due, game.time) if exposure.due >= game.time else "",
        "end": values({"do": "end_exposure", "ailment": ailment, "vector": exposure.vector or None, **whom}),
    }
