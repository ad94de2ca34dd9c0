"""What a command changed, as each field before and after. Undo applies one side, and redo the other."""

import zlib
from dataclasses import dataclass, field
from dataclasses import fields as fields_of
from typing import Any, Literal

import msgspec

from patients.engine import documents, library_rows
from patients.engine.documents import Document
from rules.cast import MOST_ASKED_SINGLY
from rules.game import Game
from rules.settings import Settings
from rules.values import effort
from rules.values.limits import Number
from rules.values.validation import validate

Side = Literal[0, 1]
BEFORE: Side = 0
AFTER: Side = 1
# None stands for a thing that did not exist, and the other side is then the whole of it.
Pair = tuple[Document | None, Document | None]


@dataclass(slots=True)
class Changes:
    campaign: tuple[Document, Document]
    characters: dict[Number, Any] = field(default_factory=dict)  # each a Pair as JSON, in a tenth of the memory
    ailments: dict[Number, Pair] = field(default_factory=dict)
    powers: dict[Number, Pair] = field(default_factory=dict)
    remedies: dict[Number, Pair] = field(default_factory=dict)
    scheduled: dict[Number, Pair] = field(default_factory=dict)
    creatures: dict[Number, Pair] = field(default_factory=dict)
    injuries: dict[Number, Pair] = field(default_factory=dict)
    fights: dict[Number, Pair] = field(default_factory=dict)

    def pack(self) -> bytes:
        """A character at a time, so that a crowd's changes are not in memory twice."""
        names = [part.name for part in fields_of(self) if part.name != "characters"]
        all_but_characters = documents.dump({name: getattr(self, name) for name in names})
        zipper = zlib.compressobj(1)
        # The JSON object is left open, and the characters are written into it by hand.
        packed = [zipper.compress(all_but_characters.removesuffix(b"}") + b',"characters":{')]
        comma = b""
        for number, pair in self.characters.items():
            packed.append(zipper.compress(b'%b"%d":%b' % (comma, number, pair)))
            comma = b","
        return b"".join([*packed, zipper.compress(b"}}"), zipper.flush()])

    @staticmethod
    def unpack(packed: bytes | memoryview) -> "Changes":
        text = zlib.decompress(packed)
        effort.spend(len(text) // documents.BYTES_A_STEP)
        stored = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        campaign = msgspec.json.decode(stored.pop("campaign"))
        characters = msgspec.json.decode(stored.pop("characters"), type=dict[int, msgspec.Raw])
        shelves = {name: msgspec.json.decode(pairs, type=dict[int, Any]) for name, pairs in stored.items()}
        return Changes(campaign, characters, **shelves)

    def note(self, number: int, old: Document | msgspec.Raw | None, new: Document | None) -> None:
        self.characters[number] = msgspec.Raw(documents.dump((old, new)))

    def of(self, number: int) -> Pair:
        return msgspec.json.decode(self.characters[number], type=Pair)

    def apply(self, game: Game, side: Side) -> None:
        """Puts the game on that side of the command. Numbers are never given twice, so `next_number` stays."""
        fields = self.campaign[side]
        game.time = fields.get("time", game.time)
        game.dice.position = fields.get("dice_position", game.dice.position)
        if "settings" in fields:
            game.settings = validate(Settings, fields["settings"])
        if "underway" in fields:
            game.underway = documents.underway(fields["underway"])
        for shelf in library_rows.SHELVES:
            entries = getattr(game.library, shelf)
            for number, pair in getattr(self, shelf).items():
                if pair[side]:
                    entries[number] = library_rows.entry(shelf, pair[side])
                else:
                    del entries[number]
        self._apply_to_cast(game, side)

    def take_in(self, earlier: "Changes") -> None:
        """Both sides gain what `earlier` added to characters, so that neither redo nor undo takes it away."""
        for number in self.characters.keys() & earlier.characters.keys():
            before, after = self.of(number)
            added = earlier.of(number)
            self.note(number, _merged(before, *added), _merged(after, *added))

    def _apply_to_cast(self, game: Game, side: Side) -> None:
        if len(self.characters.keys() - game.cast.at_hand.keys()) > MOST_ASKED_SINGLY:
            game.cast.everyone()  # one query, and not one for each
        for number in self.characters:
            document: Document = {}
            present = game.cast.get(number)
            if present:
                document = documents.document(present)
                game.cast.remove(present)
            fields = self.of(number)[side]
            if fields is not None:
                game.cast.add(documents.character(document | fields))


def difference(before: Document, after: Document) -> tuple[Document, Document]:
    """The fields that differ, with their old values and with their new."""
    names = [name for name, value in after.items() if before[name] != value]
    return {name: before[name] for name in names}, {name: after[name] for name in names}


def _merged(value: Any, old: Any, new: Any) -> Any:
    """`value` with whatever its lists gained from `old` to `new`. Cases and their like are matched by number."""
    if old == new or not (type(value) is type(old) is type(new)):
        return value
    if isinstance(value, dict):
        return {name: _merged(item, old.get(name), new.get(name)) for name, item in value.items()}
    if not isinstance(value, list):
        return value
    olds, news, present = (_by_identity(items) for items in (old, new, value))
    kept = [_merged(item, olds.get(_identity(item)), news.get(_identity(item))) for item in value]
    return kept + [item for identity, item in news.items() if identity not in olds and identity not in present]


def _by_identity(items: list[Any]) -> dict[bytes, Any]:
    return {_identity(item): item for item in items}


def _identity(item: Any) -> bytes:
    if isinstance(item, dict) and "number" in item:
        return documents.dump(item["number"])
    return documents.dump(item)
