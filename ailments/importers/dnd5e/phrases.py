"""The phrases that fifth-edition poisons are written in, in both editions. Every repeat is bounded."""

import re

from ..vocabulary import COUNTS, DICE, UNIT
from .sheet import ABILITIES, DAMAGE_TYPES


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.ASCII)


CONDITIONS = [
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed", "petrified",
    "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
_CONDITION = rf"(?:{'|'.join(CONDITIONS)}|paralysed)\b"
_CONDITIONS = rf"{_CONDITION}(?:(?:, |,? and )(?:the )?{_CONDITION}){{0,5}}"
_ABILITY = rf"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES)})\b\.?"
_SAVE = r"(?:saving throws?|saves?)\b"
_DC = r"DC:? ?(\d{1,3})\b"
_VICTIM = r"(?:creature|target|victim|character|humanoid)"
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(COUNTS)})"
_AMOUNT = rf"(?:\d{{1,4}} ?\((?P<dice>{DICE})\)|(?P<plain>{DICE}))"
_LENGTH = rf"(?P<length>(?:\d{{1,4}} ?\({DICE}\)|{DICE}|{_COUNT}) ?{UNIT})"
_TYPE = rf"(?P<type>{'|'.join(DAMAGE_TYPES)})"
_MAXIMUM = r"(?:hit points?|hp) maximum"

CONDITION = _pattern(_CONDITION)
ABILITY = _pattern(rf"\b{_ABILITY}")
DC = _pattern(_DC)
SAVE = _pattern(
    rf"\b(?:{_DC} {_ABILITY}(?: {_SAVE}|(?= or\b|[,.;:]|$))"
    rf"|{_ABILITY} {_SAVE}(?:[:,]? \(?(?:against |with a |at )?{_DC}\)?)?"
    rf"|{_DC} {_SAVE}|(?:saving throw|save):? {_ABILITY},? \(?{_DC}\)?)"
)
MUST_MAKE = _pattern(r"(?:,? (?:and )?(?:the \w{1,12}|it))? (?:must |has to )?(?:succeeds? on|makes?|rolls?) an? $")
FOLLOWS = _pattern(r"\bit is subjected to the following effect")
ATTACK = _pattern(r"\b(?:hit|attack(?: roll)?):")
INFECTS = _pattern(
    r"\bor (?:also )?(?:becomes? |be |is )(?:infected|diseased)|\bor (?:contracts?|catch)\b"
    r"|\buntil the (?:contagion|disease) ends"
)

# How a sentence opens tells what it is about.
LABEL = r"(?:(?:First|Second|Third|Subsequent) Failures?|Failure(?: by \d or More| or Success)?|Success):"
_SUBJECT = rf"(?:it|they|you|(?:the|its|a|this|that) (?:{_SAVE}|{_VICTIM}))"
FAILS_BY_5 = _pattern(
    rf"(?:failure|on a (?:failure|failed save)|(?:if {_SUBJECT}|a {_VICTIM} that) fails?(?: the {_SAVE})?) by "
    rf"(?:5|five) or more[:,]?"
)
FAILS_AGAIN = _pattern(rf"subsequent failures?:|on each (?:successive |subsequent )?(?:failed {_SAVE}|failure),?")
FAILS = _pattern(
    rf"(?:first )?failure:|effect:|on a (?:failed {_SAVE}|fail(?:ure)?\b),?"
    rf"|if {_SUBJECT} fails?(?: (?:the|its|this) {_SAVE})?,"
    rf"|otherwise, a {_VICTIM} that fails(?: the {_SAVE})?"
)
SUCCEEDS = _pattern(
    rf"success:|on a (?:successful (?:{_SAVE}|one)|success\b),?"
    rf"|(?:if|once) {_SUBJECT}(?:'s {_SAVE})? (?:succeeds?(?: on (?:the|this) {_SAVE})?|is successful)"
    rf"(?: or the effect ends for it)?,"
    rf"|an? {_VICTIM} that succeeds(?: on (?:the|this) {_SAVE})?"
)
OTHER_LABEL = _pattern(LABEL)
CONDITIONAL = _pattern(r"\b(?:if|unless|when|whenever|except|until|each time|once|provided|after|before|instead of)\b")
WHILE = _pattern(
    rf"\b(?:while (?:it is |it's |you are |you're |so )?|as long as it is )(?P<name>{_CONDITION})"
    rf"(?: in this way| this way| by this \w{{1,12}})?"
    rf"|\b(?:the|a|an) (?P<adjective>{_CONDITION}) {_VICTIM}(?:'s)?"
    rf"|\b(?:while it has the|until the) (?P<held>{_CONDITION}) condition(?: ends)?"
)
UNTIL_IT_ENDS = _pattern(
    r"\buntil (?:(?:the|this) (?:poison|disease|contagion|effect|curse|venom) "
    r"(?:ends(?: on (?:it|the creature))?|is (?:cured|removed))"
    r"|(?:it is )?cured)"
)

GIVES = _pattern(
    rf"(?:^[\0 ]*+|(?<!n't )(?<!not )\b(?:be|is|are|becomes?|becoming|being|falls?|knocked|and|also|rendered"
    rf"|left|or|instantly|(?:you|it|they)'(?:re|s)) )(?P<names>{_CONDITIONS})(?! condition)"
    rf"|(?<!n't )(?<!not )\b(?:has|have|having|gains?|suffers?|and) the (?P<named>{_CONDITIONS}) conditions?\b"
    rf"(?! ends?\b)"
)
DAMAGE = _pattern(rf"\b{_AMOUNT} (?:points of )?(?:{_TYPE}(?: damage)?|damage)\b")
DRAIN = _pattern(rf"(?:reduc(?:ing|es?) its {_MAXIMUM}|{_MAXIMUM} (?:decreases|is reduced|drops)) by {_AMOUNT}")
DRAIN_RULES = _pattern(
    rf"this reduction(?: to the target's {_MAXIMUM})? lasts until the \w{{1,12}} is cured"
    rf"|the {_VICTIM} dies if the \w{{1,12}} reduces its {_MAXIMUM} to 0"
)
EXHAUSTION = _pattern(
    rf"\b(?:gain|suffer|take)(?:s|ing)? (?P<count>{_COUNT}) (?:additional )?"
    rf"(?:levels? of exhaustion|exhaustion levels?)"
)
KEEPS_EXHAUSTION = _pattern(
    r"(?<=exhaustion) that can(?:'t|not) be removed|(?<=level), which lasts(?= until the contagion)"
)
HALF = _pattern(
    r"\b(?:or )?half(?: as much| the| that| of that)?(?: \w{1,12})? damage(?: only)?"
    r"|\bor half(?: as much)?(?= on| if)|\bfor half\b|\b(?:those (?:who|that) succeed )?takes? half(?=[.;]|$)"
)
ON_A_SUCCESS = _pattern(rf"\bon a (?:successful (?:one|{_SAVE})|success\b)")
ON_A_FAILURE = _pattern(rf"\bon (?:a|each) (?:failed (?:one|{_SAVE})|fail(?:ure)?\b)")
SPARED = _pattern(rf"\b(?:isn't|is not|aren't) {_CONDITION}|\b(?:no effect|nothing happens)")
NO_HEALING = _pattern(
    r"\bcan(?:'t|not) (?:regain (?:hit points|hp)|be healed)(?: by any means)?(?!,? (?:unless|except))"
)
ONLY_ITS_DAMAGE = _pattern(r"\bdamage (?:that )?(?:the|this|it)\b")
IMMUNE = _pattern(rf"\b(?:immune to|can't catch) [^.,;]{{1,80}}? for (?:the next )?{_LENGTH}")
LASTS = _pattern(rf"\bfor (?:up to |the next )?{_LENGTH}")
EFFECT_LASTS = _pattern(
    rf"\b(?:(?:effects?|poison|condition|disease) (?:lasts?(?: for)?|ends? after|wears? off after)|duration:"
    rf"|after(?=.{{1,20}} it succeeds automatically)) {_LENGTH}"
    r"(?:, it succeeds automatically)?"
)
NEXT_TURN = _pattern(r"\buntil the (?:start|end|beginning) of (?:its|their|your|the [\w' -]{1,30}?) next turn")
ONSET = _pattern(
    rf"(?:\bit takes|\bsymptoms (?:manifest|appear|begin)(?: in| after)?|\bno effect for|^onset:?"
    rf"|^incubation(?: period)?:?) {_LENGTH}"
    r"(?: after (?:infection|exposure)| for [^.,]{0,40}symptoms to (?:manifest|appear))?"
)
ONSET_FIRST = _pattern(rf"\b(?:the following effects )?{_LENGTH} after (?:infection|exposure|being infected)")
SYMPTOMS = _pattern(r"(?:\bsymptoms(?: include| are|:)|(?<=\0) and include) (?P<symptoms>[^.;:\0]{3,200})")

REPEATS = _pattern(
    rf"\b(?:repeat(?:s|ing)?|re-?attempts?) (?:the|this|its|that) {_SAVE}"
    rf"|\b(?:makes?|attempts?) (?:another|a new) {_SAVE}"
)
EACH_TURN = _pattern(
    r"\b(?:at|on) the (?:start|end|beginning) of "
    r"(?:each of (?:its|their|your|the \w{1,12}'s) turns|(?:each|every|its|their|your) turn)"
    r"|\b(?:each|every) (?:turn|round)"
)
ONCE_MORE = _pattern(r"\bat the (?:start|end) of its next turn")
EACH_DAY = _pattern(
    r"\b(?:at the end of|after) (?:each|every) (?:long rest|day)"
    r"|\b(?:each|every) (?:day|dawn|morning)(?: at dawn)?|\bdaily(?: at dawn)?"
    r"|\bonce (?:a|per) day|\b(?:whenever|each time|when) (?:it|the (?:\w{1,12} ){1,2})\s?finishes a long rest"
)
EVERY = _pattern(
    rf"\b(?:once |after |at the end of )?(?:every|each) (?:{_LENGTH}|(?P<unit>{UNIT}))"
    rf"(?: that (?:elapses?|pass(?:es)?))?"
)
ENDS = _pattern(
    rf"\bending (?:the|this) (?:effect|poison|disease|condition|{_CONDITION} condition)s?"
    rf"(?: on (?:itself|it|themselves|yourself))?(?: early)?"
    rf"|\b(?:effect|poison|disease|contagion|condition) (?:ends|is cured)(?: on it)?"
    rf"|\b{_VICTIM} (?:recovers|is cured)(?: from the disease)?"
    rf"|\b(?:is no longer {_CONDITION}|{_CONDITION} condition ends)"
)
SUCCESSES = _pattern(
    rf"\b(?:after|on|with|once|when) (?:(?:the {_VICTIM}|it) succeeds (?:on )?)?(?P<count>{_COUNT}) "
    rf"(?:successful {_SAVE}|successes|(?:of these|such) {_SAVE})"
)
EASES_EXHAUSTION = _pattern(r"\bexhaustion (?:level )?decreases\b|\bloses? \w{1,3} level")

# Words that add no rule. A sentence with any other word left in it is shown to the GM.
PLAIN_WORDS = frozenset(
    """a an the this that it its they their each any all and or but also then is are be becomes become has have must can
    makes make making succeed succeeds on to of in by with against takes take taking suffers suffer creature creatures
    target targets victim character poison venom toxin disease contagion subjected exposed infected diseased contract
    contracts normally heal following effect only way s failure failed save you your""".split()  # noqa: SIM905
)
