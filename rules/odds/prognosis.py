"""What comes if nobody acts and nobody is exposed again (O2), and what a course of treatment would change."""

from dataclasses import replace

from rules.game import Game
from rules.odds import branching
from rules.odds.care import Care
from rules.odds.copies import in_doubt, left_alone, may_fester
from rules.odds.outlook import THOROUGH, Effort, Moment, Prognosis, TooMuchWork, thinned
from rules.odds.sampling import sampled
from rules.state import Character
from rules.time.durations import WEEK

CONVALESCENCE = 4 * WEEK  # how far ahead to look for someone who is only hurt


def prognosis(game: Game, character: Character, effort: Effort = THOROUGH) -> Prognosis:
    """Exact if it can be summed with this much effort, and otherwise sampled."""
    if character.dead:
        return Prognosis(1.0, [Moment(game.time, {}, 1.0)])
    patient = left_alone(game, character)
    if patient.rest and not game.rules.rests[patient.rest.kind].changes_health(game, patient):
        patient.rest = None
    game = _in_turns(game, patient)
    game = _without_idle_saves(game, patient)
    game = _without_penalty_rolls(game, patient)

    # Each day of festering can start a case at another time, which makes far too many futures to sum.
    if may_fester(patient):
        return sampled(game, [patient], effort)
    at_least_until = game.time
    if not in_doubt(patient):
        at_least_until += CONVALESCENCE
    try:
        found = branching.summed(game, patient, at_least_until, effort)
    except TooMuchWork:
        return sampled(game, [patient], effort)
    return Prognosis(min(1.0, found.death), thinned(_until_it_is_clear(found.course)))


def with_care(game: Game, character: Character, care: Care, effort: Effort, until: int) -> Prognosis:
    """What comes if one healer gives this care whenever they can. It is always sampled."""
    people = care.people(game, left_alone(game, character))
    game = _in_turns(game, character)
    # A healer who treats themselves rolls fewer dice for each wound penalty.
    if care.healer != character.number:
        game = _without_penalty_rolls(game, character)
    return sampled(game, people, effort, care, until)


def _in_turns(game: Game, patient: Character) -> Game:
    """A fight is taken to go on, with its recovery checks before its bleeding and saves (E2)."""
    fight = game.underway.fight
    is_in_it = fight is not None and fight.index_of(patient.number) is not None
    return replace(game, foresees_turns=is_in_it and game.rules.dying.by_turns)


def _without_penalty_rolls(game: Game, patient: Character) -> Game:
    """Wound penalties touch a prognosis only where they outlast the damage, and so keep the weeks of H7 running."""
    if patient.wound_penalties > patient.ailment_damage:
        return game
    return replace(game, settings=game.settings.model_copy(update={"wound_penalties": "off"}))


def _without_idle_saves(game: Game, patient: Character) -> Game:
    """Repeats that can neither end a case nor do harm would be followed for ever."""
    simpler = {case.ailment: game.ailment(case).without_idle_rolls() for case in patient.cases}
    if all(ailment is game.library.ailments[number] for number, ailment in simpler.items()):
        return game
    return replace(game, library=replace(game.library, ailments=game.library.ailments | simpler))


def _until_it_is_clear(course: list[Moment]) -> list[Moment]:
    """Leaves out a long tail in which nothing can be seen to change."""
    end = len(course)
    last = course[-1]
    while end > 2 and last.dead - course[end - 2].dead < 0.001 and abs(last.mean - course[end - 2].mean) < 0.01:
        end -= 1
    return course[:end]
