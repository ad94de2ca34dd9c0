"""An import never runs a rule that its text doesn't give. What it can't run becomes the reminder."""

import pytest

from tests.ailments.importers.files import ailment, picked

SAVE = "Murk\nA creature must succeed on a DC 12 Constitution saving throw or "
HIT = "Mire Newt\nBite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage"
POISONED = {"conditions": {"poisoned": 1}}
HALVED = {"damage": "3d6", "damage_type": "poison", "half_on_success": True}


def read(text):
    return ailment(text, "dnd5e")


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("Murk\nDC 12 Con save or poisoned 1 min.", POISONED | {"lasts": "1 minute"}),
        ("Murk\nCon DC 12 or poisoned (2 hrs)", POISONED | {"lasts": "2 hours"}),
        ("Murk\nDC 12 Con save or 3d6 poison damage, half on a success", HALVED),
        (SAVE + "take 3d6 poison damage, or half as much if it succeeds.", HALVED),
        (HIT + " plus 10 (3d6) poison damage, halved by a successful DC 12 Constitution saving throw.", HALVED),
        (HIT + " and 3d6 poison damage, or half as much poison damage on a successful DC 12 Con save.", HALVED),
        (HIT + " plus 3d6 poison damage. A successful DC 12 Con save halves the poison damage.", HALVED),
        (HIT + " plus 10 (3d6) poison damage (DC 12 Con save for half).", HALVED),
        (HIT + ", and the target is poisoned unless it succeeds on a DC 12 Constitution saving throw.", POISONED),
        ("Murk\nA creature takes 3d6 poison damage on a failed DC 12 Con save, or half as much on a success.", HALVED),
        (SAVE + "be poisoned until the start of its next turn.", POISONED | {"lasts": "1 round"}),
        (
            SAVE + "be paralyzed for 1 minute and poisoned for 8 hours.",
            {"conditions": {"paralyzed": 1, "poisoned": 1}, "lasts": "8 hours", "shorter": {"paralyzed": "1 minute"}},
        ),
        (
            SAVE + "be poisoned. It is also blinded for 1 hour.",
            {"conditions": {"poisoned": 1, "blinded": 1}, "shorter": {"blinded": "1 hour"}},
        ),
        (
            SAVE + "be poisoned for 1 hour. The poisoned creature is unconscious. It wakes up if it takes damage.",
            {"conditions": {"poisoned": 1, "unconscious": 1}, "lasts": "1 hour", "wakes_on_damage": True},
        ),
    ],
)
def test_what_is_wholly_understood_needs_no_reminder(text, effect):
    assert picked(read(text), "dc", "effect", "reminder") == (12, effect, None)


@pytest.mark.parametrize(
    ("words", "effect", "reminder"),
    [
        ("be blinded or deafened for 1 hour.", {}, "blinded or deafened"),
        ("be poisoned, and be blinded, deafened, or stunned.", POISONED, "or stunned"),
        ("be poisoned. A target reduced to 0 hit points by it is paralyzed for 1 hour.", POISONED, "paralyzed"),
        ("be poisoned. Elves are also blinded.", POISONED, "Elves"),
        ("be poisoned. It is paralyzed if it is Small.", POISONED, "Small"),
        ("be poisoned. It falls unconscious after 1 minute.", POISONED, "after 1 minute"),
        ("be poisoned. It takes 1d6 fire damage whenever it lies.", POISONED, "lies"),
        ("be poisoned. It takes 1d6 fire damage for every 10 feet it moves.", POISONED, "10 feet"),
        ("be poisoned. It is blinded while in sunlight.", POISONED, "sunlight"),
        ("be poisoned and, at 0 HP, be paralyzed.", POISONED, "at 0 HP"),
        ("be poisoned and have a 25 percent chance to be stunned.", POISONED, "chance"),
        ("be poisoned. The poisoned creature is immune to being charmed.", POISONED, "immune"),
        ("be poisoned. While poisoned, its weapons deal an extra 1d6 fire damage.", POISONED, "weapons"),
        ("take 2d6 poison damage or be poisoned, as it chooses.", {}, "chooses"),
        ("take 1-6 poison damage.", {}, "1-6"),
        ("be poisoned for 1-4 hours.", POISONED, "1-4 hours"),
        ("be poisoned for 1 hour and 30 minutes.", POISONED, "30 minutes"),
        ("be poisoned for an hour and a half.", POISONED, "and a half"),
        ("be poisoned for 1 hour 30 minutes.", POISONED, "30 minutes"),
        ("be poisoned for 1 hour per dose.", {}, "per dose"),
        ("be poisoned. The poison lasts for a day and a half.", POISONED, "and a half"),
        ("be poisoned until the next full moon.", POISONED, "full moon"),
        ("be poisoned for a number of hours equal to its level.", POISONED, "number of hours"),
        ("be poisoned. It can't regain hit points except by magic.", POISONED, "except by magic"),
        ("be poisoned. The poisoned creature can't regain hit points from potions.", POISONED, "potions"),
        (
            "be poisoned for 1 minute. If it fails by 5 or more, it is instead poisoned for 1 hour and unconscious.",
            POISONED | {"lasts": "1 minute"},
            "unconscious",
        ),
        (
            "take 1d6 poison damage. If the damage reduces the target to 0 hit points, it is stable but paralyzed.",
            {"damage": "1d6", "damage_type": "poison", "nonlethal": True},
            "paralyzed",
        ),
    ],
)
def test_what_hangs_on_something_unread_is_only_a_reminder(words, effect, reminder):
    entry = read(SAVE + words)
    assert picked(entry, "effect", "blocks_healing") == (effect, None)
    assert reminder in entry.fields["reminder"]


@pytest.mark.parametrize(
    ("words", "blocks"),
    [
        ("While poisoned, it can't regain hit points.", True),
        ("The damage the poison deals can't be healed by any means.", "own"),
        ("It regains no hit points from finishing a long rest.", "rests"),
        ("Fire damage can't be healed.", None),
    ],
)
def test_the_three_ways_to_block_healing(words, blocks):
    assert read(f"{SAVE}take 1d6 poison damage and be poisoned. {words}").fields.get("blocks_healing") == blocks


DAILY = SAVE + "become infected. It gains one level of exhaustion. Each day it makes a DC 12 Constitution save. "


@pytest.mark.parametrize(
    ("text", "repeat"),
    [
        (
            DAILY + "On a success, it loses one level of exhaustion. If its exhaustion drops to 0, the disease ends.",
            {"every": "1 day", "successes": None, "lifts_exhaustion": True},
        ),
        (DAILY + "On a success, it loses one level of exhaustion.", {"every": "1 day", "successes": None}),
        (DAILY + "On a success, the DC drops by 1d6. At 0, it is well.", {"every": "1 day", "successes": None}),
        (DAILY + "After three successes in a row, the disease ends.", {"every": "1 day", "successes": None}),
        (
            SAVE + "be poisoned. It can make a DC 14 Wisdom save each turn, ending the effect on a success.",
            {"every": "1 round", "successes": 1, "dc": 14, "save": "wisdom"},
        ),
        (SAVE + "be poisoned (save ends).", {"every": "1 round", "successes": 1}),
        (
            SAVE + "take 1d4 acid damage. It repeats the save every hour, taking 1d6 fire damage on a failure.",
            {"every": "1 hour", "successes": None, "damage": "1d6", "damage_type": "fire"},
        ),
    ],
)
def test_only_a_stated_ending_ends_a_case(text, repeat):
    assert read(text).fields["repeat"] == repeat


@pytest.mark.parametrize(
    "save",
    ["Constitution saving throw (DC 8 + your bonus)", "Con save (DC 10 plus its level)", "DC 8 + level Con save"],
)
def test_a_dc_that_is_a_sum_is_asked_for(save):
    entry = read(f"Murk\nIt must succeed on a {save} or be poisoned.")
    assert (list(entry.asks), entry.fields["effect"]) == (["dc"], POISONED)


def test_a_save_for_only_some_says_whom():
    entry = read(HIT + ". If the target is a gnome, it must succeed on a DC 12 Con save or be poisoned.")
    assert entry.fields["reminder"] == "The save comes only if the target is a gnome."


def test_a_rule_in_a_staged_ailments_prose_is_its_reminder():
    entry = ailment(
        "Rime (disease) It comes with the frost. Its drained condition can't be reduced. "
        "Saving Throw DC 15 Fortitude; Stage 1 drained (1 day)"
    )
    assert entry.fields["reminder"] == "Its drained condition can't be reduced."
    assert "No value is given for drained in stage 1" in entry.notes[0]


def test_half_of_a_spacing_is_never_dropped():
    entry = read(SAVE + "be poisoned. It repeats the save every hour and a half, ending the effect on a success.")
    assert "repeat" not in entry.fields and "and a half" in entry.fields["reminder"]
