"""Findings in words, as the GM reads them and as their finder's player does."""

from patients.wording import words
from rules.findings import Body, Cause, Finding, Recalled
from rules.values.fields import listed

_SENTENCE_ENDS = tuple('.!?…”"。')


def worded(finding: Finding) -> str:
    """For the GM, who also reads a hidden body's name and whatever was withheld."""
    name = ""
    if finding.body:
        name = finding.body.who.name
    sentences = [_sentences(finding, name)]
    for withheld in finding.withheld:
        sentences.append(f"Withheld from the player: “{withheld.cause}”.")
    return " ".join(sentences)


def for_its_player(finding: Finding) -> str:
    name = ""
    if finding.body and not finding.body.who.hidden:
        name = finding.body.who.name
    return _sentences(finding, name)


def _sentences(finding: Finding, body_name: str) -> str:
    if finding.body:
        return _body(finding.body, body_name)
    if finding.recalled:
        return _recalled(finding.recalled)
    return finding.text or "Knew the answer to a question of lore."


def _body(body: Body, name: str) -> str:
    sentences = []
    if not body.only_clues:
        sentences.append(_causes(body, name or "Someone"))
    if body.injuries:
        sentences.append(_with_a_stop(f"Injuries: {'; '.join(body.injuries)}"))
    if body.scars:
        sentences.append(_with_a_stop(f"Old scars: {'; '.join(body.scars)}"))
    if body.clues:
        sentences.append(f"On {name or 'the body'}:")
        sentences.extend(_with_a_stop(clue) for clue in body.clues)
    return " ".join(sentences)


def _with_a_stop(clue: str) -> str:
    if clue.endswith(_SENTENCE_ENDS):
        return clue
    return f"{clue}."


def _causes(body: Body, name: str) -> str:
    others = listed(dict.fromkeys(_cause(cause) for cause in body.hurt_by))
    if body.died_of and others:
        return f"{name} died of {_cause(body.died_of)}, and was also hurt by {others}."
    if body.died_of:
        return _with_a_stop(f"{name} died of {_cause(body.died_of)}")
    if others:
        return _with_a_stop(f"{name} was hurt by {others}")
    return f"{name} bears no mark of a cause."


def _cause(cause: Cause) -> str:
    what = cause.what or "something not yet diagnosed"
    if cause.date:
        return f"{what} ({cause.date})"
    return what


def _recalled(entry: Recalled) -> str:
    facts = []
    if entry.ratings:
        ratings = entry.ratings
        facts.append(f"Mortality {ratings.mortality}")
        facts.append(", ".join([f"Transmission {ratings.transmission}", *ratings.vectors]))
        facts.append(f"Difficulty {ratings.difficulty}")
        facts.append(f"every {ratings.interval}, {ratings.max_intervals} at most")
        facts.append("curable" if ratings.curable else "runs its course")
    if entry.stages:
        facts.append(f"DC {entry.stages.dc} {entry.stages.save.title()}")
        if entry.stages.count:
            facts.append(words.count(entry.stages.count, "stage"))
    if entry.symptoms:
        facts.append(listed(entry.symptoms))
    if entry.needs:
        facts.append(f"needs {entry.needs}")
    return f"{entry.name} ({entry.kind}): {'; '.join(facts)}."
