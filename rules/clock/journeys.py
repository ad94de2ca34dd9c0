"""A journey: Patch up, the road and Camp, day after day (J1)."""

from rules import cases
from rules.body import rests, stocks, supplies
from rules.clock import fights
from rules.clock.moving import break_of_camp
from rules.clock.patch_up import Plan
from rules.clock.running import note_halt, run_until
from rules.events import Halt, TimePassed, Travelled, WentHungry
from rules.game import Game
from rules.library import PoolAilment
from rules.state import Character
from rules.time import calendar
from rules.time.durations import DAY, HOUR
from rules.underway import Journey

NIGHT = 8 * HOUR
SUP = "sup"  # in a cost, in place of a stock's name


def travel(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Goes on from wherever it stands. If it halts, it stays underway."""
    began, game.underway.journey = game.time, journey
    fights.end(game)
    while journey.done < journey.days and not game.halt:
        _LEGS[journey.leg](game, journey, halts, stop_at)
    game.remaining = 0
    if journey.done < journey.days:
        dawn = max(game.time, journey.dawn) if journey.leg == "camp" else _evening(game, journey) + NIGHT
        game.remaining = dawn + (journey.days - journey.done - 1) * DAY - game.time
    else:
        arrive(game, journey)
    game.tell(TimePassed(game.time - began, game.halt))


def arrive(game: Game, journey: Journey) -> None:
    game.underway.journey = None
    for one in travellers(game, journey):
        left = {name: holding(game, one, name) for name in journey.cost}
        hungry_days, health = journey.hungry_days.get(one.number, 0), (one.health, one.full_health)
        word = game.rules.sheet.health_word
        game.tell(Travelled(one.tag, journey.done, hungry_days, *health, one.exhaustion, left, one.dead, word))


def bedtime(game: Game) -> int:
    """Eight hours before the next dawn that is at least that far away."""
    return calendar.next_dawn(game.settings, game.time + NIGHT - 1) - NIGHT


def arrival(game: Game, journey: Journey) -> int:
    """Of one that sets out now."""
    return bedtime(game) + NIGHT + (journey.days - 1) * DAY


def travellers(game: Game, journey: Journey) -> list[Character]:
    return [one for number in journey.travellers if (one := game.cast.get(number)) and not one.benched]


def holding(game: Game, character: Character, name: str) -> int:
    return supplies.stock(game, character) if name == SUP else stocks.left(character, name)


def pay(game: Game, character: Character, cost: dict[str, int]) -> list[str]:
    """In full or not at all. Gives what they lack."""
    if lacking := [name for name, amount in cost.items() if holding(game, character, name) < amount]:
        return lacking
    for name, amount in cost.items():
        if name == SUP:
            supplies.spend(game, character, amount)
        else:
            stocks.change(game, character, name, -amount, "spent")
    return []


def first_hungry_days(game: Game, journey: Journey) -> dict[int, int]:
    """The first day, counted from 1, that each traveller can't pay for. It spends their stocks, so give it a copy."""
    found: dict[int, int] = {}
    party = travellers(game, journey)
    for day in range(1, journey.days + 1):
        for one in party:
            if one.number not in found and pay(game, one, journey.cost):
                found[one.number] = day
        game.events.clear()
    return found


def _morning(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Patching up never eats into the night."""
    party, evening = travellers(game, journey), _evening(game, journey)
    journey.dawn = evening + NIGHT
    plan = Plan(party, party, journey.risky_surgery, within=max(0, evening - game.time))
    if journey.patch_up and not game.rules.patching.refusal(game, plan):
        game.rules.patching.work(game, plan, halts, stop_at)
    if game.halt in (None, "gave_up"):
        game.halt, journey.leg = None, "road"


def _evening(game: Game, journey: Journey) -> int:
    """Someone who lingers past it at a halt still camps that night."""
    return journey.dawn - NIGHT if game.time < journey.dawn else bedtime(game)


def _road(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    evening = _evening(game, journey)
    journey.dawn = evening + NIGHT
    run_until(game, lambda: evening, halts, stop_at)
    if game.time < evening or game.halt:
        return
    journey.leg = "camp"
    game.alarms.clear()
    _face_hazards(game, journey)
    for one in travellers(game, journey):
        if not one.dead and (lacking := pay(game, one, journey.cost)):
            one.hungry, journey.hungry_days[one.number] = True, journey.hungry_days.get(one.number, 0) + 1
            game.tell(WentHungry(one.tag, lacking))
        rests.go_to_bed(game, one)
    note_halt(game, halts)


def _face_hazards(game: Game, journey: Journey) -> None:
    for number in journey.hazards:
        ailment = game.library.ailments.get(number)
        if ailment is None or isinstance(ailment, PoolAilment):  # it was deleted or rewritten at a halt
            continue
        for one in travellers(game, journey):
            if not one.dead:
                game.attempt([one.number], cases.expose, game, one, number, ailment)
        game.ask_for_rolls()


def _camp(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    party = travellers(game, journey)
    run_until(game, lambda: break_of_camp(game, party, journey.dawn), halts, stop_at)
    if not game.remaining:
        journey.leg, journey.done = "morning", journey.done + 1
        game.alarms.clear()
        for one in travellers(game, journey):
            rests.wake_hungry(game, one)
        if not game.halt:
            note_halt(game, halts)


_LEGS = {"morning": _morning, "road": _road, "camp": _camp}
