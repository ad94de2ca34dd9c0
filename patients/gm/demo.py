"""A party in mid-adventure: someone bleeding, someone poisoned, and someone with a fever that nobody has named."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.models import Campaign
from patients import engine

_TOOLS = ["healers_tools"]
_PARTY: dict[str, list[dict[str, Any]]] = {
    "standard": [
        {"name": "Mira", "max_health": 24, "medicine_ranks": 3, "medicine_bonus": 7, "sup": 6, "mental": 4},
        {"name": "Bram", "max_health": 38, "physical": 5, "fortitude": 5, "exhaustion": 1},
        {"name": "Wren", "max_health": 26, "fortitude": 2, "sup": 1},
        {"name": "Oswin", "max_health": 18, "medicine_ranks": 1, "medicine_bonus": 3, "sup": 2, "physical": 2},
    ],
    "pf2e": [
        {"name": "Mira", "max_health": 44, "level": 4, "medicine_ranks": 2, "medicine_bonus": 12, "fortitude": 8},
        {"name": "Bram", "max_health": 62, "level": 4, "constitution": 3, "fortitude": 11, "feats": ["diehard"]},
        {"name": "Wren", "max_health": 46, "level": 4, "constitution": 1, "fortitude": 7},
        {"name": "Oswin", "max_health": 36, "level": 4, "medicine_ranks": 1, "fortitude": 7, "lore_bonus": 10},
    ],
}
_MIRAS_FEATS = ["battle-medicine", "continual-recovery", "ward-medic", "assurance-medicine"]
_SLOW_SPREAD = {"Bubonic Plague:transmission": [{"hits": 1}] * 2}
_FEVER: dict[str, list[dict[str, Any]]] = {
    "standard": [
        {"do": "add_crowd", "name": "Fenfolk", "count": 30, "max_health": 8, "physical": 4},
        {"do": "infect", "patients": ["Oswin", "Fenfolk 1", "Fenfolk 2", "Fenfolk 3"], "ailment": "Bubonic Plague"},
        {"do": "expose", "group": "Fenfolk", "ailment": "Bubonic Plague", "ongoing": True, "dice": _SLOW_SPREAD},
        {
            "do": "advance",
            "by": "54 hours",
            "dice": {"Oswin:mortality": [{"hits": 3}] * 2, "Oswin:save": [{"hits": 1}] * 2, **_SLOW_SPREAD},
        },
    ],
    "pf2e": [
        {"do": "edit_character", "name": "Mira", "feats": _MIRAS_FEATS},
        {"do": "infect", "patient": "Oswin", "ailment": "Tallow Ague"},
        {"do": "advance", "by": "54 hours", "dice": {"Oswin:save": [8]}},
    ],
}
_AMBUSH: list[dict[str, Any]] = [
    {"do": "add_character", "name": "Reed Bandit", "max_health": 12, "npc": True},
    {"do": "damage", "patient": "Reed Bandit", "amount": 12, "cause": "Bram's axe"},
    {"do": "damage", "patient": "Wren", "amount": 4, "cause": "a snake's fangs"},
    {"do": "infect", "patient": "Wren", "ailment": "Fen Viper Bite", "dice": {"Wren:damage": [3]}},
    {"do": "damage", "patient": "Bram", "amount": 17, "cause": "a barbed spear"},
    {"do": "bleed", "patient": "Bram", "damage": "1d4"},
]
RULE_SETS = tuple(_PARTY)


@transaction.atomic
def create(owner: User, rules: str) -> Campaign:
    campaign = engine.create(owner, "The Fen Road (demo)", rules)
    party = [
        {"do": "add_character", "groups": ["Party"], "equipment": _TOOLS if "medicine_ranks" in sheet else [], **sheet}
        for sheet in _PARTY[rules]
    ]
    for command in (*party, *_FEVER[rules], *_AMBUSH):
        engine.run(campaign.pk, command)
    return campaign
