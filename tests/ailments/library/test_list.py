import pytest
from django.urls import reverse

from patients import engine
from rules.library import mysteries
from tests.patients.open_form import OpenForm


@pytest.fixture
def listed(gm_client, campaign):
    def names(**query):
        lines = gm_client.get(reverse("library", args=[campaign.pk]), query).context["lines"]
        return [line.entry.name for line in lines]

    return names


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("BUBOES", ["Bubonic Plague"]),
        ("king’s", ["Barrow King's Due"]),
        ("curse staged", ["Borrowed Shadow"]),
        ("waterborne parasite", ["Drover's Gutworm"]),
        ("surgery", ["Surgery"]),
        ("no such thing", []),
    ],
)
def test_search_wants_every_word_on_any_shelf(listed, query, names):
    assert listed(q=query) == names


@pytest.mark.parametrize(("name", "shelf"), [("Common Cold", "ailments"), ("Surgery", "powers")])
def test_retiring_and_bringing_back(gm_client, campaign, listed, shelved, name, shelf):
    url = reverse("library-retire", args=[campaign.pk, shelved(name)[0]])
    assert "Bring back" in gm_client.post(url, {"retired": "true"}).text
    assert listed(tab="retired") == [name] and name not in listed(tab=shelf)
    gm_client.post(url, {"retired": "false"})
    assert listed(tab="retired") == [] and name in listed(tab=shelf)


def test_running_cases_are_counted_among_the_living(gm_client, campaign):
    engine.run(campaign.pk, {"do": "add_crowd", "name": "Monk", "count": 3, "max_health": 5})
    engine.run(campaign.pk, {"do": "infect", "group": "Monk", "ailment": "Common Cold"})
    engine.run(campaign.pk, {"do": "damage", "patient": "Monk 1", "amount": 5})
    assert "2 running" in gm_client.get(reverse("library", args=[campaign.pk])).text


def test_a_missing_entry_is_not_found(gm_client, campaign):
    assert gm_client.get(reverse("ailment", args=[campaign.pk, 999])).status_code == 404


def test_the_list_narrows_by_kind_and_by_danger(listed):
    assert "Borrowed Shadow" in listed(kind="curse") and "Common Cold" not in listed(kind="curse")
    assert "Common Cold" in listed(kind="disease", danger="mild")
    assert "God-Killer Contagion" in listed(danger="deadly")
    by_danger = [name for level in ("deadly", "serious", "mild") for name in listed(danger=level)]
    assert sorted(by_danger) == sorted(listed())


def test_danger_is_measured_against_the_party(listed, campaign):
    assert "Bubonic Plague" in listed(danger="serious")
    engine.run(campaign.pk, {"do": "add_character", "name": "Pip", "max_health": 8})
    assert "Bubonic Plague" in listed(danger="deadly")


def test_a_table_without_injuries_is_not_shown_them(gm_client, user):
    pathfinder = engine.create(user, "Otari", "pf2e")
    address = reverse("library", args=[pathfinder.pk])
    assert "injur" not in gm_client.get(address).text.lower()
    engine.run(pathfinder.pk, {"do": "change_settings", "settings": {"grave_injuries": "falling"}})
    assert "tab-injuries" in gm_client.get(address).text


def test_a_remedy_a_power_and_an_injury_are_given_from_the_library(gm_client, campaign, shelved):
    engine.run(campaign.pk, {"do": "add_character", "name": "Mira", "max_health": 9})
    engine.run(campaign.pk, {"do": "add_injury", "name": "Split shin", "part": "leg", "grave": True})
    for name in ("Healing Draught", "Surgery", "Split shin"):
        number = shelved(name)[0]
        assert OpenForm(gm_client, "library-give", campaign.pk, number).send().status_code == 204
        assert "by Mira." in gm_client.get(reverse("ailment", args=[campaign.pk, number])).text
    assert engine.load(campaign).cast.named("Mira").stocks["Healing Draught"].left == 1


def test_a_ready_mysterys_disease_leads_to_its_page_for_the_gm(gm_client, campaign, shelved):
    key, mystery = next(iter(mysteries.ready().items()))
    engine.run(campaign.pk, {"do": "add_mystery", "mystery": key})
    page = gm_client.get(reverse("ailment", args=[campaign.pk, shelved(mystery.disease["name"])[0]]))
    assert reverse("mystery", args=[campaign.pk, key]) in page.text and mystery.specific["name"] in page.text


def test_a_search_finds_the_ready_mysteries(gm_client, campaign):
    address = reverse("library", args=[campaign.pk])
    assert gm_client.get(address, {"q": "Mystery"}).text.count("A ready mystery:") == len(mysteries.ready())
    assert "A ready mystery:" not in gm_client.get(address).text
