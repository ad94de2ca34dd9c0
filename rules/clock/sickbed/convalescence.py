"""Until well: for days on end the healers do all that they can, and everyone camps each night (O5)."""

from rules.body import rests
from rules.clock.sickbed import dressings, powers, rescue
from rules.clock.sickbed.ailments import CaseCare
from rules.clock.sickbed.shift import Shift, bedtime
from rules.clock.sickbed.wounds import WoundCare
from rules.game import Game
from rules.state import Character


def is_ailing(patient: Character) -> bool:
    """Whether they have damage, a wound penalty, Exhaustion, a case or an injury that is mending."""
    if not patient.in_play:
        return False
    if patient.hurt or patient.wound_penalties or patient.exhaustion or patient.cases or patient.bleeds:
        return True
    return any(injury.mends_at is not None for injury in patient.injuries)


def are_well(game: Game, patients: list[Character], healers: list[Character]) -> bool:
    """An injury that a healer could dress is about to be mending, so it counts."""
    if any(is_ailing(patient) for patient in patients):
        return False
    return not (dressings.undressed(game, patients) and dressings.dressers(game, healers))


def nurse_until_well(shift: Shift) -> None:
    game = shift.game
    convalescence = _Convalescence(shift)
    while not game.halt and not are_well(game, shift.plan.patients, shift.plan.healers):
        convalescence.camp_if_it_is_time()
        if any(rescue.in_plain_danger(game, patient) for patient in shift.plan.patients):
            rescue.play_a_round(shift)
        else:
            convalescence.give_care()
            if shift.is_over or are_well(game, shift.plan.patients, shift.plan.healers):
                break
            shift.pass_time()
        if shift.is_over:
            break
    if are_well(game, shift.plan.patients, shift.plan.healers):
        shift.call_off()


class _Convalescence:
    def __init__(self, shift: Shift) -> None:
        self.shift = shift
        self.game = shift.game
        self.wounds = WoundCare(shift)
        self.cases = CaseCare(shift)
        self.ailment_remedies = powers.ailment_tools(shift)
        self.next_camp = bedtime(shift.game, shift.game.time)
        self.has_rested_today = False

    def camp_if_it_is_time(self) -> None:
        """Resting makes nobody busy (C5), so the healers' work goes on through the night."""
        game, plan = self.game, self.shift.plan
        if game.time >= self.next_camp:
            everyone = {camper.number: camper for camper in (*plan.patients, *plan.healers) if camper.in_play}
            for number in sorted(everyone):
                rests.go_to_bed(game, everyone[number])
                game.cast.touched.add(number)
            self.next_camp = bedtime(game, game.time + 1)
            self.has_rested_today = False
        self.shift.wake(self.next_camp)

    def give_care(self) -> None:
        """Whatever takes no time comes first, and the longest work last."""
        self.cases.give_quick_care()
        self.wounds.set_to_work()
        self._rest_for_wounds()
        dressings.set_to_work(self.shift)
        powers.give_remedies(self.shift, self.ailment_remedies)
        powers.set_to_work(self.shift)
        self.cases.give_long_care(self.wounds.on_call())

    def _rest_for_wounds(self) -> None:
        """Once a day, in a game that heals wounds with a short rest."""
        if not self.has_rested_today and not self.shift.is_over:
            ends = self.game.rules.patching.begin_rest(self.game, self.shift.plan, self.shift.deadline)
            self.has_rested_today = ends is not None
