"""The GM's sentences for dying, bleeding, conditions and rests."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.time.durations import spoken

_LASTING = {
    "sleep": "{who} will come round in {time}.",
    "immunity": "{who} is safe from {ailment} for {time}.",
    "renewal": "{who}'s {ailment} starts again, for {time}.",
}
_RESTS = {"short": "a short rest", "long": "a long rest", "day": "a day's rest"}
_RESTING = {"began": "begins", "finished": "finishes", "wasted": "gains nothing from", "broken": "leaves"}
_CHECKS = {
    "dying": "recovery check",
    "death": "death save",
    "sickened": "Fortitude save",
    "rest": "check to rest well",
    "bleed": "check to stop bleeding",
}
# For the other checks, a critical result does no more than a plain one.
_CHECKS_WITH_CRITICALS = ("dying", "death", "sickened")


def _penalty_rolled(event: e.PenaltyRolled) -> str:
    """The hits say nothing to narrate, and are shown with the line's dice."""
    if event.gained:
        return f"{event.who.name} gains a wound penalty."
    return f"{event.who.name} bears it, and avoids a wound penalty."


def _penalties_healed(event: e.PenaltiesHealed) -> str:
    return f"{event.who.name} loses {words.count(event.amount, 'wound penalty', 'wound penalties')}."


def _status(event: e.StatusChanged) -> str:
    name = event.who.name
    if event.status == "dead":
        if event.dying:
            return f"{name} reaches Dying {event.dying}, and dies."
        return f"{name} dies."
    if event.status == "dying":
        if event.has_value or event.seconds_to_live:
            return f"{name} is {words.dying(event.dying, event.seconds_to_live)}."
        return f"{name} is Dying."
    if event.status == "stable":
        return f"{name} is Stable."
    if event.was == "dead":
        return f"{name} lives again."
    return f"{name} comes round."


def _flat_check(event: e.FlatChecked) -> str:
    check = _CHECKS.get(event.against, f"check to end persistent {event.against}")
    result = words.result(event.roll, criticals=event.against in _CHECKS_WITH_CRITICALS)
    return f"{event.who.name}'s {check}: {result}."


def _death_saves(event: e.DeathSavesChanged) -> str:
    successes = words.count(event.successes, "success", "successes")
    return f"{event.who.name} has {successes} and {words.count(event.failures, 'failure')}."


def _length(event: e.LengthRolled) -> str:
    return _LASTING[event.what].format(who=event.who.name, ailment=event.ailment, time=spoken(event.seconds))


def _concentration_at_risk(event: e.ConcentrationAtRisk) -> str:
    return f"{event.who.name} needs a DC {event.dc} Constitution save to keep concentrating."


def _bleed(event: e.BleedChanged) -> str:
    name = event.who.name
    if event.type == "bleed":
        if event.damage:
            return f"{name} is Bleeding {event.damage}."
        return f"{name} stops bleeding."
    if event.damage:
        return f"{name} suffers {event.damage} persistent {event.type}."
    return f"{name}'s persistent {event.type} ends."


def _condition(event: e.ConditionChanged) -> str:
    name = event.who.name
    if event.condition == "exhaustion":
        if event.value:
            return f"{name} has Exhaustion {event.value}."
        return f"{name} has no Exhaustion left."
    if event.value:
        return f"{name} {words.has_condition(event.condition, event.value, event.has_value)}."
    return f"{name} {words.loses_condition(event.condition)}."


def _effect(event: e.EffectChanged) -> str:
    name = event.who.name
    effect = words.effect(event.effect, event.condition, event.value, event.has_value)
    if event.until is None:
        return f"{effect} ends for {name}."
    lasts = spoken(event.until - event.time)
    if event.rounds:
        lasts = words.count(event.rounds, "round")
    if event.effect == "condition":
        return f"{name} {words.has_condition(event.condition, event.value, event.has_value)} for {lasts}."
    return f"{name} has {effect} for {lasts}."


def _rest(event: e.RestChanged) -> str:
    return f"{event.who.name} {_RESTING[event.how]} {_RESTS[event.rest]}."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.PenaltyRolled: _penalty_rolled,
    e.PenaltiesHealed: _penalties_healed,
    e.StatusChanged: _status,
    e.FlatChecked: _flat_check,
    e.DeathSavesChanged: _death_saves,
    e.LengthRolled: _length,
    e.ConcentrationAtRisk: _concentration_at_risk,
    e.BleedChanged: _bleed,
    e.ConditionChanged: _condition,
    e.EffectChanged: _effect,
    e.RestChanged: _rest,
}
