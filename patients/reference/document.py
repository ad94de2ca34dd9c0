"""The manual's rules as one web page. A rule's number is its anchor, and each mention of a number links to it."""

import re
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

from patients.reference.selection import marked_for, page_for
from rules.rule_set import RuleSet

RULE_NUMBER = re.compile(r"\b[A-Z][0-9]{1,2}\b")

_LIST_OF_PAGES = "## The pages"  # the heading in docs/rules.md, under which its links give their order
_PAGE_LINK = re.compile(r"\]\((rules/[a-z-]+\.md)\)")
_HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
_CHIPS = {"Book": "chip", "Ruling": "chip info", "Fine print": "chip info", "Setting": "chip warn"}


@dataclass(frozen=True)
class Section:
    """A line of the table of contents."""

    anchor: str
    title: SafeString
    rules: dict[str, SafeString]  # titles by number


@dataclass(frozen=True)
class Passage:
    """A heading, and the text down to the next one."""

    anchor: str
    heading: SafeString
    text: SafeString


@dataclass(frozen=True)
class Document:
    passages: list[Passage]
    sections: list[Section]


@cache
def rules_document(rules: RuleSet | None = None) -> Document:
    """One rule set's rules or, given None, everyone's."""
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(_markdown(rules))
    sections = _sections(html)
    stated: set[str] = set()
    for section in sections:
        stated.update(section.rules)
    passages = [_passage(part, stated) for part in re.split(r"(?=<h[23]>)", html)]
    return Document(passages, sections)


def _markdown(rules: RuleSet | None) -> str:
    """The opening of docs/rules.md, and then each of its pages with the headings one level down."""
    docs = settings.BASE_DIR / "docs"
    opening, _, list_of_pages = (docs / "rules.md").read_text(encoding="utf-8").partition(_LIST_OF_PAGES)
    parts = [marked_for(opening, rules)]
    for path in _PAGE_LINK.findall(list_of_pages):
        page = page_for((docs / path).read_text(encoding="utf-8"), rules)
        parts.append(re.sub(r"^#", "##", page, flags=re.MULTILINE))
    return "\n".join(parts)


def _sections(html: str) -> list[Section]:
    sections = []
    for level, title in _HEADING.findall(html):
        if level == "2":
            sections.append(Section(_anchor(title), mark_safe(title), {}))
        else:
            number, _, name = title.partition(" ")
            sections[-1].rules[number] = mark_safe(name)
    return sections


def _anchor(title: str) -> str:
    number = RULE_NUMBER.match(title)
    if number:
        return slugify(number[0])
    return slugify(title)


def _passage(html: str, stated: set[str]) -> Passage:
    heading, _, text = html.partition("\n")
    anchor = ""
    found = _HEADING.match(heading)
    if found:
        level, title = found.groups()
        anchor = _anchor(title)
        heading = f'<h{level} id="{anchor}">{title}</h{level}>'
    return Passage(anchor, mark_safe(heading), mark_safe(_with_links(_styled(text), stated)))


def _styled(html: str) -> str:
    """The marks that say whose a rule is become chips, and a wide table scrolls."""
    for mark, classes in _CHIPS.items():
        html = html.replace(f"<strong>{mark}.</strong>", f'<strong class="{classes}">{mark}</strong>')
    html = html.replace("<table>", '<div class="table-scroll" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>")


def _with_links(html: str, stated: set[str]) -> str:
    """A rule that this page leaves out, as an added rule set's may, links to the whole manual."""

    def link(mention: re.Match[str]) -> str:
        number = mention[0]
        if number in stated:
            page = ""
        else:
            page = reverse("rules")
        return f'<a href="{page}#{number.lower()}">{number}</a>'

    return RULE_NUMBER.sub(link, html)
