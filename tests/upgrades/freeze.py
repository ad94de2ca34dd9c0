"""Saves what this release stores, for later releases to open: `python -m tests.upgrades.freeze`."""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from config import __version__
from tests.rules.random_games import opening
from tests.servers import Account, Server

BLIGHT = "Zyxwort Blight"
PLAY = [
    {"do": "change_settings", "settings": {"calendar": "gregorian", "start_date": "1400-02-27"}},
    {"do": "expose", "group": "Villager", "ailment": BLIGHT, "ongoing": True},
    {"do": "add_order", "healer": "Oda", "action": "diagnose", "group": "Villager"},
    {"do": "advance", "by": "12 hours", "through": True},
    {"do": "remove_character", "patient": "Quillon"},
    {"do": "infect", "patient": "Mira", "ailment": "Jorvath Fever"},
    {"do": "add_effect", "patient": "Mira", "effect": "save_bonus", "value": 2, "duration": "1 day"},
    {"do": "use_remedy", "remedy": "Charm", "healer": "Mira", "patient": "Oda"},
    {"do": "add_character", "name": "Wren", "max_health": 90},
    {"do": "infect", "patient": "Wren", "ailment": "Vrexil Rot"},
    {
        "do": "add_body",
        "name": "The ferryman",
        "died": "2 days",
        "cause": "drowning",
        "clues": [{"dc": 5, "text": "Rope"}],
    },
    {"do": "schedule", "name": "Omen", "in": "30 days", "note": "A comet", "every": "1 day"},
    {"do": "long_rest", "characters": ["Oda"], "wait": False},
    {"do": "treat_wounds", "healer": "Mira", "patient": "Oda", "wait": False},
    {"do": "bleed", "patient": "Oda", "damage": "1d4"},
    {"do": "injure", "patient": "Wren", "type": "slashing"},
    {"do": "show_group", "group": "Villager"},
    {"do": "add_creature", "name": "Wolf", "health": "2d8", "venom": "Jorvath Fever"},
    {"do": "start_fight", "order": ["Oda", "Wolf", "Mira"], "foes": [{"name": "Wolf", "count": 2}]},
    {"do": "set_condition", "patient": "Wolf 1", "condition": "prone", "save_ends": {"dc": 30, "save": "reflex"}},
    {"do": "next_turn"},
    {"do": "advance", "by": "1 round", "through": True},
]


def freeze(folder):
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        gm = Account(server, 0, "gm", server.run("token", "gm").split()[-1], "")
        table = gm.campaign()
        states = [table.state]
        for fields in opening("standard") + PLAY:
            gm.call("POST", f"{table.api}/commands", json=fields)
            states.append(table.state)
        table.do("undo")
        known = {"id": table.id, "token": gm.token, "player_token": table.player_link("Mira")["token"]}
        steps = [{"time": state["time"], "characters": state["characters"]} for state in states]
        with closing(sqlite3.connect(Path(data) / "leechbook.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{data}/copy"])
        files = {
            "leechbook.sqlite3": Path(data, "copy").read_bytes(),
            "export.json": gm.request("GET", f"{table.api}/export").content,
            "expected.json": json.dumps(known | {"steps": steps}).encode(),
        }
    folder.mkdir()
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    freeze(Path(__file__).parent / "releases" / __version__)
