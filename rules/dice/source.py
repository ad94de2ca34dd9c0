"""Where faces come from: what people typed, or the campaign's seed and position (D5)."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import shake_128
from random import Random
from typing import Literal

from rules.dice.checks import Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.refusal import Refusal, invalid
from rules.values.limits import Signed, Tally
from rules.values.names import name_key

RollKind = Literal["check", "pool", "amount"]
Asked = Check | Pool | Expression  # what a roll is, for a source that tries each of its outcomes in turn


# No slots: rolls are serialised by the thousand, which is quickest from an instance dictionary.
@dataclass
class Roll:
    """One roll as it fell, and as the journal keeps it."""

    number: int  # its place among the command's rolls
    key: str
    kind: RollKind
    faces: list[Tally]  # empty if only its total or hits were typed
    dice: str
    total: Signed  # for a pool, its hits
    bonus: Signed = 0
    natural: Tally | None = None
    target: Signed | None = None
    result: Result | None = None
    parts: tuple[Modifier, ...] | None = None  # what went into a check's bonus, beyond the sheet


@dataclass(frozen=True, slots=True)
class Whole:
    """One whole roll typed as its total or its hits."""

    total: int | None = None
    natural: int | None = None
    hits: int | None = None


@dataclass(frozen=True, slots=True)
class Thrown:
    """Dice as they fell, kept for when a command runs again. Only a roll of the very same dice takes them."""

    key: str
    dice: str  # such as "2d8"
    faces: tuple[int, ...] = ()
    whole: Whole | None = None  # in place of faces: a check's total, an amount's sum without its bonus, or hits
    asked: bool = False  # it answers a Need, so a secret roll passes it by


@dataclass(frozen=True, slots=True)
class Need:
    """One group of dice that a character rolls for real. An amount's bonus goes with its last group."""

    key: str
    count: int
    sides: int
    roller: int
    kind: RollKind
    time: int
    bonus: int = 0
    target: int | None = None
    keep: Literal["best", "worst", ""] = ""
    case: int | None = None  # the one that a d20 save is against
    about: str = ""  # what it is for, which may name a secret
    flat: bool = False
    place: int = 0  # tells it from an earlier roll of the same dice


class NeedsRoll(Refusal):
    """`needs` are the rolls of one instant that depend on no other. `settled` counts the events before the first."""

    def __init__(self, needs: list[Need], settled: int) -> None:
        who, _, purpose = needs[0].key.rpartition(":")
        super().__init__(
            "needs_roll", f"This waits for real dice: {needs[0].count}d{needs[0].sides} for {who}'s {purpose}."
        )
        self.needs = needs
        self.settled = settled


class DiceSource:
    """Each group of dice takes one position, typed or not, so that typing one roll leaves the others as they were."""

    def __init__(self, seed: str, position: int = 0) -> None:
        self.position = position
        self.rolls: list[Roll] = []
        self.roll_the_rest = False
        self.only_draws = True  # no roll has its outcome given
        self._seed = seed.encode()
        self._typed: dict[str, deque[int | Whole]] = {}
        self._thrown: dict[tuple[str, str], deque[Thrown]] = {}
        self.taken: Counter[str] = Counter()  # how many kept throws each key has used

    def keep(self, thrown: Iterable[Thrown]) -> None:
        """These come after what is typed in, and before the seed."""
        for throw in thrown:
            self._thrown.setdefault((roll_key(throw.key), throw.dice), deque()).append(throw)

    def take(self, key: str, dice: str, *, own: bool) -> Thrown | None:
        """The next kept throw of these dice. `own` says that the roll is a character's to make."""
        if not self._thrown:
            return None
        queue = self._thrown.get((roll_key(key), dice))
        if not queue or (queue[0].asked and not own):
            return None
        self.taken[key] += 1
        return queue.popleft()

    def type_in(self, typed: Mapping[str, Sequence[int | Whole]]) -> None:
        """Takes a command's `dice`. Each key's entries are used in order."""
        self._typed = {}
        self.only_draws = not (typed or self._thrown)
        for key, entries in typed.items():
            self._typed.setdefault(roll_key(key), deque()).extend(entries)

    def whole(self, key: str, asked: Asked, groups: int = 1) -> Whole | None:
        """The next typed entry for this key, if it stands for a whole roll of this many groups of dice."""
        queue = self._typed_for(key)
        if not queue:
            return None
        entry = queue[0]
        if not isinstance(entry, Whole):
            return None
        queue.popleft()
        self.position += groups
        return entry

    def has_whole(self, key: str) -> bool:
        """Whether the next typed entry for this key stands for a whole roll."""
        queue = self._typed_for(key)
        if not queue:
            return False
        return isinstance(queue[0], Whole)

    def typed_faces(self, key: str, count: int, sides: int) -> list[int]:
        """Up to so many of the faces that come next for this key."""
        faces: list[int] = []
        queue = self._typed_for(key)
        while queue and len(faces) < count:
            face = queue[0]
            if isinstance(face, Whole):
                break
            if not 1 <= face <= sides:
                raise invalid(f"{key}: a d{sides} can't show {face}.", "dice")
            faces.append(face)
            queue.popleft()
        return faces

    def draw(self, count: int, sides: int) -> list[int]:
        """Faces from a hash of the seed and the position, so that an undo can return to any point."""
        stream = shake_128(b"%d:%b" % (self.position, self._seed))
        self.position += 1
        if sides > 100:  # eight bytes a die, which leaves no bias worth the name
            words = stream.digest(8 * count)
            return [int.from_bytes(words[at : at + 8]) % sides + 1 for at in range(0, len(words), 8)]
        # A byte a die. Some bytes are skipped, so it reads more until there are enough.
        table, unfair = _byte_faces(sides)
        length = count + 8
        faces = stream.digest(length).translate(table, unfair)
        while len(faces) < count:
            length *= 2
            faces = stream.digest(length).translate(table, unfair)
        return list(faces[:count])

    def draw_hits(self, count: int, chance: float) -> int:
        """How many of these dice hit, in a few steps however many there are.

        Think of each die as a number from 0 to 1 that hits if it is under `chance`. The middle one of them follows a
        beta distribution, and settles half of the dice at once.
        """
        stream = Random(b"%d:%b" % (self.position, self._seed))
        self.position += 1
        hits = 0
        while count:
            half = (count + 1) // 2
            middle = stream.betavariate(half, count + 1 - half)
            if middle < chance:  # it and all below it hit, so those above are left
                hits += half
                count -= half
                chance = (chance - middle) / (1 - middle)
            else:  # it and all above it miss, so those below are left
                count = half - 1
                chance /= middle
        return hits

    def _typed_for(self, key: str) -> deque[int | Whole] | None:
        if not self._typed:  # nearly always, and it spares working out the key
            return None
        return self._typed.get(roll_key(key))


def roll_key(key: str) -> str:
    """What two spellings of WHO:PURPOSE share."""
    who, _, purpose = key.rpartition(":")
    return f"{name_key(who)}:{name_key(purpose)}"


@lru_cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the bytes to skip so that every face is as likely."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
