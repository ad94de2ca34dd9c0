"""What keeps a remedy from being used on these patients (R2, R3, R5, R6)."""

from collections.abc import Iterator

from rules.care import remedy_dice
from rules.care.remedy_effects import Dose, doses, remedy_of
from rules.care.visit import Visit
from rules.dice.expressions import MOST_DICE
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.values.fields import listed


def ailments_dc(visit: Visit) -> int | None:
    cases = [case for dose in doses(visit) for case in dose.cases() or dose.patient.cases]
    aimed = (case for case in cases if visit.treatment.ailment in (None, case.ailment))
    return max((visit.game.ailment(case).target for case in aimed), default=None)


def too_many_dice(visit: Visit) -> Iterator[Refusal]:
    for dice in filter(None, (remedy_dice.healing(visit), remedy_dice.temp_health(visit))):
        if sum(count for count, _ in dice.dice) > MOST_DICE:
            yield invalid(f"Raised so high, {remedy_of(visit).name} would roll over {MOST_DICE} dice.", "rank")


def barred(visit: Visit, patient: Character) -> Iterator[Refusal]:
    game, remedy = visit.game, remedy_of(visit)
    if patient.benched:
        yield Refusal("not_applicable", f"{patient.name} is benched.")
    if remedy.self_only and patient is not visit.healer:
        yield Refusal("not_applicable", f"{remedy.name} helps only its user.")
    if remedy.swallowed and (why := game.rules.conditions.cannot_swallow(game, patient)):
        yield Refusal("not_applicable", f"{patient.name} is {why}, and can't swallow it.", overridable=True)


def useless(visit: Visit, given: list[Dose]) -> Iterator[Refusal]:
    if not given:
        return
    remedy, temp_health = remedy_of(visit), remedy_dice.temp_health(visit)
    names = listed(dose.patient.name for dose in given)
    needs_an_ailment = remedy.check and remedy.check.dc == "ailment" and not visit.treatment.by_the_gm
    if needs_an_ailment and ailments_dc(visit) is None:
        yield Refusal("not_applicable", f"{remedy.name} is for an ailment, and {names} has none.")
    elif any(dose.could_help(temp_health.most if temp_health else 0) for dose in given):
        return
    elif found := [one for dose in given for case in dose.cases() for one in dose.case_obstacles(case)]:
        # An override supplies a missing thing, but no diagnosis or cure: it only spends the remedy.
        in_vain = "" if found[0].code == "equipment" else f" {remedy.name} would be spent and not end it."
        yield Refusal(found[0].code, found[0].message + in_vain, overridable=True)
    elif len(given) == 1 and given[0].patient.dead:
        too_long = f" {remedy.name} works only within {remedy.revives_within}." if remedy.revives_within else ""
        yield Refusal("not_applicable", f"{names} is dead.{too_long}", overridable=True)
    else:
        yield Refusal("not_applicable", f"{remedy.name} would do nothing for {names}.", overridable=True)
