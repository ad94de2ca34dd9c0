"""What the dashboard says of one character, or of one crowd."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Q
from django.utils.safestring import SafeString, mark_safe

from patients import models
from patients.engine import sql
from patients.page_parts.fragments import html, url, values
from patients.table.labels import Chip, chips
from patients.wording import words
from rules.clock import turns
from rules.game import Game
from rules.state import Character

__all__ = ["Button", "Chip", "Crowd", "Row", "about", "chips", "crowds", "render", "row"]

TONES = {"well": "good", "sick": "ailment", "recovered": "info", "cured": "good", "dead": ""}
# A row's standing doesn't tell the cured apart, but its past cases do. No text of a user's has bare quotes in it.
_WAS_CURED = '"how":"cured"'
CURED = Q(standing="recovered", details__contains=_WAS_CURED)
_TALLIES = (
    "SELECT crowd, standing, COUNT(*), COUNT(*) FILTER (WHERE standing = 'recovered' AND details LIKE %s),"
    f" MIN(next_due) FROM {sql.table(models.Character)} WHERE campaign_id = %s AND crowd > '' GROUP BY crowd, standing"
)


class Button(NamedTuple):
    text: str
    values: str
    title: str = ""
    quiet: bool = False


class Row(NamedTuple):
    number: int
    name: str
    about: str
    state: str
    health: int
    maximum: int
    wounds: int
    ailments: int
    chips: tuple[Chip, ...]
    buttons: tuple[Button, ...]
    dialog_url: str
    adjust_url: str
    do_url: str


class Crowd(NamedTuple):
    name: str
    link: str
    size: int
    counts: tuple[Chip, ...]
    next_due: int | None


def row(campaign_id: int, game: Game, character: Character) -> Row:
    return Row(
        character.number,
        character.name,
        about(game, character),
        "benched" if character.benched else character.status,
        character.health,
        character.full_health,
        character.wound_damage,
        character.ailment_damage,
        tuple(chips(campaign_id, game, character)),
        tuple(_buttons(game, character)),
        url("character", campaign_id, character.number),
        url("adjust", campaign_id, character.number),
        url("do", campaign_id),
    )


def render(row: Row) -> SafeString:
    """Chips count down with every tick of the clock, so they are rendered apart from the rest, which stays."""
    signs = "".join(html("table/pieces.html#chip", chip) for chip in row.chips)
    return mark_safe(html("table/pieces.html#row", row._replace(chips=())).replace("<!-- chips -->", signs))


def crowds(campaign_id: int) -> list[Crowd]:
    """Counted by the database, so that no member is loaded."""
    tallies = sql.rows(_TALLIES, f"%{_WAS_CURED}%", campaign_id)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    due: dict[str, list[int]] = defaultdict(list)
    for name, standing, count, cured, next_due in tallies:
        counts[name].update({standing: count - cured, "cured": cured})
        due[name] += [] if next_due is None else [next_due]
    return [
        Crowd(
            name,
            f"{url('group', campaign_id)}?{urlencode({'name': name})}",
            sum(counted.values()),
            tuple(Chip(f"{counted[word]:,} {word}", tone) for word, tone in TONES.items() if counted[word]),
            min(due[name], default=None),
        )
        for name, counted in sorted(counts.items())
    ]


def about(game: Game, character: Character) -> str:
    rules, facts = game.rules, ["NPC"] if character.npc else []
    if rules.sheet.knows_medicine(character):
        d20 = rules.checks.has_d20
        facts.append(
            f"Medicine {words.signed(rules.sheet.medicine_bonus(character)) if d20 else character.medicine_ranks}"
        )
    if rules.has("sup") and (character.sup or character.medicine_ranks):
        facts.append(f"{character.sup} SUP")
    if character.own_dice:
        facts.append("own dice")
    return " · ".join(facts)


def _buttons(game: Game, character: Character) -> Iterator[Button]:
    name = character.name
    for action in game.rules.actions.values():
        if (hint := action.follow_up(game, character)) and not action.is_off(game):
            yield Button(
                action.label.removeprefix("The ").capitalize(), values({"do": action.name, "healer": name}), hint
            )
    if character.penalty_offer:
        title = f"Roll {character.penalty_offer} dice against Physical for a wound penalty"
        yield Button("Roll penalty", values({"do": "roll_penalty", "patient": name}), title, quiet=True)
    fight = game.underway.fight
    if not (fight and fight.index_of(character.number) is not None) and turns.has_turn(game, character):
        yield Button("Turn", values({"do": "turn", "character": name}), f"Make {name}'s rolls of this round now")
