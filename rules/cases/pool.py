"""The course of a pool ailment (A2 to A5)."""

from rules.body import cooldowns, health, illness, wards
from rules.body.blows import hurt
from rules.body.conditions import exhaust
from rules.body.modifiers import on_saves, points_per_hit
from rules.dice.modifiers import total
from rules.events import CaseBegan, MortalityRolled, RollSkipped, Spared
from rules.game import Game
from rules.library import PoolAilment
from rules.rolls import roll_length, roll_pool
from rules.state import Case, Character


def begin(game: Game, patient: Character, number: int, ailment: PoolAilment, hidden: bool = False) -> None:
    wait, rolls = roll_length(game, patient, ailment.onset or ailment.interval)
    case = Case(game.new_number(), number, game.stamp, game.time + wait, onset=bool(ailment.onset), hidden=hidden)
    case.shown = []
    patient.cases.append(case)
    illness.recognise(game, patient, case)
    game.cast.touched.add(patient.number)
    game.tell(CaseBegan(patient.tag, game.case_tag(case), case.due if case.onset else None, rolls))
    illness.note_symptoms(game, patient, case, [])
    tire(game, patient, case, ailment)


def infect(game: Game, patient: Character, number: int, ailment: PoolAilment, hidden: bool = False) -> None:
    if patient.case_of(number):
        game.tell(Spared(patient.tag, ailment.name, "has_it"))
    else:
        begin(game, patient, number, ailment, hidden)


def refit(game: Game, case: Case, ailment: PoolAilment) -> None:
    """The interval that is running keeps its end."""


def run(game: Game, patient: Character, case: Case, ailment: PoolAilment) -> None:
    """Ends the onset or the interval that is due."""
    before = illness.symptoms(game, case)
    if case.onset:
        case.onset = False
    else:
        _end_interval(game, patient, case, ailment)
        if patient.dead:
            return
        if ailment.carried_by is not None:
            game.carriers.append((patient, case.ailment))
        if case.intervals >= ailment.max_intervals:
            return health.end_case(game, patient, case, "ran_its_course")
    case.due, case.lifted, case.eased = game.time + game.seconds(ailment.interval), [], {}
    cooldowns.lift(patient, case, "interval")
    illness.note_symptoms(game, patient, case, before)
    tire(game, patient, case, ailment)


def tire(game: Game, patient: Character, case: Case, ailment: PoolAilment) -> None:
    """Gives the Exhaustion of the interval that has just begun (S7)."""
    if not case.onset and (named := ailment.phase(case.intervals + 1).conditions):
        exhaust(game, patient, named, case.number)


def save_dice(game: Game, patient: Character, ailment: PoolAilment, held: int) -> int:
    """The patient's side of A3."""
    is_helped = patient.effects or patient.wards
    attribute: int = getattr(patient, ailment.resisted_by)
    return max(
        0, attribute + held + (total([*on_saves(patient), *wards.against(game, patient, ailment)]) if is_helped else 0)
    )


def resist_dice(game: Game, patient: Character, ailment: PoolAilment, precaution: int) -> int:
    """The patient's side of X1."""
    attribute: int = getattr(patient, ailment.resisted_by)
    return (
        attribute
        + precaution
        + (total(wards.against(game, patient, ailment)) if patient.effects or patient.wards else 0)
    )


def roll_mortality(
    game: Game, patient: Character, case: Case, ailment: PoolAilment, *, extra_help: int | None = None
) -> int:
    """The Mortality pool's hits less the patient's. With `extra_help` it is Treat Disease's extra save."""
    interval = case.intervals + 1
    mortality = roll_pool(game, f"{patient.name}:mortality", ailment.phase(interval).mortality)
    dice = save_dice(game, patient, ailment, illness.held(case, extra_help or 0))
    save = roll_pool(game, f"{patient.name}:save", dice, None if case.hidden else patient, ailment.name)
    illness.note_save(patient, case)
    counted = interval if extra_help is None else None
    game.tell(MortalityRolled(patient.tag, game.case_tag(case), counted, mortality, save))
    return mortality.total - save.total


def extra_save(game: Game, patient: Character, case: Case, ailment: PoolAilment, healer: Character, help: int) -> None:
    if roll_mortality(game, patient, case, ailment, extra_help=help) >= 0:
        return
    if ailment.curable and case.known_to(healer.number):
        health.end_case(game, patient, case, "cured")
    else:
        case.skip_next = True
        game.tell(RollSkipped(patient.tag, game.case_tag(case), None))


def _end_interval(game: Game, patient: Character, case: Case, ailment: PoolAilment) -> None:
    if case.skip_next:
        case.skip_next = False
        game.tell(RollSkipped(patient.tag, game.case_tag(case), case.intervals + 1))
    elif (net := roll_mortality(game, patient, case, ailment)) > 0:
        hurt(game, patient, net * points_per_hit(game, patient), "ailment", ailment.name, case=case.number, slow=True)
    case.intervals += 1
