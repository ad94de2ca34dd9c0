"""Copy as text, and reading it back."""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from ailments import importers
from ailments.importers.text import visible
from ailments.library.as_text import is_own_text, read_text, write_text
from ailments.library.layouts import LAYOUTS, layout_for
from rules.commands.carrying import starting_entries
from rules.library import as_fields
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS, STANDARD
from rules.values.validation import validate

pytestmark = pytest.mark.once

STARTERS = {entry.name: entry for entry in starting_entries(STANDARD).values()}


def read_back(text):
    entries = []
    for shelf, listed in read_text(text).items():
        entries += [validate(layout_for(shelf, fields).schema, fields) for fields in listed]
    return entries


def imported(text, rules):
    """The fields that Import finds in the text."""
    return [entry.fields for entry in importers.read(text.encode(), "paste.txt", rules.name).every_entry()]


def test_it_reads_as_a_stat_block():
    fields = {
        "name": "Adder Venom",
        "kind": "venom",
        "dc": 15,
        "symptoms": ["a dry, deep cough", "chills"],
        "description": "One line,\nand another.",
        "stages": [{"damage": "1d8", "damage_type": "poison", "conditions": {"sickened": 1}, "duration": "1 round"}],
    }
    assert write_text(validate(LAYOUTS["staged"].schema, fields)).splitlines() == [
        *("Adder Venom", "Staged ailment (Leechbook)", "Kind: Venom", "Save: Fortitude", "DC: 15"),
        *('Symptoms: "a dry, deep cough", chills', "Description: One line,", "> and another.", ""),
        *("Stage 1", "Damage: 1d8 poison", "Conditions: sickened 1", "Duration: 1 round"),
    ]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_starting_entry_comes_back_the_same_in_plain_words(rules):
    for entry in starting_entries(rules).values():
        text = write_text(entry)
        assert imported(text, rules) == [as_fields(entry)]
        assert "{" not in text and "[" not in text


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: "".join(f"    {line}\n" for line in text.splitlines()),
        lambda text: f"My homebrew\n\n{text}",
        lambda text: text.replace("Kind: Disease", "KIND : disease").replace("(Leechbook)", "(leechbook)"),
    ],
)
def test_several_are_read_however_they_were_pasted(saved_as):
    entries = [STARTERS[name] for name in ("Siege Camp Flux", "Tallow Ague", "Healing Draught")]
    text = saved_as("\n".join(map(write_text, entries)))
    assert is_own_text(text) and read_back(text) == entries


def test_a_line_that_is_not_understood_is_refused_by_name():
    with pytest.raises(Refusal, match=r"Common Cold: “Colour: green” is not a line"):
        read_text(write_text(STARTERS["Common Cold"]) + "Colour: green")
    assert not is_own_text("Adder Venom\nMade with (Leechbook)")


AWKWARD = ["none", "same", "no limit", "a, b", '"quoted"', "[1]", "{}", "> x", "Stage 1", "Kind: curse", "5 and 6", "-"]
AWKWARD += [
    "Remedy (Leechbook)",
    "a\n\nb",
    "a\n  b",
    "a\nPower (Leechbook)",
    "a\rb",
    "blind",
    "2 slowed",
    "x;y",
    "é İ ß",
]
WORDS = st.one_of(st.sampled_from(AWKWARD), st.text(min_size=1, max_size=12))
LISTS = st.lists(WORDS, max_size=3)
LEVELS = st.dictionaries(WORDS, st.integers(0, 99), max_size=2)
DICE = st.sampled_from(["1d6", "2d4+1", "3", "1d8-1"])
LENGTHS = st.sampled_from(["1 round", "10 minutes", "2 days"])
SMALL = st.integers(1, 4)
SAVES = st.sampled_from(["fortitude", "will", "reflex"])  # Import renames another game's


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def entry_of(form, required, **optional):
    return st.tuples(st.just(form), some({"name": WORDS} | required, description=WORDS, **optional))


def ailment_of(form, required, **optional):
    return entry_of(
        form,
        {"kind": st.sampled_from(["disease", "venom", "other"])} | required,
        symptoms=LISTS,
        onset=LENGTHS,
        needs=WORDS,
        blocks_healing=st.sampled_from([True, False, "own", "rests"]),
        reminder=WORDS,
        clues=st.lists(some({"depth": SMALL, "text": WORDS}), max_size=2),
        mistaken_for=WORDS,
        traits=LISTS,
        **optional,
    )


HARM = {"damage": DICE, "damage_type": WORDS}
CHECKS = st.one_of(some({"dc": st.integers(0, 30)}, botch=DICE), some({"hits": st.integers(0, 3)}))
ENTRIES = st.one_of(
    ailment_of(
        "pool",
        dict.fromkeys(("mortality", "transmission", "difficulty"), st.integers(0, 12))
        | {"interval": LENGTHS, "max_intervals": SMALL},
        vectors=LISTS,
        conditions=LEVELS,
        curable=st.booleans(),
        spreads=st.booleans(),
        immunity=st.sampled_from(["none", "1 year"]),
        dc=st.integers(0, 30),
        changes=st.lists(
            some({"from": SMALL}, mortality=st.integers(0, 3), symptoms=LISTS, conditions=LEVELS), max_size=2
        ),
    ),
    ailment_of(
        "staged",
        {
            "dc": SMALL,
            "stages": st.lists(
                some(
                    **HARM,
                    parts=st.dictionaries(WORDS, DICE, max_size=2),
                    persistent=st.dictionaries(WORDS, DICE, max_size=2),
                    duration=LENGTHS,
                    conditions=LEVELS,
                    symptoms=LISTS,
                    text=WORDS,
                    kills=st.booleans(),
                ),
                min_size=1,
                max_size=3,
            ),
        },
        save=SAVES,
        virulent=st.booleans(),
    ),
    ailment_of(
        "simple",
        {"dc": SMALL},
        effect=some(**HARM, conditions=LEVELS, exhaustion=SMALL, lasts=LENGTHS, nonlethal=st.booleans()),
        repeat=some(
            {"every": LENGTHS}, **HARM, successes=st.one_of(st.none(), SMALL), save=SAVES, dc=st.integers(0, 3)
        ),
        spares=WORDS,
    ),
    entry_of(
        "remedy",
        {"heals": DICE},
        rank=SMALL,
        cures=LISTS,
        lowers=st.dictionaries(WORDS, st.sampled_from([1, 99]), max_size=2),
        check=CHECKS,
        ward=some({"against": st.just(["poison", "curse"]), "bonus": st.sampled_from([-2, 2])}, type=WORDS, save=SAVES),
        recipe=some({"needs": st.dictionaries(WORDS, SMALL, max_size=2), "takes": LENGTHS}, check=CHECKS, makes=SMALL),
    ),
    entry_of("power", {"treats": st.just("wound_penalties")}, equipment=LISTS, takes=LENGTHS),
    entry_of("creature", {"health": DICE}, venom=WORDS, will=SMALL, saves=LEVELS, resistances=LEVELS, immunities=LISTS),
    entry_of(
        "injury",
        {"part": st.just("leg"), "grave": st.just(True)},
        **{"from": LISTS},
        conditions=LEVELS,
        difficulty=SMALL,
        scar=WORDS,
    ),
)


@given(ENTRIES)
@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
def test_any_entry_comes_back_the_same(drawn):
    form, fields = drawn
    try:
        entry = validate(LAYOUTS[form].schema, fields)
    except Refusal:
        assume(False)
    entry = validate(LAYOUTS[form].schema, as_fields(entry))  # as a library gives it back, once it is stored
    assert [as_fields(read) for read in read_back(write_text(entry))] == [as_fields(entry)]
    # Import cleans control characters and invisible marks out of whatever is pasted.
    if visible(write_text(entry)) == write_text(entry):
        assert imported(write_text(entry), STANDARD) == [as_fields(entry)]
