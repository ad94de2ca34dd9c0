"""A journey: Patch up, the road and Camp, day after day (J1)."""

from rules import cases
from rules.body import rests, stocks, supplies
from rules.clock import fights
from rules.clock.moving import break_of_camp
from rules.clock.running import note_halt, run_until
from rules.clock.sickbed.plan import Plan
from rules.clock.sickbed.shift import NIGHT, bedtime
from rules.events import Halt, TimePassed, Travelled, WentHungry
from rules.game import Game
from rules.state import Character
from rules.time.durations import DAY
from rules.underway import Journey

SUP = "sup"  # in a cost, in place of a stock's name


def travel(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Goes on from wherever it stands. If it halts, it stays underway."""
    began, game.underway.journey = game.time, journey
    fights.end(game)
    while journey.done < journey.days and not game.halt:
        _LEGS[journey.leg](game, journey, halts, stop_at)
    game.remaining = 0
    if journey.done < journey.days:
        dawn = _evening(game, journey) + NIGHT
        if journey.leg == "camp":
            dawn = max(game.time, journey.dawn)
        game.remaining = dawn + (journey.days - journey.done - 1) * DAY - game.time
    else:
        arrive(game, journey)
    game.tell(TimePassed(game.time - began, game.halt))


def arrive(game: Game, journey: Journey) -> None:
    game.underway.journey = None
    for traveller in travellers(game, journey):
        game.tell(
            Travelled(
                traveller.tag,
                journey.done,
                journey.hungry_days.get(traveller.number, 0),
                traveller.health,
                traveller.full_health,
                traveller.exhaustion,
                {name: holding(game, traveller, name) for name in journey.cost},
                traveller.dead,
                game.rules.sheet.health_word,
            )
        )


def arrival(game: Game, journey: Journey) -> int:
    """Of one that sets out now."""
    return bedtime(game, game.time) + NIGHT + (journey.days - 1) * DAY


def travellers(game: Game, journey: Journey) -> list[Character]:
    """Those who set out, less the benched and the removed. The dead are carried along."""
    return [traveller for traveller in game.cast.numbered(journey.travellers) if not traveller.benched]


def holding(game: Game, character: Character, name: str) -> int:
    if name == SUP:
        return supplies.stock(game, character)
    return stocks.available(game, character, name)


def pay(game: Game, character: Character, cost: dict[str, int]) -> list[str]:
    """In full or not at all. Gives what they lack."""
    lacking = [name for name, amount in cost.items() if holding(game, character, name) < amount]
    if lacking:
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
        for traveller in party:
            if traveller.number not in found and pay(game, traveller, journey.cost):
                found[traveller.number] = day
        game.events.clear()
    return found


def _morning(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Patching up never eats into the night."""
    party, evening = travellers(game, journey), _evening(game, journey)
    journey.dawn = evening + NIGHT
    if journey.patch_up and game.rules.patching.is_needed(game, party):
        daylight = max(0, evening - game.time)
        plan = Plan(party, party, within=daylight, with_powers=True, barred=frozenset(journey.barred_switches))
        game.rules.patching.work(game, plan, halts, stop_at)
    if game.halt in (None, "gave_up"):
        game.halt, journey.leg = None, "road"


def _evening(game: Game, journey: Journey) -> int:
    """Someone who lingers past it at a halt still camps that night."""
    if game.time < journey.dawn:
        return journey.dawn - NIGHT
    return bedtime(game, game.time)


def _road(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    """Goes on until the evening, when they face the hazards, pay for the day and lie down."""
    evening = _evening(game, journey)
    journey.dawn = evening + NIGHT
    run_until(game, lambda: evening, halts, stop_at)
    if game.time < evening or game.halt:
        return
    journey.leg = "camp"
    game.alarms.clear()
    _face_hazards(game, journey)
    for traveller in travellers(game, journey):
        if not traveller.dead:
            _pay_for_the_day(game, journey, traveller)
        rests.go_to_bed(game, traveller)
    note_halt(game, halts)


def _pay_for_the_day(game: Game, journey: Journey, traveller: Character) -> None:
    lacking = pay(game, traveller, journey.cost)
    if lacking:
        traveller.hungry = True
        journey.hungry_days[traveller.number] = journey.hungry_days.get(traveller.number, 0) + 1
        game.tell(WentHungry(traveller.tag, lacking))


def _face_hazards(game: Game, journey: Journey) -> None:
    for number in journey.hazards:
        ailment = game.library.ailments.get(number)
        if ailment is None or not ailment.has_save:  # it was deleted or rewritten at a halt
            continue
        for traveller in travellers(game, journey):
            if not traveller.dead:
                game.attempt([traveller.number], cases.expose, game, traveller, number, ailment)
        game.ask_for_rolls()


def _camp(game: Game, journey: Journey, halts: tuple[Halt, ...], stop_at: int | None) -> None:
    party = travellers(game, journey)
    run_until(game, lambda: break_of_camp(game, party, journey.dawn), halts, stop_at)
    if not game.remaining:
        journey.leg = "morning"
        journey.done += 1
        game.alarms.clear()
        for traveller in travellers(game, journey):
            rests.wake_hungry(game, traveller)
        if not game.halt:
            note_halt(game, halts)


_LEGS = {"morning": _morning, "road": _road, "camp": _camp}
