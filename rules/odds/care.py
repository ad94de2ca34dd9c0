"""A course of treatment to weigh against doing nothing: one healer who tries whenever the rules allow."""

from dataclasses import dataclass, replace

from rules.body import supplies
from rules.care import advice, treatments
from rules.care.action import Visit
from rules.game import Game
from rules.odds.copies import copied, left_alone
from rules.state import Character, Treatment

HEALERS_OFFERED = 3
_WILL_PASS = ("cooldown", "undiagnosed", "busy")


@dataclass(frozen=True, slots=True)
class Care:
    healer: int
    treatment: Treatment

    def people(self, game: Game, patient: Character) -> list[Character]:
        """The patient, and a copy of the healer who has no troubles of their own and takes the party's SUP along."""
        healer = game.cast.at_hand[self.healer]
        (held,) = copied([healer])
        stock = supplies.stock(game, healer)
        if healer.number == patient.number:
            return [replace(patient, sup=stock, remedies=held.remedies, stocks=held.stocks)]
        alone = replace(left_alone(game, healer), cases=[], bleeds=[], sup=stock)
        return [replace(patient, sup=0), replace(alone, remedies=held.remedies, stocks=held.stocks)]

    def give(self, game: Game, patient: Character) -> int | None:
        """Does what can be done now, and says when a cooldown next ends."""
        healer, opens = game.cast.at_hand[self.healer], None
        visit = Visit(game, healer, [patient], self.treatment)
        steps = filter(None, [visit.action.first(visit), self.treatment])
        for step in steps if not healer.treatment else ():
            visit = Visit(game, healer, [patient], replace(step, healing={}, held=None))
            if not (refusal := treatments.refusal(visit)):
                treatments.start(visit)
            elif refusal.code == "cooldown" and refusal.until and refusal.until > game.time:
                opens = refusal.until
        return opens


def on_offer(game: Game, patient: Character) -> list[Care]:
    """Each treatment that the patient's state calls for, from the best few who could give it."""
    actions = game.rules.actions
    called_for = [
        one for one in advice.treatments_for(game, patient) if actions[one.action].changes_the_odds(game, one)
    ]
    healers = [healer for healer in game.cast.principals() if game.rules.sheet.knows_medicine(healer) or not healer.npc]
    offers = []
    for treatment in sorted(called_for, key=lambda one: actions[one.action].prognosis_place):
        visits = (
            Visit(game, healer, [patient], treatment)
            for healer in actions[treatment.action].healers(healers, patient, treatment)
        )
        able = [visit for visit in visits if all(found.code in _WILL_PASS for found in treatments.obstacles(visit))]
        best_first = sorted(map(advice.best_way, able), key=_promise, reverse=True)
        offers += [Care(option.visit.healer.number, option.visit.treatment) for option in best_first[:HEALERS_OFFERED]]
    return offers


def _promise(option: advice.Option) -> tuple[float, ...]:
    odds = option.odds
    return (odds.expected_hits or 0, odds.success, odds.expected_change) if odds else ()
