"""The strip that says why the clock has stopped: a note that has come due, or a journey that has halted."""

from django.template.loader import render_to_string

from campaigns.models import Campaign
from patients.engine import documents
from patients.journal import reading
from patients.page_parts.fragments import values
from rules.events import ScheduleCame
from rules.game import Game
from rules.time.durations import spoken

MOST_NOTES = 6
_WHY = {"dying": "A hero fell.", "worse": "A traveller is worse.", "asked": "It stopped before a roll."}


def render(campaign: Campaign, game: Game, last: reading.Stored | None) -> str:
    journey, halt = game.underway.journey, last.halt if last else ""
    notes = _notes(campaign, last) if last and halt == "note" else []
    if not (notes or journey):
        return ""
    context = {
        "campaign": campaign,
        "notes": notes[:MOST_NOTES],
        "more_notes": len(notes[MOST_NOTES:]),
        "journey": journey,
        "why": _WHY.get(halt, ""),
        "in_danger": any(one.status == "dying" for one in game.cast.party()),
    }
    if last and last.remaining and not journey:
        context |= {
            "remaining": spoken(last.remaining),
            "go_on": values({"do": "advance", "by": f"{last.remaining} seconds"}),
        }
    return render_to_string("journeys/halted.html", context)


def _notes(campaign: Campaign, entry: reading.Stored) -> list[ScheduleCame]:
    stored = (event for event in reading.all_events(campaign.pk, entry.number, 0) if event[1] == ScheduleCame.kind)
    return [event for _, event in documents.placed(stored) if isinstance(event, ScheduleCame) and event.note]
