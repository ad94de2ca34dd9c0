"""What the table says of one character, or of one crowd."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, Min, Q
from django.utils.safestring import SafeString

from patients import models
from patients.page_parts.fragments import url, values
from patients.page_parts.pieces import piece
from patients.portraits.faces import Face, gms_face
from patients.table.labels import Chip, chips
from patients.wording import words
from rules.clock import turns
from rules.game import Game
from rules.odds.hindsight import FEWEST_CASES
from rules.state import Character

TONES = {"well": "good", "sick": "ailment", "recovered": "info", "cured": "good", "dead": ""}
# A row's standing doesn't tell the cured apart, but its past cases do. No text of a user's has bare quotes in it.
CURED = Q(standing="recovered", details__contains='"how":"cured"')
DIED_ILL = Q(standing="dead", details__contains='"how":"died"')

Portraits = dict[int, str]  # as `portraits.keeping.versions` gives them


class Button(NamedTuple):
    text: str
    values: str  # the `hx-vals` of its command
    title: str = ""
    quiet: bool = False


class Row(NamedTuple):
    number: int
    name: str
    face: Face | None  # foes have none
    about: str
    state: str
    health: int
    maximum: int
    wounds: int
    ailments: int
    chips: tuple[Chip, ...]
    buttons: tuple[Button, ...]
    needs_care: bool
    dialog_url: str
    adjust_url: str
    do_url: str


class Crowd(NamedTuple):
    name: str
    link: str
    size: int
    counts: tuple[Chip, ...]
    next_due: int | None


def row(campaign_id: int, game: Game, character: Character, portraits: Portraits | None = None) -> Row:
    labels = tuple(chips(campaign_id, game, character))
    is_ailing = character.health < character.full_health or any(chip.is_suffered for chip in labels)
    return Row(
        number=character.number,
        name=character.name,
        face=None if character.foe else gms_face(campaign_id, character, portraits or {}),
        about=about(game, character),
        state="benched" if character.benched else character.status,
        health=character.health,
        maximum=character.full_health,
        wounds=character.wound_damage,
        ailments=character.ailment_damage,
        chips=labels,
        buttons=tuple(_buttons(game, character)),
        needs_care=is_ailing and not character.dead and not character.foe,
        dialog_url=url("character", campaign_id, character.number),
        adjust_url=url("adjust", campaign_id, character.number),
        do_url=url("do", campaign_id),
    )


def render(row: Row) -> SafeString:
    """As an item of a list."""
    return piece("table/rows.html#item", row)


def crowds(campaign_id: int) -> list[Crowd]:
    """Counted by the database, so that no member is loaded."""
    members = models.Character.objects.filter(campaign_id=campaign_id, crowd__gt="")
    tallies = members.values_list("crowd", "standing").annotate(
        count=Count("*"), cured=Count("id", filter=CURED), first_due=Min("next_due")
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    dues: dict[str, list[int]] = defaultdict(list)
    for name, standing, count, cured, first_due in tallies:
        counts[name][standing] += count - cured
        counts[name]["cured"] += cured
        if first_due is not None:
            dues[name].append(first_due)
    return [_crowd(campaign_id, name, counts[name], dues[name]) for name in sorted(counts)]


def about(game: Game, character: Character) -> str:
    """The small line under a name."""
    if character.foe:
        return ""
    rules = game.rules
    facts = []
    if character.npc:
        facts.append("NPC")
    if rules.sheet.knows_medicine(character):
        if rules.checks.has_d20:
            facts.append(f"Medicine {words.signed(rules.sheet.medicine_bonus(character))}")
        else:
            facts.append(f"Medicine {character.medicine_ranks}")
    if rules.has("sup") and (character.sup or character.medicine_ranks) and not _shares_sup(game, character):
        facts.append(f"{character.sup} SUP")
    if character.own_dice:
        facts.append("own dice")
    return " · ".join(facts)


def party_sup(game: Game) -> int | None:
    """The stock that the heroes share, if they do."""
    shares = [hero.sup for hero in game.cast.party() if _shares_sup(game, hero)]
    if not shares:
        return None
    return sum(shares)


def _shares_sup(game: Game, character: Character) -> bool:
    return game.rules.has("sup") and game.settings.shared_sup and not character.npc and not character.benched


def _crowd(campaign_id: int, name: str, counts: Counter[str], dues: list[int]) -> Crowd:
    link = f"{url('group', campaign_id)}?{urlencode({'name': name})}"
    labels = [Chip(f"{counts[word]:,} {word}", tone) for word, tone in TONES.items() if counts[word]]
    if _has_outlived_an_outbreak(campaign_id, name, counts):
        labels.append(Chip("Outbreak over: see the account", "good", "book", link=link))
    return Crowd(name, link, counts.total(), tuple(labels), min(dues, default=None))


def _has_outlived_an_outbreak(campaign_id: int, name: str, counts: Counter[str]) -> bool:
    """Whether enough of a crowd have been ill for a closing account, and none is ill or stays exposed."""
    survivors = counts["recovered"] + counts["cured"]
    if counts["sick"] or survivors + counts["dead"] < FEWEST_CASES:
        return False
    members = models.Character.objects.filter(campaign_id=campaign_id, crowd=name)
    if survivors < FEWEST_CASES and survivors + members.filter(DIED_ILL)[:FEWEST_CASES].count() < FEWEST_CASES:
        return False
    return not models.Exposure.objects.filter(character__in=members).exists()


def _buttons(game: Game, character: Character) -> Iterator[Button]:
    """What only this character can do just now."""
    if character.foe:
        return
    name = character.name
    for action in game.rules.actions.values():
        hint = action.follow_up(game, character)
        if hint and not action.is_off(game):
            label = action.label.removeprefix("The ").capitalize()
            yield Button(label, values({"do": action.name, "healer": name}), hint)

    fight = game.underway.fight
    is_in_the_order = fight and fight.index_of(character.number) is not None
    if not is_in_the_order and turns.has_turn(game, character):
        hint = f"Give {name} their turn: the rolls due next round are made now"
        yield Button("Roll now", values({"do": "turn", "character": name}), hint, quiet=True)
