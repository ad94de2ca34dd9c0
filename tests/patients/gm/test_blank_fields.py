import pytest

from patients import engine


@pytest.mark.parametrize(
    ("typed", "save", "hit_dice"),
    [
        ({}, 2, {"d8": 4}),
        ({"saves.constitution": "0", "hit_dice": "4d12"}, 0, {"d12": 4}),
        ({"saves.constitution": "5"}, 5, {"d8": 4}),
    ],
)
def test_a_fifth_edition_heros_blanks_follow_from_the_sheet(user, gm_client, typed, save, hit_dice):
    campaign = engine.create(user, "The Fen Road", "dnd5e", "1")
    url = f"/c/{campaign.pk}/characters/new"
    form = gm_client.get(url).text
    assert 'name="saves.constitution" value=""' in form
    assert "If blank, a d8 for each level." in form and "Constitution is its modifier" in form
    gm_client.post(url, {"name": "Wren", "max_health": 24, "level": 4, "constitution": 2, "saves.wisdom": 1} | typed)
    own = engine.load(campaign).cast.named("Wren").own
    assert (own["saves"]["constitution"], own["saves"]["wisdom"], own["saves"]["strength"]) == (save, 1, 0)
    assert own["hit_dice"] == own["hit_dice_left"] == hit_dice
