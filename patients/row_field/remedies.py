"""A remedy by its name or its start: "potion", "heal 3", "lay on hands 5 by kyra"."""

import re
from collections.abc import Iterable
from typing import Any

from patients.row_field import names
from patients.row_field.row import Reading, Row
from patients.row_field.vocabulary import SHORTEST_START
from patients.wording import remedy_words
from rules import commands
from rules.body import stocks
from rules.care import holdings, treatments
from rules.care.action import Visit
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.library import Remedy
from rules.refusal import invalid
from rules.state import Character, Treatment

_USE = re.compile(
    r"(?:(?P<points>[0-9]{1,6}) )?(?P<name>[^\W\d][^=+]*?)"
    r"(?:,? (?:rank |level )?(?P<number>[0-9]{1,6}))?(?:,? (?:by|from) (?P<user>.+))?",
    re.IGNORECASE,
)
_THE_GM = ("gm", "the gm", "dm", "nobody")


def read(text: str, row: Row) -> Reading | None:
    game, character, patients = row.game, row.character, row.patients
    typed = _USE.fullmatch(text)
    if not typed or len(typed["name"]) < SHORTEST_START:
        return None
    meaning = row.vocabulary.meaning(typed["name"])
    if meaning and meaning.kind not in ("direction", "healing", "plain"):
        return None
    number, users = typed["points"] or typed["number"], _users(game, typed["user"])
    shelf = {key: remedy for key, remedy in game.remedies.items() if _can_be_meant(remedy, typed)}
    if not (found := _meant(game, typed["name"], shelf, character, users)):
        if users is not None and not number and (unheld := _meant(game, typed["name"], shelf, character, None)):
            what = shelf[unheld[0]].name if not unheld[1:] else f"“{typed['name']}”"
            who = f"{users[0].name} doesn't have" if typed["user"] and users else "Nobody has"
            raise invalid(f"{who} {what}. To apply it at no cost, add “by GM”.")
        return None
    if found[1:]:
        raise invalid(names.which([shelf[one].name for one in found]))
    remedy = shelf[found[0]]
    fields: dict[str, Any] = {"do": "use_remedy", "remedy": remedy.name}
    if number:
        fields["amount" if remedy.point_for_point else "rank"] = int(number)
    visit = (
        _visit(game, fields, patients, None) if users is None else _by_whom(game, fields, character, patients, users)
    )
    if refusal := treatments.refusal(visit):
        raise refusal
    return Reading(fields | ({} if users is None else {"healer": visit.healer.name}), _says(visit, remedy), False)


def _can_be_meant(remedy: Remedy, typed: re.Match[str]) -> bool:
    """A number before the name is points, and one after it is points or a rank."""
    if typed["points"]:
        return remedy.point_for_point and bool(names.same(typed["name"], [remedy.name])) and not typed["number"]
    return not typed["number"] or remedy.point_for_point or remedy.has_ranks


def _users(game: Game, typed: str | None) -> list[Character] | None:
    """Whose remedies count. None stands for the GM, who has them all."""
    playing = {one.name: one for one in game.cast.in_play()}
    if not typed:
        return list(playing.values())
    found = names.same(typed, playing)
    if not found and typed.lower() in _THE_GM:
        return None
    return [playing[name] for name in found or names.begun(typed, playing)]


def _meant(
    game: Game, typed: str, shelf: dict[int, Remedy], patient: Character, users: list[Character] | None
) -> list[int]:
    """A whole name comes before a start, what is not used up before what is, and the patient's before others'."""
    if users is None:
        circles = [[number for number, remedy in shelf.items() if not remedy.retired]]
    else:
        standing = [one for one in users if one.status == "alive"]
        own = [one for one in standing if one is patient]
        circles = [_held(own, only_left=True), _held(standing, only_left=True)]
        circles += [_in_pack(game, patient), _held(users, only_left=False)]
    for matching in (names.same, names.begun):
        for circle in circles:
            numbers = {shelf[number].name: number for number in circle if number in shelf}
            if found := matching(typed, numbers):
                return [numbers[name] for name in found]
    return []


def _in_pack(game: Game, patient: Character) -> list[int]:
    numbers = (held.remedy for held in patient.remedies)
    return [number for number in numbers if holdings.in_pack(game, patient, Treatment("use_remedy", power=number))]


def _held(users: Iterable[Character], *, only_left: bool) -> list[int]:
    return [
        held.remedy
        for one in users
        for held in one.remedies
        if not (only_left and held.stock) or stocks.left(one, held.stock or "")
    ]


def _by_whom(
    game: Game, fields: dict[str, Any], patient: Character, patients: list[Character], users: list[Character]
) -> Visit:
    number = game.remedy_number(fields["remedy"])
    holders = [one for one in users if any(held.remedy == number for held in one.remedies)]
    visits = [_visit(game, fields, patients, holder) for holder in holders]
    able = [visit for visit in visits if not treatments.refusal(visit)]
    if own := next((visit for visit in able if visit.healer is patient), None):
        return own
    if able[1:]:
        choices = names.which([visit.healer.name for visit in able])
        raise invalid(f"{fields['remedy']}. {choices} Add “by {able[0].healer.name}”.")
    if not able and number in _in_pack(game, patient):
        allies = (_visit(game, fields, patients, one) for one in users if not one.npc or len(users) == 1)
        if fed := next((visit for visit in allies if not treatments.refusal(visit)), None):
            return fed
        visits = visits or [_visit(game, fields, patients, one) for one in users]
    if (rank := fields.get("rank")) and not any(holdings.of(visit.healer, visit.treatment) for visit in visits):
        raise invalid(
            f"Nobody has {fields['remedy']} at {game.rules.sheet.spell_rank} {rank}. For points, type +{rank}."
        )
    if holders == [patient] and patient.status != "alive":
        raise invalid(f"{patient.name} is {patient.status}, and nobody else can use their {fields['remedy']}.")
    return able[0] if able else min(visits, key=lambda visit: visit.healer.status != "alive")


def _visit(game: Game, fields: dict[str, Any], patients: list[Character], user: Character | None) -> Visit:
    command = commands.parse(fields | {"patients": [one.name for one in patients], "healer": user and user.name})
    assert isinstance(command, HealersCommand)
    return command.visit(game)


def _says(visit: Visit, remedy: Remedy) -> str:
    """Such as "Kyra's Heal, rank 3: heals 3d8+24. 4 left"."""
    rules, action = visit.game.rules, visit.action
    title = remedy.name if visit.treatment.by_the_gm else f"{action.owner(visit).name}'s {remedy.name}"
    if action.owner(visit) is not visit.healer:
        title += f", given by {visit.healer.name}"
    if rank := action.rank(visit):
        title += f", {rules.sheet.spell_rank} {rank}"
    change = action.change(visit, visit.patient, "success")
    sentences = [f"{title}: {remedy_words.does(remedy, rules, str(change.amount) if change else '')}"]
    if remedy.takes and not visit.treatment.by_the_gm:
        sentences.append(f"It takes {remedy.takes}")
    if (left := holdings.uses_left(visit)) is not None:
        sentences.append(f"{left:,} left")
    return ". ".join(sentences)
