"""Closes the requests that a command has met or made pointless.

The asker sees a request go, so that depends only on what they may know.
"""

from typing import Any

from campaigns.models import Campaign
from patients.models.players import ENTRY, PlayerRequest
from patients.player import asking, offers, projection
from patients.player.knowledge import Knowledge
from patients.player.work_offers import NURSING
from rules import events as e
from rules.care.on_cases import CaseAction
from rules.care.on_oneself import OwnAction
from rules.game import Game
from rules.state import Character

_TROUBLES = ("symptoms", "bleeding", "ailments", "exhaustion", "wound_penalties")


def after_a_command(campaign: Campaign, game: Game, **_: Any) -> None:
    over = [request.pk for request in asking.at_the_table(campaign.pk) if _is_over(game, request)]
    if over:
        PlayerRequest.objects.filter(pk__in=over).delete()


def _is_over(game: Game, request: PlayerRequest) -> bool:
    asker = game.cast.get(request.asker)
    action = game.rules.actions.get(request.action)
    if not asker or (asker.dead and not isinstance(action, OwnAction)):
        return True
    known = Knowledge(game, asker)
    if request.patient == asking.NO_PATIENT:
        return not request.declined and _the_asker_did_it(known, request)

    patient = known.people.get(request.patient)
    if not patient or patient.benched:
        return True
    if request.declined or request.action == ENTRY:
        return False
    if not action:
        return _has_had_a_healer(known, patient)
    if action.takes_no_patient:
        return _the_asker_did_it(known, request)
    if not offers.is_offered(known, patient, request.action, request.subject):
        return True
    return any(_meets(known, request, event) for event in _treatments_of(game, patient))


def _treatments_of(game: Game, patient: Character) -> list[e.OfTreatment]:
    """Those that this command began or finished."""
    found: list[e.OfTreatment] = []
    for event in game.events:
        if isinstance(event, e.TreatmentBegan | e.Treated) and any(
            tag.number == patient.number for tag in event.patients
        ):
            found.append(event)
    return found


def _the_asker_did_it(known: Knowledge, request: PlayerRequest) -> bool:
    """For a request with no patient to look at."""
    town = request.picks.get("group", "")
    for event in known.game.events:
        if isinstance(event, e.OrderChanged) and request.action == NURSING:
            if (event.who.number, event.group) == (request.asker, town):
                return True
        elif isinstance(event, e.TreatmentBegan | e.Treated):
            if (event.who.number, event.action) != (request.asker, request.action):
                continue
            # The examination of one of a town's people names only that one.
            is_there = event.group == town or known.game.rules.actions[event.action].diagnoses
            if is_there and _has_its_subject(known, request, event):
                return True
    return False


def _has_had_a_healer(known: Knowledge, patient: Character) -> bool:
    game = known.game
    if any(not game.rules.actions[event.action].studies for event in _treatments_of(game, patient)):
        return True
    was_healed = any(isinstance(event, e.Healed) and event.who.number == patient.number for event in game.events)
    return was_healed and _looks_well(known, patient)


def _meets(known: Knowledge, request: PlayerRequest, event: e.OfTreatment) -> bool:
    if event.action != request.action or not _has_its_subject(known, request, event):
        return False
    action = known.game.rules.actions[event.action]
    if event.who.number == request.asker or action.during:
        return True
    # Another's try counts if it leaves a cooldown for all. On a case, it would tell that there is one.
    if not isinstance(event, e.Treated) or isinstance(action, CaseAction):
        return False
    cooldowns = known.cooldowns(known.people[request.patient])
    return any(held.action == request.action and held.everyone for held in cooldowns)


def _has_its_subject(known: Knowledge, request: PlayerRequest, event: e.OfTreatment) -> bool:
    if not request.subject:
        return True
    game = known.game
    action = game.rules.actions[request.action]
    asked = action.aimed_at(request.subject)
    if isinstance(action, CaseAction):
        # The event has the true name of a case that they may have mistaken.
        for case in known.people[request.patient].cases:
            if known.belief(case) == request.subject:
                return event.subject == game.ailment(case).name
    return action.is_sound(game, asked) and event.subject == action.subject(game, asked)


def _looks_well(known: Knowledge, patient: Character) -> bool:
    sheet = projection.sheet(known, patient)
    return sheet.get("word") == "unhurt" and not any(sheet.get(trouble) for trouble in _TROUBLES)
