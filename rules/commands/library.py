"""Adding and editing the library's ailments, powers and remedies."""

from typing import Any

from pydantic import ConfigDict

from rules.body import health, illness, stocks, wards
from rules.cases import course_of
from rules.clock import schedule
from rules.commands import shelving
from rules.commands.base import Command, lacking
from rules.commands.remedies import check_ward
from rules.commands.shelving import check_references, shelve
from rules.game import Game
from rules.library import Ailment, Power, Remedy, as_fields, number_of, read_ailment
from rules.library.forms import form_of
from rules.refusal import invalid
from rules.state import Character
from rules.timers import hold_still
from rules.values.fields import Name, listed
from rules.values.validation import validate


class WithEntry(Command):
    """Its other fields are those of a library entry."""

    model_config = ConfigDict(extra="allow")

    @property
    def entry_fields(self) -> dict[str, Any]:
        return dict(self.model_extra or {})

    @property
    def entry_name(self) -> str:
        return str(self.entry_fields.get("name", ""))


class EditsEntry(WithEntry):
    """Changes the fields that it names, of the entry called `name`. `new_name` renames it.

    The entry may instead be named by a field called after its sort, such as `ailment`. `name` is then its new name.
    """

    new_name: Name | None = None

    @property
    def named_by_sort(self) -> str | None:
        raise NotImplementedError

    @property
    def target(self) -> str:
        return self.named_by_sort or self.entry_name

    @property
    def verb(self) -> str:
        changed = set(self.entry_fields)
        if not self.named_by_sort:
            changed.discard("name")
        if changed != {"retired"} or self.new_name:
            return "Edit"
        if self.entry_fields["retired"]:
            return "Retire"
        return "Bring back"

    def changes(self, old_name: str) -> dict[str, Any]:
        """The fields to change, with the name that the entry is to have."""
        name = old_name
        if self.named_by_sort:
            name = self.entry_fields.get("name", old_name)
        return self.entry_fields | {"name": self.new_name or name}


class AddAilment(WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        number = add_ailment(game, read_ailment(self.entry_fields))
        check_references(game, game.library.ailments, number)


class EditAilment(EditsEntry):
    """Running cases follow the new entry from their next roll."""

    title = "{self.verb} {self.target}"

    ailment: Name | None = None

    @property
    def named_by_sort(self) -> str | None:
        return self.ailment

    def run(self, game: Game) -> None:
        number = game.library.ailment_number(self.target)
        old = game.library.ailments[number]
        fields = self.changes(old.name)
        # An entry that changes its form keeps none of its old fields.
        if form_of(fields) in (None, type(old)):
            fields = as_fields(old) | fields
        replace_ailment(game, number, read_ailment(fields))
        check_references(game, game.library.ailments, number)


class AddPower(WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        power = validate(Power, self.entry_fields)
        if not game.rules.has("powers"):
            raise lacking(game, "powers")
        shelve(game, game.library.powers, None, power)


class EditPower(EditsEntry):
    title = "{self.verb} {self.target}"

    power: Name | None = None

    @property
    def named_by_sort(self) -> str | None:
        return self.power

    def run(self, game: Game) -> None:
        number = game.library.power_number(self.target)
        old = game.library.powers[number]
        new = validate(Power, as_fields(old) | self.changes(old.name))
        shelve(game, game.library.powers, number, new)
        if new.name == old.name:
            return
        schedule.follow(game, ("power",), old.name, new.name)
        for holder in game.cast.having("powers"):
            if old.name in holder.powers:
                holder.powers[holder.powers.index(old.name)] = new.name


class AddRemedy(WithEntry):
    """It takes the place of a starting remedy of the same name that the GM has not changed."""

    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        remedy = _read_remedy(game, self.entry_fields)
        starter = number_of(game.remedies, remedy.name)
        if starter in game.library.remedies:
            starter = None
        shelve(game, game.library.remedies, starter, remedy)


class EditRemedy(EditsEntry):
    """Its holders follow a new name, lowest rank or cost, and so do the stocks that are named after it."""

    title = "{self.verb} {self.target}"

    remedy: Name | None = None

    @property
    def named_by_sort(self) -> str | None:
        return self.remedy

    def run(self, game: Game) -> None:
        number = game.remedy_number(self.target)
        old = game.remedy(number)
        new = _read_remedy(game, as_fields(old) | self.changes(old.name))
        shelve(game, game.library.remedies, number, new)
        schedule.follow(game, ("remedy",), old.name, new.name)
        if (new.name, new.rank, new.cost) != (old.name, old.rank, old.cost):
            for holder in game.cast.having("remedies"):
                _follow_remedy(game, holder, number, old, new)


def add_ailment(game: Game, ailment: Ailment, name_is_free: bool = False) -> int:
    """The caller checks its references, once all that it may name is on the shelf."""
    fitted = _with_this_games_saves(game, ailment)
    number = shelve(game, game.library.ailments, None, fitted, name_is_free, check=False)
    _check_form(game, ailment)  # second, because `invalid` comes before `not_applicable`
    return number


def replace_ailment(game: Game, number: int, new: Ailment) -> None:
    """Running cases, and whatever names it, follow. The caller checks its references."""
    _check_form(game, new)
    new = _with_this_games_saves(game, new)
    old = game.library.ailments[number]
    if new.form != old.form:
        if any(_is_bound_up_with(character, number) for character in game.cast.everyone()):
            raise invalid(f"{old.name} is running, so it can't change its form. Copy it instead.", "name")
        shelving.check_those_mistaken_for(game, old.name, new)
    running = []
    for patient in game.cast.sick_with(number):
        case = patient.case_of(number)
        if case:
            running.append((patient, case, illness.symptoms(game, case)))
    shelve(game, game.library.ailments, number, new, check=False)
    if new.name != old.name:
        shelving.follow_rename(game, old.name, new.name)
        for character in game.cast.everyone():
            wards.follow_rename(character, old.name, new.name)
        schedule.follow(game, ("ailment",), old.name, new.name)
    for patient, case, symptoms_before in running:
        hold_still(patient, game.time)
        course_of(new).refit(game, case, new)
        illness.note_symptoms(game, patient, case, symptoms_before)
        health.settle(game, patient)


def _is_bound_up_with(character: Character, ailment: int) -> bool:
    """Whether they have it, stay exposed to it, or have a case that someone takes for it."""
    for case in character.cases:
        if case.ailment == ailment or any(mistake.ailment == ailment for mistake in case.mistakes):
            return True
    return any(exposure.ailment == ailment for exposure in character.exposures)


def _with_this_games_saves(game: Game, ailment: Ailment) -> Ailment:
    sheet = game.rules.sheet
    if not sheet.saves:
        return ailment
    for path, save in ailment.saves_used().items():
        if sheet.save_named(save) not in sheet.saves:
            raise invalid(f"The save must be one of {listed(sheet.saves)}.", path)
    return ailment.with_saves_named(sheet.save_named)


def _check_form(game: Game, ailment: Ailment) -> None:
    if ailment.form not in game.rules.ailment_forms:
        raise lacking(game, f"{ailment.form} ailments")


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
    holdings = [held for held in holder.remedies if held.remedy == number]
    for held in holdings:
        held.rank = max(held.rank, new.rank)
        if held.cost == old.cost:  # any other cost is one that the GM gave this holder
            held.cost = new.cost
    has_own_stock = any(held.stock == old.name for held in holdings)
    if has_own_stock and stocks.spelling(holder, new.name) in (None, old.name):
        _rename_stock(game, holder, old.name, new.name)


def _rename_stock(game: Game, holder: Character, old_name: str, new_name: str) -> None:
    renamed = {}  # built afresh, so that the stock keeps its place
    for name, stock in holder.stocks.items():
        if name == old_name:
            name = new_name
        renamed[name] = stock
    holder.stocks = renamed
    for held in holder.all_held:
        if held.stock == old_name:
            held.stock = new_name
    schedule.follow(game, ("stock",), old_name, new_name, holder.name)
