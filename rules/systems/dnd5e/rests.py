"""Short and long rests, and Hit Dice (G4)."""

from collections.abc import Iterator
from statistics import fmean

from rules.body import health, illness, wards
from rules.body.rests import OnceADay, RestRules, refresh
from rules.dice.expressions import Expression
from rules.events import StockChanged
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Character, Rest
from rules.systems.dnd5e.sheet import counts
from rules.time.durations import DAY, HOUR

WAKING_HOURS = 16 * HOUR  # from the end of one long rest until the next may start


def _largest_first(dice: dict[str, int]) -> list[str]:
    """One entry for each die, such as ["d10", "d8", "d8"]."""
    each = []
    for die, count in dice.items():
        each += [die] * count
    return sorted(each, key=lambda die: int(die[1:]), reverse=True)


def _at_0_hp(character: Character) -> Iterator[Refusal]:
    message = f"{character.name} can't start a rest at 0 HP."
    if character.status == "dying":
        yield Refusal("not_applicable", message, until=character.dying_due)
    elif character.status == "stable":
        yield Refusal("not_applicable", message, until=character.wakes_at)


class ShortRest2014(RestRules):
    """As it ends, each rester may spend Hit Dice, largest first. Each heals its roll and their Constitution."""

    kind, label, rule = "short", "Short rest", "g4"
    is_fragile = True
    spending = "Hit Dice"
    spending_field = "hit_dice"
    spending_command = "spend_hit_dice"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.short_rest)

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        self.spend(game, character, rest.spends, rest.thrifty)

    def spendable(self, game: Game, character: Character) -> list[Expression]:
        left = _largest_first(counts(character, "hit_dice_left"))
        return [Expression.parse(die) + character.constitution for die in left]

    def cannot_spend(self, game: Game, character: Character) -> Refusal | None:
        if character.rested_at != game.time or character.dead or game.underway.fight:
            return Refusal("not_applicable", "Hit Dice are spent as a short rest ends, before any fight or new damage.")
        if not character.wound_damage:
            return Refusal("not_applicable", f"{character.name} is at full HP.")
        if not _healable(game, character):
            return Refusal("not_applicable", f"Hit Dice would heal nothing for {character.name}.")
        if not self.spendable(game, character):
            return Refusal("supplies", f"{character.name} has no Hit Dice left.")
        return None

    def spend(self, game: Game, character: Character, most: int, thrifty: bool = False) -> None:
        """One event counts all the dice, and is told before the first of them is rolled."""
        spendable = self.spendable(game, character)
        spent = StockChanged(character.tag, self.spending, 0, len(spendable), "spent")
        for count, dice in enumerate(spendable[:most], 1):
            worth_a_die: float = 1
            if thrifty:
                worth_a_die = max(1, self._average(dice))
            if _healable(game, character) < worth_a_die:
                return
            if count == 1:
                game.tell(spent)
            spent.by = -count
            spent.left = len(spendable) - count
            self._spend_one(game, character, dice)

    def _spend_one(self, game: Game, character: Character, dice: Expression) -> None:
        _, sides = dice.dice[0]
        left = counts(character, "hit_dice_left")
        left[f"d{sides}"] -= 1
        character.own["hit_dice_left"] = left
        amount, roll = roll_amount(game, character, "healing", dice, character)
        health.heal(game, character, max(self.least, amount), "wound", "a Hit Die", roll, by_itself=True)

    def _average(self, dice: Expression) -> float:
        return fmean(max(self.least, total) for total in range(dice.least, dice.most + 1))


class ShortRest(ShortRest2014):
    """In 2024 each die heals at least 1, and nobody rests or spends at 0 HP."""

    least = 1

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return _at_0_hp(character)

    def cannot_spend(self, game: Game, character: Character) -> Refusal | None:
        if character.status in ("dying", "stable"):
            return Refusal("not_applicable", f"{character.name} can't spend Hit Dice at 0 HP.")
        return super().cannot_spend(game, character)


class LongRest(OnceADay):
    """It restores all HP and Hit Dice, removes 1 Exhaustion, and ends temporary HP."""

    kind, label, rule = "long", "Long rest", "g4"

    def seconds(self, game: Game) -> int:
        return game.seconds(game.settings.long_rest)

    def spacing(self, game: Game) -> int:
        return self.seconds(game) + WAKING_HOURS

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        yield from _at_0_hp(character)
        yield from super().limits(game, character)

    def dice_back(self, total: int) -> int:
        return total

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        refresh(game, character, rest, 1, character.max_health)
        wards.set_temp_health(character, 0)
        owned = counts(character, "hit_dice")
        left = counts(character, "hit_dice_left")
        spent = _largest_first({die: count - left.get(die, 0) for die, count in owned.items()})
        for die in spent[: self.dice_back(sum(owned.values()))]:
            left[die] = left.get(die, 0) + 1
            character.own["hit_dice_left"] = left


class LongRest2014(LongRest):
    """In 2014 only half the Hit Dice come back, and the day between rests counts from the start of the last."""

    def spacing(self, game: Game) -> int:
        return DAY

    def dice_back(self, total: int) -> int:
        return max(1, total // 2)


def _healable(game: Game, character: Character) -> int:
    if illness.blocks_healing(game, character):
        return 0
    return illness.healable(game, character, "wound")
