"""Closes the requests that a command has met or made pointless.

The asker sees a request go, so that depends only on what they may know.
"""

from typing import Any

from campaigns.models import Campaign
from patients.models.players import ENTRY, PlayerRequest
from patients.player import asking, offers, projection
from patients.player.knowledge import Knowledge
from rules import events as e
from rules.care.on_cases import CaseAction
from rules.care.on_oneself import OwnAction
from rules.game import Game
from rules.state import Character


def after_a_command(campaign: Campaign, game: Game, **_: Any) -> None:
    if over := [one.pk for one in asking.at_the_table(campaign.pk) if _is_over(game, one)]:
        PlayerRequest.objects.filter(pk__in=over).delete()


def _is_over(game: Game, request: PlayerRequest) -> bool:
    if not (asker := game.cast.get(request.asker)):
        return True
    if asker.dead and not isinstance(game.rules.actions.get(request.action), OwnAction):
        return True
    known = Knowledge(game, asker)
    if not (patient := known.people.get(request.patient)) or patient.benched:
        return True
    if request.declined or request.action == ENTRY:
        return False
    if request.action and game.rules.actions[request.action].takes_no_patient:
        tried = (event for event in game.events if isinstance(event, e.Treated))
        return any((event.action, event.who.number) == (request.action, asker.number) for event in tried)
    about = [event for event in game.events if any(tag.number == patient.number for tag in event.people())]
    if request.action and not offers.is_offered(known, patient, request.action, request.subject):
        return True
    if any(_meets(known, request, event) for event in about):
        return True
    is_for_a_healer = request.action == offers.A_HEALER.action
    return is_for_a_healer and any(isinstance(event, e.Healed) for event in about) and _looks_well(known, patient)


def _meets(known: Knowledge, request: PlayerRequest, event: e.Event) -> bool:
    if not isinstance(event, e.TreatmentBegan | e.Treated):
        return False
    if all(tag.number != request.patient for tag in event.patients):
        return False
    action = known.game.rules.actions[event.action]
    if request.action == offers.A_HEALER.action:
        return not action.studies
    if event.action != request.action:
        return False
    if request.subject and event.subject != action.subject(known.game, action.aimed_at(request.subject)):
        return False
    if event.who.number == request.asker or action.during:
        return True
    # Another's try counts if it leaves a cooldown for all. On a case, it would tell that there is one.
    return isinstance(event, e.Treated) and _is_closed_to_all(known, request)


def _is_closed_to_all(known: Knowledge, request: PlayerRequest) -> bool:
    if isinstance(known.game.rules.actions[request.action], CaseAction):
        return False
    return any(
        held.action == request.action and held.everyone for held in known.cooldowns(known.people[request.patient])
    )


def _looks_well(known: Knowledge, patient: Character) -> bool:
    sheet = projection.sheet(known, patient)
    troubles = ("symptoms", "bleeding", "ailments", "exhaustion", "wound_penalties")
    return sheet.get("word") == "unhurt" and not any(sheet.get(name) for name in troubles)
