import html
import re

import pytest
from django.urls import reverse

from patients.journal import search
from patients.models import Note, Searchable
from patients.transfer import exporting, restoring
from rules.refusal import Refusal
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def read(t, name="journal", **query):
    return html.unescape(t.get(name, **query))


def found(t, query, **more):
    return [int(number) for number in re.findall(r'id="entry-([0-9]+)"', t.get("journal", q=query, **more))]


def recaps(t, **query):
    both = t.get("recap", **query) + t.get("recap", secrets=1, **query)
    return [html.unescape(text) for text in re.findall(r'class="recap">(.*?)</textarea>', both, re.S)]


def head(t):
    t.campaign.refresh_from_db()
    return t.campaign.head


def test_a_note_stands_where_it_was_written_and_stays_text(t):
    t.post("write-note", text="The <b>duke</b> lied")
    t.do("damage", patient="Mira", amount=3)
    page = t.get("journal")
    assert page.index("Mira takes 3") < page.index("The &lt;b&gt;duke&lt;/b&gt; lied") < page.index("Bram takes")


def test_a_note_sent_twice_is_written_once(t):
    assert [t.post("write-note", text="Rain").status_code for _ in range(2)] == [204, 204]
    assert Note.objects.count() == 1


def test_a_note_outlives_the_entries_before_it(t):
    t.do("damage", patient="Mira", amount=3)
    t.post("write-note", text="Rain")
    t.do("undo")
    assert "Rain" in read(t)
    t.do("damage", patient="Mira", amount=4)
    page = read(t)
    assert page.index("Mira takes 4") < page.index("Rain")


def test_a_note_is_edited_deleted_and_put_back(t):
    t.post("write-note", text="Rian")
    t.do("damage", patient="Mira", amount=3)
    t.post("edit-note", Note.objects.get().pk, text="Rain")
    offer = t.post("delete-note", Note.objects.get().pk).text
    assert "Rain" not in read(t)
    t.post("write-note", **dict(re.findall(r'name="(\w+)" value="(.*?)"', offer)))
    page = read(t)
    assert page.index("Mira takes 3") < page.index("Rain")


@pytest.mark.parametrize("text, reason", [(" ", "required"), ("x" * 10_001, "at most 10000")], ids=["blank", "long"])
def test_a_bad_note_comes_back_with_its_reason(t, text, reason):
    answer = t.post("write-note", text=text)
    assert answer.status_code == 422 and reason in answer.text and text in answer.text and not Note.objects.exists()


def test_another_campaigns_note_is_out_of_reach(t, user, gm_client):
    t.post("write-note", text="Rain")
    assert Stored(user, gm_client).post("delete-note", Note.objects.get().pk).status_code == 404


def test_every_note_is_on_one_page(t):
    for number in range(35):
        t.do("damage", patient="Mira", amount=1) if number % 2 else t.do("heal", patient="Bram", amount=1)
        t.post("write-note", text=f"jotting {number}.")
    first = t.get("journal")
    second = t.get("journal", **{"from": re.search(r'rel="next" href="[?]from=([0-9]+)', first)[1]})
    assert sorted(map(int, re.findall(r"jotting ([0-9]+)[.]", first + second))) == list(range(35))


@pytest.mark.parametrize("query", ["zoe", "ZOË  takes", "d'arc", "“Zoë”, 7"])
def test_search_ignores_case_accents_and_punctuation(t, query):
    t.do("add_character", name="Zoë D\u2019Arcy", max_health=10)
    t.do("damage", patient="Zoë D'Arcy", amount=7)
    assert found(t, query)[0] == head(t) and set(found(t, query)) <= {head(t), head(t) - 1}


@pytest.mark.parametrize("query", ["%", "_", "amount", "\\", "Mira zebra"])
def test_search_finds_only_words_that_are_there(t, query):
    assert "Nothing found" in t.get("journal", q=query)


def test_search_finds_notes(t):
    t.post("write-note", text="The duke lied")
    t.post("write-note", text="Rain")
    page = read(t, q="Duke")
    assert "The duke lied" in page and "Rain" not in page


def test_search_follows_undo(t):
    t.do("damage", patient="Mira", amount=1, cause="wasp")
    assert found(t, "wasp") == [head(t)]
    t.do("undo")
    assert found(t, "wasp") == []
    t.do("damage", patient="Mira", amount=1, cause="adder")
    assert (found(t, "wasp"), found(t, "adder")) == ([], [head(t)])


def test_search_finds_the_note_that_ended_a_long_advance(t):
    t.do("add_crowd", name="Miner", count=50, max_health=10)
    t.do("schedule", name="Omen", note="A comet appears", **{"in": "9 days"})
    t.do("advance", by="10 days")
    assert "A comet appears" in read(t, q="comet") and found(t, "comet")[0] == head(t)


def test_play_keeps_the_search_up_and_a_search_does_the_rest(t, monkeypatch):
    monkeypatch.setattr(search, "AT_ONCE", 4)
    while head(t) < 10:
        t.do("heal", patient="Bram", amount=1)
    assert Searchable.objects.count() == 8
    Searchable.objects.all().delete()
    assert found(t, "Mira joins") == [1] and Searchable.objects.count() == 10


def test_a_recap_tells_its_own_chapter(t):
    t.post("write-note", text="First night")
    t.post("start-chapter", text="The bridge")
    assert "Chapter 1" in recaps(t)[1]
    t.post("write-note", text="Second night")
    t.do("damage", patient="Mira", amount=99)
    (_, first), (players, second) = recaps(t, chapter=1), recaps(t)
    assert "First night" in first and "Second night" not in first and "Dying" not in first
    assert "Chapter 2: The bridge" in second and "Second night" in second and "First night" not in second
    assert "Mira is Dying" in second and "Mira is Dying" in players


def test_a_chapter_can_start_with_an_earlier_entry(t):
    t.do("damage", patient="Mira", amount=99)
    t.do("advance", by="1 second")
    t.post("start-chapter", after=head(t) - 2)
    assert "Dying" not in recaps(t, chapter=1)[1] and "Dying" in recaps(t, chapter=2)[1]


def test_the_players_recap_holds_no_secret(t):
    t.post("start-chapter", text="Zebra title")
    t.post("write-note", text="Zebra note")
    ailment = {"kind": "disease", "mortality": 1, "transmission": 1, "difficulty": 1, "symptoms": ["a cough"]}
    t.do("add_ailment", name="Zebra pox", interval="1 day", max_intervals=3, **ailment)
    t.do("add_character", name="Zebra spy", max_health=10, npc=True)
    t.do("damage", patient="Zebra spy", amount=99)
    t.do("schedule", name="Zebra plan", note="Zebra omen", **{"in": "2 days"})
    t.do("infect", patient="Mira", ailment="Zebra pox")
    t.do("advance", by="3 days")
    players, gm = recaps(t)
    assert "Zebra" not in players and "a cough" in players
    assert all(f"Zebra {secret}" in gm for secret in ("title", "note", "pox", "spy", "omen"))


def test_notes_and_chapters_are_in_exports_and_downloads(t, user):
    t.post("start-chapter", text="The bridge")
    t.post("write-note", text="=Rain")
    t.do("damage", patient="Mira", amount=3)
    restored = restoring.restore(user, exporting.export(t.campaign))
    kept = [
        list(Note.objects.filter(campaign=one).values("after", "starts_chapter", "text"))
        for one in (t.campaign, restored)
    ]
    assert kept[0] == kept[1] and len(kept[0]) == 2
    for format in ("md", "csv"):
        text = b"".join(t.client.get(reverse("journal-download", args=[restored.pk, format]))).decode()
        assert (
            text.index("Bram takes") < text.index("The bridge") < text.index("Note: =Rain") < text.index("Mira takes")
        )


def test_an_export_with_a_stray_note_is_refused(t, user):
    Note.objects.create(campaign=t.campaign, after=999, text="Rain")
    with pytest.raises(Refusal, match="notes, entry 1"):
        restoring.restore(user, exporting.export(t.campaign))


def test_a_recap_tells_a_scheduled_note_once(t):
    t.do("schedule", name="Bridge", note="It is out.", **{"in": "1 hour"})
    t.do("advance", by="1 day")
    assert recaps(t)[1].count("It is out.") == 1
