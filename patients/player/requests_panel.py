"""The dashboard's side: players' requests, each with the ways to grant it, and Hold."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.gm import options
from patients.gm.fragments import html, url, values
from patients.models import PlayerRequest
from patients.player import asking
from rules.care import advice
from rules.care.on_cases import CaseAction
from rules.game import Game
from rules.state import Character, Treatment

HEALERS_SUGGESTED = 3


class Way(NamedTuple):
    button: str
    note: str
    command: str  # empty if the rules refuse it


class Request(NamedTuple):
    id: int
    asker: str
    patient: str
    label: str
    ways: tuple[Way, ...]
    grant_url: str
    decline_url: str
    close_url: str
    treat_url: str


class Panel(NamedTuple):
    held: bool
    hold_url: str
    requests: tuple[Request, ...]


def render(campaign: Campaign, game: Game) -> SafeString:
    """Nothing at a table where no player has a link."""
    if not (campaign.held or campaign.player_links.exists()):
        return mark_safe("")
    waiting = PlayerRequest.objects.filter(campaign=campaign, declined=False).order_by("id")
    requests = tuple(request for asked in waiting if (request := _request(campaign.pk, game, asked)))
    return html("players/panel.html", Panel(campaign.held, url("hold", campaign.pk), requests))


def _request(campaign_id: int, game: Game, asked: PlayerRequest) -> Request | None:
    number, action, subject = asked.pk, asked.action, asked.subject
    if not ((asker := game.cast.get(asked.asker)) and (patient := game.cast.get(asked.patient))):
        return None
    if by_anyone := not action or bool(game.rules.actions[action].during):
        found = _rest_care(game, patient) if action else _healers(game, patient)
    else:
        found = _options(game, asker, patient, action, subject)
    ways = tuple(_way(option, names_the_healer=by_anyone) for option in found)
    grant, decline, close = (url(f"{answer}-request", campaign_id, number) for answer in ("grant", "decline", "close"))
    treat = url("character", campaign_id, patient.number)
    return Request(number, asker.name, patient.name, asked.worded(patient.name), ways, grant, decline, close, treat)


def _options(game: Game, healer: Character, patient: Character, name: str, subject: int) -> list[advice.Option]:
    action, subjects = game.rules.actions[name], [subject]
    if isinstance(action, CaseAction):
        treatable = (case.ailment for case in patient.cases if action.takes(game.ailment(case)))
        subjects = [ailment for ailment in treatable if subject in (0, ailment)]
    elif subject and subject not in game.library.powers:
        return []
    found = [asking.best_way(game, healer, patient, name, one) for one in subjects]
    if "skill" in action.asks and healer.spiritual_awareness and game.rules.has("spiritual_awareness"):
        visit = found[0].visit
        found.append(advice.weigh(replace(visit, treatment=replace(visit.treatment, skill="spiritual_awareness"))))
    return found


def _healers(game: Game, patient: Character) -> list[advice.Option]:
    able = (offer.option for offer in options.offers(game, patient) if not offer.option.refusal)
    return [*list(able)[:HEALERS_SUGGESTED], *(option for option in _rest_care(game, patient) if not option.refusal)]


def _rest_care(game: Game, patient: Character) -> list[advice.Option]:
    if not (action := advice.rest_care(game, patient)):
        return []
    return [advice.best_healer(game, options.healers(game) or [patient], patient, Treatment(action.name))]


def _way(option: advice.Option, names_the_healer: bool) -> Way:
    offer, treatment, refusal = options.Offer(option, {}), option.visit.treatment, option.refusal
    notes = [f"{option.visit.healer.name}'s {offer.label}"] if names_the_healer else []
    notes += [offer.subject] if treatment.ailment else []
    notes += ["with Spiritual Awareness"] if treatment.skill != "medicine" else []
    notes += [refusal.message] if refusal else [f"DC {treatment.dc}" if treatment.dc else "", offer.chance, offer.takes]
    command = values(asking.command(option)) if option.overridable or not refusal else ""
    return Way("Override" if refusal else "Grant", " · ".join(filter(None, notes)), command)
