"""What keeps a remedy from being used on these patients (R2, R3, R5, R6)."""

from collections.abc import Iterator

from rules.body import cooldowns
from rules.care import remedy_cases, remedy_dice
from rules.care.remedy_effects import Dose, doses, remedy_of
from rules.care.visit import Visit
from rules.dice.expressions import MOST_DICE
from rules.refusal import Refusal, invalid
from rules.values.fields import listed


def ailments_dc(visit: Visit, given: list[Dose] | None = None) -> int | None:
    """The highest DC among the cases that it is for, as its user takes them. None if there is no such case."""
    dcs = []
    for dose in given or doses(visit):
        for case in dose.cases() or dose.patient.cases:
            if remedy_cases.is_aimed_at(visit, case):
                dcs.append(remedy_cases.as_it_seems(visit, dose.remedy, dose.patient, case).ailment.target)
    return max(dcs, default=None)


def too_many_dice(visit: Visit) -> Iterator[Refusal]:
    for amount in (remedy_dice.healing(visit), remedy_dice.temp_health(visit)):
        if amount and sum(count for count, _ in amount.dice) > MOST_DICE:
            yield invalid(f"Raised so high, {remedy_of(visit).name} would roll over {MOST_DICE} dice.", "rank")


def barred(dose: Dose) -> Iterator[Refusal]:
    """Why this patient can't take it, however much it would help."""
    visit, game, remedy, patient = dose.visit, dose.game, dose.remedy, dose.patient
    if patient.benched:
        yield Refusal("not_applicable", f"{patient.name} is benched.")
    if remedy.self_only and patient is not visit.healer:
        yield Refusal("not_applicable", f"{remedy.name} helps only its user.")
    if remedy.swallowed:
        why = game.rules.conditions.cannot_swallow(game, patient)
        if why:
            yield Refusal("not_applicable", f"{patient.name} is {why}, and can't swallow it.", overridable=True)
    treatment = visit.treatment
    if patient.cooldowns and not treatment.by_the_gm:
        waits = cooldowns.blocking(game, patient, treatment.action, visit.healer, power=treatment.power)
        yield from cooldowns.refusals(game, patient, remedy.name, waits)


def useless(visit: Visit, given: list[Dose]) -> Iterator[Refusal]:
    """A refusal if it could do nothing for any of them, with the most telling reason."""
    if not given:
        return
    remedy = given[0].remedy
    needs_an_ailment = remedy.check and remedy.check.dc == "ailment" and not visit.treatment.by_the_gm
    if needs_an_ailment and ailments_dc(visit, given) is None:
        yield Refusal("not_applicable", f"{remedy.name} is for an ailment, and {_names(given)} has none.")
        return

    temp_health = remedy_dice.temp_health(visit)
    most_temp_health = temp_health.most if temp_health else 0
    if not any(dose.could_help(most_temp_health) for dose in given):
        yield _case_obstacle(given) or _nothing_to_do(given)


def _case_obstacle(given: list[Dose]) -> Refusal | None:
    for dose in given:
        for match in dose.matches():
            for obstacle in match.obstacles():
                message = obstacle.message
                # An override supplies a missing thing, but no diagnosis or cure: it only spends the remedy.
                if obstacle.code != "equipment":
                    message += f" {dose.remedy.name} would be spent and not end it."
                return Refusal(obstacle.code, message, overridable=True)
    return None


def _nothing_to_do(given: list[Dose]) -> Refusal:
    remedy, names = given[0].remedy, _names(given)
    message = f"{remedy.name} would do nothing for {names}."
    if len(given) == 1 and given[0].patient.dead:
        message = f"{names} is dead."
        if remedy.revives_within:
            message += f" {remedy.name} works only within {remedy.revives_within}."
    return Refusal("not_applicable", message, overridable=True)


def _names(given: list[Dose]) -> str:
    return listed(dose.patient.name for dose in given)
