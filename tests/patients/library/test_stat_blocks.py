import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from patients.library.stat_blocks import gist
from rules.rule_sets import STANDARD
from rules.starter import new_game

pytestmark = pytest.mark.once

LIBRARY = new_game(STANDARD, "").library
ENTRIES = {entry.name: entry for entry in (LIBRARY.ailments | LIBRARY.powers).values()}


def block(entry, rules="standard"):
    html = render_to_string("library/stat_block.html", {"ailment": entry, "campaign": {"rules": rules}})
    return " ".join(strip_tags(html.replace("><", "> <")).split())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Siege Camp Flux", "Transmission 4 (waterborne, body fluids); spreads between people Onset 1 day"),
        ("Siege Camp Flux", "From interval 7 Mortality 2, no conditions Symptoms: thirst, weak legs"),
        ("Kennel Frenzy", "Transmission 5 (body fluids); no spread between people Onset 2d6 days"),
        ("Mocking Echo", "Difficulty 2, by Spiritual Awareness Cure curable Treatment DC 14 Immunity after 1 year"),
        ("Kiln Scorpion Sting", "Stage 3 as stage 2, 1d6 persistent fire (1 round)"),
        ("Borrowed Shadow", "Stage 1 no effect (1 week)"),
        ("Surgery", "Treats wound penalties"),
    ],
)
def test_a_block_says_what_the_entry_does(name, words):
    assert words in block(ENTRIES[name])


def test_a_pool_campaign_has_no_dc():
    assert "DC" not in block(ENTRIES["Bubonic Plague"], "pool")


def test_a_change_that_never_comes_says_so():
    short = ENTRIES["Ashen Dwindling"].model_copy(update={"max_intervals": 10})
    assert block(short).count("over before this") == 1
    assert gist(short) == "Mortality 2–5, Transmission 2, 10 × 1 week"
