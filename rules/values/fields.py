"""The kinds of value that commands and library entries hold, cleaned as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from rules.values import vectors
from rules.values.names import name_key

MOST_HEALTH = 1_000_000
KITS = {
    "healers_tools": "healer's tools",
    "expanded_healers_tools": "expanded healer's tools",
    "trauma_kit": "a trauma kit",
    "surgeons_kit": "a surgeon's kit",
    "operating_place": "a place to operate",
}
_KIT_SPELLINGS = {
    "healers_toolkit": "healers_tools",
    "expanded_healers_toolkit": "expanded_healers_tools",
    "healers_toolkit_(expanded)": "expanded_healers_tools",
    "healers_tools_(expanded)": "expanded_healers_tools",
    "place_to_operate": "operating_place",
}
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class Schema(BaseModel):
    # Built on first use, which keeps the command line quick.
    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, defer_build=True)


@lru_cache(maxsize=1024)
def thing_key(thing: str) -> str:
    key = re.sub(r"[\s_-]+", "_", name_key(thing).replace("'", "")).removeprefix("a_")
    return _KIT_SPELLINGS.get(key, key)


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    if most:
        return f"{', '.join(most)} {joiner} {last}"
    return last


def _text(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("Text can't hold control characters.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()


def _line(text: str) -> str:
    return " ".join(_text(text).split())


def _name(text: str) -> str:
    name = _line(text)
    if not name:
        raise ValueError("This can't be blank.")
    return name


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("This must be a whole number.")
    if isinstance(value, str):
        return value.replace("\u2212", "-")
    return value


def _choice(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"[\s-]+", "_", value.strip().lower())
    return value


def _thing(text: str) -> str:
    if thing_key(text) in KITS:
        return thing_key(text)
    return text


def _feat(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name_key(text).replace("'", ""))) or text


def _condition(text: str) -> str:
    return name_key(text).replace("flat-footed", "off-guard")


def _damage_type(text: str) -> str:
    kind = name_key(text).removesuffix(" damage")
    return {"bleeding": "bleed", "diseases": "disease", "poisons": "poison"}.get(kind, kind)


def _distinct(names: list[str], key: Callable[[str], str] = name_key) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(key(name), name)
    return list(first.values())


def _valued(conditions: Any) -> Any:
    """A condition with no value is 1."""
    if isinstance(conditions, dict):
        return {name: 1 if value is None or value is True else value for name, value in conditions.items()}
    return conditions


Chosen = BeforeValidator(_choice)
Whole = BeforeValidator(_not_a_flag)
Distinct = AfterValidator(_distinct)

Name = Annotated[str, Field(max_length=120), AfterValidator(_name)]
Line = Annotated[str, Field(max_length=300), AfterValidator(_line)]
Sentence = Annotated[Line, AfterValidator(_name)]
Text = Annotated[str, Field(max_length=10_000), AfterValidator(_text)]
Names = Annotated[list[Name], Field(max_length=10_000), Distinct]
Symptoms = Annotated[list[Annotated[Line, AfterValidator(_name)]], Field(max_length=100), Distinct]
Vector = Annotated[Name, AfterValidator(vectors.spelled)]
Thing = Annotated[Name, AfterValidator(_thing)]
Things = Annotated[list[Thing], Field(max_length=200), Distinct]
Feats = Annotated[list[Annotated[Name, AfterValidator(_feat)]], Field(max_length=200), Distinct]
Condition = Annotated[Name, AfterValidator(_condition)]

DamageType = Annotated[Name, AfterValidator(_damage_type)]
Count = Annotated[int, Field(ge=0, le=99), Whole]
Levels = Annotated[int, Field(ge=-99, le=99), Whole]
Bonus = Annotated[int, Field(ge=-999, le=999), Whole]
DC = Annotated[int, Field(ge=0, le=999), Whole]
Rating = Annotated[int, Field(ge=0, le=12), Whole]
Points = Annotated[int, Field(ge=0, le=MOST_HEALTH), Whole]
Amount = Annotated[int, Field(ge=1, le=MOST_HEALTH), Whole]
Conditions = Annotated[dict[Condition, Count], Field(max_length=50), BeforeValidator(_valued)]


def about(title: str, description: str = "", *, names: str = "") -> Any:
    """What pages call a field and say of it. `names` are its other names, between commas, as on a roster."""
    return Field(title=title, description=description or None, json_schema_extra={"names": names} if names else None)
