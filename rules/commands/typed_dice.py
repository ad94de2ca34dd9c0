"""A command's `dice`: real dice that someone threw, by "WHO:PURPOSE" (D5)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, FailFast, Field, model_validator

from rules.dice.expressions import MOST_SIDES
from rules.dice.source import Whole
from rules.game import Game
from rules.library import number_of
from rules.refusal import Refusal, invalid
from rules.values.fields import Schema
from rules.values.fields import Whole as WholeNumber
from rules.values.names import name_key

_POOLS = ("mortality", "resist", "penalty", "soak", "transmission")
_D20_OR_POOL = ("check", "save")
_D20 = ("flat", "recovery", "initiative")
_AMOUNTS = ("healing", "damage", "bleed", "duration", "health", "bonus", "injury")
_PURPOSES = (*_D20_OR_POOL, *_D20, *_AMOUNTS, *_POOLS)
_LONGEST_KEY = 200


class TypedRoll(Schema):
    """One whole roll, bonus included."""

    total: Annotated[int, Field(ge=-(10**7), le=10**7), WholeNumber] | None = None
    natural: Annotated[int, Field(ge=1, le=20), WholeNumber] | None = None
    hits: Annotated[int, Field(ge=0, le=10**7), WholeNumber] | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.total is None) == (self.hits is None) or (self.natural and self.total is None):
            raise ValueError("A whole roll has either a total or hits.")
        return self


def _face_or_roll(entry: Any) -> Any:
    if isinstance(entry, dict):
        return TypedRoll.model_validate(entry)
    if type(entry) is not int:
        raise ValueError('Each entry is a face, or a whole roll such as {"total": 17} or {"hits": 2}.')
    return entry


Entries = Annotated[list[Annotated[int | TypedRoll, BeforeValidator(_face_or_roll)]], FailFast()]


@contextmanager
def handed_in(game: Game, dice: dict[str, Entries]) -> Iterator[None]:
    """Gives the game these dice for the length of a command, and refuses any that can't be right.

    A key may name someone whom the command itself makes, such as a foe, so an unknown name gets a second look after it.
    """
    unknown_keys = []
    for key, entries in dice.items():
        _check_faces(game, key[:_LONGEST_KEY], entries)
        if not _names_someone(game, key):
            unknown_keys.append(key)
    game.dice.type_in({key: list(map(_as_thrown, entries)) for key, entries in dice.items()})
    try:
        yield
    except Refusal as refusal:
        # Being invalid comes before the rules' own refusals.
        if refusal.code != "invalid":
            _check_names(game, unknown_keys)
        raise
    _check_names(game, unknown_keys)


def _as_thrown(entry: int | TypedRoll) -> int | Whole:
    if isinstance(entry, TypedRoll):
        return Whole(entry.total, entry.natural, entry.hits)
    return entry


def _who_and_purpose(key: str) -> tuple[str, str]:
    who, _, purpose = key[:_LONGEST_KEY].rpartition(":")
    return who, name_key(purpose)


def _names_someone(game: Game, key: str) -> bool:
    who, purpose = _who_and_purpose(key)
    if purpose == "transmission":
        return number_of(game.library.ailments, who) is not None
    return game.cast.find(who) is not None


def _check_names(game: Game, keys: list[str]) -> None:
    for key in keys:
        if _names_someone(game, key):
            continue
        who, purpose = _who_and_purpose(key)
        wanted = "ailment" if purpose == "transmission" else "character"
        raise invalid(f"The dice name no {wanted} of this campaign: {who!r}.", "dice")


def _check_faces(game: Game, key: str, entries: list[int | TypedRoll]) -> None:
    _, purpose = _who_and_purpose(key)
    if purpose not in _PURPOSES:
        raise invalid(f"{key!r} names no roll. Write WHO:PURPOSE, with one of {', '.join(_PURPOSES)}.", "dice")
    sides = _most_sides(game, purpose)
    for face in entries:
        if isinstance(face, int) and not 1 <= face <= sides:
            raise invalid(f"{key}: no die of this roll can show {str(face)[:20]}.", "dice")


def _most_sides(game: Game, purpose: str) -> int:
    if purpose in _AMOUNTS:
        return MOST_SIDES
    if purpose in _POOLS:
        return game.settings.pool_sides
    if purpose in _D20_OR_POOL and not game.rules.checks.has_d20:
        return game.settings.pool_sides
    return 20
