"""Changing the library."""

from typing import Any

from pydantic import ConfigDict

from rules.body import health, illness, stocks
from rules.cases import course_of
from rules.clock import schedule
from rules.commands.base import Command, lacking
from rules.commands.remedies import check_ward
from rules.events import CampaignChanged
from rules.game import Game
from rules.library import (
    HEALING_TOUCH,
    Ailment,
    Entry,
    PoolAilment,
    Power,
    Remedy,
    as_fields,
    number_of,
    read_ailment,
)
from rules.library.forms import form_of
from rules.refusal import invalid
from rules.state import Character
from rules.timers import hold_still
from rules.values.fields import Name, listed, name_key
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

    @property
    def verb(self) -> str:
        if self.entry_fields.keys() != {"retired"}:
            return "Edit"
        return "Retire" if self.entry_fields["retired"] else "Bring back"


class AddAilment(_WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        add_ailment(game, read_ailment(self.entry_fields))


class EditAilment(_WithEntry):
    """Changes the fields that it names. Running cases follow the new entry from their next roll."""

    title = "{self.verb} {ailment}"

    ailment: Name

    def run(self, game: Game) -> None:
        number, given = game.library.ailment_number(self.ailment), self.entry_fields
        old = game.library.ailments[number]
        is_remade = form_of(given) not in (None, type(old))
        new = read_ailment(given if is_remade else as_fields(old) | given)
        replace_ailment(game, number, new)
        schedule.follow(game, ("ailment",), old.name, new.name)


class AddPower(_WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        power = validate(Power, self.entry_fields)
        if not game.rules.has("powers"):
            raise lacking(game, "powers")
        _shelve(game, game.library.powers, None, power)


class EditPower(_WithEntry):
    title = "{self.verb} {power}"

    power: Name

    def run(self, game: Game) -> None:
        number = game.library.power_number(self.power)
        old = game.library.powers[number]
        new = validate(Power, as_fields(old) | self.entry_fields)
        _shelve(game, game.library.powers, number, new)
        schedule.follow(game, ("power",), old.name, new.name)
        for holder in game.cast.everyone() if new.name != old.name else ():
            holder.powers = [new.name if name == old.name else name for name in holder.powers]


class AddRemedy(_WithEntry):
    """It takes the place of a starting remedy of the same name that the GM has not changed."""

    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        remedy = _read_remedy(game, self.entry_fields)
        number = number_of(game.remedies, remedy.name)
        _shelve(game, game.library.remedies, None if number in game.library.remedies else number, remedy)


class EditRemedy(_WithEntry):
    """Changes the fields that it names. `new_name` renames it, and the stocks that are named after it."""

    title = "{self.verb} {self.target}"

    remedy: Name | None = None  # if this names it, `name` is its new name
    new_name: Name | None = None

    @property
    def target(self) -> str:
        return self.remedy or self.entry_name

    def run(self, game: Game) -> None:
        number = game.remedy_number(self.target)
        old = game.remedy(number)
        name = self.new_name or (self.entry_fields.get("name", old.name) if self.remedy else old.name)
        new = _read_remedy(game, as_fields(old) | self.entry_fields | {"name": name})
        _shelve(game, game.library.remedies, number, new)
        schedule.follow(game, ("remedy",), old.name, new.name)
        for holder in game.cast.everyone() if (new.name, new.rank) != (old.name, old.rank) else ():
            _follow_remedy(game, holder, number, old, new)


def _read_remedy(game: Game, fields: dict[str, Any]) -> Remedy:
    remedy, rules = validate(Remedy, fields), game.rules
    if remedy.check and remedy.check.dc is not None and not rules.checks.has_d20:
        raise invalid(f"{rules.label} has no DCs. Give the check a number of hits.", "check.dc")
    if remedy.check and remedy.check.hits is not None and not rules.has("mental"):
        raise invalid(f"{rules.label} has no pools. Give the check a DC.", "check.hits")
    if remedy.heals_kind not in rules.wounds.kinds:
        raise invalid(f"{rules.label} has only one kind of damage.", "heals_kind")
    if remedy.ward:
        check_ward(game, remedy.ward, "ward.advantage")
    return remedy


def _follow_remedy(game: Game, holder: Character, number: int, old: Remedy, new: Remedy) -> None:
    own = [held for held in holder.remedies if held.remedy == number]
    for held in own:
        held.rank = max(held.rank, new.rank)
    if any(held.stock == old.name for held in own) and stocks.spelling(holder, new.name) in (None, old.name):
        holder.stocks = {new.name if name == old.name else name: stock for name, stock in holder.stocks.items()}
        for held in holder.all_held:
            if held.stock == old.name:
                held.stock = new.name
        schedule.follow(game, ("stock",), old.name, new.name, holder.name)


def add_ailment(game: Game, ailment: Ailment, name_is_free: bool = False) -> int:
    number = _shelve(game, game.library.ailments, None, _fitted(game, ailment), name_is_free)
    _check_form(game, ailment)  # second, because `invalid` comes before `not_applicable`
    return number


def replace_ailment(game: Game, number: int, new: Ailment) -> None:
    _check_form(game, new)
    new = _fitted(game, new)
    old = game.library.ailments[number]
    everyone = game.cast.everyone()
    running = [(patient, case) for patient in everyone if (case := patient.case_of(number))]
    if new.form != old.form and (running or any(held.ailment == number for one in everyone for held in one.exposures)):
        raise invalid(f"{old.name} is running, so it can't change its form. Copy it instead.", "name")
    before = [illness.symptoms(game, case) for _, case in running]
    _shelve(game, game.library.ailments, number, new)
    for (patient, case), symptoms in zip(running, before, strict=True):
        hold_still(patient, game.time)
        course_of(new).refit(game, case, new)
        illness.note_symptoms(game, patient, case, symptoms)
        health.settle(game, patient)


def _fitted(game: Game, ailment: Ailment) -> Ailment:
    """With its save under this game's name for it."""
    saves = game.rules.sheet.saves
    if isinstance(ailment, PoolAilment) or not saves:
        return ailment
    if (save := game.rules.sheet.save_named(ailment.save)) not in saves:
        raise invalid(f"The save must be one of {listed(saves)}.", "save")
    return ailment.model_copy(update={"save": save})


def _check_form(game: Game, ailment: Ailment) -> None:
    if ailment.form not in game.rules.ailment_forms:
        raise lacking(game, f"{ailment.form} ailments")


def _shelve(game: Game, shelf: dict[int, Entry], number: int | None, entry: Entry, name_is_free: bool = False) -> int:
    taken = not name_is_free and number_of(shelf, entry.name) not in (None, number)
    if taken or (isinstance(entry, Power) and name_key(entry.name) == name_key(HEALING_TOUCH)):
        raise invalid(f"The library already has “{entry.name}”.", "name")
    if number is None and len(shelf) >= MOST_ENTRIES:
        raise invalid(f"A library can hold at most {MOST_ENTRIES:,} entries of each kind.", "name")
    game.tell(CampaignChanged(f"{entry.name} {'added to' if number is None else 'changed in'} the library."))
    number = game.new_number() if number is None else number
    shelf[number] = entry
    return number
