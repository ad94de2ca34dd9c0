"""Playing a library entry as an action. A remedy and a power differ only in how they are held (R1 to R5, P3)."""

from collections.abc import Iterator

from rules.body import cooldowns
from rules.care import holdings, remedy_dice, remedy_obstacles
from rules.care.action import Action
from rules.care.procedure import too_many
from rules.care.remedy_effects import Dose, Rolled, doses, remedy_of
from rules.care.visit import HealthChange, Visit
from rules.dice.checks import SUCCESSES, Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library.remedies import WardFields
from rules.refusal import Refusal
from rules.rolls import passed, roll_amount
from rules.state import Character, Cooldown, Treatment
from rules.values.fields import listed


class EntryAction(Action):
    """The entry gives its name, time, cooldown, check and effects."""

    doing = "uses {subject} on {patients}"
    heals = True
    rare = True
    goes_by_its_subject = True

    def subject(self, game: Game, treatment: Treatment) -> str:
        return holdings.remedy_numbered(game, treatment.power).name

    def aimed_at(self, subject: int) -> Treatment:
        return Treatment(self.name, power=subject or None)

    def switches(self, visit: Visit) -> dict[str, str]:
        """Feats change only a d20 check."""
        check = remedy_of(visit).check
        if check is None or check.dc is None:
            return {}
        return super().switches(visit)

    def stabilizes(self, visit: Visit) -> bool:
        return remedy_of(visit).stabilizes

    def promise(self, visit: Visit) -> str:
        remedy = remedy_of(visit)
        said: list[str] = []
        given = doses(visit)
        if any(dose.room for dose in given):
            if remedy.point_for_point:
                said.append(f"heals {sum(remedy_dice.points(visit)):,}")
            else:
                said.append(f"heals {remedy_dice.healing(visit)}")
            if remedy.heals_kind == "ailment":
                said[0] += " ailment damage"
        for dose in given:
            said += dose.reliefs()
        if remedy.temp_health:
            said.append(f"gives {remedy_dice.temp_health(visit)} temporary HP")
        if remedy.ward:
            said.append(_guards(remedy.ward))
        in_words = listed(dict.fromkeys(said))
        if remedy.per_hit and in_words:
            return f"{in_words} for each hit"
        return in_words

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from self.users_obstacles(visit)
        given = doses(visit)
        for dose in given:
            yield from dose.unchosen()
            yield from remedy_obstacles.barred(dose)
        yield from self.useless(visit, given)

    def users_obstacles(self, visit: Visit) -> Iterator[Refusal]:
        """The GM, applying it with no user, needs nothing that a healer would."""
        if visit.treatment.by_the_gm:
            yield from too_many(visit)
        else:
            yield from self.healers_obstacles(visit)
        yield from remedy_obstacles.too_many_dice(visit)

    def useless(self, visit: Visit, given: list[Dose]) -> Iterator[Refusal]:
        """A refusal if it could do nothing for any of them."""
        return remedy_obstacles.useless(visit, given)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        return self.useless(visit, [Dose(visit, remedy_of(visit), patient)])

    def equipment(self, visit: Visit) -> list[str]:
        return remedy_of(visit).equipment

    def most_patients(self, visit: Visit) -> int:
        remedy = remedy_of(visit)
        if remedy.self_only:
            return 1
        return remedy.patients

    def seconds(self, visit: Visit) -> int:
        return _length(visit, remedy_of(visit).takes)

    def cooldown(self, visit: Visit) -> int:
        return _length(visit, remedy_of(visit).cooldown)

    def begin(self, visit: Visit) -> None:
        game, length = visit.game, self.cooldown(visit)
        if not length:
            return
        for patient in visit.patients:
            cooldown = Cooldown(self.name, visit.healer.number, game.time, game.time + length, everyone=True)
            cooldown.power = visit.treatment.power
            cooldowns.start(game, patient, cooldown)

    def check(self, visit: Visit) -> Check | Pool | None:
        needed = remedy_of(visit).check
        if needed is None or visit.treatment.by_the_gm:
            return None
        if needed.hits is not None:
            return visit.medicine_pool(needed.hits)
        if needed.dc == "ailment":
            return visit.medicine_check(remedy_obstacles.ailments_dc(visit))
        return visit.medicine_check(needed.dc)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange | None:
        remedy = remedy_of(visit)
        if result == "critical_failure" and remedy.check and remedy.check.botch and not patient.dead:
            return HealthChange(Expression.parse(remedy.check.botch), "damage", cause=f"botched {remedy.name}")
        if result not in SUCCESSES:
            return None
        if patient.dead and not Dose(visit, remedy, patient).revives:
            return None

        amount = remedy_dice.healing(visit, result, max(1, hits))
        if remedy.point_for_point:
            amount = Expression(plus=remedy_dice.points(visit)[visit.patients.index(patient)])
        if patient.dead:
            return HealthChange((amount or Expression()) + 1)  # they come back with 1
        if amount is None:
            return None
        return HealthChange(amount, kind=remedy.heals_kind)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        """Only a botch is rolled for each patient. One roll of healing serves them all, in `conclude`."""
        if roll.result == "critical_failure":
            self.change_health(visit, patient, self.change(visit, patient, roll.result))

    def pay(self, visit: Visit, points: int) -> None:
        """Takes its cost, whatever the result. `points` is what one that heals point for point has healed."""

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        remedy = remedy_of(visit)
        if remedy.point_for_point:
            shares = remedy_dice.points(visit)
        else:
            shares = []
        self.pay(visit, sum(shares))
        if roll and not passed(roll):
            return

        result = None
        if roll:
            result = roll.result
        times = 1
        if roll and remedy.per_hit:
            times = roll.total
        healing = _rolled(visit, remedy_dice.healing(visit, result, times))
        temp_health = _rolled(visit, remedy_dice.temp_health(visit))
        for place, dose in enumerate(doses(visit)):
            if remedy.point_for_point:
                healing = (shares[place], None)
            dose.give(healing, temp_health, times)
            # The journal shows each roll once, with the first patient whom it helped.
            if not dose.patient.dead:
                healing = (healing[0], None)
                temp_health = (temp_health[0], None)


def _length(visit: Visit, length: str | None) -> int:
    """With no user there is no time and no cooldown."""
    if length is None or visit.treatment.by_the_gm:
        return 0
    return visit.game.seconds(length)


def _rolled(visit: Visit, dice: Expression | None) -> Rolled:
    if dice is None:
        return 0, None
    if visit.treatment.by_the_gm:
        roller = None
    else:
        roller = visit.healer
    return roll_amount(visit.game, visit.patient, "healing", dice, roller)


def _guards(ward: WardFields) -> str:
    threats = [*ward.against, *ward.ailments]
    if ward.condition:
        threats.append(f"being {ward.condition}")
    said = f"helps saves against {listed(threats)}"
    if ward.lasts:
        said += f" for {ward.lasts}"
    return said
