"""The controls of a library entry, made from its schema: each field's label says what it is called, and its type
says how it is typed. The editor, the Import page's corrections and Copy as text all use these."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django.core.exceptions import ValidationError
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ailments.library import notations
from ailments.library.notations import NOTHING, Notation
from rules.library import Kind
from rules.library.labels import Label, label_of
from rules.values.fields import Condition, DamageType
from rules.values.names import name_key

Fields = dict[str, Any]  # an entry as plain data, which may be unfinished or wrong
Box = Literal["line", "number", "paragraph", "flag", "choice"]

BLANK: Any = object()  # the value of a control that was left empty

_FILLED_BY_DAMAGE = ("damage", "damage_type", "parts")
_LONG_TEXT = 1_000  # a field that can hold more characters than this gets a box of several lines
_ENDLESS = {"no limit", "unlimited", "indefinite", "permanent", "forever"}
_AT_ONCE = {"immediate", "instant", "at once"}
# Other ways to say what a label's `blank` says.
_ALSO_BLANK = {"no limit": _ENDLESS, "no save": _ENDLESS, "for good": _ENDLESS, "no time": _AT_ONCE, "none": _AT_ONCE}
_TYPED_AS: dict[str, Notation] = {
    "persistent": notations.Persistent(),
    "lengths": notations.Lengths(),
    "lowers": notations.Lowers(),
    "counts": notations.Counts(),
    "equipment": notations.Equipment(),
    "successes": notations.Successes(),
}


@dataclass(frozen=True)
class Control:
    """One box of a form. Its path leads to its field through the entry's parts, as "ward.bonus" does."""

    path: str
    label: Label
    box: Box
    notation: Notation
    default: Any = BLANK  # BLANK if the field is needed
    empty: Any = None  # for a list or a mapping, the empty one
    fills: tuple[str, ...] = ()  # if it stands for several fields, as damage and its type

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def parts(self) -> list[str]:
        """The parts of the entry that its field lies within, outermost first."""
        return self.path.split(".")[:-1]

    def title(self, rank: str = "rank") -> str:
        """What it is called. `rank` is the game's word for a spell's rank."""
        title = self.label.title.format(rank=rank)
        # A field of a part's own part, as a recipe's check is, would otherwise share its title with another.
        if len(self.parts) > 1:
            return f"{title} ({self.parts[0]})"
        return title

    def value_in(self, fields: Fields) -> Any:
        holder = fields
        for part in self.parts:
            inner = holder.get(part)
            holder = inner if isinstance(inner, dict) else {}
        if self.fills:
            return {name: holder[name] for name in self.fills if holder.get(name)}
        return holder.get(self.name, self.default)

    def is_set_in(self, fields: Fields) -> bool:
        """Whether its field holds something other than its default."""
        value = self.value_in(fields)
        return value is not BLANK and value != self.default

    def text_in(self, fields: Fields) -> str:
        """What its box shows for an entry."""
        value = self.value_in(fields)
        if value is BLANK:
            return ""
        # A part whose boxes are all empty is left out, so a default inside one must not fill its box.
        if self.parts and value == self.default and self.box != "choice":
            return ""
        if value is None and not isinstance(self.notation, notations.Successes):
            return ""
        if self.label.takes_none and value in ([], {}):
            return "none"
        if not self.has_the_shape_of(value):
            return str(value)  # a damaged file's, shown as it is for the GM to correct
        return self.notation.write(value)

    def has_the_shape_of(self, value: Any) -> bool:
        """Whether a value is the sort of thing that its notation writes, be it right or wrong."""
        if self.fills:
            is_damage = isinstance(value, dict) and value.keys() <= set(self.fills)
            return is_damage and isinstance(value.get("parts", {}), dict)
        if isinstance(self.notation, notations.NamedNumbers) and isinstance(value, list):
            return True  # fifth edition's defences have no numbers
        if self.empty is not None:
            return type(value) is type(self.empty)
        return not isinstance(value, list | dict)

    def words_in(self, fields: Fields) -> str:
        """The same for someone to read, with a choice in its own words."""
        value = self.value_in(fields)
        # A number, such as a clue's depth, is plainer than the words that a list of choices has for it.
        if isinstance(self.notation, notations.Choice) and type(value) is not int:
            return self.notation.words.get(value, str(value))
        return self.text_in(fields)

    def read(self, text: str) -> Any:
        """The value of what was typed, or BLANK. Raises ValidationError."""
        text = text.strip()
        words = name_key(text).rstrip(".")
        if not text or words in self._words_for_a_blank():
            return BLANK
        if words in NOTHING and self.empty is not None:
            if self.label.takes_none:
                return self.empty.copy()
            raise ValidationError(f"This can't be “{text}”. Left blank, it is {self.label.blank}.")
        return self.notation.read(text)

    def put(self, fields: Fields, value: Any) -> None:
        """Sets its field, and makes the parts on the way. A blank or a default makes no part, and sets nothing."""
        if value is BLANK or (value == self.default and self.box in ("flag", "choice")):
            return
        holder = fields
        for part in self.parts:
            holder = holder.setdefault(part, {})
        if self.fills:
            holder.update(value)
        else:
            holder[self.name] = value

    def covers(self, path: str) -> bool:
        """Whether a fault at this path is its own, as one at "conditions.sickened" is that of "conditions"."""
        for name in self.fills or (self.name,):
            own = ".".join([*self.parts, name])
            if path == own or path.startswith(f"{own}."):
                return True
        return False

    def _words_for_a_blank(self) -> set[str]:
        if self.box in ("flag", "choice", "paragraph"):
            return set()
        meaning = name_key(self.label.blank)
        words = {meaning, *_ALSO_BLANK.get(meaning, ())}
        # An optional list stands in for another one, so "none" there is not the same as a blank.
        stands_in = self.default is None and self.empty is not None
        if not self.default and not self.label.takes_none and not stands_in:
            words |= NOTHING
        return words


@cache
def controls_of(schema: type[BaseModel]) -> dict[str, Control]:
    """By path, a control for each field and for each field of a part. Lists of rows, such as stages, have none."""
    return {control.path: control for control in _controls(schema)}


def _controls(schema: type[BaseModel]) -> Iterator[Control]:
    declared_fields = schema.model_fields
    for own_name, declared in declared_fields.items():
        name = declared.alias or own_name
        label = label_of(name, declared)
        types = _bare_types(declared.annotation)
        if name == "retired" or _is_rows(types[0]):
            continue
        if name in _FILLED_BY_DAMAGE[1:] and "damage" in declared_fields:
            continue
        if _is_schema(types[0]):
            for control in _controls(types[0]):
                yield replace(control, path=f"{name}.{control.path}")
        elif label.typed_as == "damage":
            fills = tuple(name for name in _FILLED_BY_DAMAGE if name in declared_fields)
            yield Control(name, label, "line", notations.Damage("parts" in fills), default={}, fills=fills)
        else:
            yield _control(name, label, declared, types)


def _control(name: str, label: Label, declared: FieldInfo, types: list[Any]) -> Control:
    if declared.is_required():
        default = BLANK
    else:
        default = declared.get_default(call_default_factory=True)
    if types == [bool] and default is not None:
        return Control(name, label, "flag", notations.Choice({True: "yes", False: "no"}), default)

    choices = _choices(label, types)
    if choices:
        return Control(name, label, "choice", notations.Choice(choices), default)

    container = get_origin(types[0])
    empty = None
    if container in (list, dict):
        empty = container()
    notation = _TYPED_AS.get(label.typed_as or "") or _notation_by_type(types[0])
    return Control(name, label, _box(label, declared, types), notation, default, empty)


def _box(label: Label, declared: FieldInfo, types: list[Any]) -> Box:
    if types == [int] and not label.typed_as:
        return "number"
    holds_long_text = any(getattr(note, "max_length", 0) > _LONG_TEXT for note in declared.metadata)
    if label.typed_as == "paragraph" or (types == [str] and holds_long_text):
        return "paragraph"
    return "line"


def _choices(label: Label, types: list[Any]) -> dict[Any, str]:
    """The words for each value, if the field takes only fixed ones."""
    if label.choices:
        return dict(label.choices)
    if len(types) > 1 or get_origin(types[0]) is not Literal:
        return {}
    return {value: value.replace("_", " ").capitalize() for value in get_args(types[0])}


def _notation_by_type(bare_type: Any) -> Notation:
    container = get_origin(bare_type)
    if container not in (list, dict):
        if bare_type is int:
            return notations.Number()
        return Notation()

    item_type = get_args(bare_type)[0]
    if container is dict:
        if item_type == Condition:
            return notations.Conditions()
        return notations.NamedNumbers()
    if item_type == Kind:
        return notations.Kinds()
    if item_type in (Condition, DamageType):
        return notations.Words()
    return notations.Items()


def _bare_types(annotation: Any) -> list[Any]:
    """The types that a field may have, less None and less their validators."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return _bare_types(get_args(annotation)[0])
    if origin in (Union, UnionType):
        found = []
        for member in get_args(annotation):
            if member is not NoneType:
                found += _bare_types(member)
        return found
    return [annotation]


def _is_schema(bare_type: Any) -> bool:
    return isinstance(bare_type, type) and get_origin(bare_type) is None and issubclass(bare_type, BaseModel)


def _is_rows(bare_type: Any) -> bool:
    return get_origin(bare_type) is list and _is_schema(get_args(bare_type)[0])
