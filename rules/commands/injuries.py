"""The library's injuries, and giving and ending them by hand (W1 to W3, W6)."""

from typing import Any, Self

from pydantic import model_validator

from rules.body import health, injuries
from rules.clock import schedule
from rules.commands.base import Command, ForPatients, find, lacking, not_applicable
from rules.commands.library import EditsEntry, WithEntry
from rules.commands.shelving import shelve
from rules.events import CampaignChanged, Corrected
from rules.game import Game
from rules.library import as_fields
from rules.library.injuries import ONLY_IF_GRAVE, Injury
from rules.refusal import invalid
from rules.state import Character
from rules.timers import hold_still
from rules.values.fields import DamageType, Line, Name
from rules.values.names import name_key
from rules.values.validation import FieldError, validate


class AddInjury(WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        put_injury(game, None, validate(Injury, self.entry_fields))


class EditInjury(EditsEntry):
    """Changes the fields that it names. Whoever has it keeps it, under its new name and with its new effects."""

    title = "{self.verb} {self.target}"

    injury: Name | None = None  # if this names it, `name` is its new name

    @property
    def named_by_sort(self) -> str | None:
        return self.injury

    def run(self, game: Game) -> None:
        number = injuries.number_named(game, self.target)
        fields = as_fields(game.library.injuries[number])
        if self.entry_fields.get("grave") is False:
            fields = _without_what_is_grave(fields)
        put_injury(game, number, validate(Injury, fields | self.changes(fields["name"])))


class Injure(Command, ForPatients):
    """Gives the injury that it names. With none, it draws a grave one for that type of damage."""

    title = "Injure {self.whom}"

    injury: Name | None = None
    type: DamageType | None = None

    @model_validator(mode="after")
    def _names_it_or_draws_it(self) -> Self:
        if self.injury and self.type:
            raise FieldError("type", "Name an injury, or a type of damage to draw one for, not both.")
        return self

    def run(self, game: Game) -> None:
        number = None
        if self.injury:
            number = injuries.number_named(game, self.injury)
        for patient in self.living(game):
            if len(patient.injuries) >= injuries.MOST_INJURIES:
                raise invalid(f"{patient.name} can have at most {injuries.MOST_INJURIES} injuries.", "injury")
            if patient.foe:
                raise not_applicable(f"{patient.name} is a foe, and foes get no injuries.")
            if number is None:
                self._draw(game, patient)
            else:
                _give_by_hand(game, patient, number)

    def _draw(self, game: Game, patient: Character) -> None:
        if injuries.drawable(game, patient, self.type or "", grave=True):
            injuries.draw(game, patient, self.type or "", grave=True)
        else:
            game.tell(CampaignChanged(f"Nothing is drawn for {patient.name}: no such grave injury is left to give."))


class EndInjury(Command):
    """It leaves no scar. A light one takes its wound penalty with it."""

    title = "End {patient}'s {injury}"

    patient: Name
    injury: Name

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        borne = injuries.named(game, patient, self.injury)
        if borne is None:
            raise not_applicable(f"{patient.name} has no such injury.")
        injuries.end(game, patient, borne, "ended")


class RemoveScar(Command):
    title = "Remove {patient}'s scar"

    patient: Name
    scar: Line  # its words

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        for scar in patient.scars:
            if name_key(scar.text) == name_key(self.scar):
                patient.scars.remove(scar)
                game.tell(Corrected(patient.tag, f"a scar is gone ({scar.text})", patient.health))
                return
        raise not_applicable(f"{patient.name} has no such scar.")


def put_injury(game: Game, number: int | None, injury: Injury) -> None:
    """Adds it to the library or, with a number, puts it in that entry's place."""
    old = None
    if number is not None:
        old = game.library.injuries[number]
    number = shelve(game, game.library.injuries, number, injury)
    if not injury.grave:  # second, because `invalid` comes before `not_applicable`
        _require_light_injuries(game)
    if old is None:
        return
    schedule.follow(game, ("injury",), old.name, injury.name)
    for bearer in game.cast.having("injuries"):
        borne = bearer.injury_of(number)
        if borne is None:
            continue
        if injury.grave != old.grave:
            raise invalid(f"{bearer.name} has {old.name}, so it can't change between light and grave.", "grave")
        hold_still(bearer, game.time)
        injuries.refit(game, bearer, borne)
        health.settle(game, bearer)


def _give_by_hand(game: Game, patient: Character, number: int) -> None:
    injury = game.library.injuries[number]
    if patient.injury_of(number):
        raise not_applicable(f"{patient.name} already has this injury: {injury.name}.")
    if not injury.grave:
        _require_light_injuries(game)
        patient.wound_penalties += 1
    injuries.give(game, patient, number)
    health.set_timers(game, patient)


def _require_light_injuries(game: Game) -> None:
    if not game.rules.has("wound_penalties"):
        raise lacking(game, "light injuries")


def _without_what_is_grave(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in ONLY_IF_GRAVE}
