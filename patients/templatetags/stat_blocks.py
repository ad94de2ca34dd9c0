from django import template

from patients.wording import stat_blocks
from rules.rule_sets import RULE_SETS, STANDARD

register = template.Library()


@register.filter
def gist(entry: stat_blocks.Shelved, rules: str) -> str:
    return stat_blocks.gist(entry, RULE_SETS[rules])


@register.simple_tag
def stat_block(entry: stat_blocks.Shelved, rules: str) -> stat_blocks.StatBlock:
    return stat_blocks.stat_block(entry, RULE_SETS.get(rules, STANDARD))
