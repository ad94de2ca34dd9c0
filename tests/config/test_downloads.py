import asyncio
import io
import random

import pytest
from django.http import FileResponse

from config.server.application import Application
from config.server.wsgi import PART

CONTENT = random.Random(1).randbytes(5 * PART + 7)
SCOPE = {
    **{"type": "http", "method": "GET", "path": "/file", "query_string": b"", "headers": []},
    **{"server": ("127.0.0.1", 80), "client": None, "http_version": "1.1", "scheme": "http"},
}

pytestmark = pytest.mark.django_db  # closing a response looks over the database's connections


def download(file, send):
    def django(environ, start):
        start("200 OK", [])
        return FileResponse(file)

    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    asyncio.run(Application(django)(SCOPE, receive, send))


def test_a_file_is_read_no_faster_than_it_is_sent():
    file, sent, ahead = io.BytesIO(CONTENT), bytearray(), []

    async def send(message):
        ahead.append((len(CONTENT) if file.closed else file.tell()) - len(sent))
        sent.extend(message.get("body", b""))

    download(file, send)
    assert (sent, max(ahead), file.closed) == (CONTENT, PART, True)


def test_a_download_that_breaks_off_closes_its_file():
    async def send(message):
        raise ConnectionError

    file = io.BytesIO(CONTENT)
    with pytest.raises(ConnectionError):
        download(file, send)
    assert file.closed
