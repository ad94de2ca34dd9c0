"""A group's standing orders: who has them, why one is idle, and who could be given more."""

from itertools import groupby
from typing import Any, NamedTuple

from ailments.cases import census
from campaigns.models import Campaign
from patients.page_parts.fragments import values
from rules.body import supplies
from rules.care import orders
from rules.care.action import TOOLS
from rules.care.procedure import unfit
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
}


class Reason(NamedTuple):
    """Why an order is idle."""

    text: str
    is_lack: bool = False  # only the GM can put it right


def panel(campaign: Campaign, game: Game, group: str) -> dict[str, Any]:
    able = [character for character in game.cast.in_play() if not character.foe]
    trained = [character for character in able if game.rules.sheet.knows_medicine(character)]
    most_skilled_first = sorted(able, key=lambda character: -character.medicine_ranks)
    nurses = _nurses(campaign, game, group)
    warned_about = [nurse["healer"] for nurse in nurses] or trained
    sharing = game.settings.shared_diagnosis
    return {
        "nurses": nurses,
        "healers": _candidates(game, trained),
        "anyone": [character.name for character in most_skilled_first],
        "actions": orders.possible(game.rules),
        "per_day": USUAL_PER_DAY,
        "real_dice": [(healer.name, _roll_for(healer)) for healer in warned_about if healer.own_dice],
        "shares_diagnoses": sharing,
        "share_diagnoses": values({"do": "change_settings", "settings": {"shared_diagnosis": not sharing}}),
        "can_diagnose": "shared_diagnosis" in game.rules.settings,
        "nurse": values({"do": "nurse", "group": group, "healers": []}),
        "add_order": values({"do": "add_order", "group": group}),
        "end_nursing": values({"do": "end_nursing", "group": group}),
    }


def _roll_for(healer: Character) -> str:
    return values({"do": "edit_character", "name": healer.name, "own_dice": False})


def _candidates(game: Game, trained: list[Character]) -> list[tuple[Character, bool, str]]:
    """Each with whether they are ticked, and why they are unfit. NPCs are ticked only if no player character is fit."""
    why_unfit = {healer.number: _why_unfit(game, healer) for healer in trained}
    fit = [healer for healer in trained if not why_unfit[healer.number]]
    fit_heroes = [healer for healer in fit if not healer.npc]
    ticked = {healer.number for healer in fit_heroes or fit}
    return [(healer, healer.number in ticked, why_unfit[healer.number]) for healer in trained]


def _why_unfit(game: Game, healer: Character) -> str:
    if any(refusal.code == "incapacitated" for refusal in unfit(game, healer)):
        return "down"
    if not supplies.equipped(game, healer, TOOLS):
        return "no tools"
    return ""


def _nurses(campaign: Campaign, game: Game, group: str) -> list[dict[str, Any]]:
    given = orders_for(game, group)
    if not given:
        return []
    sick = census.some_sick(campaign, group)
    nurses = []
    for healer, pairs in groupby(given, lambda pair: pair[0]):
        nurses.append(_nurse(game, healer, [order for _, order in pairs], sick))
    return nurses


def _nurse(game: Game, healer: Character, held: list[Order], sick: list[Character]) -> dict[str, Any]:
    """What stops all of a healer's orders is said once, under their name."""
    rows = [_order(game, healer, order, sick) for order in held]
    shared = rows[0]["reasons"]
    for row in rows:
        shared = [reason for reason in shared if reason in row["reasons"]]
    for row in rows:
        row["reasons"] = [reason for reason in row["reasons"] if reason not in shared]
    return {"healer": healer, "reasons": shared, "orders": rows, "exposed": any(order.exposed for order in held)}


def _order(game: Game, healer: Character, order: Order, sick: list[Character]) -> dict[str, Any]:
    seen_today = 0
    if game.time < order.day_began + DAY:
        seen_today = order.seen
    reasons = _reasons(orders.idleness(game, healer, order, sick), day_is_full=seen_today >= order.per_day)
    return {
        "label": game.rules.actions[order.action].label,
        "seen": seen_today,
        "per_day": order.per_day,
        "reasons": reasons[:REASONS_SHOWN],
        "end": values({"do": "end_order", "healer": healer.name, "action": order.action, "group": order.group}),
    }


def _reasons(idleness: orders.Idleness, day_is_full: bool) -> list[Reason]:
    reasons = [Reason(refusal.message, is_lack=True) for refusal in idleness.lacks]
    if day_is_full:
        return [*reasons, Reason("Goes on tomorrow.")]
    if idleness.has_work:
        return [*reasons, Reason("Starts when the clock moves.")]
    if reasons:
        return reasons
    for wait in idleness.waits:
        if isinstance(wait, str):
            reasons.append(Reason(_WAITS[wait]))
        else:
            reasons.append(Reason(wait.message))
    return reasons
