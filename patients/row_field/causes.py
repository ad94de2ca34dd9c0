"""The words that no reader took. They are the cause, unless one of them could change the result."""

from patients.row_field import names, near_misses
from patients.row_field.phrase import Phrase, Word, did_you_mean, is_plain, query, use
from patients.row_field.row import Reading, Row
from patients.row_field.spellings import ARTICLES, TO_TICK
from patients.row_field.vocabulary import creature_of
from rules.refusal import Refusal
from rules.values.fields import listed

# These only tie a cause to the rest of the line, so they are left off its ends.
_TIES = ("from", "by", "of", "for", "with", "to", "on", "in", "and", "plus", "then", "is", "+", "&")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def added(reading: Reading, phrase: Phrase, row: Row) -> Reading:
    """The reading with what is left as its cause, for the journal."""
    words = _left(phrase, row)
    if not words:
        return reading
    _check_spelling(phrase, words, row)
    cause = _as_typed(phrase, words)
    return reading._replace(fields=reading.fields | {"cause": cause}, says=f"{reading.says}, from “{cause}”")


def left_out(reading: Reading, phrase: Phrase, row: Row) -> Reading:
    """For a change that records no cause. Only what follows "from" is safe to pass over."""
    words = _left(phrase, row)
    if not words:
        return reading
    _check_spelling(phrase, words, row)
    for word in words:
        if not word.is_cause and word.kind != "from":
            raise _left_over(word)
    return reading._replace(says=f"{reading.says} (“{_as_typed(phrase, words)}” is not recorded)")


def not_understood(phrase: Phrase, row: Row) -> Refusal:
    """The best that can be said of a line that no reader knows."""
    for word in phrase.words:
        if word.kind in ("elsewhere", "unclear"):
            return query(word.typed, word.name)
    poisons = poisons_like(phrase.text, row)
    if poisons:
        return query(phrase.text, f"to expose, type the whole name: {listed(poisons, 'or')}.")
    meant = _name_like(phrase.text, row)
    if meant:
        return did_you_mean(phrase.text, meant, row.text)
    if phrase.words and is_plain(phrase.words[0]):
        meant = near_misses.of_the_game(phrase.words[0].typed, row.vocabulary)
        if meant:
            return did_you_mean(phrase.words[0].typed, meant, row.text)
    return query(phrase.text, "this is not understood. Type -7 for damage, or +5 for healing.")


def _left(phrase: Phrase, row: Row) -> list[Word]:
    use(phrase.find("filler"))
    if row.is_for_several:
        use(phrase.find("everyone"))
    for word in phrase.unused():
        if not word.is_cause:
            _check_meaning(word)
    _check_patient(phrase, row)
    words = phrase.unused()
    while words and words[0].lower in _TIES:
        words.pop(0)
    while words and words[-1].lower in _TIES:
        words.pop()
    if all(word.lower in ARTICLES for word in words):
        return []
    return words


def _check_meaning(word: Word) -> None:
    """Queries a word of the game that has no place in this change."""
    match word.kind:
        case "plain" | "healing" | "and" | "from":
            return
        case "elsewhere":
            raise query(word.typed, f"{word.name} If it is the cause, put “from” before it.")
        case "unclear":
            raise query(word.typed, word.name)
        case "everyone":
            raise query(word.typed, TO_TICK)
        case "dc":
            raise query(word.typed, "only damage or a condition takes a DC. Leave it out.")
        case "duration":
            raise query(word.typed, "only a condition or temporary health is timed, as in prone for 2 rounds.")
        case "injury":
            raise query(word.typed, "type an injury alone. If it is the cause, put “from” before it.")
        case "amount":
            raise query(word.typed, "type one change at a time.")
        case _:
            raise _left_over(word)


def _left_over(word: Word) -> Refusal:
    advice = "this has no place in the change. Type one change at a time, or put the cause in quotation marks."
    return query(word.typed, advice)


def _check_patient(phrase: Phrase, row: Row) -> None:
    """Queries "Ana -7" and "-7 to Ana" in a row that is not Ana's."""
    everyone = [character.name for character in row.game.cast.principals()]
    for word in phrase.find("plain"):
        before = phrase.before(word)
        if word is not phrase.words[0] and not (before and before.lower in ("to", "on", "for")):
            continue
        named = names.spelt_out(word.typed, everyone)
        if set(row.names) == set(named):
            word.is_used = True
        elif named:
            advice = "a change goes in the patient's own row. If this is the cause, put “from” before it."
            raise query(word.typed, advice)


def _check_spelling(phrase: Phrase, words: list[Word], row: Row) -> None:
    doubted = [word for word in words if is_plain(word) and not word.is_cause]
    typed = " ".join(word.typed for word in doubted if word.lower not in ARTICLES)
    escape = f"If it is the cause, type “from {_as_typed(phrase, words)[:40]}”."
    poisons = poisons_like(typed, row)
    if poisons:
        if len(poisons) > 1:
            raise query(typed, f"to expose, type the whole name. {names.which(poisons)} {escape}")
        raise query(typed, f"to expose to {poisons[0]}, type “{creature_of(poisons[0])}”. {escape}")
    meant = _name_like(typed, row)
    if meant:
        raise did_you_mean(typed, meant, row.text, escape)
    for word in doubted:
        if word.lower in _NUMBER_WORDS and not is_plain(phrase.after(word)):
            raise query(word.typed, f"type a number in figures. {escape}")
        meant = near_misses.of_a_foe(word.typed, row.vocabulary) or near_misses.of_the_game(word.typed, row.vocabulary)
        if meant:
            raise did_you_mean(word.typed, meant, row.text, escape)


def poisons_like(typed: str, row: Row) -> list[str]:
    """The library's poisons whose creature is named only in part, as by "viper" or "viper bite"."""
    creature = creature_of(typed) or names.key(typed)
    if not creature:
        return []
    found = []
    for ailment in row.game.library.ailments.values():
        if not ailment.retired and creature_of(ailment.name).endswith(f" {creature}"):
            found.append(ailment.name)
    return found


def _name_like(typed: str, row: Row) -> str | None:
    """The ailment or cure of several words that the whole cause nearly spells."""
    if " " not in typed:
        return None
    candidates = []
    for spelling, meaning in row.vocabulary.meanings.items():
        if meaning.kind in ("ailment", "healing"):
            candidates.append(spelling)
    if names.key(typed) in candidates:
        return None
    return near_misses.closest(names.key(typed), candidates)


def _as_typed(phrase: Phrase, words: list[Word]) -> str:
    """The words with their own spacing, and a comma where an amount or a clause parted them."""
    text = ""
    previous = None
    for word in words:
        if previous:
            text += _between(phrase, previous, word)
        text += word.typed
        previous = word
    return text


def _between(phrase: Phrase, first: Word, second: Word) -> str:
    if phrase.after(first) is second:
        return phrase.text[first.end : second.start].strip('"“”')
    skipped = phrase.words[phrase.words.index(first) : phrase.words.index(second)]
    is_parted = first.clause != second.clause or any(word.kind == "amount" for word in skipped)
    if is_parted and first.kind != "and":
        return ", "
    return " "
