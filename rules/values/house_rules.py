"""House rules: settings that an action declares for itself (R7)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field, create_model

from rules.values.fields import Schema, Whole, about

Value = TypeVar("Value")

HouseDC = Annotated[int, Field(ge=1, le=999), Whole]

HOUSE_RULES: dict[str, "HouseRule"] = {}  # every one that an action has declared, by the name of its setting


@dataclass(frozen=True, eq=False)
class HouseRule(Generic[Value]):
    """A number of an action's that a campaign may change. Declare it as an attribute of the action's class.

    Every rule set that offers the action then has the setting, on its Settings and Rules pages and in the API.
    """

    name: str
    type: Any  # as pydantic checks it
    usual: Value  # what the book has
    title: str
    description: str = ""

    def __post_init__(self) -> None:
        HOUSE_RULES.setdefault(self.name, self)

    def usually(self, usual: Value) -> "HouseRule[Value]":
        """The same setting, for a game whose book has another value."""
        return replace(self, usual=usual)

    def value_in(self, settings: BaseModel) -> Value:
        """The campaign's own value, or else the book's."""
        own = (settings.model_extra or {}).get(self.name)
        if own is None:
            return self.usual
        return own


def house_rules_schema() -> type[Schema]:
    """A schema with a field for each house rule. None stands for the book's value."""
    return _schema_of(tuple(HOUSE_RULES.values()))


@lru_cache(maxsize=1)
def _schema_of(rules: tuple[HouseRule, ...]) -> type[Schema]:
    fields: dict[str, Any] = {}
    for rule in rules:
        fields[rule.name] = (Annotated[rule.type | None, about(rule.title, rule.description)], None)
    return create_model("HouseRules", __base__=Schema, **fields)
