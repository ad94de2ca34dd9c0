"""Catching a pool ailment: exposures, carriers and immunity (X)."""

from collections.abc import Container, Iterable
from typing import Literal

from rules.body import illness
from rules.cases import pool
from rules.dice.source import Roll
from rules.events import Exposed, ExposureChanged, Spared
from rules.game import Game
from rules.library import PoolAilment
from rules.rolls import roll_pool
from rules.state import Character, Exposure
from rules.values import vectors
from rules.values.fields import name_key

MOST_DICE = 99  # of a precaution, as on a sheet

# Who is exposed at one instant: (character's number, ailment's number) to the dice that their precautions add.
Exposures = dict[tuple[int, int], int]


def expose(
    game: Game,
    patients: list[Character],
    number: int,
    vector: str | None,
    *,
    ongoing: bool = False,
    group: str = "",
    hidden: bool = False,
) -> None:
    ailment = _pool(game, number)
    ways = vectors.ways(vector, ailment.vectors)
    exposed: Exposures = {}
    for patient in patients:
        if not ways:
            game.tell(Spared(patient.tag, ailment.name, "wrong_vector", ailment.vectors))
            continue
        if why := _spared(game, patient, number):
            game.tell(Spared(patient.tag, ailment.name, why))
        for way in ways:
            _add(game, exposed, [patient], number, way)
            if ongoing:
                keep_exposed(
                    game, patient, Exposure(number, way, game.time + game.seconds(ailment.interval), group, hidden)
                )
    _roll_all(game, exposed, exposed if hidden else ())


def keep_exposed(game: Game, patient: Character, exposure: Exposure) -> None:
    held = (one.vector for one in patient.exposures if one.ailment == exposure.ailment)
    if not any(vectors.overlap(vector, exposure.vector) for vector in held):
        patient.exposures.append(exposure)
        game.cast.exposed.add(exposure.group)
        game.tell(ExposureChanged(patient.tag, game.library.ailments[exposure.ailment].name, True))


def end_exposures(game: Game, patient: Character, ending: Iterable[Exposure]) -> None:
    for exposure in list(ending):
        patient.exposures.remove(exposure)
        game.tell(ExposureChanged(patient.tag, game.library.ailments[exposure.ailment].name, False))


def vectors_at_large(game: Game, members: list[Character]) -> list[str]:
    """Those by which these people's cases and ongoing exposures can reach them."""
    living = [one for one in members if not one.dead]
    running = (game.library.ailments[number] for number in {case.ailment for one in living for case in one.cases})
    carried = {ailment.carried_by for ailment in running if isinstance(ailment, PoolAilment)}
    exposed_by = {exposure.vector for one in living for exposure in one.exposures}
    return sorted(vectors.each_of(filter(None, carried | exposed_by)))


def take_precautions(character: Character, ways: list[str], dice: int) -> None:
    more = {way: min(MOST_DICE, vectors.guard(character.precautions, way) + dice) for way in ways}
    character.precautions = character.precautions | more


def spread(game: Game, due: list[Character]) -> None:
    """The contagion step of an instant: ongoing exposures that are due, and the groups of carriers."""
    exposed: Exposures = {}
    hidden = set()
    for patient in due:
        for exposure in patient.exposures:
            if exposure.due == game.time:
                exposure.due += game.seconds(_pool(game, exposure.ailment).interval)
                _add(game, exposed, [patient], exposure.ailment, exposure.vector)
                if exposure.hidden:
                    hidden.add((patient.number, exposure.ailment))
    nursing = _nurses(game) if game.carriers else []
    carried = {(group, number) for carrier, number in game.carriers if not carrier.dead for group in carrier.groups}
    carried |= {(group, number) for carrier, number in game.carriers for nurse, group in nursing if nurse is carrier}
    game.carriers.clear()
    for group, number in {(name_key(group), number) for group, number in carried}:
        members = game.cast.group(group) + [nurse for nurse, nursed in nursing if nursed == group]
        game.work += len(members) // 10
        _add(game, exposed, members, number, _pool(game, number).carried_by or "")
    _roll_all(game, exposed, hidden)


def _nurses(game: Game) -> list[tuple[Character, str]]:
    """J4: those who count as members of a group that they nurse, each with its key."""
    return [
        (one, name_key(order.group)) for one in game.cast.healers_at_work() for order in one.orders if order.exposed
    ]


def _spared(game: Game, patient: Character, number: int) -> Literal["has_it", "immune", "rolled_lately"] | None:
    if patient.case_of(number):
        return "has_it"
    if game.time < patient.immune_until.get(number, 0) or illness.is_immune(patient, game.library.ailments[number]):
        return "immune"
    return "rolled_lately" if game.time < patient.spared_until.get(number, 0) else None


def _add(game: Game, exposed: Exposures, patients: list[Character], number: int, vector: str) -> None:
    for patient in patients:
        if not (patient.dead or patient.benched or _spared(game, patient, number)):
            # Someone exposed in two ways at once is as safe as their weaker precaution.
            dice = vectors.guard(patient.precautions, vector)
            exposed[patient.number, number] = min(dice, exposed.get((patient.number, number), dice))


def _roll_all(game: Game, exposed: Exposures, hidden: Container[tuple[int, int]]) -> None:
    transmissions: dict[int, Roll] = {}
    for (character, number), precaution in sorted(exposed.items()):
        ailment = _pool(game, number)
        if number not in transmissions or game.settings.transmission == "each":
            transmissions[number] = roll_pool(game, f"{ailment.name}:transmission", ailment.transmission)
        patient = game.cast.at_hand[character]
        game.attempt(
            [character],
            _resist,
            game,
            patient,
            number,
            transmissions[number],
            precaution,
            (character, number) in hidden,
        )


def _resist(game: Game, patient: Character, number: int, transmission: Roll, precaution: int, hidden: bool) -> None:
    ailment = _pool(game, number)
    dice = pool.resist_dice(game, patient, ailment, precaution)
    resist = roll_pool(game, f"{patient.name}:resist", dice, None if hidden else patient, ailment.name)
    patient.spared_until[number] = game.time + game.seconds(ailment.interval)
    caught = transmission.total > resist.total
    game.tell(Exposed(patient.tag, ailment.name, resist, caught, transmission))
    if caught:
        pool.begin(game, patient, number, ailment, hidden)


def _pool(game: Game, number: int) -> PoolAilment:
    ailment = game.library.ailments[number]
    assert isinstance(ailment, PoolAilment)
    return ailment
