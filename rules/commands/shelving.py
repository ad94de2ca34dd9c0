"""Putting an entry in the library, and keeping the names by which entries refer to ailments true."""

from dataclasses import fields
from typing import Any

from rules.events import CampaignChanged
from rules.game import Game
from rules.library import HEALING_TOUCH, Ailment, BaseAilment, Entry, Power, number_of, references
from rules.refusal import Refusal, invalid
from rules.values.names import name_key

MOST_ENTRIES = 5000


def shelve(
    game: Game,
    shelf: dict[int, Entry],
    number: int | None,
    entry: Entry,
    name_is_free: bool = False,
    check: bool = True,
) -> int:
    """Adds an entry, or replaces the one with this number. Gives its number.

    To add several that may name each other, turn `check` off, and call `check_references` on each afterwards.
    """
    is_taken = not name_is_free and number_of(shelf, entry.name) not in (None, number)
    if is_taken or (isinstance(entry, Power) and name_key(entry.name) == name_key(HEALING_TOUCH)):
        raise invalid(f"The library already has “{entry.name}”.", "name")
    if number is not None:
        game.tell(CampaignChanged(f"{entry.name} changed in the library."))
    elif len(shelf) >= MOST_ENTRIES:
        raise invalid(f"A library can hold at most {MOST_ENTRIES:,} entries of each kind.", "name")
    else:
        game.tell(CampaignChanged(f"{entry.name} added to the library."))
        number = game.new_number()
    shelf[number] = entry
    game.has_false_leads = None
    if check:
        check_references(game, shelf, number)
    return number


def check_references(game: Game, shelf: dict[int, Entry], number: int) -> None:
    """Refuses a shelved entry that names an ailment which the library lacks, and spells each as the library does."""
    entry = shelf[number]
    for path, names in references.by_field(entry).items():
        for name in names:
            if number_of(game.library.ailments, name) is None:
                raise invalid(f"The library has no ailment called “{name}”.", path)
    shelf[number] = references.renamed(entry, lambda name: _ailment(game, name).name)
    if isinstance(entry, BaseAilment) and entry.mistaken_for:
        false_ailment = _ailment(game, entry.mistaken_for)
        if false_ailment.name == entry.name:
            raise invalid(f"{entry.name} can't be mistaken for itself.", "mistaken_for")
        if false_ailment.form != entry.form:
            raise _of_another_form(entry, false_ailment, "mistaken_for")


def check_those_mistaken_for(game: Game, name: str, remade: Ailment) -> None:
    """Refuses to give the ailment of this name another form while others can be mistaken for it."""
    for ailment in game.library.ailments.values():
        if ailment.mistaken_for == name and ailment.form != remade.form:
            raise _of_another_form(ailment, remade, "name")


def follow_rename(game: Game, old_name: str, new_name: str) -> None:
    """Makes every entry that named an ailment by its old name use the new one."""

    def rename(name: str) -> str:
        if name == old_name:
            return new_name
        return name

    for shelf_field in fields(game.library):
        shelf: dict[int, Any] = getattr(game.library, shelf_field.name)
        for number, entry in shelf.items():
            shelf[number] = references.renamed(entry, rename)


def _ailment(game: Game, name: str) -> Ailment:
    return game.library.ailments[game.library.ailment_number(name)]


def _of_another_form(ailment: BaseAilment, false_ailment: BaseAilment, field: str) -> Refusal:
    return invalid(
        f"{ailment.name} is a {ailment.form} ailment, so it can't be mistaken for {false_ailment.name}, "
        f"which is a {false_ailment.form} one.",
        field,
    )
