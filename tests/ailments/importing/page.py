from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Fields(HTMLParser):
    """What a browser would post from this HTML."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "value" in given and hasattr(self, "select"):
            if "selected" in given or self.select not in self.values:
                self.values[self.select] = [given["value"]]
        elif tag == "textarea":
            self.textarea = given["name"]
        elif tag == "input" and "checked" in given:
            self.values.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "input" and given["type"] in ("text", "hidden", "number"):
            self.values[given["name"]] = [given.get("value", "")]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None


class Page:
    """The import page and its dialog."""

    def __init__(self, client, campaign):
        self.client, self.url = client, f"/c/{campaign.pk}/import/"
        self.values, self.dialog = {}, {}

    @property
    def words(self):
        return " ".join(unescape(strip_tags(self.text.replace("<", " <"))).split())

    def show(self, response):
        self.status, self.text = response.status_code, response.text
        if 'id="import-correction"' in self.text:
            self.dialog = Fields(self.text).values
        elif self.status != 204:
            self.values = Fields(self.text).values

    def post(self, path, values, **headers):
        self.show(self.client.post(self.url + path, values, headers={"HX-Request": "true", **headers}))

    def visit(self):
        self.show(self.client.get(self.url))

    def read(self, text="", files=()):
        self.post("", self.values | {"text": text, "files": list(files)})

    def open(self, number):
        self.show(self.client.get(f"{self.url}entries/{number}/"))

    def press(self, number, typed=None):
        self.post(f"entries/{number}/", self.dialog | (typed or {}))

    def correct(self, number, typed=None):
        self.open(number)
        self.press(number, typed)

    def save(self, typed=None, **headers):
        self.post("save/", self.values | (typed or {}), **headers)
