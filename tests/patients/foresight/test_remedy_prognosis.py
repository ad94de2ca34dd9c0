import re

from patients import engine
from tests.patients.player.table import words


def test_each_level_of_a_spell_is_compared_by_itself(user, gm_client):
    campaign = engine.create(user, "The Fen Road", "dnd5e", "1")
    spells = [{"remedy": "Cure Wounds", "rank": rank} for rank in (1, 2)]
    engine.run(campaign.pk, {"do": "add_character", "name": "Odile", "max_health": 20, "remedies": spells})
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 30})
    engine.run(campaign.pk, {"do": "damage", "patient": "Bram", "amount": 30})
    url = f"/c/{campaign.pk}/prognosis/{engine.load(campaign).cast.named('Bram').number}"
    offers = re.findall(
        r'<option value="([^"]*)">(Odile giving .*?)</option>', gm_client.get(url, {"effort": "page"}).text
    )
    assert [label for _, label in offers] == [f"Odile giving Cure Wounds at level {rank}" for rank in (1, 2)]
    for key, label in offers:
        assert f"with {label}" in words(gm_client.get(f"{url}/with-care", {"care": key, "ahead": 60}))
