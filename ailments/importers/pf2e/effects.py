"""A stage's words into what the rules can run, and the text that is left."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..reading import MAX_PROSE
from ..text import one_line, shorten
from ..vocabulary import CONDITION, DAMAGE_TYPE, DURATION
from .clauses import DAMAGE, NO_EFFECT, OTHERS, TRIGGER, Effect, pattern, read_clause
from .stage_durations import LIKE_A_DURATION, has_a_duration, take_duration

MAX_CLAUSES = 40
ADDING = {",", "and", ", and", "&", "plus", "+"}
# What parts two clauses. Brackets and “1,000” are matched first, so that nothing inside them does.
JOINS = r" ?[,;]| ?\.(?= |$)| (?:and|plus|but|except)\b| &(?= )| \+(?= [a-z])"
JOINT = pattern(rf"\([^()]*+\)|\d,\d{{3}}|(?P<joint>(?:{JOINS})++ ?)")
CONTRAST = pattern("but |except ")
SETS_A_CONDITION = pattern(r"(?:if|when|whenever|while|once|unless|on a|upon|after|should|each time|every time)\b")
PROVISO = pattern(r"(?:if|unless|only)\b")
# “once every hour”
HOW_OFTEN = pattern(rf"unless\b.*|(?:once |twice )?(?:every|each|per|a|an) (?:{DURATION}|\w+)")
ENDS_IN_AN_EFFECT = pattern(
    rf"(?:{CONDITION}(?: \d\d?)?|\d(?: persistent)?(?: {DAMAGE_TYPE})? damage|\d {DAMAGE_TYPE})$"
)
# “clumsy 1 or slowed 1”
ALTERNATIVES = pattern(rf"(?:or |{CONDITION}(?: \d\d?)? or ){CONDITION}(?: \d\d?)?(?: \(.*\)| at random)?")
# Words that may turn the effects after them into something else, as in “immune to sickened”.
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
    without_values: list[str] = field(default_factory=list)  # conditions that need a number, and have none
    same_as: int | None = None
    lifts: list[str] = field(default_factory=list)  # "as stage 2, but not sickened"
    replaces: bool = False  # "as stage 1, but 2d6 damage", as against "plus 2d6 damage"

    def fields(self) -> dict[str, Any]:
        """As `add_ailment` takes a stage."""
        fields: dict[str, Any] = {"duration": self.duration}
        fields |= self._damage_fields()
        fields |= {"conditions": self.conditions, "kills": self.kills}
        if self.persistent:
            fields["persistent"] = self.persistent
        if self.text:
            fields["text"] = shorten(self.text, MAX_PROSE)
        return fields

    def _damage_fields(self) -> dict[str, Any]:
        """Its damage, with its one type or its part for each."""
        if not self.damage:
            return {"damage": None}
        by_type: dict[str, list[str]] = {}
        for dice, kind in self.damage:
            by_type.setdefault(kind, []).append(dice)
        fields: dict[str, Any] = {"damage": "+".join(dice for dice, _ in self.damage)}
        first_type = self.damage[0][1]
        if len(by_type) > 1:
            fields["parts"] = {kind or "untyped": "+".join(dice) for kind, dice in by_type.items()}
        elif first_type:
            fields["damage_type"] = first_type
        return fields


def read_stage(written: str) -> Stage:
    written = one_line(written).lstrip(":.—- ").rstrip(";,. ").removesuffix("; and").removesuffix(", and")
    duration, body, afterword = take_duration(shorten(written, 2 * MAX_PROSE))
    stage = Stage(duration)
    unclear = LIKE_A_DURATION.search(body)
    if unclear and not duration:
        stage.unclear_duration = unclear[1]
        body = body[: unclear.start()]
    stage.other_durations = has_a_duration(body)

    clauses = _split(body)
    _understand(clauses, duration)
    for clause in clauses:
        if clause.effect:
            _apply(stage, clause.effect)
    if stage.same_as is not None:
        stage.replaces = any(map(_is_in_contrast, clauses))
    stage.text = ". ".join(filter(None, [_left_over(clauses), afterword]))
    return stage


def _is_in_contrast(clause: Clause) -> bool:
    return bool(CONTRAST.search(f"{clause.joint} ")) and "also" not in clause.words.lower()


def _split(body: str) -> list[Clause]:
    clauses: list[Clause] = []
    start = 0
    joint = ""
    for match in JOINT.finditer(body):
        if match["joint"] and len(clauses) < MAX_CLAUSES:
            clauses.append(Clause(joint, body[start : match.start()]))
            start = match.end()
            joint = match["joint"]
    clauses.append(Clause(joint, body[start:]))
    return clauses


def _understand(clauses: list[Clause], duration: str | None) -> None:
    """Finds each clause's effect, stopping where the rest may hang on an "if", a save or someone else."""
    conditions: dict[str, int] = {}
    wary = False  # an earlier clause named a trigger or another creature, so "takes 1d6" may be about that
    for index, clause in enumerate(clauses):
        if wary and "." in clause.joint:
            return
        effect = read_clause(clause.words, duration, conditions)
        if effect and wary and (effect.has_verb or effect.does == "kills"):
            effect = None

        if not effect:
            _take_back_what_it_governs(clauses, index)
            if _may_govern_the_rest(clause):
                return
            wary = wary or _is_doubtful(clause)
        elif effect.does == "kills":
            if not _has_a_proviso(clauses, index):
                clause.effect = effect
            return
        else:
            clause.effect = effect
            if effect.does == "same_as" and TRIGGER.search(clause.words):
                return
            if effect.does == "condition":
                conditions[effect.name] = int(effect.amount)


def _is_doubtful(clause: Clause) -> bool:
    return bool(TRIGGER.search(clause.words) or OTHERS.search(clause.words))


def _may_govern_the_rest(clause: Clause) -> bool:
    """It sets a condition for what follows, or begins a list that isn't the patient's plain lot."""
    if SETS_A_CONDITION.match(clause.words) or ":" in clause.words:
        return True
    if not ENDS_IN_AN_EFFECT.search(clause.words):
        return False
    return _is_doubtful(clause) or bool(HEDGED.search(clause.words))


def _take_back_what_it_governs(clauses: list[Clause], index: int) -> None:
    """A clause that isn't understood may change the meaning of those before it."""
    clause = clauses[index]
    if index and _governs_the_last(clauses, index):
        last = clauses[index - 1]
        if last.effect and last.effect.does == "damage":
            _take_back_list(clauses[:index], "damage", ADDING)
        last.effect = None
    if _ends_a_list_of_damage(clause):
        _take_back_list(clauses[: index + 1], "damage", ADDING)
    if ALTERNATIVES.fullmatch(clause.words):
        _take_back_list(clauses[: index + 1], "condition", {","})


def _has_a_proviso(clauses: list[Clause], index: int) -> bool:
    """As in "dead, if it is a gnome"."""
    if index + 1 == len(clauses):
        return False
    return bool(PROVISO.match(clauses[index + 1].words)) and _governs_the_last(clauses, index + 1)


def _take_back_list(clauses: list[Clause], does: str, joints: set[str]) -> None:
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
    if HOW_OFTEN.fullmatch(clause.words) or clause.words.lower().startswith("only "):
        return True
    # A short "if…" with nothing after it has no effect of its own to govern.
    ends_sentence = index + 1 == len(clauses) or "." in clauses[index + 1].joint
    return bool(SETS_A_CONDITION.match(clause.words)) and ends_sentence and len(clause.words.split()) < 9


def _apply(stage: Stage, effect: Effect) -> None:
    match effect.does:
        case "damage":
            stage.damage.append((effect.amount, effect.name))
        case "persistent":
            stage.persistent[effect.name] = effect.amount
        case "condition":
            stage.conditions[effect.name] = int(effect.amount)
            if effect.lacks_value:
                stage.without_values.append(effect.name)
        case "same_as":
            stage.same_as = int(effect.amount)
        case "lifts":
            stage.lifts.append(effect.name)
        case "kills":
            stage.kills = True


def _is_left_over(clause: Clause) -> bool:
    if clause.effect:
        return clause.effect.says_more
    return not NO_EFFECT.fullmatch(clause.words)


def _left_over(clauses: list[Clause]) -> str:
    """The clauses that aren't wholly run. Neighbours keep the words that joined them."""
    text = ""
    follows_one = False
    for clause in clauses:
        if not _is_left_over(clause):
            follows_one = False
            continue
        if follows_one:
            text += clause.joint
        else:
            if text:
                text += "; "
            contrast = CONTRAST.search(clause.joint)
            if contrast:
                text += contrast[0]
        text += clause.words
        follows_one = True
    return text
