"""Adding, correcting and removing characters (C6)."""

import pickle
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import to_json

from rules.body import dying, effects, health
from rules.body.interruptions import withdraw
from rules.cast import MOST_CHARACTERS
from rules.clock import fights, foes, schedule
from rules.commands import sheets
from rules.commands.base import Command, ForPatients, find, not_applicable
from rules.commands.remedies import Holdings
from rules.events import CampaignChanged, Corrected, Joined
from rules.game import Game
from rules.past import history
from rules.refusal import invalid
from rules.sheet import PARTY, CorrectedSheet, NewSheet
from rules.state import Character
from rules.values.field_names import in_words
from rules.values.fields import KITS, Amount, Chosen, Name, Points, Whole, listed
from rules.values.names import name_key
from rules.values.validation import FieldError

HEAVIEST_CROWD = 10  # MB: each member has a copy of the sheet, so a short command could fill the server's memory


class AddCharacter(Command, Holdings, NewSheet):
    title = "Add {name}"

    name: Name

    def run(self, game: Game) -> None:
        make_room(game, 1)
        character = add(game, self.name, sheets.checked(game, self.given()))
        self.put(game, character)
        game.tell(Joined(character.tag, character.health, game.rules.sheet.health_word))
        sheets.follow_groups(game, character, [])


class ImportCharacter(AddCharacter):
    """Someone new in an import, who may come hurt. A player character with no group joins the Party."""

    health: Points | None = None

    @model_validator(mode="after")
    def _health_fits(self) -> Self:
        if self.health is not None and self.health > self.max_health:
            raise FieldError("health", f"This can be at most the maximum, {self.max_health:,}.")
        return self

    def given(self) -> dict[str, Any]:
        given = super().given()
        if not (self.npc or self.groups):
            given["groups"] = [PARTY]
        if self.health is not None:
            given["wound_damage"] = self.max_health - self.health
        return given

    def run(self, game: Game) -> None:
        super().run(game)
        if self.health is not None:
            health.settle(game, find(game, self.name))


class AddCrowd(Command, Holdings, NewSheet):
    """NPCs "NAME 1" to "NAME count", in the group NAME."""

    title = "Add {count} × {name}"

    name: Annotated[Name, Field(max_length=110)]
    count: Annotated[int, Field(ge=1, le=MOST_CHARACTERS), Whole]

    def run(self, game: Game) -> None:
        make_room(game, self.count)
        other_groups = [group for group in self.groups if name_key(group) != name_key(self.name)]
        given = sheets.checked(game, self.given())
        given |= {"npc": True, "groups": [self.name, *other_groups], "crowd": self.name}
        self._check_weight(given)
        game.cast.expect(f"{self.name} {number}" for number in range(1, self.count + 1))

        first = add(game, f"{self.name} 1", given)
        self.put(game, first)
        sheets.follow_groups(game, first, [])
        # The others are copies of the first, which is far quicker than working each out.
        holdings = pickle.dumps((first.remedies, first.stocks, first.wards, first.effects))
        for number in range(2, self.count + 1):
            member = add(game, f"{self.name} {number}", given)
            member.exposures = [replace(exposure) for exposure in first.exposures]
            member.joined = dict(first.joined)
            member.remedies, member.stocks, member.wards, member.effects = pickle.loads(holdings)
            effects.count_by_turns_too(game, member)
        game.tell(CampaignChanged(f"A crowd of {self.count:,} joins: {self.name}."))

    def _check_weight(self, given: dict[str, Any]) -> None:
        bytes_each = len(to_json([given, self.stocks, self.remedies, self.wards]))
        most = HEAVIEST_CROWD * 2**20 // bytes_each
        if self.count > most:
            raise invalid(f"With a sheet this long, a crowd can be at most {most:,} people.", "count")


class EditCharacter(Command, Holdings, CorrectedSheet):
    """Changes the fields that it names."""

    title = "Edit {name}"

    name: Name
    new_name: Name | None = None

    def run(self, game: Game) -> None:
        character = find(game, self.name, "name")
        given = sheets.checked(game, self.given())
        edited = []
        changes = []
        for field, new in given.items():
            old = game.rules.sheet.value(character, field)
            if new != old:
                edited.append(field)
                changes.append(_change_in_words(field, old, new))
        changes += [f"their {holding}" for holding in self.holdings_named]
        if self.new_name and self.new_name != character.name:
            changes.append(f"renamed from {character.name}")
            _rename(game, character, self.new_name)

        # It is told first, so that whatever follows from it reads in order.
        told = Corrected(character.tag, "; ".join(changes) or "nothing changed", 0)
        told.plainly = edited == ["equipment"] and len(changes) == 1
        game.tell(told)
        self.put(game, character)
        sheets.correct(game, character, given)
        told.health = character.health


class RemoveCharacter(Command, ForPatients):
    title = "Remove {self.whom}"

    def run(self, game: Game) -> None:
        remove(game, self.chosen(game), f"{self.whom} removed from the campaign.")


def is_clearable(character: Character) -> bool:
    return character.npc and character.dead and not (character.clues or character.false_clue)


class ClearDead(Command):
    """Removes the dead NPCs that bear no clues. Without a group, crowds keep their dead for the count."""

    title = "Clear dead NPCs"

    group: Name | None = None

    def run(self, game: Game) -> None:
        if self.group:
            among = game.cast.group(self.group)
        else:
            among = game.cast.principals()
        if not any(character.npc and character.dead for character in among):
            raise not_applicable("There are no dead NPCs to clear.")
        cleared = [character for character in among if is_clearable(character)]
        if not cleared:
            raise not_applicable("The only dead NPCs have clues on them. Remove those on the Prepare page.")
        npcs = "NPC" if len(cleared) == 1 else "NPCs"
        remove(game, cleared, f"{len(cleared):,} dead {npcs} cleared away.")


class Bench(Command, ForPatients):
    """Takes characters out of play, so that their timers stand still, or brings them back."""

    title = "{self.verb} {self.whom}"

    benched: bool = True

    @property
    def verb(self) -> str:
        if self.benched:
            return "Bench"
        return "Bring back"

    def run(self, game: Game) -> None:
        for character in self.chosen(game):
            if character.benched == self.benched:
                continue
            if self.benched:
                withdraw(game, character)
                character.benched_at = game.time
                game.tell(Corrected(character.tag, "benched", character.health))
            else:
                character.benched_at = None
                game.tell(Corrected(character.tag, "back in play", character.health))


class SetStatus(Command):
    """Kills, revives, stabilizes, or sets Dying."""

    title = "Set {patient} to {self.status_in_words}"

    patient: Name
    status: Annotated[Literal["alive", "dying", "stable", "dead"], Chosen]
    health: Amount = 1  # for someone who is brought round
    dying: Annotated[int, Field(ge=1, le=20), Whole] = 1

    @property
    def status_in_words(self) -> str:
        """Dying and Stable are terms of the rules, so they take a capital."""
        if self.status in ("dying", "stable"):
            return self.status.title()
        return self.status

    def run(self, game: Game) -> None:
        character = find(game, self.patient)
        told = Corrected(character.tag, "revived" if character.dead else f"set to {self.status}", 0)
        if character.status == self.status and self.status != "dying":  # Dying can be set to another value
            raise not_applicable(f"{character.name} is already {self.status}.")
        game.tell(told)
        if self.status == "dead":
            dying.die(game, character)
        elif self.status == "alive":
            health.revive(game, character, self.health)
        else:
            self._lay_low(game, character)
        health.settle(game, character)
        told.health = character.health

    def _lay_low(self, game: Game, character: Character) -> None:
        history.note_revival(game, character)
        character.wound_damage += character.health
        character.died_of = None
        if self.status == "stable":
            dying.knock_out(game, character)
            dying.end(game, character, "stable")
        else:
            game.rules.dying.set_by_hand(game, character, self.dying)


def make_room(game: Game, more: int) -> None:
    if game.cast.size() + more > MOST_CHARACTERS:
        raise invalid(f"A campaign can hold at most {MOST_CHARACTERS:,} characters.", "count")


def add(game: Game, name: str, given: dict[str, Any]) -> Character:
    if game.cast.find(name):
        raise invalid(f"There is already a character called “{name}”.", "name")
    character = Character(game.new_number(), name, given["max_health"])
    sheets.fill_in(game, character, given)
    game.cast.add(character)
    return character


def remove(game: Game, characters: list[Character], text: str) -> None:
    for character in characters:
        withdraw(game, character, for_good=True)
    for character in characters:
        foes.remember_if_unseen(game, character)
        game.cast.remove(character)
    game.tell(CampaignChanged(text))
    history.note_removal(game, characters)
    fights.drop(game, {character.number for character in characters})


def _rename(game: Game, character: Character, name: str) -> None:
    namesake = game.cast.find(name)
    if namesake is not None and namesake is not character:
        raise invalid(f"There is already a character called “{name}”.", "new_name")
    schedule.follow(game, schedule.OF_CHARACTERS, character.name, name)
    game.cast.rename(character, name)
    fights.follow(game, character)


def _change_in_words(field: str, old: Any, new: Any) -> str:
    if field == "shown":
        if new:
            return "now shown to the players"
        return "now hidden from the players"
    if field == "equipment":
        return _gains_and_losses(old, new)
    return f"{in_words(field)} from {_value_in_words(field, old)} to {_value_in_words(field, new)}"


def _gains_and_losses(old: list[str], new: list[str]) -> str:
    """Such as "gets a trauma kit, and no longer has healer's tools"."""
    gained = [KITS.get(thing, thing) for thing in new if thing not in old]
    lost = [KITS.get(thing, thing) for thing in old if thing not in new]
    said = []
    if gained:
        said.append(f"gets {listed(gained)}")
    if lost:
        said.append(f"no longer has {listed(lost)}")
    return ", and ".join(said) or "keeps the same equipment"


def _value_in_words(field: str, value: Any) -> str:
    if value is None:
        return "the default"
    if isinstance(value, bool):
        if value:
            return "yes"
        return "no"
    if isinstance(value, dict):
        return ", ".join(_count_in_words(name, number) for name, number in value.items()) or "none"
    if isinstance(value, list):
        if field == "feats":
            value = [slug.replace("-", " ") for slug in value]
        return ", ".join(KITS.get(item, item) for item in value) or "none"
    return str(value)


def _count_in_words(name: str, number: int) -> str:
    """Such as "fire 5", or for Hit Dice "3d8"."""
    is_a_die = name[1:].isdecimal()
    if is_a_die:
        return f"{number}{name}"
    return f"{name} {number}"
