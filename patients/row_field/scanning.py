"""Cutting a line into words, and giving each the meaning that it has where it stands."""

import re

from patients.row_field import amounts, numbers
from patients.row_field.phrase import Kind, Meaning, Phrase, Word, is_plain, query
from patients.row_field.spellings import LETTERS
from patients.row_field.vocabulary import Vocabulary
from rules.time import durations

LONGEST_NAME = 8  # in words

_KEYBOARD_SIGNS = str.maketrans("−–—×÷＋“”’", '---*/+""\'')
_TOKEN = re.compile(
    rf"""
      "(?P<quoted>[^"]+)"
    | (?P<broken>[-+=]?[0-9]+(?:[.,][0-9]+|[ ]0[0-9]{{2}}\b))
    | (?P<half>1/2(?![0-9])|½)
    | (?P<per_round>/[ ]?(?:round|turn|rnd|rd|r)\b)
    | dc[ ]?(?P<dc>[0-9]{{1,3}})\b
    | (?P<measure>[0-9]+[ -]?(?:ft|feet|foot|metres|meters)\b|[0-9]+'|[1-9](?:st|nd|rd|th)\b)
    | (?:(?P<sign>[-+=])[ ]?)?(?P<amount>{amounts.PATTERN})
    | (?P<word>[^\W\d_][\w'\u0300-\u036f]*)
    | (?P<critical>!+)
    | (?P<joiner>[+&])
    | (?P<gap>[,;:()\[\]]|[ ]-[ ](?![0-9]|d[0-9])|/(?![ ]?[0-9]))
    | (?P<space>[ .]|(?<=[^\W\d])-(?=\w))
    | (?P<stray>\S+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SYMBOLS = {
    "half": Meaning("save", "half"),
    "per_round": Meaning("mark", "persistent"),
    "critical": Meaning("mark", "critical"),
    "joiner": Meaning("and"),
}

# After "from", these still count: "-9 from an axe crit", "-22 from a fireball saved".
_NEVER_A_CAUSE: tuple[Kind, ...] = ("amount", "dc", "save", "not", "unclear", "from")
_MARKS_OF_THE_BLOW = ("critical", "nonlethal", "persistent", "untyped", "no venom")


def scan(text: str, vocabulary: Vocabulary) -> Phrase:
    phrase = Phrase(text, _with_meanings(text, _tokens(text), vocabulary))
    _set_causes_apart(phrase)
    numbers.settle(phrase)
    _read_letters(phrase)
    _read_negations(phrase)
    _read_opening(phrase, vocabulary)
    return phrase


def keyboard_signs(text: str) -> str:
    """With the minus and the quotation marks that a keyboard has. Its length stays the same."""
    return text.translate(_KEYBOARD_SIGNS)


def _tokens(text: str) -> list[Word]:
    words = []
    clause = 0
    for token in _TOKEN.finditer(keyboard_signs(text)):
        word = Word(text[token.start() : token.end()], token.start(), token.end(), clause)
        match token.lastgroup:
            case "space":
                continue
            case "gap":
                clause += 1
                continue
            case "broken":
                raise query(word.typed, "type one whole number, as in -7.")
            case "stray":
                raise query(word.typed, "this is not understood. Type it as -7, -22/2 or -7*2 fire.")
            case "quoted":
                word = Word(token["quoted"], *token.span("quoted"), clause, is_cause=True)
            case "amount":
                word.kind, word.name, word.sign = "amount", token["amount"].lower(), token["sign"] or ""
            case "dc":
                word.kind, word.name = "dc", token["dc"]
            case symbol if symbol in _SYMBOLS:
                word.kind, word.name = _SYMBOLS[symbol]
        words.append(word)
    return words


def _with_meanings(text: str, tokens: list[Word], vocabulary: Vocabulary) -> list[Word]:
    """Joins the longest run of tokens that means something into one word, and so on to the end."""
    words = []
    place = 0
    while place < len(tokens):
        word, size = tokens[place], 1
        for run in reversed(_runs(tokens[place : place + LONGEST_NAME])):
            typed = text[run[0].start : run[-1].end]
            meaning = _meaning(typed, run, vocabulary)
            if meaning:
                word, size = Word(typed, run[0].start, run[-1].end, word.clause, *meaning), len(run)
                break
        words.append(word)
        place += size
    return words


def _runs(tokens: list[Word]) -> list[list[Word]]:
    """The first token, the first two, and so on, as far as they could be one name."""
    runs = []
    for size, token in enumerate(tokens, 1):
        is_a_word = token.kind in ("plain", "amount") and not token.sign and not token.is_cause
        if not is_a_word or token.clause != tokens[0].clause:
            break
        runs.append(tokens[:size])
    return runs


def _meaning(typed: str, run: list[Word], vocabulary: Vocabulary) -> Meaning | None:
    if run[0].kind == "amount":
        # "8 s" is slashing and "8 second wind" is healing, so seconds and letters need "for".
        if len(run) > 1 and len(run[1].typed) > 1 and run[1].lower != "second":
            return _duration(typed)
        return None
    if run[0].lower == "for":
        return vocabulary.meaning(typed) or _duration(typed)
    return vocabulary.meaning(typed)


def _duration(typed: str) -> Meaning | None:
    # Each character has one turn a round.
    length = typed.lower().replace("turn", "round")
    try:
        return Meaning("duration", str(durations.parse(length)))
    except ValueError:
        return None


def _set_causes_apart(phrase: Phrase) -> None:
    """Marks what follows "from", up to the end of its clause."""
    for opening in phrase.find("from"):
        word = phrase.after(opening)
        while word:
            if _may_be_a_cause(phrase, word, opening):
                word.is_cause = True
            word = phrase.after(word)


def _may_be_a_cause(phrase: Phrase, word: Word, opening: Word) -> bool:
    if word.kind in _NEVER_A_CAUSE:
        return False
    if word.kind == "mark":
        return word.name not in _MARKS_OF_THE_BLOW
    if word.kind == "duration":
        return not word.lower.startswith("for")
    if word.kind == "condition":
        # "from a blind monk" and "from paralysis" are causes. "From a wolf prone" is two changes.
        return phrase.before(word) is opening or phrase.after(word) is not None
    return True


def _read_letters(phrase: Phrase) -> None:
    for amount in phrase.find("amount"):
        letter = phrase.after(amount)
        if not letter or letter.is_cause:
            continue
        if letter.lower not in LETTERS:
            if len(letter.typed) == 1 and is_plain(letter):
                raise query(letter.typed, "this letter has no place here. Spell the word out.")
            continue
        is_joined = letter.start == amount.end
        if letter.lower == "a" and not is_joined and _is_an_article(phrase, letter):
            continue
        letter.kind, letter.name = LETTERS[letter.lower]


def _is_an_article(phrase: Phrase, letter: Word) -> bool:
    """In "-3 a" it is ailment damage, and in "-3 a spear" an article."""
    following = phrase.after(letter)
    if not following or following.kind == "from" or following.typed == "!":
        return False
    if following.kind == "mark" and not is_plain(phrase.after(following)):
        advice = "if this is short for ailment, join it to the number, as in -3a. If not, leave it out."
        raise query("a", advice)
    return True


def _read_negations(phrase: Phrase) -> None:
    """Makes "no save" a failed one, and "not crit" nothing. Any other "not" stays for a reader."""
    for negation in phrase.find("not"):
        word = phrase.after(negation)
        if not word:
            continue
        if word.kind == "save" and word.name != "failed":
            word.name = "failed"
            negation.is_used = True
        elif word.kind == "mark" and word.name in ("critical", "nonlethal"):
            negation.is_used = word.is_used = True
        elif word.lower == "lethal":
            word.kind, word.name, word.is_cause = "mark", "nonlethal", False
            negation.is_used = True


def _read_opening(phrase: Phrase, vocabulary: Vocabulary) -> None:
    """A condition or a tally that opens the line may be cut short: "sick 2"."""
    if not phrase.words:
        return
    first = phrase.words[0]
    if is_plain(first) and not first.is_cause and not first.name:
        first.kind, first.name = vocabulary.by_its_start(first.typed) or Meaning("plain")
