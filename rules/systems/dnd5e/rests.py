"""Short and long rests, Hit Dice, and patching up with them (G4, G7)."""

from collections.abc import Iterator
from statistics import fmean

from rules.body import health, illness, wards
from rules.body.rests import OnceADay, RestRules, refresh
from rules.clock.patch_up import Patching, Plan
from rules.clock.running import run_until
from rules.dice.expressions import Expression
from rules.events import Halt, StockChanged
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Character, Rest
from rules.systems.dnd5e.sheet import counts
from rules.time.durations import HOUR

ALL_THERE_ARE = 999


def _largest_first(dice: dict[str, int]) -> list[str]:
    return sorted((die for die, count in dice.items() for _ in range(count)), key=lambda die: -int(die[1:]))


def _down(character: Character) -> Iterator[Refusal]:
    if character.status in ("dying", "stable"):
        until = character.dying_due if character.status == "dying" else character.wakes_at
        yield Refusal("not_applicable", f"{character.name} can't start a rest at 0 HP.", until=until)


class ShortRest2014(RestRules):
    kind, label, rule = "short", "Short rest", "g4"
    is_fragile, spending = True, "Hit Dice"

    def seconds(self, game: Game) -> int:
        return HOUR

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        self.spend(game, character, rest.spends, rest.thrifty)

    def spendable(self, game: Game, character: Character) -> list[Expression]:
        left = _largest_first(counts(character, "hit_dice_left"))
        return [Expression.parse(die) + character.constitution for die in left]

    def spend(self, game: Game, character: Character, most: int, thrifty: bool = False) -> None:
        for dice in self.spendable(game, character)[:most]:
            needed = max(1, self._average(dice)) if thrifty else 1
            if character.wound_damage < needed or illness.blocks_healing(game, character):
                return
            left, die = counts(character, "hit_dice_left"), f"d{dice.dice[0][1]}"
            character.own["hit_dice_left"] = left | {die: left[die] - 1}
            game.tell(StockChanged(character.tag, self.spending, -1, sum(left.values()) - 1, "spent"))
            amount, roll = roll_amount(game, character, "healing", dice, character)
            health.heal(game, character, max(self.least, amount), "wound", "a Hit Die", roll, by_itself=True)

    def _average(self, dice: Expression) -> float:
        return fmean(max(self.least, total) for total in range(dice.least, dice.most + 1))


class ShortRest(ShortRest2014):
    least = 1

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        return _down(character)


class LongRest(OnceADay):
    """Sixteen hours from the end of the last one are 24 from its start."""

    kind, label, rule = "long", "Long rest", "g4"

    def seconds(self, game: Game) -> int:
        return 8 * HOUR

    def limits(self, game: Game, character: Character) -> Iterator[Refusal]:
        yield from _down(character)
        yield from super().limits(game, character)

    def dice_back(self, total: int) -> int:
        return total

    def finish(self, game: Game, character: Character, rest: Rest) -> None:
        refresh(game, character, 1, character.max_health)
        wards.set_temp_health(character, 0)
        owned, left = counts(character, "hit_dice"), counts(character, "hit_dice_left")
        spent = _largest_first({die: count - left.get(die, 0) for die, count in owned.items()})
        for die in spent[: self.dice_back(sum(owned.values()))]:
            left[die] = left.get(die, 0) + 1
            character.own["hit_dice_left"] = left


class LongRest2014(LongRest):
    def dice_back(self, total: int) -> int:
        return max(1, total // 2)


class WithHitDice(Patching):
    """The remedies that O3 allows, and then one short rest."""

    about = "Free remedies first, then one short rest with Hit Dice."
    rule = "g7"

    def offered(self, game: Game) -> bool:
        return True

    def lacks(self, game: Game, plan: Plan) -> Refusal | None:
        if any(patient.wound_damage for patient in self._resters(game, plan)) or not super().lacks(game, plan):
            return None
        return Refusal("untrained", "Nobody who is hurt can start a short rest, and no remedy may be used.")

    def work(self, game: Game, plan: Plan, halts: tuple[Halt, ...], stop_at: int | None) -> None:
        deadline, rest = game.time + plan.within, game.rules.rests["short"]
        super().work(game, plan, halts, stop_at)
        resters, end = self._resters(game, plan.in_play(game)), game.time + rest.seconds(game)
        if game.halt != "gave_up" or end > deadline or not any(one.wound_damage for one in resters):
            return
        game.halt = None
        for character in resters:
            resting = rest.begin(game, character)
            resting.spends, resting.thrifty = ALL_THERE_ARE, True
        run_until(game, lambda: end, halts, stop_at)

    def _resters(self, game: Game, plan: Plan) -> list[Character]:
        return [one for one in plan.patients if not any(game.rules.rests["short"].obstacles(game, one))]
