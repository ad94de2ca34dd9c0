import csv
import gzip
import io
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from markdown_it import MarkdownIt

from campaigns.models import Campaign
from patients import engine
from patients.transfer.restoring import LONGEST_NAME
from tests.factories import UserFactory
from tests.patients.transfer.games import exported, state

NAMES = ["=1+1", "*x*", "-2", "@SUM(A1)", '<b>"Zoë"</b>, [a](b)', "`c` ~~d~~ &amp; _e_ \\"]


@pytest.fixture
def named(user):
    """A character of each awkward name, who then takes damage."""
    campaign = engine.create(user, "*Fen* # 1", "pf2e", "1")
    for name in NAMES:
        engine.run(campaign.pk, {"do": "add_character", "name": name, "max_health": 9})
    engine.run(campaign.pk, {"do": "advance", "by": "1 day"})
    engine.run(campaign.pk, {"do": "damage", "patients": NAMES, "amount": 2})
    return campaign


def journal(client, campaign, format, **query):
    return client.get(reverse("journal-download", args=[campaign.pk, format]), query).getvalue().decode("utf-8-sig")


def rows(client, campaign, **query):
    return list(csv.DictReader(io.StringIO(journal(client, campaign, "csv", **query))))


def test_names_stay_text_in_a_spreadsheet(gm_client, named):
    table = rows(gm_client, named)
    assert [row["Characters"] for row in table[:6]] == ["'=1+1", "*x*", "'-2", "'@SUM(A1)", *NAMES[4:]]
    assert not any(cell.startswith(tuple("=+-@")) for row in table for cell in row.values())
    assert list(table[7].values()) == [
        *("Day 2", "08:00", "86400", "8", "2 damage to 6 characters", "'=1+1", "'=1+1 takes 2 damage.", "")
    ]


def test_names_stay_text_in_markdown(gm_client, named):
    tokens = MarkdownIt().enable("strikethrough").parse(journal(gm_client, named, "md"))
    lines = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for line in lines for part in line} == {"text", "strong_open", "strong_close"}
    text = ["".join(part.content for part in line) for line in lines]
    assert text[:2] == ["*Fen* # 1, journal", "Day 1"]
    assert text[-6:] == [f"08:00 {name} takes 2 damage." for name in NAMES]


def test_the_journal_of_one_character_leaves_out_others_and_what_was_undone(gm_client, named):
    number = engine.run(named.pk, {"do": "undo"}).game.cast.named("*x*").number
    assert [row["Event"] for row in rows(gm_client, named, character=number)] == ["*x* joins, with 9 health."]


def test_the_journal_holds_each_event_once_with_its_dice(gm_client, campaign):
    table = rows(gm_client, campaign)
    assert [row["Characters"] for row in table if "starts Treat Wounds" in row["Event"]] == ["Mira, Oda"]
    assert any("Zyxwort Blight's transmission, 5d6: " in row["Dice"] for row in table)


@pytest.mark.parametrize("address", ["journal.pdf", "journal.md?character=x", "journal.md?character=9999"])
def test_an_unknown_format_or_character_is_not_found(gm_client, named, address):
    assert gm_client.get(f"/c/{named.pk}/{address}").status_code == 404


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('a"; b=../c\r\nX: y', 'attachment; filename="a ; b=.. c X y.leechbook.json.gz"'),
        ("Zoë", "attachment; filename*=utf-8''Zoë.leechbook.json.gz"),
        ("..", 'attachment; filename="Campaign.leechbook.json.gz"'),
    ],
)
def test_a_campaigns_name_stays_text_in_the_filename(gm_client, user, name, header):
    response = gm_client.get(reverse("export", args=[engine.create(user, name, "pool").pk]))
    assert unquote(response["Content-Disposition"]) == header


def test_only_its_gms_download_a_campaign(client, named):
    client.force_login(UserFactory())
    for address in ("export", "journal.md", "journal.csv"):
        assert client.get(f"/c/{named.pk}/{address}").status_code == 404


def test_the_restore_page_opens_the_new_campaign_or_says_why_not(gm_client, campaign):
    def send(data):
        return gm_client.post(reverse("restore-campaign"), {"file": SimpleUploadedFile("fen.json", data)})

    whole = exported(campaign)
    refused = send(whole[:-50])
    assert refused.status_code == 422 and "cut short" in refused.text
    assert "Choose an export" in gm_client.post(reverse("restore-campaign")).text
    opened = send(whole)
    copy = Campaign.objects.exclude(pk=campaign.pk).get()
    assert (opened.url, state(copy)) == (reverse("dashboard", args=[copy.pk]), state(campaign))


@pytest.mark.parametrize("name", ["The Fen Road", "x" * LONGEST_NAME])
def test_a_campaign_restored_on_the_page_gets_a_name_of_its_own(gm_client, campaign, name):
    def restored_as():
        gm_client.post(reverse("restore-campaign"), {"file": SimpleUploadedFile("fen.json", whole)})
        return Campaign.objects.latest("pk").name

    Campaign.objects.update(name=name)
    whole = exported(campaign)
    for mark in (" (restored)", " (restored 2)"):
        assert restored_as() == name[: LONGEST_NAME - len(mark)] + mark
    Campaign.objects.update(name="Another")
    assert restored_as() == name


def test_the_page_saves_a_compressed_file_which_restores(gm_client, campaign):
    saved = gm_client.get(reverse("export", args=[campaign.pk]), headers={"Accept-Encoding": "gzip"}).getvalue()
    assert gzip.decompress(saved) == exported(campaign)
    gm_client.post(reverse("restore-campaign"), {"file": SimpleUploadedFile("fen.json.gz", saved)})
    assert state(Campaign.objects.exclude(pk=campaign.pk).get()) == state(campaign)
