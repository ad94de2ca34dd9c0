import pytest

from tests.ailments.importers.files import ROSTER, character, picked, reading, refusal


@pytest.mark.parametrize(
    "data",
    [
        ROSTER,
        *(ROSTER.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        ROSTER.replace("Zoë", "\u202bZoë\u202c").replace("22", "\u200e22"),
        ROSTER.replace("\n", "\r").replace("ë", "e\u0308"),
        "Name;Max HP;Medicine Ranks\r\n\r\nZoë;30,0;2\r\n;;\r\nBram;22;0\r\nTotal;52;2",
        "Our party\t\t\n\nNAME\tHP\tRanks\n Zoë \t30\t2\nBram\t22\t0",
        "| Character | HP (max) | Medicine |\n|---|---|---|\n| **Zoë** | 3.0E+01 | 2E+00 |\n| Bram | 22 | 0 |",
        '```csv\n"Player","Name","Current HP","Max HP","Ranks"\n"A","Zoë","30","30","expert"\nB,Bram,,22,0\n```',
    ],
)
def test_a_roster_as_people_save_it(data):
    assert [entry.fields for entry in reading(data, "standard").characters] == [
        {"name": "Zoë", "max_health": 30, "medicine_ranks": 2},
        {"name": "Bram", "max_health": 22, "medicine_ranks": 0},
    ]


def test_lists_flags_and_signs():
    entry = character(
        'name,hp,fort,gear,tools,npc,precautions\nAna,"1,200",−1,"Trauma kit, rope",✓,no,airborne 2', "standard"
    )
    assert picked(entry, "max_health", "fortitude", "npc", "precautions") == (1200, -1, False, {"airborne": 2})
    assert entry.fields["equipment"] == ["trauma_kit", "rope", "healers_tools"]


def test_unknown_columns_are_named_and_missing_health_is_asked_for():
    found = reading("name,hp,class\nAna,,bard")
    assert found.notes == ["Left over, as columns that Leechbook doesn't read: “class”."]
    assert found.characters[0].asks == {"max_health": "Row 2 gives no maximum health."}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,hp\nAna,30\n\nBo,lots", "Row 4, column “hp”: “lots” is not a whole number."),
        ("name,hp\n,30", "Row 2 has no name."),
        ("name,hp\nAna,30\nANA,20", "Rows 2 and 3 are both named"),
        ("name,hp\nAna,1,200", "Row 2 has more cells than the header."),
        ('name,hp\n"Ana,30\nBo,20', "stray quotation mark"),
        ("name,hp,hit points\nAna,1,2", "say the same thing"),
        ("name,hp,con\nBo,20,-1\nAna,30,14", "looks like a score"),
        ("name,hp,medicine\nAna,30,2", "could be either"),
        ('name,hp,notes\nBram,30,"tall\nMira,20,healer\n', "Row 2 has a stray quotation mark before “tall”."),
        ('name,hp,notes\nAna,9,\nBram,30,"tall\nMira,20,"short\nOda,25,x', "Row 3 has a stray quotation mark"),
        ('name\thp\tgear\nBram\t30\t"rope\nMira\t20\tnail 6"', "Row 2 has a stray quotation mark"),
        ('name,gear\nBram,"rope\nMira,nail 6"', "Row 2 has a stray quotation mark"),
        ("name,hp\nD'Arcy,30\nD’Arcy,20", "Rows 2 and 3 are both named"),
        ("name,hp\nAna,45/32", "more health than its maximum"),
        ("name,hp,max hp\nAna,3/30,40", "Row 2 gives two values for max health."),
        ("name,hp\nAna,1.2E+03", "may have been rounded"),
        ("name,hp\nTotal,30", "nobody under it"),
        ("name,hp\n", "nobody under it"),
    ],
)
def test_a_bad_roster_names_its_row_or_column(text, said):
    assert said in refusal(text)


def test_a_cell_of_several_lines_is_no_stray_quote():
    found = reading('name,hp,notes\nBram,30,"tall, grim\nowes Mira 20, or so"\nMira,20,6" nail')
    assert [entry.name for entry in found.characters] == ["Bram", "Mira"]


@pytest.mark.parametrize("row", ["Total,65,", "AVERAGE:,32.5,", "Party total,65,", "Subtotal,x,", ",32.5,Avg"])
def test_a_sum_is_left_over_wherever_it_stands(row):
    rows = [",".join([cells[2], *cells[:2]]) for cells in (one.split(",") for one in ("Max,30,", row, "Mean Joe,20,"))]
    found = reading("\n".join(["player,name,hp", *rows]))
    assert [entry.name for entry in found.characters] == ["Max", "Mean Joe"]
    assert found.notes[-1].startswith("Left over, as rows that are no character: row 3 “")


def test_titles_remarks_and_columns_with_no_header_are_left_over():
    assert reading("Our party\nname,hp,\nAna,30,bard\n# away").notes == [
        "Left over, as columns that Leechbook doesn't read: column 3 (“bard”).",
        "Left over, as rows that are no character: row 1 “Our party” and row 4 “# away”.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "hp\nAna,32/45",
        "max hp\nAna,32 / 45 HP",
        "hp\nAna,32 of 45",
        "hp,max hp\nAna,32,45",
        "HP (current),HP\nAna,32,45",
    ],
)
def test_health_that_is_left(text):
    assert picked(character(f"name,{text}"), "health", "max_health") == (32, 45)


@pytest.mark.parametrize(
    ("cell", "feats"),
    [
        ("Battle Medicine / Ward Medic / Medic", ["battle-medicine", "ward-medic", "medic-dedication"]),
        ("Battle Medicine/Die Hard & Toughness", ["battle-medicine", "diehard", "toughness"]),
        ("Risky Surgery (level 2) and Medic archetype", ["risky-surgery", "medic-dedication"]),
        ("Assurance (Athletics, Medicine)", ["assurance-medicine"]),
        ("Assurance (Athletics)", ["assurance-athletics"]),
    ],
)
def test_feats_as_people_write_them(cell, feats):
    assert character(f'name,hp,feats\nAna,30,"{cell}"').fields["feats"] == feats


def test_a_feat_that_does_nothing_is_named():
    assert "doesn't run them: “batle medicine”." in reading("name,hp,feats\nAna,30,Batle Medicine").notes[0]


@pytest.mark.parametrize(
    ("cell", "things"),
    [
        ("Expanded Healer’s Toolkit", ["expanded_healers_tools"]),
        ("Healer's Tools (Expanded)", ["expanded_healers_tools"]),
        ("healers tool kit x2 and rope; flint and steel", ["healers_tools", "rope", "flint and steel"]),
        ("a trauma kit/2 surgeon's kit", ["trauma_kit", "surgeons_kit"]),
    ],
)
def test_equipment_as_people_write_it(cell, things):
    assert character(f'name,hp,gear\nAna,30,"{cell}"').fields["equipment"] == things


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp1250"])
def test_a_file_that_is_not_unicode_is_refused(encoding):
    assert "Line 2 has a character that is not UTF-8" in refusal(ROSTER.encode(encoding))


def test_one_bad_byte_is_refused_by_its_line():
    assert "Line 4 has a character that is not UTF-8" in refusal(ROSTER.encode() + b"Ren\xe9,9,0")


@pytest.mark.parametrize("data", [ROSTER.encode(), ROSTER.encode("utf-16"), b"name,hp\nAna,30"])
def test_unicode_needs_no_note(data):
    assert reading(data).notes == []


def test_columns_of_stocks():
    found = reading(
        "Name,HP,Rations,Rank 1 slots,Stock: Rope,Stocks,Favourite potion\nAna,20,5,1/3,1,Chalk 2; 3 Nails,red"
    )
    assert found.characters[0].fields["stocks"] == {
        "Rations": {"left": 5}, "Rank 1 slots": {"left": 1, "max": 3, "refills": "long_rest"}, "Rope": {"left": 1},
        "Chalk": {"left": 2}, "Nails": {"left": 3},
    }  # fmt: skip
    assert "Favourite potion" in found.notes[0]
    assert "Row 2, column “Rations”" in refusal("Name,HP,Rations\nAna,20,5/3")


def test_columns_of_defences_saves_and_hit_dice():
    entry = character("Name\tHP\tResistances\tImmunities\nAna\t20\tFire 5, cold 2\tpoison")
    assert picked(entry, "resistances", "immunities") == ({"fire": 5, "cold": 2}, ["poison"])
    entry = character("Name\tHP\tResistances\tCon save\tWis save\tHD\nAna\t20\tfire\t+4\t-1\t3d8 + 1d6", "dnd5e")
    assert picked(entry, "resistances", "saves", "hit_dice") == (
        ["fire"], {"constitution": 4, "wisdom": -1}, {"d8": 3, "d6": 1},
    )  # fmt: skip


@pytest.mark.parametrize(("rules", "tools", "ranks"), [("standard", "no", 1), ("pf2e", "yes", 1), ("pf2e", "no", None)])
def test_a_bonus_without_ranks(rules, tools, ranks):
    entry = character(f"Character, HP, Med, Tools\nIlse, 24, +5, {tools}", rules)
    assert entry.fields.get("medicine_ranks") == ranks and "Treat Wounds needs" in entry.notes[0]


@pytest.mark.parametrize(
    "text",
    ["Brannoc, 34\nSister Ilse, 24", "Brannoc\xa034\nSister Ilse\t24", "- Brannoc: 34 HP\n\n- Sister Ilse (hp 20/24)"],
)
def test_a_party_with_no_header(text):
    assert [picked(one, "name", "max_health") for one in reading(text).characters] == [
        ("Brannoc", 34),
        ("Sister Ilse", 24),
    ]


def test_labelled_values_with_no_header():
    found = reading("Brannoc 34 hp, likes eels\nIlse 24 hp, medicine 5, tools, 3 rations", "standard")
    assert picked(found.characters[1], "medicine_ranks", "equipment", "stocks") == (
        5,
        ["healers_tools"],
        {"Rations": {"left": 3}},
    )
    assert "likes eels" in found.notes[-1]


@pytest.mark.parametrize("text", ["Chapter 3", "Brannoc, 34\nand then we went home"])
def test_other_text_is_no_party(text):
    assert refusal(text).startswith("Nothing here can be imported")
