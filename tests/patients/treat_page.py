"""The Treat dialog as a browser would read it."""

import html
import re
from html.parser import HTMLParser


def treat(t, name="Bram", **query):
    return t.get("character", t[name].number, **query)


def folded(t, name="Bram", **query):
    return treat(t, name, folded=1, **query)


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def changed(t, sent, name="Bram", **changes):
    """One line again, after the GM has changed a field in its fold."""
    before = {"was_command": sent["command"], "was_healer": sent["healer"]}
    return t.get("offer", t[name].number, **sent | before | changes)


def forms(page):
    """Each offer by its label, with the fields that it would send."""
    reader = _Forms()
    reader.feed(page)
    return reader.found


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.sent, self.select = {}, {}, ""

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.sent = {}
            if "aria-label" in given:
                self.found[given["aria-label"]] = self.sent
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.sent):
            self.sent[self.select] = [given["value"]]
        elif tag == "input" and (given.get("type") == "hidden" or "checked" in given):
            self.sent.setdefault(given["name"], []).append(given.get("value", "on"))
