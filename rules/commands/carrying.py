"""Carrying entries from one campaign's library to another's: which are the GM's own, and which fit the other game."""

from collections.abc import Iterable

from rules.commands.importing import Import
from rules.dice.source import DiceSource
from rules.game import Game
from rules.library import catalogue
from rules.library.catalogue import Entries, Key, LibraryEntry
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.starter import new_game
from rules.values.fields import listed
from rules.values.validation import validate

_MOST_NAMED = 3  # of the entries that are left behind


def starting_entries(rules: RuleSet) -> dict[Key, LibraryEntry]:
    """What a new campaign's library holds."""
    library = new_game(rules, "").library
    return catalogue.by_key(catalogue.entries_of(library, rules.starter.remedies).values())


def own_entries(held: Entries, rules: RuleSet) -> Entries:
    """The entries of a library that its GM added or changed."""
    starters = starting_entries(rules)
    return {number: entry for number, entry in held.items() if entry != starters.get(catalogue.key_of(entry))}


class Carrier:
    """Takes entries from a library of one rule set to a library that may be of another."""

    def __init__(self, source: Entries, source_rules: RuleSet, target: Game) -> None:
        self.source_rules = source_rules
        self.target_rules = target.rules
        self.in_target = catalogue.by_key(catalogue.entries_of(target.library, target.rules.starter.remedies).values())
        in_source = catalogue.by_key(source.values())
        self._lacking = {key: entry for key, entry in in_source.items() if key not in self.in_target}
        self._nameable = self._lacking | self.in_target

    def command(self, chosen: Iterable[LibraryEntry]) -> dict[str, object]:
        """The command that adds them. An ailment that they name comes too, unless the target has one of that name."""
        return {"do": "import", **catalogue.by_shelf(catalogue.with_what_they_name(chosen, self._lacking))}

    def sort_out(self, entries: Iterable[LibraryEntry]) -> tuple[list[LibraryEntry], str]:
        """Those that the target's rules take, and a sentence on any that they don't."""
        fitting = []
        refused = []
        for entry in entries:
            reason = self.why_not(entry)
            if not reason:
                fitting.append(entry)
            elif not entry.retired:
                refused.append(f"{entry.name} ({reason.rstrip('.')})")
        if not refused:
            return fitting, ""
        if len(refused) > _MOST_NAMED:
            refused[_MOST_NAMED:] = [f"{len(refused) - _MOST_NAMED:,} more"]
        return fitting, f"Left behind: {listed(refused)}."

    def why_not(self, entry: LibraryEntry) -> str:
        """Why the target's rules would refuse an entry, or "" if they would take it."""
        if self.source_rules is self.target_rules:
            return ""
        # Played on an empty game, so that the reason is the rules' own.
        named = catalogue.with_what_they_name([entry], self._nameable)
        try:
            validate(Import, {"do": "import", **catalogue.by_shelf(named)}).run(Game(self.target_rules, DiceSource("")))
        except Refusal as refusal:
            return refusal.message.removeprefix(f"{entry.name}: ")
        return ""
