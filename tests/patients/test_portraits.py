"""Portraits are checked, made small, and kept in exports."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from patients.models import Portrait
from patients.portraits import keeping
from patients.transfer.restoring import restore
from rules.refusal import Refusal
from tests.patients.stored import Stored


def photo(size=(900, 1600), kind="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, "white").save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def send(t, content):
    return t.post("change-portrait", t["Bram"].number, portrait=SimpleUploadedFile("bram.jpg", content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_picture_becomes_a_small_square(t, kind):
    assert "?v=" in send(t, photo(kind=kind)).text
    sent = t.client.get(t.url("portrait", t["Bram"].number))
    assert (sent["Content-Type"], Image.open(BytesIO(sent.content)).size) == ("image/webp", (256, 256))


def test_it_keeps_nothing_of_the_camera(t):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    send(t, photo(exif=exif))
    assert b"taken at home" not in bytes(Portrait.objects.get().picture)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (photo()[:700], "not a picture"),
        (photo((9000, 9000), "PNG", "1"), "million pixels"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_a_bad_file_is_refused_and_the_old_portrait_stays(t, content, cause):
    send(t, photo())
    before = keeping.versions(t.id)
    answer = send(t, content)
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert keeping.versions(t.id) == before != {}


def test_removing_it_brings_back_the_monogram(t):
    send(t, photo())
    assert "monogram" in t.post("change-portrait", t["Bram"].number, remove="yes").text
    assert keeping.versions(t.id) == {}


def test_an_export_keeps_it(t):
    send(t, photo())
    export = t.api("GET", "/export").getvalue()
    assert keeping.versions(restore(t.user, export).pk) == keeping.versions(t.id)
    with pytest.raises(Refusal, match="portraits, entry 1"):
        restore(t.user, export.replace(b'"picture":"Ukl', b'"picture":"AAA'))
