"""Fills a database through the engine, much sooner than requests could. It runs in the server's own shell."""

import json
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from benchmarks import games
from campaigns.models import Campaign
from patients import engine
from patients.engine import records, sql
from patients.models import Entry, Record
from patients.player import links


@transaction.atomic
def campaigns(user_id: int, count: int) -> None:
    """Prints each campaign's id, and its players' tokens."""
    owner = User.objects.get(pk=user_id)
    for number in range(count):
        campaign = engine.create(owner, f"Table {number}", "standard", str(number))
        for command in games.sick_party():
            game = engine.run(campaign.pk, command).game
        print(campaign.pk, *(links.token_for(campaign, hero.number) for hero in game.cast.party()))


@transaction.atomic
def play(campaign_id: int, file: str) -> None:
    """Runs the commands in a JSON file."""
    for command in json.loads(Path(file).read_text()):
        engine.run(campaign_id, command)


@transaction.atomic
def journal(campaign_id: int, entries: int) -> None:
    """Wounds and their healing, which leave the party as it was. One round of the party is played, and copied."""
    first = Campaign.objects.get(pk=campaign_id).head
    for turn in range(length := 2 * len(games.PARTY)):
        engine.run(campaign_id, games.wound(turn // 2) | {"do": "heal" if turn % 2 else "damage"})
    played = Entry.objects.filter(campaign_id=campaign_id, number__gt=first)
    rows, held = list(played.values()), list(Record.objects.filter(entry__in=played).values_list(*records.COLUMNS))
    shifts = range(length, entries, length)
    copies = [row | {"id": row["id"] + shift, "number": row["number"] + shift} for shift in shifts for row in rows]
    sql.insert(Entry, tuple(rows[0]), [tuple(row.values()) for row in copies])
    sql.insert(Record, records.COLUMNS, [(entry + shift, *rest) for shift in shifts for entry, *rest in held])
    Campaign.objects.filter(pk=campaign_id).update(head=first + length + len(copies))


def newest_number(campaign_id: int) -> None:
    """Prints it."""
    print(Campaign.objects.get(pk=campaign_id).next_number - 1)
