"""Playing what the GM has scheduled, last in its instant (J2)."""

import pickle
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from rules.care import orders
from rules.events import ScheduleCame
from rules.game import Game
from rules.library.scheduled import Scheduled
from rules.refusal import Refusal
from rules.state import Character
from rules.values.names import name_key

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
)
_NESTED = ("treat_exhaustion",)  # fields that have such fields of their own
_ONLY_IN = {"name": ("edit_character", "edit_body"), "hit_dice": ("short_rest",)}  # elsewhere they name other things
_WORK = 10  # of one item, in steps; one that rolls counts toward C4's limit on rolls instead
_MOST_SHIFT = 999


def next_due(game: Game) -> int | None:
    return min((item.next for item in game.library.scheduled.values()), default=None)


def play_due(game: Game) -> None:
    game.work += len(game.library.scheduled) // 10
    for number in sorted(number for number, item in game.library.scheduled.items() if item.next == game.time):
        scheduled = game.library.scheduled
        item = scheduled.pop(number)
        if item.every and (item.times is None or item.done + 1 < item.times):
            scheduled[number] = item.model_copy(
                update={"next": game.time + game.seconds(item.every), "done": item.done + 1}
            )
        game.tell(told := ScheduleCame(item.name, item.note))
        rolls = len(game.dice.rolls)
        if item.command:
            _obey(game, command_now(item), told)
        if len(game.dice.rolls) == rolls:
            game.work += _WORK
        if item.note:
            game.alarms.add("note")


def command_now(item: Scheduled) -> dict[str, Any]:
    """With the DC that its repeats so far have raised it to."""
    command = dict(item.command or {})
    if item.dc_step:
        shift = command.get("dc_shift", 0) + item.dc_step * item.done
        command["dc_shift"] = max(-_MOST_SHIFT, min(_MOST_SHIFT, shift))
    return command | ({"skips_resting": True} if item.skips_resting else {})


def follow(game: Game, names: tuple[str, ...], old: str, new: str, whose: str | None = None) -> None:
    """After a rename. `names` are the fields of a command that could hold the old name. `whose` owns what bore it."""

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(one) for one in value]
        if isinstance(value, dict):
            return {renamed(key): one for key, one in value.items()}
        return new if isinstance(value, str) and name_key(value) == name_key(old) else value

    def followed(command: dict[str, Any]) -> dict[str, Any]:
        found = {name: followed(command[name]) for name in _NESTED if isinstance(command.get(name), dict)}
        return command | found | {name: renamed(command[name]) for name in _naming(command, names) if name in command}

    for number, item in game.library.scheduled.items() if old != new else ():
        if item.command and (whose is None or name_key(whose) == name_key(_payer(item.command))):
            game.library.scheduled[number] = item.model_copy(update={"command": followed(item.command)})


def characters_in(command: dict[str, Any]) -> Iterator[str]:
    for name in _naming(command, OF_CHARACTERS):
        value = command.get(name)
        yield from (one for one in (value if isinstance(value, list | dict) else [value]) if isinstance(one, str))
    for name in _NESTED:
        if isinstance(part := command.get(name), dict):
            yield from characters_in(part)


def _payer(command: dict[str, Any]) -> str:
    """Whose stock it would name."""
    return str(command.get("character") or command.get("healer") or "")


def _naming(command: dict[str, Any], names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in _ONLY_IN or command.get("do") in _ONLY_IN[name])


def _obey(game: Game, command: dict[str, Any], told: ScheduleCame) -> None:
    before = _Keepsake(game, command)
    try:
        errand = game.rules.errand(command)
        told.command = errand.label
        if errand.moves_the_clock or not errand.schedulable:  # only a tampered export could hold one
            raise Refusal("not_applicable", "This can't be scheduled.")
        errand.run(game)
        game.ask_for_rolls()
    except Refusal as refusal:
        if refusal.code == "needs_roll" or "dice" in refusal.fields:
            raise
        before.restore(game)
        told.refusal = refusal.message
    game.cast.touched.update(game.cast.at_hand)
    game.work += len(game.cast.at_hand) // 10
    orders.look_again(game)


class _Keepsake:
    """What a command could change before it is refused, so that time can go on with nothing half done."""

    def __init__(self, game: Game, command: dict[str, Any]) -> None:
        named = [one for name in characters_in(command) if (one := game.cast.find(name))]
        group = game.cast.group(command["group"]) if isinstance(command.get("group"), str) else []
        others = game.cast.party() + game.cast.healers_at_work()
        self.people = list({one.number: one for one in (*named, *group, *others)}.values())
        self.copies = pickle.dumps(self.people)
        self.library, self.settings, self.alarms = game.library.copy(), game.settings, set(game.alarms)
        self.counts = game.next_number, len(game.events), len(game.dice.rolls), game.dice.position
        game.work += len(self.people)

    def restore(self, game: Game) -> None:
        first_new, events, rolls, game.dice.position = self.counts
        game.library, game.settings, game.alarms = self.library, self.settings, self.alarms
        del game.events[events:], game.dice.rolls[rolls:]
        for one in [one for one in game.cast.at_hand.values() if one.number >= first_new]:
            game.cast.remove(one)
        for one, was in zip(self.people, pickle.loads(self.copies), strict=True):
            game.cast.remove(one)
            for field in fields(Character):
                setattr(one, field.name, getattr(was, field.name))
            game.cast.add(one)
