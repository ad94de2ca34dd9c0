"""A stage's words into what the rules can run, and the text that is left."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from . import vocabulary as words
from .clauses import DAMAGE, NOTHING, OTHERS, TRIGGER, Effect, pattern, read_clause
from .reading import MAX_PROSE
from .text import one_line, shorten
from .vocabulary import CONDITION, DAMAGE_TYPE, DURATION, UNIT

MAX_CLAUSES = 40
ADDING = {",", "and", ", and", "&", "plus", "+"}
BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*+)(?:[)\]]|$)")
DURATION_FIRST = pattern(rf"(?:duration:? |for |lasts )?({DURATION})\.?(?:[,;] ?(.*)| (or until .*))?")
DURATION_LAST = pattern(rf"(?:[,;] |(?<!\d)[,;])({DURATION})$")
UNBRACKETED = pattern(rf"(?:,(?= )|damage|{CONDITION}(?: \d\d?(?= \d))?)( (?:- )?({DURATION})\)?)$")
LIKE_A_DURATION = pattern(
    rf" ?\(((?:\d|up to |about |half |a few )[^()]{{0,30}}?(?:{UNIT}|turns?\b)[^()]{{0,30}}"
    rf"|(?:[a-z-]{{1,12}} )?{UNIT}|\d[\dd]{{0,5}}(?: (?!{DAMAGE_TYPE}|f[eo]{{2}}t)[a-z]{{1,9}})?)\)$"
)
SENTENCE_END = re.compile(r"\.(?: |$)|(?<=\)) (?=[A-Z][a-z])")
GOES_ON = pattern(r"[,;:.]| ?[(\[—-]| (?:and|plus|but|except|or|&|\+|if|unless|when|while|until|then|with)(?!\w)")
JOINS = r" ?[,;]| ?\.(?= |$)| (?:and|plus|but|except)\b| &(?= )| \+(?= [a-z])"
JOINT = pattern(rf"\([^()]*+\)|\d,\d{{3}}|(?P<joint>(?:{JOINS})++ ?)")
SETS_A_CONDITION = pattern(r"(?:if|when|whenever|while|once|unless|on a|upon|after|should|each time|every time)\b")
PROVISO = pattern(r"(?:if|unless|only)\b")
HOW_OFTEN = pattern(rf"unless\b.*|(?:once |twice )?(?:every|each|per|a|an) (?:{DURATION}|\w+)")
ENDS_IN_AN_EFFECT = pattern(
    rf"(?:{CONDITION}(?: \d\d?)?|\d(?: persistent)?(?: {DAMAGE_TYPE})? damage|\d {DAMAGE_TYPE})$"
)
ALTERNATIVES = pattern(rf"(?:or |{CONDITION}(?: \d\d?)? or ){CONDITION}(?: \d\d?)?(?: \(.*\)| at random)?")
HEDGED = pattern(r"\b(?:or|not|no|can't|cannot|immune|immunity|ignores?|resistance|weakness|deals?|longer)\b")


@dataclass
class Clause:
    joint: str  # the punctuation or "and" before it
    words: str
    effect: Effect | None = None


@dataclass
class Stage:
    duration: str | None = None
    damage: list[tuple[str, str]] = field(default_factory=list)  # dice, and their type if one is named
    persistent: dict[str, str] = field(default_factory=dict)
    conditions: dict[str, int] = field(default_factory=dict)
    kills: bool = False
    text: str = ""
    unclear_duration: str = ""  # as written, such as "1-4 days"
    other_durations: bool = False  # its words give several
    same_as: int | None = None
    lifts: list[str] = field(default_factory=list)  # "as stage 2, but not sickened"
    replaces: bool = False  # "as stage 1, but 2d6 damage", as against "plus 2d6 damage"

    def fields(self) -> dict[str, Any]:
        always = {"duration": self.duration} | damage_fields(self.damage)
        rare = {"persistent": self.persistent, "text": shorten(self.text, MAX_PROSE)}
        return always | {"conditions": self.conditions, "kills": self.kills} | {k: v for k, v in rare.items() if v}


def damage_fields(damage: list[tuple[str, str]]) -> dict[str, Any]:
    """A stage's damage, with its one type or its part for each."""
    parts: dict[str, list[str]] = {}
    for dice, kind in damage:
        parts.setdefault(kind, []).append(dice)
    fields: dict[str, Any] = {"damage": "+".join(dice for dice, _ in damage) or None}
    if len(parts) > 1:
        fields["parts"] = {kind or "untyped": "+".join(dice) for kind, dice in parts.items()}
    elif kind := next(iter(parts), ""):
        fields["damage_type"] = kind
    return fields


def read_stage(written: str) -> Stage:
    written = one_line(written).lstrip(":.—- ").rstrip(";,. ").removesuffix("; and").removesuffix(", and")
    duration, body, afterword = take_duration(shorten(written, 2 * MAX_PROSE))
    stage = Stage(duration)
    if not duration and (unclear := LIKE_A_DURATION.search(body)):
        stage.unclear_duration, body = unclear[1], body[: unclear.start()]
    stage.other_durations = any(_duration_in(inside) for inside in BRACKETS.findall(body))
    clauses = _split(body)
    _understand(clauses, duration)
    for clause in clauses:
        _apply(stage, clause)
    if stage.same_as is not None:
        stage.replaces = any(re.search("but|except", c.joint, re.I) and "also" not in c.words.lower() for c in clauses)
    stage.text = ". ".join(part for part in (_left_over(clauses), afterword) if part)
    return stage


def take_duration(written: str) -> tuple[str | None, str, str]:
    """The stage's duration, its words without that, and any sentences that follow the duration."""
    found: tuple[re.Match[str], str, str] | None = None
    end = len(written)
    for brackets in BRACKETS.finditer(written):
        if brackets.start() >= end:
            break
        if parts := _duration_in(brackets[1].strip()):
            if not found and brackets.start() and (stop := SENTENCE_END.search(written, brackets.end())):
                end = stop.start()
            found = (brackets, *parts)
    if not found:
        bare = UNBRACKETED.search(written)
        return (words.duration(bare[2]), written[: bare.start(1)].rstrip(","), "") if bare else (None, written, "")
    brackets, duration, remark = found
    if brackets.start() and not GOES_ON.match(written, brackets.end()):
        end = brackets.end()
    body = written[: brackets.start()] + (f" ({remark})" if remark else "") + written[brackets.end() : end]
    return words.duration(duration), body.strip(":- "), written[end:].lstrip(". ")


def _duration_in(inside: str) -> tuple[str, str] | None:
    if match := DURATION_FIRST.fullmatch(inside):
        return match[1], match[2] or match[3] or ""
    if match := DURATION_LAST.search(inside):
        return match[1], inside[: match.start()]
    return None


def _split(body: str) -> list[Clause]:
    clauses: list[Clause] = []
    start, joint = 0, ""
    for match in JOINT.finditer(body):
        if match["joint"] and len(clauses) < MAX_CLAUSES:
            clauses.append(Clause(joint, body[start : match.start()]))
            start, joint = match.end(), match["joint"]
    return [*clauses, Clause(joint, body[start:])]


def _understand(clauses: list[Clause], duration: str | None) -> None:
    """Find each clause's effect, stopping where the rest may hang on an "if", a save or someone else."""
    conditions: dict[str, int] = {}
    wary = False
    for index, clause in enumerate(clauses):
        if wary and "." in clause.joint:
            return
        effect = read_clause(clause.words, duration, conditions)
        if effect and not (wary and (effect.has_verb or effect.does == "kills")):
            clause.effect = None if effect.does == "kills" and _has_a_proviso(clauses, index) else effect
            if effect.does == "kills" or (effect.does == "same_as" and TRIGGER.search(clause.words)):
                return
            if effect.does == "condition":
                conditions[effect.name] = int(effect.amount)
            continue
        if index and _governs_the_last(clauses, index):
            if (last := clauses[index - 1].effect) and last.does == "damage":
                _unread_list(clauses[:index], "damage", ADDING)
            clauses[index - 1].effect = None
        if _ends_a_list_of_damage(clause):
            _unread_list(clauses[: index + 1], "damage", ADDING)
        if ALTERNATIVES.fullmatch(clause.words):
            _unread_list(clauses[: index + 1], "condition", {","})
        doubtful = bool(TRIGGER.search(clause.words) or OTHERS.search(clause.words))
        may_be_a_list = ENDS_IN_AN_EFFECT.search(clause.words) and (doubtful or HEDGED.search(clause.words))
        if SETS_A_CONDITION.match(clause.words) or may_be_a_list or ":" in clause.words:
            return
        wary = wary or doubtful


def _has_a_proviso(clauses: list[Clause], index: int) -> bool:
    """As in "dead, if it is a gnome"."""
    following = clauses[index + 1 : index + 2]
    return bool(following and PROVISO.match(following[0].words) and _governs_the_last(clauses, index + 1))


def _unread_list(clauses: list[Clause], does: str, joints: set[str]) -> None:
    """In "clumsy 1, enfeebled 1, or slowed 1", the last clause makes a choice of those before it."""
    for clause, before in pairwise(reversed(clauses)):
        if clause.joint.strip().lower() not in joints or not before.effect or before.effect.does != does:
            return
        before.effect = None


def _ends_a_list_of_damage(clause: Clause) -> bool:
    """In "1d6 fire and 1d6 cold damage for lying", words that the last amount hangs on may govern them all."""
    damage = DAMAGE.fullmatch(clause.words)
    if not damage or damage["lead"] or not (damage["word"] or damage["types"]):
        return False
    return bool(damage["tail"]) and "persistent" not in damage["types"].lower() and not OTHERS.search(damage["tail"])


def _governs_the_last(clauses: list[Clause], index: int) -> bool:
    """As in "confused, once every hour"."""
    clause = clauses[index]
    if clause.joint.strip().lower() not in {",", "but", ", but"}:
        return False
    ends_sentence = index + 1 == len(clauses) or "." in clauses[index + 1].joint
    hangs = SETS_A_CONDITION.match(clause.words) and ends_sentence and len(clause.words.split()) < 9
    return bool(HOW_OFTEN.fullmatch(clause.words) or hangs or clause.words.lower().startswith("only "))


def _apply(stage: Stage, clause: Clause) -> None:
    match clause.effect:
        case Effect(does="damage", name=name, amount=amount):
            stage.damage.append((amount, name))
        case Effect(does="persistent", name=name, amount=amount):
            stage.persistent[name] = amount
        case Effect(does="condition", name=name, amount=amount):
            stage.conditions[name] = int(amount)
        case Effect(does="same_as", amount=amount):
            stage.same_as = int(amount)
        case Effect(does="lifts", name=name):
            stage.lifts.append(name)
        case Effect(does="kills"):
            stage.kills = True


def _left_over(clauses: list[Clause]) -> str:
    text, adjoining = "", False
    for clause in clauses:
        kept = clause.effect.says_more if clause.effect else not NOTHING.fullmatch(clause.words)
        if kept and adjoining:
            text += clause.joint + clause.words
        elif kept:
            contrast = re.search("but |except ", clause.joint)
            text += ("; " if text else "") + (contrast[0] if contrast else "") + clause.words
        adjoining = kept
    return text
