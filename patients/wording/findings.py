"""Findings in words. They name everyone: a player's go through `patients.player.findings`."""

from patients.wording import words
from rules.findings import Body, Cause, Finding, Recalled
from rules.values.fields import listed


def worded(finding: Finding | str) -> str:
    """Version 1.0.0 stored the sentence itself."""
    if isinstance(finding, str):
        return finding
    if finding.body:
        return _body(finding.body)
    return _recalled(finding.recalled) if finding.recalled else "Knew the answer to a question of lore."


def _body(body: Body) -> str:
    clues = f"On {body.who.name}: {'; '.join(clue.rstrip('.') for clue in body.clues)}." if body.clues else ""
    return clues if body.only_clues else f"{_causes(body)} {clues}".strip()


def _causes(body: Body) -> str:
    name, others = body.who.name, listed(dict.fromkeys(_cause(cause) for cause in body.hurt_by))
    if body.died_of:
        return f"{name} died of {_cause(body.died_of)}" + (f", and was also hurt by {others}." if others else ".")
    return f"{name} was hurt by {others}." if others else f"{name} bears no mark of a cause."


def _cause(cause: Cause) -> str:
    what = "something not yet diagnosed" if cause.what is None else cause.what
    return f"{what} ({cause.date})" if cause.date else what


def _recalled(entry: Recalled) -> str:
    facts = []
    if ratings := entry.ratings:
        facts += [
            f"Mortality {ratings.mortality}",
            ", ".join([f"Transmission {ratings.transmission}", *ratings.vectors]),
            f"Difficulty {ratings.difficulty}",
            f"every {ratings.interval}, {ratings.max_intervals} at most",
            "curable" if ratings.curable else "runs its course",
        ]
    if stages := entry.stages:
        facts.append(f"DC {stages.dc} {stages.save.title()}")
        facts += [words.count(stages.count, "stage")] if stages.count else []
    if entry.symptoms:
        facts.append(listed(entry.symptoms))
    if entry.needs:
        facts.append(f"needs {entry.needs}")
    return f"{entry.name} ({entry.kind}): {'; '.join(facts)}."
