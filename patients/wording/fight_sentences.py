"""Sentences for foes, for the saves that a fight calls for, and for conditions with endings of their own."""

from collections.abc import Callable
from typing import Any

from django.utils.text import capfirst

from patients.wording import words
from rules import events as e
from rules.dice.bonuses import with_its_sign
from rules.rolls import NO_ROLL
from rules.time.durations import spoken
from rules.values.fields import listed


def _foes_joined(event: e.FoesJoined) -> str:
    least = min(event.health)
    most = max(event.health)
    first = event.foes[0].name
    several = f"{first} to {event.foes[-1].name}"
    if len(event.foes) == 2:
        several = f"{first} and {event.foes[1].name}"

    if len(event.foes) == 1:
        said = f"{first} appears, with {least:,} {event.health_is}"
    elif least == most:
        said = f"{several} appear, with {least:,} {event.health_is} each"
    else:
        said = f"{several} appear, with {least:,} to {most:,} {event.health_is}"
    if event.hidden:
        said += ", hidden from the players"
    return f"{said}."


def _foes_left(event: e.FoesLeft) -> str:
    said = []
    if event.count:
        said.append(f"{words.count(event.count, 'foe leaves', 'foes leave')} the table.")
    if len(event.kept) == 1:
        said.append(f"{event.kept[0].name} stays.")
    elif event.kept:
        said.append(f"{listed(tag.name for tag in event.kept)} stay.")
    return " ".join(said)


def _save_made(event: e.SaveMade) -> str:
    aims = {
        "damage": "",
        "avoid": f" to avoid {capfirst(event.condition)}",
        "end": f" to end {capfirst(event.condition)}",
        "concentration": " to keep concentrating",
    }
    save = f"{event.save.title()} save{aims[event.aim]}"
    if event.roll.dice == NO_ROLL:
        return f"{event.who.name} fails a {save}, with no roll."
    # Only against damage does a critical make a difference.
    return f"{words.whose(event.who.name)} {save}: {words.result(event.roll, criticals=event.aim == 'damage')}."


def _bonus_rolled(event: e.BonusRolled) -> str:
    whose = words.whose(event.who.name)
    if event.amount < 0:
        return f"{capfirst(event.condition)} takes {-event.amount} from {whose} save."
    return f"{capfirst(event.condition)} adds {event.amount} to {whose} save."


def _condition_given(event: e.ConditionGiven) -> str:
    said = f"{event.who.name} {words.has_condition(event.condition, event.value, event.has_value)}"
    if event.save_bonus:
        said += f" ({with_its_sign(event.save_bonus)} on saves)"
    endings = []
    if event.rounds:
        endings.append(f"for {words.count(event.rounds, 'round')}")
    elif event.seconds is not None:
        endings.append(f"for {spoken(event.seconds)}")
    if event.turn_of:
        endings.append(f"until the {event.turn_at} of {words.whose(event.turn_of)} next turn")
    if event.save_ends:
        endings.append(f"until they make a DC {event.save_dc} {event.save_ends.title()} save")
    if endings:
        said += f" {' or '.join(endings)}"
    if event.held_by:
        said += f", held by {event.held_by}"
    return f"{said}."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.FoesJoined: _foes_joined,
    e.FoesLeft: _foes_left,
    e.InitiativeRolled: lambda event: f"Initiative for {event.name}: {event.roll.total}.",
    e.BlowRolled: lambda event: f"The damage comes to {event.total:,}.",
    e.SaveMade: _save_made,
    e.BonusRolled: _bonus_rolled,
    e.ConditionGiven: _condition_given,
}
