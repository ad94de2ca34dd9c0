"""What a player is told of each event. An event reaches them only by having a line here.

Damage has no cause or kind, since either would give a case away.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from patients.player import case_lines, treatment_lines
from patients.player.knowledge import Knowledge
from patients.player.treatment_lines import own_roll
from patients.wording import words
from patients.wording.findings import for_its_player
from patients.wording.sentences import sentence
from rules import events as e
from rules.rolls import passed
from rules.values.fields import listed

# These are told as saves, with no DC: that of retching may be a poison's.
_FLAT_CHECKS_THAT_ARE_SAVES = {"death": "death save", "sickened": "Fortitude save"}
_SAVE_AIMS = {"damage": "", "avoid": " against {condition}", "end": " to end {condition}"}


def line(known: Knowledge, event: e.Event) -> str:
    """Empty if they are told nothing of it."""
    if type(event) not in _LINES:
        return ""
    text = _LINES[type(event)](known, event)
    return capital(text)


def capital(text: str) -> str:
    if text.startswith("someone"):
        return text.replace("someone", "Someone", 1)
    return text


def _as_the_gm_reads(known: Knowledge, event: e.Event) -> str:
    return sentence(event)


def _hurt(known: Knowledge, event: e.Hurt) -> str:
    losses = []
    if event.absorbed:
        losses.append(f"{event.absorbed:,} temporary HP")
    if event.lost:
        losses.append(f"{event.lost:,} {known.game.rules.sheet.health_word}")
    if losses:
        return f"{event.who.name} loses {listed(losses)}."
    if event.amount:
        return f"{event.who.name} is hurt while down."
    return ""


def _healed(known: Knowledge, event: e.Healed) -> str:
    """Healing that an unknown case blocks reads as any that finds nothing to heal."""
    if event.amount:
        return f"{event.who.name} regains {event.amount:,} {known.game.rules.sheet.health_word}."
    if event.blocked and any(known.game.ailment(case).blocks_healing for case in known.known_cases(known.me)):
        return f"An ailment keeps {event.who.name} from healing."
    return ""


def _penalty(known: Knowledge, event: e.PenaltyRolled) -> str:
    if event.gained:
        return f"{event.who.name} gains a wound penalty."
    return ""


def _flat_check(known: Knowledge, event: e.FlatChecked) -> str:
    if event.against in _FLAT_CHECKS_THAT_ARE_SAVES:
        save = _FLAT_CHECKS_THAT_ARE_SAVES[event.against]
        return f"{words.whose(event.who.name)} {save}: {own_roll(event.roll)}."
    return sentence(event)


def _save(known: Knowledge, event: e.SaveMade) -> str:
    """A save that a fight called for, with no DC."""
    aim = " to keep concentrating"
    if event.aim in _SAVE_AIMS:
        aim = _SAVE_AIMS[event.aim].format(condition=f"“{event.condition}”")
    outcome = "makes" if passed(event.roll) else "fails"
    save = known.game.rules.sheet.save_named(event.save).title()
    article = "an" if save[0] in "AEIOU" else "a"
    return f"{event.who.name} {outcome} {article} {save} save{aim}."


def _effect(known: Knowledge, event: e.EffectChanged) -> str:
    """What gave a ward or temporary health is named only in the line of its use."""
    if event.effect == "temp_health":
        return f"{words.whose(event.who.name)} temporary HP run out."
    if event.effect == "ward":
        return sentence(replace(event, condition=""))
    return sentence(event)


def _ward(known: Knowledge, event: e.WardGiven) -> str:
    return sentence(replace(event, ward=known.ward_as_told(event.ward)))


def _condition(known: Knowledge, event: e.ConditionChanged) -> str:
    if event.case in known.hidden_case_numbers or event.condition in known.hidden_conditions:
        return ""
    return sentence(event)


def _condition_given(known: Knowledge, event: e.ConditionGiven) -> str:
    """Its endings may name someone hidden, and its chip says them anyway."""
    return sentence(e.ConditionChanged(event.who, event.condition, event.value, has_value=event.has_value))


def _injured(known: Knowledge, event: e.Injured) -> str:
    sort = "a grave injury" if event.grave else "an injury"
    return f"{event.who.name} suffers {sort}: {event.injury}."


def _injury_mending(known: Knowledge, event: e.InjuryMending) -> str:
    if event.mends_at is None:
        return f"{words.whose(event.who.name)} injury is dressed, but won't mend by itself: {event.injury}."
    return f"{words.whose(event.who.name)} injury starts to mend: {event.injury}."


def _injury_ended(known: Knowledge, event: e.InjuryEnded) -> str:
    said = f"{words.whose(event.who.name)} injury has healed: {event.injury}."
    if event.scar:
        said += f" It leaves a scar: {event.scar.rstrip('.')}."
    return said


def _learned(known: Knowledge, event: e.Learned) -> str:
    if not event.finding:
        return f"{event.who.name} learns nothing."
    return f"{event.who.name} learns: {for_its_player(event.finding)}"


# Their sentences hold nothing but the character's own sheet.
_WITHOUT_SECRETS = (
    *(e.StatusChanged, e.DeathSavesChanged, e.BleedChanged, e.RestChanged, e.PenaltiesHealed, e.TempHealthGiven),
    *(e.SupSpent, e.FeatSpent, e.StockChanged, e.RemedyHeld, e.WentHungry, e.Travelled),
)
_LINES: dict[type, Callable[[Knowledge, Any], str]] = {
    **dict.fromkeys(_WITHOUT_SECRETS, _as_the_gm_reads),
    **case_lines.LINES,
    **treatment_lines.LINES,
    e.Hurt: _hurt,
    e.Healed: _healed,
    e.PenaltyRolled: _penalty,
    e.FlatChecked: _flat_check,
    e.SaveMade: _save,
    e.EffectChanged: _effect,
    e.WardGiven: _ward,
    e.ConditionChanged: _condition,
    e.ConditionGiven: _condition_given,
    e.Injured: _injured,
    e.InjuryMending: _injury_mending,
    e.InjuryEnded: _injury_ended,
    e.Learned: _learned,
}
