"""Which treatments the GM is offered for a patient, and who would give each."""

from collections.abc import Sequence
from dataclasses import replace

from patients.treat.offer import Offer
from rules.care import advice, triage
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.game import Game
from rules.state import Character, Treatment


def offers(
    game: Game, patient: Character, ticked: Sequence[Character] = (), healer: Character | None = None
) -> list[Offer]:
    """The best comes first. With no `healer`, each has whoever would do it best.

    One that can take several patients also takes those whose rows are `ticked`.
    """
    found = []
    for treatment in treatments(game, patient):
        option = weighed(game, patient, treatment, healer)
        if option:
            found.append(_with_others(option, ticked))
    return [Offer(option, {}) for option in triage.best_first(found)]


def urgent(game: Game, patient: Character) -> list[Offer]:
    """Only what is of use within the round, the likeliest rescue first."""
    found = []
    for treatment in treatments(game, patient):
        visit = Visit(game, patient, [patient], treatment)
        if not visit.action.is_urgent(visit):
            continue
        option = weighed(game, patient, treatment)
        if option:
            found.append(option)
    lines: dict[str, Offer] = {}
    for option in triage.best_first(found):
        offer = Offer(option, {})
        lines.setdefault(offer.id, offer)  # the best form of a remedy stands for the others
    return list(lines.values())


def by_the_gm(game: Game, patient: Character, remedy: int) -> list[Offer]:
    """A remedy with no user: one offer for each thing that it could be aimed at."""
    found = []
    for action in game.rules.actions.values():
        if action.is_held:
            visit = Visit(game, patient, [patient], action.aimed_at(remedy)).but(by_the_gm=True)
            found += [replace(visit, treatment=aimed) for aimed in RemedyUse(visit).aims]
    return [Offer(advice.weigh(visit), {}) for visit in found]


def for_exhaustion(game: Game, patient: Character, healer: Character | None = None) -> Offer | None:
    """Treat Exhaustion goes with a short rest, so it is only pointed to."""
    action = advice.rest_care(game, patient)
    if not action:
        return None
    if healer:
        able = [healer]
    else:
        able = healers(game)
    return Offer(advice.best_healer(game, able or [patient], patient, Treatment(action.name)), {})


def healers(game: Game) -> list[Character]:
    """Those whom a page may suggest: the party, and NPCs who know some Medicine."""
    return [other for other in helpers(game) if not other.npc or game.rules.sheet.knows_medicine(other)]


def helpers(game: Game) -> list[Character]:
    """Everyone who could lend a hand, the party first. A foe never does."""
    playing = [character for character in game.cast.in_play() if not character.foe]
    return sorted(playing, key=lambda character: character.npc)


def treatments(game: Game, patient: Character) -> list[Treatment]:
    """A remedy is there once, whatever the ranks at which it is held."""
    found = {}
    for treatment in advice.treatments_for(game, patient):
        aim = (treatment.action, treatment.power, treatment.ailment, treatment.injury, treatment.choice)
        found[aim] = replace(treatment, rank=None)
    return list(found.values())


def weighed(
    game: Game, patient: Character, treatment: Treatment, healer: Character | None = None
) -> advice.Option | None:
    """None for a power, feat or remedy that nobody in question has."""
    action = game.rules.actions[treatment.action]
    if healer and not action.is_own:
        able = [healer]
        if action.is_held and not advice.givers(game, able, patient, treatment):
            return None
    elif action.is_held:
        able = helpers(game) or [patient]
    else:
        able = healers(game) or [patient]

    # Someone who knows the answer is asked only if everyone does.
    fresh = [other for other in able if not action.is_needless(Visit(game, other, [patient], treatment))]
    option = advice.best_healer(game, fresh or able, patient, treatment)
    if action.rare and not option.odds:
        return None
    return option


def _with_others(option: advice.Option, ticked: Sequence[Character]) -> advice.Option:
    visit = option.visit
    others = [other for other in ticked if other is not visit.patient]
    most = 1
    if others:
        most = visit.action.most_patients(visit)
    if most < 2:
        return option
    others = [other for other in others if not any(visit.action.patient_obstacles(visit, other))]
    return advice.suggested_rank(visit.on([visit.patient, *others][:most]).but(rank=None))
