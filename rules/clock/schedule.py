"""Playing what the GM has scheduled, last in its instant (J2)."""

import pickle
from dataclasses import fields
from typing import Any

from rules.care import orders
from rules.events import ScheduleCame
from rules.game import Game
from rules.library.scheduled import Scheduled
from rules.refusal import Refusal
from rules.state import Character
from rules.values.names import name_key

Fields = dict[str, Any]  # a command, as it is stored

# The fields of a command that name characters.
OF_CHARACTERS = (
    "patient",
    "patients",
    "character",
    "characters",
    "healer",
    "healers",
    "receiver",
    "saved",
    "name",
    "hit_dice",
    "held_by",
    "by",
    "to",
)
_NESTED = ("treat_exhaustion",)  # fields that have such fields of their own
# In other commands these name other things.
_ONLY_IN = {"name": ("edit_character", "edit_body"), "hit_dice": ("short_rest",), "by": ("damage",)}
_OF_PATIENTS = ("patients", "characters", "saved", "hit_dice", "to")  # those that name several to whom it is done
_TAKE_THE_DEAD = ("remove_character", "use_remedy")
_WORK = 10  # of one item, in steps; one that rolls counts toward C4's limit on rolls instead
_MOST_SHIFT = 999


def next_due(game: Game) -> int | None:
    return min((item.next for item in game.library.scheduled.values()), default=None)


def play_due(game: Game) -> None:
    """Plays each item whose time is now, oldest first."""
    game.work += len(game.library.scheduled) // 10
    due = [number for number, item in game.library.scheduled.items() if item.next == game.time]
    for number in sorted(due):
        item = _take(game, number)
        told = ScheduleCame(item.name, item.note)
        game.tell(told)
        rolls_before = len(game.dice.rolls)
        if item.command:
            _obey(game, _without_the_absent(game, command_now(item)), told)
        if len(game.dice.rolls) == rolls_before:
            game.work += _WORK
        if item.note:
            game.alarms.add("note")


def command_now(item: Scheduled) -> Fields:
    """Its command, with the DC that its repeats so far have raised it to."""
    command = dict(item.command or {})
    if item.dc_step:
        shift = command.get("dc_shift", 0) + item.dc_step * item.done
        command["dc_shift"] = max(-_MOST_SHIFT, min(_MOST_SHIFT, shift))
    if item.skips_resting:
        command["skips_resting"] = True
    return command


def follow(game: Game, names: tuple[str, ...], old: str, new: str, whose: str | None = None) -> None:
    """Makes scheduled commands follow a rename.

    `names` are the fields that could hold the old name. For a stock, `whose` is the character who has it.
    """
    if old == new:
        return
    for number, item in game.library.scheduled.items():
        if not item.command:
            continue
        if whose is None or name_key(whose) == name_key(_payer(item.command)):
            command = _with_name_changed(item.command, names, old, new)
            game.library.scheduled[number] = item.model_copy(update={"command": command})


def characters_in(command: Fields) -> list[str]:
    """The names of all whom a command is about."""
    found = []
    for field in _fields_that_name(command, OF_CHARACTERS):
        value = command[field]
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, list | dict):
            found += [name for name in value if isinstance(name, str)]
    for field in _NESTED:
        if isinstance(command.get(field), dict):
            found += characters_in(command[field])
    return found


def within_reach(game: Game, command: Fields) -> list[Character]:
    """All whom a command could change: those it names, their party, and whoever is treating or holding them."""
    people = game.cast.party() + game.cast.healers_at_work()
    for name in characters_in(command):
        character = game.cast.find(name)
        if character:
            people.append(character)
    if isinstance(command.get("group"), str):
        people += game.cast.group(command["group"])
    for holder in list(game.cast.at_hand.values()):
        if holder.concentration:
            people.append(holder)
            people += filter(None, map(game.cast.get, holder.concentration.bearers))
    return list({character.number: character for character in people}.values())


def _take(game: Game, number: int) -> Scheduled:
    """Takes an item off the schedule, and puts its next repeat there if it has one."""
    item = game.library.scheduled.pop(number)
    done = item.done + 1
    if item.every and (item.times is None or done < item.times):
        next_time = game.time + game.seconds(item.every)
        game.library.scheduled[number] = item.model_copy(update={"next": next_time, "done": done})
    return item


def _without_the_absent(game: Game, command: Fields) -> Fields:
    """Passes over the patients who are now dead or gone. With none left, it stays as it is, and is refused by name."""
    takes_the_dead = command.get("do") in _TAKE_THE_DEAD

    def is_here(name: Any) -> bool:
        character = game.cast.find(str(name))
        return character is not None and (takes_the_dead or not character.dead)

    present = dict(command)
    for field in _fields_that_name(command, _OF_PATIENTS):
        value = command[field]
        if isinstance(value, dict):
            present[field] = {name: count for name, count in value.items() if is_here(name)}
        elif isinstance(value, list):
            present[field] = [name for name in value if is_here(name)]
    if [] in (present.get("patients"), present.get("characters")):
        return command
    if command.get("to") and not present["to"]:
        return command  # with an empty list, it would go to the whole party

    # A rest goes ahead without the treatment that went with it, if that has lost its healer or all its patients.
    care = command.get("treat_exhaustion")
    if isinstance(care, dict):
        patients = [name for name in care.get("patients", []) if is_here(name)]
        present["treat_exhaustion"] = None
        if patients and is_here(care.get("healer")):
            present["treat_exhaustion"] = care | {"patients": patients}
    return present


def _with_name_changed(command: Fields, names: tuple[str, ...], old: str, new: str) -> Fields:
    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(name) for name in value]
        if isinstance(value, dict):
            return {renamed(name): count for name, count in value.items()}
        if isinstance(value, str) and name_key(value) == name_key(old):
            return new
        return value

    changed = dict(command)
    for field in _fields_that_name(command, names):
        changed[field] = renamed(command[field])
    for field in _NESTED:
        if isinstance(command.get(field), dict):
            changed[field] = _with_name_changed(command[field], names, old, new)
    return changed


def _payer(command: Fields) -> str:
    """Whose stock it would name."""
    return str(command.get("character") or command.get("healer") or "")


def _fields_that_name(command: Fields, candidates: tuple[str, ...]) -> list[str]:
    """Those of these fields that this command has, and uses for such a name."""
    found = []
    for field in candidates:
        if field in command and (field not in _ONLY_IN or command.get("do") in _ONLY_IN[field]):
            found.append(field)
    return found


def _obey(game: Game, stored: Fields, told: ScheduleCame) -> None:
    """Runs a command. If the rules refuse it, that is noted, and time goes on with nothing half done."""
    before = _Snapshot(game, stored)
    try:
        command = game.rules.scheduled_command(stored)
        told.command = command.label
        if command.moves_the_clock or not command.schedulable:  # only a tampered export could hold one
            raise Refusal("not_applicable", "This can't be scheduled.")
        command.run(game)
        game.ask_for_rolls()
    except Refusal as refusal:
        if refusal.code == "needs_roll" or "dice" in refusal.fields:
            raise
        before.restore(game)
        told.refusal = refusal.message
    game.cast.touched.update(game.cast.at_hand)
    game.work += len(game.cast.at_hand) // 10
    orders.look_again(game)


class _Snapshot:
    """What a command could change before it is refused."""

    def __init__(self, game: Game, command: Fields) -> None:
        self.people = within_reach(game, command)
        self.copies = pickle.dumps(self.people)
        self.library = game.library.copy()
        self.settings = game.settings
        self.own_conditions = game.underway.own_conditions
        self.alarms = set(game.alarms)
        self.next_number = game.next_number
        self.event_count = len(game.events)
        self.roll_count = len(game.dice.rolls)
        self.dice_position = game.dice.position
        game.work += len(self.people)

    def restore(self, game: Game) -> None:
        game.library = self.library
        game.settings = self.settings
        game.underway.own_conditions = self.own_conditions
        game.alarms = self.alarms
        game.dice.position = self.dice_position
        del game.events[self.event_count :]
        del game.dice.rolls[self.roll_count :]
        for character in list(game.cast.at_hand.values()):
            if character.number >= self.next_number:
                game.cast.remove(character)
        # The clock holds these very objects, so each is filled in again and not replaced.
        for character, copy in zip(self.people, pickle.loads(self.copies), strict=True):
            game.cast.remove(character)
            for field in fields(Character):
                setattr(character, field.name, getattr(copy, field.name))
            game.cast.add(character)
