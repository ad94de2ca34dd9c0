"""Passing findings on: from the GM to their finder, and from their finder to the party."""

from dataclasses import replace
from typing import Self

from pydantic import Field, model_validator

from rules.commands.base import Command, Natural, find
from rules.events import CampaignChanged, Learned
from rules.findings import Body, Finding
from rules.game import Game
from rules.past import forensics
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.values.fields import Line, Name, Text
from rules.values.validation import FieldError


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


class ShareFinding(Command):
    """Tells the party one of a character's findings, by its place from 1, or some words of theirs."""

    title = "{character} tells the party a finding"
    schedulable = False

    character: Name
    finding: Natural | None = None
    text: Text = ""

    @model_validator(mode="after")
    def _tells_one_thing(self) -> Self:
        if (self.finding is None) == (not self.text):
            raise FieldError("finding", "Give the place of a finding, or else some text.")
        return self

    def run(self, game: Game) -> None:
        teller = find(game, self.character, "character")
        finding = self._finding_of(teller)
        listeners = [hero for hero in game.cast.party() if hero is not teller and finding not in hero.findings]
        if not listeners:
            raise Refusal("not_applicable", "The whole party already knows that.")
        for listener in listeners:
            forensics.keep(listener, finding)
            game.tell(Learned(listener.tag, finding))

    def _finding_of(self, teller: Character) -> Finding:
        if self.finding is None:
            return Finding(text=self.text)
        if not 1 <= self.finding <= len(teller.findings):
            raise invalid(f"{teller.name} has no such finding.", "finding")
        # They can't pass on what was withheld from them.
        return replace(teller.findings[self.finding - 1], withheld=[])
