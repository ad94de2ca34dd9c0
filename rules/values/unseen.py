"""Characters that show nothing, and come along with text copied from chats, PDFs and phones.

They make twins of a name, and a direction mark can reverse the rest of a line.
"""

import re
from collections.abc import Callable
from typing import Any

_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"
_SPACES_OF_NO_WIDTH = "\u00ad\u180e\u200b\u2060-\u2064\ufeff"
# Persian, Hindi and emoji are spelt with these, so text keeps them.
_JOINERS = "\u034f\u200c\u200d\ufe0e\ufe0f"

_MARK = re.compile(f"[{_DIRECTION_MARKS}{_SPACES_OF_NO_WIDTH}]")
_MARK_OR_JOINER = re.compile(f"[{_DIRECTION_MARKS}{_SPACES_OF_NO_WIDTH}{_JOINERS}]")
_DEEPEST = 20  # no command nests so far


def without_marks(text: str) -> str:
    """The text as it should be kept."""
    return _MARK.sub("", text)


def as_it_looks(text: str) -> str:
    """For comparing names only, since it drops the joiners that some scripts need."""
    return _MARK_OR_JOINER.sub("", text)


def with_each_text(value: Any, change: Callable[[str], str], depth: int = 0) -> Any:
    """A copy of JSON data in which every text that is not plain ASCII, keys included, is changed."""
    if isinstance(value, str) and not value.isascii():
        return change(value)
    if isinstance(value, list) and depth < _DEEPEST:
        return [with_each_text(item, change, depth + 1) for item in value]
    if isinstance(value, dict) and depth < _DEEPEST:
        changed = {}
        for key, item in value.items():
            changed[with_each_text(key, change)] = with_each_text(item, change, depth + 1)
        return changed
    return value
