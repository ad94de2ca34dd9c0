"""A treatment's odds in words: one figure for its line, and the dice and all four results one click deeper."""

from patients.wording import words
from patients.wording.words import percent
from rules.care.advice import Option
from rules.care.odds import Odds
from rules.care.visit import Visit
from rules.dice.checks import Check, Pool

_RESULTS = {"critical_success": "critical", "success": "success", "failure": "failure", "critical_failure": "botch"}
_NEXT_TO_NOTHING = 1e-12


def in_short(option: Option) -> str:
    visit = option.visit
    if visit.action.is_moot(visit):
        if visit.patient.cases:
            return "Nothing new this time"
        return "Nothing to find"
    if not option.odds:
        return ""
    if _progress(visit):
        return f"{percent(option.odds.success)} this time"
    return percent(option.odds.success)


def danger(option: Option) -> str:
    """What the GM must see before pressing: that it could fell the patient, or hurt one who is down."""
    if option.odds and option.odds.drop:
        return f"{percent(option.odds.drop)} to drop them"
    if option.odds and option.odds.peril:
        return f"{percent(option.odds.peril)} to harm them"
    return ""


def in_full(option: Option) -> list[str]:
    visit, odds = option.visit, option.odds
    if not odds:
        return []
    facts = [_roll(visit), *_results(visit, odds), _what_a_failure_heals(visit)]
    if round(odds.expected_change, 1):
        change = f"{odds.expected_change:+.1f}".replace("-", "−")
        facts.append(f"{change} {visit.game.rules.sheet.health_word} on average")
    return [fact for fact in facts if fact]


def _what_a_failure_heals(visit: Visit) -> str:
    """Healing after a failure looks like a fault unless it was announced."""
    if not visit.patients:
        return ""
    change = visit.action.change(visit, visit.patient, "failure")
    if change and change.heals and isinstance(visit.action.foreseen_check(visit), Check):
        return f"a failure still heals {change.amount}"
    return ""


def _roll(visit: Visit) -> str:
    check = visit.action.foreseen_check(visit)
    if isinstance(check, Pool):
        dice = f"{check.dice}d{visit.game.settings.pool_sides}"
        if check.hits_needed is None:
            return dice
        return f"{dice}, {words.count(check.hits_needed, 'hit')} needed"
    if check:
        return _check(check)
    return ""


def _check(check: Check) -> str:
    text = f"d20{words.signed(check.bonus)}"
    if check.assured is not None:
        text = f"Assurance {check.assured}"
    if check.advantage:
        text += f", {words.help(check.advantage, levels=True)}"
    if check.dc is not None:
        text += f" against DC {check.dc}"
    return text


def _results(visit: Visit, odds: Odds) -> list[str]:
    action = visit.action
    if action.is_moot(visit):
        return list(action.out_of_reach(visit))
    progress = _progress(visit)
    if progress:
        return [f"Hits add up: {words.cure(*progress)} so far, and {odds.expected_hits:.1f} a try"]

    flat_dc = action.flat_dc(visit)
    if flat_dc is not None and action.foreseen_check(visit) is None:
        return [f"A DC {flat_dc} flat check"]
    if flat_dc is not None:
        earned = odds.chances["success"] + odds.chances["critical_success"]
        return [f"{percent(earned)} to earn a DC {flat_dc} flat check"]

    if max(odds.chances.values()) == 1:
        return []
    facts = []
    if odds.chances["critical_success"] or odds.chances["critical_failure"]:
        for result, chance in odds.chances.items():
            if chance > _NEXT_TO_NOTHING:
                facts.append(f"{percent(chance)}\N{NO-BREAK SPACE}{_RESULTS[result]}")
    if odds.expected_hits is not None:
        facts.append(f"{odds.expected_hits:.1f} hits on average")
    return facts


def _progress(visit: Visit) -> tuple[int, int] | None:
    """For a cure, the hits so far and the hits that it takes."""
    case = None
    if visit.patients:
        case = visit.patient.case_of(visit.treatment.ailment)
    if case:
        return visit.action.progress(visit.game, case)
    return None
