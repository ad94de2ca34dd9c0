"""What a Pathbuilder character can heal with. The export has no current counts, so all are full."""

import re
from collections.abc import Iterator

from . import spells
from .healing import Uses
from .nodes import Node
from .spells import SPELLS, Spells
from .text import slug

HOLDS_A_SPELL = re.compile(r"(?P<kind>scroll|wand)-of-(?P<spell>[a-z-]+?)-(?:rank-|level-)?(?P<rank>\d\d?)(?:\D|$)")


def read_healing(build: Node, feats: set[str]) -> Spells:
    found = Spells(healing_hands="healing-hands" in feats)
    specials = {slug(name) for name in build["specials"].texts}
    for caster in build["spellcasters"]:
        _add_caster(found, caster, specials)
    _add_focus(found, build)
    if "healing-font" in specials and spells.FONT not in found.stocks:
        found.unread.append("Healing Font (the export has no slots for it)")
    for thing in build["equipment"]:
        name, count = [*thing, Node(None), Node(None)][:2]
        _add_thing(found, name.name, 1 if count.whole is None else count.whole)
    return found


def _listed(lists: Node) -> Iterator[tuple[int, str]]:
    """A name may have a remark after it, in brackets."""
    names = ((one["spellLevel"].whole or 0, name.name) for one in lists for name in one["list"])
    return ((rank, name.partition(" (")[0]) for rank, name in names if name)


def _add_caster(found: Spells, caster: Node, specials: set[str]) -> None:
    title = caster["name"].name
    per_day = {rank: slots.whole or 0 for rank, slots in enumerate(caster["perDay"]) if rank in spells.RANKS}
    spontaneous = caster["spellcastingType"].text == "spontaneous"
    # Older exports have no list of what is prepared, and many players leave it empty.
    known, prepared = list(_listed(caster["spells"])), list(_listed(caster["prepared"]))
    listed = prepared if prepared and not spontaneous else known
    if spells.is_font(title) and not listed and "healing-font" in specials:
        listed = [(rank, "Heal") for rank, slots in per_day.items() for _ in range(min(slots, 20))]
    found.unprepared += [name for _, name in known if slug(name) in SPELLS]
    for rank, name in listed:
        spell = slug(name)
        if spell not in SPELLS:
            found.unread += [name] if spells.sounds_like_healing(name) else []
        elif spell == "stabilize":
            found.add_cantrip(spell)
        elif spell == "lay-on-hands":
            continue  # with the focus spells
        elif caster["innate"]:
            found.add_limited(spell, rank, f"{name} (innate)", Uses(1, 1, "long_rest"))
        elif not spontaneous:
            found.add_prepared(spell, max(rank, 1), title)
        elif slots := per_day.get(rank):
            found.add_spontaneous(spell, rank, slots, slots, title)
            if any(special.startswith("signature-spell") for special in specials):
                found.remarks.append(
                    "Pathbuilder doesn't say which spells are signature spells. Give their other ranks on the sheet."
                )
        else:
            found.unread.append(f"{name} (no slot of rank {rank})")


def _add_focus(found: Spells, build: Node) -> None:
    """Older exports keep focus spells with a caster, and the points with it or with `focus`."""
    pools = [pool for tradition in build["focus"] for pool in tradition]
    names = [name for pool in pools for name in (*pool["focusspells"].texts, *pool["focuscantrips"].texts)]
    found.unread += [name for name in names if slug(name) not in SPELLS and spells.sounds_like_healing(name)]
    names += [name for caster in build["spellcasters"] for _, name in _listed(caster["spells"])]
    of_casters = sum(one["focusPoints"].whole or 0 for one in build["spellcasters"])
    if "lay-on-hands" in map(slug, names):
        points = max(1, of_casters, build["focuspoints"].whole or 0, build["focus.focuspoints"].whole or 0)
        found.add_focus("lay-on-hands", spells.highest_rank(build["level"].number()), points, points)


def _add_thing(found: Spells, name: str, count: int) -> None:
    holder = HOLDS_A_SPELL.match(slug(name))
    if thing := spells.thing_named(name):
        found.add_thing(thing, count)
    elif holder and holder["spell"] in SPELLS and count > 0:
        refills = "long_rest" if holder["kind"] == "wand" else None
        found.add_limited(holder["spell"], int(holder["rank"]), name, Uses(count, count, refills))
    elif spells.sounds_like_healing(name):
        found.unread.append(name)
