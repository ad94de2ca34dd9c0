"""The rolls that a player makes with real dice (D5). They are told no DC, and nothing of an unknown case."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from patients.engine import real_dice
from patients.player import hold
from patients.player.knowledge import Knowledge
from patients.table import typed_rolls
from patients.wording.words import signed
from rules.care.on_cases import CaseAction
from rules.dice.source import Need
from rules.library.ailments import SaveAilment
from rules.refusal import Refusal, invalid

# Resisting a Transmission and soaking a wound penalty would each tell of an ailment.
_PURPOSES = {"resist": "save", "soak": "save"}
_TITLES = {"flat": "flat check", "recovery": "recovery check"}


@dataclass(frozen=True, slots=True)
class Asked:
    id: str
    title: str
    about: str
    dice: str
    count: int
    sides: int
    whole: str  # what one number for the whole roll is, if it can have one

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)


def asked_of(campaign: Campaign, character: int) -> list[Asked]:
    if not ((needs := _needs(campaign.pk, character)) and (known := hold.knowledge(campaign, character))):
        return []
    return [_asked(known, need) for need in needs]


def hand_in(campaign_id: int, character: int, roll_id: str, text: str | None, whole: bool, natural: int | None) -> str:
    """With no `text`, the app rolls. Gives a receipt."""
    if not (need := next((need for need in _needs(campaign_id, character) if _id(need) == roll_id), None)):
        raise Refusal("stale", "That roll is no longer waited for.")
    entries: list[Any] = real_dice.throw(need) if text is None else _read(need, text, whole, natural)
    try:
        real_dice.supply(campaign_id, [(need, entries)])
    except Refusal:  # its message is the GM's
        raise invalid("That roll can't be used. Check the number, or tell your GM.") from None
    receipt = f"You sent {' '.join(text.split())[:60]}." if text else f"You rolled {', '.join(map(str, entries))}."
    others_must = real_dice.pending(campaign_id) and not _needs(campaign_id, character)
    return f"{receipt} Waiting for the others." if others_must else receipt


def _needs(campaign_id: int, character: int) -> list[Need]:
    pending = real_dice.pending(campaign_id)
    return [need for need in pending.needs if need.roller == character] if pending else []


def _title(known: Knowledge, need: Need) -> str:
    """Which save it is, only for a case of their own that they know."""
    game, purpose = known.game, _purpose(need)
    ailment = next((game.ailment(case) for case in known.known_cases(known.me) if case.number == need.case), None)
    if isinstance(ailment, SaveAilment):
        return f"{game.rules.sheet.save_named(ailment.save).title()} save"
    return game.rules.dying.next_step if purpose == "recovery" else _TITLES.get(purpose, purpose)


def _about(known: Knowledge, need: Need) -> str:
    """The need's own words may hold secrets, so they are only matched against what the player may read."""
    who, _, purpose = need.key.rpartition(":")
    if purpose == "healing":
        return "" if who == known.me.name else f"For {who if known.named(who) else 'someone'}"
    if purpose != "check":
        return ""
    game, me = known.game, known.me
    open_actions = (one for one in game.rules.actions.values() if not (isinstance(one, CaseAction) or one.diagnoses))
    titles = [*(one.label for one in open_actions), *me.powers, *(game.remedy(one.remedy).name for one in me.remedies)]
    if need.about in titles:
        return need.about
    title = max((one for one in titles if need.about.startswith(f"{one} on ")), key=len, default="")
    names = (one.name for one in known.people.values() if need.about.endswith(f" on {one.name}"))
    patient = max(names, key=len, default="someone")
    said = f"{title} on {patient}" if title else f"For {patient}"
    # The sheet's bonus: the roll's own may be lowered by a hidden case.
    return f"{said} · Medicine {signed(game.rules.sheet.medicine_bonus(me))}" if need.kind == "check" else said


def _read(need: Need, text: str, whole: bool, natural: int | None) -> list[Any]:
    if not text.strip():
        raise invalid("Tap what your dice show, or have the app roll.")
    entries = typed_rolls.read(replace(need, key=f"Your roll:{_purpose(need)}"), text, whole=whole, natural=natural)
    # One tap too few must not be taken for the hits or the sum.
    if not whole and len(entries) != need.count:
        raise invalid(f"That is one face, and this roll takes {need.count}.")
    return entries


def _asked(known: Knowledge, need: Need) -> Asked:
    purpose, dice = _purpose(need), f"{need.count}d{need.sides}"
    if need.keep:
        dice += f", {need.keep} counts"
    elif need.kind == "amount" and need.bonus:
        dice += f"{need.bonus:+}"
    has_a_total = need.kind == "amount" or (need.sides == 20 and purpose not in _TITLES)
    whole = "Hits" if need.kind == "pool" else "Total" if has_a_total else ""
    return Asked(_id(need), _title(known, need), _about(known, need), dice, need.count, need.sides, whole)


def _purpose(need: Need) -> str:
    purpose = need.key.rpartition(":")[2]
    return _PURPOSES.get(purpose, purpose)


def _id(need: Need) -> str:
    """Keyed, or trying each DC in turn would find the one that gives this id."""
    return salted_hmac("leechbook.roll", repr(need), algorithm="sha256").hexdigest()[:16]
