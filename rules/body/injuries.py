"""Drawing an injury, and its course from dressing to scar (W1 to W6). `rules.cases.festering` has the rot."""

from rules.body import conditions, health
from rules.body.damage_types import fitting
from rules.body.interruptions import drop_treatments_of
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.events import Injured, InjuryEnded, InjuryEnding, InjuryMending
from rules.game import Game
from rules.library import number_of
from rules.library.injuries import Injury
from rules.refusal import invalid
from rules.rolls import roll_amount, roll_length
from rules.state import BorneInjury, Character, Scar
from rules.time.durations import DAY, WEEK

MOST_INJURIES = 100  # on one character
MOST_SCARS = 200


def entry(game: Game, borne: BorneInjury) -> Injury:
    return game.library.injuries[borne.injury]


def number_named(game: Game, name: str) -> int:
    number = number_of(game.library.injuries, name)
    if number is None:
        raise invalid(f"The library has no injury called “{name}”.", "injury")
    return number


def named(game: Game, patient: Character, name: str) -> BorneInjury | None:
    """Their injury of this name, if they have it. A name that the library lacks is refused."""
    return patient.injury_of(number_named(game, name))


def grave_ones(game: Game, patient: Character) -> list[BorneInjury]:
    return [borne for borne in patient.injuries if entry(game, borne).grave]


def light_ones(game: Game, patient: Character) -> list[BorneInjury]:
    return [borne for borne in patient.injuries if not entry(game, borne).grave]


def drawable(game: Game, patient: Character, type: str, *, grave: bool) -> list[int]:
    """The injuries that a blow of this type could give them, in the library's order (W1)."""
    of_this_type = []
    of_no_type = []
    for number, injury in sorted(game.library.injuries.items()):
        if injury.grave != grave or injury.retired:
            continue
        if not injury.caused_by:
            of_no_type.append(number)
        elif fitting(type, injury.caused_by):
            of_this_type.append(number)
    return [number for number in of_this_type or of_no_type if not patient.injury_of(number)]


def draw(game: Game, patient: Character, type: str, *, grave: bool) -> None:
    """Rolls one die with a side for each injury that fits. A single one needs no roll, and with none nothing comes."""
    choices = drawable(game, patient, type, grave=grave)
    if not choices or patient.foe or len(patient.injuries) >= MOST_INJURIES:
        return
    if len(choices) == 1:
        give(game, patient, choices[0])
        return
    face, roll = roll_amount(game, patient, "injury", Expression(((1, len(choices)),)))
    give(game, patient, choices[face - 1], roll)


def after_blow(game: Game, patient: Character, type: str, *, fell: bool, critical: bool) -> None:
    """Draws a grave injury for a hero who lives through a blow, where the campaign's setting asks for one (W3)."""
    setting = game.settings.grave_injuries
    if setting == "never" or not patient.falls_as_a_hero:
        return
    if fell or (critical and setting == "falling_or_critical"):
        draw(game, patient, type, grave=True)


def give(game: Game, patient: Character, number: int, roll: Roll | None = None) -> None:
    """For a light injury, the caller has already added the wound penalty that it names."""
    injury = game.library.injuries[number]
    borne = BorneInjury(number, game.stamp)
    if injury.festers:
        borne.festers_at = game.stamp + DAY
    patient.injuries.append(borne)
    game.tell(Injured(patient.tag, injury.name, injury.grave, roll))
    if injury.grave:
        conditions.exhaust(game, patient, injury.conditions, None)
        health.settle(game, patient)


def dress(game: Game, patient: Character, borne: BorneInjury) -> None:
    """It stops festering, and starts to mend if it ever does by itself (W4)."""
    rolls = _start_mending(game, patient, borne)
    game.tell(InjuryMending(patient.tag, entry(game, borne).name, borne.mends_at, rolls))


def operate_well(game: Game, patient: Character, borne: BorneInjury, scarless: bool = False) -> None:
    """Surgery has worked. It is dressed, and mends a week from now, or sooner if it was due to (W5)."""
    rolls = []
    if not borne.dressed:
        rolls = _start_mending(game, patient, borne)
    if borne.mends_at is None or borne.mends_at > game.time + WEEK:
        borne.mends_at = game.time + WEEK
    borne.scarless = borne.scarless or scarless
    game.tell(InjuryMending(patient.tag, entry(game, borne).name, borne.mends_at, rolls, by_surgery=True))


def refit(game: Game, patient: Character, borne: BorneInjury) -> None:
    """Makes an injury follow its edited entry. A time to mend that is already running stays."""
    injury = entry(game, borne)
    if borne.dressed or not injury.festers:
        borne.festers_at = None
    elif borne.festers_at is None:
        borne.festers_at = game.time + DAY
    if borne.dressed and borne.mends_at is None and injury.mends_in:
        dress(game, patient, borne)


def mend_due(game: Game, patient: Character) -> None:
    for borne in list(patient.injuries):
        if borne.mends_at == game.time:
            end(game, patient, borne, "mended")


def end(game: Game, patient: Character, borne: BorneInjury, how: InjuryEnding) -> None:
    """Only one that mends in its own time leaves its scar (W6). A light one takes its wound penalty with it (W2)."""
    injury = entry(game, borne)
    patient.injuries.remove(borne)
    scar = ""
    if how == "mended" and injury.scar and not borne.scarless:
        scar = injury.scar
        patient.scars = [*patient.scars[1 - MOST_SCARS :], Scar(scar, injury.part)]
    if not injury.grave:
        patient.wound_penalties = max(0, patient.wound_penalties - 1)
    game.tell(InjuryEnded(patient.tag, injury.name, how, scar))
    drop_treatments_of(game, patient, "case_ended", lambda treatment: treatment.injury == borne.injury)
    # Should they get the same injury again, it can be tried afresh.
    patient.cooldowns = [cooldown for cooldown in patient.cooldowns if cooldown.injury != borne.injury]
    health.settle(game, patient)


def follow_penalties(game: Game, patient: Character) -> None:
    """Ends the oldest light injuries, while there are more of them than wound penalties (W2)."""
    if len(patient.injuries) <= patient.wound_penalties:
        return
    light = light_ones(game, patient)
    while len(light) > patient.wound_penalties:
        oldest = light.pop(0)
        patient.injuries.remove(oldest)
        game.tell(InjuryEnded(patient.tag, entry(game, oldest).name, "mended"))


def _start_mending(game: Game, patient: Character, borne: BorneInjury) -> list[Roll]:
    """Returns the dice of its time to mend."""
    borne.dressed = True
    borne.festers_at = None
    game.cast.touched.add(patient.number)
    mends_in = entry(game, borne).mends_in
    if not mends_in:
        return []
    seconds, rolls = roll_length(game, patient, mends_in)
    borne.mends_at = game.time + seconds
    return rolls
