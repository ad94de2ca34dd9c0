"""What an outbreak that is over would have done if nobody had acted.

It is played again from its start, on members in full health, with no care, remedy or precaution. Those who were given
the ailment get it again at the same times, carriers spread it, and a lasting source is left open.
"""

from collections import defaultdict
from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass, replace

from rules.cases import contagion, course_of, pool
from rules.clock.running import Clock
from rules.game import Game
from rules.odds import crowds
from rules.state import Character, PastCase
from rules.time.durations import DAY, WEEK

RUNS = 8
FEWEST_CASES = 3  # for an outbreak
LULL = 2 * WEEK  # with no case, after which the next begins another outbreak
FOLLOWED_FOR = 8 * WEEK  # after the real one ended, for the cases that are left to run their course
SPREADS_FOR = 4 * WEEK  # or for as long as the real one lasted, if that is longer


@dataclass(frozen=True, slots=True)
class Outbreak:
    """One run of an ailment through a group, from its first case to the end of its last."""

    ailment: int
    began: int
    ended: int
    cases: list[tuple[Character, PastCase]]  # the earliest first

    def ended_by(self, how: str) -> int:
        return sum(case.how == how for _, case in self.cases)

    @property
    def fell_ill(self) -> int:
        return len({member.number for member, _ in self.cases})


def last_outbreak(members: list[Character]) -> Outbreak | None:
    """The one that ended last, among those that are over: nobody has the ailment, or stays exposed to it."""
    going_on: set[int] = set()
    past: dict[int, list[tuple[Character, PastCase]]] = defaultdict(list)
    for member in members:
        going_on.update(case.ailment for case in member.cases)
        going_on.update(exposure.ailment for exposure in member.exposures)
        for case in member.past_cases:
            past[case.ailment].append((member, case))
    outbreaks = [_latest_wave(ailment, cases) for ailment, cases in past.items() if ailment not in going_on]
    outbreaks = [outbreak for outbreak in outbreaks if outbreak.fell_ill >= FEWEST_CASES]
    return max(outbreaks, key=lambda outbreak: outbreak.ended, default=None)


def _latest_wave(ailment: int, cases: list[tuple[Character, PastCase]]) -> Outbreak:
    wave: list[tuple[Character, PastCase]] = []
    ended = 0
    for member, case in sorted(cases, key=lambda pair: pair[1].began):
        if case.began > ended + LULL:
            wave = []
        wave.append((member, case))
        ended = max(ended, case.ended)
    return Outbreak(ailment, wave[0][1].began, ended, wave)


def share_who_would_die(game: Game, members: list[Character], outbreak: Outbreak, number: int) -> float:
    """In one of RUNS runs, of those who were alive when it began."""
    alive = [member for member in members if not member.died_of or member.died_of.time >= outbreak.began]
    given = [pair for pair in outbreak.cases if pair[1].origin == "given" or pair[1].began == outbreak.began]
    first_cases = {member.number for member, _ in given}
    alike: dict[Hashable, list[Character]] = defaultdict(list)
    for member in alive:
        alike[member.number in first_cases].append(member)
    weights = crowds.stand_ins(alike, number)
    played = [_as_at_first(game, member) for member in alive if member.number in weights]
    run = crowds.trial_of(replace(game, time=outbreak.began), played, weights, number, with_penalties=False)
    _play_again(run, outbreak, [pair for pair in given if pair[0].number in weights])
    dead = sum(weight for member, weight in weights.items() if run.cast.at_hand[member].dead)
    return dead / max(1, len(alive))


def _as_at_first(game: Game, member: Character) -> Character:
    sheet = {name: getattr(member, name) for name in game.rules.sheet.shared}
    fresh = Character(member.number, own=deepcopy(member.own), **sheet)
    return replace(fresh, groups=["the group"], precautions={}, temp_health=0, exhaustion=0)


def _play_again(run: Game, outbreak: Outbreak, given: list[tuple[Character, PastCase]]) -> None:
    ailment = run.library.ailments[outbreak.ailment]
    end = outbreak.ended + FOLLOWED_FOR
    clock = Clock(run, end, ())
    for member, case in given:
        if not crowds.play_until(clock, case.began):
            return
        patient = run.cast.at_hand[member.number]
        if patient.dead or patient.case_of(outbreak.ailment):
            continue
        if case.head_start and not ailment.has_save:
            pool.begin_in_the_past(run, patient, outbreak.ailment, case.head_start)
        else:
            course_of(ailment).infect(run, patient, outbreak.ailment, ailment)
    everyone = list(run.cast.at_hand.values())
    if not ailment.has_save and any(case.origin == "source" for _, case in outbreak.cases):
        contagion.expose(run, everyone, outbreak.ailment, None, ongoing=True)
        run.cast.touched.update(run.cast.at_hand)
    # Left for ever, a source or a second wave would kill everyone in the end. So no new case begins after a while.
    crowds.play_until(clock, min(end, max(outbreak.ended, outbreak.began + SPREADS_FOR)))
    for patient in everyone:
        patient.exposures = []
        patient.groups = []
    while run.time < end and any(patient.cases for patient in everyone):
        if not crowds.play_until(clock, min(end, run.time + DAY)):
            return
