"""One small table of results, for a blow or a condition that several saved against (E9, E10)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from patients.wording import words
from rules import events as e
from rules.rolls import NO_ROLL, passed

_RESULTS = {"critical_success": "crit. save", "success": "saves", "failure": "fails", "critical_failure": "crit. fail"}
_FATES = {"dying": "Dying", "stable": "Stable", "dead": "dies"}


class SaveResult(NamedTuple):
    name: str
    total: str
    result: str
    is_a_success: bool
    outcome: str
    is_grave: bool
    dice: str


class SaveTable(NamedTuple):
    title: str
    results: tuple[SaveResult, ...]


@dataclass
class _Saver:
    save: e.SaveMade
    outcomes: list[str] = field(default_factory=list)
    fell: bool = False

    def note(self, event: e.Personal) -> None:
        match event:
            case e.Hurt() if event.amount:
                self.outcomes.append(f"−{event.amount:,}")
            case e.StatusChanged() if event.status in _FATES:
                self.outcomes.append(_FATES[event.status])
                self.fell = True
            case e.SaveMade(aim="concentration") if passed(event.roll):
                self.outcomes.append("still concentrating")
            case e.SaveMade(aim="concentration"):
                self.outcomes.append("loses concentration")
            case e.Injured():
                self.outcomes.append(event.injury)
            case e.CaseBegan():
                self.outcomes.append(event.case.name)


def save_table(events: list[e.Event]) -> SaveTable | None:
    """None unless at least two made such a save."""
    savers: dict[int, _Saver] = {}
    for event in events:
        if isinstance(event, e.SaveMade) and event.aim in ("damage", "avoid"):
            savers[event.who.number] = _Saver(event)
        elif isinstance(event, e.Personal) and event.who.number in savers:
            savers[event.who.number].note(event)
    if len(savers) < 2:
        return None

    saves = [saver.save for saver in savers.values()]
    title = f"{saves[0].save.title()} saves"
    for save in saves:
        if save.roll.target is not None:
            title = f"DC {save.roll.target} {title}"
            break
    return SaveTable(title, tuple(map(_result, savers.values())))


def _result(saver: _Saver) -> SaveResult:
    save, roll = saver.save, saver.save.roll
    is_a_success = passed(roll)
    outcomes = saver.outcomes
    if save.condition and not is_a_success:
        outcomes = [save.condition, *outcomes]

    if roll.dice == NO_ROLL:
        total, dice = "–", "Fails with no roll"
    else:
        total, dice = str(roll.total).replace("-", "−"), words.faces(roll)
    result = _RESULTS[roll.result or "failure"]
    return SaveResult(save.who.name, total, result, is_a_success, ", ".join(outcomes) or "unhurt", saver.fell, dice)
