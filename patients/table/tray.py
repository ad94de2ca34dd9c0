"""The tray, where a command waits for real dice (D5)."""

from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients import engine
from patients.engine import real_dice
from patients.journal.reading import Line, line_of
from patients.models import Waiting
from patients.page_parts.fragments import url
from patients.table import typed_rolls
from patients.wording import words
from rules import commands
from rules.dice.source import Need, Thrown
from rules.game import Game
from rules.refusal import Refusal

LATEST_EVENTS = 3
LATEST_ANSWERS = 6
_OWN_ROLLS = ("check", "save", "resist", "soak", "recovery", "flat")


class RollField(NamedTuple):
    """Where one roll is typed."""

    name: str
    title: str
    about: str
    dice: str
    is_a_d20: bool


def render(campaign: Campaign) -> SafeString:
    pending = real_dice.pending(campaign.pk)
    if not pending:
        return SafeString()
    game = engine.load(campaign)
    answers = [thrown for thrown in pending.progress.thrown if thrown.asked]
    is_a_change = pending.progress.replaces is not None
    fields = [_field(game, need) for need in pending.needs]
    # What a save by many is for is said once, and not beside each name.
    all_about = ""
    if len(fields) > 2 and len({field.about for field in fields}) == 1:
        all_about = fields[0].about
        fields = [field._replace(about="") for field in fields]
    context = {
        "pending": pending,
        "is_a_change": is_a_change,
        "is_overtaken": not is_a_change and pending.revision not in (None, campaign.revision),
        "so_far": _so_far(pending),
        "answers": [_answered(thrown) for thrown in answers[-LATEST_ANSWERS:]],
        "answered": len(answers),
        "fields": fields,
        "all_about": all_about,
        "can_stop_short": not is_a_change and pending.moves_the_clock and pending.needs[0].time > campaign.time + 1,
        "tray_url": url("tray", campaign.pk),
        "left_url": url("rolls-left", campaign.pk),
    }
    return mark_safe(render_to_string("table/tray.html", context))


def rolls_left(campaign: Campaign) -> int:
    """About how many checks, saves and the like are still to be asked for: as many as one trial of the rest has."""
    waiting = Waiting.objects.filter(pk=campaign.pk).first()
    pending = real_dice.pending(campaign.pk)
    if not (waiting and pending):
        return 0
    fields = msgspec.json.decode(waiting.command)
    fields.pop("progress", None)
    game = engine.load(campaign)
    game.dice.keep(pending.progress.thrown)
    try:
        commands.play(game, commands.parse(fields | {"roll_the_rest": True}))
    except Refusal:
        return 0

    own_keys: set[str] = set()
    for character in game.cast.at_hand.values():
        if character.own_dice:
            own_keys.update(f"{character.name}:{purpose}" for purpose in _OWN_ROLLS)
    in_all = sum(roll.key in own_keys for roll in game.dice.rolls)
    made = sum(thrown.key in own_keys for thrown in pending.progress.thrown)
    return in_all - made


def _so_far(pending: real_dice.Pending) -> list[Line]:
    """The last few results, and any fall or death before them."""
    lines = [line_of(event) for event in pending.events]
    grave = [line for line in lines[:-LATEST_EVENTS] if line.grave]
    return grave + lines[-LATEST_EVENTS:]


def _field(game: Game, need: Need) -> RollField:
    title = typed_rolls.title(typed_rolls.as_rolled(game, need))
    name = typed_rolls.field_name(need)
    return RollField(name, title, typed_rolls.about(need), typed_rolls.dice(need), need.sides == 20)


def _answered(thrown: Thrown) -> str:
    """Such as "Bram's save: 14"."""
    who, purpose = words.roller(thrown.key)
    whole = thrown.whole
    if not whole:
        shown = " ".join(map(str, thrown.faces))
    elif whole.hits is not None:
        shown = words.count(whole.hits, "hit")
    else:
        shown = str(whole.natural or whole.total)
    return f"{who}'s {purpose}: {shown}"
