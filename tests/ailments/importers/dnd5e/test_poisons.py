import textwrap

import pytest

from ailments.importers.dnd5e.poisons import read_poisons
from ailments.importers.markup import plain
from ailments.importers.text import visible
from rules.refusal import Refusal
from tests.ailments.importers.dnd5e.files import NETTLE
from tests.ailments.importers.files import picked

POISONED = {"conditions": {"poisoned": 1}}
SAVE = "Murk\nA creature must succeed on a DC 12 Constitution saving throw or "
BITE = (
    "Marsh Eel\nBite. Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage. Constitution Saving "
    "Throw: DC 12. "
)
EEL = """Marsh Eel
Medium beast, unaligned
Armor Class 12
Hit Points 22 (4d8 + 4)
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 12 (+1) 2 (-4) 10 (+0) 4 (-3)
Saving Throws Con +3
Senses blindsight 10 ft.
Slippery. The eel can't be grappled.
Actions
Tail. The target must succeed on a DC 11 Strength saving throw or be knocked prone.
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage, and the target must \
make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed save, or half as much \
damage on a successful one.
"""


def read(text):
    return read_poisons(plain(text))


def one(text):
    (entry,) = read(text)
    return entry


def test_a_poison():
    assert one(NETTLE).fields == {
        "name": "Grey Nettle", "kind": "poison", "dc": 13, "save": "constitution", "traits": ["injury"],
        "effect": {"damage": "2d6", "damage_type": "poison", "half_on_success": True, "lasts": "1 minute"} | POISONED,
        "repeat": {"every": "1 round", "successes": 1},
    }  # fmt: skip


@pytest.mark.parametrize("width", [25, 33, 47, 60])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_line_breaks_make_no_difference(width, gap):
    title, text = NETTLE.split("\n")
    assert one(gap.join([title, *textwrap.wrap(text, width)])) == one(NETTLE)


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        (SAVE + "take 3 acid damage.", {"damage": "3", "damage_type": "acid"}),
        (SAVE + "be poisoned for 7 (2d6) hours.", POISONED | {"lasts": "2d6 hours"}),
        (SAVE + "be poisoned until the end of the eel's next turn.", POISONED | {"lasts": "1 round"}),
        (SAVE + "be poisoned. Until this poison ends, it is blinded.", {"conditions": {"poisoned": 1, "blinded": 1}}),
        (SAVE + "have the Poisoned and Deafened conditions.", {"conditions": {"poisoned": 1, "deafened": 1}}),
        (SAVE + "be poisoned. The paste keeps for 1 hour.", POISONED),
        (SAVE + "be poisoned. If it drops to 0 hit points, it is paralyzed for 1 hour.", POISONED),
        (SAVE + "be poisoned. It can't be charmed.", POISONED),
        (
            SAVE + "be poisoned. If the save fails by 5 or more, it is also stunned for 1 hour.",
            POISONED | {"conditions_if_failed_by_5": {"stunned": 1}, "shorter": {"stunned": "1 hour"}},
        ),
        (
            BITE + "Failure: The target has the Poisoned condition. Failure by 5 or More: It is also blinded. "
            "While Poisoned, it has the Stunned condition.",
            POISONED | {"conditions_if_failed_by_5": {"blinded": 1, "stunned": 1}},
        ),
        (
            BITE
            + "Failure: 9 (2d8) Poison damage. Success: Half damage. Failure or Success: It has the Prone condition.",
            {"damage": "2d8", "damage_type": "poison", "half_on_success": True},
        ),
        ("Murk\nSave: DC 12 Con\nEffect: poisoned for 1 hour", POISONED | {"lasts": "1 hour"}),
    ],
)
def test_what_the_first_failure_does(text, effect):
    assert picked(one(text), "dc", "effect") == picked(one(text.lower()), "dc", "effect") == (12, effect)


def test_damage_each_turn_comes_with_the_repeated_save():
    entry = one(
        BITE + "Failure: The target has the Poisoned condition. While Poisoned, it can't regain Hit Points and takes "
        "5 (2d4) Poison damage at the start of each of its turns, and it repeats the save at the end of each of its "
        "turns, ending the effect on itself on a success. After 1 minute, it succeeds automatically."
    )
    assert entry.fields["effect"] == POISONED | {"lasts": "1 minute", "damage_type": "poison"}
    assert entry.fields["repeat"] == {"every": "1 round", "successes": 1, "damage": "2d4", "always": True}
    assert picked(entry, "name", "kind", "blocks_healing", "description") == ("Marsh Eel Bite", "venom", True, None)


def test_a_wasting_bite():
    entry = one(
        SAVE + "contract a disease. Every 12 hours, it must repeat the saving throw, reducing its hit point maximum by "
        "2 (1d4) on a failure."
    )
    assert picked(entry, "kind", "drains") == ("disease", True)
    assert entry.fields["repeat"] == {"every": "12 hours", "successes": None, "damage": "1d4"}


def test_a_disease_is_caught_by_the_save_that_infects():
    entry = one(
        "Reed Ague\nSymptoms appear 1d4 days after infection and include chills and a rash. "
        "The infected creature gains one level of exhaustion that can't be removed until the disease is cured.\n"
        "Loud noise forces a DC 15 Wisdom saving throw. On a failed save, the creature is stunned for 1 minute.\n"
        "Anyone who shares its cup must succeed on a DC 11 Constitution saving throw or become infected.\n"
        "At the end of each long rest, it makes a DC 13 Constitution saving throw. After two successful saves, "
        "the disease ends."
    )
    assert picked(entry, "dc", "onset", "symptoms", "keeps_exhaustion") == (11, "1d4 days", ["chills", "a rash"], True)
    assert picked(entry, "effect", "repeat") == ({"exhaustion": 1}, {"every": "1 day", "dc": 13, "successes": 2})
    assert entry.fields["reminder"].startswith("Loud noise") and "stunned for 1 minute" in entry.fields["reminder"]


def test_a_disease_that_also_spreads_keeps_the_effect_of_its_first_save():
    entry = one(
        SAVE + "have the Deafened condition until the contagion ends.\n"
        "Spreading. Whoever touches it must succeed on a DC 9 Constitution saving throw or also become infected."
    )
    assert picked(entry, "dc", "effect") == (12, {"conditions": {"deafened": 1}})


def test_a_whole_creature():
    tail, bite = read(EEL)
    assert (tail.extra, bite.extra, bite.name, bite.fields["effect"]["damage"]) == (
        True,
        False,
        "Marsh Eel Bite",
        "2d6",
    )
    assert all(words in " ".join(bite.notes) for words in ("Armor Class 12", "can't be grappled", "piercing damage"))


def test_several_poisons():
    second = "Murk (40 GP)\nIngested Poison\n" + SAVE.partition("\n")[2] + "be poisoned."
    first, murk = read(f"Poisons\n{NETTLE}\n{second}")
    assert (first.name, murk.name, murk.fields["traits"]) == ("Grey Nettle", "Murk", ["ingested"])
    assert "40 GP" in murk.notes[0]


def test_a_missing_name_and_dc():
    entry = one("The target must succeed on a Constitution saving throw or be poisoned.")
    assert (entry.name, entry.unnamed, list(entry.asks)) == ("Unnamed poison", True, ["dc"])


@pytest.mark.parametrize("space", ["\t\r \xa0", "\t\r\n \xa0"])
def test_a_pdf_with_a_line_break_in_every_space(space):
    assert one(visible(NETTLE.replace(" ", space))) == one(NETTLE)


@pytest.mark.parametrize("footer", ["204 System Reference Document 5.2.1", "System Reference Document 5.1\n88"])
def test_a_page_may_end_inside_a_poison(footer):
    assert one(NETTLE.replace("minute. ", f"minute.\n{footer}\n")) == one(NETTLE)


@pytest.mark.parametrize("line", ["Deadly Trap (Levels 1-4)", "Potion, Very Rare", "Weapon (Sickle), Rare"])
def test_the_line_under_a_name_is_no_name(line):
    entry = one(SAVE.replace("\n", f"\n{line}\n") + "be poisoned.")
    assert entry.name == "Murk" and line in entry.notes[0]


def test_a_poison_that_speaks_to_you():
    entry = one(
        "Murk\nMake a DC 12 Constitution saving throw. If you fail, you're poisoned. While you are poisoned, you take "
        "1d4 poison damage at the start of each of your turns. You can repeat the saving throw at the end of each of "
        "your turns, ending the effect on yourself on a success."
    )
    assert entry.fields["effect"] == POISONED | {"damage_type": "poison"}
    assert entry.fields["repeat"] == {"every": "1 round", "successes": 1, "damage": "1d4", "always": True}


def test_the_worse_failure_may_come_first():
    entry = one(
        "Murk\nIt makes a DC 12 Constitution save. If the save fails by 5 or more, it is instantly stunned. "
        "Otherwise, a creature that fails is poisoned."
    )
    assert entry.fields["effect"] == POISONED | {"conditions_if_failed_by_5": {"stunned": 1}}


def test_a_save_that_comes_only_with_each_long_rest():
    entry = one(
        "Marsh Eel\nBite. Hit: 3 Piercing damage, and the target has the Poisoned condition. Whenever the Poisoned "
        "target finishes a Long Rest, it is subjected to the following effect. Constitution Saving Throw: DC 12. "
        "Failure: Its Hit Point maximum decreases by 2 (1d4). Success: The Poisoned condition ends."
    )
    assert picked(entry, "kind", "effect", "drains") == ("disease", POISONED, True)
    assert entry.fields["repeat"] == {"every": "1 day", "successes": 1, "damage": "1d4"}


def test_a_line_break_does_not_lend_a_side_effects_repeats_to_the_disease():
    entry = one(
        SAVE + "become infected.\nLoud noise forces a DC 15 Wisdom saving throw. On a failed save, it is stunned.\n"
        "It repeats the save at the end of each of its turns, ending the effect on itself on a success."
    )
    assert "repeat" not in entry.fields


def test_an_attack_with_no_save_says_so():
    with pytest.raises(Refusal, match="calls for no saving throw"):
        read("Marsh Eel\nBite. Melee Attack Roll: +4. Hit: 3 Piercing damage plus 2 (1d4) Poison damage.")
