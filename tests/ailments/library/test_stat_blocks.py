from html import unescape

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from ailments.library.stat_blocks import gist
from rules.rule_sets import RULE_SETS, STANDARD
from rules.starter import new_game

pytestmark = pytest.mark.once

LIBRARY = new_game(STANDARD, "").library
ENTRIES = {entry.name: entry for entry in (LIBRARY.ailments | LIBRARY.powers).values()}


def block(entry, rules="standard"):
    html = render_to_string("library/stat_block.html", {"entry": entry, "campaign": {"rules": rules}})
    return " ".join(unescape(strip_tags(html.replace("><", "> <"))).split())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Siege Camp Flux", "Transmission 4 (waterborne, body fluids); spreads between people Onset 1 day"),
        ("Siege Camp Flux", "From interval 7 Mortality 2, no conditions Symptoms: thirst, weak legs"),
        ("Kennel Frenzy", "Transmission 5 (body fluids); no spread between people Onset 2d6 days"),
        ("Mocking Echo", "Difficulty 2, by Spiritual Awareness Cure curable Treatment DC 14 Immunity after 1 year"),
        ("Kiln Scorpion Sting", "Stage 3 as stage 2, 1d6 persistent fire (1 round)"),
        ("Borrowed Shadow", "Stage 1 no effect (1 week)"),
        ("Siege Camp Flux", "Immunity after 5 days"),
        ("Bitter Cold", "DC 12 Spares whoever resists cold On a failure 1d4 cold damage, 1 Exhaustion"),
        ("Bad Water", "Saves again every day; 1d4 damage on each failure Ends after 2 successes Rests don't remove"),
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
    assert gist(short, STANDARD) == "Mortality 2–5, Transmission 2, 10 × 1 week"


@pytest.mark.parametrize(
    ("rules", "name", "words"),
    [
        ("standard", "Yarrow Dressing", "1 round, Medicine DC 10, stops bleeding, heals 1d4"),
        ("standard", "Charcoal Purge", "Advantage against poison for 1 hour"),
        ("pf2e", "Heal", "Heals 1d8+8 (+1d8+8 a rank)"),
        ("dnd5e", "Mass Healing Word", "Heals 2d4+mod (+1d4 a level), from level 3, up to 6 patients"),
        ("dnd5e_2014", "Lay on Hands (Purify)", "Ends a disease or ends poisoned with its cause, costs 5"),
    ],
)
def test_a_remedy_in_a_line(rules, name, words):
    [remedy] = (one for one in RULE_SETS[rules].starter.remedies.values() if one.name == name)
    assert gist(remedy, RULE_SETS[rules]) == words
