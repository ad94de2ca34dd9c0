"""The conditions that someone has, and what they add to or take from a roll (D4, H5, F8)."""

from collections.abc import Iterable

from rules.body import illness
from rules.dice import bonuses
from rules.dice.bonuses import SignedDice
from rules.dice.modifiers import Modifier
from rules.game import Game
from rules.state import Case, Character


def conditions_of(game: Game, character: Character, from_cases: Iterable[Case] | None = None) -> dict[str, int]:
    """Their own, and those of their effects, injuries and cases, each at its highest value.

    `from_cases` narrows the cases that count, as for a player who may not see them all.
    """
    given: list[tuple[str, int]] = []
    for effect in character.effects:
        if effect.kind == "condition":
            given.append((effect.condition, effect.value))
    if character.injuries:
        given += conditions_from_injuries(game, character)
    if from_cases is None:
        from_cases = character.cases
    for case in from_cases:
        given += illness.conditions_given(game, character, case).items()

    highest = dict(character.conditions)
    for name, value in given:
        highest[name] = max(value, highest.get(name, 0))
    return highest


def conditions_from_injuries(game: Game, character: Character) -> list[tuple[str, int]]:
    """Each with its value, but for those to which they are immune (W3, E5)."""
    given = []
    for borne in character.injuries:
        for name, value in game.library.injuries[borne.injury].conditions.items():
            if name == "exhaustion" and game.rules.has("exhaustion"):
                continue  # here it is a level on the sheet, which the injury raised as it began
            if value and not illness.is_immune_to(game, character, name):
                given.append((name, value))
    return given


def exhaustion_of(character: Character) -> int:
    """The level on their sheet or, while it is higher, one that the GM gave them for a time (D4)."""
    level = character.exhaustion
    for effect in character.effects:
        if effect.kind == "condition" and effect.condition == "exhaustion":
            level = max(level, effect.value)
    return level


def on_saves(character: Character) -> list[Modifier]:
    """What the GM has given on all their saves. Of several givings of one condition, the best counts (D4, E9)."""
    modifiers = []
    best: dict[str, SignedDice] = {}
    for effect in character.effects:
        if effect.kind == "save_bonus":
            modifiers.append(Modifier("effect", effect.value))
        elif effect.kind == "save_advantage":
            modifiers.append(Modifier("effect", advantage=effect.value))
        elif effect.save_bonus:
            bonus = bonuses.parse(effect.save_bonus)
            if effect.condition not in best or bonus.average > best[effect.condition].average:
                best[effect.condition] = bonus
    for condition, bonus in best.items():
        if bonus.amount.dice:
            modifiers.append(Modifier(condition, dice=str(bonus)))
        else:
            modifiers.append(Modifier(condition, bonus.amount.plus))
    return modifiers


def skill_pool(character: Character, skill: str) -> int:
    """Mental and the skill, less a die for each wound penalty (H5)."""
    if skill == "medicine":
        rating = character.medicine_ranks
    else:
        rating = character.spiritual_awareness
    return character.mental + rating - character.wound_penalties


def points_per_hit(game: Game, patient: Character) -> int:
    """What one net hit is worth in health: a point, or a tenth of the maximum, rounded up (A3)."""
    if game.settings.net_hit == "point":
        return 1
    return -(-patient.full_health // 10)
