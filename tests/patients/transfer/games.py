"""Campaigns to export, and what is compared after a restore."""

from contextlib import suppress

import msgspec

from patients import engine
from patients.transfer.exporting import export
from rules.refusal import Refusal
from tests.rules import random_games

BLIGHT = "Zyxwort Blight"


def played(user, rules, commands):
    campaign = engine.create(user, "The Fen Road", rules, "1")
    for fields in [*random_games.opening(rules), *commands]:
        with suppress(Refusal):
            engine.run(campaign.pk, fields)
    campaign.refresh_from_db()
    return campaign


def busy_campaign(user):
    """A treatment, an order and an exposure are running, and one command waits for redo."""
    commands = [
        {"do": "change_settings", "settings": {"calendar": "gregorian", "start_date": "1400-02-27"}},
        {"do": "expose", "group": "Villager", "ailment": BLIGHT, "ongoing": True},
        {"do": "add_order", "healer": "Oda", "action": "diagnose", "group": "Villager"},
        {"do": "advance", "by": "12 hours", "through": True},
        {"do": "remove_character", "patient": "Quillon"},
        {"do": "infect", "patient": "Villager 1", "ailment": "Jorvath Fever"},
        {"do": "treat_wounds", "healer": "Mira", "patient": "Oda", "wait": False},
        {"do": "advance", "by": "1 hour", "through": True},
        {"do": "undo"},
    ]
    return played(user, "standard", commands)


def exported(campaign):
    campaign.refresh_from_db()
    with export(campaign) as file:
        return file.read()


def document(campaign):
    return msgspec.json.decode(exported(campaign))


def state(campaign):
    campaign.refresh_from_db()
    game = engine.load(campaign, everyone=True)
    return (
        game.time,
        game.dice.position,
        game.settings,
        game.library,
        game.underway,
        game.cast.everyone(),
        campaign.head,
    )
