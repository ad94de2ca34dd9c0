"""A group's standing orders: who has them, why one is idle, and who could be given more."""

from itertools import groupby
from typing import Any

from ailments.cases import census
from campaigns.models import Campaign
from patients.page_parts.fragments import values
from rules.body import supplies
from rules.care import orders
from rules.care.action import TOOLS, unfit
from rules.commands.planning import USUAL_PER_DAY, orders_for
from rules.game import Game
from rules.state import Character, Order
from rules.time.durations import DAY

REASONS_SHOWN = 3
_WAITS = {
    "nobody_sick": "Nobody here is sick.",
    "no_sign": "Waits for a case to show.",
    "all_diagnosed": "Nothing new to diagnose.",
    "undiagnosed": "Waits for a diagnosis.",
    "tried": "Waits to try again.",
    "in_hand": "It is in hand.",
    "day_is_full": "Goes on tomorrow.",
}


def panel(campaign: Campaign, game: Game, group: str) -> dict[str, Any]:
    given = orders_for(game, group)
    sick = census.some_sick(campaign, group) if given else []
    able = game.cast.in_play()
    trained = [one for one in able if game.rules.sheet.knows_medicine(one)]
    return {
        "nurses": [
            _nurse(game, healer, [order for _, order in held], sick)
            for healer, held in groupby(given, lambda pair: pair[0])
        ],
        "healers": _candidates(game, trained),
        "anyone": sorted(able, key=lambda one: -one.medicine_ranks),
        "actions": orders.possible(game.rules),
        "per_day": USUAL_PER_DAY,
        "real_dice": [
            (one.name, values({"do": "edit_character", "name": one.name, "own_dice": False}))
            for one in {one.number: one for one in [healer for healer, _ in given] or trained}.values()
            if one.own_dice
        ],
        "shares_diagnoses": game.settings.shared_diagnosis,
        "share_diagnoses": values(
            {"do": "change_settings", "settings": {"shared_diagnosis": not game.settings.shared_diagnosis}}
        ),
        "can_diagnose": "shared_diagnosis" in game.rules.settings,
        "nurse": values({"do": "nurse", "group": group, "healers": []}),
        **{do: values({"do": do, "group": group}) for do in ("add_order", "end_nursing")},
    }


def _candidates(game: Game, trained: list[Character]) -> list[tuple[Character, bool, str]]:
    """Each with whether they are ticked, and why they are unfit. NPCs are ticked only if no player character is fit."""
    why = {one.number: _unfit(game, one) for one in trained}
    fit = [one for one in trained if not why[one.number]]
    ticked = {one.number for one in [one for one in fit if not one.npc] or fit}
    return [(one, one.number in ticked, why[one.number]) for one in trained]


def _unfit(game: Game, healer: Character) -> str:
    if any(refusal.code == "incapacitated" for refusal in unfit(game, healer)):
        return "down"
    return "" if supplies.equipped(game, healer, TOOLS) else "no tools"


def _nurse(game: Game, healer: Character, held: list[Order], sick: list[Character]) -> dict[str, Any]:
    """What stops all of a healer's orders is said once, under their name."""
    rows = [_order(game, healer, order, sick) for order in held]
    shared = [reason for reason in rows[0]["reasons"] if all(reason in row["reasons"] for row in rows)]
    for row in rows:
        row["reasons"] = [reason for reason in row["reasons"] if reason not in shared]
    return {"healer": healer, "reasons": shared, "orders": rows, "exposed": any(order.exposed for order in held)}


def _order(game: Game, healer: Character, order: Order, sick: list[Character]) -> dict[str, Any]:
    seen = order.seen if game.time < order.day_began + DAY else 0
    found = orders.idleness(game, healer, order, sick)
    reasons = [(refusal.message, True) for refusal in found.lacks]
    if seen >= order.per_day:
        reasons.append((_WAITS["day_is_full"], False))
    elif found.has_work:
        reasons.append(("Starts when the clock moves.", False))
    elif not reasons:
        reasons = [(_WAITS[why] if isinstance(why, str) else why.message, False) for why in found.waits]
    return {
        "label": game.rules.actions[order.action].label,
        "seen": seen,
        "per_day": order.per_day,
        "reasons": reasons[:REASONS_SHOWN],
        "end": values({"do": "end_order", "healer": healer.name, "action": order.action, "group": order.group}),
    }
