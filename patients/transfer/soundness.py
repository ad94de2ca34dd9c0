"""What the rules take for granted about a character or an event, and so must hold in a restored campaign."""

import re
from dataclasses import replace
from typing import Any

from patients.engine import documents
from patients.models import Cooldown as CooldownRow
from patients.transfer.strict import Damage, need, within
from patients.wording.sentences import sentence
from rules import events
from rules.care.action import Action
from rules.care.on_cases import CaseAction
from rules.care.switches import SWITCHES
from rules.commands.journeys import MOST_DAYS
from rules.commands.stocks import Refills
from rules.dice import bonuses
from rules.dice.expressions import DiceText
from rules.dice.formulas import FormulaText
from rules.game import Game
from rules.library.remedies import MOST_RANK
from rules.state import Case, Character, LastBreath, PastCase, Treatment
from rules.timers import next_due
from rules.values.fields import Name
from rules.values.validation import validate

_DICE = re.compile(r"Assurance|no roll|[0-9]{1,7}d[1-9][0-9]{0,6}(\+[0-9]{1,3}d[1-9][0-9]{0,6})*")
_LONGEST_ACTION = CooldownRow._meta.get_field("action").max_length or 0


def check_character(game: Game, character: Character) -> None:
    with within(character.name[:120]):
        _check_number(game, character.number)
        _check_sheet(game, character)
        need(game.underway.fight or not character.foe, "They are a foe, but there is no fight")
        _check_health(character)
        _check_references(game, character)
        _check_timers(game, character)
        for case in character.cases:
            _check_case(game, case)
        if character.treatment:
            _check_treatment(game, character, character.treatment)
        if character.last_breath:
            _check_last_breath(game, character, character.last_breath)


def check_underway(game: Game) -> None:
    fight = game.underway.fight
    if fight:
        need(fight.turn < len(fight.order), "The fight's turn is nobody's")
        need(all(_is_clean(Name, place.name) for place in fight.order), "A place in the fight has no name")
    journey = game.underway.journey
    if journey:
        need(journey.done < journey.days <= MOST_DAYS, "The journey is over, or too long")
    for item in game.library.scheduled.values():
        need(item.next >= game.time, f"{item.name} is scheduled in the past")
        need(isinstance((item.command or {}).get("dc_shift", 0), int), f"{item.name} has no DC to raise")


def ailments_of(character: Character) -> set[int]:
    """The number of every ailment that the character's state refers to."""
    numbers = {*character.known_entries, *character.spared_until, *character.immune_until}
    numbers.update(case.ailment for case in character.cases)
    numbers.update(past.ailment for past in character.past_cases)
    numbers.update(exposure.ailment for exposure in character.exposures)
    numbers.update(clue.ailment for clue in character.known_clues)
    bouts: list[Case | PastCase] = [*character.cases, *character.past_cases]
    for bout in bouts:
        numbers.update(mistake.ailment for mistake in bout.mistakes)
    if character.foe and character.foe.venom is not None:
        numbers.add(character.foe.venom)
    return numbers


def check_event(game: Game, event: events.Event) -> None:
    for tag in event.people():
        _check_number(game, tag.number)
    if isinstance(event, events.OfCase):
        _check_number(game, event.case.number)
    if isinstance(event, events.OfTreatment | events.OrderChanged):
        _action(game, event.action)
    for roll in event.rolls():
        need(_DICE.fullmatch(roll.dice), "One of its rolls names no dice")
    try:
        sentence(event)
    except (LookupError, ValueError):
        raise Damage("It makes no sense.") from None


def _check_number(game: Game, number: int) -> None:
    if not 0 < number < game.next_number:
        raise Damage(f"The campaign has not given out the number {number}.")


def _check_sheet(game: Game, character: Character) -> None:
    for name in (character.name, *character.groups, *filter(None, [character.crowd])):
        need(_is_clean(Name, name), f"{name[:120]!r} is no name")
    for bleed in character.bleeds:
        need(_is_clean(DiceText, bleed.damage), f"{bleed.damage[:120]!r} is no amount of damage")
    for effect in character.effects:
        need(_is_a_bonus(effect.save_bonus), f"{effect.save_bonus[:120]!r} is no bonus")
        need(effect.kind == "condition" or effect.until is not None, "One of their effects never ends")
    for held in character.all_held:
        need(all(_is_clean(FormulaText, dice) for dice in (held.heals, held.per_rank) if dice), "A remedy has no dice")
        need(held.rank <= MOST_RANK, "A remedy has no such rank")
    for name, stock in character.stocks.items():
        need(_is_clean(Name, name) and _is_clean(Refills | None, stock.refills), f"{name[:120]!r} is no stock")
    validate(game.rules.sheet.own, character.own)
    ranks = game.rules.sheet.rank_names
    need(not ranks or character.medicine_ranks < len(ranks), "There is no such proficiency")
    need(not character.rest or character.rest.kind in game.rules.rests, "The rule set has no such rest")
    need(all(0 < len(held.action) <= _LONGEST_ACTION for held in character.cooldowns), "A cooldown names no action")
    for order in character.orders:
        need(_action(game, order.action).order_place, f"{order.action} can't be a standing order")
        need(_is_clean(Name, order.group), "A standing order names no group")


def _check_health(character: Character) -> None:
    dying = character.status == "dying"
    need(character.health >= 0 and character.full_health > 0, "Their damage is more than their health")
    need((character.status == "alive") == (character.health > 0), "Their status doesn't fit their health")
    need(dying == bool(character.dying) == (character.dying_due is not None), "Their status doesn't fit their Dying")
    need(not (character.dead and character.cases), "They are dead, but have a running case")


def _check_references(game: Game, character: Character) -> None:
    library, cases = game.library, character.cases
    remedies = library.remedies.keys() | game.rules.starter.remedies.keys()
    need(all(held.remedy in remedies for held in character.remedies), "They hold a remedy that the library lacks")
    need(ailments_of(character) <= library.ailments.keys(), "They have an ailment that the library lacks")
    need(
        all(borne.injury in library.injuries for borne in character.injuries), "The library lacks one of their injuries"
    )
    numbers = {case.number for case in cases}
    need(len(cases) == len(numbers) == len({case.ailment for case in cases}), "They have the same case twice")
    for kept in (cases, character.past_cases, character.effects, character.orders):
        for numbered in kept:
            _check_number(game, numbered.number)
    for exposure in character.exposures:
        need(library.ailments[exposure.ailment].exposure_spacing, "An exposure's ailment has no interval")
    for held in character.cooldowns:
        need(
            held.power is None or held.power in library.powers or held.power in remedies,
            "A cooldown's power is not in the library",
        )
        need(held.injury is None or held.injury in library.injuries, "A cooldown's injury is not in the library")
        need(held.case is None or held.case in numbers, "A cooldown waits for a case that they don't have")
    hour = character.full_hour
    if hour:
        need(set(hour.patients) <= hour.healing.keys(), "Their full hour heals nobody")


def _check_timers(game: Game, character: Character) -> None:
    if character.benched_at is None:
        now = game.time
    else:
        now = character.benched_at
    if character.benched:
        # The benched have no next time due, but their timers must hold for when they come back.
        character = replace(character, benched_at=None)
    due = next_due(character)
    need(now <= game.time and (due is None or due >= now), "One of their timers is in the past")
    need(all(case.began <= game.time for case in character.cases), "A case begins in the future")
    need(all(past.began <= past.ended <= game.time for past in character.past_cases), "A past case is out of time")


def _check_case(game: Game, case: Case) -> None:
    fault = game.ailment(case).fault_in(case)
    need(not fault, fault)


def _check_last_breath(game: Game, character: Character, breath: LastBreath) -> None:
    """What would come back if the death were taken back."""
    revived = replace(
        character,
        cases=breath.cases,
        bleeds=breath.bleeds,
        effects=breath.effects,
        exposures=breath.exposures,
        cooldowns=breath.cooldowns,
    )
    _check_sheet(game, revived)
    _check_references(game, revived)
    for case in revived.cases:
        _check_case(game, case)


def _check_treatment(game: Game, healer: Character, treatment: Treatment) -> None:
    action, library = _action(game, treatment.action), game.library
    patients = [game.cast.at_hand[number] for number in treatment.patients if number in game.cast.at_hand]
    need(len(patients) == len(treatment.patients), "They treat a patient who is not in the campaign")
    need(patients or not action.by_itself, "They treat nobody")
    need(set(treatment.switches) <= SWITCHES.keys(), "Their treatment has a switch that no action has")
    need(treatment.injury in (None, *library.injuries), "They treat an injury that the library lacks")
    need(type(action).seconds is not Action.seconds, f"{action.label} takes no time, so it can't be running")
    need(treatment.started <= game.time <= treatment.ends != treatment.started, "Their treatment is out of time")
    need(treatment.ailment in (None, *library.ailments), "They treat an ailment that the library lacks")
    need(action.is_sound(game, treatment), f"Their {action.label} lacks a part, or has one that the library lacks")
    if isinstance(action, CaseAction):
        need(all(patient.case_of(treatment.ailment) for patient in patients), "They treat a case that isn't running")


def _action(game: Game, name: str) -> Action:
    need(name in game.rules.actions, f"The rule set has no action {name[:60]!r}")
    return game.rules.actions[name]


def _is_clean(kind: Any, text: str | None) -> bool:
    """Whether a command would have kept this text as it is."""
    try:
        return documents.adapter(kind).validate_python(text) == text
    except ValueError:
        return False


def _is_a_bonus(text: str) -> bool:
    try:
        if text:
            bonuses.parse(text)
    except ValueError:
        return False
    return True
