"""Finding entries by the words that they hold."""

from ailments.library import stat_blocks
from ailments.library.layouts import layout_of
from rules.library import BaseAilment, mysteries
from rules.library.catalogue import Entries, LibraryEntry
from rules.rule_set import RuleSet
from rules.values.names import name_key

LONGEST_QUERY = 200


def matching(held: Entries, query: str, rules: RuleSet) -> Entries:
    """The entries that hold every word of the query, in the order of their names."""
    wanted = name_key(query[:LONGEST_QUERY]).split()
    found = []
    for number, entry in held.items():
        if not wanted or _holds(entry, wanted, rules):
            found.append((name_key(entry.name), number))
    return {number: held[number] for _, number in sorted(found)}


def ready_mysteries(query: str) -> dict[str, mysteries.Mystery]:
    """By key, the ready mysteries that a search finds, though they may not be in the library yet."""
    wanted = name_key(query[:LONGEST_QUERY]).split()
    found = {}
    for key, mystery in mysteries.ready().items():
        text = name_key(f"ready mystery mysteries plague {mystery.title} {mystery.pitch} {mystery.disease['name']}")
        if wanted and all(word in text for word in wanted):
            found[key] = mystery
    return found


def _holds(entry: LibraryEntry, wanted: list[str], rules: RuleSet) -> bool:
    words = [entry.name, entry.description, layout_of(entry).name, stat_blocks.kind_of(entry)]
    if isinstance(entry, BaseAilment):
        words += entry.search_words
    else:
        words.append(stat_blocks.gist(entry, rules))
    text = name_key(" ".join(words))
    return all(word in text for word in wanted)
