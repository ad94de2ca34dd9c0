import hashlib
import http.client
import json
import socket

import pytest

from tests.config.probes import PROBED, probe

MEGABYTE = 1024 * 1024
TOO_LARGE = {"error": "too_large", "message": "That is too large: the limit is 5 MB."}


def send_whole(server, path, body):
    """As urllib does: sends everything before it reads anything."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", path, body, {"Connection": "close"})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_a_body_at_the_limit_arrives_whole(probed):
    body = bytes(range(256)) * (5 * MEGABYTE // 256)
    assert probed.http.post("/api/probe/echo", content=body).json()["digest"] == hashlib.sha256(body).hexdigest()


def test_a_chunked_body_arrives_whole(probed):
    assert probed.http.post("/api/probe/echo", content=iter([b"one", b"three"])).json()["size"] == 8


@pytest.mark.parametrize("size", [5 * MEGABYTE + 1, 40 * MEGABYTE])
def test_a_client_that_is_still_sending_reads_the_refusal(probed, size):
    status, answer = send_whole(probed, "/api/probe/echo", bytes(size))
    assert (status, json.loads(answer)) == (413, TOO_LARGE)


def test_a_body_of_unstated_length_is_refused_at_the_limit(probed):
    status, answer = send_whole(probed, "/api/probe/echo", (bytes(MEGABYTE) for _ in range(20)))
    assert (status, json.loads(answer)) == (413, TOO_LARGE)


def test_the_refusal_comes_before_the_body(probed):
    with socket.create_connection(("127.0.0.1", probed.port), timeout=30) as client:
        client.sendall(b"POST /api/restore HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        response = http.client.HTTPResponse(client)
        response.begin()
        assert (response.status, json.load(response)["message"]) == (413, "That is too large: the limit is 200 MB.")


def test_a_form_has_room_around_a_file_at_the_limit(probed):
    assert send_whole(probed, "/probe/echo/form", bytes(5 * MEGABYTE + 9000))[0] == 200
    assert send_whole(probed, "/probe/echo/form", bytes(7 * MEGABYTE)) == (413, TOO_LARGE["message"])


def test_the_restore_page_takes_more_but_only_from_a_gm(probed):
    body = bytes(12 * MEGABYTE)
    with probed.client(cookies=probed.account().cookies) as browser:
        assert browser.post("/probe/restore", content=body).json()["size"] == len(body)
    assert send_whole(probed, "/probe/restore", body) == (413, "Sign in before you send a file this large.")


def test_a_path_keeps_its_accents(probed):
    assert probed.http.get("/probe/echo/Zoë").json()["path"] == "/probe/echo/Zoë"


@pytest.mark.parametrize("address", ["/probe/echo/a%00b", "/api/probe/echo?patient=a%00b"])
def test_a_null_character_in_an_address_is_refused(probed, address):
    response = probed.http.get(address)
    assert response.status_code == 400 and "null character" in response.text


def test_only_large_answers_are_compressed(probed):
    assert probe(probed, "echo", padding=5000).headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in probe(probed, "echo", padding=500).headers


def test_static_files_are_compressed_and_can_be_cached(probed):
    script = probed.http.get("/static/django_htmx/htmx-2.min.js")
    assert "htmx" in script.text and script.num_bytes_downloaded < len(script.content) / 2
    assert probed.http.get(script.url, headers={"If-None-Match": script.headers["ETag"]}).status_code == 304


def test_answers_carry_the_security_headers(probed):
    headers = probed.http.get("/healthz").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")


def test_an_unknown_host_is_told_what_to_set(probed):
    response = probed.http.get("/healthz", headers={"Host": "other.example"})
    assert response.status_code == 400 and "LEECHBOOK_URL" in response.text


def test_the_api_fails_in_json(probed):
    missing, broken = probed.http.get("/api/nowhere"), probe(probed, "fail")
    assert (missing.status_code, missing.json()["error"]) == (404, "not_found")
    assert (broken.status_code, broken.json()["error"]) == (500, "server_error")


@pytest.mark.parametrize("link", ["join/s3cret/", "p/s3cret/", "reset/MQ/s3cret/"])
def test_tokens_stay_out_of_the_log(probed, link):
    probed.http.get(f"/{link}")
    probed.http.post(f"/{link}")
    assert probed.http.get(f"/probe/fail/{link}").status_code == 500
    assert f"no luck with /probe/fail/{link.split('/')[0]}/[hidden]" in probed.log
    assert "s3cret" not in probed.log


def test_behind_https(start_server):
    server = start_server(**PROBED, LEECHBOOK_URL="https://leechbook.example.org/")
    host = {"Host": "leechbook.example.org"}
    proxied = {**host, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}
    assert server.http.get("/api/probe/echo", headers=host).headers["Location"].startswith("https://leechbook.ex")
    response = server.http.get("/api/probe/echo", headers=proxied)
    assert response.json()["address"] == "203.0.113.9"
    assert "Strict-Transport-Security" not in response.headers
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING")


def test_hsts_is_sent_when_asked_for_and_never_for_subdomains(start_server):
    server = start_server(LEECHBOOK_URL="https://leechbook.example.org/", LEECHBOOK_HSTS_DAYS="2")
    response = server.http.get("/healthz", headers={"Host": "leechbook.example.org", "X-Forwarded-Proto": "https"})
    assert response.headers["Strict-Transport-Security"] == "max-age=172800"
