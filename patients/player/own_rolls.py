"""The rolls that a player makes with real dice (D5). They are told their own dice: no DC, bonus, patient or cause."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from patients.engine import real_dice
from patients.gm import typed_rolls
from patients.player import hold
from rules.dice.source import Need
from rules.library import StagedAilment
from rules.refusal import Refusal, invalid

# Resisting a Transmission and soaking a wound penalty would each tell of an ailment.
_PURPOSES = {"resist": "save", "soak": "save"}
_TITLES = {"flat": "flat check", "recovery": "recovery check"}


@dataclass(frozen=True, slots=True)
class Asked:
    id: str
    title: str
    dice: str
    count: int
    sides: int
    whole: str  # what one number for the whole roll is, if it can have one

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)


def asked_of(campaign: Campaign, character: int) -> list[Asked]:
    needs = _needs(campaign.pk, character)
    saves = _known_saves(campaign, character) if any(need.case for need in needs) else {}
    return [_asked(need, saves.get(need.case, "")) for need in needs]


def hand_in(campaign_id: int, character: int, roll_id: str, text: str | None, whole: bool, natural: int | None) -> None:
    """With no `text`, the app rolls."""
    if not (need := next((need for need in _needs(campaign_id, character) if _id(need) == roll_id), None)):
        raise Refusal("stale", "That roll is no longer waited for.")
    entries: list[Any] = real_dice.throw(need) if text is None else _read(need, text, whole, natural)
    try:
        real_dice.supply(campaign_id, [(need, entries)])
    except Refusal:  # its message is the GM's
        raise invalid("That roll can't be used. Check the number, or tell your GM.") from None


def _needs(campaign_id: int, character: int) -> list[Need]:
    pending = real_dice.pending(campaign_id)
    return [need for need in pending.needs if need.roller == character] if pending else []


def _known_saves(campaign: Campaign, character: int) -> dict[int | None, str]:
    """Such as "Fortitude save", for each of their own cases that they know."""
    if not (known := hold.knowledge(campaign, character)):
        return {}
    ailments = {case.number: known.game.ailment(case) for case in known.known_cases(known.me)}
    return {case: f"{one.save.title()} save" for case, one in ailments.items() if isinstance(one, StagedAilment)}


def _read(need: Need, text: str, whole: bool, natural: int | None) -> list[Any]:
    if not text.strip():
        raise invalid("Tap what your dice show, or have the app roll.")
    entries = typed_rolls.read(replace(need, key=f"Your roll:{_purpose(need)}"), text, whole=whole, natural=natural)
    # One tap too few must not be taken for the hits or the sum.
    if not whole and len(entries) != need.count:
        raise invalid(f"That is one face, and this roll takes {need.count}.")
    return entries


def _asked(need: Need, title: str) -> Asked:
    purpose, dice = _purpose(need), f"{need.count}d{need.sides}"
    if need.keep:
        dice += f", {need.keep} counts"
    elif need.kind == "amount" and need.bonus:
        dice += f"{need.bonus:+}"
    has_a_total = need.kind == "amount" or (need.sides == 20 and purpose not in _TITLES)
    whole = "Hits" if need.kind == "pool" else "Total" if has_a_total else ""
    return Asked(_id(need), title or _TITLES.get(purpose, purpose), dice, need.count, need.sides, whole)


def _purpose(need: Need) -> str:
    purpose = need.key.rpartition(":")[2]
    return _PURPOSES.get(purpose, purpose)


def _id(need: Need) -> str:
    """Keyed, or trying each DC in turn would find the one that gives this id."""
    return salted_hmac("leechbook.roll", repr(need), algorithm="sha256").hexdigest()[:16]
