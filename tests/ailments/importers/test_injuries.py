import pytest

from tests.ailments.importers.files import picked, reading, refusal

INJURIES = [("Clouded eye", "head", "Far things blur."), ("Lamed", "leg", "It heals in 2 weeks.")]


def roll_table(*results):
    return {"name": "Wounds", "formula": "1d4", "results": [result | {"range": [1, 2]} for result in results]}


@pytest.mark.parametrize(
    "source",
    [
        "1-2 Clouded eye. Far things blur.\n3-4 Lamed. It heals in 2 weeks.",
        "Injuries\nd6 Injury\n1 Clouded eye: Far things\nblur.\n2–5 Lamed - It heals in\n2 weeks.\n6 No injury",
        "1. **Clouded eye** Far things blur.\n2. **Lamed.** It heals in 2 weeks.",
        "# Wounds\n| d100 | Injury |\n|---|---|\n| 01-50 | **Clouded eye.** Far things blur. |\n"
        "| 51-00 | ***Lamed.*** It heals in 2 weeks. |",
        "Roll,Injury,Effect\n1-2,Clouded eye,Far things blur.\n3+,Lamed,It heals in 2 weeks.",
        'Effect;d6;Injury\n"Far things\nblur.";1-2;Clouded eye\nIt heals in 2 weeks.;3-6;Lamed',
        "Injury\tEffect\nClouded eye\tFar things blur.\nLamed\tIt heals in 2 weeks.",
        "1-2\tclouded eye\tFar things blur.\r\n3-4\tlamed\tIt heals in 2 weeks.\r\n",
        roll_table(
            {"text": "<b>Clouded eye.</b> Far things blur."}, {"text": "<p>Lamed</p><p>It heals in 2 weeks.</p>"}
        ),
        roll_table(
            {"name": "Clouded eye", "description": "<p>Far things blur.</p>"},
            {"name": "", "description": "Lamed: It heals in 2 weeks."},
        ),
    ],
)
def test_a_table_as_people_keep_it(source):
    injuries = reading(source, "standard").injuries
    assert [picked(entry, "name", "part", "description") for entry in injuries] == INJURIES
    assert [picked(entry, "grave", "mends_in") for entry in injuries] == [(True, None), (True, "2 weeks")]


def test_one_line_is_a_table():
    assert reading("1-2 Lose an eye …").injuries[0].name == "Lose an eye"


def test_columns_that_a_header_explains():
    (entry,) = reading("d6;Injury;Part;Heals in;Scar\n1-6;Crushed;Arm;1d4 weeks;a crooked reach").injuries
    assert picked(entry, "part", "mends_in", "scar") == ("arm", "1d4 weeks", "a crooked reach")


def test_nothing_is_guessed_without_a_word():
    (entry,) = reading("1-2 Shaken. You are frightened of fire. It heals in 3 days if you rest.").injuries
    assert picked(entry, "conditions", "mends_in") == (None, None) and "no part of the body" in entry.notes[0]


def test_other_numbered_lists_are_no_injuries():
    assert [entry.name for entry in reading("1. Brannoc, 34\n2. Ilse, 24").characters] == ["Brannoc", "Ilse"]
    assert refusal("DC,Save,Damage\n12,Con,2d6\n15,Con,3d6").startswith("Nothing here")
    assert refusal("1. Buy rope\n2. Find the well").startswith("Nothing here")
