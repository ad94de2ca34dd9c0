"""One clause of a stage ("2d6 poison damage", "sickened 1"), and what it does to the patient.

A clause counts only if all of it is understood. Anything else is left for the GM to read.
"""

import re
from dataclasses import dataclass, replace

from .. import vocabulary
from ..vocabulary import CONDITION, DAMAGE_TYPE, DICE, DURATION


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# A clause is a lead ("the victim takes"), the effect itself, and a tail of whatever follows.
SUBJECT = r"(?:(?:the )?(?:afflicted |infected |poisoned )?(?:victim|creature|target|host|character)|you|it|they) "
VERB = r"(?:is|are|becomes?|becoming|falls?|takes?|taking|suffers?|gains?|inflicting|remains?|goes|knocked) "
LEAD = rf"(?P<lead>(?:{SUBJECT}|you're |it's |they're )?(?:also |now )?(?:{VERB})?)(?:also )?"
TAIL = r"(?P<tail>(?: .*)?)"
AMOUNT = rf"(?P<dice>{DICE})(?: points of)?"
TYPES = rf"(?P<types>(?: (?:persistent|{DAMAGE_TYPE})){{0,4}}(?: or (?:(?P=dice) )?{DAMAGE_TYPE})?)"
NAMED = rf"(?P<name>{CONDITION})(?: ?(?P<value>\d\d?)\b)?"
DIES = "(?:dead|death|dies|die|slain|killed)"

# “2d6 persistent acid damage”
DAMAGE = pattern(rf"{LEAD}{AMOUNT}{TYPES}(?P<word>(?: damage| dmg){{0,2}}){TAIL}")
# “becomes sickened 2”
AFFLICTED = pattern(rf"{LEAD}(?P<lasting>permanent(?:ly)? )?(?:the )?{NAMED}(?: condition)?{TAIL}")
# “dies instantly”
DEATH = pattern(rf"{LEAD}(?:instant(?:ly)? |immediate(?:ly)? )?{DIES}(?: instantly| immediately)?{TAIL}")
# “as stage 2”, “as above”
SAME_AS = pattern(
    rf"(?:same )?as (?:per |in )?(?:stage ?(?P<number>\d\d?)|above|(?:the )?(?:previous|last|prior) stage){TAIL}"
)
# “no longer sickened”
LIFTED = pattern(rf"(?:{SUBJECT})?(?:is |are )?(?:not|no longer|without(?: being| the)?) {NAMED}(?: condition)?")
# “carrier with no ill effect”
NO_EFFECT = pattern(r"(?:(?:carrier|infested|infected)(?: with)? ?)?(?:no (?:ill )?(?:effects?|symptoms)(?: 1)?)?|none")

# Words that make an effect hang on something.
TRIGGER = pattern(
    r"\b(?:if|unless|when|whenever|while|each|every|per|must|may|might|chance|instead|only|against|otherwise"
    r"|saves?|saving|fails?|failure|failed|upon|after|once)\b"
)
# Words for someone other than the patient.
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
    lacks_value: bool = False  # a condition such as drained, written with no number


def read_clause(clause: str, stage_duration: str | None, conditions: dict[str, int]) -> Effect | None:
    """None if it can't be run. `conditions` are those that the stage's earlier clauses gave."""
    same_as = SAME_AS.fullmatch(clause)
    if same_as:
        return Effect("same_as", amount=same_as["number"] or str(PREVIOUS), says_more=bool(same_as["tail"]))
    lifted = LIFTED.fullmatch(clause)
    if lifted:
        return Effect("lifts", vocabulary.condition_name(lifted["name"]), says_more=True)
    death = DEATH.fullmatch(clause)
    if death:
        return _death(death)
    condition = AFFLICTED.fullmatch(clause)
    if condition:
        return _condition(condition, stage_duration, conditions)
    damage = DAMAGE.fullmatch(clause)
    if damage:
        return _damage(damage)
    return None


def _effect(match: re.Match[str], does: str, name: str = "", amount: str = "") -> Effect:
    says_more = bool(match["tail"] or match.groupdict().get("lasting"))
    return Effect(does, name, amount, has_verb=bool(match["lead"]), says_more=says_more)


def _only_describes(tail: str, allowed: re.Pattern[str] = DESCRIBES) -> bool:
    if not tail:
        return True
    return bool(allowed.fullmatch(tail)) and not TRIGGER.search(tail)


def _death(match: re.Match[str]) -> Effect | None:
    if not _only_describes(match["tail"], DEATH_DESCRIBED):
        return None
    return _effect(match, "kills")


def _condition(match: re.Match[str], stage_duration: str | None, conditions: dict[str, int]) -> Effect | None:
    value = match["value"] or "1"
    if int(value) == 0:
        return None
    name = vocabulary.condition_name(match["name"])
    effect = _effect(match, "condition", name, value)
    if name in vocabulary.VALUED and not match["value"]:
        effect = replace(effect, lacks_value=True)

    timed = FOR_A_TIME.fullmatch(match["tail"])
    if timed:
        return _for_a_time(effect, vocabulary.duration(timed[1]), stage_duration)
    tied = WHILE_IT_LASTS.fullmatch(match["tail"])
    if tied and vocabulary.condition_name(tied[1]) in conditions:
        return effect
    if not tied and _only_describes(match["tail"]):
        return effect
    return None


def _for_a_time(effect: Effect, duration: str, stage_duration: str | None) -> Effect | None:
    """A condition lasts while its stage does, which is wrong for one that is shorter."""
    if duration == stage_duration:
        return replace(effect, says_more=False)
    if stage_duration and vocabulary.seconds(duration) < vocabulary.seconds(stage_duration):
        return None
    return effect


def _damage(match: re.Match[str]) -> Effect | None:
    types = match["types"].lower().split()
    is_bare_dice = "d" in match["dice"].lower() and not match["tail"]
    if not (types or match["word"] or is_bare_dice):
        return None
    if not _only_describes(match["tail"]) or OTHERS.search(match["tail"]):
        return None
    dice = vocabulary.dice(match["dice"])

    if "persistent" in types or "bleed" in types:  # bleed is always persistent
        named = set(types) - {"persistent"}
        if len(named) != 1:
            return None
        return _effect(match, "persistent", named.pop(), dice)
    if len(types) == 1:
        return _effect(match, "damage", vocabulary.damage_type(types[0]), dice)
    return _effect(match, "damage", "", dice)  # "fire or cold" is neither
