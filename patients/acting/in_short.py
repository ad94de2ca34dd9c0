"""What a command did, in a toast's worth of words."""

from patients.wording import words
from patients.wording.sentences import sentence
from patients.wording.summary import summary
from rules.game import Game
from rules.values.fields import listed

FEW_EVENTS = 4
ROOM = 240  # characters, before the names of those for whom there was none
MOST_NAMED = 8
MOST_READ = 200  # events: an outbreak has a hundred thousand


def in_short(game: Game) -> str:
    """As much as fits, and then who else it was about."""
    lines = _lines(game)
    said: list[str] = []
    named: set[str] = set()
    for text, names in lines:
        if said and len(" ".join([*said, text])) > ROOM:
            break
        said.append(text)
        named.update(names)
    left = lines[len(said) :]
    if others := list(dict.fromkeys(name for _, names in left for name in names if name not in named)):
        more = [words.count(len(others) - MOST_NAMED, "other")] if len(others) > MOST_NAMED else []
        said.append(f"Also {listed(others[:MOST_NAMED] + more)}: see the journal.")
    elif left:
        said.append("More is in the journal.")
    return " ".join(said)


def _lines(game: Game) -> list[tuple[str, list[str]]]:
    """Each with whom it is about. A long advance is told by its summary, since its first events say little."""
    if len(game.events) > FEW_EVENTS and (lines := summary(game)):
        return [(f"{name}: {line}.", [name]) for name, line in lines]
    return [(sentence(event), [tag.name for tag in event.people()]) for event in game.events[:MOST_READ]]
