"""Finding the time of day in what someone says: "June 3 at 2 p.m.", "tonight at 11", "tomorrow morning"."""

import re
from collections.abc import Iterable

from rules.time.durations import DAY, HOUR, MINUTE
from rules.values.names import name_key

NOON = 12 * HOUR

# A part of the day with no hour beside it stands for this one.
_USUAL_HOURS = {"morning": 8, "afternoon": 14, "evening": 18, "night": 22, "tonight": 22}
_LAST_SMALL_HOUR = 6  # "tonight at 2" is after midnight

_PART_OF_THE_DAY = re.compile(r"\b(?:in the |at |this )?(morning|afternoon|evening|night|tonight)\b")
_BY_THE_SUN = re.compile(
    r"\b(?:at )?(?:(?P<dawn>dawn|sunrise|daybreak|first light)|(?P<dusk>dusk|sunset|sundown|nightfall)"
    r"|(?:12(?::00)? )?(?:(?P<noon>(?:high )?noon|midday)|(?P<midnight>midnight)))\b"
)
# Figures are a time only with one of these signs of it, since "3 June 1400" ends in a year.
_ON_THE_CLOCK = (
    re.compile(r"\b(?:at )?(?P<hour>[0-9]{1,2})(?:[:.]?(?P<minute>[0-9]{2}))? ?(?P<half>[ap])m\b"),
    re.compile(r"\b(?:at )?(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::00)?\b(?!:)"),
    re.compile(r"\bat (?P<hour>[0-9]{1,2})(?:[.h]?(?P<minute>[0-9]{2}))?(?: ?(?:h|hrs|hours|o'?clock))?\b"),
    re.compile(r"\b(?P<hour>[0-9]{1,2}) ?o'?clock\b"),
)


def seconds_of(clock_face: str) -> int:
    """The seconds after midnight of a time such as "08:00"."""
    return int(clock_face[:2]) * HOUR + int(clock_face[3:]) * MINUTE


def tidied(text: str) -> str:
    """In lower case, and without the full stops of "p.m." and "D.R."."""
    return re.sub(r"(?<![a-z])([a-z])\.([a-z])\b\.?", r"\1\2", name_key(text[:200].replace("@", " at ")))


def take(text: str, dawn: str, names: Iterable[str] = ()) -> tuple[int | None, str]:
    """The seconds after midnight that tidied text names, if any, and the text without those words.

    Midnight and the small hours of a night belong to the day before, so they come to 24 hours or more.
    `names` are passed over, since a month may be called Evening Star. Raises ValueError with a sentence.
    """
    searched = text
    for name in map(name_key, names):
        searched = re.sub(rf"\b{re.escape(name)}\b", "#" * len(name), searched)

    part = _PART_OF_THE_DAY.search(searched)
    sun = _BY_THE_SUN.search(searched)
    clock = _first_match(searched)
    if sun:
        seconds = _by_the_sun(sun, seconds_of(dawn))
    elif clock:
        seconds = _on_the_clock(clock, part[1] if part else "")
    elif part:
        seconds = _USUAL_HOURS[part[1]] * HOUR
    else:
        return None, text

    for found in (part, sun or clock):
        if found:
            text = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
    return seconds, " ".join(text.split()).strip(" ,.")


def _first_match(text: str) -> re.Match[str] | None:
    for pattern in _ON_THE_CLOCK:
        found = pattern.search(text)
        if found:
            return found
    return None


def _by_the_sun(found: re.Match[str], dawn: int) -> int:
    # The sun sets as long before midnight as it rises after.
    times = {"dawn": dawn, "dusk": DAY - dawn, "noon": NOON, "midnight": DAY}
    return times[found.lastgroup or "noon"]


def _on_the_clock(found: re.Match[str], part: str) -> int:
    said = found.groupdict()
    hour, minute, half = int(said["hour"]), int(said.get("minute") or 0), said.get("half")
    if hour > (12 if half else 23) or minute > 59:
        raise ValueError(f"There is no such time of day as {found[0].removeprefix('at ')}.")
    if half == "a":
        hour %= 12
    elif half == "p":
        hour = hour % 12 + 12
    is_certain = bool(half) or hour > 12 or said["hour"].startswith("0")
    if part:
        hour = _hour_within(part, hour, is_certain)
    elif not is_certain and not said.get("minute"):
        raise ValueError(f"Is that {hour} am or {hour} pm? Add one of them, or write it like 14:00.")
    return hour * HOUR + minute * MINUTE


def _hour_within(part: str, hour: int, is_certain: bool) -> int:
    """The hour of a 24-hour clock that is meant in that part of the day."""
    if part in ("night", "tonight") and hour % 12 <= _LAST_SMALL_HOUR and not (is_certain and hour >= 12):
        if hour == _LAST_SMALL_HOUR and not is_certain:
            return hour + 12
        return hour % 12 + 24
    if not is_certain:
        hour %= 12
        if part != "morning":
            hour += 12
    if (hour < 12) != (part == "morning"):
        raise ValueError(f"{hour:02}:00 is not in the {part.removeprefix('to')}. Leave one of them out.")
    return hour
