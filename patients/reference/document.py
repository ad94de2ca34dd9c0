"""Renders docs/rules.md. A heading that starts with a rule's number gets it as its anchor, and mentions link to it."""

import re
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from patients.reference.selection import NUMBER, chosen
from rules.rule_set import RuleSet

_HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
_MARKS = {"Book": "", "Ruling": " info", "Fine print": " info", "Setting": " warn"}


@dataclass(frozen=True)
class Section:
    anchor: str
    title: SafeString
    rules: dict[str, SafeString]  # titles by number


@dataclass(frozen=True)
class Passage:
    anchor: str
    heading: SafeString
    text: SafeString


@dataclass(frozen=True)
class Document:
    passages: list[Passage]
    sections: list[Section]


@cache
def rules_document(rules: RuleSet | None = None) -> Document:
    """One rule set's rules, or everyone's. A mention of a rule that is left out leads to the whole."""
    source = (settings.BASE_DIR / "docs" / "rules.md").read_text(encoding="utf-8")
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(chosen(source, rules))
    sections = _sections(html)
    links = {number: f"{reverse('rules')}#{number.lower()}" for number in re.findall(rf"### ({NUMBER})", source)}
    links |= {number: f"#{number.lower()}" for section in sections for number in section.rules}
    passages = [_passage(one, links) for one in re.split(r"(?=<h[23]>)", html)]
    return Document(passages, sections)


def _anchor(title: str) -> str:
    number = re.match(NUMBER, title)
    return slugify(number[0] if number else title)


def _sections(html: str) -> list[Section]:
    sections = []
    for level, title in _HEADING.findall(html):
        if level == "2":
            sections.append(Section(_anchor(title), mark_safe(title), {}))
        elif number := re.match(NUMBER, title):
            sections[-1].rules[number[0]] = mark_safe(title[number.end() :].strip())
    return sections


def _passage(html: str, links: dict[str, str]) -> Passage:
    heading, _, text = html.partition("\n")
    anchor = ""
    if found := _HEADING.match(heading):
        anchor = _anchor(found[2])
        heading = f'<h{found[1]} id="{anchor}">{found[2]}</h{found[1]}>'
    for mark, tone in _MARKS.items():
        text = text.replace(f"<strong>{mark}.</strong>", f'<strong class="chip{tone}">{mark}</strong>')
    text = text.replace("<table>", '<div class="table-scroll" tabindex="0"><table>')
    text = text.replace("</table>", "</table></div>")
    text = re.sub(NUMBER, lambda one: f'<a href="{links[one[0]]}">{one[0]}</a>' if one[0] in links else one[0], text)
    return Passage(anchor, mark_safe(heading), mark_safe(text))
