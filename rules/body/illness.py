"""What a case of any form does to its patient: symptoms, conditions, help for the next save, and its end."""

from collections.abc import Iterable

from rules.body import cooldowns
from rules.body.interruptions import drop_treatments_of
from rules.events import CaseEnded, HelpHeld, SymptomsChanged
from rules.game import Game
from rules.library import DISEASES, Ailment, DamageKind, PoolAilment, SimpleAilment, StagedAilment, covers
from rules.past import history
from rules.state import Case, Character, Ending, PastCase
from rules.values.names import name_key

PAST_CASES_KEPT = 50


def symptoms(game: Game, case: Case) -> list[str]:
    return [] if case.onset else game.ailment(case).symptoms_in(case)


def all_symptoms(game: Game, cases: Iterable[Case]) -> list[str]:
    return list(dict.fromkeys(symptom for case in cases for symptom in symptoms(game, case)))


def conditions(game: Game, case: Case) -> dict[str, int]:
    if case.onset:
        return {}
    ailment, left_out = game.ailment(case), set(case.lifted)
    if isinstance(ailment, StagedAilment):
        left_out |= game.rules.conditions.lingering
    if game.rules.has("exhaustion"):
        left_out.add("exhaustion")
    given = ((name, value - case.eased.get(name, 0)) for name, value in ailment.conditions_in(case).items())
    return {name: value for name, value in given if value > 0 and name not in left_out}


def blocks_healing(game: Game, patient: Character) -> bool:
    """S9."""
    return any(game.ailment(case).blocks_healing and not case.onset for case in patient.cases)


def keeps_exhaustion(game: Game, patient: Character) -> bool:
    """Z3."""
    ailments = (game.ailment(case) for case in patient.cases if not case.onset)
    return any(isinstance(ailment, SimpleAilment) and ailment.keeps_exhaustion for ailment in ailments)


def is_immune(patient: Character, ailment: Ailment) -> bool:
    """E5: by their sheet."""
    return bool(patient.immunities) and covers({"poison", "disease"}.intersection(patient.immunities), ailment.kind)


def lingers(game: Game, condition: str) -> bool:
    return condition in game.rules.conditions.lingering


def damage_kind(game: Game, ailment: Ailment) -> DamageKind:
    kind = "ailment" if isinstance(ailment, PoolAilment) else ailment.damage_kind or game.settings.staged_damage
    return kind if kind in game.rules.wounds.kinds else "wound"


def recognise(game: Game, patient: Character, case: Case) -> None:
    """J4: whoever knows this ailment in one of the patient's groups knows this case."""
    if not game.settings.shared_diagnosis or case.hidden:
        return
    if game.recognisers is None:
        game.recognisers = [one for one in game.cast.at_hand.values() if one.knows_in]
    for healer in game.recognisers:
        shared = any((case.ailment, name_key(group)) in healer.knows_in for group in patient.groups)
        if shared and healer.number not in case.diagnosed_by:
            case.diagnosed_by.append(healer.number)


def difficulty(game: Game, case: Case) -> int:
    return game.ailment(case).difficulty_in(case)


def note_symptoms(game: Game, patient: Character, case: Case, before: list[str]) -> None:
    if (now := symptoms(game, case)) != before:
        history.note_shown(game, case, now)
        game.tell(SymptomsChanged(patient.tag, game.case_tag(case), now, case.hidden))
        game.alarm("symptoms", patient)
        if not set(now) <= set(before):
            game.alarm("worse", patient)


def hold(game: Game, patient: Character, case: Case, amount: int) -> None:
    """T8: the best help and the worst harm count."""
    if amount:
        case.help, case.harm = max(case.help, amount), max(case.harm, -amount)
        game.tell(HelpHeld(patient.tag, game.case_tag(case), amount, game.rules.checks.has_advantage))


def held(case: Case, own_help: int = 0) -> int:
    return max(case.help, own_help) - case.harm


def note_save(patient: Character, case: Case) -> None:
    """Any save against a case uses up what was held for it, and lifts the locks that waited for it."""
    case.help, case.harm, case.sure_help = 0, 0, False
    cooldowns.lift(patient, case, "save")


def end(game: Game, patient: Character, case: Case, how: Ending) -> None:
    patient.cases.remove(case)
    if given_back := min(case.drained, patient.drained_health):
        patient.drained_health -= given_back
        if damage_kind(game, game.ailment(case)) == "wound":
            patient.wound_damage += given_back
        else:
            patient.ailment_damage += given_back
    past = PastCase(case.number, case.ailment, case.began, game.stamp, how, case.notes, shown=case.shown)
    past.known_by, past.revealed, past.hidden = case.diagnosed_by + case.told, case.revealed, case.hidden
    patient.past_cases = [*patient.past_cases[1 - PAST_CASES_KEPT :], past]
    cooldowns.lift(patient, case)
    game.tell(CaseEnded(patient.tag, game.case_tag(case), how))
    drop_treatments_of(game, patient, "case_ended", lambda treatment: treatment.ailment == case.ailment)
    if isinstance(ailment := game.ailment(case), PoolAilment):
        patient.spared_until[case.ailment] = max(patient.spared_until.get(case.ailment, 0), game.time + 1)
        if seconds := immunity(game, ailment):
            patient.immune_until[case.ailment] = game.time + seconds


def immunity(game: Game, ailment: PoolAilment) -> int:
    """X6: for how long someone who has had it can't catch it."""
    if ailment.immunity is None:
        return game.seconds(ailment.interval) * ailment.max_intervals if ailment.kind in DISEASES else 0
    return game.seconds(ailment.immunity)
