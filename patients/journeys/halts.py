"""The strip that says why the clock has stopped: a note that has come due, or a journey or Patch up that has halted."""

from typing import Any

from django.template.loader import render_to_string

from campaigns.models import Campaign
from patients.engine import documents
from patients.foresight.patching import how_it_halted
from patients.foresight.sickbed_choices import GOALS
from patients.journal import reading
from patients.page_parts.fragments import values
from patients.wording.sentences import sentence
from rules.events import ConditionChanged, Event, ScheduleCame, SymptomsChanged
from rules.game import Game
from rules.time.durations import spoken

MOST_NOTES = 6
MOST_WHO_ARE_WORSE = 3
_WHY = {
    "dying": "A hero fell.",
    "worse": "A traveller is worse.",
    "asked": "It stopped before a roll.",
    "rolls": "It has paused after a great many rolls.",
}


def render(campaign: Campaign, game: Game, last: reading.Stored | None) -> str:
    """Empty if nothing has halted."""
    context: dict[str, Any] = {}
    if game.underway.journey:
        context["journey"] = game.underway.journey
    if last and last.halt:
        context |= _about_the_halt(campaign, game, last)
    if not any(context.get(name) for name in ("journey", "notes", "patching")):
        return ""
    context["campaign"] = campaign
    context["in_danger"] = any(hero.status == "dying" for hero in game.cast.party())
    return render_to_string("journeys/halted.html", context)


def _about_the_halt(campaign: Campaign, game: Game, last: reading.Stored) -> dict[str, Any]:
    context: dict[str, Any] = {"why": _WHY.get(last.halt, "")}
    if last.halt == "worse":
        context["why"] = _who_is_worse(campaign, game, last) or context["why"]
    if last.halt == "note":
        notes = _notes(campaign, last)
        context["notes"] = notes[:MOST_NOTES]
        context["more_notes"] = len(notes[MOST_NOTES:])
    if last.remaining and not game.underway.journey:
        context["remaining"] = spoken(last.remaining)
        context["go_on"] = values({"do": "advance", "by": f"{last.remaining} seconds"})
    if last.halt != "gave_up" and not last.remaining:
        ended = how_it_halted(campaign, last.number)
        if ended and _is_anyone_left_to_treat(game):
            context["patching"] = GOALS[ended.goal]
    return context


def _who_is_worse(campaign: Campaign, game: Game, entry: reading.Stored) -> str:
    """The travellers' news at the instant of the halt."""
    journey = game.underway.journey
    if not journey:
        return ""
    stored = reading.every_event(campaign.pk, entry)
    kinds = (SymptomsChanged.kind, ConditionChanged.kind)
    news = []
    for _, event in documents.placed(raw for raw in stored if raw[1] in kinds):
        if event.time == entry.ended and _is_bad_news(event, journey.travellers):
            news.append(sentence(event))
    return " ".join(news[:MOST_WHO_ARE_WORSE])


def _is_bad_news(event: Event, travellers: list[int]) -> bool:
    match event:
        case SymptomsChanged(symptoms=[_, *_]):
            return event.who.number in travellers
        case ConditionChanged(condition="exhaustion" | "fatigued") if event.value:
            return event.who.number in travellers
    return False


def _is_anyone_left_to_treat(game: Game) -> bool:
    return game.rules.patching.is_needed(game, game.cast.in_play())


def _notes(campaign: Campaign, entry: reading.Stored) -> list[ScheduleCame]:
    stored = (event for event in reading.all_events(campaign.pk, entry.number, 0) if event[1] == ScheduleCame.kind)
    return [event for _, event in documents.placed(stored) if isinstance(event, ScheduleCame) and event.note]
