"""On a venomous foe's turn, a blow is most likely theirs, so the field offers them first."""

from typing import NamedTuple

from patients.row_field.row import Row


class Biter(NamedTuple):
    name: str  # of the foe or their group
    venom: str


def whose_turn(row: Row) -> Biter | None:
    """The foe whose turn it is, if they have a venom and this row is not their own."""
    game = row.game
    fight = game.underway.fight
    if not fight or row.character.number in fight.current.members:
        return None
    for character in game.cast.in_play():
        if character.number in fight.current.members and character.foe and character.foe.venom is not None:
            return Biter(character.foe.place, game.library.ailments[character.foe.venom].name)
    return None
