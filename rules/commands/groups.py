"""Groups: joining and leaving one (X5), measures against an outbreak (X3), showing one (M7), and removing a crowd."""

from typing import Annotated

from pydantic import Field

from rules.cases import contagion, outbreaks
from rules.commands import sheets
from rules.commands.base import Command, find_all, lacking, not_applicable, some
from rules.commands.characters import remove
from rules.commands.planning import USUAL_PER_DAY, Nurse, PerDay, orders_for
from rules.events import CampaignChanged, Corrected
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import Distinct, Name, Whole, listed
from rules.values.names import name_key

MOST_GROUPS = 200  # as on a sheet


class _Regroup(Command):
    group: Name
    patients: Annotated[list[Name], Field(min_length=1, max_length=500), Distinct]

    @property
    def whom(self) -> str:
        return some(self.patients)

    def is_member(self, character: Character) -> bool:
        return name_key(self.group) in map(name_key, character.groups)


class JoinGroup(_Regroup):
    """A group exists from its first member on. Its ongoing exposures begin for whoever joins."""

    title = "Put {self.whom} in {group}"

    def run(self, game: Game) -> None:
        name = outbreaks.spelling(game, self.group)
        named = find_all(game, self.patients, "patients")
        newcomers = [character for character in named if not self.is_member(character)]
        if not newcomers:
            raise not_applicable(f"{self.whom}: already in {self.group}.")
        for character in newcomers:
            if len(character.groups) >= MOST_GROUPS:
                raise invalid(f"{character.name} can be in at most {MOST_GROUPS} groups.", "patients")
            game.tell(Corrected(character.tag, f"now in {name}", character.health))
            sheets.correct(game, character, {"groups": [*character.groups, name]})


class LeaveGroup(_Regroup):
    """Its ongoing exposures end for whoever leaves. Someone who leaves their crowd becomes an NPC like any other."""

    title = "Take {self.whom} out of {group}"

    def run(self, game: Game) -> None:
        members = list(filter(self.is_member, find_all(game, self.patients, "patients")))
        if not members:
            raise not_applicable(f"{self.whom}: not in {self.group}.")
        for member in members:
            others = [group for group in member.groups if name_key(group) != name_key(self.group)]
            game.tell(Corrected(member.tag, f"no longer in {self.group}", member.health))
            sheets.correct(game, member, {"groups": others})


class ShowGroup(Command):
    """Lets the players see how many it has, how many show symptoms and how many are dead."""

    title = "{self.verb} {group}"

    group: Name
    shown: bool = True

    @property
    def verb(self) -> str:
        if self.shown:
            return "Show"
        return "Stop showing"

    def run(self, game: Game) -> None:
        _members(game, self.group)
        if self.shown:
            outbreaks.show(game, self.group)
        else:
            outbreaks.hide(game, self.group)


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
            exposed = any(nurse is healer and order.exposed for nurse, order in orders_for(game, self.group))
            Nurse(do="nurse", group=self.group, healers=[healer.name], per_day=self.per_day, exposed=exposed).run(game)

    def _take_precautions(self, game: Game, people: list[Character]) -> None:
        if not game.rules.has("precautions"):
            raise lacking(game, "precautions")
        at_large = contagion.vectors_at_large(game, game.cast.group(self.group))
        if not at_large:
            raise not_applicable(f"Nothing is spreading in {self.group} by a vector that precautions could stop.")
        for person in people:
            contagion.take_precautions(person, at_large, self.precautions)
        game.tell(CampaignChanged(f"{self.group} takes precautions: +{self.precautions} against {listed(at_large)}."))


class DropPrecautions(Command):
    title = "Drop the precautions of {group}"

    group: Name

    def run(self, game: Game) -> None:
        careful = [person for person in _with_their_nurses(game, self.group) if person.precautions]
        if not careful:
            raise not_applicable(f"Nobody in {self.group} takes precautions.")
        for person in careful:
            person.precautions = {}
        game.tell(CampaignChanged(f"{self.group} takes no more precautions."))


class RemoveCrowd(Command):
    """Others who were put in its group stay."""

    title = "Remove the crowd {name}"

    name: Name

    def run(self, game: Game) -> None:
        members = game.cast.group(self.name)
        crowd = [member for member in members if name_key(member.crowd) == name_key(self.name)]
        if not crowd:
            raise invalid(f"There is no crowd called “{self.name}”.", "name")
        remove(game, crowd, f"The crowd {crowd[0].crowd} is removed from the campaign.")
        if len(crowd) == len(members):  # or a later group of this name would be shown unasked
            outbreaks.hide(game, self.name)


def _members(game: Game, group: str) -> list[Character]:
    members = game.cast.group(group)
    if not members:
        raise invalid(f"Nobody is in a group called “{group}”.", "group")
    return members


def _with_their_nurses(game: Game, group: str) -> list[Character]:
    """The living members, and the nurses who count as such (J4), each once."""
    nurses = [healer for healer, order in orders_for(game, group) if order.exposed]
    people = {person.number: person for person in (*_members(game, group), *nurses)}
    return [person for person in people.values() if not person.dead]
