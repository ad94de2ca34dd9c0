"""Whatever is dropped into the box gives a result or a refusal with a reason."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ailments.importers import read
from ailments.importers.reading import MAX_BYTES
from rules.refusal import Refusal
from tests.ailments.importers import files

TEXTS = [files.EEL_VENOM, files.ASH_LUNG, files.ROSTER, files.VENOM_HTML]
PIECES = [*" ".join(TEXTS).split(" "), *'\n\t()[]{},;:."-0', "\n\n", "Stage 1", "Stage 2", "as stage", "[[/r", "٣"]
DOCUMENTS = [
    files.pathbuilder(),
    files.creature(files.affliction()),
    files.actor(files.item("feat", rules=[{"key": "FlatModifier", "selector": "hp", "value": "1", "predicate": []}])),
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(PIECES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["value", "not", "0"]), inner),
    max_leaves=4,
)


def is_read_or_refused(data):
    try:
        found = read(data, "file", "standard")
    except Refusal as refusal:
        return refusal.code == "invalid" and len(refusal.message) > len("file: ")
    entries = list(found.every_entry())
    json.dumps([entry.fields for entry in entries], ensure_ascii=False).encode()
    return bool(entries) and all(entry.name for entry in entries)


@st.composite
def damaged_texts(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 5))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(st.sampled_from(PIECES)) + text[place + draw(st.integers(0, 9)) :]
    return text


def damaged(draw, value):
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(VALUES)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = damaged(draw, value[key])
    return copy


@settings(max_examples=300)
@given(st.binary() | (st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join) | damaged_texts()).map(str.encode))
def test_any_bytes(data):
    assert is_read_or_refused(data)


@settings(max_examples=200)
@given(st.sampled_from(DOCUMENTS), st.data())
def test_any_damage_to_an_export(document, data):
    assert is_read_or_refused(json.dumps(damaged(data.draw, document)).encode())


@pytest.mark.parametrize(
    "piece", ["@Damage[", "[[/r ", "<a ", "(", " ", "1d", "Stage 2 ", "DC 1 ", "Aa\n", "(poison) "]
)
def test_long_repeats_finish(piece):
    """A pattern that backtracked would take hours over these."""
    repeats = piece * (100_000 // len(piece))
    assert is_read_or_refused(f"{repeats}\n{files.EEL_VENOM} {repeats}".encode())


@pytest.mark.parametrize("name", ["Ö–Ü", "Дэн", "娟驹", "Nguyễn 🙂"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert files.character(f"name,hp,fort\n{name},3,−1").name == name


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b" \n", "notes.bin: There is nothing in it."),
        (b"%PDF-1.7", "This is a PDF."),
        (b"PK\x03\x04", "This zip is damaged"),
        (b'{"success": true, "build": {', "cut short at line 1, column 29"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"colour": "red"}', "neither a Pathbuilder export nor a Foundry"),
        (b"Buy more rope.", "Nothing here can be imported."),
        (b"Stage 1 dead\n" * 2_001, "at most 2,000 ailments"),
        (b" " * (MAX_BYTES + 1), "5 MB at most"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(data, said):
    with pytest.raises(Refusal) as raised:
        read(data, "notes.bin", "pf2e")
    assert said in raised.value.message
