"""Tidied text that is no table: whole stat blocks, or ailments in any of the three forms."""

from . import leftovers
from .dnd5e import creature_text as fifth_creatures
from .dnd5e.poisons import read_poisons
from .pf2e import creature_text as pathfinder_creatures
from .pf2e import statblocks
from .pf2e.blocks import find_blocks
from .pool import etherole, etherole_blocks
from .reading import Entry, Reading


def read_prose(text: str) -> Reading:
    """It is empty if the text holds nothing that is known."""
    if pathfinder_creatures.has_creatures(text):
        return pathfinder_creatures.read_creatures(text)
    if fifth_creatures.has_creatures(text):
        creatures, before = fifth_creatures.read_creatures(text)
        reading = Reading(ailments=read_poisons(before)) if "DC" in before else Reading()
        if reading.is_empty:
            reading.notes += leftovers.not_kept([before])
        reading.extend(creatures)
        return reading
    return Reading(ailments=_staged_and_pool(text) or read_poisons(text))


def _staged_and_pool(text: str) -> list[Entry]:
    """Text may hold both Pathfinder's and Etherole's blocks. Each parser gets only its own."""
    if not etherole_blocks.has_blocks(text):
        return statblocks.read_blocks(text)
    staged_parts, pool_parts = [], []
    start = 0
    for block in find_blocks(text):
        cut = start + etherole_blocks.end_of_blocks(text[start : block.end])
        pool_parts.append(text[start:cut].strip())
        staged_parts.append(text[cut : block.end].strip())
        start = block.end
    pool_parts.append(text[start:].strip())
    pool = etherole.read_blocks("\n\n".join(filter(None, pool_parts)))
    if not pool:
        return statblocks.read_blocks(text)
    return statblocks.read_blocks("\n\n".join(staged_parts)) + pool
