"""What a case of any form does to its patient: symptoms, conditions, healing, help for the next save, and its end."""

from collections.abc import Iterable
from copy import deepcopy

from rules.body import cooldowns
from rules.body.interruptions import drop_treatments_of
from rules.events import CaseEnded, ConditionChanged, HelpHeld, Reminded, SymptomsChanged
from rules.game import Game
from rules.library import Ailment, DamageKind, covers
from rules.past import history
from rules.state import Case, Character, Effect, Ending, PastCase
from rules.time.durations import MINUTE

PAST_CASES_KEPT = 50  # besides those with notes
WAKES_AFTER = 10 * MINUTE


def symptoms(game: Game, case: Case) -> list[str]:
    if case.onset:
        return []
    return game.ailment(case).symptoms_in(case)


def all_symptoms(game: Game, cases: Iterable[Case]) -> list[str]:
    """Each once."""
    found: list[str] = []
    for case in cases:
        found += symptoms(game, case)
    return list(dict.fromkeys(found))


def note_symptoms(game: Game, patient: Character, case: Case, before: list[str]) -> None:
    """Tells of a case's symptoms, if they are no longer what they were before."""
    now = symptoms(game, case)
    if now == before:
        return
    history.note_shown(game, case, now)
    game.tell(SymptomsChanged(patient.tag, game.case_tag(case), now, case.hidden))
    game.alarm("symptoms", patient)
    if not set(now) <= set(before):
        game.alarm("worse", patient)


def remind(game: Game, patient: Character, case: Case) -> None:
    """Shows the GM the rule of this ailment that Leechbook doesn't run, if it has one (Z6)."""
    reminder = game.ailment(case).reminder
    if reminder:
        game.tell(Reminded(patient.tag, game.case_tag(case), reminder))


# Conditions.


def conditions_given(game: Game, patient: Character, case: Case) -> dict[str, int]:
    """The conditions that the patient has for as long as the case stays as it is."""
    if case.onset:
        return {}
    ailment = game.ailment(case)
    given = {}
    for name, value in ailment.conditions_in(case).items():
        value -= case.eased.get(name, 0)
        if value <= 0 or name in case.lifted or name in patient.immunities:
            continue
        # These two are written on the patient's own sheet, since they outlast the case.
        if name == "exhaustion" and game.rules.has("exhaustion"):
            continue
        if lingers(game, name) and name in ailment.lingering_conditions:
            continue
        given[name] = value
    return given


def lingers(game: Game, condition: str) -> bool:
    """Whether it stays after the stage that gave it, until its own rule or the GM ends it (S7)."""
    return condition in game.rules.conditions.lingering


def is_immune(patient: Character, ailment: Ailment) -> bool:
    """Whether their sheet makes them immune to every poison or every disease, and this is one (E5)."""
    if not patient.immunities:
        return False
    kinds = {"poison", "disease"}.intersection(patient.immunities)
    return covers(kinds, ailment.kind)


def is_immune_to(game: Game, patient: Character, condition: str) -> bool:
    """Whether their sheet keeps ailments and injuries from giving them this condition, or Exhaustion (E5)."""
    if condition in patient.immunities:
        return True
    # In a game with no Exhaustion, what would give it makes them fatigued.
    return condition == "exhaustion" and not game.rules.has("exhaustion") and "fatigued" in patient.immunities


def keeps_exhaustion(game: Game, patient: Character) -> bool:
    """Whether a case keeps rests from removing their Exhaustion (Z3)."""
    return any(game.ailment(case).stops_rest_from_refreshing for case in _past_onset(patient))


# Damage and healing.


def damage_kind(game: Game, ailment: Ailment) -> DamageKind:
    kind = ailment.own_damage_kind or game.settings.staged_damage
    if kind not in game.rules.wounds.kinds:
        return "wound"
    return kind


def damage_of_kind(patient: Character, kind: DamageKind) -> int:
    if kind == "wound":
        return patient.wound_damage
    return patient.ailment_damage


def healable(game: Game, patient: Character, kind: DamageKind) -> int:
    """How much of this kind of damage can be healed, by anything but the GM's own hand (S9)."""
    damage = damage_of_kind(patient, kind)
    for case in _past_onset(patient):
        ailment = game.ailment(case)
        if ailment.blocks_healing is True:
            return 0
        if ailment.blocks_healing != "own":
            continue
        if damage_kind(game, ailment) == kind:
            damage -= case.held_damage
        if kind == "wound":
            damage -= case.held_persistent
    return max(0, damage)


def blocks_healing(game: Game, patient: Character) -> bool:
    """Whether their cases leave nothing that could restore any of their health (S9)."""
    blocks = [game.ailment(case).blocks_healing for case in _past_onset(patient)]
    if True in blocks:
        return True
    if "own" in blocks and patient.hurt:
        return not healable(game, patient, "wound") and not healable(game, patient, "ailment")
    return False


def spoils_long_rests(game: Game, patient: Character) -> bool:
    """Whether a case keeps a long rest from healing them (S9)."""
    return any(game.ailment(case).blocks_healing == "rests" for case in _past_onset(patient))


def fit_held_damage(game: Game, patient: Character) -> None:
    """Damage that the GM has healed by hand is no longer held by the case that dealt it."""
    already_held = {"wound": 0, "ailment": 0}
    for case in patient.cases:
        if case.held_damage:
            kind = damage_kind(game, game.ailment(case))
            case.held_damage = min(case.held_damage, damage_of_kind(patient, kind) - already_held[kind])
            already_held[kind] += case.held_damage
        if case.held_persistent:
            case.held_persistent = min(case.held_persistent, patient.wound_damage - already_held["wound"])
            already_held["wound"] += case.held_persistent


def hold_persistent_damage(game: Game, patient: Character, begun_by: int, lost: int) -> None:
    """Persistent damage that a stage began is its case's own, for as long as that case runs (S9)."""
    for case in patient.cases:
        if case.number == begun_by and game.ailment(case).blocks_healing == "own":
            case.held_persistent += lost


def after_blow(game: Game, patient: Character, dealt_by: int | None, health_before: int) -> None:
    """What damage does to the patient's cases. `dealt_by` is the number of the case that dealt it, if one did."""
    has_fallen = health_before > 0 and patient.health == 0
    for case in patient.cases:
        ailment = game.ailment(case)
        if case.number == dealt_by:
            if ailment.blocks_healing == "own":
                case.held_damage += health_before - patient.health
        elif ailment.wakes_on_damage and "unconscious" in conditions_given(game, patient, case):
            case.lifted.append("unconscious")
            game.tell(ConditionChanged(patient.tag, "unconscious", 0, case.number, game.rules.conditions.have_values))
        if has_fallen:
            remind(game, patient, case)


def _past_onset(patient: Character) -> list[Case]:
    return [case for case in patient.cases if not case.onset]


# Help for the next save.


def hold(game: Game, patient: Character, case: Case, amount: int) -> None:
    """Holds help for the next save, or harm if it is negative. Only the best help and the worst harm count (T8)."""
    if not amount:
        return
    case.help = max(case.help, amount)
    case.harm = max(case.harm, -amount)
    game.tell(HelpHeld(patient.tag, game.case_tag(case), amount, game.rules.checks.has_advantage))


def held(case: Case, own_help: int = 0) -> int:
    """What the next save gains or loses. A save that brings help of its own takes the better of the two."""
    return max(case.help, own_help) - case.harm


def note_save(patient: Character, case: Case) -> None:
    """Any save against a case uses up what was held for it, and lifts the locks that waited for it."""
    case.help = 0
    case.harm = 0
    case.sure_help = False
    cooldowns.lift(patient, case, "save")


# The end of a case.


def end(game: Game, patient: Character, case: Case, how: Ending) -> None:
    patient.cases.remove(case)
    _give_back_drained_health(game, patient, case)
    _remember(game, patient, case, how)
    cooldowns.lift(patient, case)
    game.tell(CaseEnded(patient.tag, game.case_tag(case), how))
    drop_treatments_of(game, patient, "case_ended", lambda treatment: treatment.ailment == case.ailment)
    _start_waking(game, patient, case)
    _make_immune(game, patient, case)


def _give_back_drained_health(game: Game, patient: Character, case: Case) -> None:
    """The maximum comes back, and what was drained from it is then damage that can be healed."""
    given_back = min(case.drained, patient.drained_health)
    if not given_back:
        return
    patient.drained_health -= given_back
    if damage_kind(game, game.ailment(case)) == "wound":
        patient.wound_damage += given_back
    else:
        patient.ailment_damage += given_back


def _remember(game: Game, patient: Character, case: Case, how: Ending) -> None:
    past = PastCase(case.number, case.ailment, case.began, game.stamp, how, case.notes, shown=case.shown)
    past.known_by = case.diagnosed_by + case.told
    past.revealed = case.revealed
    past.hidden = case.hidden
    past.mistakes = case.mistakes
    past.origin = case.origin
    past.head_start = case.head_start
    if how == "died" and game.ailment(case).has_save:
        past.at_death = deepcopy(case)
    patient.past_cases = [*patient.past_cases, past]
    if len(patient.past_cases) > PAST_CASES_KEPT:
        # What the GM wrote is never dropped.
        without_notes = [old for old in patient.past_cases if not old.notes]
        for old in without_notes[:-PAST_CASES_KEPT]:
            patient.past_cases.remove(old)


def _start_waking(game: Game, patient: Character, case: Case) -> None:
    """Someone whom a case has left unconscious wakes 10 minutes after it ends (S7)."""
    if "unconscious" not in patient.conditions or not _has_knocked_out(game, case):
        return
    if any(_has_knocked_out(game, other) for other in patient.cases):
        return
    value = patient.conditions.pop("unconscious")
    if not patient.dead:
        patient.effects.append(Effect(game.new_number(), "condition", value, game.time + WAKES_AFTER, "unconscious"))
        game.cast.touched.add(patient.number)


def _has_knocked_out(game: Game, case: Case) -> bool:
    if case.knocked_out:
        return True
    # The GM may have edited the entry, so that the present stage says so without having been entered.
    ailment = game.ailment(case)
    return not case.onset and "unconscious" in ailment.lingering_conditions.intersection(ailment.conditions_in(case))


def _make_immune(game: Game, patient: Character, case: Case) -> None:
    seconds = game.ailment(case).immunity_after(game.seconds)
    if seconds is None:
        return
    # Nobody is rolled for at the instant that they recover (X2).
    patient.spared_until[case.ailment] = max(patient.spared_until.get(case.ailment, 0), game.time + 1)
    if seconds:
        patient.immune_until[case.ailment] = game.time + seconds
