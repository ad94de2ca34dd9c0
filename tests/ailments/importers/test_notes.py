"""Markdown notes, zips, workbooks and other wrappings."""

import io
import zipfile

import openpyxl
import pytest

from ailments.importers import read
from ailments.importers.containers import archives
from rules.refusal import Refusal
from tests.ailments.importers.files import EEL_VENOM, ROSTER, ailment, picked, reading, refusal

WAX = "Whoever touches it must succeed on a DC 12 Constitution saving throw or be {} for 1 hour."
SHIVERS = """---
tags: [trait/disease]
---
# Reed Shivers
*Disease 1*
[disease](traits.md "A trait") [virulent](traits.md)

```ad-inline-affliction
title: Saving Throw: DC 14 Fortitude

- **Onset**: `1d4` days

## Stages
**Stage 1** [ fatigued](conditions.md#Fatigued) (1 day) %% ask Mira %%

**Stage 2** [[Conditions#drained]] 2 (1 day)
```
"""


def zipped(files, **options):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", **{"compression": zipfile.ZIP_DEFLATED} | options) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "# Toad Wax\n" + WAX.format("[poisoned](rules/conditions.md#poisoned)"),
        "Toad Wax\n===\n" + WAX.format("**[[Poisoned|poisoned]]**"),
        "---\ntitle: Toad Wax\n---\n" + WAX.format("~~stunned~~ _poisoned_"),
        "# Poisons\nMy own.\n## Toad Wax\n### Description\nYellow.\n### Effect\n" + WAX.format("poisoned"),
        "> [!warning]- Toad Wax\n>\n> " + WAX.format("[poisoned][1]") + "\n\n[1]: rules.md",
        "{{note\n##### Toad Wax\n" + WAX.format("poisoned") + "\n}}",
        "---\ncreated: {{date}}: now\n---\n# Toad Wax\n![[wax.png]]\n" + WAX.format("`poisoned`"),
        "| Poison | Effect |\n|---|---|\n| [[Toad Wax]] | DC 12 Con save or be *poisoned* for 1 hour |",
        "Poison;DC;Save;Conditions;Duration\nToad Wax;12;CON;Poisoned;1 hour",
        "Poison,DC,Save,Effect\nToad Wax,12.0,Con,poisoned for 1 hour\nTotal,12,,",
        "Name\tSave\tEffect\nToad Wax\tDC 12 Constitution\tpoisoned for 1 hour",
        r"{\rtf1\ansi Toad Wax\par " + WAX.format(r"{\b poisoned}") + "}",
    ],
)
def test_one_poison_however_it_is_kept(text):
    found = picked(ailment(text, "dnd5e"), "name", "dc", "save", "effect", "reminder")
    assert found == ("Toad Wax", 12, "constitution", {"conditions": {"poisoned": 1}, "lasts": "1 hour"}, None)


def test_a_pathfinder_note():
    entry = ailment(SHIVERS)
    assert picked(entry, "name", "kind", "virulent", "dc", "onset") == ("Reed Shivers", "disease", True, 14, "1d4 days")
    assert [stage["conditions"] for stage in entry.fields["stages"]] == [{"fatigued": 1}, {"drained": 2}]
    assert not any(stage.get("text") for stage in entry.fields["stages"])


def test_each_heading_starts_an_entry_whatever_its_letter_case():
    text = "".join(f"## {name}\n{WAX.format('poisoned')}\n" for name in ("The widow's last long kiss", "toad wax"))
    assert [entry.name for entry in reading(text, "dnd5e").ailments] == ["The widow's last long kiss", "toad wax"]


def test_a_note_with_no_heading_is_named_by_its_file():
    text = SHIVERS.replace("# Reed Shivers\n", "")
    assert read(text.encode(), "Kiln Throat.md", "pf2e").ailments[0].name == "Kiln Throat"


def test_a_zip_keeps_its_good_files_and_names_the_others():
    files = {
        "vault/shivers.md": SHIVERS, "vault/party.xlsx": workbook(Party=[["Name", "HP"], ["Ana", 9]]),
        "vault/diary.md": "# Day 1\nRain.", "vault/bad.json": "{", "vault/map.png": b"\x89PNG",
        "vault/no dc.txt": EEL_VENOM.replace("DC 17 ", ""), "__MACOSX/._a.md": b"\0\5", ".obsidian/app.json": "{}",
    }  # fmt: skip
    found = reading(zipped(files))
    assert [(entry.name, entry.extra) for entry in found.every_entry()] == [
        ("Ana", False),
        ("Reed Shivers", False),
        ("Reed Eel Venom", True),
    ]
    assert found.notes[0].startswith("Left out: bad.json. The JSON is damaged")
    assert found.notes[1:] == ["Left out, with nothing to import (2): map.png, diary.md."]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped({f"{number}.md": "" for number in range(archives.MAX_FILES + 1)}), "2,000 files at most"),
        (lambda: zipped({"a.md": " " * (archives.MAX_UNPACKED + 1)}), "20 MB at most"),
        (lambda: zipped({"a.xlsx": zipped({"a.md": SHIVERS})}), "A zip inside a zip"),
        (lambda: zipped({"a.md": SHIVERS}, compression=zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped({"a.md": SHIVERS})[:-30], "damaged or cut short"),
        (lambda: zipped({"word/document.xml": ""}), "Word document"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "workbook is damaged"),
        (lambda: workbook(Loot=[["Gold", 3]]), "No sheet has a header"),
        (lambda: workbook(Party=[["Name", "HP"], ["Ana", "lots"]]), "In the sheet “Party”: Row 2, column “HP”"),
        (lambda: "```statblock\nname: A\nhp: &a [1]\nac: *a\n```", "starts with “*”"),
        (lambda: "```statblock\nname: " + "[" * 50 + "\n```", "nested too deeply"),
        (lambda: "```statblock\nname: A\ndesc: Hit: 3\n```", "Line 2 of the YAML"),
        (lambda: "https://pathbuilder2e.com/launch.html?build=123456", "choose Export JSON"),
        (lambda: "{{monster,frame\n## Eel\n}}", "Nothing here can be imported"),
    ],
    ids=range(14),
)
def test_a_refusal_names_the_real_cause(make, said):
    assert said in refusal(make())


def test_a_refusal_speaks_only_of_this_games_forms():
    assert "Mortality" not in refusal("Buy rope.") and "Stage 1" not in refusal("Buy rope.", "pool")


def test_a_workbook_gives_each_sheet_that_it_can():
    data = workbook(
        Party=[["Our party"], [], [None, "Name", "HP"], [None, "Zoë", 30.0]],
        Poisons=[["Name", "DC", "Save", "Stage 1", "Stage 2"], ["Reed Gall", 17, "Fort", "clumsy 1 (1 round)", "dead"]],
        Loot=[["Gold", 3]],
    )
    found = reading(data)
    assert picked(found.characters[0], "name", "max_health") == ("Zoë", 30)
    assert picked(found.ailments[0], "name", "dc", "save") == ("Reed Gall", 17, "fortitude")
    assert found.ailments[0].fields["stages"][1]["kills"] and "“Loot”" in found.notes[-1]


def test_a_sheet_of_pool_ailments():
    entry = ailment(
        'Disease,Mortality,Transmission,Difficulty,Interval,Max,Symptoms\nAsh Lung,2,"3, airborne",4,1 day,8,"cough, '
        'grey spit"',
        "pool",
    )
    assert picked(entry, "name", "kind", "mortality", "vectors", "max_intervals", "symptoms") == (
        "Ash Lung", "disease", 2, ["airborne"], 8, ["cough", "grey spit"],
    )  # fmt: skip


def test_a_sheet_with_three_saves_keeps_them():
    entry = ailment("Poison,DC,Save,Damage,Success\nSloe Drip,14,Will,2d6 poison,half", "standard")
    assert picked(entry, "save", "effect") == (
        "will", {"damage": "2d6", "damage_type": "poison", "half_on_success": True},
    )  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "Name,Zoë,Bram\nMax HP,30,22\nMedicine ranks,2,0",
        "Our party\n\n\tZoë\tBram\nHP\t30\t22\nRanks\t2\t0",
        "| Stat | Zoë | Bram |\n|---|---|---|\n| HP | 30 | 22 |\n| Ranks | 2 | 0 |",
        "Zoë,Name,Bram\n30,HP,22\n2,Ranks,0",
        "Player;Ann;Bob\nCharacter;Zoë;Bram\nHP;30;22\nRanks;2;0",
    ],
)
def test_a_roster_with_a_column_for_each_hero(text):
    assert [entry.fields for entry in reading(text, "standard").characters] == [
        entry.fields for entry in reading(ROSTER, "standard").characters
    ]


@pytest.mark.parametrize("text", ["Name,HP\nMax,30\nWill,22", "Name,Max,Will\nHP,30,22"])
def test_heroes_called_max_and_will(text):
    assert [picked(entry, "name", "max_health") for entry in reading(text).characters] == [("Max", 30), ("Will", 22)]


def test_a_turned_rosters_fault_is_placed_as_the_file_has_it():
    with pytest.raises(Refusal, match="Column 3, row “HP”: “lots”"):
        reading("Name,Ana,Bo\nHP,9,lots")


@pytest.mark.parametrize("cells", ["16,9,14", "16 (+3),9 (-1),14 (+2)", "+3,-1,+2", "3,-1,2"])
def test_abilities_as_scores_or_modifiers(cells):
    (bram,) = reading(f"Name,HP,Max,STR,DEX,CON,Con save\nBram,32,44,{cells},+5", "dnd5e").characters
    assert picked(bram, "health", "max_health", "constitution") == (32, 44, 2)
    assert bram.fields["saves"] == {"strength": 3, "dexterity": -1, "constitution": 5}


def test_a_list_of_poisons_under_a_heading():
    text = "## My Poisons\n- **Sloe Drip.** DC 12 Con save or poisoned.\n- **Rook Gall.** DC 15 Con save or blinded."
    assert [entry.name for entry in reading(text, "dnd5e").ailments] == ["Sloe Drip", "Rook Gall"]


def test_a_table_of_stages():
    text = "# Ague\n**Saving Throw** DC 15 Will\n\n|Stage|Effect|Duration|\n|-|-|-|\n|1|sickened 2|1 day|\n|2|dead|-|"
    first, second = ailment(text).fields["stages"]
    assert (first["conditions"], first["duration"], second["kills"]) == ({"sickened": 2}, "1 day", True)


def test_a_sheet_of_creatures():
    (newt,) = reading("Monster,HP,Fort,Level\nNewt,7,+3,1").creatures
    assert newt.fields == {"name": "Newt", "health": 7, "fortitude": 3} and "Level" in newt.notes[0]
