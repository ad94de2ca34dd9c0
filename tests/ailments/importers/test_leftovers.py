"""Whatever a parser doesn't use is shown, and what it can use is found wherever it stands."""

import re

import pytest

from rules.refusal import Refusal
from tests.ailments.importers.files import ASH_LUNG, EEL_VENOM, VENOM_HTML, affliction, ailment, picked, reading

SAVE = "Saving Throw DC 20 Fortitude"
STAGES = "Stage 1 1d6 poison damage (1 round); Stage 2 2d6 poison damage (1 round)"
ITEM = f"TALLOW OIL ITEM 5\nINJURY POISON\nPrice 25 gp\nIt is greasy.\n{SAVE}\nOnset none\n{STAGES}"
FULL_LUNG = ASH_LUNG + "Kind: disease\nVectors: air\nOnset: 1 day\nMax intervals: 8\nCurable: yes\n"
TEXTS = {
    "one line": EEL_VENOM,
    "item": ITEM,
    "two staged": f"{ITEM}\nMaximum Duration 6 rounds\n\n{EEL_VENOM}",
    "pool": FULL_LUNG,
    "two pool": f"{ASH_LUNG}\n{ASH_LUNG.replace('Ash', 'Salt')}",
}


def said(entry):
    return " ".join(entry.notes)


@pytest.mark.parametrize(
    "stray", [" zebra", "; zebra;", " (zebra)", "\nZebra: striped\n", "\n\nA zebra can't get it.\n\n"]
)
@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_a_word_put_anywhere_is_seen_again(text, stray):
    for place in (0, *(gap.start() for gap in re.finditer(r"\s|$", text))):
        changed = text[:place] + stray + text[place:]
        try:
            entries = reading(changed, "standard").ailments
        except Refusal:
            continue
        shown = [(picked(one, "name", "traits", "symptoms", "vectors"), one.notes, one.asks) for one in entries]
        assert "zebra" in str(shown).lower(), changed


@pytest.mark.parametrize(
    "text", [EEL_VENOM.replace(", and the victim can't swim", ""), f"Kind: disease\nName: {ASH_LUNG}"]
)
def test_a_block_that_is_all_used_has_no_note(text):
    assert ailment(text, "standard").notes == []


@pytest.mark.parametrize(
    "text",
    [
        f"Blackroot (virulent poison) {SAVE}; {STAGES}",
        f"Blackroot (level 4 poison; virulent) {SAVE}; {STAGES}",
        f"Blackroot (poison) (virulent) {SAVE}; {STAGES}",
        f"Blackroot [poison/virulent] {SAVE}; {STAGES}",
        f"Blackroot (Level 4)\nVirulent poison\n{SAVE}; {STAGES}",
        f"Blackroot - virulent poison\n{SAVE}; {STAGES}",
        f"Blackroot\nLevel 4 poison, injury, virulent\n{SAVE}; {STAGES}",
        f"Blackroot (poison) This poison is virulent. {SAVE}; {STAGES}",
        f"Blackroot (poison) Virulent; {SAVE}; {STAGES}",
        f"Blackroot (poison) {SAVE} (virulent); {STAGES}",
        f"Blackroot (poison) DC 20 Fortitude (virulent); {STAGES}",
        f"Blackroot (poison) {SAVE}; Virulent; {STAGES}",
        f"Blackroot (poison) {SAVE}, virulent, Onset 1 round, {STAGES}",
        f"Blackroot (poison) {SAVE}; {STAGES}; Virulent",
        f"Blackroot (poison) {SAVE}; {STAGES}\nTraits: injury, virulent",
    ],
)
def test_virulent_wherever_it_stands(text):
    entry = ailment(text)
    assert (picked(entry, "name", "kind", "virulent", "dc"), entry.notes) == (("Blackroot", "poison", True, 20), [])


@pytest.mark.parametrize("words", ["not virulent", "virulent against elves"])
def test_virulent_with_a_proviso_is_left_over(words):
    entry = ailment(f"Blackroot (poison) {SAVE}; {words}; {STAGES}")
    assert not entry.fields["virulent"] and words in said(entry)


@pytest.mark.parametrize(
    "late", ["\nOnset 1 minute\nMaximum Duration 9 rounds", "\n\nmax duration: 9 rounds\n\nONSET - one minute"]
)
def test_timers_after_the_stages_are_that_blocks(late):
    first, second = reading(f"Blackroot (poison) {SAVE}\n{STAGES}{late}\nRedroot (poison) {SAVE}; {STAGES}").ailments
    assert (picked(first, "onset", "max_duration"), first.notes) == (("1 minute", "9 rounds"), [])
    assert picked(second, "name", "onset", "max_duration") == ("Redroot", None, None)


@pytest.mark.parametrize(
    "words",
    [
        "2d4 poison damage and 2d4 mental damage for lying",
        "1d4 acid, 1d4 cold, and 1d4 fire damage in sunlight",
        "1d4 acid damage plus 1d4 fire damage, once every hour",
    ],
)
def test_a_proviso_governs_a_whole_list_of_damage(words):
    entry = ailment(f"Candour (poison) {SAVE}; Stage 1 {words} (1 minute)")
    assert entry.fields["stages"][0]["damage"] is None and words in said(entry)


def test_a_rule_in_the_opening_text_is_kept_and_pointed_out():
    entry = ailment(f"Rot (disease) This damage can't be healed. {SAVE}; {STAGES}")
    assert entry.fields["description"] == "This damage can't be healed." and "can't be healed" in said(entry)


def test_what_a_foundry_item_says_besides_is_pointed_out():
    link = "@UUID[Compendium.pf2e.equipment-effects.Item.x]{Effect: Numb Hands}"
    item = affliction(f"<p>It smells of aniseed.</p>{VENOM_HTML}<p>Elves are immune.</p><p>{link}</p>")
    item["system"]["description"]["gm"] = "<p>The abbot brews it.</p>"
    assert all(words in said(ailment(item)) for words in ("aniseed", "Elves are immune", "Numb Hands", "abbot"))


@pytest.mark.parametrize("mark", [": ", " - ", " \u2013 ", "\u2014", " = "])
def test_etherole_labels_as_people_type_them(mark):
    entry = ailment((ASH_LUNG + "Incubation: 2 days").replace(": ", mark), "pool")
    assert picked(entry, "symptoms", "onset", "description") == (["grey spit", "wheezing"], "2 days", None)


@pytest.mark.parametrize("joint", ["\n", "; ", ". "])
@pytest.mark.parametrize("before", ["\nSymptoms", "$"])
def test_an_unknown_label_is_glued_to_nothing(joint, before):
    entry = ailment(re.sub(before, rf"{joint}Cure: sea air\g<0>", ASH_LUNG.strip()), "pool")
    assert picked(entry, "symptoms", "max_intervals", "description") == (["grey spit", "wheezing"], 8, "Cure: sea air.")


@pytest.mark.parametrize("after", ["", f"\n{ASH_LUNG.replace('Ash', 'Salt')}"])
@pytest.mark.parametrize(
    "lines",
    [
        "Symptoms:\n- Grey spit\n- Wheezing\n- Fever\nIncubation 2 days",
        "Symptoms\nGrey spit, wheezing, fever\nOnset two days",
        "Symptoms: grey\nspit, wheezing, and\nfever\nIncubation period: 2 days",
    ],
)
def test_symptoms_over_several_lines(lines, after):
    entry = reading(ASH_LUNG.replace("Symptoms: Grey spit, wheezing", lines) + after, "pool").ailments[0]
    assert picked(entry, "symptoms", "onset", "description") == (["grey spit", "wheezing", "fever"], "2 days", None)


def test_brackets_in_the_opening_text_are_no_title():
    assert ailment(f"Rot (disease) Rats carry it. Its bite (poison, 2 doses) hurts. {SAVE}; {STAGES}").name == "Rot"
