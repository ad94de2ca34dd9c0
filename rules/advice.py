"""What can be done for a patient, and who would do it best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from rules import treatments
from rules.actions.base import Visit
from rules.actions.on_cases import CaseAction
from rules.actions.wounds import CUT, TreatWounds
from rules.game import Game
from rules.odds.treatments import Odds, odds
from rules.refusal import CODES, Refusal, foremost
from rules.state import Character, Treatment

_TIE = 1e-9
_NOT_BY_THEMSELVES = ("treat_exhaustion", "full_hour", "lore")  # these go with a rest, a success, or no patient


@dataclass(frozen=True, slots=True)
class Option:
    visit: Visit
    refusal: Refusal | None
    overridable: bool
    odds: Odds | None  # None where the rules rule it out


def weigh(visit: Visit) -> Option:
    found = treatments.obstacles(visit)
    firm = [refusal for refusal in found if not refusal.overridable]
    ruled_out = any(refusal.code in ("not_applicable", "untrained", "too_many") for refusal in firm)
    return Option(visit, foremost(firm or found), bool(found) and not firm, None if ruled_out else odds(visit))


def best_way(visit: Visit, risky_surgery: bool = True) -> Option:
    """The DC and feats with the best expected change. A tie goes to the lowest DC and the fewest feats.

    A way that can't succeed is never the best, though it risks nothing.
    """
    best, *others = (weigh(replace(visit, treatment=way)) for way in _ways(visit, risky_surgery))
    for option in others:
        if option.odds and option.odds.success and best.odds and _worth(option.odds) > _worth(best.odds) + _TIE:
            best = option
    return best


def suggested_way(visit: Visit) -> Option:
    """The best way, but never with a cut that could drop the patient: that is for the GM to choose."""
    return best_way(visit, all(patient.health > CUT.amount.most for patient in visit.patients))


def best_healer(game: Game, healers: list[Character], patient: Character, treatment: Treatment) -> Option:
    """Whoever can do it now with the best odds, or else whoever is nearest to being able."""
    return max((suggested_way(Visit(game, healer, [patient], treatment)) for healer in healers), key=_standing)


def treatments_for(game: Game, patient: Character) -> Iterator[Treatment]:
    """Each action that this patient's state calls for, whoever would do it."""
    for name, action in game.rules.actions.items():
        if name in _NOT_BY_THEMSELVES:
            continue
        candidates = [Treatment(name)]
        if isinstance(action, CaseAction):
            candidates = [Treatment(name, ailment=case.ailment) for case in patient.cases]
        elif name == "use_power":
            candidates = [Treatment(name, power=n) for n, power in game.library.powers.items() if not power.retired]
        for treatment in candidates if action.takes_the_dead or not patient.dead else ():
            found = action.patient_obstacles(Visit(game, patient, [patient], treatment), patient)
            if not any(refusal.code == "not_applicable" for refusal in found):
                yield treatment


def _ways(visit: Visit, risky_surgery: bool) -> Iterator[Treatment]:
    action, treatment = visit.action, visit.treatment
    assurance = (False, True) if visit.has_feat("assurance-medicine") else (False,)
    if not isinstance(action, TreatWounds):
        yield from (replace(treatment, assurance=assured) for assured in assurance)
        return
    dcs = [dc for dc, tier in action.tiers.items() if tier.ranks <= max(1, visit.healer.medicine_ranks)]
    may_cut = risky_surgery and visit.has_feat("risky-surgery") and action.name == "treat_wounds"
    risky = (False, True) if may_cut else (False,)
    for dc, cutting, assured in product(dcs, risky, assurance):
        yield replace(treatment, dc=dc, assurance=assured, risky_surgery=cutting, healing={})


def _worth(chances: Odds) -> float:
    return chances.expected_change or chances.success


def _standing(option: Option) -> tuple[bool, bool, bool, int, float, float, int]:
    """Skill breaks a tie, so that who is asked to examine the healthy doesn't tell the table that they are."""
    chances, nearness = option.odds, CODES.index(option.refusal.code) if option.refusal else 0
    worth, hits = (_worth(chances), chances.expected_hits or 0) if chances else (0.0, 0.0)
    skill = option.visit.game.rules.medicine_bonus(option.visit.healer)
    return not option.refusal, option.overridable, chances is not None, nearness, worth, hits, skill
