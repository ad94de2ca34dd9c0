"""How many of a group were well, sick, recovered, cured or dead at any time, and what they showed."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.events import MembersLeft
from rules.past.history import Standing, cured_at, spans
from rules.state import Character, Span

STANDINGS: tuple[Standing, ...] = ("well", "sick", "recovered", "cured", "dead")


def standing(character: Character) -> Standing:
    if character.dead:
        return "dead"
    if character.cases:
        return "sick"
    if not character.past_cases:
        return "well"
    if cured_at(character) is None:
        return "recovered"
    return "cured"


def _moves(standings: list[Span]) -> dict[int, Counter[str]]:
    """For each time at which anyone's standing changed, by how many each count rose or fell."""
    moves: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for span in standings:
        moves[span.since].update(dict.fromkeys(span.words, span.count))
        if span.until is not None:
            moves[span.until].subtract(dict.fromkeys(span.words, span.count))
    return moves


class Census:
    """A group's counts over time. `departures` bring in the past of those who are no longer members."""

    def __init__(self, group: str, members: list[Character], departures: Iterable[MembersLeft] = ()) -> None:
        standings, self._symptoms = spans(members, group)
        for departure in departures:
            standings += departure.standings
            self._symptoms += departure.symptoms
        # A case can kill at once, so the dead count too: when the first of them was not well.
        self.began = min((span.since for span in standings if span.words != ["well"]), default=None)
        moves = _moves(standings)
        self.times = sorted(moves)  # at which a count changed
        self._counts = [dict.fromkeys(STANDINGS, 0)]
        for time in self.times:
            self._counts.append({name: count + moves[time][name] for name, count in self._counts[-1].items()})
        self.standings = list(STANDINGS)  # those worth showing
        if not any(counts["cured"] for counts in self._counts):
            self.standings.remove("cured")
        # Before the group was formed, it is drawn as its first members in good health.
        if self.times:
            self._counts[0]["well"] = sum(self._counts[1].values())

    def at(self, time: int) -> dict[Standing, int]:
        return self._counts[bisect_right(self.times, time)]

    def size(self, time: int) -> int:
        return sum(self.at(time).values())

    def symptoms(self, time: int) -> list[str]:
        """The commonest first."""
        seen: Counter[str] = Counter()
        for span in self._symptoms:
            if span.since <= time and (span.until is None or time < span.until):
                for symptom in span.words:
                    seen[symptom] += span.count
        return [symptom for symptom, _ in seen.most_common()]
