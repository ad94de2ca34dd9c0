"""Preparing a note or a command for a later time (J2)."""

from typing import Any

from pydantic import Field
from pydantic_core import to_json

from rules.clock import schedule
from rules.commands.base import COMMANDS, Command, parse
from rules.events import CampaignChanged
from rules.game import Game
from rules.library import PoolAilment, number_of
from rules.library.scheduled import Scheduled
from rules.refusal import Refusal, invalid
from rules.time import calendar
from rules.time.durations import LONGEST, Length
from rules.values.fields import Amount, Bonus, Name, Text, name_key

MOST_SCHEDULED = 1000
LONGEST_COMMAND = 20_000  # bytes


class _WithItem(Command):
    schedulable = False

    name: Name
    note: Text = ""
    command: dict[str, Any] | None = None
    every: Length | None = None
    times: Amount | None = None
    dc_step: Bonus = 0
    skips_resting: bool = False

    def put(self, game: Game, number: int | None, fields: dict[str, Any]) -> None:
        named = (set(_WithItem.model_fields) - set(Command.model_fields) - {"name"}) & self.model_fields_set
        item = Scheduled.model_construct(**fields | {name: getattr(self, name) for name in named})
        if number_of(game.library.scheduled, item.name) not in (None, number):
            raise invalid(f"Something called “{item.name}” is already scheduled.", "name")
        _check(game, item)
        if item.command:
            item = item.model_copy(
                update={"command": parse(item.command).model_dump(mode="json", exclude_unset=True, by_alias=True)}
            )
        game.library.scheduled[game.new_number() if number is None else number] = item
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
        old = game.library.scheduled[number := _number(game, self.name)]
        time = _time_after(game, self.after) if self.after else old.next
        self.put(game, number, dict(old) | {"name": self.new_name or old.name, "next": time})


class Unschedule(Command):
    title = "Unschedule {name}"
    schedulable = False

    name: Name

    def run(self, game: Game) -> None:
        item = game.library.scheduled.pop(_number(game, self.name))
        game.tell(CampaignChanged(f"{item.name} is no longer scheduled."))


def _number(game: Game, name: str) -> int:
    if (number := number_of(game.library.scheduled, name)) is None:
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
    if item.command is not None:
        try:
            _check_command(game, item.command)
        except Refusal as refusal:
            raise invalid(refusal.message, "command") from None
    if item.dc_step or item.skips_resting:
        _check_exposure(game, item)


def _check_command(game: Game, fields: dict[str, Any]) -> None:
    cannot = invalid("A scheduled command can't schedule, undo, run a fight or move the clock.")
    if fields.get("do") in ("undo", "redo"):
        raise cannot
    if (command := parse(fields)).schedulable and command.moves_the_clock and getattr(command, "wait", False):
        raise invalid("A scheduled command can't move the clock. Set “wait” to false, and it will only start.")
    if not command.schedulable or command.moves_the_clock:
        raise cannot
    if fields.keys() & {"dice", "revision", "roll_the_rest"}:
        raise invalid("A scheduled command takes its dice when its time comes.")
    if len(to_json(fields)) > LONGEST_COMMAND:
        raise invalid("This command is too long to schedule.")
    added = {name_key(str(one.command.get("name"))) for one in game.library.scheduled.values() if one.command}
    for name in schedule.characters_in(fields):
        if name_key(name) not in added:
            game.cast.named(name)
    shelves = {"ailment": game.library.ailment_number, "power": game.library.power_number, "remedy": game.remedy_number}
    for field, look_up in shelves.items():
        if (entry := getattr(command, field, None)) and name_key(entry) not in added:
            look_up(entry)


def _check_exposure(game: Game, item: Scheduled) -> None:
    field = "dc_step" if item.dc_step else "skips_resting"
    if not item.command or "skips_resting" not in COMMANDS[item.command["do"]].model_fields:
        raise invalid("Only an exposure can raise its DC or pass over those who rest.", field)
    number = number_of(game.library.ailments, item.command["ailment"])
    if item.dc_step and number and isinstance(game.library.ailments[number], PoolAilment):
        raise invalid(f"{item.command['ailment']} is resisted with a pool, so it has no DC to raise.", field)
