"""What Patch up is likely to take and to cost, and whether anyone may die, from runs on copies (O3, O5)."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rules.body.interruptions import patients_of
from rules.clock.sickbed.plan import Plan
from rules.events import Halt, Hurt, RestChanged, StatusChanged, StockChanged, SupSpent, Treated
from rules.game import Game
from rules.odds.copies import trial
from rules.odds.outlook import spread
from rules.state import Character

MOST_RUNS = 100
MOST_WORK = 1800  # over all the runs, as `game.work` counts: about a tenth of a second
WORK_FOR_A_LIFE = 6 * MOST_WORK  # where someone may die, the chance of it is worth more runs
THOROUGH_WORK = 30 * MOST_WORK


@dataclass(slots=True)
class Estimate:
    """Each count is a total over the runs."""

    runs: int = 0
    lengths: list[int] = field(default_factory=list)  # of each run that everyone lived through, in seconds
    fatal_lengths: list[int] = field(default_factory=list)
    with_a_death: int = 0
    with_a_fall: int = 0  # in which a hero fell Dying, which would halt the real thing
    died: Counter[str] = field(default_factory=Counter)  # by name
    fell: Counter[str] = field(default_factory=Counter)
    halts: Counter[Halt] = field(default_factory=Counter)  # why runs fell short of the goal
    treatments: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by healer, action and patient
    sup: int = 0
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)  # by holder and stock
    resters: Counter[str] = field(default_factory=Counter)  # who took a short rest
    wounds_left: Counter[str] = field(default_factory=Counter)

    @property
    def seconds(self) -> tuple[int, int, int]:
        """The length of a quick, a middling and a slow run. One that a death cut short says little of that."""
        return spread(self.lengths or self.fatal_lengths)

    def mean(self, total: int) -> float:
        return total / self.runs


def estimate(game: Game, plan: Plan, is_thorough: bool = False) -> Estimate:
    """The runs go on through a fall, as a GM who presses Go on would."""
    people = _involved(game, plan)
    found = Estimate()
    work = 0
    most_work = MOST_WORK
    if is_thorough:
        most_work = THOROUGH_WORK
    while found.runs < MOST_RUNS and work < most_work:
        run = trial(game, people, found.runs)
        copies = run.cast.at_hand
        patients = [copies[patient.number] for patient in plan.patients]
        healers = [copies[healer.number] for healer in plan.healers]
        game.rules.patching.work(run, replace(plan, patients=patients, healers=healers), (), None)

        found.runs += 1
        deaths_before = found.with_a_death
        _count_the_work(found, run)
        _count_the_fallen(found, run, {person.number for person in people if person.status == "dying"})
        if found.with_a_death > deaths_before:
            found.fatal_lengths.append(run.time - game.time)
        else:
            found.lengths.append(run.time - game.time)
        if run.halt:
            found.halts[run.halt] += 1
        for patient in patients:
            if not patient.dead:
                found.wounds_left[patient.name] += patient.wound_damage
        work += run.work + len(people)
        if found.with_a_death or found.with_a_fall or (plan.goal != "healed" and _came_near_death(run)):
            most_work = max(most_work, WORK_FOR_A_LIFE)
    return found


def _came_near_death(run: Game) -> bool:
    """Whether anyone was hurt down to a quarter of their health."""
    people = run.cast.at_hand
    blows = (event for event in run.events if isinstance(event, Hurt))
    return any(blow.health <= people[blow.who.number].max_health / 4 for blow in blows)


def _involved(game: Game, plan: Plan) -> list[Character]:
    """The party too, who may share their SUP, and whoever one of them is already treating."""
    people = {person.number: person for person in (*game.cast.party(), *plan.patients, *plan.healers)}
    for person in list(people.values()):
        if person.treatment:
            people |= {patient.number: patient for patient in patients_of(game, person.treatment)}
    return list(people.values())


def _count_the_work(found: Estimate, run: Game) -> None:
    for event in run.events:
        if isinstance(event, Treated):
            action = run.rules.actions[event.action]
            label = event.subject if action.goes_by_its_subject else action.label
            for patient in event.patients:
                found.treatments[event.who.name, label, patient.name] += 1
        elif isinstance(event, SupSpent):
            found.sup += event.amount
        elif isinstance(event, StockChanged) and event.why == "spent":
            found.spent[event.who.name, event.stock] -= event.by
        elif isinstance(event, RestChanged) and (event.rest, event.how) == ("short", "began"):
            found.resters[event.who.name] += 1


def _count_the_fallen(found: Estimate, run: Game, dying: set[int]) -> None:
    """`dying` are those who are so as the run begins. Their getting worse is no fall."""
    died, fell = set(), set()
    for event in run.events:
        if not isinstance(event, StatusChanged):
            continue
        if event.status == "dead":
            died.add(event.who.name)
        elif event.status != "dying":
            dying.discard(event.who.number)
        elif event.who.number not in dying and not run.cast.at_hand[event.who.number].npc:
            fell.add(event.who.name)
    found.died.update(died)
    found.fell.update(fell)
    found.with_a_death += bool(died)
    found.with_a_fall += bool(fell)
