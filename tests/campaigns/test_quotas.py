from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.urls import reverse

from campaigns import quotas, tokens
from campaigns.models import Campaign, Member
from patients import engine
from patients.transfer.restoring import restore
from tests.factories import UserFactory
from tests.patients.transfer.games import exported

CROWD = {"do": "add_crowd", "name": "Folk", "count": 1500, "max_health": 9}


@pytest.fixture
def campaign(user):
    return engine.create(user, "The Fen Road", "standard", "1")


def size(campaign):
    return Campaign.objects.get(pk=campaign.pk).size


def test_one_campaign_too_many_is_refused_by_every_way_in(user, gm_client, campaign, settings):
    settings.CAMPAIGNS_PER_ACCOUNT = 1
    for route in ("new-campaign", "demo-campaign"):
        fields = {"name": "More", "rules": "standard"}
        page = gm_client.post(reverse(route), fields, headers={"Referer": "http://testserver/"}, follow=True)
        assert "export and erase one" in page.text
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    for route, body in (("campaigns", {"name": "More"}), ("restore", exported(campaign))):
        answer = gm_client.post(f"/api/{route}", body, "application/json", headers=headers)
        assert (answer.status_code, answer.json()["error"]) == (409, "quota")
    assert Campaign.objects.count() == 1


def test_a_co_gms_place_counts_for_the_owner_alone(campaign, settings):
    settings.CAMPAIGNS_PER_ACCOUNT, helper = 1, UserFactory()
    Member.objects.create(campaign=campaign, user=helper)
    assert quotas.stored_by(helper.pk) == 0
    engine.create(helper, "Their own", "pool")


def test_a_full_account_reads_exports_and_undoes_until_it_makes_room(user, gm_client, campaign, settings):
    other = engine.create(user, "Old", "standard")
    for one in (other, campaign):
        engine.run(one.pk, CROWD)
    settings.BYTES_PER_ACCOUNT = quotas.stored_by(user.pk) + 1000
    before = exported(campaign)
    for attempt in (lambda: engine.run(campaign.pk, CROWD | {"name": "More"}), lambda: restore(user, before)):
        with pytest.raises(quotas.OverQuota, match="Storage tab"):
            attempt()
    assert (exported(campaign), Campaign.objects.count()) == (before, 2)
    assert gm_client.get(reverse("dashboard", args=[campaign.pk])).status_code == 200
    for rewind in ("undo", "redo"):
        engine.run(campaign.pk, {"do": rewind})
    other.delete()
    engine.run(campaign.pk, CROWD | {"name": "More"})


def test_sizes_are_near_what_is_stored(user, campaign):
    engine.run(campaign.pk, CROWD)
    engine.run(campaign.pk, {"do": "infect", "group": "Folk", "ailment": "Bubonic Plague"})
    for _ in range(3):  # what was undone and replaced is given back
        engine.run(campaign.pk, {"do": "advance", "by": "3 days"})
        engine.run(campaign.pk, {"do": "undo"})
    counted = size(campaign), size(restore(user, exported(campaign)))
    import_module("patients.migrations.0009_campaign_sizes").measure(apps, None)
    assert counted == pytest.approx([size(campaign)] * 2, rel=0.35)


def test_the_storage_tab_lists_ones_own_campaigns_largest_first(user, gm_client, campaign):
    engine.run(engine.create(user, "Crowded", "standard").pk, CROWD)
    engine.create(UserFactory(), "Not mine", "standard")
    page = gm_client.get(reverse("storage")).text
    assert page.index("Crowded") < page.index("The Fen Road")
    assert "You own 2 of" in page and "Not mine" not in page


@pytest.mark.django_db(transaction=True)
def test_only_the_host_sees_every_accounts_use(user, gm_client, campaign):
    stranger = UserFactory()
    theirs = [engine.create(stranger, "Their secret", "standard") for _ in range(2)]
    assert gm_client.get(reverse("all-accounts")).status_code == 404
    call_command("host", user.username)
    page = gm_client.get(reverse("all-accounts"))
    shown = [(one, one.campaigns, one.size) for one, _ in page.context["rows"]]
    assert shown == [(stranger, 2, sum(map(size, theirs))), (user, 1, size(campaign))]
    assert "Their secret" not in page.text
    call_command("host", user.username, "--remove")
    assert gm_client.get(reverse("all-accounts")).status_code == 404
