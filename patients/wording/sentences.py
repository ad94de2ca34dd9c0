"""One plain sentence for each kind of event, as the GM reads it. These hold secrets.

Blows, healing and treatments are worded here. Each other subject has a module with a `SENTENCES` table.
"""

from collections.abc import Callable
from typing import Any

from patients.wording import body_sentences, case_sentences, remedy_sentences, travel_sentences, words
from patients.wording.findings import worded
from rules import events as e
from rules.care.action import ACTIONS
from rules.past.story import is_botch
from rules.time.durations import spoken
from rules.values.fields import listed

HALTS = {
    "dying": "The clock stops: a hero fell.",
    "symptoms": "The clock stops: symptoms have changed.",
    "note": "The clock stops for a note.",
    "worse": "A traveller is worse.",  # perhaps on arriving, when the clock would stop anyway
    "gave_up": "The healers can do no more in the time.",
}
_DROPPED = {
    "cancelled": "is called off",
    "healer_down": "ends, as the healer is down",
    "patient_gone": "ends, as the patient is gone",
    "case_ended": "ends, as the case is over",
}


def sentence(event: e.Event) -> str:
    return _SENTENCES[type(event)](event)


def is_grave(event: e.Event) -> bool:
    """Someone fell or died."""
    return isinstance(event, e.StatusChanged) and event.status in ("dying", "dead")


def is_minor(event: e.Event) -> bool:
    """Whether a short account can do without it."""
    match event:
        case e.Treated() if ACTIONS[event.action].diagnoses and event.subject:
            # What was found, or that nothing was, is the next event.
            return not is_botch(event)
        case e.PenaltyRolled(gained=False) | e.Learned(finding=None):
            return True
        case e.RestChanged(how="began" | "finished") | e.CaseBegan(onset_ends=None):
            return True
    return isinstance(event, e.TreatmentBegan | e.SupSpent | e.MembersLeft | e.TurnBegan)


def doing(event: e.OfTreatment) -> str:
    """Who does what to whom, with no result: "Mira treats Bram's wounds"."""
    patients = listed(tag.name for tag in event.patients) or event.group
    subject = event.subject or "some lore"
    if isinstance(event, e.Treated):
        if event.rank:
            subject += f" at {event.rank_is} {event.rank}"
        if event.by_the_gm:
            return f"{patients} {words.is_or_are(len(event.patients))} given {subject}"

    action = ACTIONS[event.action]
    pattern = action.doing
    if event.patients == [event.who]:
        pattern = pattern.replace("{patients}'s", "their own").replace("{patients}", "themselves")
    return f"{event.who.name} {pattern.format(label=action.label, patients=patients, subject=subject)}"


def part_of_a_blow(part: e.Part) -> str:
    """Such as "12 fire, resists 5"."""
    facts = [f"{part.amount:,} {part.type}".strip()]
    if part.immune:
        facts.append("immune")
    if part.weakness:
        facts.append(f"weakness adds {part.weakness:,}")
    if part.resistance:
        facts.append(f"resists {part.resistance:,}")
    return ", ".join(facts)


def _corrected(event: e.Corrected) -> str:
    if event.plainly:
        return f"{event.who.name} {event.text}."
    return f"The GM corrects {event.who.name}: {event.text}."


def _hurt(event: e.Hurt) -> str:
    """Such as "Bram takes 7 fire damage from a torch"."""
    who = event.who.name
    if event.saved:
        who += " (saved, for half)"
    cause = "" if event.unexplained else event.cause
    parts = event.parts or []
    met_a_defence = any(part.taken != part.amount for part in parts)

    if met_a_defence or (len(parts) > 1 and not cause):
        text = _sum_of_a_blow(event, who, cause)
    else:
        # A type that the cause names is not said twice.
        damage_type = ""
        if len(parts) == 1 and parts[0].type not in ("bleed", *event.cause.split()):
            damage_type = parts[0].type
        text = f"{who} takes {_damage(event, damage_type)}"
        if len(parts) > 1:
            text += f" ({', '.join(map(part_of_a_blow, parts))})"
        if cause:
            text += f" from {cause}"

    if event.absorbed:
        text += f", {event.absorbed:,} of it from temporary HP"
    return f"{text}."


def _sum_of_a_blow(event: e.Hurt, who: str, cause: str) -> str:
    """Such as "Bram, hit by a torch: 12 fire, resists 5, takes 7 damage"."""
    parts = event.parts or []
    if cause:
        who += f", hit by {cause}"
    joint = ";" if len(parts) > 1 else ","
    return f"{who}: {'; '.join(map(part_of_a_blow, parts))}{joint} takes {_damage(event)}"


def _damage(event: e.Hurt, damage_type: str = "") -> str:
    """Such as "7 critical fire damage"."""
    said = [f"{event.amount:,}"]
    # A stage is critical only for Dying's sake: its damage is not doubled, and the save has been told.
    if event.critical and event.case is None:
        said.append("critical")
    if event.nonlethal:
        said.append("nonlethal")
    if event.damage == "ailment":
        said.append("ailment damage")
        if damage_type:
            said.append(f"({damage_type})")
    else:
        said.append(f"{damage_type} damage".strip())
    return " ".join(said)


def _healed(event: e.Healed) -> str:
    if event.blocked:
        return f"{event.who.name} heals nothing: an ailment blocks it."
    if not event.amount:
        return f"{event.who.name} has nothing that this heals."
    text = f"{event.who.name} heals {event.amount:,}"
    if event.damage == "ailment":
        text += " of the ailment damage"
    # Anyone's doing has been told by the sentence before.
    if event.by_itself:
        text += f" from {event.cause}"
    return f"{text}."


def _treatment(event: e.OfTreatment) -> str:
    """Such as "Treat Wounds on Bram"."""
    name = ACTIONS[event.action].as_a_noun or words.action(event.action)
    if ACTIONS[event.action].goes_by_its_subject and (event.patients or event.group):
        name = event.subject
    if event.group and not event.patients:
        return f"{name} on {event.group}"
    if not event.patients:
        return f"{name} {event.subject}".strip()
    if event.patients == [event.who]:
        return f"{name} on themselves"
    return f"{name} on {listed(tag.name for tag in event.patients)}"


def _treatment_began(event: e.TreatmentBegan) -> str:
    return f"{event.who.name} starts {_treatment(event)}, for {spoken(event.ends - event.time)}."


def _treatment_dropped(event: e.TreatmentDropped) -> str:
    return f"{event.who.name}'s {_treatment(event).removeprefix('a ')} {_DROPPED[event.why]}."


def _treated(event: e.Treated) -> str:
    if not event.roll:
        return f"{doing(event)}."
    result = words.result(event.roll)
    # A pool's hits don't say by themselves whether they were enough.
    if event.roll.kind == "pool" and event.roll.target and event.roll.result:
        result += f", {event.roll.result.replace('_', ' ')}"
    return f"{doing(event)}: {result}."


def _feat_spent(event: e.FeatSpent) -> str:
    return f"{event.who.name} spends {words.action(event.feat)}, back in {spoken(event.until - event.time)}."


def _learned(event: e.Learned) -> str:
    if event.finding:
        return f"{event.who.name} learns: {worded(event.finding)}"
    return f"{event.who.name} learns nothing."


def _standing_order(event: e.OrderChanged) -> str:
    order = f"{event.who.name}'s standing order to {words.action(event.action)} for {event.group}"
    if event.per_day is None:
        return f"{order} ends."
    return f"{order}: up to {words.count(event.per_day, 'patient')} a day."


def _time_passed(event: e.TimePassed) -> str:
    return f"Time passes: {spoken(event.seconds)}. {HALTS.get(event.halt or '', '')}".strip()


_SENTENCES: dict[type, Callable[[Any], str]] = {
    e.TimePassed: _time_passed,
    e.CampaignChanged: lambda event: event.text,
    e.Joined: lambda event: f"{event.who.name} joins, with {event.health:,} {event.health_is}.",
    e.Corrected: _corrected,
    e.MembersLeft: lambda event: f"{event.group} has {words.count(event.count, 'member')} fewer.",
    e.Hurt: _hurt,
    e.Healed: _healed,
    e.TreatmentBegan: _treatment_began,
    e.TreatmentDropped: _treatment_dropped,
    e.Treated: _treated,
    e.Overridden: lambda event: f"The GM overrides this: {event.text}",
    e.FeatSpent: _feat_spent,
    e.SupSpent: lambda event: f"{event.who.name} spends {event.amount} SUP.",
    e.Learned: _learned,
    e.OrderChanged: _standing_order,
    **body_sentences.SENTENCES,
    **case_sentences.SENTENCES,
    **remedy_sentences.SENTENCES,
    **travel_sentences.SENTENCES,
}
