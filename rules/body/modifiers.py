"""The conditions that someone has, and what they add to or take from a roll (D4, H5, F8)."""

from collections.abc import Iterable

from rules.body import illness
from rules.dice.modifiers import Modifier
from rules.game import Game
from rules.state import Case, Character


def conditions_of(game: Game, character: Character, from_cases: Iterable[Case] | None = None) -> dict[str, int]:
    """Their own, those that the clock will end, and those of their cases: the highest value of each."""
    found = dict(character.conditions)
    given = [(effect.condition, effect.value) for effect in character.effects if effect.kind == "condition"]
    for case in character.cases if from_cases is None else from_cases:
        given += illness.conditions(game, case).items()
    for name, value in given:
        found[name] = max(value, found.get(name, 0))
    return found


def on_saves(character: Character) -> list[Modifier]:
    """What the GM has given on saves (D4)."""
    return [
        Modifier("effect", effect.value) if effect.kind == "save_bonus" else Modifier("effect", advantage=effect.value)
        for effect in character.effects
        if effect.kind in ("save_bonus", "save_advantage")
    ]


def skill_pool(character: Character, skill: str) -> int:
    rating = character.medicine_ranks if skill == "medicine" else character.spiritual_awareness
    return character.mental + rating - character.wound_penalties


def points_per_hit(game: Game, patient: Character) -> int:
    """A3: what one hit is worth in health."""
    return 1 if game.settings.net_hit == "point" else -(-patient.full_health // 10)
