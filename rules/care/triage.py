"""Which of the things that can be done for a patient is the best to do now."""

from collections.abc import Iterable

from rules.care.advice import Option
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit


def best_first(options: Iterable[Option]) -> list[Option]:
    """What can be done now and would help comes first, the most pressing at the head."""
    return sorted(options, key=_place)


def best(options: Iterable[Option]) -> Option | None:
    """The thing to lead with, or None if nothing that can be done now would help."""
    helpful = [option for option in options if not option.refusal and not is_idle(option)]
    return min(helpful, key=_place, default=None)


def is_idle(option: Option) -> bool:
    """Whether it would add nothing for now: it finds what is known, or guards against what may never come."""
    visit, action = option.visit, option.visit.action
    use = RemedyUse.of(visit)
    if use:
        return use.can_wait
    if action.is_moot(visit) or action.is_needless(visit):
        return True
    case = visit.patient.case_of(visit.treatment.ailment)
    return bool(action.diagnoses and case and case.diagnosed_by)


def _place(option: Option) -> tuple[float, ...]:
    visit, action = option.visit, option.visit.action
    comes_last = action.last_resort or is_idle(option)
    gain = 0.0
    if option.odds and action.heals:
        gain = option.odds.expected_change
    head = (comes_last, bool(option.refusal))

    if option.odds and round(option.odds.rescue, 6) and not _is_ill_timed(visit):
        # What the patient pays for themselves, as with Hero Points, is the last of the rescues.
        # Of equal rescues a pool of points comes last, since one click would empty it.
        use = RemedyUse.of(visit)
        is_a_pool = use is not None and use.remedy.point_for_point
        return *head, -1, action.is_own, -round(option.odds.rescue, 6), is_a_pool, -gain

    return *head, _is_already_helped(visit), _is_ill_timed(visit), _usual_place(visit, gain), -gain


def _usual_place(visit: Visit, gain: float) -> float:
    """The rule set lists its actions by urgency. Whatever heals stands together, just after any cure."""
    actions = list(visit.game.rules.actions.values())
    if not visit.action.heals:
        return actions.index(visit.action)
    first_healing = [action.heals for action in actions].index(True)
    if visit.action.is_held and gain <= 0:
        return first_healing - 0.5
    return first_healing


def _is_already_helped(visit: Visit) -> bool:
    """Help for the next save doesn't pile up (T8), so a second helping can wait for other things."""
    case = visit.patient.case_of(visit.treatment.ailment)
    return bool(visit.action.urgent and case and case.help)


def _is_ill_timed(visit: Visit) -> bool:
    """Neither a fight nor someone Dying leaves time for more than a round's work."""
    game = visit.game
    is_a_hurry = game.underway.fight is not None or visit.patient.status == "dying"
    return is_a_hurry and visit.action.seconds(visit) > game.settings.round_length
