"""Ailments and creatures in the shapes that GMs' own notes and tools give them."""

import pytest

from tests.ailments.importers.files import ailment, character, picked, reading, refusal

SAVE = "Murk\nA creature must succeed on a DC 12 Constitution saving throw or "
POISONED = {"conditions": {"poisoned": 1}, "lasts": "1 hour"}
DAMAGE = {"damage": "3d6", "damage_type": "poison"}
HALVED = DAMAGE | {"half_on_success": True}
BITE = "the target must make a DC 12 Constitution saving throw or be poisoned for 1 hour."


def fifth(text):
    return ailment(text, "dnd5e")


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("# Murk\n- **DC:** 12\n- **Damage:** 3d6 poison\n- **Effect:** Poisoned for 1 hour", DAMAGE | POISONED),
        ("# Murk\n**Save DC**: 12 (Constitution)\n**On Failure**: 3d6 poison damage\n**On Success**: Half", HALVED),
        ("Murk\nFailed Save: 3d6 poison damage\nSuccessful Save: Half damage\nSave: Con\nDC: 12", HALVED),
        ("Murk\nDC 12 Con save; on a fail, 3d6 poison damage; on a success, half damage.", HALVED),
        ("Murk\nMake a Constitution saving throw with a DC equal to 12 or take 3d6 poison damage.", DAMAGE),
        ("Murk\nA creature must make a 12 Constitution saving throw or take 3d6 poison damage.", DAMAGE),
        ("Murk\nA creature must pass a DC 12 Con save or take an additional 3d6 poison damage.", DAMAGE),
        ("Poison,DC,Effect\nMurk,12,3d6 poison damage (half on save); poisoned 1 hour", HALVED | POISONED),
        ("Disease,DC,Effect\nMurk,12,1 level of exhaustion", {"exhaustion": 1}),
        ("{{note\n##### Murk\nDC 12 Con save or be {{color:red poisoned}} for 1 hour.\n}}", POISONED),
        ("# Murk\nDC 12 Con save or take `dice: 3d6|avg` (`3d6`) poison damage.", DAMAGE),
        ("Murk\n{@actSave con} {@dc 12}. {@actSaveFail} 10 ({@damage 3d6}) Poison damage.", DAMAGE),
    ],
)
def test_it_is_run_whole(text, effect):
    entry = fifth(text)
    assert picked(entry, "name", "dc", "save", "effect") == ("Murk", 12, "constitution", effect)
    assert not entry.fields.get("reminder")


@pytest.mark.parametrize(
    ("text", "reminder"),
    [
        (SAVE + "be poisoned for 1 hour. The target takes 2d6 poison damage on a success.", "on a success"),
        (SAVE + "be poisoned for 1 hour, then unconscious for 8 hours.", "then unconscious"),
        (SAVE + "be poisoned for 1 hour and roll a d4:\n1. Blinded for 1 day\n2. Deafened for 1 day", "Deafened"),
        ("Murk\nSave: Con 12\nFailure: poisoned for 1 hour\nCritical Failure: unconscious", "Critical Failure"),
        ("Murk\nSave: Con 12\nEffect: poisoned for 1 hour\nLater Effect: paralyzed", "Later Effect"),
        ("Poison,DC,Effect,Cure\nMurk,12,poisoned for 1 hour,Willow bark", "Cure: Willow bark"),
    ],
)
def test_what_is_no_part_of_a_plain_failure_is_a_reminder(text, reminder):
    entry = fifth(text)
    assert entry.fields["effect"] == POISONED
    assert reminder in entry.fields["reminder"]


def test_a_disease_in_labelled_lines():
    entry = fifth(
        "# Fen Ague\n**Transmission:** Midges\n**Save:** DC 12 Constitution\n**Incubation:** 1d4 days\n"
        "**Effect:** One level of exhaustion.\n**Cure:** After each long rest, repeat the save. "
        "Three successes cure the disease. On a failure, gain another level of exhaustion."
    )
    assert picked(entry, "name", "onset", "effect") == ("Fen Ague", "1d4 days", {"exhaustion": 1})
    assert entry.fields["repeat"] == {"every": "1 day", "successes": 3, "exhaustion": 1}


def test_a_delay_before_the_save_is_the_onset():
    entry = fifth("Murk\nAfter 10 minutes, the creature must make a DC 12 Con save or be poisoned for 1 hour.")
    assert picked(entry, "onset", "effect") == ("10 minutes", POISONED)


def test_damage_each_turn_stops_when_the_text_says():
    each_turn = "take 1d6 fire damage at the start of each of its turns for 1 minute. "
    entry = fifth(SAVE + each_turn + "It repeats the save each turn, ending the effect on a success.")
    assert entry.fields["effect"]["lasts"] == "1 minute"


def test_a_list_with_a_dash_after_each_name():
    text = "# Poisons\n- **Murk** - DC 12 Con save or poisoned\n- **Gall** - DC 14 Con save or blinded"
    assert [picked(entry, "name", "dc") for entry in reading(text, "dnd5e").ailments] == [("Murk", 12), ("Gall", 14)]


def test_a_note_that_keeps_its_text_in_its_properties():
    stages = "**Saving Throw** DC 17 Fortitude  **Stage 1** 1d4 poison damage (1 round)"
    entry = ailment(f'---\n# Core\nname: eel-oil\naliases: Eel Oil\ndescription: "{stages}"\n---\n# `=this.aliases`')
    assert picked(entry, "name", "dc") == ("Eel Oil", 17)


def test_a_level_is_no_part_of_a_name():
    assert ailment("## Fen Ague (Disease 3)\nSaving Throw DC 18 Fortitude; Stage 1 fatigued (1 day)").name == "Fen Ague"


NEWT = f'name: Newt\nhp: 26\nstats: [10, 10, 10, 10, 10, 10]\nactions:\n  - [Bite, "+4 to hit, and {BITE}"]\n'


@pytest.mark.parametrize(
    "text",
    [
        f"```statblock\n{NEWT}```",
        f"---\n{NEWT}---\n```statblock\n{NEWT}```",
        "# Newt\n**Challenge:** 1\n\n| | |\n|---|---|\n| Armor Class | 12 |\n| Hit Points | 26 (4d10 + 4) |\n\n"
        f"## Actions\n**Bite.** +4 to hit, and {BITE}",
    ],
)
def test_a_creature_comes_once_with_its_venom(text):
    found = reading(text, "dnd5e")
    (creature,), (venom,) = found.creatures, found.ailments
    assert picked(creature, "name", "health", "venom") == ("Newt", 26, venom.name)
    assert venom.fields["effect"] == POISONED


def test_a_table_of_creatures_with_their_dice():
    (creature,) = reading("Name,CR,HP\nNewt,1,26 (4d10 + 4)", "dnd5e").creatures
    assert picked(creature, "name", "health") == ("Newt", 26)


def test_the_sheets_own_word_for_the_maximum():
    assert character("Name,Hit Point Maximum\nOdo,31", "dnd5e").fields["max_health"] == 31


def test_a_bad_table_does_not_cost_a_note_its_poison():
    table = "| Name | HP |\n|---|---|\n| Door | lots |\n"
    found = reading(f"{table}\n# {SAVE}be poisoned.", "dnd5e")
    assert [entry.name for entry in found.ailments] == ["Murk"]
    assert "“lots” is not a whole number" in found.notes[0]
    assert "“lots” is not a whole number" in refusal(table, "dnd5e")


def roll_table(name, text):
    return {"name": name, "results": [{"text": text, "range": [1, 2]}]}


@pytest.mark.parametrize(
    "document",
    [
        roll_table("Poisons", f"<b>Murk</b>: If bitten, {BITE}"),
        {"name": "Handouts", "pages": [{"name": "Murk", "text": {"content": f"<p>If bitten, {BITE}</p>"}}]},
    ],
)
def test_foundrys_tables_and_journals_of_poisons(document):
    assert picked(fifth(document), "name", "effect") == ("Murk", POISONED)


def test_a_results_bold_opening_is_its_name():
    (injury,) = reading(roll_table("Wounds", "<p><strong>Split Lip</strong> You lisp.</p>")).injuries
    assert picked(injury, "name", "description") == ("Split Lip", "You lisp.")
