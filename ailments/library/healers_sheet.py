"""What a printed healer's reference says. Its numbers come from trying each action on stand-ins, under the campaign's
own settings, so the sheet can't disagree with play. It is for players, and names no ailment of the library."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ailments.library import shelves
from patients.wording import remedy_words, words
from rules.care import advice
from rules.care.action import TOOLS
from rules.care.visit import Visit
from rules.commands import parse, play
from rules.dice.checks import Check, Pool
from rules.dice.source import DiceSource
from rules.game import Game
from rules.library import references
from rules.refusal import Refusal
from rules.time.durations import spoken
from rules.values.fields import KITS

_HEALER, _PATIENT, _FALLEN = "a healer", "the patient", "the fallen"
_MENDS_IN = "99 days"
_MOST_RANKS = 99


@dataclass(frozen=True)
class TreatmentLine:
    title: str
    roll: str
    does: str
    needs: str
    takes: str
    cooldown: str


@dataclass(frozen=True)
class RemedyLine:
    name: str
    does: str
    holders: list[str]


def treatments(game: Game) -> list[TreatmentLine]:
    """A line for each action that isn't switched off, and for each DC that its healer may choose."""
    # The same visits in an easy and in a hard case show which numbers are the action's, and which the patient's.
    easy_visits = _visits(_stand_ins(game, is_hard=False))
    hard_visits = _visits(_stand_ins(game, is_hard=True))
    lines = [_line(easy, hard) for easy, hard in zip(easy_visits, hard_visits, strict=True)]
    return list({(line.title, line.roll): line for line in lines}.values())


def held_remedies(game: Game) -> list[RemedyLine]:
    remedies = game.remedies
    holders: dict[int, list[str]] = {}
    for hero in game.cast.party():
        for number in {held.remedy for held in hero.remedies} & remedies.keys():
            holders.setdefault(number, []).append(hero.name)

    lines = []
    for number, names in holders.items():
        remedy = game.remedy(number)
        if references.named_by(remedy):
            does = "It works against a particular ailment"  # whose name may be a secret
        else:
            does = remedy_words.summary(remedy, game.rules)
        lines.append(RemedyLine(remedy.name, does, names))
    return sorted(lines, key=lambda line: line.name)


def _stand_ins(campaign_game: Game, is_hard: bool) -> Game:
    """A game with these settings and powers, a master healer, a patient who has everything, and one who is Dying.

    In the hard case every trouble is worse, and the healer has no tools.
    """
    game = Game(campaign_game.rules, DiceSource("stand-ins"))
    game.settings = campaign_game.settings
    game.library.powers = dict(campaign_game.library.powers)
    game.next_number = campaign_game.next_number

    severity = 3 if is_hard else 1
    commands: list[dict[str, Any]] = [
        {"do": "add_character", "name": _HEALER, "max_health": 10, **_healers_sheet(game, has_tools=not is_hard)},
        {"do": "add_character", "name": _FALLEN, "max_health": 10},
        {"do": "damage", "patient": _FALLEN, "amount": 10, "critical": is_hard},
        {"do": "add_character", "name": _PATIENT, "max_health": 1000},
        {"do": "damage", "patient": _PATIENT, "amount": 100},
        {"do": "damage", "patient": _PATIENT, "amount": 100, "kind": "ailment"},
        {"do": "edit_character", "name": _PATIENT, "wound_penalties": 5},
        {"do": "bleed", "patient": _PATIENT, "damage": f"{severity}d6", "dc": 10 + severity},
    ]
    for kind in ("poison", "disease"):
        commands.append({"do": "add_ailment", "name": f"the {kind}", "kind": kind, **_ailment(game, severity)})
        commands.append({"do": "infect", "patient": _PATIENT, "ailment": f"the {kind}"})
    if shelves.plays_with_injuries(game):
        injury = {"part": "arm", "grave": True, "mends_in": _MENDS_IN, "difficulty": severity}
        commands.append({"do": "add_injury", "name": "the injury", **injury})
        commands.append({"do": "injure", "patient": _PATIENT, "injury": "the injury"})

    for command in commands:
        with suppress(Refusal):  # no rule set has all of these troubles
            play(game, parse(command))
    return game


def _healers_sheet(game: Game, has_tools: bool) -> dict[str, Any]:
    sheet: dict[str, Any] = {}
    if has_tools:
        sheet["equipment"] = [TOOLS]
    if game.rules.has("medicine_ranks"):
        rank_names = game.rules.sheet.rank_names
        if rank_names:
            sheet["medicine_ranks"] = len(rank_names) - 1
        else:
            sheet["medicine_ranks"] = _MOST_RANKS
    return sheet


def _ailment(game: Game, severity: int) -> dict[str, Any]:
    if "pool" in game.rules.ailment_forms:
        return {
            "mortality": severity,
            "transmission": 0,
            "difficulty": severity,
            "interval": "1 day",
            "max_intervals": 9,
        }
    return {"dc": 10 + severity, "stages": [{"duration": "1 day"}]}


def _visits(game: Game) -> list[Visit]:
    healer = game.cast.named(_HEALER)
    visits = []
    for patient in (game.cast.named(_FALLEN), game.cast.named(_PATIENT)):
        for treatment in advice.treatments_for(game, patient):
            visit = Visit(game, healer, [patient], treatment)
            if visit.action.is_held or visit.action.is_own:
                continue
            visits += [visit.but(dc=dc) for dc in visit.action.dcs(visit)] or [visit]
    order = list(game.rules.actions)
    return sorted(visits, key=lambda visit: order.index(visit.treatment.action))


def _line(visit: Visit, harder: Visit) -> TreatmentLine:
    action = visit.action
    does = [action.promise(visit)]
    if action.risk(visit) == action.risk(harder):
        does.append(action.risk(visit))
    said = "; ".join(filter(None, does))
    # What is true of the stand-ins alone is put in general words.
    said = said.replace(_FALLEN, _PATIENT).replace(_MENDS_IN, "its own time")

    return TreatmentLine(
        title=action.title(visit.game, visit.treatment),
        roll=_roll(action.foreseen_check(visit), action.foreseen_check(harder)),
        does=said,
        needs=_needs(visit, harder),
        takes=_length(action.seconds(visit)),
        cooldown=_length(action.cooldown(visit)),
    )


def _length(seconds: int) -> str:
    if seconds:
        return spoken(seconds)
    return ""


def _needs(visit: Visit, without_tools: Visit) -> str:
    action = visit.action
    needs = []
    if action.power_needed(visit):
        needs.append(f"the power {action.power_needed(visit)}")
    elif any(refusal.code == "untrained" for refusal in action.obstacles(visit)):
        needs.append("its feat")  # since the stand-in has every Rank, and no feat
    if action.trained:
        needs.append(_training(visit))
    needs += [KITS.get(thing, thing) for thing in action.equipment(visit)]
    if action.sup(visit):
        needs.append(f"{action.sup(visit)} SUP")
    elif action.sup(without_tools):
        needs.append(f"{KITS[TOOLS]} or {action.sup(without_tools)} SUP")
    return ", ".join(needs)


def _training(visit: Visit) -> str:
    """The least training with which a healer may choose this visit's DC."""
    ranks = 1
    while ranks < visit.healer.medicine_ranks and visit.action.dcs(visit):
        learner = replace(visit, healer=replace(visit.healer, medicine_ranks=ranks))
        if visit.treatment.dc in visit.action.dcs(learner):
            break
        ranks += 1
    rank_names = visit.game.rules.sheet.rank_names
    if rank_names:
        return rank_names[ranks].lower()
    return words.count(ranks, "Rank")


def _roll(check: Check | Pool | None, harder: Check | Pool | None) -> str:
    if isinstance(check, Check) and isinstance(harder, Check):
        if check.dc is None or check.dc != harder.dc:
            return "DC varies"
        return f"DC {check.dc}"
    if isinstance(check, Pool) and isinstance(harder, Pool):
        if check.hits_needed is None or check.hits_needed != harder.hits_needed:
            return "pool"
        return f"pool, {words.count(check.hits_needed, 'hit')}"
    return "none"
