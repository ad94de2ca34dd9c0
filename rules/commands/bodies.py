"""Bodies that the GM prepares for Forensics (J3)."""

from typing import Annotated

from pydantic import Field

from rules.commands.base import Command, find
from rules.commands.characters import add, make_room
from rules.events import CampaignChanged
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character, Clue, Harm
from rules.time.durations import Length
from rules.values.fields import DC, Amount, Line, Name, Schema, Sentence

MOST_CLUES = 50


class ClueFields(Schema):
    dc: DC
    text: Sentence


Clues = Annotated[list[ClueFields], Field(max_length=MOST_CLUES)]


class AddBody(Command):
    title = "Add the body of {name}"

    name: Name
    died: Length  # how long ago
    cause: Sentence
    clues: Clues = []
    false_clue: Line = ""
    max_health: Amount = 10
    shown: bool = False

    def run(self, game: Game) -> None:
        make_room(game, 1)
        body = add(game, self.name, {"max_health": self.max_health, "npc": True, "shown": self.shown})
        body.status = "dead"
        body.wound_damage = self.max_health
        body.died_of = Harm(self.cause, game.time - game.seconds(self.died))
        body.false_clue = self.false_clue
        _plant(body, self.clues)
        game.tell(CampaignChanged(f"The body of {body.name} is there to be found."))


class EditBody(Command):
    """Changes what it names. Anyone can bear clues, but only the dead have a time and a cause."""

    title = "Edit the body of {name}"

    name: Name
    died: Length | None = None
    cause: Sentence | None = None
    clues: Clues | None = None
    false_clue: Line | None = None

    def run(self, game: Game) -> None:
        body = find(game, self.name, "name")
        if body.died_of:
            time = body.died_of.time
            if self.died:
                time = game.time - game.seconds(self.died)
            body.died_of = Harm(self.cause or body.died_of.cause, time)
        elif self.died or self.cause:
            raise invalid(f"{body.name} is not dead.", "cause" if self.cause else "died")
        if self.clues is not None:
            _plant(body, self.clues)
        if self.false_clue is not None:
            body.false_clue = self.false_clue
        game.tell(CampaignChanged(f"What Forensics finds on {body.name} is changed."))


def _plant(body: Character, clues: list[ClueFields]) -> None:
    body.clues = [Clue(clue.dc, clue.text) for clue in clues]
