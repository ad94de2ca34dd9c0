"""Plants secrets, plays random games, and searches every byte that players are sent."""

import contextlib

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from patients import engine
from patients.engine import real_dice
from patients.player import journal, lines
from patients.wording.findings import worded
from patients.wording.sentences import sentence
from rules import events
from rules.library import StagedAilment
from rules.refusal import Refusal
from rules.values.fields import Text
from tests.patients.player.planting import SECRET, planted_command, planted_entry
from tests.patients.player.table import VENOM, Table, all_that_is_sent
from tests.rules import random_games
from tests.rules.random_games import PLAYERS

# No player ever learns these: NPCs and their health, the GM's notes and prose, the seed.
ALWAYS_SECRET = ["Quillon", "Villager", "8642", "DC 864", "Nebbish", "Frobnic", "seedling"]
NEEDED_THING = "Gruntwort"
HAZARD = "Snorgle Fumes"
# Fifth edition plays Pathfinder's games, whose ailments it can run.
GAMES = {"standard": "standard", "pool": "pool", "pf2e": "pf2e", "dnd5e": "pf2e"}
# The shelves of the library, and what their commands call an entry.
SHELVES = {"ailments": "ailment", "remedies": "remedy", "powers": "power", "creatures": "creature"}


def preparations(ailment):
    """A hazard, remedies, a body and a schedule, with secrets in each. A rule set refuses those that it can't run."""
    effect = {"damage": "1d4", "conditions": {"sickened": 1}, "exhaustion": 1, "lasts": "1 hour"}
    more = {"repeat": {"every": "1 round", "damage": "1", "successes": 3}, "blocks_healing": True, "drains": True}
    ward = {"against": ["poison"], "bonus": 1, "lasts": "2 rounds"}
    clues = [{"dc": 1, "text": "A boot print"}, {"dc": 99, "text": "Nebbish ink"}]
    expose = {"do": "expose", "patients": ["Bram"], "ailment": ailment}
    return [
        {"do": "add_ailment", "name": HAZARD, "kind": "poison", "dc": 19, "effect": effect, **more},
        {"do": "add_remedy", "name": "Tonic", "heals": "1d4", "ends": ["poison", "disease"], "description": "Frobnic"},
        {"do": "add_remedy", "name": "Salve", "heals": "1d4", "temp_health": "2", "temp_health_lasts": "1 round"},
        {"do": "add_remedy", "name": f"{ailment.split()[0]} Bane", "ward": ward, "cooldown": "1 hour"},
        *({"do": "give_remedy", "character": "Mira", "remedy": name, "count": 5} for name in ("Tonic", "Salve")),
        {"do": "give_remedy", "character": "Quillon", "remedy": f"{ailment.split()[0]} Bane", "count": 86421},
        {"do": "add_remedy", "name": "Elder Wine", "cures": [ailment], "ward": {"ailments": [ailment], "bonus": 1}},
        {"do": "give_remedy", "character": "Mira", "remedy": "Elder Wine", "count": 5},
        {"do": "add_injury", "name": "Split Shin", "part": "leg", "grave": True, "difficulty": 1, "festers": ailment},
        {"do": "injure", "patient": "Oda", "injury": "Split Shin"},
        {"do": "add_creature", "name": "Ghoul", "health": 86421, "venom": ailment},
        {"do": "show_group", "group": "Party"},
        {"do": "set_stock", "character": "Bram", "stock": "Rations", "left": 1},
        {"do": "add_body", "name": "Old Frobnic", "died": "1 hour", "cause": "a knife", "clues": clues},
        {"do": "schedule", "name": "Nebbish plot", "in": "2 rounds", "note": "Frobnic comes", "command": expose},
        {"do": "schedule", "name": "Nebbish well", "in": "1 hour", "every": "8 hours", "command": expose},
    ]


def adventures(ailment):
    on_bram = {"do": "use_remedy", "patient": "Bram", "override": True}
    lurker, save = {"turn_of": "Nebbish Lurker", "at": "end"}, {"dc": 864, "save": "will"}
    return [
        {"do": "infect", "patients": ["Bram", "Oda"], "ailment": HAZARD},
        {"do": "start_fight", "order": ["Quillon", "Bram", "Villager 1", "Quillon's hound", "Mira"]},
        {"do": "join_fight", "name": "Ghoul", "foe": {"count": 2}},
        {"do": "join_fight", "name": "Nebbish Lurker", "foe": {"health": 9, "hidden": True}},
        {"do": "damage", "patient": "Bram", "amount": 1, "by": "Ghoul 1"},
        {"do": "damage", "patient": "Oda", "amount": 1, "by": "Nebbish Lurker"},
        {"do": "set_condition", "patients": ["Bram", "Ghoul 2"], "condition": "dazed", "value": 1, "until": lurker},
        {"do": "set_condition", "patient": "Bram", "condition": "rooted", "value": 1, "save_ends": save},
        {"do": "infect", "patient": "Ghoul 1", "ailment": HAZARD},
        {**on_bram, "healer": "Mira", "remedy": "Elder Wine", "patient": "Oda"},
        {**on_bram, "healer": "Quillon", "remedy": f"{ailment.split()[0]} Bane"},
        {**on_bram, "healer": "Mira", "remedy": "Salve"},
        {"do": "next_turn"},
        {"do": "retch", "patient": "Bram", "dc": 777},
        {"do": "damage", "patient": "Oda", "amount": 30, "type": "fire", "cause": "Quillon's torch"},
        {"do": "advance", "by": "1 round"},
        {**on_bram, "healer": "Mira", "remedy": "Tonic", "ailment": HAZARD},
        {**on_bram, "remedy": "Tonic", "ailment": ailment},
        {"do": "heal", "patient": "Oda", "amount": 20},
        {"do": "advance", "by": "1 minute", "through": True},
        {"do": "forensics", "healer": "Mira", "patient": "Old Frobnic", "bonus": 15, "through": True},
        {"do": "journey", "days": 2, "characters": ["Bram", "Quillon"], "cost": {"Rations": 1}, "through": True},
    ]


class Game:
    """A table, and its own record of which ailments each player has been told of."""

    def __init__(self, user, rules):
        self.table, self.ailments = Table(user, rules), [*random_games.ailment_names(GAMES[rules]), HAZARD]
        self.told = {name: set() for name in PLAYERS}
        for command in [*random_games.opening(GAMES[rules]), *self._plants()]:
            self.table.do(command["do"], **command)
        self.phones = {name: self.table.phone(name) for name in PLAYERS}
        self.screen = self.table.screen()
        self.seen = set()
        for command in preparations(self.ailments[0]):
            self.play(command)
        self._plant_in_the_library()

    def _plant_in_the_library(self):
        library = self.table.game.library
        for shelf, called in SHELVES.items():
            for entry in getattr(library, shelf).values():
                if shelf != "ailments" or entry.name in self.ailments:
                    self.table.do(f"edit_{called}", **{called: entry.name}, **planted_entry(entry))

    def _plants(self):
        yield {"do": "edit_character", "name": "Quillon", "max_health": 86421}
        yield {"do": "edit_character", "name": "Bram", "own_dice": True}
        yield {"do": "edit_case", "patient": "Bram", "ailment": self.ailments[0], "notes": "Nebbish did it"}
        for number, ailment in enumerate(self.ailments[:-1]):
            yield {"do": "edit_ailment", "ailment": ailment, "needs": NEEDED_THING if number == 1 else None}

    def play(self, command):
        """A command that waits for dice is searched as it waits, and then finished."""
        pk = self.table.campaign.pk
        with contextlib.suppress(Refusal):
            outcome = engine.run_or_wait(pk, planted_command(command))
            if real_dice.pending(pk):
                self.search("Bram")
                outcome = real_dice.supply(pk, [], roll_the_rest=True)
            self._note(outcome.game.events)
        real_dice.give_up(pk)

    def _note(self, happened):
        for event in happened:
            self.seen.add(type(event))
            if isinstance(event, events.Diagnosed):
                self.told.get(event.healer.name, set()).add(event.case.name)
            elif isinstance(event, events.Learned) and event.finding:
                self.told.get(event.who.name, set()).update(
                    name for name in self.ailments if name in worded(event.finding)
                )

    def sent(self, name):
        phone = self.phones[name]
        answers = [phone.post("enter", what="use_up", stock="Tonic", amount="99")]
        answers += [phone.post("roll", roll=phone.roll_id or "", dice="999", typing="faces")]
        answers += [phone.post("share", patient="Quillon", ailment=self.ailments[0])]
        answers += [phone.get("town", name="Party")]
        self.table.campaign.refresh_from_db()
        recap = str(journal.for_everyone(self.table.campaign, self.table.game, 1, self.table.campaign.head))
        return [recap, *all_that_is_sent(phone, self.screen, ("Bram", "Oda", "Quillon"), answers)]

    def search(self, name):
        untold = [ailment for ailment in self.ailments if ailment not in self.told[name]]
        secrets = [*ALWAYS_SECRET, *(ailment.split()[0] for ailment in untold)]
        secrets += [NEEDED_THING] if self.ailments[1] in untold else []
        for text in self.sent(name):
            assert [secret for secret in secrets if secret.lower() in text.lower()] == [], text

    def change_secrets(self, name):
        """Changes the numbers that this player has no right to."""
        game, do = self.table.game, self.table.do
        for ailment in {one.name for one in game.library.ailments.values()} & set(self.ailments) - self.told[name]:
            do("edit_ailment", ailment=ailment, dc=777, difficulty=11, blocks_healing=ailment != HAZARD)
            for patient in (one for one in game.cast.party() if not one.dead):
                case = patient.case_of(game.library.ailment_number(ailment))
                if case and case.due and not case.ends:
                    do("edit_case", patient=patient.name, ailment=ailment, next_in="7919 minutes")
        for one in () if self.told[name] or not game.rules.has("ailment_damage") else game.cast.party():
            do("edit_character", name=one.name, wound_damage=one.ailment_damage, ailment_damage=one.wound_damage)
        do("schedule", **{"name": "Frobnic feast", "in": "1 round", "note": "Nebbish"})
        do("add_character", name="Nebbish", max_health=86421, npc=True)


@pytest.mark.once
@pytest.mark.parametrize("rules", GAMES)
@settings(max_examples=3, suppress_health_check=["function_scoped_fixture", "too_slow"], phases=["generate"])
@given(data=st.data())
def test_no_secret_reaches_a_player(user, rules, data):
    with transaction.atomic():
        game = Game(user, rules)
        mixed = [*data.draw(random_games.games(GAMES[rules], most=18)), *adventures(game.ailments[0])[::2]]
        for turn, command in enumerate(data.draw(st.permutations(mixed)) if data.draw(st.booleans()) else mixed):
            game.play(command)
            if turn % 2:
                game.search(PLAYERS[turn % 3])
        name = data.draw(st.sampled_from(PLAYERS))
        before = game.sent(name)
        game.change_secrets(name)
        assert game.sent(name) == before
        transaction.set_rollback(True)


@pytest.mark.once
@pytest.mark.parametrize("rules", GAMES)
def test_none_comes_out_in_a_fight_a_cure_or_a_journey(user, rules):
    game = Game(user, rules)
    for turn, command in enumerate(adventures(game.ailments[0])):
        game.play(command)
        game.search("Bram")
        if turn % 2:
            game.search("Mira")
    assert {events.TurnBegan, events.WardGiven, events.StockChanged, events.ScheduleCame} <= game.seen
    assert {events.FoesJoined, events.ConditionGiven, events.Injured, events.GroupShown} <= game.seen


def reveal_a_staged_case(game):
    """Bram's player then follows its stages, each of which has the GM's text."""
    game.table.do("edit_case", patient="Bram", ailment=game.ailments[1], revealed=True)
    game.told["Bram"].add(game.ailments[1])
    game.play({"do": "advance", "by": "2 rounds", "through": True})


@pytest.mark.once
@pytest.mark.parametrize("rules", GAMES)
def test_knowing_every_case_and_entry_tells_none_of_the_gms_own_words(user, rules):
    game = Game(user, rules)
    for ailment in game.ailments:
        game.told["Bram"].add(ailment)
        game.play({"do": "infect", "patient": "Bram", "ailment": ailment})
        game.play({"do": "edit_case", "patient": "Bram", "ailment": ailment, "revealed": True})
        game.play({"do": "lore", "healer": "Bram", "ailment": ailment, "bonus": 40})
    game.play({"do": "advance", "by": "1 day", "through": True})
    game.search("Bram")
    assert events.Reminded in game.seen


def test_a_stages_text_would_be_found(user, monkeypatch):
    game = Game(user, "pf2e")
    reveal_a_staged_case(game)
    game.search("Bram")
    monkeypatch.setitem(lines._LINES, events.StageEntered, lambda known, event: sentence(event))
    with pytest.raises(AssertionError, match=SECRET):
        game.search("Bram")


def test_a_new_text_field_is_planted_unasked():
    class Gossip(StagedAilment):
        rumour: Text = ""

    planted = planted_entry(Gossip(**VENOM))
    assert planted["rumour"] == planted["reminder"] == planted["stages"][1]["text"] == SECRET
    assert planted["symptoms"] == VENOM["symptoms"]


def test_the_search_finds_a_secret_that_is_let_out(user):
    game = Game(user, "standard")
    game.table.do("edit_case", patient="Bram", ailment=game.ailments[0], revealed=True)
    with pytest.raises(AssertionError, match="Zyxwort"):
        game.search("Mira")
