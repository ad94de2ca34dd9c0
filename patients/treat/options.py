"""Which treatments the GM is offered for a patient, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from patients.treat.offer import Offer
from rules.care import advice
from rules.care.action import Visit
from rules.game import Game
from rules.state import Character, Treatment

__all__ = ["Offer", "by_the_gm", "folded", "for_exhaustion", "healers", "offers", "urgent"]

MOST_REMEDIES = 4  # that only heal: the lesser ones are folded away


def offers(game: Game, patient: Character, selected: Sequence[Character] = ()) -> list[Offer]:
    """What can be done now comes first. A power or feat that nobody has is left out.

    One that can take several patients also takes those `selected`.
    """
    found = (_with(option, selected) for option in _weighed(game, patient, _treatments(game, patient)))
    return [Offer(option, {}) for option in sorted(found, key=_place)]


def urgent(game: Game, patient: Character) -> list[Offer]:
    """Only what is of use within the round, the likeliest rescue first."""
    visits = (Visit(game, patient, [patient], treatment) for treatment in _treatments(game, patient))
    quick = [visit.treatment for visit in visits if visit.action.is_urgent(visit)]
    return [Offer(option, {}) for option in sorted(_weighed(game, patient, quick), key=_place)]


def folded(ranked: list[Offer]) -> list[Offer]:
    """The remedies that can't be used now, would only guard against what may never come, or heal less than others."""
    held = [offer for offer in ranked if offer.visit.action.is_held]
    # A cure that only waits for a diagnosis stays in sight, as Cure does.
    held = [offer for offer in held if not (offer.option.refusal and offer.option.refusal.code == "undiagnosed")]
    idle = [offer for offer in held if offer.option.refusal or offer.visit.action.can_wait(offer.visit)]
    skipped = {offer.id for offer in idle} | {one.id for one in held if one.visit.action.relieves(one.visit)}
    healing = [offer for offer in held if offer.id not in skipped and _heals(offer.option)]
    return healing[MOST_REMEDIES:] + idle


def by_the_gm(game: Game, patient: Character, remedy: int) -> list[Offer]:
    """A remedy with no user: one offer for each thing that it could be aimed at."""
    action = next(action for action in game.rules.actions.values() if action.is_held)
    visit = Visit(game, patient, [patient], replace(action.aimed_at(remedy), by_the_gm=True))
    return [Offer(advice.weigh(replace(visit, treatment=aimed)), {}) for aimed in action.aims(visit)]


def for_exhaustion(game: Game, patient: Character) -> Offer | None:
    """Treat Exhaustion goes with a short rest, so it is only pointed to."""
    if not (action := advice.rest_care(game, patient)):
        return None
    return Offer(advice.best_healer(game, healers(game) or [patient], patient, Treatment(action.name)), {})


def healers(game: Game) -> list[Character]:
    """Those whom a page may suggest: the party, and NPCs who know some Medicine."""
    return [one for one in _playing(game) if not one.npc or game.rules.sheet.knows_medicine(one)]


def _playing(game: Game) -> list[Character]:
    """The party first."""
    return sorted(game.cast.in_play(), key=lambda one: one.npc)


def _treatments(game: Game, patient: Character) -> list[Treatment]:
    """A remedy is offered once, whatever the ranks at which it is held."""
    found = (replace(one, rank=None) if one.rank else one for one in advice.treatments_for(game, patient))
    return list({(one.action, one.power, one.ailment, one.choice): one for one in found}.values())


def _weighed(game: Game, patient: Character, treatments: list[Treatment]) -> Iterator[advice.Option]:
    medics, playing = healers(game) or [patient], _playing(game)
    for treatment in treatments:
        action = game.rules.actions[treatment.action]
        able = playing if action.is_held else medics
        fresh = [one for one in able if not action.is_needless(Visit(game, one, [patient], treatment))]
        option = advice.best_healer(game, fresh or able, patient, treatment)
        if option.odds or not action.rare:
            yield option


def _with(option: advice.Option, selected: Sequence[Character]) -> advice.Option:
    visit = option.visit
    others = [one for one in selected if one is not visit.patient]
    if not others or (most := visit.action.most_patients(visit)) < 2:
        return option
    others = [one for one in others if not any(visit.action.patient_obstacles(visit, one))]
    treatment = replace(visit.treatment, rank=None)
    return advice.suggested_rank(replace(visit, patients=[visit.patient, *others][:most], treatment=treatment))


def _heals(option: advice.Option) -> bool:
    return bool(option.visit.action.heals and option.odds and option.odds.expected_change > 0)


def _place(option: advice.Option) -> tuple[float, ...]:
    """The likeliest rescue first. Else the rule set's order, but whatever heals stands together, the most first."""
    visit, action, odds = option.visit, option.visit.action, option.odds
    case = visit.patient.case_of(visit.treatment.ailment) if action.diagnoses else None
    is_last = action.last_resort or bool(case and case.diagnosed_by)
    rescue = round(odds.rescue, 6) if odds else 0
    actions = list(visit.game.rules.actions.values())
    place: float = actions.index(action)
    if action.heals:
        place = next(place for place, one in enumerate(actions) if one.heals)
    if action.is_held and not _heals(option):
        place -= 0.5  # a cure comes before healing
    gain = odds.expected_change if odds and action.heals else 0
    if rescue:
        # What the patient pays for themselves, as with Hero Points, is the last of the rescues.
        # Of equal rescues a pool comes last, since one click would empty it.
        return is_last, bool(option.refusal), -1, action.is_own, -rescue, action.most_points(visit) is not None, -gain
    return is_last, bool(option.refusal), place, -gain
