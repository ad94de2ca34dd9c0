"""Plays on a real server while things go wrong, and then checks that what it holds is what it answered."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import httpx

AGUE = {"name": "Ague", "kind": "disease", "mortality": 6, "transmission": 6, "difficulty": 9, "vectors": ["airborne"]}
MOST_COMMANDS = 150


class Ledger:
    """A ward with a fever in it, and each command that was sent there. No two commands are alike."""

    def __init__(self, gm):
        self.table = table = gm.campaign()
        table.do("add_ailment", **AGUE, interval="1 hour", max_intervals=1000)
        table.do("add_crowd", name="Ward", count=3, max_health=100_000)
        table.do("infect", group="Ward", ailment="Ague")
        self.answered, self.unanswered = journal(table), []
        self._numbers = count(1)

    def next_command(self):
        """Each kind writes several rows, or several tables."""
        number = next(self._numbers)
        return [
            {"do": "add_character", "name": f"Visitor {number}", "max_health": 9},
            {"do": "damage", "group": "Ward", "amount": number},
            {"do": "advance", "by": f"{3600 + number} seconds"},
        ][number % 3]

    def send(self, command=None, headers=()):
        """The answer, or None if there was none."""
        command = command or self.next_command()
        headers = {"X-Command-Id": uuid.uuid5(uuid.NAMESPACE_OID, str(command)).hex, **dict(headers)}
        response = None
        with suppress(httpx.TransportError):
            response = self.table.gm.request("POST", f"{self.table.api}/commands", json=command, headers=headers)
        assert response is None or response.status_code in (200, 503), response.text
        (self.answered if response and response.is_success else self.unanswered).append(command)
        return response

    @contextmanager
    def playing(self, clients=2, pause=0.05):
        """Others keep sending commands meanwhile."""
        done = threading.Event()

        def play():
            for _ in range(MOST_COMMANDS // clients):
                self.send()
                if done.wait(pause):
                    return

        with ThreadPoolExecutor(clients) as pool:
            running = [pool.submit(play) for _ in range(clients)]
            try:
                yield
            finally:
                done.set()
        for client in running:
            client.result()

    def audit(self):
        """What was answered is there once. What was not may be, but only whole."""
        kept = journal(self.table)
        assert [command for command in self.answered if kept.count(command) != 1] == []
        assert [command for command in kept if command not in self.answered + self.unanswered] == []
        assert_whole(self.table)


def export(table):
    return table.gm.call("GET", f"{table.api}/export")


def journal(table):
    """The commands, each with the real dice that it waited for, which only its events keep."""
    kept = export(table)
    own = tuple(f"{one['name']}:" for one in kept["characters"] if one["own_dice"])
    commands = []
    for entry in kept["journal"]:
        dice = {}
        for roll in (event.get("roll") for event in entry["events"]):
            if roll and roll["key"].startswith(own):
                dice.setdefault(roll["key"], []).extend(roll["faces"])
        commands.append(entry["command"] | {"dice": dice} if dice else entry["command"])
    return commands


NOT_IN_AN_ANSWER = ("library", "remedies", "powers", "creatures", "injuries", "prepared_fights", "rules", "settings")


def assert_whole(table):
    """Rows, journal and revision agree with a campaign where the same commands met no fault, and undo walks back."""
    commands, calm = journal(table), table.gm.campaign()
    states = [{name: value for name, value in calm.state.items() if name not in NOT_IN_AN_ANSWER}]
    for command in commands:
        states.append(calm.gm.call("POST", f"{calm.api}/commands", json=command)["state"])
    assert table.state == calm.state
    kept, expected = export(table), export(calm)
    assert kept["campaign"] == expected["campaign"] and kept["characters"] == expected["characters"]
    assert [entry["events"] for entry in kept["journal"]] == [entry["events"] for entry in expected["journal"]]
    for revision, state in enumerate(reversed(states[:-1]), len(commands) + 1):
        assert table.do("undo")["state"] == state | {"revision": revision}
