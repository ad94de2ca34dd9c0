"""Adding and removing a stage, a change or a clue in what the GM has typed, before any of it is read."""

from collections.abc import Container

from ailments.library.controls import controls_of
from patients.wording.forms.layout import Layout, Rows

Typed = dict[str, str]  # a form's text by the paths of its controls, such as "stages.0.damage"


def count_in(typed: Container[str], rows: Rows) -> int:
    """How many of these rows were sent."""
    count = 0
    while count < rows.most and f"{rows.name}.{count}.{rows.first[0]}" in typed:
        count += 1
    return count


def asked_about(layout: Layout, typed: Typed) -> Rows | None:
    """The list whose Add or Remove button was pressed."""
    for rows in layout.all_rows:
        if rows.name == typed.get("rows", rows.name):
            return rows
    return None


def after_step(layout: Layout, typed: Typed) -> Typed:
    """What the form holds once the Add or Remove button that sent it, if any, has done its work."""
    rows = asked_about(layout, typed)
    if rows and typed.get("step") == "add":
        return _with_another(rows, typed)
    if rows and typed.get("step") == "remove":
        return _without(rows, typed, _number(typed.get("row", "")))
    return typed


def _with_another(rows: Rows, typed: Typed) -> Typed:
    """A new stage lasts as long as the one before it, a change comes an interval later, and a clue lies deeper."""
    count = count_in(typed, rows)
    if count == rows.most:
        return typed
    last = f"{rows.name}.{count - 1}."
    last_interval = _number(typed.get(f"{last}from", "")) or 1
    last_depth = _number(typed.get(f"{last}depth", ""))
    offered = {
        "duration": typed.get(f"{last}duration", ""),
        "from": str(last_interval + 1),
        "depth": str(min(last_depth + 1, 4)),
    }
    new_row = {f"{rows.name}.{count}.{name}": offered.get(name, "") for name in rows.first}
    return typed | new_row


def _without(rows: Rows, typed: Typed, removed: int) -> Typed:
    """Later rows move up. `removed` counts from 1."""
    count = count_in(typed, rows)
    if not 1 <= removed <= count:
        return typed
    kept = {path: text for path, text in typed.items() if not path.startswith(f"{rows.name}.")}
    old_indexes = [index for index in range(count) if index != removed - 1]
    for new_index, old_index in enumerate(old_indexes):
        for name in controls_of(rows.schema):
            text = typed.get(f"{rows.name}.{old_index}.{name}", "")
            if name == "as_stage":
                text = _following_its_stage(text, removed)
            kept[f"{rows.name}.{new_index}.{name}"] = text
    return kept


def _following_its_stage(as_stage: str, removed: int) -> str:
    """The number of the stage that a stage repeats. If that one is removed, it is a fault for the GM to mend."""
    number = _number(as_stage)
    if number == removed:
        return "removed"
    if number > removed:
        return str(number - 1)
    return as_stage


def _number(text: str) -> int:
    """0 for anything but a small whole number."""
    if text.strip().isdecimal() and len(text) < 9:
        return int(text)
    return 0
