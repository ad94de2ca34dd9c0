"""One plain sentence for each kind of event, as the GM reads it. These hold secrets."""

from collections.abc import Callable
from typing import Any

from patients.wording import case_sentences, remedy_sentences, travel_sentences, words
from patients.wording.findings import worded
from rules import events as e
from rules.care.action import ACTIONS
from rules.past.summary import is_botch
from rules.time.durations import spoken
from rules.values.fields import listed

_HALTS = {
    "dying": " The clock stops: a hero fell.",
    "symptoms": " The clock stops: symptoms have changed.",
    "note": " The clock stops for a note.",
    "worse": " The clock stops: a traveller is worse.",
    "gave_up": " Wounds remain: the healers can do no more.",
}
_DROPPED = {
    "cancelled": "is called off",
    "healer_down": "ends, as the healer is down",
    "patient_gone": "ends, as the patient is gone",
    "case_ended": "ends, as the case is over",
}
_LASTING = {
    "sleep": "{who} will come round in {time}.",
    "immunity": "{who} is safe from {ailment} for {time}.",
    "renewal": "{who}'s {ailment} starts again, for {time}.",
}
_RESTS = {"short": "a short rest", "long": "a long rest", "day": "a day's rest"}
_RESTING = {"began": "begins {}", "finished": "finishes {}", "wasted": "gains nothing from {}", "broken": "leaves {}"}


def is_grave(event: e.Event) -> bool:
    return isinstance(event, e.StatusChanged) and event.status in ("dying", "dead")


def is_minor(event: e.Event) -> bool:
    """Whether a short account can do without it."""
    match event:
        case e.Treated() if ACTIONS[event.action].diagnoses and event.subject:
            return not is_botch(event)
        case e.PenaltyRolled(gained=False) | e.Learned(finding=None):
            return True
        case e.RestChanged(how="began" | "finished") | e.CaseBegan(onset_ends=None):
            return True
    return isinstance(event, e.TreatmentBegan | e.SupSpent | e.MembersLeft | e.TurnBegan)


def sentence(event: e.Event) -> str:
    return _SENTENCES[type(event)](event)


def doing(event: e.OfTreatment) -> str:
    patients = listed(tag.name for tag in event.patients)
    action, subject = ACTIONS[event.action], event.subject or "some lore"
    if isinstance(event, e.Treated) and event.rank:
        subject += f" at {event.rank_is} {event.rank}"
    if isinstance(event, e.Treated) and event.by_the_gm:
        return f"{patients} {'is' if len(event.patients) == 1 else 'are'} given {subject}"
    return f"{event.who.name} {action.doing.format(label=action.label, patients=patients, subject=subject)}"


def _hurt(event: e.Hurt) -> str:
    unexplained = event.unexplained
    cause = "" if unexplained else f" from {event.cause}"
    kind = "ailment damage" if event.damage == "ailment" else "damage"
    absorbed = f", {event.absorbed:,} of it from temporary HP" if event.absorbed else ""
    # A stage is critical only for Dying's sake: its damage is not doubled, and the save has been told.
    critical = "critical " if event.critical and event.case is None else ""
    who = f"{event.who.name} (saved, for half)" if event.saved else event.who.name
    nonlethal, parts = "nonlethal " if event.nonlethal else "", event.parts or []
    if any(part.taken != part.amount for part in parts) or (parts[1:] and unexplained):
        cause = "" if unexplained else f", hit by {event.cause}"
        sums = "; ".join(map(part_of_a_blow, parts)) + (";" if parts[1:] else ",")
        return f"{who}{cause}: {sums} takes {event.amount:,} {critical}{nonlethal}{kind}{absorbed}."
    type = f"{parts[0].type} " if len(parts) == 1 and parts[0].type not in ("bleed", *event.cause.split()) else ""
    kind += f" ({', '.join(map(part_of_a_blow, parts))})" if parts[1:] else ""
    return f"{who} takes {event.amount:,} {critical}{nonlethal}{type}{kind}{cause}{absorbed}."


def part_of_a_blow(part: e.Part) -> str:
    """Such as "12 fire, resists 5"."""
    changes = ["immune"] if part.immune else []
    changes += [f"weakness adds {part.weakness:,}"] if part.weakness else []
    changes += [f"resists {part.resistance:,}"] if part.resistance else []
    return ", ".join([f"{part.amount:,} {part.type}".strip(), *changes])


def _healed(event: e.Healed) -> str:
    if event.blocked:
        return f"{event.who.name} heals nothing: an ailment blocks it."
    kind = " of the ailment damage" if event.damage == "ailment" else ""
    by_itself = event.by_itself
    return f"{event.who.name} heals {event.amount:,}{kind}{f' from {event.cause}' if by_itself else ''}."


def _penalty(event: e.PenaltyRolled) -> str:
    outcome = "gains a wound penalty" if event.gained else "avoids a wound penalty"
    return f"{event.who.name} {outcome}: {words.count(event.penalty.total, 'hit')} against {event.soak.total}."


def _status(event: e.StatusChanged) -> str:
    is_counted = event.has_value or event.seconds_to_live
    now = {
        "alive": "lives again" if event.was == "dead" else "comes round",
        "dying": f"is {words.dying(event.dying, event.seconds_to_live) if is_counted else 'Dying'}",
        "stable": "is Stable",
        "dead": f"reaches Dying {event.dying}, and dies" if event.dying else "dies",
    }
    return f"{event.who.name} {now[event.status]}."


def _flat(event: e.FlatChecked) -> str:
    aims = {"dying": "recovery check", "rest": "check to rest well", "bleed": "check to stop bleeding"}
    aims |= {"death": "death save", "sickened": "Fortitude save"}
    aim = aims.get(event.against, f"check to end persistent {event.against}")
    return f"{event.who.name}'s {aim}: {words.result(event.roll, event.against in ('dying', 'death', 'sickened'))}."


def _bleed(event: e.BleedChanged) -> str:
    if event.type == "bleed":
        return f"{event.who.name} {f'is Bleeding {event.damage}' if event.damage else 'stops bleeding'}."
    if event.damage:
        return f"{event.who.name} suffers {event.damage} persistent {event.type}."
    return f"{event.who.name}'s persistent {event.type} ends."


def _condition(event: e.ConditionChanged) -> str:
    if event.condition == "exhaustion":
        return f"{event.who.name} has {f'Exhaustion {event.value}' if event.value else 'no Exhaustion left'}."
    if not event.value:
        return f"{event.who.name} is no longer {event.condition}."
    return f"{event.who.name} is {words.condition(event.condition, event.value, event.has_value)}."


def _effect(event: e.EffectChanged) -> str:
    effect = words.effect(event.effect, event.condition, event.value, event.has_value)
    if event.until is None:
        return f"{effect} ends for {event.who.name}."
    verb = "is" if event.effect == "condition" else "has"
    return f"{event.who.name} {verb} {effect} for {spoken(event.until - event.time)}."


def _order(event: e.OrderChanged) -> str:
    order = f"{event.who.name}'s standing order to {words.action(event.action)} for {event.group}"
    return (
        f"{order} ends." if event.per_day is None else f"{order}: up to {words.count(event.per_day, 'patient')} a day."
    )


def _treatment(event: e.OfTreatment) -> str:
    name = event.subject if ACTIONS[event.action].goes_by_its_subject else words.action(event.action)
    return f"{name} on {listed(tag.name for tag in event.patients)}"


_SENTENCES: dict[type, Callable[[Any], str]] = {
    **case_sentences.SENTENCES,
    **remedy_sentences.SENTENCES,
    **travel_sentences.SENTENCES,
    e.TimePassed: lambda it: f"Time passes: {spoken(it.seconds)}.{_HALTS.get(it.halt, '')}",
    e.CampaignChanged: lambda it: it.text,
    e.Joined: lambda it: f"{it.who.name} joins, with {it.health:,} {it.health_is}.",
    e.Corrected: lambda it: f"The GM corrects {it.who.name}: {it.text}.",
    e.MembersLeft: lambda it: f"{it.group} has {words.count(it.count, 'member')} fewer.",
    e.Hurt: _hurt,
    e.Healed: _healed,
    e.PenaltyRolled: _penalty,
    e.PenaltiesHealed: lambda it: f"{it.who.name} loses {words.count(it.amount, 'wound penalty', 'wound penalties')}.",
    e.StatusChanged: _status,
    e.FlatChecked: _flat,
    e.DeathSavesChanged: lambda it: (
        f"{it.who.name} has {words.count(it.successes, 'success', 'successes')} "
        f"and {words.count(it.failures, 'failure')}."
    ),
    e.LengthRolled: lambda it: _LASTING[it.what].format(who=it.who.name, ailment=it.ailment, time=spoken(it.seconds)),
    e.ConcentrationAtRisk: lambda it: f"{it.who.name} needs a DC {it.dc} Constitution save to keep concentrating.",
    e.BleedChanged: _bleed,
    e.ConditionChanged: _condition,
    e.EffectChanged: _effect,
    e.RestChanged: lambda it: f"{it.who.name} {_RESTING[it.how].format(_RESTS[it.rest])}.",
    e.TreatmentBegan: lambda it: f"{it.who.name} starts {_treatment(it)}, for {spoken(it.ends - it.time)}.",
    e.TreatmentDropped: lambda it: f"{it.who.name}'s {_treatment(it)} {_DROPPED[it.why]}.",
    e.Treated: lambda it: f"{doing(it)}: {words.result(it.roll)}." if it.roll else f"{doing(it)}.",
    e.Overridden: lambda it: f"The GM overrides this: {it.text}",
    e.FeatSpent: lambda it: f"{it.who.name} spends {words.action(it.feat)}, back in {spoken(it.until - it.time)}.",
    e.SupSpent: lambda it: f"{it.who.name} spends {it.amount} SUP.",
    e.Learned: lambda it: (
        f"{it.who.name} learns: {worded(it.finding)}" if it.finding else f"{it.who.name} learns nothing."
    ),
    e.OrderChanged: _order,
}
