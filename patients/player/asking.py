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
from patients.engine.running import lock
from patients.models.players import ENTRY, PlayerRequest
from patients.player import own_entries, ways
from patients.player.knowledge import Knowledge
from patients.player.offer import Offer
from patients.player.own_entries import OwnEntry
from rules.refusal import Refusal
from rules.state import Character

MOST_REQUESTS = 5


def ask(campaign: Campaign, known: Knowledge, patient: Character, offer: Offer, command_id: str) -> bool:
    """Says whether it started at once. What the rules refuse goes to the GM, since their reason may be a secret."""
    may_run = known.game.settings.player_actions == "allow" and not offer.needs_the_gm
    wanted = PlayerRequest(
        patient=patient.number, action=offer.action, subject=offer.subject, label=offer.label, picks=offer.picks
    )
    return _run_or_ask(campaign, known, wanted, _command(known, patient, offer) if may_run else None, command_id)


def enter(campaign: Campaign, known: Knowledge, entry: OwnEntry, command_id: str) -> bool:
    """Says whether it counted at once. Two alike are two requests, unless one is the other sent again."""
    may_run = known.game.settings.player_entries == "allow" or entry.is_theirs_to_decide
    serial = zlib.crc32(command_id.encode()) if command_id else secrets.randbits(32)
    wanted = PlayerRequest(patient=known.me.number, action=ENTRY, subject=serial, label=entry.label, picks=entry.fields)
    fields = own_entries.command(entry.fields, known.me.name) if may_run else None
    return _run_or_ask(campaign, known, wanted, fields, command_id)


def at_the_table(campaign_id: int) -> list[PlayerRequest]:
    """Oldest first. Every click and every phone asks, and there are seldom any, so plain SQL looks first."""
    if not sql.rows(f"SELECT 1 FROM {sql.table(PlayerRequest)} WHERE campaign_id = %s LIMIT 1", campaign_id):
        return []
    return list(PlayerRequest.objects.filter(campaign=campaign_id).order_by("id"))


def of(campaign_id: int, asker: int, names: dict[str, str]) -> list[tuple[int, str, bool]]:
    """Each of a player's requests, as its id, its words and whether it was declined. `names` are the view's."""
    mine = (one for one in at_the_table(campaign_id) if one.asker == asker)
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
    # Nothing closes an entry when it has run, so it can't stay to be granted twice.
    if (outcome := run()).label or waiting.filter(action=ENTRY).exists():
        waiting.delete()
    return outcome


def _command(known: Knowledge, patient: Character, offer: Offer) -> dict[str, Any] | None:
    """A remedy is spent even where it can do nothing: its going to the GM would tell that something is amiss."""
    found = ways.of(known.game, known.me, patient, offer.action, offer.subject, offer.picks)
    if len(found) != 1 or (found[0].refusal and not ways.is_only_futile(found[0])):
        return None
    return ways.command(found[0])


@locking.atomic
def _run_or_ask(
    campaign: Campaign, known: Knowledge, wanted: PlayerRequest, fields: dict[str, Any] | None, command_id: str
) -> bool:
    """A treatment that waits for real dice is a request too, in case the GM cancels the roll."""
    lock(campaign.pk)
    outcome = None
    with suppress(Refusal):
        outcome = engine.run_or_wait(campaign.pk, fields, command_id) if fields else None
    if outcome and (outcome.label or wanted.action == ENTRY or entries.has_run(campaign, command_id)):
        return True
    mine = PlayerRequest.objects.filter(campaign=campaign, asker=known.me.number)
    mine.filter(declined=True).delete()
    same: dict[str, Any] = {"patient": wanted.patient, "action": wanted.action, "subject": wanted.subject}
    if mine.exclude(**same).count() >= MOST_REQUESTS:
        raise Refusal("too_many", f"The GM already has {MOST_REQUESTS} requests of yours. Withdraw one first.")
    told = {"label": wanted.label, "picks": wanted.picks}
    mine.update_or_create(told, campaign=campaign, asker=known.me.number, **same)
    live.announce(campaign.pk, campaign.revision)
    return outcome is not None
