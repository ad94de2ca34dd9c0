"""Bytes into text, and text out of a PDF or a web page into plain words."""

import json
import re
import unicodedata

from rules.refusal import invalid
from rules.values.unseen import without_marks

LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
PDF_SPACE = re.compile("\t(?:\r\n?|\n) +\xa0")  # what stands between any two words of some PDFs
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
SOFT_HYPHEN = re.compile("(?<=-)\xad[-\u2010\u2011]{1,2}|\xad *\n *")  # at the end of a PDF's line
PUNCTUATION = str.maketrans("\u2010\u2011\u2012\u2013\u2212\u2018\u2019\u02bc", "-----'''", "*`")
PAGE_FOOTER = (
    r"(?:\d{1,3}\s)?System Reference Document 5\.[\d.]{1,3}(?:\s\d{1,3})?"
    r"|Not for resale\. Permission granted[^.]{0,80}personal use only\.(?: System Reference Document [\d. ]{1,10})?"
)
REPAIRS = [
    (re.compile(r"[^\S\n]+"), " "),
    (re.compile(r" ?\n ?"), "\n"),
    (re.compile(r"(?<=\() | (?=[),;])"), ""),
    (re.compile(r"\n{3,}"), "\n\n"),
    # Some PDF readers put an empty line after every line. None belongs inside a label or a duration.
    (re.compile(r"\b(Saving|Maximum|Duration|Onset|Throw|Stage|DC|[Ss]tage \d\d?)\n\n(?![A-Z][a-z]+ \d)"), r"\1\n"),
    (re.compile(r"(?<=\d)\n\n(?=(?:round|minute|hour|day|week|month|year|Fortitude|Reflex|Will))"), "\n"),
    (re.compile(r"(?:(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2}))"), ""),  # hyphenated at a line's end
    (re.compile(r"(?<=\w)-\n(?=\w)"), "-"),
    (re.compile(r"\[([^\[\]\n]++)\]\((?:https?:|/)[^()\s]*+\)"), r"\1"),  # Markdown links, headings and bullets
    (re.compile(r"\[\[(?:[^\[\]|\n]{1,200}+\|)?([^\[\]|\n]{1,80}+)\]\]"), r"\1"),
    (re.compile(r"^(?:#{1,6}|[>•-]) |(?<!\w)_++|(?<!_)_++(?!\w)", re.MULTILINE), ""),
    # A PDF's watermark, and a page number after what could be the end of a stage.
    (re.compile(r"^paizo\.com\b.*\n?", re.MULTILINE), ""),
    (re.compile(rf"^(?:{PAGE_FOOTER})$\n?", re.MULTILINE), ""),
    (re.compile(r"(?:(?<=[.;)\d])|(?<=dead)|(?<=death))\n\n?\d{2,3}$", re.MULTILINE), ""),
    # Copying from a web page can lose the space between two elements.
    (re.compile(r"(?<=[a-z\d)])(?=Stage \d|Saving Throw|Maximum Duration|Onset|DC \d)"), " "),
    (re.compile(r"(?<=[a-z)])(?=(?:Item|Disease|Curse) \d\d?$)", re.MULTILINE), " "),
    (re.compile(r"(?:(?<=Duration)|(?<=Onset))(?=\d)"), " "),
]
GAP_AFTER_LIGATURE = re.compile("(?<=[\ufb01\ufb02\ufb03\ufb04]) (?=[a-z])")


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that spreadsheets call Unicode text. A guess at any other would garble names."""
    try:
        return visible(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise invalid(
            f"Line {line} has a character that is not UTF-8. Save the file as UTF-8 "
            "(in a spreadsheet, as “CSV UTF-8”), or paste its text."
        ) from error


def visible(text: str) -> str:
    """Text with one kind of line end, no unseen marks, and nothing that a database would refuse."""
    text = LINE_END.sub("\n", PDF_SPACE.sub(" ", text))
    text = without_marks(SOFT_HYPHEN.sub("", text))
    return unicodedata.normalize("NFC", CONTROL.sub("", text))


def tidy(text: str) -> str:
    """Undo typesetting. Line breaks stay, since they tell a title from its block."""
    text = unicodedata.normalize("NFKC", GAP_AFTER_LIGATURE.sub("", text)).translate(PUNCTUATION)
    for pattern, replacement in REPAIRS:
        text = pattern.sub(replacement, text)
    text = text.strip()
    # A spreadsheet puts quotation marks round a cell of several lines.
    return text[1:-1] if text.startswith('"') and text.endswith('"') else text


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f"“{shorten(one_line(text), 40)}”"


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2018\u2019\u02bc\u00b4`]", "", text.casefold())))
