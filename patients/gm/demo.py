"""A campaign in mid-adventure, played from its rule set's own list of commands."""

import tomllib

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.models import Campaign
from patients import engine
from rules.rule_sets import RULE_SETS


@transaction.atomic
def create(owner: User, rules: str) -> Campaign:
    campaign = engine.create(owner, "The Fen Road (demo)", rules)
    if path := RULE_SETS[rules].demo:
        for command in tomllib.loads(path.read_text(encoding="utf-8"))["commands"]:
            engine.run(campaign.pk, command)
    return campaign
