"""Using each healing power that is ready, on whoever it would help (J1, O5)."""

from rules.body import illness
from rules.care.remedy_effects import remedy_of
from rules.care.visit import Visit
from rules.clock.sickbed import wounds
from rules.clock.sickbed.shift import Shift, free, opens_at
from rules.game import Game
from rules.library import Power
from rules.state import Character, Treatment

USE_POWER = "use_power"


def use_all(shift: Shift) -> None:
    """Goes on until no power can help anyone within the time limit."""
    while not shift.game.halt:
        set_to_work(shift)
        shift.wait_for_the_healers()
        if shift.is_over or not shift.has_something_to_wait_for:
            return
        shift.pass_time()


def set_to_work(shift: Shift) -> None:
    """Each free holder of a power takes the patient who needs it most."""
    game = shift.game
    action = game.rules.actions.get(USE_POWER)
    if action is None:
        return
    for number, power in game.library.powers.items():
        holders = shift.equipped_for(action, number)
        if power.retired or not holders:
            continue
        treatment = action.aimed_at(number)
        patients = [patient for patient in shift.plan.living if _need(game, patient, power)]
        patients.sort(key=lambda patient: -_need(game, patient, power))
        idle = list(free(holders))
        for patient in patients:
            if not idle:
                break
            if _use_on(shift, idle, patient, treatment, power):
                idle = list(free(idle))


def give_remedies(shift: Shift, tools: list[Visit]) -> None:
    """Uses these remedies on those with ailment damage, the worst off first."""
    patients = [patient for patient in shift.plan.living if patient.ailment_damage]
    patients.sort(key=lambda patient: -patient.ailment_damage)
    for tool in tools:
        for patient in patients:
            while not tool.healer.treatment and _would_heal(shift, tool.on([patient])):
                if not shift.attempt(tool.on([patient])):
                    break
            shift.wake(opens_at(tool, patient))


def ailment_tools(shift: Shift) -> list[Visit]:
    """The remedies that heal ailment damage and may be spent."""
    tools = wounds.all_tools(shift.game, shift.plan.healers, shift.plan.spend)
    return [tool for tool in tools if tool.action.is_held and remedy_of(tool).heals_kind == "ailment"]


def _would_heal(shift: Shift, visit: Visit) -> bool:
    if not visit.patient.ailment_damage or opens_at(visit, visit.patient):
        return False
    odds = shift.plan.best_way(visit).odds
    return odds is not None and odds.expected_change > 0


def _need(game: Game, patient: Character, power: Power) -> int:
    """How much of what it treats it could take away."""
    if not getattr(patient, power.treats):
        return 0
    if power.treats == "wound_penalties":
        return patient.wound_penalties
    return illness.healable(game, patient, power.as_remedy.heals_kind)


def _use_on(shift: Shift, holders: list[Character], patient: Character, treatment: Treatment, power: Power) -> bool:
    """The first of these holders who can does so. Says whether one did."""
    game = shift.game
    tool = Visit(game, holders[0], [], treatment)
    opens = opens_at(tool, patient)
    if max(game.time, opens) + tool.action.seconds(tool) > shift.deadline:
        return False
    if opens:
        shift.wake(opens)
        return False
    for healer in holders:
        tool = Visit(game, healer, [], treatment)
        if not tool.medicine_pool(1).dice:
            continue  # with no dice they could never get a hit
        # One that takes no time and has no cooldown is used over and over.
        while _need(game, patient, power) and shift.attempt(tool.on([patient])):
            if healer.treatment or opens_at(tool, patient):
                shift.wake(opens_at(tool, patient))
                return True
    return False
