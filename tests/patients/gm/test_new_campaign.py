"""The form that starts a campaign."""

from campaigns.models import Campaign
from patients import engine
from tests.factories import UserFactory
from tests.patients.stored import Stored


def create(client, **fields):
    answer = client.post("/campaigns/new", {"name": "Second", "rules": "standard", **fields})
    assert answer.status_code == 302
    return engine.load(Campaign.objects.get(name="Second"))


def test_grave_injuries_are_off_unless_the_gm_asks(gm_client):
    assert create(gm_client).settings.grave_injuries == "never"
    Campaign.objects.update(name="First")
    assert create(gm_client, grave_injuries="falling").settings.grave_injuries == "falling"


def test_it_can_start_with_an_earlier_campaigns_library_and_house_rules(user, gm_client):
    first = Stored(user)
    first.do("add_ailment", name="Sleet", kind="other", dc=12, effect={"damage": "1"})
    first.do("change_settings", settings={"dies_at": 6, "grave_injuries": "falling"})
    game = create(gm_client, earlier=first.id)
    assert "Sleet" in [ailment.name for ailment in game.library.ailments.values()]
    assert (game.settings.dies_at, game.settings.grave_injuries) == (6, "falling")


def test_only_with_one_of_the_gms_own(user, gm_client):
    Stored(user)
    fields = {"name": "Second", "rules": "standard", "earlier": Stored(UserFactory()).id}
    assert gm_client.post("/campaigns/new", fields).status_code == 422
