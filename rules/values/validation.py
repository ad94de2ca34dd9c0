"""Turns pydantic's findings into one refusal that names each field."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.refusal import Refusal
from rules.values.field_names import in_words

S = TypeVar("S", bound=BaseModel)

MOST_FINDINGS = 10_000  # pydantic words all of them or none, at about 2 kB each

_SENTENCES = {
    "missing": "This is needed.",
    "extra_forbidden": "There is no such field.",
    "int_parsing": "This must be a whole number.",
    "int_type": "This must be a whole number.",
    "int_from_float": "This must be a whole number.",
    "bool_parsing": "This must be true or false.",
    "greater_than_equal": "This must be {ge:,} or more.",
    "less_than_equal": "This can be at most {le:,}.",
    "string_type": "This must be text.",
    "string_too_long": "This can be at most {max_length:,} characters long.",
    "too_long": "This can hold at most {max_length:,} entries.",
    "too_short": "This needs at least {min_length}.",
    "literal_error": "This must be {expected}.",
    "value_error": "{error}",
}


class FieldError(ValueError):
    """Raised by a check that spans several fields, to put its message beside one of them."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def validate(schema: type[S], data: Any) -> S:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        count = error.error_count()
        if count > MOST_FINDINGS:
            raise Refusal("invalid", f"{count:,} values are wrong or unknown, which is too many to list.") from None
        fields = {_path(found): _sentence(found) for found in error.errors()[:50]}
        said = [naming(path, sentence) for path, sentence in fields.items()]
        raise Refusal("invalid", " ".join(said[:5]), fields) from None
    except UnicodeEncodeError:  # pydantic can't carry a message that quotes half of a surrogate pair
        raise Refusal("invalid", "Some text holds a broken Unicode character.") from None


def naming(path: str, sentence: str) -> str:
    """A sentence that was written to stand beside its field, made to stand alone."""
    if sentence == _SENTENCES["extra_forbidden"]:
        return f"There is no field called “{path}”."
    if not path or (sentence.startswith("“") and "." not in path):
        return sentence
    name = in_words(path)
    if sentence == _SENTENCES["missing"]:
        return f"Give the {name}."
    if sentence.startswith(("This must ", "This can", "This would ")):
        return f"The {name}{sentence.removeprefix('This')}"
    return f"Check the {name}. {sentence}"


def _path(found: ErrorDetails) -> str:
    own = getattr(found.get("ctx", {}).get("error"), "field", "")
    path = ".".join(str(step)[:60] for step in (*found["loc"], own) if step not in ("", "[key]"))
    return path.encode(errors="replace").decode()


def _sentence(found: ErrorDetails) -> str:
    sentence = _SENTENCES.get(found["type"])
    if sentence:
        return sentence.format(**found.get("ctx", {})).encode(errors="replace").decode()
    return found["msg"] + "."
