"""Patching up in fifth edition: the remedies that cost nothing, and then one short rest with Hit Dice (G7)."""

from rules.clock.patch_up import Patching
from rules.clock.sickbed.plan import Plan
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character

ALL_THERE_ARE = 999


class WithHitDice(Patching):
    about = "Free remedies first, then one short rest with Hit Dice, and then injuries are dressed."
    rule = "g7"

    def offered(self, game: Game) -> bool:
        return True

    def lacks(self, game: Game, plan: Plan) -> Refusal | None:
        if any(patient.wound_damage for patient in _resters(game, plan)) or not super().lacks(game, plan):
            return None
        return Refusal("untrained", "Nobody who is hurt can start a short rest, and no remedy may be used.")

    def begin_rest(self, game: Game, plan: Plan, deadline: int) -> int | None:
        rest = game.rules.rests["short"]
        ends = game.time + rest.seconds(game)
        if ends > deadline or not plan.wounded:
            return None
        resters = _resters(game, plan)
        if not any(patient.wound_damage for patient in resters):
            return None
        for patient in resters:
            resting = rest.begin(game, patient)
            resting.spends = ALL_THERE_ARE
            resting.thrifty = True  # no die that would mostly be wasted
        return ends


def _resters(game: Game, plan: Plan) -> list[Character]:
    rest = game.rules.rests["short"]
    return [patient for patient in plan.patients if not any(rest.obstacles(game, patient))]
