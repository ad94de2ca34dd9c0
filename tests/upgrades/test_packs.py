"""A pack of each version still gives the entries that it was made from."""

import json
from pathlib import Path

import pytest

from ailments.library import packs, shelves
from patients import engine
from rules.library import as_fields, catalogue
from rules.rule_sets import STANDARD
from tests.upgrades.test_releases import as_far_as, each_release, stored

FROZEN = Path(__file__).parent / "packs"


@pytest.mark.parametrize("version", range(1, packs.VERSION + 1))
def test_its_entries_are_the_same(user, version):
    """A pack leaves defaults out, so a changed default would change it. `N-expected.json` has every field."""
    pack = json.loads((FROZEN / f"{version}.json").read_bytes())
    expected = json.loads((FROZEN / f"{version}-expected.json").read_bytes())
    campaign = engine.create(user, "A", "standard")
    game = engine.run(campaign.pk, {"do": "import", **packs.read_pack(pack, STANDARD)}).game

    held = {(catalogue.shelf_of(entry), entry.name): as_fields(entry) for entry in shelves.of_game(game).values()}
    assert tuple(expected) == catalogue.SHELVES
    for shelf, entries in expected.items():
        for fields in entries:
            assert as_far_as(held[shelf, fields["name"]], fields) == fields


@each_release
def test_an_old_export_gives_its_gms_entries_and_no_starting_ones(user, release):
    found = packs.read_pack(json.loads(stored(release, "export.json")), STANDARD)
    names = {fields["name"] for entries in found.values() for fields in entries}
    assert "Zyxwort Blight" in names and names.isdisjoint(entry.name for entry in STANDARD.starter.ailments)
    engine.run(engine.create(user, "A", "standard").pk, {"do": "import", **found})
