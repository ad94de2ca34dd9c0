"""One campaign's rows, for the length of one command: loads a Game, and saves what changed in it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from campaigns.models import Campaign
from patients.engine import character_rows, documents, library_rows
from patients.engine.changes import Changes, difference
from patients.engine.documents import Document
from patients.engine.reserve import StoredReserve
from rules.cast import Cast
from rules.dice.source import DiceSource
from rules.game import Game
from rules.library import as_fields
from rules.rule_sets import RULE_SETS
from rules.settings import Settings
from rules.state import Character
from rules.values.validation import validate


class Store:
    def __init__(self, campaign: Campaign, *, for_writing: bool = False) -> None:
        self.campaign = campaign
        self._for_writing = for_writing
        reserve = StoredReserve(campaign.pk, for_writing)
        self._as_loaded = reserve.as_loaded
        library = library_rows.read(campaign.pk)
        self._shelves: dict[str, dict[int, Any]] = {name: dict(getattr(library, name)) for name in library_rows.SHELVES}
        self.game = Game(
            RULE_SETS[campaign.rules],
            DiceSource(campaign.seed, campaign.dice_position),
            settings_of(campaign),
            Cast(reserve.at_hand(), reserve),
            library,
            campaign.time,
            campaign.next_number,
            documents.underway(campaign.underway),
        )

    def save(self) -> Changes:
        """Writes the library and the characters, and sets the campaign's fields, which the caller then writes."""
        assert self._for_writing
        campaign, game = self.campaign, self.game
        now: Document = {"time": game.time, "dice_position": game.dice.position, "settings": campaign.settings}
        if game.settings is not settings_of(campaign):
            now["settings"] = game.settings.model_dump(mode="json", exclude_defaults=True)
        going_on = msgspec.json.decode(documents.dump(game.underway))
        now["underway"] = {name: value for name, value in going_on.items() if value}
        changes = Changes(difference({name: getattr(campaign, name) for name in now}, now))
        for name, value in (now | {"next_number": game.next_number}).items():
            setattr(campaign, name, value)
        for shelf in library_rows.SHELVES:
            self._save_shelf(shelf, changes)
        self._save_characters(changes)
        return changes

    def _save_shelf(self, shelf: str, changes: Changes) -> None:
        before, after, pairs = self._shelves[shelf], getattr(self.game.library, shelf), getattr(changes, shelf)
        for number in before.keys() | after.keys():
            old = before.get(number)
            new = after.get(number)
            # Entries are immutable, so one that was edited is another object.
            if old is not new:
                pairs[number] = (old and as_fields(old), new and as_fields(new))
        library_rows.write(self.campaign.pk, shelf, {number: new for number, (_, new) in pairs.items()})

    def _save_characters(self, changes: Changes) -> None:
        at_hand = self.game.cast.at_hand
        removed = self._as_loaded.keys() - at_hand.keys()
        for number in removed:
            changes.note(number, msgspec.Raw(self._as_loaded.pop(number)), None)
        character_rows.delete(self.campaign.pk, removed)
        character_rows.write(self.campaign.pk, self._changed(changes))

    def _changed(self, changes: Changes) -> Iterator[tuple[Character, Document, Document | None]]:
        """One at a time, since the documents of a whole crowd would take more memory than the crowd."""
        for number, character in self.game.cast.at_hand.items():
            before, after = self._as_loaded.get(number), documents.snapshot(character)
            if before != after:
                document = msgspec.json.decode(after)
                if before:
                    old, new = difference(msgspec.json.decode(before), document)
                else:
                    old, new = (None, document)
                changes.note(number, old, new)
                self._as_loaded[number] = b""  # of no more use
                yield character, document, old


def settings_of(campaign: Campaign) -> Settings:
    return _settings(documents.dump(campaign.settings))


@lru_cache(maxsize=1024)
def _settings(stored: bytes) -> Settings:
    return validate(Settings, msgspec.json.decode(stored))
