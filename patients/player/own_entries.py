"""What a player enters on their own sheet: damage, healing, temporary health, stocks (K5) and a rest's dice (G4)."""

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
    is_theirs_to_decide: bool = False  # the GM is never asked
    name_field: str = "patient"


def command(fields: dict[str, Any], name: str, name_field: str = "patient") -> dict[str, Any]:
    return fields | {name_field: name, "entered_by": name}


def form(known: Knowledge) -> Fields:
    """What they may enter. Empty if they may enter nothing."""
    game, me = known.game, known.me
    if game.settings.player_entries == "no" or me.dead:
        return {}
    return {
        "at_once": game.settings.player_entries == "allow",
        "types": _damage_types(known),
        "criticals": game.rules.dying.counts_criticals,
        "temp_health": game.rules.has("temp_health"),
        "stocks": [(name, stock.left) for name, stock in me.stocks.items()],
    }


def _damage_types(known: Knowledge) -> list[str]:
    """A type is asked for only where their sheet would make something of it."""
    me = known.me
    defences = {*me.resistances, *me.weaknesses, *me.immunities}
    if not defences:
        return []
    return sorted({*known.game.rules.wounds.types, *defences} - {"all", "physical"})


def rest_dice(known: Knowledge) -> Fields | None:
    """During a short rest they say how many to spend at its end, and as one ends they spend them one by one."""
    game, me = known.game, known.me
    rest = game.rules.rests.get("short")
    if not (rest and rest.spending and me.hurt and form(known)):
        return None
    dice = rest.spendable(game, me)
    if not dice:
        return None
    shown = {"name": rest.spending, "left": len(dice), "heals": str(dice[0])}
    if me.rest and me.rest.kind == "short":
        return shown | {"planned": min(me.rest.spends, len(dice))}
    if rest.cannot_spend(game, me):
        return None
    return shown


def read(known: Knowledge, posted: QueryDict) -> OwnEntry:
    """Every refusal here is about the player's own sheet, as they see it."""
    if known.me.dead:
        raise Refusal("not_applicable", f"{known.me.name} is dead.")
    allowed = form(known)
    if not allowed:
        raise Refusal("not_applicable", "Your GM enters these at this table.")
    what = posted.get("what", "")
    if what == "rest_dice":
        return _spending(known, posted.get("amount", ""))
    amount = whole_number(posted.get("amount", ""), 1, MOST_HEALTH)
    match what:
        case "damage":
            return _damage(allowed, amount, posted.get("type", ""), "critical" in posted)
        case "heal":
            return OwnEntry(f"{amount:,} healing", {"do": "heal", "amount": amount})
        case "temp_health" if allowed["temp_health"]:
            return OwnEntry(f"{amount:,} temporary HP", {"do": "give_temp_health", "amount": amount})
        case "add":
            return _stock(known, posted.get("stock", ""), amount)
        case "use_up":
            return _stock(known, posted.get("stock", ""), -amount)
    raise invalid("Say whether that is damage or healing.")


def whole_number(typed: str, least: int, most: int) -> int:
    try:
        number = int(typed.replace("−", "-")[:20])
    except ValueError:
        number = None
    if number is None or not least <= number <= most:
        raise invalid(f"Type a whole number from {least:,} to {most:,}.")
    return number


def _damage(allowed: Fields, amount: int, damage_type: str, critical: bool) -> OwnEntry:
    label = [f"{amount:,}"]
    fields = {"do": "damage", "amount": amount, "critical": critical}
    if critical:
        label.append("critical")
    if damage_type:
        if damage_type not in allowed["types"]:
            raise invalid("Pick a type of damage from the list.")
        label.append(damage_type)
        fields["type"] = damage_type
    return OwnEntry(" ".join([*label, "damage"]), fields)


def _stock(known: Knowledge, name: str, by: int) -> OwnEntry:
    stock = known.me.stocks.get(name)
    if not stock:
        raise Refusal("not_applicable", "You no longer have that.")
    if stock.left + by < 0:
        how_much = "nothing"
        if stock.left:
            how_much = f"only {stock.left:,}"
        raise Refusal("supplies", f"You have {how_much} left of {name}.")
    most = stocks.most(stock)
    if stock.left + by > most:
        raise Refusal("not_applicable", f"{name} holds at most {most:,}.")
    return OwnEntry(f"{signed(by)} {name}", {"do": "change_stock", "stock": name, "by": by})


def _spending(known: Knowledge, typed: str) -> OwnEntry:
    open_now = rest_dice(known)
    if not open_now:
        raise Refusal("not_applicable", "Those are spent at the end of a short rest, by someone who is hurt.")
    least = 0 if "planned" in open_now else 1
    count = whole_number(typed, least, open_now["left"])
    fields = {"do": known.game.rules.rests["short"].spending_command, "count": count}
    return OwnEntry(f"{open_now['name']}: {count}", fields, is_theirs_to_decide=True, name_field="character")
