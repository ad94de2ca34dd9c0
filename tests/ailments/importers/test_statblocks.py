import re
import textwrap

import pytest

from tests.ailments.importers.files import EEL_VENOM, ailment, picked, reading, refusal

LABEL = r"(Stage \d|Onset|Maximum Duration|Saving Throw) "
CREATURE = "REED EEL CREATURE 3\nAC 19; Fort +12, Ref +9, Will +7\nMelee jaws +11\nCoil 1d6 bludgeoning, DC 20\n"
PASTES = {
    "narrow column": textwrap.fill(EEL_VENOM, 24),
    "windows": textwrap.fill(EEL_VENOM, 40).replace("\n", "\r\n"),
    "double spaced": textwrap.fill(EEL_VENOM, 45).replace("\n", "\n\n"),
    "hyphenated": EEL_VENOM.replace("Forti", "Forti-\n").replace("poison d", "poi-\nson d"),
    "ligature": EEL_VENOM.replace("fl", "\ufb02 "),
    "hard spaces": EEL_VENOM.replace(" ", "\xa0"),
    "capitals": EEL_VENOM.upper(),
    "a line each": EEL_VENOM.replace("; ", "\n"),
    "commas": EEL_VENOM.replace("; ", ", "),
    "colons": re.sub(LABEL, r"\1: ", EEL_VENOM),
    "markdown": "```\n" + re.sub(LABEL, r"**\1** ", EEL_VENOM) + "\n```",
    "html": re.sub(LABEL, r"<b>\1</b> ", EEL_VENOM),
    "spaced brackets": EEL_VENOM.replace("(", "( ").replace(")", " )"),
    "a cell": f'"{EEL_VENOM}"',
    "save first": EEL_VENOM.replace("DC 17 Fortitude", "Fortitude DC 17"),
    "abbreviated": EEL_VENOM.replace("Fortitude", "Fort").replace("Maximum", "Max.").replace("rounds", "rds"),
    "in a creature": f"{CREATURE}{EEL_VENOM}\nDrag Under A grabbed creature is slowed 1 (1 minute).",
    "end of a page": f"{EEL_VENOM}\npaizo.com #1, Jan 1\n142",
}


def numbers(entry):
    stages = [(stage["duration"], stage["damage"], stage["conditions"]) for stage in entry.fields["stages"]]
    return (*picked(entry, "name", "kind", "dc", "save", "onset", "max_duration"), stages)


def stage(words):
    return ailment(f"Rot (disease) Saving Throw DC 9 Will; Stage 1 {words}").fields["stages"][0]


@pytest.mark.parametrize("text", [EEL_VENOM, *PASTES.values()], ids=["clean", *PASTES])
def test_a_block_reads_the_same_however_it_was_pasted(text):
    worse = {"clumsy": 2, "off-guard": 1}
    stages = [("1 round", "1d6", {"clumsy": 1}), ("1 round", "2d6", worse), ("1d4 rounds", "2d6", worse)]
    assert numbers(ailment(text)) == ("Reed Eel Venom", "poison", 17, "fortitude", "1 round", "6 rounds", stages)


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
def test_many_blocks_keep_their_own_numbers(between):
    rot = "Hedge Rot (disease, virulent) Saving Throw DC 12 Will; Stage 1 fatigued (1 day); Stage 2 dead"
    first, second, third = reading(between.join([rot, EEL_VENOM, rot.replace("Hedge", "Barn")])).ailments
    assert picked(first, "name", "dc", "save", "virulent", "onset") == ("Hedge Rot", 12, "will", True, None)
    assert first.fields["stages"][1] == {"duration": None, "damage": None, "conditions": {}, "kills": True}
    assert (numbers(second), third.name) == (numbers(ailment(EEL_VENOM)), "Barn Rot")


@pytest.mark.parametrize(
    "head",
    [
        "TALLOW OIL ITEM 5\nALCHEMICAL INJURY POISON VIRULENT\nPrice 25 gp\nIt is greasy.",
        "Home | Poisons\nTallow OilItem 5\nAlchemicalInjuryPoisonVirulent\nSource Some Book pg. 2\nIt is greasy.",
        "Name: Tallow Oil\nType: poison, virulent\nIt is greasy.",
        "Tallow Oil (poison, virulent) It is greasy;",
    ],
)
def test_titles_and_traits(head):
    entry = ailment(f"{head}\nSaving Throw DC 16 Fortitude; Stage 1 sickened 1 (1 day)")
    assert picked(entry, "name", "kind", "virulent", "description") == ("Tallow Oil", "poison", True, "It is greasy.")


def test_an_ability_without_traits_is_not_named_after_its_creature():
    entry = ailment(f"{CREATURE}Eel's Curse This takes hold at dusk. Saving Throw DC 16 Will; Stage 1 doomed 1 (1 day)")
    assert picked(entry, "name", "kind", "dc") == ("Eel's Curse", "curse", 16)


def test_a_block_with_no_name_gets_a_placeholder():
    entry = ailment("Saving Throw DC 16 Fortitude; Stage 1 1d4 poison damage (1 round)")
    assert (entry.name, entry.unnamed) == ("Unnamed poison", True)


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        (
            "2d6 + 3 poison damage plus 1d4 acid damage",
            {"damage": "2d6+3+1d4", "parts": {"poison": "2d6+3", "acid": "1d4"}},
        ),
        ("1d6 poison & drained 2", {"damage": "1d6", "damage_type": "poison", "conditions": {"drained": 2}}),
        ("2d4 persistent acid damage and 1d6 bleed", {"persistent": {"acid": "2d4", "bleed": "1d6"}}),
        ("the victim falls unconscious", {"conditions": {"unconscious": 1}}),
        ("carrier with no ill effect (two weeks)", {"duration": "2 weeks"}),
        ("fatigued (for 1D4 + 1 Hrs)", {"duration": "1d4+1 hours", "conditions": {"fatigued": 1}}),
        ("dead, and sprouts at dawn", {"kills": True, "text": "sprouts at dawn"}),
        ("slowed 1 (1 day) Some heading", {"duration": "1 day", "conditions": {"slowed": 1}, "text": "Some heading"}),
        ("clumsy 1 (the nails drop out; 1 day)", {"duration": "1 day", "conditions": {"clumsy": 1}}),
    ],
)
def test_what_a_stage_runs(words, effects):
    assert {key: value for key, value in stage(words).items() if value and (key != "text" or key in effects)} == effects


@pytest.mark.parametrize(
    "words",
    [
        "if the victim sings, it takes 2d6 sonic damage and is stunned 1",
        "1d6 poison damage for each step taken",
        "confused, once every hour",
        "clumsy 1, enfeebled 1, or slowed 1",
        "must succeed at a Will save or be paralyzed",
        "adjacent creatures take 1d6 fire damage",
        "dead, if it is a gnome",
        "blinded for 1 round",
        "immune to being sickened",
    ],
)
def test_an_effect_that_hangs_on_something_stays_as_text(words):
    nothing = {"damage": None, "conditions": {}, "kills": False}
    assert stage(f"{words} (1 day)") == {"duration": "1 day", "text": words, **nothing}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("as stage 1", ("1 day", "1d6", {"sickened": 1})),
        ("as Stage 1, plus 1d4 cold damage and slowed 1", ("1 day", "1d6+1d4", {"sickened": 1, "slowed": 1})),
        ("as stage 1, but 3d6 poison damage (1 hour)", ("1 hour", "3d6", {"sickened": 1})),
        ("as stage 1, but not sickened", ("1 day", "1d6", {})),
        ("as stage 1 unless it has fed, then it sleeps and is sickened 3", ("1 day", "1d6", {"sickened": 1})),
    ],
)
def test_as_stage(words, expected):
    entry = ailment(f"Saving Throw DC 9 Will; Stage 1 1d6 poison damage and sickened 1 (1 day); Stage 2 {words}")
    assert numbers(entry)[-1][1] == expected


@pytest.mark.parametrize(
    ("stages", "count"),
    [
        ("Stage 1 dazzled (1 day); Stage 2 is dead", 2),
        ("Stage 1 stares at what it points at\n\nStage 2 blinded (1 day)", 2),
        ("Stage 1 dazzled (1 day); Stage 2 is worse for elves; Stage 2 blinded (1 day)", 2),
        ("Stage 1 dazzled (1 day); Stage 2 blinded (1 day). A victim at stage 2 sheds its hair.", 2),
    ],
)
def test_labels_are_told_from_mentions(stages, count):
    entry = ailment(f"Rot (disease) It starts at stage 1. Saving Throw DC 9 Will; {stages}")
    assert len(entry.fields["stages"]) == count


def test_a_last_stage_takes_no_duration_from_the_next_ability():
    assert stage("drained 2.\nNet Trap A creature is grabbed (1 minute).")["duration"] is None
    assert stage("drained 2.\nThe victim also sheds its hair (1 minute).")["duration"] == "1 minute"


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Saving Throw Fortitude; Stage 1 dead", "dc"),
        ("Saving Throw DC 20; Stage 1 dead", "save"),
        ("Saving Throw DC 20 WİLL; Stage 1 dead", "save"),
        ("Saving Throw DC 20 Will; Onset 1 MİNUTE; Stage 1 dead", "onset"),
        ("Saving Throw DC 20 Will; Onset 1 to 3 days; Stage 1 dead", "onset"),
        ("Saving Throw DC 20 Will; Maximum Duration 6; Stage 1 dead", "max_duration"),
        ("Saving Throw DC 20 Will; Stage 1 fatigued (1-4 days)", "stages.0.duration"),
        ("Saving Throw DC 20 Will; Stage 1 fatigued (1 roud)", "stages.0.duration"),
    ],
)
def test_what_cannot_be_worked_out_is_asked_for(text, asked):
    assert list(ailment(text).asks) == [asked]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("DC 20 Will; Stage 1 can't speak (1 day)", "stage 1 can't be run"),
        ("DC 20 Will; Stage 1 fatigued", "No duration is given for stage 1"),
        ("DC 20 Will; Stage 1 fatigued (1 day); State 2 drained 1 (1 week)", "More than one duration"),
        ("DC 20 Will; Stage 1 fatigued (1 day); Stages 2 and 3 drained 1", "speaks of a stage 3"),
        ("DC 20 Will; Onest 1 day; Stage 1 dead", "“Onest 1 day” was not understood"),
        ("DC 20 Will or DC 22 Fortitude; Stage 1 dead", "The first save and DC were taken"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(text, said):
    assert said in " ".join(ailment(f"Rot (disease) Saving Throw {text}").notes)


@pytest.mark.parametrize(
    ("stages", "said"),
    [
        ("Stage 1 fatigued (1 day); Stage 3 dead", "Rot: stage 2 is missing"),
        ("Stage 1 as stage 4", "there is no such stage"),
        ("Stage 1 as stage 2; Stage 2 as stage 1", "leads back to it"),
    ],
)
def test_stages_that_do_not_add_up_are_refused(stages, said):
    assert said in refusal(f"Rot (disease) Saving Throw DC 9 Will; {stages}")


def test_damage_keeps_its_type_through_as_stage():
    entry = ailment(
        "Rime (disease) Saving Throw DC 15 Fortitude; Stage 1 1d6 negative damage (1 day); "
        "Stage 2 as stage 1, but 2d6 damage; Stage 3 as stage 1, plus 1d4 cold damage; Stage 4 1d6 fire or cold damage"
    )
    assert [stage.get("parts") or stage.get("damage_type") for stage in entry.fields["stages"]] == [
        "void", "void", {"void": "1d6", "cold": "1d4"}, None,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("words", "blocks"),
    [
        ("Damage from rime can’t be healed until it is cured.", "own"),
        ("It can't go below stage 1, nor the damage from it healed, until it thaws.", "own"),
        ("The victim can't regain Hit Points.", True),
        ("Its drained condition can't be healed.", None),
    ],
)
def test_what_cannot_be_healed(words, blocks):
    entry = ailment(f"Rime (disease) {words} Saving Throw DC 15 Fortitude; Stage 1 1d6 cold damage (1 day)")
    assert entry.fields.get("blocks_healing") == blocks
