"""YAML, as a note's front matter and the Fantasy Statblocks plugin have it."""

import yaml

from rules.refusal import invalid

from ..nodes import Node

MAX_LENGTH = 100_000
MAX_DEPTH = 20


def load(text: str) -> Node:
    """Every value comes as text, so that a name such as "No" or a save such as "+05" stays as it was typed."""
    if len(text) > MAX_LENGTH:
        raise invalid(f"A block of YAML can be {MAX_LENGTH:,} characters at most.")
    text = text.replace("\xa0", " ")  # copied from a web page, and no space to YAML
    try:
        _check_shape(text)
        return Node(yaml.load(text, yaml.BaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "Text that holds a colon needs quotation marks round it."
        raise invalid(f"Line {line} of the YAML block can't be read. {advice}") from error
    except yaml.YAMLError as error:
        raise invalid("The YAML block holds a character that YAML doesn't allow.") from error


def _check_shape(text: str) -> None:
    """With aliases or deep nesting, a few lines could stand for millions."""
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent):
            raise invalid("A YAML value starts with “*”. Put quotation marks round it.")
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_DEPTH:
            raise invalid("The YAML is nested too deeply.")
