"""A finding as one player reads it: whoever they can't see is "someone", as the body, in a cause or a clue (J3)."""

import re
from dataclasses import replace

from patients.player.knowledge import Knowledge
from patients.wording.findings import worded
from rules.findings import Cause, Finding, Person
from rules.past import mentions

_OLD_SENTENCE = re.compile(r"(.*?)( (?:died of|was hurt by|bears no mark) .*)", re.DOTALL)


def told(known: Knowledge, finding: Finding | str) -> str:
    if isinstance(finding, str):
        return _old(known, finding)
    if not (body := finding.body):
        return worded(finding)

    def masked(cause: Cause) -> Cause:
        if cause.what is None or cause.what in known.ailment_names:
            return cause
        return replace(cause, what=_masked(known, cause.what, body.mentions))

    seen = replace(
        body,
        who=Person(body.who.number, known.name(body.who.number) or "Someone"),
        died_of=masked(body.died_of) if body.died_of else None,
        hurt_by=[masked(cause) for cause in body.hurt_by],
        clues=[_masked(known, clue, body.mentions) for clue in body.clues],
    )
    return worded(replace(finding, body=seen))


def _masked(known: Knowledge, text: str, named_then: list[Person]) -> str:
    """Names are those of today and those of then: an NPC may since have been added, renamed or removed."""
    names = [
        (spelling, known.name(person.number) or "someone")
        for person in named_then
        if known.name(person.number) != person.name
        for spelling in mentions.spellings(person.name, text)
    ]
    names += [(spelling, "someone") for one in known.unseen for spelling in mentions.of(one, text)]
    kept = [spelling for one in known.people.values() for spelling in mentions.spellings(one.name, text, whole=True)]
    return mentions.replaced(text, names, kept)


def _old(known: Knowledge, sentence: str) -> str:
    """Version 1.0.0 stored only the sentence, which starts with the body's name and may name anyone."""
    if not (found := _OLD_SENTENCE.match(sentence)):
        return sentence
    known.game.cast.everyone()
    body, rest = found.groups()
    return (body if known.named(body) else "Someone") + _masked(known, rest, [])
