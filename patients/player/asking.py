"""A player's requests: making one, running it at once where the GM allows that, and the answer (K4)."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from campaigns import live
from campaigns.models import Campaign
from patients import engine
from patients.engine import entries, locking
from patients.engine.running import lock
from patients.models import PlayerRequest
from patients.player.knowledge import Knowledge
from patients.player.offers import Offer
from rules.care import advice
from rules.care.action import Visit
from rules.commands.healers import as_command
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character

MOST_REQUESTS = 5


def ask(campaign: Campaign, known: Knowledge, patient: Character, offer: Offer, command_id: str) -> bool:
    """Says whether it started at once. What the rules refuse goes to the GM, since their reason may be a secret.

    One that waits for real dice is a request too, in case the GM cancels the roll.
    """
    with transaction.atomic():
        lock(campaign.pk)
        may_run = known.game.settings.player_actions == "allow" and not offer.needs_the_gm
        outcome = _run(campaign, known, patient, offer, command_id) if may_run else None
        if outcome and (outcome.label or entries.has_run(campaign, command_id)):
            return True
        mine = PlayerRequest.objects.filter(campaign=campaign, asker=known.me.number)
        mine.filter(declined=True).delete()
        same = {"patient": patient.number, "action": offer.action, "subject": offer.subject}
        if mine.exclude(**same).count() >= MOST_REQUESTS:
            raise Refusal("too_many", f"The GM already has {MOST_REQUESTS} requests of yours. Withdraw one first.")
        mine.get_or_create({"label": offer.label}, campaign=campaign, asker=known.me.number, **same)
        live.announce(campaign.pk, campaign.revision)
    return outcome is not None


def of(campaign_id: int, asker: int, names: dict[str, str]) -> list[tuple[int, str, bool]]:
    """Each of a player's requests, as its id, its words and whether it was declined. `names` are the view's."""
    mine = PlayerRequest.objects.filter(campaign=campaign_id, asker=asker).order_by("id")
    return [(one.pk, one.worded(names.get(str(one.patient), "someone")), one.declined) for one in mine]


def withdraw(campaign: Campaign, asker: int, request_id: int) -> None:
    PlayerRequest.objects.filter(campaign=campaign, asker=asker, pk=request_id).delete()
    live.announce(campaign.pk, campaign.revision)


def decline(campaign: Campaign, request_id: int) -> None:
    PlayerRequest.objects.filter(campaign=campaign, pk=request_id).update(declined=True)
    live.announce(campaign.pk, campaign.revision)


def close(campaign: Campaign, request_id: int) -> None:
    """The GM has seen to it in another way."""
    PlayerRequest.objects.filter(campaign=campaign, pk=request_id).delete()
    live.announce(campaign.pk, campaign.revision)


@locking.atomic
def grant(campaign: Campaign, request_id: int, run: Callable[[], engine.Outcome]) -> engine.Outcome:
    """One that waits for real dice stays until it has run, so that cancelling the roll doesn't lose it."""
    lock(campaign.pk)  # so that two GMs can't both grant it
    waiting = PlayerRequest.objects.filter(campaign=campaign, pk=request_id, declined=False)
    if not waiting.exists():
        raise Refusal("stale", "That request has been withdrawn, or already answered.")
    if (outcome := run()).label:
        waiting.delete()
    return outcome


def best_way(game: Game, healer: Character, patient: Character, action: str, subject: int) -> advice.Option:
    return advice.suggested_way(Visit(game, healer, [patient], game.rules.actions[action].aimed_at(subject)))


def command(option: advice.Option) -> dict[str, Any]:
    """It only starts a treatment that takes time: the clock is the GM's."""
    return as_command(option.visit) | {"wait": False, "override": option.overridable}


def _run(
    campaign: Campaign, known: Knowledge, patient: Character, offer: Offer, command_id: str
) -> engine.Outcome | None:
    option = best_way(known.game, known.me, patient, offer.action, offer.subject)
    if option.refusal:
        return None
    try:
        return engine.run_or_wait(campaign.pk, command(option), command_id)
    except Refusal:
        return None
