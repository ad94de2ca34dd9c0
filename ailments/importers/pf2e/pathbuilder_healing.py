"""What a Pathbuilder character can heal with. The export has no current counts, so all are full."""

import re

from ..healing import Uses
from ..nodes import Node
from ..text import slug
from . import spells
from .spells import SPELLS, Spells

# The slug of “Scroll of Heal (Rank 2)”.
HOLDS_A_SPELL = re.compile(r"(?P<kind>scroll|wand)-of-(?P<spell>[a-z-]+?)-(?:rank-|level-)?(?P<rank>\d\d?)(?:\D|$)")
MOST_FONT_SLOTS = 20
SIGNATURE_SPELLS = "Pathbuilder doesn't say which spells are signature spells. Give their other ranks on the sheet."


def read_healing(build: Node, feats: set[str]) -> Spells:
    found = Spells(healing_hands="healing-hands" in feats)
    specials = {slug(name) for name in build["specials"].texts}
    for caster in build["spellcasters"]:
        _add_caster(found, caster, specials)
    _add_focus(found, build)
    if "healing-font" in specials and spells.FONT not in found.stocks:
        found.unread.append("Healing Font (the export has no slots for it)")
    for thing in build["equipment"]:
        count = thing.at(1).whole
        _add_thing(found, thing.at(0).name, 1 if count is None else count)
    return found


def _listed(lists: Node) -> list[tuple[int, str]]:
    """The rank and name of each spell. A name may have a remark after it, in brackets."""
    listed = []
    for of_a_rank in lists:
        rank = of_a_rank["spellLevel"].whole or 0
        listed += [(rank, spell.name.partition(" (")[0]) for spell in of_a_rank["list"] if spell.name]
    return listed


def _slots(caster: Node) -> dict[int, int]:
    return {rank: slots.whole or 0 for rank, slots in enumerate(caster["perDay"]) if rank in spells.RANKS}


def _is_spontaneous(caster: Node) -> bool:
    return caster["spellcastingType"].text == "spontaneous"


def _ready_spells(caster: Node, specials: set[str]) -> list[tuple[int, str]]:
    """Older exports have no list of what is prepared, and many players leave it empty. All that is known stands in."""
    prepared = _listed(caster["prepared"])
    if prepared and not _is_spontaneous(caster):
        return prepared
    ready = _listed(caster["spells"])
    if not ready and spells.is_font(caster["name"].name) and "healing-font" in specials:
        for rank, count in _slots(caster).items():
            ready += [(rank, "Heal")] * min(count, MOST_FONT_SLOTS)
    return ready


def _add_caster(found: Spells, caster: Node, specials: set[str]) -> None:
    title = caster["name"].name
    slots = _slots(caster)
    found.unprepared += [name for _, name in _listed(caster["spells"]) if slug(name) in SPELLS]
    for rank, name in _ready_spells(caster, specials):
        spell = slug(name)
        if spell not in SPELLS:
            if spells.sounds_like_healing(name):
                found.unread.append(name)
        elif spell == "stabilize":
            found.add_cantrip(spell)
        elif spell == "lay-on-hands":
            continue  # with the focus spells
        elif caster["innate"]:
            found.add_limited(spell, rank, f"{name} (innate)", Uses(1, 1, "long_rest"))
        elif not _is_spontaneous(caster):
            found.add_prepared(spell, max(rank, 1), title)
        elif slots.get(rank):
            found.add_spontaneous(spell, rank, slots[rank], slots[rank], title)
            if any(special.startswith("signature-spell") for special in specials):
                found.remarks.append(SIGNATURE_SPELLS)
        else:
            found.unread.append(f"{name} (no slot of rank {rank})")


def _add_focus(found: Spells, build: Node) -> None:
    names = []
    for tradition in build["focus"]:
        for pool in tradition:
            names += pool["focusspells"].texts + pool["focuscantrips"].texts
    found.unread += [name for name in names if slug(name) not in SPELLS and spells.sounds_like_healing(name)]

    # Older exports keep focus spells with a caster, and the points with it or with `focus`.
    points_of_casters = 0
    for caster in build["spellcasters"]:
        names += [name for _, name in _listed(caster["spells"])]
        points_of_casters += caster["focusPoints"].whole or 0
    if "lay-on-hands" in map(slug, names):
        points = max(1, points_of_casters, build["focuspoints"].whole or 0, build["focus.focuspoints"].whole or 0)
        found.add_focus("lay-on-hands", spells.highest_rank(build["level"].number()), points, points)


def _add_thing(found: Spells, name: str, count: int) -> None:
    thing = spells.thing_named(name)
    holder = HOLDS_A_SPELL.match(slug(name))
    if thing:
        found.add_thing(thing, count)
    elif holder and holder["spell"] in SPELLS and count > 0:
        refills = "long_rest" if holder["kind"] == "wand" else None
        found.add_limited(holder["spell"], int(holder["rank"]), name, Uses(count, count, refills))
    elif spells.sounds_like_healing(name):
        found.unread.append(name)
