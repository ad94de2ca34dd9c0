"""Changing the library and the settings, and importing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from rules.body import illness
from rules.cases import course_of
from rules.cast import MOST_CHARACTERS
from rules.commands.base import Command, lacking
from rules.commands.characters import EditCharacter, ImportCharacter
from rules.events import CampaignChanged
from rules.game import Game
from rules.library import HEALING_TOUCH, Ailment, Entry, Power, StagedAilment, as_fields, number_of, read_ailment
from rules.refusal import Refusal, invalid
from rules.settings import Settings
from rules.timers import hold_still
from rules.values.fields import Name, name_key
from rules.values.names import ByName
from rules.values.validation import validate

MOST_ENTRIES = 5000


class _WithEntry(Command):
    """Its other fields are those of a library entry."""

    model_config = ConfigDict(extra="allow")

    @property
    def entry_fields(self) -> dict[str, Any]:
        return dict(self.model_extra or {})

    @property
    def entry_name(self) -> str:
        return str(self.entry_fields.get("name", ""))


class AddAilment(_WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        _add_ailment(game, read_ailment(self.entry_fields))


class EditAilment(_WithEntry):
    """Changes the fields that it names. Running cases follow the new entry from their next roll."""

    title = "Edit {ailment}"

    ailment: Name

    def run(self, game: Game) -> None:
        number, given = game.library.ailment_number(self.ailment), self.entry_fields
        old = game.library.ailments[number]
        other_form = "mortality" if isinstance(old, StagedAilment) else "stages"
        _replace_ailment(game, number, read_ailment(given if other_form in given else as_fields(old) | given))


class AddPower(_WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        power = validate(Power, self.entry_fields)
        if not game.rules.has("powers"):
            raise lacking(game, "powers")
        _shelve(game, game.library.powers, None, power)


class EditPower(_WithEntry):
    title = "Edit {power}"

    power: Name

    def run(self, game: Game) -> None:
        number = game.library.power_number(self.power)
        old = game.library.powers[number]
        new = validate(Power, as_fields(old) | self.entry_fields)
        _shelve(game, game.library.powers, number, new)
        for holder in game.cast.everyone() if new.name != old.name else ():
            holder.powers = [new.name if name == old.name else name for name in holder.powers]


class ChangeSettings(Command):
    title = "Change the settings"

    settings: dict[str, Any]

    def run(self, game: Game) -> None:
        old, game.settings = game.settings, validate(Settings, game.settings.model_dump() | self.settings)
        fields = Settings.model_fields.items()
        changed = [about.title or name for name, about in fields if getattr(old, name) != getattr(game.settings, name)]
        game.tell(CampaignChanged(f"Settings changed: {', '.join(changed) or 'none'}."))


class Import(Command):
    """Adds many entries and characters at once. A name that exists is updated, and keeps its damage and cases."""

    title = "Import"

    ailments: Annotated[list[dict[str, Any]], Field(max_length=MOST_ENTRIES)] = []
    characters: Annotated[list[dict[str, Any]], Field(max_length=MOST_CHARACTERS)] = []

    def run(self, game: Game) -> None:
        if len(self.characters) > 20:
            game.cast.everyone()
        shelved = ByName((ailment.name, number) for number, ailment in game.library.ailments.items())
        for fields in self.ailments:
            with _blaming(fields):
                self._ailment(game, read_ailment(fields), shelved)
        for fields in self.characters:
            with _blaming(fields):
                self._character(game, fields)

    def _ailment(self, game: Game, ailment: Ailment, shelved: ByName[int]) -> None:
        if (number := shelved.get(ailment.name)) is None:
            shelved.add(ailment.name, _add_ailment(game, ailment, name_is_free=True))
        else:
            _replace_ailment(game, number, ailment)

    def _character(self, game: Game, fields: dict[str, Any]) -> None:
        exists = game.cast.find(str(fields.get("name", "")))
        schema: type[Command] = EditCharacter if exists else ImportCharacter
        validate(schema, fields | {"do": self.do}).run(game)


@contextmanager
def _blaming(fields: dict[str, Any]) -> Iterator[None]:
    """Says which entry of an import is at fault."""
    try:
        yield
    except Refusal as refusal:
        name = str(fields.get("name", "An entry with no name"))[:120].encode(errors="replace").decode()
        raise Refusal("invalid", f"{name}: {refusal.message}", refusal.fields) from None


def _add_ailment(game: Game, ailment: Ailment, name_is_free: bool = False) -> int:
    number = _shelve(game, game.library.ailments, None, ailment, name_is_free)
    _check_form(game, ailment)  # second, because `invalid` comes before `not_applicable`
    return number


def _replace_ailment(game: Game, number: int, new: Ailment) -> None:
    _check_form(game, new)
    old = game.library.ailments[number]
    everyone = game.cast.everyone()
    running = [(patient, case) for patient in everyone if (case := patient.case_of(number))]
    if new.form != old.form and (running or any(held.ailment == number for one in everyone for held in one.exposures)):
        raise invalid(f"{old.name} is running, so it can't change between pool and staged. Copy it instead.", "name")
    before = [illness.symptoms(game, case) for _, case in running]
    _shelve(game, game.library.ailments, number, new)
    for (patient, case), symptoms in zip(running, before, strict=True):
        hold_still(patient, game.time)
        course_of(new).refit(game, case, new)
        illness.note_symptoms(game, patient, case, symptoms)


def _check_form(game: Game, ailment: Ailment) -> None:
    if ailment.form not in game.rules.ailment_forms:
        raise lacking(game, f"{ailment.form} ailments")


def _shelve(game: Game, shelf: dict[int, Entry], number: int | None, entry: Entry, name_is_free: bool = False) -> int:
    taken = not name_is_free and number_of(shelf, entry.name) not in (None, number)
    if taken or (isinstance(entry, Power) and name_key(entry.name) == name_key(HEALING_TOUCH)):
        raise invalid(f"The library already has “{entry.name}”.", "name")
    if number is None and len(shelf) >= MOST_ENTRIES:
        raise invalid(f"A library can hold at most {MOST_ENTRIES:,} ailments, and as many powers.", "name")
    game.tell(CampaignChanged(f"{entry.name} {'added to' if number is None else 'changed in'} the library."))
    number = game.new_number() if number is None else number
    shelf[number] = entry
    return number
