"""A player's requests: making one, running it at once where the GM allows that, and the answer (K4)."""

import secrets
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from campaigns import live
from campaigns.models import Campaign
from patients import engine
from patients.engine import entries, locking, sql
from patients.engine.running import StillWaiting, lock
from patients.models.players import ENTRY, PlayerRequest
from patients.player import granting, own_entries
from patients.player.knowledge import SOMEONE, Knowledge
from patients.player.offer import Offer
from patients.player.own_entries import OwnEntry
from rules.refusal import Refusal
from rules.state import Character

MOST_REQUESTS = 5
NO_PATIENT = 0  # as a request's patient, for brewing and for the care of a town


def ask(campaign: Campaign, known: Knowledge, patient: Character, offer: Offer, command_id: str) -> bool:
    """Says whether it started at once. What the rules refuse goes to the GM, since their reason may be a secret."""
    wanted = PlayerRequest(action=offer.action, subject=offer.subject, label=offer.label, picks=offer.picks)
    if offer.has_a_patient:
        wanted.patient = patient.number
    else:
        wanted.patient = NO_PATIENT
    command = None
    if known.game.settings.player_actions == "allow" and not offer.needs_the_gm:
        command = _command(known, wanted)
    return _run_or_ask(campaign, known, wanted, command, command_id)


def enter(campaign: Campaign, known: Knowledge, entry: OwnEntry, command_id: str) -> bool:
    """Says whether it counted at once."""
    command = own_entries.command(entry.fields, known.me.name, entry.name_field)
    if entry.is_theirs_to_decide:
        _run_now(campaign, command, command_id)
        return True
    # Two alike are two requests, unless one is the other sent again.
    if command_id:
        serial = zlib.crc32(command_id.encode())
    else:
        serial = secrets.randbits(32)
    wanted = PlayerRequest(patient=known.me.number, action=ENTRY, subject=serial, label=entry.label, picks=entry.fields)
    may_run = known.game.settings.player_entries == "allow"
    return _run_or_ask(campaign, known, wanted, command if may_run else None, command_id)


def at_the_table(campaign_id: int) -> list[PlayerRequest]:
    """The requests that wait for the GM, oldest first."""
    if not sql.has_any(PlayerRequest, campaign_id):
        return []
    return list(PlayerRequest.objects.filter(campaign=campaign_id).order_by("id"))


def of(campaign_id: int, asker: int, numbers: dict[str, int]) -> list[tuple[int, str, bool]]:
    """Each of a player's requests, as its id, its words and whether it was declined. `numbers` are the view's."""
    names = {number: name for name, number in numbers.items()}
    found = []
    for request in at_the_table(campaign_id):
        if request.asker == asker:
            found.append((request.pk, in_words(request, names.get(request.patient, SOMEONE)), request.declined))
    return found


def in_words(request: PlayerRequest, patient: str) -> str:
    if request.patient == NO_PATIENT:
        return request.label
    return request.worded(patient)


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
    outcome = run()
    # Nothing closes an entry when it has run, so it can't stay to be granted twice.
    if outcome.label or waiting.filter(action=ENTRY).exists():
        waiting.delete()
    return outcome


def _command(known: Knowledge, request: PlayerRequest) -> dict[str, Any] | None:
    """The command to run at once, or None if the GM must choose or override.

    A remedy is spent even where it can do nothing: its going to the GM would tell that something is amiss.
    """
    options = granting.options(known.game, known.me, known.people.get(request.patient), request)
    if len(options) != 1:
        return None
    if options[0].refusal and not granting.is_only_futile(options[0]):
        return None
    return granting.command(options[0])


def _run_now(campaign: Campaign, command: dict[str, Any], command_id: str) -> None:
    """It never becomes a request: the player would press again, and a later Grant would make it count twice."""
    try:
        engine.run_or_wait(campaign.pk, command, command_id)
    except StillWaiting:
        raise Refusal("busy", "The table is waiting for dice. Try again in a moment.") from None
    except Refusal:
        # The rules' own words are the GM's.
        raise Refusal("not_applicable", "That can't be done now.") from None


@locking.atomic
def _run_or_ask(
    campaign: Campaign, known: Knowledge, wanted: PlayerRequest, command: dict[str, Any] | None, command_id: str
) -> bool:
    """A treatment that waits for real dice is a request too, in case the GM cancels the roll."""
    lock(campaign.pk)
    outcome = None
    if command:
        with suppress(Refusal):
            outcome = engine.run_or_wait(campaign.pk, command, command_id)
    if outcome and (outcome.label or wanted.action == ENTRY or entries.has_run(campaign, command_id)):
        return True

    theirs = PlayerRequest.objects.filter(campaign=campaign, asker=known.me.number)
    theirs.filter(declined=True).delete()
    same: dict[str, Any] = {"patient": wanted.patient, "action": wanted.action, "subject": wanted.subject}
    if theirs.exclude(**same).count() >= MOST_REQUESTS:
        raise Refusal("too_many", f"The GM already has {MOST_REQUESTS} requests of yours. Withdraw one first.")
    details = {"label": wanted.label, "picks": wanted.picks}
    theirs.update_or_create(details, campaign=campaign, asker=known.me.number, **same)
    live.announce(campaign.pk, campaign.revision)
    return outcome is not None
