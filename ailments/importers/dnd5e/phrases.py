"""The phrases that fifth-edition poisons are written in, in both editions. Every repeat is bounded.

A NUL in a pattern stands for words that an earlier phrase has taken (see `sentences.py`).
"""

import re

from ..vocabulary import AND_NO_MORE, COUNTS, DICE, UNIT
from .sheet import ABILITIES, CONDITIONS, DAMAGE_TYPES


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.ASCII)


_CONDITION = rf"(?:{'|'.join(CONDITIONS)}|paralysed)\b"
_CONDITIONS = rf"{_CONDITION}(?:(?:, |,? and )(?:the )?{_CONDITION}){{0,5}}"
_ABILITY = rf"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES)})\b\.?"  # “Con” or “Constitution”
_SAVE = r"(?:saving throws?|saves?)\b"
_DC = r"DC(?::| of| equal to)? ?(\d{1,3})\b(?! ?\+| plus| ?-\d|/\d)"  # not the start of a sum or a range
_VICTIM = r"(?:creature|target|victim|character|humanoid)"
_SUBJECT = rf"(?:it|they|you|(?:the|its|a|this|that) (?:{_SAVE}|{_VICTIM}))"
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(COUNTS)})"
_AMOUNT = rf"(?:\d{{1,4}} ?\((?P<dice>{DICE})\)|(?P<plain>{DICE}))"  # “7 (2d6)” or “2d6”
_LENGTH = rf"(?P<length>(?:\d{{1,4}} ?\({DICE}\)|{DICE}|{_COUNT}) ?{UNIT}){AND_NO_MORE}"
_TYPE = rf"(?P<type>{'|'.join(DAMAGE_TYPES)})"
_HEALTH = r"(?:hit points?|hp)"
_AILMENT = r"(?:poison|disease|contagion|effect|curse|venom)"

CONDITION = _pattern(_CONDITION)
ABILITY = _pattern(rf"\b{_ABILITY}")
DC = _pattern(_DC)

# The save, and what stands round it.

SAVE = _pattern(
    rf"\b(?:{_DC} {_ABILITY}(?: {_SAVE}|(?= or\b| for half|[,.;:)]|$))"  # DC 12 Con save
    rf"|{_ABILITY} {_SAVE}(?:[:,]? \(?(?:against |with a |at )?{_DC}\)?)?"  # Constitution Saving Throw: DC 12
    rf"|{_ABILITY} \(?{_DC}\)?(?: {_SAVE})?"  # Con DC 12
    rf"|{_DC} {_SAVE}|(?:saving throw|save):? {_ABILITY},? \(?{_DC}\)?)"  # DC 12 save; Save: Con DC 12
)
# Where "DC" is missing in “must make a 12 Constitution saving throw”, as some converted books have it.
BARE_DC = _pattern(rf"(?:(?<=\ba )|(?<=\ban ))(?=\d\d? {_ABILITY} {_SAVE})")
MUST_MAKE = _pattern(
    r"(?:,? (?:and )?(?:the \w{1,12}|it)| and)? (?:must |has to )?(?:succeeds?(?: on)?|makes?|rolls?|pass(?:es)?) an? $"
)
FOLLOWS = _pattern(r"\bit is subjected to the following effect")
ATTACK = _pattern(r"\b(?:hit|attack(?: roll)?):|\+\d\d? to hit\b")
OR_ELSE = _pattern(r"\bor (?:be|take|ha)")
INFECTS = _pattern(
    r"\bor (?:also )?(?:becomes? |be |is )(?:infected|diseased)|\bor (?:contracts?|catch)\b"
    r"|\buntil the (?:contagion|disease) ends"
)
# The end of what stands before a save, where that is the effect: “… is poisoned unless it succeeds on a”.
UNLESS_IT_SAVES = _pattern(rf",? (?:unless {_SUBJECT} (?:succeeds? on|makes?|pass(?:es)?) an?|on a failed) $")
HALVED_BY = _pattern(
    r",? \(?(?:halved|(?:or )?half(?: as much| that)?(?: \w+)?(?: damage)?) (?:by|on|with) a(?: successful)? $"
)
# After a save in brackets: “3d6 poison damage (DC 12 Con save for half)”.
HALVES_OR_NEGATES = _pattern(r"[\0 ,;]*(?:(?P<half>for half|halves|half)(?: damage)?|negates)\)")
# Where an attack's own damage stops.
AFTER_THE_WEAPON = _pattern(r", and | plus |; | and (?=\d)")
# A sentence of its own after the damage: “A successful DC 12 Constitution saving throw halves the damage.”
SUCCESS_HALVES = _pattern(
    r"a successful [\0 ]+(?:halves|reduces) (?:the|this|that) (?:\w+ )?damage(?: (?:by|to) half)?"
)
# Who must save, if that isn't simply everyone.
ONLY_SOME = _pattern(r"\bif (?!the target is a creature(?:,|$))([^,]+)")

# How a sentence opens tells what it is about.

BEFORE_A_RESULT = ("First", "Second", "Third", "Subsequent", "Critical", "Crit", "Major", "Severe", "Repeated", "Final")
LABEL = rf"(?:(?:{'|'.join(BEFORE_A_RESULT)}) (?:Failures?|Success)|Failure(?: by \d or More| or Success)?|Success):"
FAILS_BY_5 = _pattern(
    rf"(?:failure|on a (?:failure|failed save)|(?:if {_SUBJECT}|a {_VICTIM} that) fails?(?: the {_SAVE})?) by "
    rf"(?:5|five) or more[:,]?"
)
FAILS_AGAIN = _pattern(rf"subsequent failures?:|on each (?:successive |subsequent )?(?:failed {_SAVE}|failure),?")
FAILS = _pattern(
    rf"(?:first )?fail(?:ure)?:|effect:|on a (?:failed {_SAVE}|fail(?:ure)?\b),?"
    rf"|if {_SUBJECT} fails?(?: (?:the|its|this) {_SAVE})?,"
    rf"|(?:otherwise, )?a {_VICTIM} that fails(?: (?:the|this|its) {_SAVE})?(?= [a-z]+s\b)"
)
SUCCEEDS = _pattern(
    rf"success:|on a (?:successful (?:{_SAVE}|one)|success\b),?"
    rf"|(?:if|once) {_SUBJECT}(?:'s {_SAVE})? (?:succeeds?(?: on (?:the|this) {_SAVE})?|is successful)"
    rf"(?: or the effect ends for it)?,"
    rf"|an? {_VICTIM} that succeeds(?: on (?:the|this) {_SAVE})?"
)
OTHER_LABEL = _pattern(LABEL)

# What an effect may hang on.

# Nothing after one of these is run. One that `governs` also casts doubt on the clause before it.
PROVISO = _pattern(
    r"\b(?:(?P<governs>if|unless|when|whenever|while|except|each time|once|provided|after|as long as|for e(?:ach|very)"
    r"|per|at (?:dawn|dusk|night|midnight))|until(?! (?:the )?(?:start|end|beginning) of [\w' -]{1,40}next turn)"
    r"|before|instead of)\b"
)
# What follows is a list, of which only one item holds.
ONE_OF_A_LIST = _pattern(r"\brolls? (?:an? |on the )?(?:1?d\d{1,3}|table)\b|\bone of (?:the following|these)\b")
PROVISO_IN_BRACKETS = _pattern(r"\([^()]{0,200}?\b(?:if|unless|when|while|until)\b[^()]{0,200}\)")
STARTS_A_CLAUSE = _pattern(r"(?:\b(?:and|or|but)|;|\beven) *$")
ANY_CLAUSE_BREAK = _pattern(r"\band\b|;|, taking\b")
# Words that are about the save, and so not about the effect after them: “(DC 8 + your level)”, “against this magic”.
ABOUT_THE_SAVE = _pattern(r"(?<=\0) (?:\([^()]{0,200}\)|against [\w' -]{1,40}?(?=,| or ))")
CLAUSE_BREAK = _pattern(r", and |; ")
BETWEEN_RESULTS = _pattern(r"[,;(]|\b(?:and|or|but)\b")
# The first verb of a sentence. What stands before it says whom the sentence is about.
VERB = _pattern(r"\b(?:is|are|has|have|takes?|suffers?|gains?|falls?|becomes?|can't|cannot|must)\b|'re\b")
# “While poisoned in this way”, “the poisoned creature”
WHILE = _pattern(
    rf"\b(?:(?:while|as long as) (?:it is |it's |you are |you're |so |the {_VICTIM} (?:is|remains) )?)"
    rf"(?P<name>{_CONDITION})(?: in this way| this way| by this \w{{1,12}})?"
    rf"|\b(?:the|a|an) (?P<adjective>{_CONDITION}) {_VICTIM}(?:'s)?"
    rf"|\b(?:while it has the|until the) (?P<held>{_CONDITION}) condition(?: ends)?"
)
# Other ways to say that something lasts as long as the case does.
UNTIL_IT_ENDS = _pattern(
    rf"\buntil (?:(?:the|this) {_AILMENT} (?:ends(?: on (?:it|the creature))?|is (?:cured|removed))|(?:it is )?cured)"
    rf"|\bfor the (?:same )?duration|\bwhile (?:infected|diseased|cursed)"
    rf"|\bwhile (?:it|the {_VICTIM}) has any exhaustion levels"
)

# Effects.

GIVES = _pattern(
    rf"(?:^[\0 ,:]*+|(?<!n't )(?<!not )\b(?:be|is|are|becomes?|becoming|being|falls?|knocked|and|also|rendered"
    rf"|left|or|instantly|(?:you|it|they)'(?:re|s)) |(?<=\0)\)?[,;] )(?P<names>{_CONDITIONS})(?! condition)"
    rf"|(?<!n't )(?<!not )\b(?:has|have|having|gains?|suffers?|and) the (?P<named>{_CONDITIONS}) conditions?\b"
    rf"(?! ends?\b)"
)
# “blinded or deafened”: someone must choose.
CHOICE = _pattern(
    rf"{_CONDITION}(?:, {_CONDITION}){{0,5}}(?: condition)?(?: for [\w ()]{{3,20}}?)?,? or "
    rf"(?:be |is |becomes? |the )?{_CONDITION}"
)
DAMAGE = _pattern(rf"\b{_AMOUNT} (?:points of )?(?:{_TYPE}(?: damage)?|damage)\b")
DRAIN = _pattern(
    rf"(?:reduc(?:ing|es?) its {_HEALTH} maximum|{_HEALTH} maximum (?:decreases|is reduced|drops)) by {_AMOUNT}"
)
# What the rules do with drained health anyway.
DRAIN_RULES = _pattern(
    rf"this reduction(?: to the target's {_HEALTH} maximum)? lasts until the \w{{1,12}} is cured"
    rf"|the {_VICTIM} dies if the \w{{1,12}} reduces its {_HEALTH} maximum to 0"
)
EXHAUSTION = _pattern(
    rf"(?:\b(?:gain|suffer|take)(?:s|ing)? |^[\0 ,:]*+)(?P<count>{_COUNT}|another) (?:additional |more )?"
    rf"(?:levels? of exhaustion|exhaustion(?: levels?)?)"
)
KEEPS_EXHAUSTION = _pattern(
    r"(?<=exhaustion) that can(?:'t|not) be removed|(?<=level), which lasts(?= until the contagion)"
    rf"|\bnor reduces (?:its|the {_VICTIM}'s) exhaustion(?: level)?"
)
HALF = _pattern(
    r"\b(?:or )?half(?: as much| the| that| of that)?(?: \w{1,12})? damage(?: only)?"
    r"|\b(?:or )?half(?: as much)?(?= on| if)|\bfor half\b|\b(?:those (?:who|that) succeed )?takes? half(?=[.;]|$)"
)
ON_A_SUCCESS = _pattern(rf"\bon (?:a )?(?:successful (?:one|{_SAVE})|success\b|save\b)|\bif {_SUBJECT} succeeds?\b")
ON_A_FAILURE = _pattern(rf"\bon (?:a|each) (?:failed (?:one|{_SAVE})|fail(?:ure)?\b)|\bif {_SUBJECT} fails?(?=[,.]|$)")
SPARED = _pattern(rf"\b(?:isn't|is not|aren't|are not) {_CONDITION}|\b(?:no effect|nothing happens)")
IMMUNE = _pattern(rf"\b(?:immune to|can't catch) [^.,;]{{1,80}}? for (?:the next )?{_LENGTH}")
WAKES = _pattern(rf"\b(?:wakes?(?: up)?|awakens?) (?:if|when) (?:{_SUBJECT} takes? (?:any )?damage|damaged)")
# The same, said of the condition that the sentence gives.
ENDS_ON_DAMAGE = _pattern(rf"\b(?:(?:which )?ends early if|until) {_SUBJECT} takes? (?:any )?damage")
STABLE_AT_ZERO = _pattern(rf"\breduces? (?:it|(?:the|a) {_VICTIM}) to 0 {_HEALTH}, {_SUBJECT} (?:is|becomes) stable")
# The three ways to block healing, by the value of `blocks_healing`.
HEALING_BLOCKS: dict[bool | str, re.Pattern[str]] = {
    "own": _pattern(
        rf"\b(?:the |this )?(?:{_AILMENT}(?:'s)? damage|damage (?:(?:that )?(?:(?:the|this) {_AILMENT}|it) deals"
        rf"|from (?:(?:the|this) {_AILMENT}|it))|this damage) can(?:'t|not) be healed"
        r"(?: by any means)?(?=[\0 ]*(?:\.|$))"
    ),
    "rests": _pattern(
        rf"\b(?:regains? )?no {_HEALTH} from (?:finishing )?(?:a )?long rests?"
        rf"|\b(?:finishing )?a long rest (?:neither restores|doesn't restore|restores no) (?:lost )?{_HEALTH}"
        rf"|\b(?:can't|cannot|doesn't) regain {_HEALTH} (?:from|by|during) (?:finishing )?(?:a )?long rests?"
    ),
    True: _pattern(
        rf"(?<!damage )\bcan(?:'t|not) (?:regain {_HEALTH}|be healed)(?: by any means)?(?=[\0 ]*(?:[.;]|,? and\b|$))"
    ),
}

# Lengths of time.

# “for 1 hour”, or a bare “1 min” straight after a condition.
LASTS = _pattern(rf"(?:\bfor (?:up to |the next )?|(?<=\0),? \(?(?=\d)){_LENGTH}(?! ?(?:later|after|\+))")
NEXT_TURN = _pattern(r"\buntil (?:the )?(?:start|end|beginning) of (?:its|their|your|the [\w' -]{1,30}?) next turn")
AILING_FOR = _pattern(r"\b(?:diseased|infected|cursed) for\b")
EFFECT_LASTS = _pattern(
    rf"\b(?:(?:effects?|poison|condition|disease) (?:lasts?(?: for)?|ends? after|wears? off after)|duration:"
    rf"|after(?=.{{1,20}} it succeeds automatically)) {_LENGTH}"
    r"(?:, it succeeds automatically)?"
)
ONSET = _pattern(
    rf"(?:\bit takes|\bsymptoms (?:manifest|appear|begin)(?: in| after)?|\bno effect for|^onset:?"
    rf"|^incubation(?: period)?:?) {_LENGTH}"
    r"(?: after (?:infection|exposure)| for [^.,]{0,40}symptoms to (?:manifest|appear))?"
)
ONSET_FIRST = _pattern(rf"\b(?:the following effects )?{_LENGTH} after (?:infection|exposure|being infected)")
# All that stands before the first save: “After 10 minutes, the creature must…”
DELAY = _pattern(rf"after {_LENGTH},?(?: (?:the|a) {_VICTIM})?")
SYMPTOMS = _pattern(r"(?:\bsymptoms(?: include| are|:)|(?<=\0) and include) (?P<symptoms>[^.;:\0]{3,200})")

# Repeated saves.

REPEATS = _pattern(
    rf"\b(?:repeat(?:s|ing)?|re-?attempts?) (?:the |this |its |that )?{_SAVE}"
    rf"|\b(?:makes?|attempts?) (?:another|a new) {_SAVE}|\bsaves? again\b"
)
SAVE_ENDS = _pattern(r"\bsave ends\b")
EACH_TURN = _pattern(
    r"\b(?:at|on) the (?:start|end|beginning) of "
    r"(?:each of (?:its|their|your|the \w{1,12}'s) turns|(?:each|every|its|their|your) turn)"
    r"|\b(?:each|every|per) (?:turn|round)"
)
ONCE_MORE = _pattern(r"\bat the (?:start|end) of its next turn")
EACH_DAY = _pattern(
    r"\b(?:at the end of|after) (?:each|every) (?:long rest|day)"
    r"|\b(?:each|every) (?:day|dawn|morning)(?: at dawn)?|\bdaily(?: at dawn)?"
    r"|\bonce (?:a|per) day|\b(?:whenever|each time|when) (?:it|the (?:\w{1,12} ){1,2})\s?finishes a long rest"
)
EVERY = _pattern(
    rf"\b(?:once |after |at the end of )?(?:every|each) (?:{_LENGTH}|(?P<unit>{UNIT}){AND_NO_MORE})"
    rf"(?: that (?:elapses?|pass(?:es)?))?"
)
ENDS = _pattern(
    rf"\bending (?:it\b|(?:the|this) (?:effect|poison|disease|condition|{_CONDITION} condition)s?)"
    rf"(?: on (?:itself|it|themselves|yourself))?(?: early)?"
    rf"|\b(?:effect|poison|disease|contagion|condition) (?:ends|is cured)(?: on it)?"
    rf"|\b{_VICTIM} (?:recovers|is cured)(?: from the disease)?"
    rf"|\b(?:is no longer {_CONDITION}|{_CONDITION} condition ends)"
)
SUCCESSES = _pattern(
    rf"\b(?:after|on|with|once|when) (?:(?:the {_VICTIM}|it) succeeds (?:on )?)?(?P<count>{_COUNT}) "
    rf"(?:successful {_SAVE}|successes|(?:of these|such) {_SAVE})(?!,? in a row)"
)
# A sentence of its own: “Three successes cure the disease.”
SUCCESSES_CURE = _pattern(
    rf"^(?P<count>{_COUNT}) (?:successful {_SAVE}|success(?:es)?) (?:cures?|ends?) (?:it|the {_AILMENT})(?=\.|$)"
)
EASES_EXHAUSTION = _pattern(
    r"\bexhaustion (?:level )?decreases by (?:1|one)(?: level)?"
    r"|\b(?:loses?|removes?) (?:1|one|a) (?:level of exhaustion|exhaustion level)"
)
# “If its Exhaustion is reduced to 0, the contagion ends.”
ENDS_WITH_EXHAUSTION = _pattern(
    rf"(?:if|when|once) [^.,]{{0,80}}\bexhaustion\b[^.,]{{0,30}}(?:below 1|to 0|reaches 0|is gone), "
    rf"(?:the {_VICTIM} (?:recovers|is cured)|the {_AILMENT} (?:ends|is cured))[^.,]{{0,30}}"
)

# Words that add no rule. A sentence with any other word left in it is shown to the GM.
PLAIN_WORDS = frozenset(
    """a an the this that it its they their each any all and or but also then is are be becomes become has have must can
    makes make making succeed succeeds on to of in by with against takes take taking suffers suffer creature creatures
    target targets victim character poison venom toxin disease contagion subjected exposed infected diseased contract
    contracts normally heal following effect only way s failure failed save you your cursed affected afflicted addition
    additionally additional""".split()  # noqa: SIM905
)
# Nor do these make an effect hang on anything, when they lead up to it.
LEADING_WORDS = PLAIN_WORDS | frozenset(
    """humanoid drinker imbiber eater wearer subject person who whoever instantly immediately now further extra
    plus instead first deals dealing gains gain will re""".split()  # noqa: SIM905
)
