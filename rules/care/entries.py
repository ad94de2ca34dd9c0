"""What powers and remedies share: a library entry gives their name, their time and their cooldown (P3, R1)."""

from collections.abc import Iterator

from rules.body import cooldowns
from rules.care.action import Action, Visit
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character, Cooldown, Treatment


class EntryAction(Action):
    doing = "uses {subject} on {patients}"
    heals = rare = goes_by_its_subject = True

    def subject(self, game: Game, treatment: Treatment) -> str:
        return game.means(treatment.power or 0).name

    def aimed_at(self, subject: int) -> Treatment:
        return Treatment(self.name, power=subject or None)

    def seconds(self, visit: Visit) -> int:
        return self._length(visit, visit.game.means(visit.treatment.power or 0).takes)

    def cooldown(self, visit: Visit) -> int:
        return self._length(visit, visit.game.means(visit.treatment.power or 0).cooldown)

    def cooling(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        game, treatment = visit.game, visit.treatment
        held = (
            []
            if treatment.by_the_gm
            else cooldowns.blocking(game, patient, self.name, visit.healer, power=treatment.power)
        )
        return cooldowns.refusals(game, patient, self.subject(game, treatment), held)

    def begin(self, visit: Visit) -> None:
        game, length = visit.game, self.cooldown(visit)
        for patient in visit.patients if length else ():
            cooldown = Cooldown(self.name, visit.healer.number, game.time, game.time + length, everyone=True)
            cooldown.power = visit.treatment.power
            cooldowns.start(game, patient, cooldown)

    def _length(self, visit: Visit, text: str | None) -> int:
        return visit.game.seconds(text) if text and not visit.treatment.by_the_gm else 0
