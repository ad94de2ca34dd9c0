"""The Sheet tab: a character's numbers, their body, and all that is going on with them."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from campaigns.models import Campaign
from patients.character.harm_forms import TABS
from patients.page_parts.figure import marks_of
from patients.page_parts.fragments import url, values
from patients.table import labels
from patients.wording import words
from patients.wording.findings import worded
from rules.body import supplies
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.state import Character
from rules.values.fields import KITS, thing_key

_GLUE = "\N{NO-BREAK SPACE}"
_POOLS = ("physical", "mental", "social")


class Ending(NamedTuple):
    label: str
    command: str


def context(campaign: Campaign, game: Game, character: Character) -> dict[str, Any]:
    forms = []
    for name, form in TABS.items():
        if form.offered(game.rules) and not character.dead:
            query = urlencode({"tab": name, "patients": character.name})
            forms.append((form.tab, f"{url('selection', campaign.pk)}?{query}"))
    return {
        "facts": [(label, said) for label, said in _facts(game, character) if said],
        "marks": marks_of(game, character),
        "endings": list(_endings(game, character)),
        "harm_forms": forms,
        "findings": [worded(finding) for finding in character.findings],
    }


def _facts(game: Game, character: Character) -> Iterator[tuple[str, str]]:
    """What the rule set reads from the sheet, in short."""
    sheet = game.rules.sheet
    if not character.foe:
        yield "Medicine", _medicine(game, character)
    if "sup" in sheet and not character.foe:
        is_shared = game.settings.shared_sup and not character.npc
        yield "The party's SUP" if is_shared else "SUP", str(supplies.stock(game, character))
    saves = [f"{save.capitalize()}{_GLUE}{words.signed(sheet.save_bonus(character, save))}" for save in sheet.saves]
    yield "Saves", ", ".join(saves)
    yield (
        "Pools",
        ", ".join(f"{pool.capitalize()}{_GLUE}{getattr(character, pool)}" for pool in _POOLS if pool in sheet),
    )
    yield "Carries", ", ".join(KITS.get(thing_key(thing), thing) for thing in character.equipment)
    yield "Powers", ", ".join(character.powers)
    yield "Feats", ", ".join(sheet.feats[feat] for feat in character.feats if feat in sheet.feats)
    for label, numbers in (("Resists", character.resistances), ("Weak to", character.weaknesses)):
        yield label, ", ".join(f"{name} {number or ''}".strip() for name, number in numbers.items())
    yield "Immune to", ", ".join(character.immunities)
    if character.foe and character.foe.venom is not None:
        yield "Venom", game.library.ailments[character.foe.venom].name


def _medicine(game: Game, character: Character) -> str:
    sheet = game.rules.sheet
    facts = []
    if "medicine_bonus" in sheet:
        facts.append(words.signed(sheet.medicine_bonus(character)))
    if sheet.rank_names:
        facts.append(sheet.rank_names[character.medicine_ranks])
    elif "medicine_ranks" in sheet:
        facts.append(words.count(character.medicine_ranks, "Rank"))
    return ", ".join(facts)


def _endings(game: Game, character: Character) -> Iterator[Ending]:
    """Each thing that is going on with a character, and the command that ends it."""

    def ending(label: str, do: str, **fields: Any) -> Ending:
        return Ending(label, values({"do": do, "patient": character.name, **fields}))

    busy_with = _busy_with(game, character)
    if busy_with:
        yield Ending(busy_with, values({"do": "cancel", "character": character.name}))
    for bleed in character.bleeds:
        yield ending(words.bleed(bleed.type, bleed.damage), "end_bleed", type=bleed.type)
    for case in character.cases:
        name = game.ailment(case).name
        yield ending(name, "end_case", ailment=name)
    for name in dict.fromkeys(game.library.ailments[exposure.ailment].name for exposure in character.exposures):
        yield ending(f"Exposure to {name}", "end_exposure", ailment=name)
    for borne in character.injuries:
        name = game.library.injuries[borne.injury].name
        yield ending(name, "end_injury", injury=name)
    for scar in character.scars:
        yield ending(f"Scar: {scar.text}", "remove_scar", scar=scar.text)
    if not character.dead:
        for name, value in conditions_of(game, character).items():
            yield ending(labels.condition(game, name, value), "set_condition", condition=name, value=0)
    for effect in character.effects:
        if effect.kind != "condition":
            yield ending(words.effect(effect.kind, effect.condition, effect.value), "end_effect", number=effect.number)


def _busy_with(game: Game, character: Character) -> str:
    if character.treatment:
        return game.rules.actions[character.treatment.action].label
    if character.rest:
        return "Resting"
    if character.bedtime is not None:
        return "Waiting to rest"
    return ""
