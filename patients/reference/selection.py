"""The part of the manual's rules that one rule set uses."""

import re

from rules.rule_set import RuleSet

NUMBER = r"\b[A-Z][0-9]{1,2}\b"
# <!--for standard pool-->…<!--end--> is for those rule sets alone, and <!--for all-->…<!--end--> for the whole manual.
_MARKED = re.compile(r"<!--for ([a-z0-9_ ]+)-->(.*?)<!--end-->", re.DOTALL)


def chosen(source: str, rules: RuleSet | None) -> str:
    def if_meant(marked: re.Match[str]) -> str:
        return marked[2] if rules is None or rules.name in marked[1].split() else ""

    text = _MARKED.sub(if_meant, source)
    if rules is None:
        return text
    opening, *sections = re.split(r"^(?=## )", text, flags=re.MULTILINE)
    return opening + "".join(_section(one, set(rules.rule_numbers.split())) for one in sections)


def _section(text: str, wanted: set[str]) -> str:
    opening, *rules = re.split(r"^(?=### )", text, flags=re.MULTILINE)
    kept = [rule for rule in rules if wanted & {rule[4], rule.split()[1]}]
    return opening + "".join(kept) if kept else ""
