"""Moving time on, from one due instant to the next (C2 to C4)."""

import heapq
from collections.abc import Callable
from operator import attrgetter

from rules.body import bleeding, conditions, dying, health, rests, stocks, wounds
from rules.care import orders, treatments
from rules.cases import contagion, course_of
from rules.clock import schedule
from rules.events import Halt
from rules.game import Game
from rules.state import Character
from rules.timers import next_due, put_back
from rules.values import effort

LATEST = 2**62
MOST_ROLLS = 20_000
MOST_WORK = 200_000  # steps without dice must come up for air too


class Clock:
    """Runs a game up to `end` at most. A quiet year costs what a quiet minute does."""

    def __init__(self, game: Game, end: int, halts: tuple[Halt, ...] = ("dying",)) -> None:
        self.game, self.end, self.halts = game, end, halts
        self._appointment = schedule.next_due(game)
        self._heap: list[tuple[int, int]] = []
        game.cast.call_up(end)
        respect_turns(game)
        game.cast.touched.update(game.cast.at_hand)

    def step(self, limit: int | None = None) -> bool:
        """Resolves the next instant, or moves to the limit if there is none. False once it has halted or arrived."""
        game, limit = self.game, self.end if limit is None else min(limit, self.end)
        appointment = self._appointment
        due = self._next_instant(limit if appointment is None else min(limit, appointment))
        if not due and (appointment is None or appointment > limit):
            game.time = limit
            return limit < self.end
        if not due and appointment is not None:
            game.time = appointment
        game.alarms.clear()
        effort.spend(len(due))
        _resolve(game, due)
        if appointment == game.time:
            schedule.play_due(game)
            respect_turns(game)
            self._appointment = schedule.next_due(game)
        note_halt(game, ("note", *self.halts))
        return not game.halt

    def _next_instant(self, limit: int) -> list[Character]:
        cast, heap = self.game.cast, self._heap
        for number in cast.touched:
            self._schedule(cast.at_hand.get(number))
        cast.touched.clear()
        due: dict[int, Character] = {}
        while heap and heap[0][0] <= limit:
            time, number = heapq.heappop(heap)
            if number in due or not (character := cast.at_hand.get(number)):
                continue
            if next_due(character) == time:
                due[number] = character
                self.game.time = limit = time
            else:
                self._schedule(character)
        cast.touched.update(due)
        return [due[number] for number in sorted(due)]

    def _schedule(self, character: Character | None) -> None:
        if character and (time := next_due(character)) is not None and time <= self.end:
            heapq.heappush(self._heap, (time, character.number))


def note_halt(game: Game, halts: tuple[Halt, ...]) -> None:
    """After an instant (C4)."""
    game.halt = next((halt for halt in halts if halt in game.alarms), None)
    if not game.halt and (len(game.dice.rolls) > MOST_ROLLS or game.work > MOST_WORK):
        game.halt = "rolls"


def run_until(game: Game, end: Callable[[], int], halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """`end` is asked again on arrival, as what happens on the way may put it off.

    `stop_at` ends it early, as when the GM stops just short of a roll.
    """
    last = -1
    while not game.halt and last != (last := max(game.time, min(end(), LATEST if stop_at is None else stop_at))):
        clock = Clock(game, last, halts)
        while clock.step():
            pass
    game.remaining = max(0, end() - game.time)
    if game.remaining and not game.halt:
        game.halt = "asked"


def respect_turns(game: Game) -> None:
    """Nobody rolls again in a round whose turn they have had (C8)."""
    for character in game.cast.at_hand.values():
        if character.turn_until is None or character.benched:
            continue
        if character.turn_until <= game.time:
            character.turn_until = None
        else:
            put_back(character, "whole", character.turn_until, game.settings.round_length, game.rules.dying.by_turns)


def run_cases(game: Game, patient: Character) -> None:
    for case in list(patient.cases):
        if game.time in (case.due, case.ends) and not patient.dead:
            ailment = game.ailment(case)
            course_of(ailment).run(game, patient, case, ailment)


_STEPS = (
    (attrgetter("bleeds"), bleeding.take_round),
    (attrgetter("cases"), run_cases),
    (attrgetter("dying_due"), dying.take_round),
)
_STEPS_OF_A_TURN = (_STEPS[-1], *_STEPS[:-1])  # E2


def _resolve(game: Game, due: list[Character]) -> None:
    """One instant, in the order of C3."""
    game.work += len(due)
    _finish_treatments_and_rests(game, due)
    for concerned, step in _STEPS_OF_A_TURN if game.foresees_turns else _STEPS:
        for character in filter(concerned, due):
            game.attempt((character.number,), step, game, character)
    game.ask_for_rolls()
    contagion.spread(game, due)
    game.ask_for_rolls()
    for character in due:
        wounds.heal_by_the_week(game, character)
        health.wake(game, character)
        conditions.wear_off(game, character)
        if character.stocks:
            stocks.refill_due(game, character)
        if character.bedtime is not None:
            rests.go_to_bed(game, character)
    orders.carry_out(game)


def _finish_treatments_and_rests(game: Game, due: list[Character]) -> None:
    """Oldest first, except that a rest waits for the treatment that goes with it."""
    running = [character.treatment for character in due if character.treatment]
    nursed = {number for one in running if game.rules.actions[one.action].during for number in one.patients}
    for character in due:
        if character.treatment:
            game.attempt([character.number, *character.treatment.patients], treatments.finish_due, game, character)
        if character.rest and character.number not in nursed:
            game.attempt([character.number], rests.finish_due, game, character)
    for character in due if nursed else ():
        game.attempt([character.number], rests.finish_due, game, character)
