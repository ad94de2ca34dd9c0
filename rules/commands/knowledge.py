"""Passing on what is known of an ailment: a diagnosis, right or wrong, and clues (K2, M1, M2, J4)."""

from dataclasses import replace

from rules.cases import clues, diagnosis, outbreaks
from rules.commands.base import Command, find, find_all, not_applicable
from rules.events import KnownInGroup, Learned
from rules.findings import Body, Finding
from rules.game import Game
from rules.library.ailments import Ordinal
from rules.past import forensics
from rules.refusal import Refusal, invalid
from rules.state import Character, KnownClue
from rules.values.fields import Name, Names
from rules.values.names import name_key


class _Telling(Command):
    to: Names | None = None  # if not the player characters

    def listeners(self, game: Game) -> list[Character]:
        if self.to is None:
            return game.cast.party()
        return find_all(game, self.to, "to")


class ShareDiagnosis(_Telling):
    """`healer` tells others what they take a case to be. A mistake is passed on too, but never replaces the truth."""

    title = "{healer} shares a diagnosis"

    healer: Name
    patient: Name
    ailment: Name

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        listeners = self.listeners(game)
        patient = find(game, self.patient)
        case = diagnosis.case_meant(patient, healer, game.library.ailment_number(self.ailment))
        if not case:
            raise not_applicable(f"{patient.name} doesn't have {self.ailment}.")
        believed = case.believed_by(healer.number)
        if believed is None:
            raise Refusal("undiagnosed", f"{healer.name} has not diagnosed {patient.name}.")
        for listener in listeners:
            if case.believed_by(listener.number) in (believed, case.ailment):
                continue
            if believed == case.ailment:
                diagnosis.learn_the_truth(game, patient, case, listener, told_by=healer)
            else:
                diagnosis.be_mistaken(game, patient, case, listener, believed, told_by=healer)


class TellClue(_Telling):
    """The GM tells one of an ailment's clues. `clue` is its place in the entry's list, from 1."""

    title = "Tell a clue to {ailment}"

    ailment: Name
    clue: Ordinal

    def run(self, game: Game) -> None:
        number = game.library.ailment_number(self.ailment)
        ailment = game.library.ailments[number]
        if self.clue > len(ailment.clues):
            raise invalid(f"{ailment.name} has no clue {self.clue}.", "clue")
        for listener in self.listeners(game):
            clues.learn(game, listener, KnownClue(ailment.clues[self.clue - 1].text, number, game.time))


class ShareClue(_Telling):
    """`healer` tells others a clue that they have. `clue` is its place among their own, from 1."""

    title = "{healer} shares a clue"

    healer: Name
    clue: Ordinal

    def run(self, game: Game) -> None:
        teller = find(game, self.healer, "healer")
        if self.clue > len(teller.known_clues):
            raise invalid(f"{teller.name} has no clue {self.clue}.", "clue")
        for listener in self.listeners(game):
            clues.learn(game, listener, replace(teller.known_clues[self.clue - 1], time=game.time), told_by=teller)


class TellBodysClue(_Telling):
    """The GM tells one of a body's clues with no check. `clue` is its place in the body's list, from 1."""

    title = "Tell a clue from the body of {name}"

    name: Name
    clue: Ordinal

    def run(self, game: Game) -> None:
        body = find(game, self.name, "name")
        if self.clue > len(body.clues):
            raise invalid(f"{body.name} has no clue {self.clue}.", "clue")
        text = body.clues[self.clue - 1].text
        finding = Finding(body=Body(forensics.person(body), clues=[text], only_clues=True))
        for listener in self.listeners(game):
            if not clues.has_from_a_body(listener, body, text):
                forensics.keep(listener, finding)
                game.tell(Learned(listener.tag, finding))


class KnowInGroup(Command):
    """Lets a healer who has truly diagnosed an ailment know it in all of a group, now and later."""

    title = "{healer} knows {ailment} in {group}"

    healer: Name
    ailment: Name
    group: Name

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        number = game.library.ailment_number(self.ailment)
        ailment = game.library.ailments[number]
        if not game.cast.group(self.group):
            raise invalid(f"Nobody is in a group called “{self.group}”.", "group")
        if (number, name_key(self.group)) in healer.knows_in:
            raise not_applicable(f"{healer.name} already knows {ailment.name} in {self.group}.")
        if not diagnosis.has_diagnosed(game, healer, number):
            raise Refusal("undiagnosed", f"{healer.name} has not diagnosed {ailment.name} in anyone.")
        diagnosis.know_in_group(game, healer, number, self.group)
        game.tell(KnownInGroup(healer.tag, ailment.name, outbreaks.spelling(game, self.group)))
