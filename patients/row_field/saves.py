"""Who saved for half: "saved", "failed save", "Bram and Ana save", "half Bram"."""

from patients.row_field import names, near_misses
from patients.row_field.phrase import Phrase, Word, is_plain, query, use
from patients.row_field.row import Row
from rules.refusal import Refusal
from rules.values.fields import listed

_HOW_IT_WENT = "say how the save went: type “saved” for half the damage, or “failed” for all of it."
_LONGEST_NAME = 6  # in words


def take(phrase: Phrase, row: Row) -> list[str]:
    """Uses up the words about saves, and returns the names of those who take half."""
    runs = _runs(phrase)
    if not runs:
        return []
    savers: list[str] = []
    failers: list[str] = []
    of_the_rest = set()  # outcomes that name nobody
    for run in runs:
        use(run)
        named = _take_names(phrase, run, row)
        outcome = _outcome(run, is_named=bool(named))
        if named and outcome == "made":
            savers += named
        elif named and outcome == "failed":
            failers += named
        elif outcome:
            of_the_rest.add(outcome)

    typed = phrase.text[runs[0][0].start : runs[-1][-1].end]
    others = [name for name in row.names if name not in failers]
    if len(of_the_rest) > 1 or set(savers) & set(failers):
        raise query(typed, _HOW_IT_WENT)
    if savers:
        return list(dict.fromkeys(savers))
    if of_the_rest == {"made"}:
        return others
    if failers and others:
        raise _who(typed, row)
    if not failers and not of_the_rest:
        raise query(typed, _HOW_IT_WENT)
    return []


def _runs(phrase: Phrase) -> list[list[Word]]:
    """Words that stand together tell of one save, as in "failed dc 15 dex save"."""
    runs: list[list[Word]] = []
    for word in phrase.unused():
        if word.kind not in ("save", "dc"):
            continue
        if runs and phrase.before(word) is runs[-1][-1]:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _outcome(run: list[Word], is_named: bool) -> str | None:
    """ "made" or "failed". "Dex save for half" is neither, since it only says what a save would do."""
    said = {word.name for word in run if word.kind == "save"}
    if "none" in said:
        raise query(run[-1].typed, "give the DC and the save, as in dc 15 dex negates. Or leave out those who saved.")
    if "failed" in said:
        if said & {"made", "half"}:
            raise query(" ".join(word.typed for word in run), _HOW_IT_WENT)
        return "failed"
    if "made" in said or all(word.name == "half" for word in run):
        return "made"
    if is_named and any(word.lower in ("save", "half", "for half") for word in run):
        return "made"
    return None


def _take_names(phrase: Phrase, run: list[Word], row: Row) -> list[str]:
    """Those who are named just before a save, or else just after it."""
    first, last = phrase.words.index(run[0]), phrase.words.index(run[-1])
    before = phrase.words[:first][::-1]
    after = phrase.words[last + 1 :]

    words = _naming(before, row)
    beyond = before[len(words) :]
    words.reverse()
    if not _people(words, row):
        words = _naming(after, row)
        beyond = [*after[len(words) :][:1], *before[:1]]
        following = after[len(words) :]
        if words and following and following[0].kind == "save":
            return []  # they belong to the next save, as in "dex save, Bram fails"
    else:
        beyond = beyond[:1]

    named = _people(words, row)
    for word in beyond:
        if is_plain(word) and _may_be_a_saver(phrase, word, words, row):
            raise _who(word.typed, row)
    if named:
        use(words)
    return named


def _naming(words: list[Word], row: Row) -> list[Word]:
    """As many of the first words as could be a list of patients."""
    found = []
    for word in words:
        if word.is_used:
            break
        names_a_patient = word.kind == "plain" and names.begun(word.typed, row.names)
        if not (names_a_patient or word.kind in ("and", "everyone") or word.lower == "for"):
            break
        found.append(word)
    return found


def _people(words: list[Word], row: Row) -> list[str]:
    """The patients whom the words name. Each name may be cut short, but must fit only one."""
    if any(word.kind == "everyone" for word in words):
        return row.names
    left = [word.typed for word in words if word.kind == "plain" and word.lower != "for"]
    found = []
    while left:
        for size in range(min(len(left), _LONGEST_NAME), 0, -1):
            typed = " ".join(left[:size])
            fitting = names.same(typed, row.names) or names.begun(typed, row.names)
            if len(fitting) == 1:
                break
        else:
            raise query(left[0], f"type more of the name. {names.which(fitting)}")
        found += fitting
        left = left[size:]
    return found


def _may_be_a_saver(phrase: Phrase, word: Word, naming: list[Word], row: Row) -> bool:
    """Whether a word beside a save could be someone who is misspelt, or whose row isn't ticked."""
    before, after = phrase.before(word), phrase.after(word)
    touches_a_save = any(other and other.kind == "save" for other in (before, after))
    if not naming and not touches_a_save:
        return False
    if any(other in naming and other.kind == "and" for other in (before, after) if other):
        return True
    if word.is_cause:
        return False
    if not naming and (row.is_for_several or (before and before.lower == "half")):
        return True
    heroes = [character.name for character in row.game.cast.party()]
    known = names.words_of(" ".join([*heroes, *row.names]))
    return near_misses.closest(names.key(word.typed), known) is not None


def _who(typed: str, row: Row) -> Refusal:
    advice = (
        f"who saved? Name them from those who take it: {listed(row.names[:12])}. "
        f"For example, -22 fire, {row.names[0]} saves."
    )
    return query(typed, advice)
