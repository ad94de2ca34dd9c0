"""Preparing a note or a command for a later time (J2)."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from pydantic_core import to_json

from rules.clock import schedule
from rules.commands.base import COMMANDS, Command, parse
from rules.commands.conditions import SetCondition
from rules.dice.source import DiceSource
from rules.events import CampaignChanged
from rules.game import Game
from rules.library import number_of
from rules.library.scheduled import Scheduled
from rules.odds.copies import copied, game_of
from rules.refusal import Refusal, invalid
from rules.time import calendar
from rules.time.durations import LONGEST, Length
from rules.timers import hold_still
from rules.values.fields import Amount, Bonus, Name, Text
from rules.values.names import name_key

MOST_SCHEDULED = 1000
LONGEST_COMMAND = 20_000  # bytes
DEEPEST_COMMAND = 10  # lists and objects, one inside another; no command needs as many
_ITEM_FIELDS = {"note", "command", "every", "times", "dc_step", "skips_resting"}
_OF_ENTRIES = ("ailment", "power", "remedy", "injury", "creature")  # the fields of a command that name one


def _not_too_deep(command: Any) -> Any:
    level = [command]
    for _ in range(DEEPEST_COMMAND):
        inside: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                inside += value.values()
            elif isinstance(value, list):
                inside += value
        level = inside
    if level:
        raise ValueError(f"A scheduled command can be nested at most {DEEPEST_COMMAND} deep.")
    return command


class _WithItem(Command):
    schedulable = False

    name: Name
    note: Text = ""
    command: Annotated[dict[str, Any] | None, BeforeValidator(_not_too_deep)] = None
    every: Length | None = None
    times: Amount | None = None
    dc_step: Bonus = 0
    skips_resting: bool = False

    def put(self, game: Game, number: int | None, fields: dict[str, Any]) -> None:
        """Schedules an item made of these fields and of those that this command names."""
        named = {name: getattr(self, name) for name in _ITEM_FIELDS & self.model_fields_set}
        item = Scheduled.model_construct(**fields | named)
        if number_of(game.library.scheduled, item.name) not in (None, number):
            raise invalid(f"Something called “{item.name}” is already scheduled.", "name")
        # An edit that leaves the command alone must work, though one of its patients has since gone.
        if "command" in named and item.command is not None:
            _refuse_if_malformed(game, item.command)
        _check(game, item)
        if item.command:
            tidied = parse(item.command).model_dump(mode="json", exclude_unset=True, by_alias=True)
            item = item.model_copy(update={"command": tidied})
        if number is None:
            number = game.new_number()
        game.library.scheduled[number] = item
        game.tell(CampaignChanged(f"{item.name} is scheduled for {calendar.moment(game.settings, item.next)}."))


class Schedule(_WithItem):
    title = "Schedule {name}"

    after: Length = Field(alias="in")

    def run(self, game: Game) -> None:
        if len(game.library.scheduled) >= MOST_SCHEDULED:
            raise invalid(f"At most {MOST_SCHEDULED:,} things can be scheduled at once. End one first.", "name")
        self.put(game, None, {"name": self.name, "next": _time_after(game, self.after)})


class EditSchedule(_WithItem):
    """Changes the fields that it names."""

    title = "Edit {name}"

    new_name: Name | None = None
    after: Length | None = Field(None, alias="in")

    def run(self, game: Game) -> None:
        number = _number(game, self.name)
        old = game.library.scheduled[number]
        if self.after:
            time = _time_after(game, self.after)
        else:
            time = old.next
        self.put(game, number, dict(old) | {"name": self.new_name or old.name, "next": time})


class Unschedule(Command):
    title = "Unschedule {name}"
    schedulable = False

    name: Name

    def run(self, game: Game) -> None:
        item = game.library.scheduled.pop(_number(game, self.name))
        game.tell(CampaignChanged(f"{item.name} is no longer scheduled."))


def _number(game: Game, name: str) -> int:
    number = number_of(game.library.scheduled, name)
    if number is None:
        raise invalid(f"Nothing called “{name}” is scheduled.", "name")
    return number


def _time_after(game: Game, length: str) -> int:
    if game.seconds(length) > LONGEST:
        raise invalid("This can be at most 100 years ahead.", "in")
    return game.time + game.seconds(length)


def _check(game: Game, item: Scheduled) -> None:
    if not (item.note or item.command):
        raise invalid("Give a note, a command, or both.", "note")
    if (item.times or 1) > 1 and not item.every:
        raise invalid("Say how far apart its repeats are.", "every")
    if item.times is not None and item.times <= item.done:
        raise invalid(f"It has already come {item.done:,} times.", "times")
    if item.dc_step or item.skips_resting:
        _check_exposure(game, item)


def _refuse_if_malformed(game: Game, fields: dict[str, Any]) -> None:
    try:
        _check_command(game, fields)
    except Refusal as refusal:
        raise invalid(refusal.message, "command") from None


def _check_command(game: Game, fields: dict[str, Any]) -> None:
    cannot = invalid("A scheduled command can't schedule, undo, run a fight or move the clock.")
    if fields.get("do") in ("undo", "redo"):
        raise cannot
    command = parse(fields)
    if command.schedulable and command.moves_the_clock and getattr(command, "wait", False):
        raise invalid("A scheduled command can't move the clock. Set “wait” to false, and it will only start.")
    if not command.schedulable or command.moves_the_clock:
        raise cannot
    if isinstance(command, SetCondition) and command.until:
        raise invalid("What is scheduled comes between turns, so it can't last until someone's turn. Give a duration.")
    if fields.keys() & {"dice", "revision", "roll_the_rest"}:
        raise invalid("A scheduled command takes its dice when its time comes.")
    if len(to_json(fields)) > LONGEST_COMMAND:
        raise invalid("This command is too long to schedule.")
    _try_out(game, command, fields)


def _try_out(game: Game, command: Command, fields: dict[str, Any]) -> None:
    """Runs it on a copy, to refuse now whatever is malformed. What the rules refuse today, they may allow then."""
    people = schedule.within_reach(game, fields) + game.cast.principals()
    copy = game_of(game, copied({person.number: person for person in people}.values()), DiceSource("a trial"))
    copy.library = game.library.copy()
    for character in copy.cast.at_hand.values():
        hold_still(character, game.time)

    # It may name someone or something that another scheduled command is to add.
    for item in sorted(game.library.scheduled.values(), key=lambda item: item.next):
        if item.command and _adds_what_is_named(item.command, fields):
            with suppress(Refusal):
                parse(item.command).run(copy)
    try:
        command.run(copy)
    except Refusal as refusal:
        if refusal.code == "invalid":
            raise


def _adds_what_is_named(earlier: dict[str, Any], fields: dict[str, Any]) -> bool:
    added = earlier.get("new_name") or earlier.get("name")
    if not isinstance(added, str):
        return False
    named = schedule.characters_in(fields)
    for field in (*_OF_ENTRIES, "group"):
        if isinstance(fields.get(field), str):
            named.append(fields[field])
    # A crowd called Guards adds "Guards 1" and so on.
    return any(name_key(name).startswith(name_key(added)) for name in named)


def _check_exposure(game: Game, item: Scheduled) -> None:
    field = "dc_step" if item.dc_step else "skips_resting"
    if not item.command or "skips_resting" not in COMMANDS[item.command["do"]].model_fields:
        raise invalid("Only an exposure can raise its DC or pass over those who rest.", field)
    number = number_of(game.library.ailments, item.command["ailment"])
    if item.dc_step and number and not game.library.ailments[number].has_save:
        raise invalid(f"{item.command['ailment']} is resisted with a pool, so it has no DC to raise.", field)
