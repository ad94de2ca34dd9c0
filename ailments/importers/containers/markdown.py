"""Markdown into its words, section by section, with what Obsidian and the Homebrewery add to it."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin

from rules.refusal import invalid

MAX_LENGTH = 1_000_000
MAX_FENCES_IN_FENCES = 3
# HTML passes through as text, for `markup.plain`. Pasted text is often indented, and is never a program.
PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
PARSER.use(front_matter_plugin)

# Any of these marks, and the text is read as Markdown.
MARKS = re.compile(r"(?m)^ *(?:#{1,6} |>|[-+*] |```|~~~|\{\{|===|\|? ?:?---)|\]\(|\[\[(?!/)|\*\w|`|(?<!\w)_+[^\W_]")
# What Markdown's parser doesn't know, and what takes its place.
DIALECTS = [
    # Obsidian: a comment, an embedded file, a link that may have other words to show, a callout, a block's id.
    (re.compile(r"%%[^%]{0,5000}+%%"), ""),
    (re.compile(r"!\[\[[^\[\]\n]{1,200}+\]\]"), ""),
    (re.compile(r"\[\[(?!/)(?:[^\[\]\n]{0,200}[|#/])?([^\[\]|#/\n]{1,80}+)\]\]"), r"\1"),
    (re.compile(r"(?m)^(?P<quote>[> ]{1,20})\[![\w|-]{1,30}\][+-]? ?"), r"\g<quote>"),
    (re.compile(r"(?m)(?:^| )\^[\w-]{1,40} *$"), ""),
    # A roll of the Dice Roller plugin that has no text of its own, with its dice again in brackets.
    (re.compile(r"`dice:(?:(?!text\()[^`\n]){1,100}+` \((`[^`\n]{1,40}+`)\)"), r"\1"),
    # The Homebrewery: a block's braces, a spacer, a break, and the "::" of a definition.
    (re.compile(r"(?m)^[> ]{0,20}(?:\{\{[^\s{}]{0,200}(?:\}\})?|\}\}|:{1,20}|\\page|\\column) *$"), ""),
    (re.compile(r" ?:: "), " "),
    (re.compile(r"\{\{[^\s{}]{1,200}+ ([^{}\n]{1,500}+)\}\}"), r"\1"),  # words with a style
    (re.compile(r"(?<=[| ])--(?=\d)"), "-"),  # its way to type a minus sign
    (re.compile(r"<!--.{0,5000}?-->", re.DOTALL), ""),
    # A <br> at the end of a line would leave an empty one.
    (re.compile(r"(?m)<br ?/?> *$"), ""),
]
# A line at the top of one of Obsidian's "ad-" fences. The title is text, and the others are about its looks.
FENCE_OPTION = re.compile(
    r"(?m)\A(?:(?:collapse|icon|color):.*\n)*title: ?(?P<title>.*)\n(?:(?:collapse|icon|color):.*\n)*"
)
SHOWN_FOR_DICE = re.compile(r"\|text\(([^()]*)\)")  # `dice:1d6+2|avg|text(5)`
YAML_FENCES = ("statblock", "yaml", "yml")
PROGRAM_FENCES = ("dataview", "dataviewjs", "encounter", "encounter-table", "leaflet", "mermaid", "css", "metadata")


@dataclass
class Section:
    """A heading and what stands under it, up to the next heading of any level."""

    title: str = ""
    level: int = 0
    blocks: list[str | list[list[str]]] = field(default_factory=list)  # paragraphs, and tables as their rows


@dataclass
class Document:
    front_matter: str = ""
    sections: list[Section] = field(default_factory=lambda: [Section()])
    yaml_blocks: list[str] = field(default_factory=list)


def is_markdown(text: str) -> bool:
    return bool(MARKS.search(text))


def parse(text: str) -> Document:
    if len(text) > MAX_LENGTH:
        raise invalid(f"Markdown can be {MAX_LENGTH:,} characters at most. Split it into parts.")
    document = Document()
    text = text.lstrip()
    for pattern, replacement in DIALECTS:
        text = pattern.sub(replacement, text)
    _add_blocks(document, SyntaxTreeNode(PARSER.parse(text)), MAX_FENCES_IN_FENCES)
    return document


def as_text(text: str) -> str:
    """Only its words. Text that isn't Markdown passes through."""
    if not is_markdown(text):
        return text
    parts = []
    for section in parse(text).sections:
        parts += [section.title, *map(block_as_text, section.blocks)]
    return "\n\n".join(filter(None, parts))


def block_as_text(block: str | list[list[str]]) -> str:
    if isinstance(block, str):
        return block
    return "\n".join(" ".join(row) for row in block)


def _add_blocks(document: Document, parent: SyntaxTreeNode, fences_left: int) -> None:
    for node in parent.children:
        blocks = document.sections[-1].blocks
        if node.type == "front_matter":
            _add_front_matter(document, node.content)
        elif node.type == "heading":
            _add_heading(document, node)
        elif node.type == "paragraph":
            blocks.append(_words(node))
        elif node.type == "table":
            rows = [row for row in node.walk() if row.type == "tr"]
            blocks.append([list(map(_words, row.children)) for row in rows])
        elif node.type == "fence":
            _add_fence(document, node, fences_left)
        elif node.type in ("bullet_list", "ordered_list"):
            _add_list(document, node, fences_left)
        else:
            _add_blocks(document, node, fences_left)


def _add_front_matter(document: Document, content: str) -> None:
    """Text between two rules looks the same, but doesn't open with a key, or with comments and then a key."""
    if re.match(r"\s*+(?:#.*\n\s*+)*+[\w -]{1,40}:(?:\s|$)", content):
        document.front_matter = content
    else:
        document.sections[-1].blocks.append(as_text(content.lstrip("-")))


def _add_heading(document: Document, heading: SyntaxTreeNode) -> None:
    words = _words(heading)
    # A rule straight under a paragraph makes a heading of it, which whoever typed it seldom meant.
    if heading.markup == "-" and ("\n" in words or len(words) > 60 or re.search(r"[.:]|\d\)?$", words)):
        document.sections[-1].blocks.append(words)
    else:
        document.sections.append(Section(words, int(heading.tag[1])))


def _add_list(document: Document, items: SyntaxTreeNode, fences_left: int) -> None:
    """Items of one paragraph each become the lines of one block. They keep their numbers."""
    lines = []
    for item in items.children:
        if [child.type for child in item.children] != ["paragraph"]:
            _add_blocks(document, items, fences_left)
            return
        number = f"{item.info}. " if item.info else ""
        lines.append(number + _words(item))
    document.sections[-1].blocks.append("\n".join(lines))


def _add_fence(document: Document, fence: SyntaxTreeNode, fences_left: int) -> None:
    """Obsidian's plugins put more Markdown in fences, and people paste stat blocks into them."""
    language = fence.info.strip().lower()
    if language in YAML_FENCES:
        document.yaml_blocks.append(fence.content)
    elif fences_left and language not in PROGRAM_FENCES:
        content = FENCE_OPTION.sub(r"\g<title>\n\n", fence.content)
        _add_blocks(document, SyntaxTreeNode(PARSER.parse(f"\n{content}")), fences_left - 1)


def _words(node: SyntaxTreeNode) -> str:
    return "".join(map(_inline_words, node.children)).strip()


def _code_in_words(code: str) -> str:
    """Dice are often written as code. So are the orders that plugins take."""
    if code.startswith(("=", "$=", "pf2:")):  # a Dataview query, or an action's symbol
        return ""
    if not code.startswith("dice:"):
        return code
    shown = SHOWN_FOR_DICE.search(code)
    if shown:
        return shown[1]
    return code.removeprefix("dice:").partition("|")[0].strip()


def _inline_words(node: SyntaxTreeNode) -> str:
    if node.type == "text":
        return node.content
    if node.type == "code_inline":
        return _code_in_words(node.content)
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("image", "s"):  # what is struck out no longer holds
        return ""
    return "".join(map(_inline_words, node.children))
