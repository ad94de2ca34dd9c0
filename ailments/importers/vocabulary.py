"""The words that stat blocks are made of, as patterns.

Every repeat is bounded, so matching takes linear time. `(?a:` keeps a Turkish İ from passing for an i.
"""

import re

from rules.time import durations
from rules.values.condition_names import OTHER_SPELLINGS, UNVALUED, VALUED

# “2d6+3”, “d4” or a plain number. “1-6” is a range, and no subtraction.
DICE = r"(?:\d{0,3}d\d{1,3}|\d{1,6}+(?! ?- ?\d))(?: ?[+-] ?(?:\d{1,3}d\d{1,3}|\d{1,4})){0,4}"

CONDITION = r"(?a:off[- ]{0,2}guard|flat[- ]{0,2}footed|" + "|".join([*VALUED, *UNVALUED, *OTHER_SPELLINGS]) + r")\b"

# Pathfinder's, before and after the Remaster.
DAMAGE_TYPE = (
    "(?:acid|bleed|bludgeoning|chaotic|cold|electricity|evil|fire|force|good|lawful|mental|negative|piercing|poison"
    r"|positive|precision|slashing|sonic|spirit|untyped|vitality|void)\b"
)

OLD_TYPES = {"negative": "void", "positive": "vitality"}

# Each unit of time, and its abbreviations.
UNITS = {
    "second": "secs?", "round": "rn?ds?", "minute": "mins?", "hour": "hrs?", "day": "days?", "week": "wks?",
    "month": "mos?", "year": "yrs?",
}  # fmt: skip
UNIT_OF = {unit: re.compile(f"{unit}s?|{short}") for unit, short in UNITS.items()}
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(NUMBERS, 1)}
UNIT = "(?a:" + "|".join(pattern.pattern for pattern in UNIT_OF.values()) + r")\b"
# “3 rounds”, “1d4+1 hrs” or “a day”.
DURATION = rf"(?a:(?:\d{{0,3}}d\d{{1,3}}(?: ?[+-] ?\d{{1,4}})?|\d{{1,6}}) ?|(?:{'|'.join(COUNTS)}) ){UNIT}"
# It follows a length that is whole, and not the start of “an hour and a half” or “1 hour 30 minutes”.
AND_NO_MORE = rf"(?! and a half| (?:and )?{DURATION})"
DURATION_PARTS = re.compile(rf"(.+?) ?({UNIT})")

# The words in a name that give away what kind of ailment it is.
KIND_WORDS = {
    "venom": "venoms?",
    "toxin": "toxins?",
    "poison": "poisons?|poisoning",
    "curse": "curses?|hex",
    "parasite": "parasites?|larvae?|infestation|worms?",
    "disease": "diseases?|fever|plague|pox|rot|sickness|cough|flu|contagion|pestilence|infection|blight",
}


def condition_name(written: str) -> str:
    word = re.sub("[- ]", "", written.lower())
    return OTHER_SPELLINGS.get(word, word)


def damage_type(written: str) -> str:
    return OLD_TYPES.get(written.lower(), written.lower())


def dice(written: str) -> str:
    return re.sub(r"^d", "1d", written.lower().replace(" ", ""))


def duration(written: str) -> str:
    """A match of DURATION as the rules spell it: "1D4 Hrs" is "1d4 hours"."""
    amount, word = DURATION_PARTS.findall(written.lower())[0]
    amount = str(COUNTS.get(amount) or dice(amount))
    (unit,) = [unit for unit, pattern in UNIT_OF.items() if pattern.fullmatch(word)]
    if amount == "1":
        return f"1 {unit}"
    return f"{amount} {unit}s"


def seconds(spelled: str) -> int:
    """The most that a duration can come to. One that the rules refuse is asked about later."""
    try:
        return durations.parse(spelled).seconds()
    except ValueError:
        return 0


def kind_named_in(text: str) -> str | None:
    for kind, words in KIND_WORDS.items():
        if re.search(rf"(?:{words})\b", text.lower()):
            return kind
    return None
