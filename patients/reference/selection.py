"""The part of the manual's rules that one rule set uses.

`<!--for standard pf2e-->…<!--end-->` keeps a passage for the rule sets that it names. A mark may also name `d20`,
`pools` or `fifth`, for every rule set of that sort, or `all`, for the whole manual alone. Marks may be nested.
"""

import re

from rules.rule_set import RuleSet

_MARK = re.compile(r"(<!--for [a-z0-9_ ]+-->|<!--end-->)")
_RULE_HEADING = re.compile(r"^(?=## )", re.MULTILINE)


def marked_for(text: str, rules: RuleSet | None) -> str:
    """The text without its marks, and without the passages that are for other rule sets. None keeps every passage."""
    if rules:
        own_names = _names_of(rules)
    else:
        own_names = set()
    kept = []
    open_marks: list[bool] = []  # for each mark that we are inside, whether it is for this rule set
    for piece in _MARK.split(text):
        if piece == "<!--end-->":
            open_marks.pop()
        elif piece.startswith("<!--for "):
            named = piece.removeprefix("<!--for ").removesuffix("-->").split()
            open_marks.append(rules is None or not own_names.isdisjoint(named))
        elif all(open_marks):
            kept.append(piece)
    return "".join(kept)


def page_for(page: str, rules: RuleSet | None) -> str:
    """One page of the rules, with only this rule set's own. It is "" if the page has none of them."""
    opening, *stated_rules = _RULE_HEADING.split(marked_for(page, rules))
    kept = [stated for stated in stated_rules if _is_played(stated, rules)]
    if not kept:
        return ""
    return opening + "".join(kept)


def _is_played(stated_rule: str, rules: RuleSet | None) -> bool:
    heading, _, body = stated_rule.partition("\n")
    if not body.strip():  # all of it was marked for other rule sets
        return False
    if rules is None:
        return True
    number = heading.split()[1]
    played = rules.rule_numbers.split()
    return number in played or number[0] in played


def _names_of(rules: RuleSet) -> set[str]:
    """What a mark may call this rule set."""
    names = {rules.name}
    if rules.checks.has_d20:
        names.add("d20")
    if "pool" in rules.ailment_forms:
        names.add("pools")
    if rules.name.startswith("dnd5e"):
        names.add("fifth")
    return names
