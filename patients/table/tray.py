"""The tray, where a command waits for real dice (D5)."""

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients import engine
from patients.engine import real_dice
from patients.models import Waiting
from patients.page_parts.fragments import url
from patients.table import typed_rolls
from patients.wording import words
from patients.wording.sentences import is_grave, sentence
from rules import commands
from rules.dice.source import Need, Thrown
from rules.game import Game
from rules.refusal import Refusal

LATEST_EVENTS = 3
LATEST_ANSWERS = 6
_OWN_ROLLS = ("check", "save", "resist", "soak", "recovery", "flat")


def render(campaign: Campaign) -> SafeString:
    if not (pending := real_dice.pending(campaign.pk)):
        return mark_safe("")
    game, told = engine.load(campaign), [(sentence(event), is_grave(event)) for event in pending.events]
    answers = [thrown for thrown in pending.progress.thrown if thrown.asked]
    context = {
        "pending": pending,
        "so_far": [line for line in told[:-LATEST_EVENTS] if line[1]] + told[-LATEST_EVENTS:],
        "answers": [_answered(thrown) for thrown in answers[-LATEST_ANSWERS:]],
        "answered": len(answers),
        "overtaken": pending.revision not in (None, campaign.revision),
        "needs": [
            (need, typed_rolls.field_name(need), _title(game, need), typed_rolls.dice(need)) for need in pending.needs
        ],
        "can_stop_short": pending.moves_the_clock and pending.needs[0].time > campaign.time + 1,
        "tray_url": url("tray", campaign.pk),
        "left_url": url("rolls-left", campaign.pk),
    }
    return mark_safe(render_to_string("table/tray.html", context))


def rolls_left(campaign: Campaign) -> int:
    """About how many checks, saves and the like are still to be asked for: as many as one trial of the rest has."""
    waiting, pending = Waiting.objects.filter(pk=campaign.pk).first(), real_dice.pending(campaign.pk)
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
    rollers = (one.name for one in game.cast.at_hand.values() if one.own_dice)
    keys = {f"{name}:{purpose}" for name in rollers for purpose in _OWN_ROLLS}
    return sum(roll.key in keys for roll in game.dice.rolls) - sum(one.key in keys for one in pending.progress.thrown)


def _title(game: Game, need: Need) -> str:
    return typed_rolls.title(typed_rolls.as_rolled(game, need))


def _answered(thrown: Thrown) -> str:
    who, purpose = words.roller(thrown.key)
    shown = " ".join(map(str, thrown.faces))
    if whole := thrown.whole:
        shown = str(whole.natural or whole.total) if whole.hits is None else words.count(whole.hits, "hit")
    return f"{who}'s {purpose}: {shown}"
