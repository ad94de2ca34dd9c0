"""A phone is sent only what it lacks, and loads little to begin with."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from patients.player import bundles
from tests.patients.player.table import BLIGHT, words


class Following:
    """Asks as the page does, with the marks of its last answer."""

    def __init__(self, phone):
        self.phone, self.had = phone, {}
        self.note(phone.get())

    def note(self, answer):
        self.had |= dict(re.findall(r'name="(marks|bookmark)" value="([^"]*)"', answer.text))
        return answer

    def refresh(self):
        return self.note(self.phone.get("screen", **self.had))


def parts_of(answer):
    return re.findall(r'id="part-(\w+)"', answer.text)


def test_a_change_that_it_cannot_see_sends_nothing(table, bram):
    following = Following(bram)
    table.do("damage", patient="Quillon", amount=3)
    table.do("infect", patient="Bram", ailment=BLIGHT["name"], hidden=True)
    answer = following.refresh()
    assert (answer.status_code, answer.content) == (204, b"")


def test_only_the_changed_parts_and_the_new_lines_are_sent(table, mira, bram):
    hers, his = Following(mira), Following(bram)
    table.do("damage", patient="Bram", amount=7)
    assert parts_of(hers.refresh()) == ["party"]
    answer = his.refresh()
    assert parts_of(answer) == ["me"] and "afterbegin:#news-list" in answer.text
    assert re.findall(r"loses (\d+)", answer.text) == ["7"]
    assert his.refresh().status_code == 204


@pytest.mark.parametrize("command", [{"do": "undo"}, {"do": "edit_character", "name": "Mira", "new_name": "Mirabel"}])
def test_an_undo_or_a_new_name_sends_the_whole_journal(table, bram, command):
    table.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [19]})
    following = Following(bram)
    table.do(command["do"], **command)
    answer = following.refresh()
    assert "innerHTML:#news-list" in answer.text and "Bram loses 10 health." in answer.text
    assert "Mira treats" not in answer.text


def test_a_phone_that_has_missed_much_gets_the_latest(table, bram):
    following = Following(bram)
    for _ in range(9):
        table.do("damage", patient="Bram", amount=1)
    answer = following.refresh()
    assert "innerHTML:#news-list" in answer.text and answer.text.count("loses 1 health") == 6


def test_a_bookmark_that_is_nonsense_gets_the_whole_journal(bram):
    assert "Bram loses 10 health." in words(bram.get("screen", bookmark="9" * 40 + "-²"))


def test_the_page_loads_one_style_sheet_and_one_script_beside_the_theme(client, bram):
    loaded = re.findall(r'(?:stylesheet" href|<script[^>]* src)="([^"?]*)', bram.get().text)
    assert loaded == ["/static/js/theme.js", "/phone.js", "/phone.css"]
    assert "../" not in client.get(bundles.address("css")).text
    assert not re.search(r"^(import|export) ", client.get(bundles.address("js")).text, re.MULTILINE)


def test_the_home_screen_app_starts_from_the_link(client, bram):
    manifest = bram.get("manifest").json()
    assert manifest["short_name"] == "Bram"
    assert client.get(manifest["start_url"]).url == bram.url


def test_a_player_changes_their_own_portrait_and_sees_only_those_whom_they_may(table, mira, bram):
    def picture():
        saved = BytesIO()
        Image.new("RGB", (40, 40), "red").save(saved, "PNG")
        return SimpleUploadedFile("me.png", saved.getvalue())

    quillon = table.character("Quillon").number
    assert bram.post("change-portrait", portrait=SimpleUploadedFile("me.png", b"words")).status_code == 422
    bram.post("change-portrait", portrait=picture())
    table.gm.post(f"{table.url}portraits/{quillon}/change", {"portrait": picture()})
    for shown in (mira, table.screen()):
        assert re.findall(r"portraits/(\d+)", shown.get().text) == [str(bram.character)]
        assert [shown.get(f"portraits/{number}").status_code for number in (bram.character, quillon)] == [200, 404]
    table.do("edit_character", name="Quillon", shown=True)
    assert mira.get(f"portraits/{quillon}").status_code == 200
