"""Runs commands on stored campaigns. Nothing else writes the state of a game."""

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import quotas
from campaigns.models import Campaign, Member, secret_seed
from patients.engine import entries, sql
from patients.engine.real_dice import run_or_wait
from patients.engine.running import Outcome, load, run
from patients.engine.store import Store
from rules.starter import new_game

__all__ = ["Outcome", "create", "load", "run", "run_or_wait"]


@transaction.atomic
def create(owner: User, name: str, rules: str, seed: str | None = None, command_id: str = "") -> Campaign:
    """A new campaign with the starting library, which is no step to undo. A repeated `command_id` makes one."""
    already_made = entries.made_by(owner, command_id)
    if already_made:
        return already_made
    quotas.check_new_campaign(owner)
    if seed is None:
        seed = secret_seed()
    campaign = Campaign.objects.create(name=name, rules=rules, seed=seed)
    Member.objects.create(campaign=campaign, user=owner, owner=True)
    entries.remember_id(campaign, command_id)
    store = Store(campaign, for_writing=True)
    start = new_game(store.game.rules, campaign.seed)
    store.game.library, store.game.next_number = start.library, start.next_number
    with sql.held_back() as writes:
        store.save()
    sql.write(writes)
    campaign.size = sql.size_of(writes)
    campaign.save(update_fields=["next_number", "size"])
    return campaign
