"""Why nothing can be imported from a file, in words that say what to do instead."""

import re

from rules.refusal import Refusal, invalid
from rules.rule_set import RuleSet

# How other kinds of file begin.
OTHER_FILES = {
    (b"\xd0\xcf\x11\xe0",): (
        "This is an old Office file, or one with a password. Save it as .xlsx or CSV, or copy its text and paste it."
    ),
    (b"%PDF",): "This is a PDF. Copy the stat blocks out of it and paste them.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "This is a picture. Paste the text itself.",
    (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"): "This archive is no zip. Make a zip, or choose the files themselves.",
    (b"SQLite format",): "This is a database. To bring another campaign's library, export that campaign.",
}
# Documents that are zips, by a file that only they hold.
DOCUMENTS = {
    "word/document.xml": "This is a Word document. Copy its text and paste it.",
    "ppt/presentation.xml": "This is a presentation. Copy its text and paste it.",
    "META-INF/manifest.xml": "This is an OpenDocument file. Save it as .xlsx or CSV, or copy its text and paste it.",
    "Index/Document.iwa": "This is a Numbers or Pages file. Export it as .xlsx or CSV, or copy its text and paste it.",
}
LINK = re.compile(r"(?i)(?:https?://|www\.)\S+|[\w.-]+\.(?:com|org|net|io|tools)/\S*")
# What to do with a link, by a word in it.
SITES = {
    "pathbuilder": "In Pathbuilder, choose Export JSON, open the address that it gives, and paste the text there.",
    "dndbeyond": "Paste the character's JSON, or the text of the stat block.",
    "docs.google": "Copy the cells or the text and paste them, or download the sheet as .xlsx.",
    "homebrewery": "Open the brew's source, and paste that.",
}
PATHBUILDER_ID = re.compile(r"\d{5,7}")
NO_SHEET = (
    "No sheet has a header that Leechbook knows. A roster needs a Name column and another such as Max HP, "
    "and a sheet of ailments a Name column and another such as Effect, DC or Mortality."
)
# What an ailment of each form is known by.
MARKS_OF_FORMS = {"staged": "“Stage 1”", "simple": "a save such as “DC 12 Constitution”", "pool": "“Mortality: 3”"}


class NothingFound(Refusal):
    """The file isn't damaged, and isn't about anything that can be imported."""

    def __init__(self, message: str) -> None:
        super().__init__("invalid", message)


def refuse_other_files(data: bytes) -> None:
    for signatures, advice in OTHER_FILES.items():
        if data.startswith(signatures):
            raise invalid(advice)


def refuse_documents(names_in_zip: list[str]) -> None:
    for name, advice in DOCUMENTS.items():
        if name in names_in_zip:
            raise invalid(advice)


def why_nothing(text: str, notes: list[str], rules: RuleSet) -> Refusal:
    """For text in which no reader found anything. `notes` are what they had to say."""
    left_out = [note for note in notes if note.startswith("Left out")]
    if left_out:
        return invalid(" ".join(["Nothing here can be imported.", *left_out[:3]]))
    text = text.strip()
    link = LINK.search(text[:1_000])
    if link and len(text) - len(link[0]) < 80:
        return NothingFound(f"This is a link, and Leechbook fetches nothing. {_advice_for(link[0])}")
    if PATHBUILDER_ID.fullmatch(text):
        return NothingFound(f"This is only a number, and Leechbook fetches nothing. {SITES['pathbuilder']}")
    if text.startswith("<?xml"):
        return NothingFound("This is XML, which Leechbook doesn't read. Paste the text of the stat block or the sheet.")
    marks = " or ".join(MARKS_OF_FORMS[form] for form in MARKS_OF_FORMS if form in rules.ailment_forms)
    return NothingFound(
        f"Nothing here can be imported. An ailment needs {marks}, a creature its whole stat block, "
        "and a roster a header with a Name column and another such as Max HP."
    )


def _advice_for(link: str) -> str:
    for site, advice in SITES.items():
        if site in link.lower():
            return advice
    return "Open it, and paste its text."
