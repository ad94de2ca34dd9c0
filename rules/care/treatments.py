"""Starting and finishing a healer's action (C5, C6)."""

from rules.body import supplies
from rules.body.interruptions import patients_of, subject_of
from rules.care.action import Change, Visit
from rules.dice.checks import Pool
from rules.dice.source import Roll
from rules.events import Overridden, Treated, TreatmentBegan
from rules.game import Game
from rules.refusal import Refusal, foremost
from rules.rolls import roll_check, roll_pool
from rules.state import Character


def obstacles(visit: Visit) -> list[Refusal]:
    """What stands in the way, less what the GM has chosen to override."""
    return [found for found in visit.action.obstacles(visit) if not (found.overridable and visit.treatment.override)]


def refusal(visit: Visit) -> Refusal | None:
    return foremost(obstacles(visit))


def start(visit: Visit) -> None:
    """Begins an action that nothing refuses. One that takes no time is done at once."""
    game, healer, treatment, action = visit.game, visit.healer, visit.treatment, visit.action
    if treatment.override:
        for found in action.obstacles(visit):
            game.tell(Overridden(healer.tag, found.message))
    treatment.patients = [patient.number for patient in visit.patients]
    treatment.sup = action.sup(visit)
    treatment.started, treatment.ends = game.time, game.time + action.seconds(visit)
    if not treatment.by_the_gm:
        healer.full_hour = None
    action.begin(visit)
    if treatment.ends == game.time:
        return _finish(visit)
    healer.treatment = treatment
    game.cast.working[healer.number] = healer
    game.cast.touched.add(healer.number)
    tags = [patient.tag for patient in visit.patients]
    game.tell(TreatmentBegan(healer.tag, action.name, tags, subject_of(game, treatment), treatment.ends))


def finish_due(game: Game, healer: Character) -> None:
    if not (treatment := healer.treatment) or treatment.ends != game.time:
        return
    visit = Visit(game, healer, patients_of(game, treatment), treatment)
    if cut := visit.action.opening_cut(visit):
        _cut(visit, cut)
    if healer.treatment:
        healer.treatment = None
        _finish(visit)


def _cut(visit: Visit, cut: Change) -> None:
    """Killing a patient or felling the healer drops the treatment, as it would have at any time before."""
    visit.game.cast.touched.update(visit.treatment.patients)
    for patient in visit.patients:
        if visit.healer.treatment:
            visit.action.change_health(visit, patient, cut)
    visit.patients = patients_of(visit.game, visit.treatment)


def _finish(visit: Visit) -> None:
    game, healer, treatment, action = visit.game, visit.healer, visit.treatment, visit.action
    game.cast.touched.update(treatment.patients)
    roll, secret = _roll(visit)
    tags = [patient.tag for patient in visit.patients]
    treated = [case.number for patient in visit.patients if (case := patient.case_of(treatment.ailment))]
    game.tell(
        Treated(
            healer.tag,
            action.name,
            tags,
            subject_of(game, treatment),
            roll,
            treated,
            secret,
            treatment.by_the_gm,
            action.rank(visit),
            game.rules.sheet.spell_rank,
        )
    )
    supplies.spend(game, healer, action.sup_spent(visit, roll))
    if roll:
        for patient in visit.patients:
            action.resolve(visit, patient, roll)
    action.conclude(visit, roll)


def _roll(visit: Visit) -> tuple[Roll | None, bool]:
    """The healer's roll, and whether it is secret."""
    check = visit.action.check(visit)
    if check is None:
        return None, False
    title = visit.action.title(visit.game, visit.treatment)
    about = f"{title} on {visit.patient.name}" if visit.patients else title
    if not isinstance(check, Pool):
        return roll_check(visit.game, visit.healer, "check", check, about=about), check.secret
    # A secret check is the app's to roll, even for someone with real dice (D5).
    roller = None if check.secret else visit.healer
    roll = roll_pool(visit.game, f"{visit.healer.name}:check", check.dice, roller, about)
    roll.target, roll.result = check.hits_needed, check.result(roll.total)
    return roll, check.secret
