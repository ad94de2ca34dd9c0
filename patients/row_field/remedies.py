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
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.library import Remedy
from rules.refusal import Refusal, invalid
from rules.state import Character, Treatment
from rules.values.fields import listed

MOST_NAMED = 3

_USE = re.compile(
    r"(?:(?P<points>[0-9]{1,6}) )?(?P<name>[^\W\d][^=+]*?)"
    r"(?:,? (?:rank |level )?(?P<number>[0-9]{1,6}))?(?:,? (?:by|from) (?P<user>.+))?",
    re.IGNORECASE,
)
_A_POTION = re.compile(r"(?:healing |health )?(?:potion|draught|draft|elixir)s?", re.IGNORECASE)
_USING = re.compile(r"^(?:drinks?|uses?|casts?|gives?) (?:an? |the )?(?=\S)", re.IGNORECASE)
_THE_GM = ("gm", "the gm", "dm", "nobody")

Shelf = dict[int, Remedy]


def read(text: str, row: Row) -> Reading | None:
    typed = _USE.fullmatch(_USING.sub("", text))
    if not typed or len(typed["name"]) < SHORTEST_START:
        return None
    meaning = row.vocabulary.meaning(typed["name"])
    if meaning and meaning.kind not in ("direction", "healing", "plain"):
        return None
    number = typed["points"] or typed["number"]
    users = _users(row.game, typed["user"])
    shelf = {key: remedy for key, remedy in row.game.remedies.items() if _can_be_meant(remedy, typed)}

    found = _meant(typed["name"], shelf, users, row)
    if not found and users is not None and not number:
        _check_nobody_lacks_it(typed, shelf, users, row)
    if not found:
        return None
    if len(found) > 1:
        raise invalid(names.which([remedy.name for remedy in found]))

    remedy = found[0]
    fields: dict[str, Any] = {"do": "use_remedy", "remedy": remedy.name}
    if number and remedy.point_for_point:
        fields["amount"] = int(number)
    elif number:
        fields["rank"] = int(number)
    if users is None:
        visit = _visit(fields, None, row)
    else:
        visit = _by_whom(fields, users, row)
        fields["healer"] = visit.healer.name
    refusal = treatments.refusal(visit)
    if refusal:
        raise refusal
    return Reading(fields, _says(RemedyUse(visit)), is_played=False)


def _can_be_meant(remedy: Remedy, typed: re.Match[str]) -> bool:
    """A number before the name is points, and one after it is points or a rank."""
    if typed["points"]:
        return remedy.point_for_point and bool(names.same(typed["name"], [remedy.name])) and not typed["number"]
    return not typed["number"] or remedy.point_for_point or remedy.has_ranks


def _users(game: Game, typed: str | None) -> list[Character] | None:
    """Whose remedies count. None stands for the GM, who has them all."""
    playing = {character.name: character for character in game.cast.in_play()}
    if not typed:
        return list(playing.values())
    found = names.same(typed, playing)
    if not found and typed.lower() in _THE_GM:
        return None
    return [playing[name] for name in found or names.begun(typed, playing)]


def _meant(typed: str, shelf: Shelf, users: list[Character] | None, row: Row) -> list[Remedy]:
    """A whole name comes before a start, what is not used up before what is, and the patient's before others'."""
    if users is None:
        circles = [[number for number, remedy in shelf.items() if not remedy.retired]]
    else:
        standing = [user for user in users if user.status == "alive"]
        own = [user for user in standing if user is row.character]
        circles = [_held(own), _held(standing), _in_pack(row), _held(users, even_if_used_up=True)]
    for matching in (names.same, names.begun):
        for circle in circles:
            by_name = {shelf[number].name: shelf[number] for number in circle if number in shelf}
            found = matching(typed, by_name)
            if found:
                return [by_name[name] for name in found]
    for circle in circles:
        drinks = healing_drinks(typed, [shelf[number] for number in dict.fromkeys(circle) if number in shelf])
        if drinks:
            return drinks
    return []


def healing_drinks(typed: str, remedies: Iterable[Remedy]) -> list[Remedy]:
    """People say "potion" for whatever is swallowed and heals, though it be called a draught."""
    if not _A_POTION.fullmatch(typed):
        return []
    return [remedy for remedy in remedies if remedy.swallowed and remedy.restores]


def _check_nobody_lacks_it(typed: re.Match[str], shelf: Shelf, users: list[Character], row: Row) -> None:
    """Says so if the line names a remedy of the library that nobody in question holds."""
    unheld = _meant(typed["name"], shelf, None, row)
    if not unheld:
        return
    what = listed((remedy.name for remedy in unheld[:MOST_NAMED]), "or")
    who = "Nobody has"
    if typed["user"] and users:
        who = f"{users[0].name} doesn't have"
    if len(unheld) == 1:
        raise invalid(f"{who} {what}. To apply it at no cost, add “by GM”.")
    raise invalid(f"{who} {what}. To apply one at no cost, type “{unheld[0].name.lower()} by GM”.")


def _in_pack(row: Row) -> list[int]:
    """What a patient who can't act carries, and another could give them."""
    found = []
    for held in row.character.remedies:
        if holdings.in_pack(row.game, row.character, Treatment("use_remedy", power=held.remedy)):
            found.append(held.remedy)
    return found


def _held(users: list[Character], even_if_used_up: bool = False) -> list[int]:
    found = []
    for user in users:
        for held in user.remedies:
            if even_if_used_up or not held.stock or stocks.left(user, held.stock):
                found.append(held.remedy)
    return found


def _by_whom(fields: dict[str, Any], users: list[Character], row: Row) -> Visit:
    """The patient if they can, or else the only one who can. If nobody can, whoever's refusal says most."""
    patient = row.character
    number = row.game.remedy_number(fields["remedy"])
    holders = [user for user in users if number in _held([user], even_if_used_up=True)]
    visits = [_visit(fields, holder, row) for holder in holders]
    able = [visit for visit in visits if not treatments.refusal(visit)]
    for visit in able:
        if visit.healer is patient:
            return visit
    if len(able) > 1:
        choices = names.which([visit.healer.name for visit in able])
        raise invalid(f"{fields['remedy']}. {choices} Add “by {able[0].healer.name}”.")
    if able:
        return able[0]

    if number in _in_pack(row):
        for ally in users:
            visit = _visit(fields, ally, row)
            if (not ally.npc or len(users) == 1) and not treatments.refusal(visit):
                return visit
        visits = visits or [_visit(fields, user, row) for user in users]
    if fields.get("rank") and not any(holdings.of(visit.healer, visit.treatment) for visit in visits):
        raise _no_such_rank(fields, row.game)
    if holders == [patient] and patient.status != "alive":
        raise invalid(f"{patient.name} is {patient.status}, and nobody else can use their {fields['remedy']}.")
    return min(visits, key=lambda visit: visit.healer.status != "alive")


def _no_such_rank(fields: dict[str, Any], game: Game) -> Refusal:
    rank = fields["rank"]
    return invalid(f"Nobody has {fields['remedy']} at {game.rules.sheet.spell_rank} {rank}. For points, type +{rank}.")


def _visit(fields: dict[str, Any], user: Character | None, row: Row) -> Visit:
    command = commands.parse(fields | {"patients": row.names, "healer": user and user.name})
    assert isinstance(command, HealersCommand)
    return command.visit(row.game)


def _says(use: RemedyUse) -> str:
    """Such as "Kyra's Heal, rank 3: heals 3d8+24. 4 left"."""
    visit, remedy = use.visit, use.remedy
    rules = visit.game.rules
    title = remedy.name
    if not visit.treatment.by_the_gm:
        title = f"{use.owner.name}'s {title}"
    if use.owner is not visit.healer:
        title += f", given by {visit.healer.name}"
    if remedy.has_ranks:
        title += f", {rules.sheet.spell_rank} {visit.action.rank(visit)}"

    healing = ""
    change = visit.action.change(visit, visit.patient, "success")
    if change:
        healing = str(change.amount)
    sentences = [f"{title}: {remedy_words.does(remedy, rules, healing)}"]
    if remedy.takes and not visit.treatment.by_the_gm:
        sentences.append(f"It takes {remedy.takes}")
    if use.uses_left is not None:
        sentences.append(f"{use.uses_left:,} left")
    return ". ".join(sentences)
