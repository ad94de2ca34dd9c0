"""Dressing the patients' grave injuries (O3, W4)."""

from rules.body import injuries
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.clock.sickbed.shift import Shift, equipped_for, free, opens_at, skill
from rules.game import Game
from rules.state import Character

DRESS = "dress_injury"


def undressed(game: Game, patients: list[Character]) -> list[tuple[Character, int]]:
    """Each patient with the number of a grave injury of theirs that is not yet dressed."""
    found = []
    for patient in patients:
        if patient.injuries and patient.in_play:
            found += [(patient, borne.injury) for borne in injuries.grave_ones(game, patient) if not borne.dressed]
    return found


def dressers(game: Game, healers: list[Character]) -> list[Character]:
    """Those who have what it takes, and are on their feet."""
    return [healer for healer in equipped_for(game, healers, game.rules.actions[DRESS]) if healer.status == "alive"]


def can_be_tried(game: Game, healer: Character, patient: Character, injury: int, deadline: int) -> bool:
    """Whether its next try could be over by then."""
    visit = Visit(game, healer, [patient], game.rules.actions[DRESS].aimed_at(injury))
    return max(game.time, opens_at(visit, patient)) + visit.action.seconds(visit) <= deadline


def set_to_work(shift: Shift) -> None:
    """An injury has one try a day, so it waits a little for the most skilled healer."""
    game = shift.game
    waiting = undressed(game, shift.plan.patients)
    if not waiting:
        return
    action = game.rules.actions[DRESS]
    healers = [healer for healer in shift.equipped_for(action) if healer.status == "alive"]
    if not healers:
        return
    for patient, injury in waiting:
        if not can_be_tried(game, healers[0], patient, injury, shift.deadline):
            continue
        visit = Visit(game, healers[0], [patient], action.aimed_at(injury))
        opens = opens_at(visit, patient)
        if opens:
            shift.wake(opens)
            continue
        for healer in free(_best_at_hand(shift, healers, action.seconds(visit))):
            if shift.attempt(Visit(game, healer, [patient], action.aimed_at(injury))):
                break


def dress_all(shift: Shift) -> None:
    """Goes on until each injury is dressed, or can't be tried again within the time limit."""
    while not shift.is_over:
        set_to_work(shift)
        shift.wait_for_the_healers()
        if not shift.has_something_to_wait_for:
            return
        shift.pass_time()


def _best_at_hand(shift: Shift, healers: list[Character], soon: int) -> list[Character]:
    """The most skilled of those who are free now or soon. It notes when the busy are free."""
    game = shift.game
    at_hand: list[Character] = []
    for healer in healers:
        if healer.treatment:
            shift.wake(healer.treatment.ends)
            if healer.treatment.ends > game.time + soon:
                continue
        elif any(unfit(game, healer)):
            continue
        if at_hand and skill(game, healer) < skill(game, at_hand[0]):
            break
        at_hand.append(healer)
    return at_hand
