"""Putting characters in groups (X5), and removing a crowd."""

from typing import Annotated

from pydantic import Field

from rules.commands import sheets
from rules.commands.base import Command, find_all, not_applicable, some
from rules.commands.characters import remove
from rules.events import Corrected
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import Distinct, Name, name_key

MOST_GROUPS = 200  # as on a sheet


class _Regroup(Command):
    group: Name
    patients: Annotated[list[Name], Field(min_length=1, max_length=500), Distinct]

    @property
    def whom(self) -> str:
        return some(self.patients)

    def others(self, character: Character) -> list[str]:
        return [group for group in character.groups if name_key(group) != name_key(self.group)]

    def among(self, game: Game, *, members: bool) -> list[Character]:
        named = find_all(game, self.patients, "patients")
        if not (found := [one for one in named if (self.others(one) != one.groups) == members]):
            raise not_applicable(f"{self.whom}: {'not' if members else 'already'} in {self.group}.")
        return found


class JoinGroup(_Regroup):
    """A group exists from its first member on. Its ongoing exposures begin for whoever joins."""

    title = "Put {self.whom} in {group}"

    def run(self, game: Game) -> None:
        spellings = (group for member in game.cast.group(self.group) for group in member.groups)
        name = next((group for group in spellings if name_key(group) == name_key(self.group)), self.group)
        for character in self.among(game, members=False):
            if len(character.groups) >= MOST_GROUPS:
                raise invalid(f"{character.name} can be in at most {MOST_GROUPS} groups.", "patients")
            game.tell(Corrected(character.tag, f"now in {name}", character.health))
            sheets.correct(game, character, {"groups": [*character.groups, name]})


class LeaveGroup(_Regroup):
    """Its ongoing exposures end for whoever leaves. Someone who leaves their crowd becomes an NPC like any other."""

    title = "Take {self.whom} out of {group}"

    def run(self, game: Game) -> None:
        for character in self.among(game, members=True):
            game.tell(Corrected(character.tag, f"no longer in {self.group}", character.health))
            sheets.correct(game, character, {"groups": self.others(character)})


class RemoveCrowd(Command):
    """Others who were put in its group stay."""

    title = "Remove the crowd {name}"

    name: Name

    def run(self, game: Game) -> None:
        crowd = [one for one in game.cast.group(self.name) if name_key(one.crowd) == name_key(self.name)]
        if not crowd:
            raise invalid(f"There is no crowd called “{self.name}”.", "name")
        remove(game, crowd, f"The crowd {crowd[0].crowd} is removed from the campaign.")
