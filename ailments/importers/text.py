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
# Dashes and apostrophes become plain ones, and stray marks of emphasis go.
PUNCTUATION = str.maketrans("\u2010\u2011\u2012\u2013\u2212\u2018\u2019\u02bc", "-----'''", "*`")
PAGE_FOOTER = (
    r"(?:\d{1,3}\s)?System Reference Document 5\.[\d.]{1,3}(?:\s\d{1,3})?"
    r"|Not for resale\. Permission granted[^.]{0,80}personal use only\.(?: System Reference Document [\d. ]{1,10})?"
)
# What `tidy` does, in order: each pattern, and what takes its place.
REPAIRS = [
    # One space between words, none at a line's ends or inside brackets, and at most one empty line.
    (re.compile(r"[^\S\n]+"), " "),
    (re.compile(r" ?\n ?"), "\n"),
    (re.compile(r"(?<=\() | (?=[),;])"), ""),
    (re.compile(r"\n{3,}"), "\n\n"),
    # Some PDF readers put an empty line after every line. None belongs inside a label or a duration.
    (re.compile(r"\b(Saving|Maximum|Duration|Onset|Throw|Stage|DC|[Ss]tage \d\d?)\n\n(?![A-Z][a-z]+ \d)"), r"\1\n"),
    (re.compile(r"(?<=\d)\n\n(?=(?:round|minute|hour|day|week|month|year|Fortitude|Reflex|Will))"), "\n"),
    # A word that was hyphenated at a line's end, and one that has a hyphen of its own there.
    (re.compile(r"(?:(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2}))"), ""),
    (re.compile(r"(?<=\w)-\n(?=\w)"), "-"),
    # A bullet.
    (re.compile(r"^[•-] ", re.MULTILINE), ""),
    # A PDF's watermark and footer, and a page number after what could be the end of a stage.
    (re.compile(r"^paizo\.com\b.*\n?", re.MULTILINE), ""),
    (re.compile(rf"^(?:{PAGE_FOOTER})$\n?", re.MULTILINE), ""),
    (re.compile(r"(?:(?<=[.;)\d])|(?<=dead)|(?<=death))\n\n?\d{2,3}$", re.MULTILINE), ""),
    # Copying from a web page can lose the space between two elements.
    (re.compile(r"(?<=[a-z\d)])(?=Stage \d|Saving Throw|Maximum Duration|Onset|DC \d)"), " "),
    (re.compile(r"(?<=[a-z)])(?=(?:Item|Disease|Curse|Creature) \d\d?$)", re.MULTILINE), " "),
    (re.compile(r"(?:(?<=Duration)|(?<=Onset))(?=\d)"), " "),
]
APOSTROPHE = re.compile("['\u2018\u2019\u02bc\u00b4`]")
WORD = re.compile(r"[^\W_]+")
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
    if text.startswith('"') and text.endswith('"'):
        return text[1:-1]
    return text


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return text[: most - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f"“{shorten(one_line(text), 40)}”"


def slug(text: str) -> str:
    """“Healer's Kit (2)” is "healers-kit-2"."""
    return "-".join(WORD.findall(APOSTROPHE.sub("", text.casefold())))


def squashed(text: str) -> str:
    """Only its letters and digits, for names whose spaces can't be trusted."""
    return slug(text).replace("-", "")
