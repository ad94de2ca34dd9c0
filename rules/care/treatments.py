"""Starting and finishing a healer's action (C5, C6)."""

from rules.body import supplies
from rules.body.interruptions import patients_of, subject_of
from rules.care.visit import HealthChange, Visit
from rules.dice.checks import Pool
from rules.dice.source import Roll
from rules.events import Overridden, Treated, TreatmentBegan
from rules.game import Game
from rules.refusal import Refusal, foremost
from rules.rolls import roll_check, roll_pool
from rules.state import Character


def obstacles(visit: Visit) -> list[Refusal]:
    """What stands in the way, less what the GM has chosen to override."""
    found = visit.action.obstacles(visit)
    if visit.treatment.override:
        return [obstacle for obstacle in found if not obstacle.overridable]
    return list(found)


def refusal(visit: Visit) -> Refusal | None:
    """The obstacle that a command would be refused with, if there is one."""
    return foremost(obstacles(visit))


def start(visit: Visit) -> None:
    """Begins an action that nothing refuses. One that takes no time is done at once."""
    game, healer, treatment, action = visit.game, visit.healer, visit.treatment, visit.action
    if treatment.override:
        for obstacle in action.obstacles(visit):
            game.tell(Overridden(healer.tag, obstacle.message))
    treatment.patients = [patient.number for patient in visit.patients]
    treatment.sup = action.sup(visit)
    treatment.started = game.time
    treatment.ends = game.time + action.seconds(visit)
    if not treatment.by_the_gm:
        healer.full_hour = None  # they have turned to something else
    action.begin(visit)
    if treatment.ends == game.time:
        _finish(visit)
        return

    healer.treatment = treatment
    game.cast.working[healer.number] = healer
    game.cast.touched.add(healer.number)
    began = TreatmentBegan(healer.tag, action.name, [], subject_of(game, treatment), treatment.ends)
    # An event is stored once for each person whom it names, so a whole town is named as a group.
    began.group = treatment.group
    if not treatment.group:
        began.patients = [patient.tag for patient in visit.patients]
    game.tell(began)


def finish_due(game: Game, healer: Character) -> None:
    """Rolls and applies this healer's treatment, if it ends now."""
    treatment = healer.treatment
    if treatment is None or treatment.ends != game.time:
        return
    visit = Visit(game, healer, patients_of(game, treatment), treatment)
    cut = visit.action.opening_cut(visit)
    if cut:
        _cut(visit, cut)
    if healer.treatment:
        healer.treatment = None
        _finish(visit)


def _cut(visit: Visit, cut: HealthChange) -> None:
    """Killing a patient or felling the healer drops the treatment, as it would have at any time before."""
    visit.game.cast.touched.update(visit.treatment.patients)
    for patient in visit.patients:
        if visit.healer.treatment:
            visit.action.change_health(visit, patient, cut)
    visit.patients = patients_of(visit.game, visit.treatment)


def _finish(visit: Visit) -> None:
    visit.game.cast.touched.update(visit.treatment.patients)
    for attempt in visit.action.attempts(visit):
        _play(attempt)


def _play(visit: Visit) -> None:
    """Rolls the check, tells of it, pays for it and applies it."""
    game, action = visit.game, visit.action
    roll, is_secret = _roll(visit)
    game.tell(_treated(visit, roll, is_secret))
    supplies.spend(game, visit.healer, action.sup_spent(visit, roll))
    if roll:
        for patient in visit.patients:
            action.resolve(visit, patient, roll)
    action.conclude(visit, roll)


def _treated(visit: Visit, roll: Roll | None, is_secret: bool) -> Treated:
    game, treatment = visit.game, visit.treatment
    cases = []
    for patient in visit.patients:
        case = patient.case_of(treatment.ailment)
        if case:
            cases.append(case.number)
    return Treated(
        who=visit.healer.tag,
        action=treatment.action,
        patients=[patient.tag for patient in visit.patients],
        subject=subject_of(game, treatment),
        roll=roll,
        cases=cases,
        secret=is_secret,
        by_the_gm=treatment.by_the_gm,
        rank=visit.action.rank(visit),
        rank_is=game.rules.sheet.spell_rank,
        group=treatment.group,
    )


def _roll(visit: Visit) -> tuple[Roll | None, bool]:
    """The healer's roll, and whether it is secret."""
    game, healer = visit.game, visit.healer
    check = visit.action.check(visit)
    if check is None:
        return None, False
    about = visit.action.title(game, visit.treatment)
    if visit.patients:
        about += f" on {visit.patient.name}"
    if not isinstance(check, Pool):
        return roll_check(game, healer, "check", check, about=about), check.secret
    # A secret check is the app's to roll, even for someone with real dice (D5).
    roller = None if check.secret else healer
    roll = roll_pool(game, f"{healer.name}:check", check.dice, roller, about)
    roll.target = check.hits_needed
    roll.result = visit.action.pool_result(check, roll.total)
    return roll, check.secret
