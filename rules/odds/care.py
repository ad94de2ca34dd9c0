"""A course of treatment to weigh against doing nothing: one healer who tries whenever the rules allow."""

from dataclasses import dataclass, replace

from rules.body import supplies
from rules.care import advice, treatments
from rules.care.visit import Visit
from rules.game import Game
from rules.odds.copies import copied, left_alone
from rules.state import Character, Treatment

HEALERS_OFFERED = 3
_WILL_PASS = ("cooldown", "undiagnosed", "busy")


@dataclass(frozen=True, slots=True)
class Care:
    """One healer, by number, and what they keep trying."""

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
        healer = game.cast.at_hand[self.healer]
        if healer.treatment:
            return None
        care = Visit(game, healer, [patient], self.treatment)
        steps = [self.treatment]
        first = care.action.first(care)
        if first:
            steps.insert(0, first)
        opens = None
        for step in steps:
            visit = Visit(game, healer, [patient], replace(step, healing={}, held=None))
            refusal = treatments.refusal(visit)
            if refusal is None:
                treatments.start(visit)
            elif refusal.code == "cooldown" and refusal.until and refusal.until > game.time:
                opens = refusal.until
        return opens


def on_offer(game: Game, patient: Character) -> list[Care]:
    """Each treatment that the patient's state calls for, from the best few who could give it."""
    actions = game.rules.actions
    called_for = [
        treatment
        for treatment in advice.treatments_for(game, patient)
        if actions[treatment.action].changes_the_odds(game, treatment)
    ]
    called_for.sort(key=lambda treatment: actions[treatment.action].prognosis_place)
    healers = [healer for healer in game.cast.principals() if game.rules.sheet.knows_medicine(healer) or not healer.npc]

    offers = []
    for treatment in called_for:
        options = []
        for healer in actions[treatment.action].healers(healers, patient, treatment):
            visit = Visit(game, healer, [patient], treatment)
            if all(obstacle.code in _WILL_PASS for obstacle in treatments.obstacles(visit)):
                options.append(advice.suggested_way(visit))
        options.sort(key=_prospects, reverse=True)
        offers += [Care(option.visit.healer.number, option.visit.treatment) for option in options[:HEALERS_OFFERED]]
    return offers


def _prospects(option: advice.Option) -> tuple[float, ...]:
    odds = option.odds
    if odds is None:
        return ()
    return odds.expected_hits or 0, odds.success, odds.expected_change
