"""What a player enters on their own sheet: damage, healing, temporary health, stocks (K5) and Hit Dice (G4)."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from patients.player.knowledge import Knowledge
from patients.player.projection import Fields
from patients.wording.words import signed
from rules.body import stocks
from rules.refusal import Refusal, invalid
from rules.values.fields import MOST_HEALTH


@dataclass(frozen=True, slots=True)
class OwnEntry:
    label: str
    fields: dict[str, Any]  # of its command, less the character's name, which may change
    is_theirs_to_decide: bool = False


def command(fields: dict[str, Any], name: str) -> dict[str, Any]:
    who = "character" if fields["do"] == "spend_hit_dice" else "patient"
    return fields | {who: name, "entered_by": name}


def form(known: Knowledge) -> Fields:
    """What they may enter. A type of damage is asked for only where their sheet would make something of it."""
    game, me = known.game, known.me
    if game.settings.player_entries == "no" or me.dead:
        return {}
    has_defences = me.resistances or me.weaknesses or me.immunities
    named = (name for name in (*me.resistances, *me.weaknesses, *me.immunities) if name not in ("all", "physical"))
    return {
        "at_once": game.settings.player_entries == "allow",
        "types": sorted({*game.rules.wounds.types, *named}) if has_defences else [],
        "criticals": game.rules.dying.counts_criticals,
        "temp_health": game.rules.has("temp_health"),
        "stocks": [(name, stock.left) for name, stock in me.stocks.items()],
    }


def hit_dice(known: Knowledge) -> Fields | None:
    """During a short rest they say how many to spend at its end, and as one ends they spend them one by one."""
    game, me = known.game, known.me
    rules = game.rules.rests.get("short")
    if not (rules and rules.spending and form(known) and (dice := rules.spendable(game, me)) and me.hurt):
        return None
    shown = {"name": rules.spending, "left": len(dice), "heals": str(dice[0])}
    if me.rest and me.rest.kind == "short":
        return shown | {"planned": min(me.rest.spends, len(dice))}
    return shown if me.rested_at == game.time else None


def read(known: Knowledge, posted: QueryDict) -> OwnEntry:
    """Every refusal here is about the player's own sheet, as they see it."""
    if not (allowed := form(known)):
        why = f"{known.me.name} is dead." if known.me.dead else "Your GM enters these at this table."
        raise Refusal("not_applicable", why)
    what = posted.get("what", "")
    if what == "hit_dice":
        return _spending(known, posted.get("amount", ""))
    amount = whole_number(posted.get("amount", ""), 1, MOST_HEALTH)
    match what:
        case "damage":
            return _damage(allowed, amount, posted.get("type", ""), "critical" in posted)
        case "heal":
            return OwnEntry(f"{amount:,} healing", {"do": "heal", "amount": amount})
        case "temp_health" if allowed["temp_health"]:
            return OwnEntry(f"{amount:,} temporary HP", {"do": "give_temp_health", "amount": amount})
        case "use_up" | "add":
            return _stock(known, posted.get("stock", ""), amount if what == "add" else -amount)
    raise invalid("Say whether that is damage or healing.")


def whole_number(typed: str, least: int, most: int) -> int:
    try:
        number = int(typed.replace("−", "-")[:20])
    except ValueError:
        number = None
    if number is None or not least <= number <= most:
        raise invalid(f"Type a whole number from {least:,} to {most:,}.")
    return number


def _damage(allowed: Fields, amount: int, type: str, critical: bool) -> OwnEntry:
    if type and type not in allowed["types"]:
        raise invalid("Pick a type of damage from the list.")
    label = " ".join(filter(None, (f"{amount:,}", "critical" if critical else "", type, "damage")))
    return OwnEntry(label, {"do": "damage", "amount": amount, "critical": critical} | ({"type": type} if type else {}))


def _stock(known: Knowledge, name: str, by: int) -> OwnEntry:
    if not (stock := known.me.stocks.get(name)):
        raise Refusal("not_applicable", "You no longer have that.")
    if stock.left + by < 0:
        raise Refusal("supplies", f"You have {f'only {stock.left:,}' if stock.left else 'nothing'} left of {name}.")
    if stock.left + by > (most := stocks.most(stock)):
        raise Refusal("not_applicable", f"{name} holds at most {most:,}.")
    return OwnEntry(f"{signed(by)} {name}", {"do": "change_stock", "stock": name, "by": by})


def _spending(known: Knowledge, typed: str) -> OwnEntry:
    if not (open_now := hit_dice(known)):
        raise Refusal("not_applicable", "Those are spent at the end of a short rest, by someone who is hurt.")
    count = whole_number(typed, 0 if "planned" in open_now else 1, open_now["left"])
    return OwnEntry(f"{open_now['name']}: {count}", {"do": "spend_hit_dice", "count": count}, is_theirs_to_decide=True)
