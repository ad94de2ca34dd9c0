"""Putting characters in groups (X5), measures against an outbreak (X3), and removing a crowd."""

from typing import Annotated

from pydantic import Field

from rules.cases import contagion
from rules.commands import sheets
from rules.commands.base import Command, find_all, lacking, not_applicable, some
from rules.commands.characters import remove
from rules.commands.planning import USUAL_PER_DAY, Nurse, PerDay, orders_for
from rules.events import CampaignChanged, Corrected
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import Distinct, Name, Whole, listed, name_key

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


class TakeMeasures(Command):
    """Does what a forecast tries: more dice against the vectors at large, a healer to nurse the group, or both."""

    title = "Take measures in {group}"

    group: Name
    precautions: Annotated[int, Field(ge=0, le=contagion.MOST_DICE), Whole] = 0
    healer: Name | None = None
    per_day: PerDay = USUAL_PER_DAY

    def run(self, game: Game) -> None:
        people = _with_their_nurses(game, self.group)
        if not (self.precautions or self.healer):
            raise invalid("Give precautions, a healer, or both.", "precautions")
        if self.precautions:
            self._take_precautions(game, people)
        if self.healer:
            healer = game.cast.named(self.healer, "healer")
            exposed = any(one is healer and order.exposed for one, order in orders_for(game, self.group))
            Nurse(do="nurse", group=self.group, healers=[healer.name], per_day=self.per_day, exposed=exposed).run(game)

    def _take_precautions(self, game: Game, people: list[Character]) -> None:
        if not game.rules.has("precautions"):
            raise lacking(game, "precautions")
        if not (ways := contagion.vectors_at_large(game, game.cast.group(self.group))):
            raise not_applicable(f"Nothing is spreading in {self.group} by a vector that precautions could stop.")
        for one in people:
            contagion.take_precautions(one, ways, self.precautions)
        game.tell(CampaignChanged(f"{self.group} takes precautions: +{self.precautions} against {listed(ways)}."))


class DropPrecautions(Command):
    title = "Drop the precautions of {group}"

    group: Name

    def run(self, game: Game) -> None:
        if not (careful := [one for one in _with_their_nurses(game, self.group) if one.precautions]):
            raise not_applicable(f"Nobody in {self.group} takes precautions.")
        for one in careful:
            one.precautions = {}
        game.tell(CampaignChanged(f"{self.group} takes no more precautions."))


def _with_their_nurses(game: Game, group: str) -> list[Character]:
    """The living members, and the nurses who count as such (J4)."""
    if not (members := game.cast.group(group)):
        raise invalid(f"Nobody is in a group called “{group}”.", "group")
    nurses = [healer for healer, order in orders_for(game, group) if order.exposed]
    return list({one.number: one for one in (*members, *nurses) if not one.dead}.values())


class RemoveCrowd(Command):
    """Others who were put in its group stay."""

    title = "Remove the crowd {name}"

    name: Name

    def run(self, game: Game) -> None:
        crowd = [one for one in game.cast.group(self.name) if name_key(one.crowd) == name_key(self.name)]
        if not crowd:
            raise invalid(f"There is no crowd called “{self.name}”.", "name")
        remove(game, crowd, f"The crowd {crowd[0].crowd} is removed from the campaign.")
