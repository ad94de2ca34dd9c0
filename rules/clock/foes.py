"""What becomes of a fight's foes when it ends (E8)."""

from rules.body.interruptions import withdraw
from rules.body.modifiers import conditions_of
from rules.events import FoesLeft
from rules.game import Game
from rules.past import history
from rules.state import Character


def on_the_table(game: Game) -> list[Character]:
    """Every foe of this fight, oldest first, the dead and those taken out of the order included."""
    foes = [character for character in game.cast.at_hand.values() if character.foe]
    return sorted(foes, key=lambda foe: foe.number)


def stays(game: Game, foe: Character) -> bool:
    """Whether they would stay if the fight ended now: the GM keeps them, or they can't walk away."""
    if foe.foe and foe.foe.kept:
        return True
    if foe.dead:
        return False
    return foe.status != "alive" or "unconscious" in conditions_of(game, foe) or _is_being_treated(game, foe)


def staying(game: Game) -> list[Character]:
    return [foe for foe in on_the_table(game) if stays(game, foe)]


def leaving(game: Game) -> list[Character]:
    return [foe for foe in on_the_table(game) if not stays(game, foe)]


def clear_away(game: Game) -> None:
    """Those who stay become plain NPCs, and the rest leave the table."""
    kept = staying(game)
    gone = leaving(game)
    if not (kept or gone):
        return
    for foe in kept:
        foe.foe = None
    for foe in gone:
        withdraw(game, foe, for_good=True)
    for foe in gone:
        remember_if_unseen(game, foe)
        game.cast.remove(foe)
    game.tell(FoesLeft(len(gone), [foe.tag for foe in kept]))
    history.note_removal(game, gone)


def remember_if_unseen(game: Game, leaver: Character) -> None:
    """A foe who leaves while hidden stays a secret, so no finding may name them later (J3)."""
    if not leaver.foe or leaver.shown:
        return
    name = leaver.name
    if leaver.foe.kind and name.startswith(leaver.foe.kind):
        name = leaver.foe.kind  # one name serves for Lurker 1 to Lurker 200
    if name not in game.underway.unseen_foes:
        game.underway.unseen_foes.append(name)


def _is_being_treated(game: Game, foe: Character) -> bool:
    """A long treatment ends the fight as it starts, and would otherwise lose its patient."""
    for healer in game.cast.healers_at_work():
        if healer.treatment and foe.number in healer.treatment.patients:
            return True
    return False
