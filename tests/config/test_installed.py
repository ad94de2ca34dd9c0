"""The program from outside the checkout. CI names the installed wheel's command in INSTALLED_LEECHBOOK."""

import os
import re

from tests.servers import PASSWORD, ROOT, Server


def test_it_serves_its_pages_and_every_static_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server = Server(tmp_path / "data")
    if installed := os.environ.get("INSTALLED_LEECHBOOK"):
        server.command, server.environment["PYTHONPATH"] = [installed], ""
    with server, server.client(follow_redirects=True) as browser:
        link = re.search(r"http\S+/join/\S+", server.log)[0]
        account = {"username": "wren", "password1": PASSWORD, "password2": PASSWORD}
        assert browser.post(link, data=account).status_code == 403
        browser.get(link)
        home = browser.post(link, data=account, headers={"X-CSRFToken": browser.cookies["leechbook_csrf"]})
        assert "New campaign" in home.text

        ours = [path.relative_to(ROOT).as_posix() for path in (ROOT / "static").rglob("[!.]*.*")]
        linked = re.findall(r'"/(static/[^"#]+)', home.text)
        assert linked and [path for path in ours + linked if browser.get(f"/{path}").status_code != 200] == []
