"""One clause of a stage ("2d6 poison damage", "sickened 1"), and what it does to the patient.

A clause counts only if all of it is understood. Anything else is left for the GM to read.
"""

import re
from dataclasses import dataclass, replace

from . import vocabulary as words
from .vocabulary import CONDITION, DAMAGE_TYPE, DICE, DURATION


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


SUBJECT = r"(?:(?:the )?(?:afflicted |infected |poisoned )?(?:victim|creature|target|host|character)|you|it|they) "
VERB = r"(?:is|are|becomes?|becoming|falls?|takes?|taking|suffers?|gains?|inflicting|remains?|goes|knocked) "
LEAD = rf"(?P<lead>(?:{SUBJECT}|you're |it's |they're )?(?:also |now )?(?:{VERB})?)(?:also )?"
TAIL = r"(?P<tail>(?: .*)?)"
AMOUNT = rf"(?P<dice>{DICE})(?: points of)?"
TYPES = rf"(?P<types>(?: (?:persistent|{DAMAGE_TYPE})){{0,4}}(?: or (?:(?P=dice) )?{DAMAGE_TYPE})?)"

DAMAGE = pattern(rf"{LEAD}{AMOUNT}{TYPES}(?P<word>(?: damage| dmg){{0,2}}){TAIL}")
NAMED = rf"(?P<name>{CONDITION})(?: ?(?P<value>\d\d?)\b)?"
AFFLICTED = pattern(rf"{LEAD}(?P<lasting>permanent(?:ly)? )?(?:the )?{NAMED}(?: condition)?{TAIL}")
DIES = "(?:dead|death|dies|die|slain|killed)"
DEATH = pattern(rf"{LEAD}(?:instant(?:ly)? |immediate(?:ly)? )?{DIES}(?: instantly| immediately)?{TAIL}")
SAME_AS = pattern(
    rf"(?:same )?as (?:per |in )?(?:stage ?(?P<number>\d\d?)|above|(?:the )?(?:previous|last|prior) stage){TAIL}"
)
LIFTED = pattern(rf"(?:{SUBJECT})?(?:is |are )?(?:not|no longer|without(?: being| the)?) {NAMED}(?: condition)?")
NOTHING = pattern(r"(?:(?:carrier|infested|infected)(?: with)? ?)?(?:no (?:ill )?(?:effects?|symptoms)(?: 1)?)?|none")

TRIGGER = pattern(
    r"\b(?:if|unless|when|whenever|while|each|every|per|must|may|might|chance|instead|only|against|otherwise"
    r"|saves?|saving|fails?|failure|failed|upon|after|once)\b"
)
OTHERS = pattern(r"\b(?:creatures|allies|enemies|anyone|others|adjacent|within|nearby|(?:any|another|a) creature)\b")
# Words after an effect that describe it without making it depend on anything.
DESCRIBES = pattern(
    r" (?:with|by|from|of|until|permanently|as(?! if| though| long)|that can(?:'t|not))\b.*| \([^()]*\)"
)
DEATH_DESCRIBED = pattern(r" (?:from|by|of|as(?! if))\b.*| \([^()]*\)")
FOR_A_TIME = pattern(rf" for ({DURATION})")
WHILE_IT_LASTS = pattern(rf" (?:for )?as long as (?:it|they|the \w+)(?: remains?| is| are|'s|'re) ({CONDITION})")
PREVIOUS = -1  # in place of a stage's number


@dataclass(frozen=True)
class Effect:
    does: str  # damage, persistent, condition, lifts, kills or same_as
    name: str = ""  # the condition, or the type of damage
    amount: str = ""
    has_verb: bool = False  # so its subject may be someone whom an earlier clause named
    says_more: bool = False  # so the clause is shown to the GM as well


def read_clause(clause: str, stage_duration: str | None, conditions: dict[str, int]) -> Effect | None:
    if match := SAME_AS.fullmatch(clause):
        return Effect("same_as", amount=match["number"] or str(PREVIOUS), says_more=bool(match["tail"]))
    if match := LIFTED.fullmatch(clause):
        return Effect("lifts", words.condition_name(match["name"]), says_more=True)
    if match := DEATH.fullmatch(clause):
        return _effect(match, "kills") if _only_describes(match["tail"], DEATH_DESCRIBED) else None
    if match := AFFLICTED.fullmatch(clause):
        return _condition(match, stage_duration, conditions)
    if match := DAMAGE.fullmatch(clause):
        return _damage(match)
    return None


def _effect(match: re.Match[str], does: str, name: str = "", amount: str = "") -> Effect:
    says_more = bool(match["tail"] or match.groupdict().get("lasting"))
    return Effect(does, name, amount, has_verb=bool(match["lead"]), says_more=says_more)


def _only_describes(tail: str, allowed: re.Pattern[str] = DESCRIBES) -> bool:
    return not tail or bool(allowed.fullmatch(tail) and not TRIGGER.search(tail))


def _condition(match: re.Match[str], stage_duration: str | None, conditions: dict[str, int]) -> Effect | None:
    tail = match["tail"]
    if timed := FOR_A_TIME.fullmatch(tail):
        # A condition lasts while its stage does, which is wrong for one that is shorter.
        runs = not stage_duration or words.seconds(words.duration(timed[1])) >= words.seconds(stage_duration)
    elif tied := WHILE_IT_LASTS.fullmatch(tail):
        runs = words.condition_name(tied[1]) in conditions
    else:
        runs = _only_describes(tail)
    if not runs or int(match["value"] or 1) == 0:
        return None
    effect = _effect(match, "condition", words.condition_name(match["name"]), match["value"] or "1")
    return replace(effect, says_more=False) if timed and words.duration(timed[1]) == stage_duration else effect


def _damage(match: re.Match[str]) -> Effect | None:
    types = match["types"].lower().split()
    bare_dice = "d" in match["dice"].lower() and not match["tail"]
    if not (types or match["word"] or bare_dice) or not _only_describes(match["tail"]) or OTHERS.search(match["tail"]):
        return None
    if "persistent" not in types and "bleed" not in types:  # bleed is always persistent
        kind = words.damage_type(types[0]) if len(types) == 1 else ""  # "fire or cold" is neither
        return _effect(match, "damage", kind, words.dice(match["dice"]))
    named = set(types) - {"persistent"}
    return _effect(match, "persistent", named.pop(), words.dice(match["dice"])) if len(named) == 1 else None
