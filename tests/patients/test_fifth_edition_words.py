"""Fifth edition's pages speak its words, and none of the other games'."""

import html
import re

import pytest

from patients import engine
from patients.gm import demo
from tests.patients.player.table import Phone

FOREIGN = re.compile(
    r"\b(SUP|Ranks?|rank \d|Treat (Wounds|Poison|Disease)|Battle Medicine|(Dis)?[Aa]dvantage \d|Fortitude"
    r"|(?<!the )Dying \d|[Ww]ound penalt\w+|healer's tools|recovery check|(?<!each other's )[Hh]ealth)\b"
)
# The manual compares the games, and a download is no page.
NOT_WALKED = re.compile(r"/rules/|export|stream|\.(csv|md|json|svg)")


def read(page):
    """What is shown, and what is read aloud or shown as a hint."""
    text = re.sub(r"(?s)<(script|style)\b.*?</\1>", " ", page.text)
    hints = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', text)
    return " ".join(html.unescape(" ".join([re.sub(r"<[^>]*>", " ", text), *hints])).split())


def walk(client, start):
    """Each page and dialog under `start` that a link or a button opens, two of each kind."""
    waiting, kinds, pages = [start], [], {}
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"\d+", "", url)
        if url in pages or kinds.count(kind) == 2 or NOT_WALKED.search(url):
            continue
        kinds.append(kind)
        page = client.get(url, follow=True)
        assert page.status_code < 500, url
        pages[url] = read(page)
        found = map(html.unescape, re.findall(r'(?:href|hx-get)="([^"#]+)', page.text))
        waiting += [one for one in found if one.startswith(start)]
    return pages


def foreign_words(pages):
    return "\n".join(
        f"{url}: {text[max(0, found.start() - 25) : found.end() + 15]}"
        for url, text in pages.items()
        for found in FOREIGN.finditer(text)
    )


@pytest.fixture(params=["dnd5e", "dnd5e_2014"])
def campaign(user, request):
    campaign = demo.create(user, request.param)
    ward = {"against": ["poison"], "advantage": 1}
    for command in (
        {"do": "add_character", "name": "Odile", "max_health": 20, "hit_dice": {"d8": 3}, "wards": [ward]},
        {"do": "damage", "patient": "Odile", "amount": 9},
        {"do": "heal", "patient": "Odile", "amount": 2},
        {"do": "set_health", "patient": "Odile", "health": 5},
    ):
        engine.run(campaign.pk, command)
    campaign.refresh_from_db()
    return campaign


def test_the_gms_pages(gm_client, campaign):
    pages = walk(gm_client, f"/c/{campaign.pk}/")
    assert len(pages) > 40
    assert "Advantage against poison" in pages[f"/c/{campaign.pk}/"]
    assert not (found := foreign_words(pages)), found


def test_the_phones(campaign):
    for hero in engine.load(campaign).cast.party():
        phone = Phone(campaign, hero.number)
        pages = walk(phone.client, phone.url)
        assert len(pages) > 1
        assert not (found := foreign_words(pages)), found
