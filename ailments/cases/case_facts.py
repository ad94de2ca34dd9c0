"""Where a running case stands, in words."""

from collections.abc import Iterator
from typing import Any

from patients.table import labels
from patients.wording import simple_words, words
from rules.body import illness
from rules.cases import pool, saves
from rules.game import Game
from rules.library import PoolAilment, SimpleAilment, StagedAilment
from rules.state import Case, Character
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed


def progress(game: Game, case: Case) -> str:
    ailment = game.ailment(case)
    if case.onset:
        return "Onset"
    if isinstance(ailment, PoolAilment):
        return f"Interval {case.intervals + 1:,} of {max(ailment.max_intervals, case.intervals + 1):,}"
    if isinstance(ailment, StagedAilment):
        return f"Stage {case.stage} of {len(ailment.stages)}"
    if ailment.repeat and ailment.repeat.successes:
        return f"{case.successes} of {words.count(ailment.repeat.successes, 'success', 'successes')}"
    return "In effect"


def facts(game: Game, patient: Character, case: Case) -> Iterator[tuple[str, str]]:
    ailment = game.ailment(case)
    if case.onset and case.due is not None:
        yield "Shows", _when(game, patient, case.due)
    elif case.due is None or (case.ends is not None and case.ends <= case.due):
        yield "Next roll", "None is due."
    else:
        yield "Next roll", f"{_when(game, patient, case.due)}: {_roll(game, patient, case)}"
    if case.ends is not None:
        yield "Ends", _when(game, patient, case.ends)
    if isinstance(ailment, SimpleAilment):
        yield from _of_a_simple_case(game, case, ailment)
    if not isinstance(ailment, SimpleAilment) or case.help or case.harm:
        yield "Held for the next save", _held(game, case)
    if isinstance(ailment, StagedAilment) and case.half_won:
        yield "Virulent", "One success is in hand. Another in a row lowers the stage."
    yield "Symptoms", listed(illness.symptoms(game, case)) or "None"
    if conditions := listed(_conditions(game, patient, case)):
        yield "Conditions", conditions
    for healer in game.cast.healers_at_work():
        if (work := healer.treatment) and work.ailment == case.ailment and patient.number in work.patients:
            until = calendar.moment(game.settings, work.ends, game.time)
            yield "In hand", f"{healer.name}'s {words.action(work.action)}, until {until}"


def cure(game: Game, case: Case) -> dict[str, Any] | None:
    """Only a pool case has a cure to work toward (S8)."""
    if not isinstance(ailment := game.ailment(case), PoolAilment):
        return None
    hits, needed = case.cure_hits, ailment.hits_to_cure(case)
    return {"curable": ailment.curable, "hits": hits, "needed": needed, "so_far": words.cure(hits, needed)}


def knowledge(game: Game, case: Case) -> dict[str, Any]:
    def still_here(numbers: list[int]) -> list[str]:
        return [one.name for number in numbers if (one := game.cast.get(number))]

    diagnosed, told = still_here(case.diagnosed_by), still_here(case.told)
    return {
        "diagnosed": listed(diagnosed),
        "told": listed(told),
        "tellers": list(dict.fromkeys(diagnosed + told)),
        "listeners": [
            one
            for one in game.cast.principals()
            if not (one.dead or case.known_to(one.number)) and (game.rules.sheet.knows_medicine(one) or not one.npc)
        ],
        "sight": "revealed" if case.revealed else "hidden" if case.hidden else "symptoms",
    }


def _of_a_simple_case(game: Game, case: Case, ailment: SimpleAilment) -> Iterator[tuple[str, str]]:
    repeat = ailment.repeat
    if repeat and repeat.successes:
        yield "Ends after", words.count(max(1, repeat.successes - case.successes), "more success", "more successes")
    elif not ailment.effect.lasts and not case.onset:
        yield "Ends", "Only when it is cured."
    if repeat and (harms := simple_words.repeated_harm(ailment, repeat, game.rules)):
        yield "Each time" if repeat.always else "On a failure", listed(harms)
    if case.drained:
        yield "Drained", f"{case.drained:,} off the maximum, until it ends"
    if ailment.keeps_exhaustion:
        yield "Rest", "Removes no Exhaustion while this runs."


def _conditions(game: Game, patient: Character, case: Case) -> Iterator[str]:
    """Those that outlast a stage (S7) are the patient's own, and are told at the value that they have now."""
    yield from (labels.condition(game, *held) for held in illness.conditions(game, case).items())
    if isinstance(ailment := game.ailment(case), StagedAilment) and not case.onset:
        for name in ailment.stage(case.stage).conditions:
            if illness.lingers(game, name) and (value := patient.conditions.get(name)):
                yield f"{labels.condition(game, name, value)} (outlasts the stage)"


def _when(game: Game, patient: Character, time: int) -> str:
    if patient.benched_at is not None:
        return f"{spoken(time - patient.benched_at)} after leaving the bench"
    return f"In {spoken(time - game.time)} ({calendar.moment(game.settings, time, game.time)})"


def _roll(game: Game, patient: Character, case: Case) -> str:
    ailment, held = game.ailment(case), illness.held(case)
    if not isinstance(ailment, PoolAilment):
        check = saves.coming(game, patient, case, ailment)
        repeat = ailment.repeat if isinstance(ailment, SimpleAilment) else None
        dc = check.dc if not repeat or repeat.dc is None else repeat.dc
        save = game.rules.sheet.save_named(ailment.save).title()
        if check.fails:
            return f"a {save} save, which fails with no roll"
        levels = f" with {words.help(check.advantage, levels=True)}" if check.advantage else ""
        return f"{save} {words.signed(check.bonus)}{levels} against DC {dc}"
    if case.skip_next:
        return "skipped, thanks to Treat Disease"
    dice = words.count(pool.save_dice(game, patient, ailment, held), "die", "dice")
    return f"Mortality {ailment.phase(case.intervals + 1).mortality} against {dice} of {ailment.resisted_by.title()}"


def _held(game: Game, case: Case) -> str:
    amounts = filter(None, (case.help, -case.harm))
    return listed(words.help(amount, game.rules.checks.has_advantage) for amount in amounts) or "Nothing"
