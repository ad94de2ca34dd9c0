import pytest
from django.urls import reverse

from patients import engine


@pytest.fixture
def listed(gm_client, campaign):
    def names(**query):
        page = gm_client.get(reverse("library", args=[campaign.pk]), query).context["page"]
        return [entry.name for _, entry, _ in page]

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
