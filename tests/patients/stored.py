"""A stored campaign to play in tests: through the engine, its pages or its API, with no server."""

import json

from django.urls import reverse

from campaigns import tokens
from patients import engine

TOOLS = ["healers_tools"]


class Stored:
    def __init__(self, user, client=None, rules="standard", seed="test"):
        self.user, self.client = user, client
        self.campaign = engine.create(user, "The Fen Road", rules, seed)
        self.id = self.campaign.pk

    def do(self, command, /, **fields):
        return engine.run(self.id, {"do": command, **fields})

    def party(self, **mira):
        """Mira can heal, and Bram is hurt."""
        healer = {"medicine_ranks": 2, "medicine_bonus": 7, "equipment": TOOLS, "sup": 3}
        self.do("add_character", name="Mira", max_health=20, **healer | mira)
        self.do("add_character", name="Bram", max_health=60)
        self.do("damage", patient="Bram", amount=40)
        return self

    @property
    def game(self):
        self.campaign.refresh_from_db()
        return engine.load(self.campaign, everyone=True)

    @property
    def state(self):
        """Everything that undo restores."""
        game = self.game
        return game.time, game.dice.position, game.settings, game.library, game.underway, game.cast.everyone()

    def __getitem__(self, name):
        return self.game.cast.named(name)

    def url(self, name, *arguments):
        return reverse(name, args=[self.id, *arguments])

    def get(self, name, /, *arguments, **query):
        response = self.client.get(self.url(name, *arguments), query)
        assert response.status_code == 200
        return response.content.decode()

    def post(self, name, /, *arguments, query="", command_id="", **fields):
        """As the dashboard would send it."""
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.url('dashboard')}"}
        headers["X-Command-Id"] = command_id
        return self.client.post(self.url(name, *arguments) + query, fields, headers=headers)

    def api(self, method, path="", body=None, **headers):
        headers["Authorization"] = f"Bearer {tokens.issue(self.user, 'Tests')}"
        data = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.generic(method, f"/api/campaigns/{self.id}{path}", data, "application/json", headers=headers)
