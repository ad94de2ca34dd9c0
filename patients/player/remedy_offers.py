"""The remedies that a player holds, as offers: one for each remedy and aim, with a choice of rank."""

from collections.abc import Iterator
from dataclasses import replace

from patients.player.lines import is_for_cases
from patients.player.offer import Offer
from patients.wording import remedy_words
from patients.wording.words import count
from rules.care import holdings, treatments
from rules.care.action import Visit
from rules.care.remedy_effects import Dose
from rules.library import Remedy
from rules.refusal import Refusal, foremost
from rules.state import Treatment

ACTION = "use_remedy"
MOST_POINTS_LISTED = 100


def offers(seen: Visit, others: dict[int, str]) -> Iterator[Offer]:
    """`seen` is between stand-ins, and `others` could share a remedy that serves several."""
    if seen.game.rules.actions[ACTION].is_off(seen.game):
        return
    for number in dict.fromkeys(held.remedy for held in seen.healer.remedies):
        remedy, visit = seen.game.remedy(number), replace(seen, treatment=Treatment(ACTION, power=number))
        if remedy.self_only and seen.patient is not seen.healer:
            continue
        dose = Dose(visit, remedy, seen.patient)
        aims = dose.choices() or [(case.ailment, "") for case in dose.cases()]
        for ailment, choice in aims:
            yield _offer(replace(visit, treatment=replace(visit.treatment, ailment=ailment, choice=choice)), remedy)
        # Another's conditions are as unseen as a case.
        may_help = not seen.patient.dead and (
            is_for_cases(remedy) or (remedy.lowers and seen.patient is not seen.healer)
        )
        if not aims and not any(visit.action.patient_obstacles(visit, seen.patient)):
            most = visit.action.most_patients(visit) - 1
            yield replace(_offer(visit, remedy), others=others if most else {}, most_others=most)
        elif may_help:
            yield _offer(visit, remedy, is_a_guess=True)


def _offer(visit: Visit, remedy: Remedy, is_a_guess: bool = False) -> Offer:
    way, word = visit.treatment, visit.game.rules.sheet.spell_rank
    aim = visit.game.library.ailments[way.ailment].name if way.ailment else way.choice
    offer = Offer(
        ACTION,
        f"{remedy.name}: {aim}" if aim else remedy.name,
        way.power or 0,
        is_a_guess=is_a_guess,
        for_the_gm=is_for_cases(remedy) and not way.ailment,
        picks={name: value for name in ("ailment", "choice") if (value := getattr(way, name))},
    )
    if refusal := _refusal(visit, is_a_guess):
        return replace(offer, obstacle=refusal.message)
    ranks = sorted({held.rank for held in holdings.of(visit.healer, way)})
    at_each = (replace(visit, treatment=replace(way, rank=rank)) for rank in ranks)
    paid = {one.treatment.rank or 0: one for one in at_each if not any(holdings.lacks(one))}
    facts = [remedy.takes, remedy_words.check(remedy.check)]
    if len(paid) == 1:
        facts += [remedy_words.does(remedy, visit.game.rules, _dice(visit, remedy)), _left(visit)]
        offer = replace(offer, chance=" · ".join(filter(None, facts)))
        return replace(offer, pick="amount", choices=_amounts(visit)) if remedy.point_for_point else offer
    facts.append(remedy_words.does(remedy, visit.game.rules))
    choices = {
        rank: f"{word} {rank}: {', '.join(filter(None, (_dice(one, remedy), _left(one)))) or 'free'}"
        for rank, one in paid.items()
    }
    return replace(offer, chance=" · ".join(filter(None, facts)), pick="rank", choices=choices)


def _refusal(visit: Visit, is_a_guess: bool) -> Refusal | None:
    """A guess is made though there seems to be nothing for it to do."""
    found = treatments.obstacles(visit)
    if is_a_guess:
        needless = [refusal.message for refusal in visit.action.patient_obstacles(visit, visit.patient)]
        found = [refusal for refusal in found if refusal.message not in needless and refusal.code != "invalid"]
    return foremost(found)


def _dice(visit: Visit, remedy: Remedy) -> str:
    if not remedy.heals or visit.patient.dead:
        return ""
    change = visit.action.change(visit, visit.patient, "success")
    return str(change.amount) if change else ""


def _amounts(visit: Visit) -> dict[int, str]:
    most = min(holdings.uses_left(visit) or MOST_POINTS_LISTED, MOST_POINTS_LISTED)
    return {0: "all that is needed"} | {amount: count(amount, "point") for amount in range(1, most + 1)}


def _left(visit: Visit) -> str:
    left = holdings.uses_left(visit)
    return "" if left is None else f"{left:,} left"
