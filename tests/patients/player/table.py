"""A stored campaign with its GM's browser, and a phone for any character."""

import html
import json
import re

from django.test import Client

from patients import engine
from patients.models import PlayerRequest
from patients.player import asking, links

TOOLS = ["healers_tools"]
BLIGHT = {
    **{"name": "Zyxwort Blight", "kind": "disease", "mortality": 3, "transmission": 4, "difficulty": 2},
    **{"interval": "1 day", "max_intervals": 9, "symptoms": ["violet freckles"], "conditions": {"enfeebled": 1}},
}
VENOM = {
    **{"name": "Wyxle Extract", "kind": "venom", "dc": 17, "symptoms": ["blue lips"]},
    "stages": [{"duration": "7 minutes", "conditions": {"sickened": 2, "clumsy": 1}, "text": "Gloat here."}] * 2,
}


def words(response):
    """What a person reads."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


# What differs from one answer to the next: the CSRF token, a roll's id, the revision.
_RANDOM = re.compile(r'content="\w{64}"|\b[0-9a-f]{16}\b|"revision":\d+|data: \d+')


def all_that_is_sent(phone, screen, patients, more=()):
    """Every page, dialog and state that this phone and the table's screen can get, as text."""
    answers = [phone.get(route) for route in ("", "screen", "journal", "casebook", "more", "stream")]
    answers += [phone.get("treatments", patient=patient) for patient in patients]
    answers += [phone.api(), screen.get(), screen.api(), *more]
    assert all(answer.status_code in (200, 400, 409) for answer in answers)
    return [_RANDOM.sub("", f"{answer.get('HX-Trigger')} {answer.text}") for answer in answers]


class Table:
    def __init__(self, user, rules="standard"):
        self.campaign = engine.create(user, "The Fen Road", rules, seed="seedling")
        self.url = f"/c/{self.campaign.pk}/"
        self.gm = Client()
        self.gm.force_login(user)

    @property
    def game(self):
        return engine.load(self.campaign)

    def do(self, command, /, **fields):
        return engine.run_or_wait(self.campaign.pk, {"do": command, **fields})

    def character(self, name):
        return self.game.cast.named(name)

    def phone(self, name):
        return Phone(self.campaign, self.character(name).number)

    def screen(self):
        """The table's screen, which is read as a phone is."""
        return Phone(self.campaign, links.TABLE_SCREEN)

    def diagnose(self, healer, patient, ailment, hits=3):
        self.do("diagnose", healer=healer, patient=patient, ailment=ailment, dice={f"{healer}:check": [{"hits": hits}]})

    def hold(self, held=True):
        return self.gm.post(f"{self.url}players/hold", {"held": str(held).lower()})

    def requests(self):
        names = {character.number: character.name for character in self.game.cast.everyone()}
        return [asking.in_words(asked, names.get(asked.patient)) for asked in PlayerRequest.objects.order_by("id")]

    def grants(self):
        """The dashboard's buttons that grant a request, as the text of each and a way to click it."""
        board = self.gm.get(f"{self.url}board").text
        found = re.findall(r'(?s)hx-post="([^"]*/grant)"\s+hx-vals="([^"]*)"[^>]*>(.*?)</button>', board)
        return {
            " ".join(html.unescape(re.sub(r"<[^>]*>", "", text)).split()): self._click(url, sent)
            for url, sent, text in found
        }

    def _click(self, url, sent):
        return lambda: self.gm.post(url, json.loads(html.unescape(sent)))


class Phone:
    def __init__(self, campaign, character):
        self.campaign, self.character = campaign, character
        self.token = links.token_for(campaign, character)
        self.client = Client()
        self.url = self.client.get(f"/p/{self.token}").url

    def get(self, path="", **query):
        return self.client.get(self.url + path, query)

    def post(self, path, **fields):
        return self.client.post(self.url + path, fields)

    def api(self):
        return self.client.get(f"/api/campaigns/{self.campaign.pk}", headers={"Authorization": f"Bearer {self.token}"})

    @property
    def state(self):
        return self.api().json()

    def sheet(self, name):
        return self.state["characters"][name]

    @property
    def screen(self):
        return words(self.get("screen"))

    @property
    def journal(self):
        return words(self.get("journal"))

    def offers(self, patient):
        """The keys of those that can be asked for, by their labels."""
        page = self.get("treatments", patient=patient).text
        return {
            html.unescape(label): key
            for key, label in re.findall(r'(?s)name="offer"\s+value="([^"]*)".*?>: (.*?)<', page)
        }

    def ask(self, label, patient):
        return self.post("ask", patient=patient, offer=self.offers(patient)[label])

    @property
    def roll_id(self):
        found = re.search(r'name="roll" value="(\w+)"', self.get("screen").text)
        return found and found[1]

    def roll(self, **fields):
        return self.post("roll", roll=self.roll_id, **fields)
