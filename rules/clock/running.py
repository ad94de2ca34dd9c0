"""Moving time on, from one due instant to the next (C2 to C4)."""

import heapq
from collections.abc import Callable
from operator import attrgetter

from rules import cases
from rules.body import bleeding, conditions, dying, health, injuries, rests, stocks, wounds
from rules.care import orders, treatments
from rules.cases import contagion, festering
from rules.clock import schedule
from rules.events import Halt
from rules.game import Game
from rules.state import Character
from rules.timers import next_due, put_back
from rules.values import effort

MOST_ROLLS = 20_000
MOST_WORK = 200_000  # steps without dice must come up for air too


class Clock:
    """Runs a game up to `end` at most. A quiet year costs what a quiet minute does."""

    def __init__(self, game: Game, end: int, halts: tuple[Halt, ...] = ("dying",)) -> None:
        self.game = game
        self.end = end
        self.halts = halts
        self._next_scheduled = schedule.next_due(game)
        # When each character is next due, and their number. An entry may be stale, so it is checked when taken.
        self._queue: list[tuple[int, int]] = []
        game.cast.call_up(end)
        respect_turns(game)
        game.cast.touched.update(game.cast.at_hand)

    def step(self, limit: int | None = None) -> bool:
        """Resolves the next instant, or moves to the limit if there is none. False once it has halted or arrived."""
        game = self.game
        if limit is None or limit > self.end:
            limit = self.end
        scheduled = self._next_scheduled
        reaches_scheduled = scheduled is not None and scheduled <= limit
        if scheduled is not None and reaches_scheduled:
            limit = scheduled

        due = self._next_instant(limit)
        if not due:
            game.time = limit
            if not reaches_scheduled:
                return limit < self.end

        game.alarms.clear()
        effort.spend(len(due))
        _resolve(game, due)
        if scheduled == game.time:
            schedule.play_due(game)
            respect_turns(game)
            self._next_scheduled = schedule.next_due(game)
        note_halt(game, ("note", *self.halts))
        return not game.halt

    def _next_instant(self, limit: int) -> list[Character]:
        """Moves the clock to the first instant by `limit` at which anyone is due, and returns them, oldest first."""
        cast = self.game.cast
        for number in cast.touched:
            self._enqueue(cast.at_hand.get(number))
        cast.touched.clear()

        due: dict[int, Character] = {}
        while self._queue and self._queue[0][0] <= limit:
            time, number = heapq.heappop(self._queue)
            character = cast.at_hand.get(number)
            if character is None or number in due:
                continue
            if next_due(character) == time:
                due[number] = character
                self.game.time = limit = time
            else:
                self._enqueue(character)
        cast.touched.update(due)
        return [due[number] for number in sorted(due)]

    def _enqueue(self, character: Character | None) -> None:
        if character is None:
            return
        time = next_due(character)
        if time is not None and time <= self.end:
            heapq.heappush(self._queue, (time, character.number))


def note_halt(game: Game, halts: tuple[Halt, ...]) -> None:
    """After an instant, halts for the first of these alarms that it raised, or for having worked too long (C4)."""
    game.halt = None
    for halt in halts:
        if halt in game.alarms:
            game.halt = halt
            return
    if len(game.dice.rolls) > MOST_ROLLS or game.work > MOST_WORK:
        game.halt = "rolls"


def run_until(game: Game, end: Callable[[], int], halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """`end` is asked again on arrival, as what happens on the way may put it off.

    `stop_at` ends it early, as when the GM stops just short of a roll.
    """
    reached = None
    while not game.halt:
        target = end()
        if stop_at is not None:
            target = min(target, stop_at)
        target = max(target, game.time)
        if target == reached:
            break
        clock = Clock(game, target, halts)
        while clock.step():
            pass
        reached = target
    game.remaining = max(0, end() - game.time)
    if game.remaining and not game.halt:
        game.halt = "asked"


def respect_turns(game: Game) -> None:
    """Nobody rolls again in a round whose turn they have had (C8)."""
    length = game.settings.round_length
    dying_by_turns = game.rules.dying.by_turns
    in_a_fight = game.underway.fight is not None
    for character in game.cast.at_hand.values():
        if character.turn_until is None or character.benched:
            continue
        if character.turn_until <= game.time:
            character.turn_until = None
        else:
            put_back(character, "whole", character.turn_until, length, dying=dying_by_turns, in_a_fight=in_a_fight)


# Each step, with what a character must have for it to concern them. Most of a crowd have only one of these.
_BLEEDING = (attrgetter("bleeds"), bleeding.take_round)
_CASES = (attrgetter("cases"), cases.run_due)
_DYING = (attrgetter("dying_due"), dying.take_round)
_Step = tuple[Callable[[Character], object], Callable[[Game, Character], None]]  # whom it concerns, and what it does
_STEPS: tuple[_Step, ...] = (_BLEEDING, _CASES, _DYING)
# A turn starts with the recovery check (E2).
_STEPS_OF_A_TURN: tuple[_Step, ...] = (_DYING, _BLEEDING, _CASES)


def _resolve(game: Game, due: list[Character]) -> None:
    """One instant, in the order of C3."""
    game.work += len(due)
    _finish_treatments_and_rests(game, due)
    if game.foresees_turns:
        steps = _STEPS_OF_A_TURN
    else:
        steps = _STEPS
    for concerns, step in steps:
        for character in filter(concerns, due):
            game.attempt((character.number,), step, game, character)
    game.ask_for_rolls()

    contagion.spread(game, due)
    for character in due:
        if character.injuries:
            game.attempt((character.number,), festering.fester_due, game, character)
        if character.effects:
            game.attempt((character.number,), conditions.try_saves, game, character)
    game.ask_for_rolls()

    for character in due:
        _recover(game, character)
    orders.carry_out(game)


def _recover(game: Game, character: Character) -> None:
    """Natural healing, and all else that time does with no roll."""
    wounds.heal_by_the_week(game, character)
    if character.injuries and not character.dead:
        injuries.mend_due(game, character)
    health.wake(game, character)
    conditions.wear_off(game, character)
    if character.stocks:
        stocks.refill_due(game, character)
    if character.bedtime is not None:
        rests.go_to_bed(game, character)


def _finish_treatments_and_rests(game: Game, due: list[Character]) -> None:
    """Oldest first, except that a rest waits for the treatment that goes with it."""
    nursed: set[int] = set()
    for healer in due:
        if healer.treatment and game.rules.actions[healer.treatment.action].during:
            nursed.update(healer.treatment.patients)

    for character in due:
        if character.treatment:
            game.attempt([character.number, *character.treatment.patients], treatments.finish_due, game, character)
        if character.rest and character.number not in nursed:
            game.attempt([character.number], rests.finish_due, game, character)
    if nursed:
        for character in due:
            game.attempt([character.number], rests.finish_due, game, character)
