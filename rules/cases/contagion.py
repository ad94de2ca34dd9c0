"""Catching a pool ailment: exposures, carriers and immunity (X)."""

from collections.abc import Container, Iterable
from typing import Literal

from rules.body import illness
from rules.cases import pool
from rules.dice.source import Roll
from rules.events import Exposed, ExposureChanged, Spared
from rules.game import Game
from rules.rolls import roll_pool
from rules.state import Character, Exposure
from rules.values import vectors
from rules.values.names import name_key

MOST_DICE = 99  # of a precaution, as on a sheet

Contact = tuple[int, int]  # a character's number, and that of an ailment to which they are exposed
Contacts = dict[Contact, int]  # all those of one instant, with the dice that precautions add to each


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
    """Rolls for each of them at once, and again each interval if it is ongoing (X2)."""
    ailment = pool.entry(game, number)
    usable_vectors = vectors.usable(vector, ailment.vectors)
    next_roll = game.time + game.seconds(ailment.interval)
    contacts: Contacts = {}
    for patient in patients:
        if not usable_vectors:
            game.tell(Spared(patient.tag, ailment.name, "wrong_vector", ailment.vectors))
            continue
        why = _why_spared(game, patient, number)
        if why:
            game.tell(Spared(patient.tag, ailment.name, why))
        for usable in usable_vectors:
            _add_contacts(game, contacts, [patient], number, usable)
            if ongoing:
                keep_exposed(game, patient, Exposure(number, usable, next_roll, group, hidden))
    if hidden:
        _roll_all(game, contacts, hidden=contacts)
    else:
        _roll_all(game, contacts, hidden=())


def keep_exposed(game: Game, patient: Character, exposure: Exposure) -> None:
    """Begins an ongoing exposure, unless they already have one to that ailment by that vector."""
    for held in patient.exposures:
        if held.ailment == exposure.ailment and vectors.overlap(held.vector, exposure.vector):
            return
    patient.exposures.append(exposure)
    game.cast.exposed.add(exposure.group)
    game.tell(ExposureChanged(patient.tag, game.library.ailments[exposure.ailment].name, True))


def end_exposures(game: Game, patient: Character, ending: Iterable[Exposure], quietly: bool = False) -> None:
    for exposure in list(ending):
        patient.exposures.remove(exposure)
        if not quietly:
            game.tell(ExposureChanged(patient.tag, game.library.ailments[exposure.ailment].name, False))


def vectors_at_large(game: Game, members: list[Character]) -> list[str]:
    """Those by which these people's cases and ongoing exposures can reach them."""
    found: set[str | None] = set()
    for member in members:
        found.update(game.ailment(case).carried_by for case in member.cases)
        found.update(exposure.vector for exposure in member.exposures)
    return sorted(vectors.each_of(filter(None, found)))


def take_precautions(character: Character, against: list[str], dice: int) -> None:
    """Adds dice against each of these vectors."""
    precautions = dict(character.precautions)
    for vector in against:
        precautions[vector] = min(MOST_DICE, vectors.guard(character.precautions, vector) + dice)
    character.precautions = precautions


def spread(game: Game, due: list[Character]) -> None:
    """The contagion step of an instant: ongoing exposures that are due, and the groups of carriers."""
    contacts: Contacts = {}
    hidden: set[Contact] = set()
    for patient in due:
        for exposure in patient.exposures:
            if exposure.due != game.time:
                continue
            exposure.due += game.seconds(pool.entry(game, exposure.ailment).interval)
            _add_contacts(game, contacts, [patient], exposure.ailment, exposure.vector)
            if exposure.hidden:
                hidden.add((patient.number, exposure.ailment))
    if game.carriers:
        _add_the_groups_of_carriers(game, contacts)
    if not contacts:
        return
    _roll_all(game, contacts, hidden)
    for character, number in contacts:
        case = game.cast.at_hand[character].case_of(number)
        if case and case.origin == "given":
            case.origin = "carrier"


def _add_the_groups_of_carriers(game: Game, contacts: Contacts) -> None:
    """The end of a living carrier's interval exposes each of their groups (X5)."""
    nurses = _exposed_nurses(game)
    carried: set[tuple[str, int]] = set()  # a group, and an ailment that is carried in it
    for carrier, number in game.carriers:
        if carrier.dead:
            continue
        for group in carrier.groups:
            carried.add((group, number))
        for nurse, group in nurses:
            if nurse is carrier:
                carried.add((group, number))
    game.carriers.clear()
    for key, number in {(name_key(group), number) for group, number in carried}:
        members = game.cast.group(key) + [nurse for nurse, group in nurses if group == key]
        game.work += len(members) // 10
        _add_contacts(game, contacts, members, number, pool.entry(game, number).carried_by or "")


def _exposed_nurses(game: Game) -> list[tuple[Character, str]]:
    """Those who count as members of a group that they nurse, each with that group's key (J4)."""
    nurses = []
    for healer in game.cast.healers_at_work():
        for order in healer.orders:
            if order.exposed:
                nurses.append((healer, name_key(order.group)))
    return nurses


def _why_spared(game: Game, patient: Character, number: int) -> Literal["has_it", "immune", "rolled_lately"] | None:
    if patient.case_of(number):
        return "has_it"
    if game.time < patient.immune_until.get(number, 0) or illness.is_immune(patient, game.library.ailments[number]):
        return "immune"
    if game.time < patient.spared_until.get(number, 0):
        return "rolled_lately"
    return None


def _add_contacts(game: Game, contacts: Contacts, patients: list[Character], number: int, vector: str) -> None:
    for patient in patients:
        if not patient.in_play or _why_spared(game, patient, number):
            continue
        # Someone exposed in two ways at once is as safe as their weaker precaution.
        contact = (patient.number, number)
        dice = vectors.guard(patient.precautions, vector)
        contacts[contact] = min(dice, contacts.get(contact, dice))


def _roll_all(game: Game, contacts: Contacts, hidden: Container[Contact]) -> None:
    """One Transmission roll serves all who are exposed to an ailment, unless the settings give each their own."""
    transmissions: dict[int, Roll] = {}
    for contact, precaution in sorted(contacts.items()):
        character, number = contact
        if number not in transmissions or game.settings.transmission == "each":
            ailment = pool.entry(game, number)
            transmissions[number] = roll_pool(game, f"{ailment.name}:transmission", ailment.transmission)
        patient = game.cast.at_hand[character]
        game.attempt([character], _resist, game, patient, number, transmissions[number], precaution, contact in hidden)


def _resist(game: Game, patient: Character, number: int, transmission: Roll, precaution: int, hidden: bool) -> None:
    """Transmission infects those whom it beats. A tie is safe (X1)."""
    ailment = pool.entry(game, number)
    dice = pool.resist_dice(game, patient, ailment, precaution)
    resist = roll_pool(game, f"{patient.name}:resist", dice, pool.own_roller(patient, hidden), ailment.name)
    patient.spared_until[number] = game.time + game.seconds(ailment.interval)
    caught = transmission.total > resist.total
    game.tell(Exposed(patient.tag, ailment.name, resist, caught, transmission))
    if caught:
        pool.begin(game, patient, number, ailment, hidden)
