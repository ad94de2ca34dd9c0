"""The rolls that a player makes with real dice (D5). They are told no DC, and nothing of an unknown case."""

import re
from dataclasses import dataclass, replace
from typing import Any

from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from patients.engine import real_dice
from patients.player import hold
from patients.player.knowledge import SOMEONE, Knowledge
from patients.table import typed_rolls
from patients.wording.words import signed
from rules.care.on_cases import CaseAction
from rules.dice.source import Need
from rules.library import number_of
from rules.refusal import Refusal, invalid

LONGEST_RECEIPT = 60
# Resisting a Transmission and soaking a wound penalty would each tell of an ailment.
_CALLED_SAVES = ("resist", "soak")
_FLAT_PURPOSES = ("flat", "recovery")
_TITLES = {"flat": "flat check", "bonus": "dice for your save"}
# What a save that the GM called for says of itself, as `rules.body.saving` words it.
_OPEN_SAVE = re.compile(r"(?P<save>\w+) (?P<aim>against damage|to avoid .+|to end .+|to keep concentrating)")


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
    """None while the GM holds updates."""
    needs = _needs(campaign.pk, character)
    if not needs:
        return []
    known = hold.knowledge(campaign, character)
    if not known:
        return []
    return [_asked(known, need) for need in needs]


def hand_in(campaign_id: int, character: int, roll_id: str, text: str | None, whole: bool, natural: int | None) -> str:
    """With no `text`, the app rolls. Gives a receipt."""
    need = {_id(need): need for need in _needs(campaign_id, character)}.get(roll_id)
    if not need:
        raise Refusal("stale", "That roll is no longer waited for.")
    entries: list[Any]
    if text is None:
        entries = real_dice.throw(need)
        receipt = f"You rolled {', '.join(map(str, entries))}."
    else:
        entries = _read(need, text, whole, natural)
        receipt = f"You sent {' '.join(text.split())[:LONGEST_RECEIPT]}."
    try:
        real_dice.supply(campaign_id, [(need, entries)])
    except Refusal:  # its message is the GM's
        raise invalid("That roll can't be used. Check the number, or tell your GM.") from None
    if real_dice.pending(campaign_id) and not _needs(campaign_id, character):
        receipt += " Waiting for the others."
    return receipt


def _needs(campaign_id: int, character: int) -> list[Need]:
    pending = real_dice.pending(campaign_id)
    if not pending:
        return []
    return [need for need in pending.needs if need.roller == character]


def _read(need: Need, text: str, whole: bool, natural: int | None) -> list[Any]:
    if not text.strip():
        raise invalid("Tap what your dice show, or have the app roll.")
    entries = typed_rolls.read(replace(need, key=f"Your roll:{_purpose(need)}"), text, whole=whole, natural=natural)
    # One tap too few must not be taken for the hits or the sum.
    if not whole and len(entries) != need.count:
        raise invalid(f"That is one face, and this roll takes {need.count}.")
    return entries


def _asked(known: Knowledge, need: Need) -> Asked:
    dice = f"{need.count}d{need.sides}"
    if need.keep:
        dice += f", {need.keep} counts"
    elif need.kind == "amount" and need.bonus:
        dice += f"{need.bonus:+}"
    whole = ""
    if need.kind == "pool":
        whole = "Hits"
    elif need.kind == "amount" or (need.sides == 20 and _purpose(need) not in _FLAT_PURPOSES):
        whole = "Total"
    title, about = _title_and_about(known, need)
    return Asked(_id(need), title, about, dice, need.count, need.sides, whole)


def _title_and_about(known: Knowledge, need: Need) -> tuple[str, str]:
    """The need's own words may hold secrets, so they are only matched against what the player may read."""
    purpose = _purpose(need)
    match purpose:
        case "save":
            return _of_a_save(known, need)
        case "check":
            return purpose, _about_a_check(known, need)
        case "healing":
            return purpose, _about_healing(known, need)
        case "recovery":
            return known.game.rules.dying.next_step, ""
    return _TITLES.get(purpose, purpose), ""


def _of_a_save(known: Knowledge, need: Need) -> tuple[str, str]:
    """Which save it is: for one that the GM called for, and for a case of their own that they know."""
    game = known.game
    called_for = _OPEN_SAVE.fullmatch(need.about)
    if called_for and need.case is None:
        is_an_ailment = number_of(game.library.ailments, called_for["aim"].removeprefix("against ")) is not None
        if not is_an_ailment:
            return f"{called_for['save']} save", called_for["aim"].capitalize()
    for case in known.me.cases:
        if case.number == need.case and known.follows_the_course(case.number):
            save = game.ailment(case).save_in(case)
            if save:
                return f"{game.rules.sheet.save_named(save).title()} save", ""
    return "save", ""


def _about_healing(known: Knowledge, need: Need) -> str:
    patient, _, _ = need.key.rpartition(":")
    if patient == known.me.name:
        return ""
    if not known.named(patient):
        return f"For {SOMEONE}"
    return f"For {patient}"


def _about_a_check(known: Knowledge, need: Need) -> str:
    """Such as "Treat Wounds on Bram · Medicine +5", or only "For Bram" if the action would tell of a case."""
    titles = _open_titles(known)
    if need.about in titles:
        return need.about
    names = [person.name for person in known.people.values() if need.about.endswith(f" on {person.name}")]
    patient = max(names, key=len, default=SOMEONE)
    title = max((title for title in titles if need.about.startswith(f"{title} ")), key=len, default="")
    if not title:
        said = f"For {patient}"
    elif " on " in need.about:
        said = f"{title} on {patient}"
    else:
        said = title
    if need.kind == "check":
        # The sheet's bonus: the roll's own may be lowered by a hidden case.
        said += f" · Medicine {signed(known.game.rules.sheet.medicine_bonus(known.me))}"
    return said


def _open_titles(known: Knowledge) -> list[str]:
    game, me = known.game, known.me
    titles = [*me.powers, *(game.remedy(held.remedy).name for held in me.remedies)]
    for action in game.rules.actions.values():
        if not (isinstance(action, CaseAction) or action.diagnoses):
            titles.append(action.label)
    return titles


def _purpose(need: Need) -> str:
    _, _, purpose = need.key.rpartition(":")
    if purpose in _CALLED_SAVES:
        return "save"
    return purpose


def _id(need: Need) -> str:
    """Keyed, or trying each DC in turn would find the one that gives this id."""
    return salted_hmac("leechbook.roll", repr(need), algorithm="sha256").hexdigest()[:16]
