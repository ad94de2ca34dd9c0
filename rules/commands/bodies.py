"""Bodies that the GM prepares for Forensics, and the causes that a finding withholds (J3)."""

from typing import Annotated

from pydantic import Field

from rules.commands.base import Command, find
from rules.commands.characters import add, make_room
from rules.events import CampaignChanged, Learned
from rules.findings import Body, Finding
from rules.game import Game
from rules.past import forensics
from rules.refusal import Refusal, invalid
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


class PassOnCause(Command):
    """Answers for a cause that a finding withheld. Its finder is told `text`, or with none is told no more."""

    title = "Answer for a cause withheld from {character}"
    schedulable = False

    character: Name
    cause: str = Field(max_length=10_000)
    text: Line = ""

    def run(self, game: Game) -> None:
        finder = find(game, self.character, "character")
        answered = [withheld for withheld in finder.withheld_causes if withheld.cause == self.cause]
        if not answered:
            raise Refusal("not_applicable", f"No such cause is being withheld from {finder.name}.")
        finder.withheld_causes = [withheld for withheld in finder.withheld_causes if withheld not in answered]
        if not self.text:
            game.tell(CampaignChanged(f"{finder.name} is not told of “{self.cause}”."))
            return
        for withheld in answered:
            finding = Finding(body=Body(withheld.patient, clues=[self.text], only_clues=True))
            forensics.keep(finder, finding)
            game.tell(Learned(finder.tag, finding))


def _plant(body: Character, clues: list[ClueFields]) -> None:
    body.clues = [Clue(clue.dc, clue.text) for clue in clues]
