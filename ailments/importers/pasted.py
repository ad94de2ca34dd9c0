"""Text that may hold both Pathfinder's and Etherole's blocks. Each parser gets only its own."""

from . import etherole, statblocks
from .etherole_blocks import end_of_blocks, has_blocks
from .reading import Entry


def read_blocks(text: str) -> list[Entry]:
    if not has_blocks(text):
        return statblocks.read_blocks(text)
    staged, pool, start = [], [], 0
    for end in statblocks.ends(text):
        cut = start + end_of_blocks(text[start:end])
        pool.append(text[start:cut].strip())
        staged.append(text[cut:end].strip())
        start = end
    if pooled := etherole.read_blocks("\n\n".join(filter(None, [*pool, text[start:].strip()]))):
        return statblocks.read_blocks("\n\n".join(staged)) + pooled
    return statblocks.read_blocks(text)
