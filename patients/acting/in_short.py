"""What a command did, in a toast's worth of words."""

from patients.wording import words
from patients.wording.sentences import sentence
from patients.wording.summary import AS_SCHEDULED, IN_ALL, summary
from rules.events import Event, Treated
from rules.game import Game
from rules.values.fields import listed

FEW_EVENTS = 4
ROOM = 240  # characters, before the names of those for whom there was none
MOST_NAMED = 8
MOST_READ = 200  # events: an outbreak has a hundred thousand

Told = tuple[str, list[str]]  # a sentence, and the names of those whom it is about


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

    left_out = lines[len(said) :]
    others = []
    for _, names in left_out:
        others += [name for name in names if name not in named]
    if others:
        said.append(f"Also {_a_few_of(list(dict.fromkeys(others)))}: see the journal.")
    elif left_out:
        said.append("More is in the journal.")
    return " ".join(said)


def _a_few_of(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[:MOST_NAMED], words.count(len(names) - MOST_NAMED, "other")]
    return listed(names)


def _lines(game: Game) -> list[Told]:
    """A long advance is told by its summary, since its first events say little."""
    events = game.events[:MOST_READ]
    summed_up = summary(game) if len(game.events) > FEW_EVENTS else []
    if not summed_up:
        return [_told(event) for event in events]
    lines: list[Told] = []
    for name, line in summed_up:
        if name == IN_ALL:
            lines.insert(0, (f"{name}: {line}.", []))
        elif name == AS_SCHEDULED:
            lines.append((f"{name}: {line}.", []))
        else:
            lines.append((f"{name}: {line}.", [name]))
    # A summary only counts treatments, and the GM wants to hear how a single one went.
    treatments = [event for event in events if isinstance(event, Treated) and event.roll]
    if len(treatments) == 1:
        lines.insert(0, _told(treatments[0]))
    return lines


def _told(event: Event) -> Told:
    return sentence(event), [tag.name for tag in event.people()]
