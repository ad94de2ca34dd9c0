"""Adding and removing a stage or a change, in what was typed."""

from typing import Any

from ailments.library.forms import count_rows
from ailments.library.layouts import Layout

Typed = dict[str, Any]


def with_another(layout: Layout, typed: Typed) -> Typed:
    """A new stage lasts as long as the one before it, and a new change comes an interval after the last."""
    rows, count = layout.rows, count_rows(layout, typed)
    if not rows or count == rows.most:
        return typed
    last, new = f"{rows.name}.{count - 1}.", f"{rows.name}.{count}."
    start = _number(typed.get(f"{last}from", "")) or 1
    offered = {"duration": typed.get(f"{last}duration", ""), "from": str(start + 1)}
    return typed | {new + name: offered.get(name, "") for name in rows.first}


def without(layout: Layout, typed: Typed, number: str) -> Typed:
    """Later rows move up, and "as stage N" follows its stage. If that is the one removed, it is left to be chosen."""
    rows, count, gone = layout.rows, count_rows(layout, typed), _number(number)
    if not rows or not 1 <= gone <= count:
        return typed
    kept = {path: value for path, value in typed.items() if not path.startswith(f"{rows.name}.")}
    for place, index in enumerate(index for index in range(count) if index != gone - 1):
        for name in (*rows.first, *rows.folded):
            value = typed.get(f"{rows.name}.{index}.{name}", "")
            if name == "as_stage" and _number(value) >= gone:
                value = "removed" if _number(value) == gone else str(_number(value) - 1)
            kept[f"{rows.name}.{place}.{name}"] = value
    return kept


def _number(text: str) -> int:
    return int(text) if text.strip().isdecimal() and len(text) < 9 else 0
