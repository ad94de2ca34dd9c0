import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from patients.models import Exposure

PLAGUE = "Bubonic Plague"


@pytest.fixture
def groups(campaign):
    return f"/c/{campaign.pk}/groups/"


@pytest.fixture
def village(groups, do):
    """Of thirty, 2 and 12 are sick, 3 has recovered and 4 is dead."""
    do("add_crowd", name="Villager", count=30, max_health=10)
    do("infect", patients=["Villager 2", "Villager 3", "Villager 12"], ailment=PLAGUE)
    do("end_case", patient="Villager 3", ailment=PLAGUE)
    for name, amount in [("Villager 4", 10), ("Villager 12", 5), ("Villager 9", 7)]:
        do("damage", patient=name, amount=amount)
    return f"{groups}group?name=villager"


def listed(client, address):
    return re.findall(r'name="patients"\s+value="(?:Villager )?([^"]*)"', client.get(address).text)


def test_every_group_is_counted_whatever_its_spelling(read, groups, village, do):
    do("join_group", group="Party", patients=["Villager 2"])
    page = read(groups)
    assert "Party Group of 3 2 well 1 sick 0 recovered 0 dead" in page
    assert "Villager Crowd of 30 26 well 2 sick 1 recovered 1 dead" in page
    assert "Crowd of 30 2 with Bubonic Plague" in read(village)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("", ["12", "2", "3", "9", "1"]),
        ("&sort=nonsense&show=nonsense&page=x", ["12", "2", "3", "9", "1"]),
        ("&sort=-state", ["4", "30", "29", "28", "27"]),
        ("&sort=health", ["4", "9", "12", "1", "2"]),
        ("&sort=name", ["Bram", "1", "2", "3", "4"]),
        ("&sort=name&page=2", ["25", "26", "27", "28", "29"]),
        ("&show=sick", ["12", "2"]),
    ],
)
def test_members_are_sorted_filtered_and_paged(gm_client, village, do, query, first):
    if "name" in query:
        do("join_group", group="Villager", patients=["Bram"])
    assert listed(gm_client, village + query)[:5] == first


def test_a_name_with_wildcards_or_markup_is_only_itself(gm_client, groups, do):
    do("join_group", group="P_rty", patients=["Bram"])
    do("join_group", group='<i>100% & "a/b"', patients=["Mira"])
    page = gm_client.get(groups).text
    assert "<i>" not in page
    links = re.findall(r'class="covering" href="([^"]*)"', page)
    assert [listed(gm_client, link) for link in links] == [["Mira"], ["Bram"], ["Mira", "Bram"]]


def test_pages_ask_as_much_of_the_database_for_any_size_of_crowd(gm_client, groups, do):
    counts = []
    for name, count in [("Few", 50), ("Many", 300)]:
        do("add_crowd", name=name, count=count, max_health=10)
        do("infect", group=name, ailment=PLAGUE)
        do("expose", group=name, ailment="Common Cold", ongoing=True)
        with CaptureQueriesContext(connection) as queries:
            gm_client.get(groups)
            assert len(listed(gm_client, f"{groups}group?name={name}")) == 25
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_exposures_are_listed_and_ended_also_outside_any_group(read, press, groups, village, do):
    do("add_character", name="Hermit", max_health=9)
    do("expose", group="Villager", ailment=PLAGUE, ongoing=True)
    do("expose", patients=["Hermit", "Villager 1"], ailment="Common Cold", ongoing=True)
    page = read(groups)
    assert "Bubonic Plague , vermin 29 characters in Villager · next roll Day 2, 08:00" in page
    assert "Common Cold , body fluids Villager 1 and Hermit" in page
    press(village, "End the exposure of Villager 1 to Common Cold")
    press(groups, "End the exposure of 29 characters to Bubonic Plague")
    assert list(Exposure.objects.values_list("character__name", flat=True)) == ["Hermit"]
    press(groups, "End the exposure of Hermit to Common Cold")
    assert not Exposure.objects.exists()


def test_nursing_is_one_step_to_undo(read, press, groups, village, do):
    assert "at least one healer" in press(village, 'id="nurse"').text
    press(village, 'id="nurse"', healers=["Mira"], per_day=7)
    assert "Mira Waits to try again. Diagnose · 2 of 7 today" in read(village)
    assert "Nursed by Mira" in read(groups)
    assert do("undo").cast.named("Mira").orders == []


def test_an_order_that_cant_be_carried_out_says_why(read, village, do):
    do("nurse", group="Villager", healers=["Bram"])
    assert "Treat Symptoms · 0 of 12 today Bram needs healer's tools." in read(village)


def test_the_orders_of_a_removed_crowd_can_still_be_ended(read, press, groups, village, do):
    do("nurse", group="Villager", healers=["Mira"])
    press(village, 'id="clear-dead"')
    assert "Crowd of 29" in read(village)
    press(village, 'id="remove-crowd"')
    assert "Villager Group of 0 Nursed by Mira" in read(groups)
    assert "Nobody is in this group" in read(village)
    press(village, 'id="end-nursing"')
    assert "Villager" not in read(groups)


def test_a_group_is_made_in_a_dialog_and_left_by_ticking(gm_client, press, groups):
    refused = gm_client.post(f"{groups}join", {"group": "Ward"})
    assert refused.status_code == 422 and 'value="Ward"' in refused.text and "Choose at least one." in refused.text
    gm_client.post(f"{groups}join", {"group": "Ward", "patients": ["Mira", "Bram"]})
    press(f"{groups}group?name=Ward", 'id="take-out"', patients=["Mira"])
    assert listed(gm_client, f"{groups}group?name=Ward") == ["Bram"]
    assert listed(gm_client, f"{groups}join?group=ward") == ["Mira"]


@pytest.mark.parametrize(
    ("rules", "orders", "exposures"),
    [
        ("standard", "Diagnose Cure Treat Symptoms Treat Disease", True),
        ("pool", "Diagnose Cure Treat Symptoms", True),
        ("pf2e", "Diagnose Treat Disease", False),
    ],
)
def test_a_page_shows_only_what_the_rule_set_has(read, groups, orders, exposures):
    page = read(f"{groups}group?name=Party")
    assert f"Order {orders} patients a day" in page
    assert ("Ongoing exposures" in page) == ("Ongoing exposures" in read(groups)) == exposures


def test_days_that_pass_are_told_by_their_summary(gm_client, campaign, do):
    do("add_crowd", name="Villager", count=5, max_health=999)
    do("infect", group="Villager", ailment=PLAGUE)
    response = gm_client.post(f"/c/{campaign.pk}/do", {"do": "advance", "by": "2 weeks"})
    assert "Villager crowd: 5 recovered." in response["HX-Trigger"]


def test_only_healers_who_can_work_are_ticked(gm_client, read, village, do):
    def ticked():
        return re.findall(r'name="healers"\s+value="([^"]*)"\s+data-keep\s+checked', gm_client.get(village).text)

    do("edit_character", name="Bram", medicine_ranks=1)
    do("add_character", name="Ada", max_health=9, medicine_ranks=1, equipment=["healers_tools"], npc=True)
    assert ticked() == ["Mira"]
    do("damage", patient="Mira", amount=60)
    assert ticked() == ["Ada"]
    assert "Mira (down) Bram (no tools) Ada" in read(village)
