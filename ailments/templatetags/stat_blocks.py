from django import template

from ailments.library import stat_blocks
from rules.library.catalogue import LibraryEntry
from rules.rule_sets import RULE_SETS

register = template.Library()


@register.filter
def gist(entry: LibraryEntry, rules: str) -> str:
    return stat_blocks.gist(entry, RULE_SETS[rules])


@register.simple_tag
def stat_block(entry: LibraryEntry, rules: str) -> stat_blocks.StatBlock:
    return stat_blocks.stat_block(entry, RULE_SETS[rules])
