"""The remedies that a player holds, as offers: one for each remedy and aim, with a choice of rank."""

from dataclasses import replace

from patients.player.knowledge import Knowledge, ailments_as_told
from patients.player.offer import Offer
from patients.player.treatment_lines import is_for_cases
from patients.wording import remedy_words
from patients.wording.words import count
from rules.care import holdings, treatments
from rules.care.remedy_effects import Dose
from rules.care.visit import Visit
from rules.library import Remedy
from rules.refusal import Refusal, foremost
from rules.state import Treatment

ACTION = "use_remedy"
MOST_POINTS_LISTED = 100
_AIMS = ("ailment", "choice", "injury")


def offers(known: Knowledge, seen: Visit, others: dict[int, str]) -> list[Offer]:
    """`seen` is between stand-ins, and `others` could share a remedy that serves several."""
    if seen.game.rules.actions[ACTION].is_off(seen.game):
        return []
    found = []
    for number in dict.fromkeys(held.remedy for held in seen.healer.remedies):
        remedy = seen.game.remedy(number)
        if not remedy.self_only or seen.patient is seen.healer:
            visit = replace(seen, treatment=Treatment(ACTION, power=number))
            found += _offers_of(visit, as_told(known, remedy), others)
    return found


def as_told(known: Knowledge, remedy: Remedy) -> Remedy:
    """Without the name of any ailment that they don't know (K2)."""
    if not remedy.cures and not (remedy.ward and remedy.ward.ailments):
        return remedy
    known_names = known.ailment_names_with_towns
    changes: dict[str, object] = {"cures": ailments_as_told(remedy.cures, known_names)}
    if remedy.ward:
        ailments = ailments_as_told(remedy.ward.ailments, known_names)
        changes["ward"] = remedy.ward.model_copy(update={"ailments": ailments})
    return remedy.model_copy(update=changes)


def _offers_of(visit: Visit, remedy: Remedy, others: dict[int, str]) -> list[Offer]:
    patient = visit.patient
    aims = _aims(Dose(visit, remedy, patient))
    found = [_offer(replace(visit, treatment=aim), remedy) for aim in aims]
    if not aims and not any(visit.action.patient_obstacles(visit, patient)):
        most_others = visit.action.most_patients(visit) - 1
        offer = _offer(visit, remedy)
        if most_others:
            offer = replace(offer, others=others, most_others=most_others)
        found.append(offer)
    elif _may_help_unseen(visit, remedy):
        found.append(_offer(visit, remedy, is_a_guess=True))
    return found


def _aims(dose: Dose) -> list[Treatment]:
    """A treatment for each known case, condition or injury that it is for. None if it needs no aiming."""
    aims = dose.aims()
    if len(aims) > 1:
        return aims
    return [replace(aims[0], ailment=case.ailment) for case in dose.cases()]


def _may_help_unseen(visit: Visit, remedy: Remedy) -> bool:
    """Another's conditions are as unseen as a case."""
    if visit.patient.dead:
        return False
    return is_for_cases(remedy) or (bool(remedy.lowers) and visit.patient is not visit.healer)


def _offer(visit: Visit, remedy: Remedy, is_a_guess: bool = False) -> Offer:
    treatment = visit.treatment
    offer = Offer(
        ACTION,
        _label(visit, remedy),
        treatment.power or 0,
        is_a_guess=is_a_guess,
        for_the_gm=is_for_cases(remedy) and not treatment.ailment,
        picks={name: getattr(treatment, name) for name in _AIMS if getattr(treatment, name)},
    )
    refusal = _refusal(visit, is_a_guess)
    if refusal:
        return replace(offer, obstacle=refusal.message)

    rules = visit.game.rules
    facts = [remedy.takes, remedy_words.check(remedy.check)]
    affordable = _at_each_affordable_rank(visit)
    if len(affordable) == 1:
        facts += [remedy_words.does(remedy, rules, _dice(visit, remedy)), _left(visit)]
        if remedy.point_for_point:
            offer = replace(offer, pick="amount", choices=_amounts(visit))
    else:
        facts.append(remedy_words.does(remedy, rules))
        choices = {}
        for rank, at_rank in affordable.items():
            terms = ", ".join(filter(None, (_dice(at_rank, remedy), _left(at_rank))))
            choices[rank] = f"{rules.sheet.spell_rank} {rank}: {terms or 'free'}"
        offer = replace(offer, pick="rank", choices=choices)
    return replace(offer, chance=" · ".join(filter(None, facts)))


def _label(visit: Visit, remedy: Remedy) -> str:
    library, treatment = visit.game.library, visit.treatment
    aims = []
    if treatment.ailment:
        aims.append(library.ailments[treatment.ailment].name)
    elif treatment.choice:
        aims.append(treatment.choice)
    if treatment.injury:
        aims.append(library.injuries[treatment.injury].name)
    if not aims:
        return remedy.name
    return f"{remedy.name}: {', '.join(aims)}"


def _at_each_affordable_rank(visit: Visit) -> dict[int, Visit]:
    affordable = {}
    for rank in sorted({held.rank for held in holdings.of(visit.healer, visit.treatment)}):
        at_rank = visit.but(rank=rank)
        if not any(holdings.lacks(at_rank)):
            affordable[rank] = at_rank
    return affordable


def _refusal(visit: Visit, is_a_guess: bool) -> Refusal | None:
    """A guess is made though there seems to be nothing for it to do."""
    found = treatments.obstacles(visit)
    if is_a_guess:
        needless = [refusal.message for refusal in visit.action.patient_obstacles(visit, visit.patient)]
        found = [refusal for refusal in found if refusal.message not in needless and refusal.code != "invalid"]
    return foremost(found)


def _dice(visit: Visit, remedy: Remedy) -> str:
    """What it heals in this holder's hands."""
    if not remedy.heals or visit.patient.dead:
        return ""
    change = visit.action.change(visit, visit.patient, "success")
    if change:
        return str(change.amount)
    return ""


def _amounts(visit: Visit) -> dict[int, str]:
    most = min(holdings.uses_left(visit) or MOST_POINTS_LISTED, MOST_POINTS_LISTED)
    return {0: "all that is needed"} | {amount: count(amount, "point") for amount in range(1, most + 1)}


def _left(visit: Visit) -> str:
    left = holdings.uses_left(visit)
    if left is None:
        return ""
    return f"{left:,} left"
