"""The games that are measured, as commands."""

from itertools import product
from typing import Any

Command = dict[str, Any]

HEALER = "Mira"
PARTY = (HEALER, "Bram", "Wren", "Oswin", "Tamsin", "Edric")
FOES = ("Ghoul", "Wolf", "Bandit", "Rat", "Cultist")
REMEDIES = 10
CROWD = "Townsfolk"
CASES = {"Bram": "Common Cold", "Wren": "Common Cold", "Oswin": "Bubonic Plague", "Tamsin": "Bubonic Plague"}


def party() -> list[Command]:
    skills = {"medicine_ranks": 3, "medicine_bonus": 7, "sup": 6, "equipment": ["healers_tools"]}
    return [
        {"do": "add_character", "name": name, "max_health": 60, **(skills if name == HEALER else {})} for name in PARTY
    ]


def sick_party() -> list[Command]:
    return party() + [{"do": "infect", "patient": name, "ailment": ailment} for name, ailment in CASES.items()]


def hurt_party() -> list[Command]:
    """All are wounded, and two have a cold."""
    colds = [{"do": "infect", "patient": name, "ailment": "Common Cold"} for name in ("Bram", "Wren")]
    return [*party(), *colds, {"do": "damage", "patients": list(PARTY), "amount": 20}]


def remedies() -> list[Command]:
    names = [f"Salve {number}" for number in range(REMEDIES)]
    return [{"do": "add_remedy", "name": name, "heals": "2d4"} for name in names] + [
        {"do": "give_remedy", "character": hero, "remedy": name, "count": 3} for hero in PARTY for name in names
    ]


def fight() -> list[Command]:
    """Everyone bleeds, so every turn has a roll."""
    foes = [{"do": "add_character", "name": name, "max_health": 60, "npc": True} for name in ("Ogre", "Wolf")]
    order = [*PARTY, "Ogre", "Wolf"]
    tough = [sheet | {"max_health": 600} for sheet in party() + foes]
    bleeds = [{"do": "bleed", "patient": name, "damage": "1d4"} for name in order]
    return [*tough, {"do": "start_fight", "order": order}, *bleeds]


def horde() -> list[Command]:
    """A fight with 30 foes, in five groups."""
    foes = [{"name": name, "count": 6, "health": 5000} for name in FOES]
    return [*party(), {"do": "start_fight", "order": [*PARTY, *FOES], "foes": foes}]


def fireball() -> Command:
    everyone = [f"{name} {number}" for name, number in product(FOES, range(1, 7))]
    return {"do": "damage", "patients": everyone, "roll": "8d6", "type": "fire", "save": {"dc": 15, "save": "reflex"}}


def convalescents(count: int) -> list[Command]:
    """One in six is a healer. Each has wounds, and ailment damage that takes over a month to heal."""
    skills = {"medicine_ranks": 3, "medicine_bonus": 7, "sup": 6, "equipment": ["healers_tools"]}
    commands: list[Command] = []
    for number in range(count):
        sheet = {"do": "add_character", "name": f"Hero {number}", "max_health": 200}
        if number % 6 == 0:
            sheet |= skills
        commands.append(sheet)
    names = [sheet["name"] for sheet in commands]
    commands.append({"do": "damage", "patients": names, "amount": 20})
    commands.append({"do": "damage", "patients": names, "amount": 120, "kind": "ailment"})
    return commands


def sick_crowd(count: int, ailment: str) -> list[Command]:
    return [
        {"do": "add_crowd", "name": CROWD, "count": count, "max_health": 10},
        {"do": "infect", "group": CROWD, "ailment": ailment},
    ]


def patient(turn: int) -> str:
    """Six treatments of ten minutes take an hour, so each patient's cooldown is over when their turn comes again."""
    return PARTY[turn % len(PARTY)]


def wound(turn: int) -> Command:
    """An amount that seldom repeats, so that a page has something new to show. Treatments heal about as much."""
    return {"do": "damage", "patient": patient(turn), "amount": 3 + turn * 5 % 7, "cause": "a spear"}


def treatment(turn: int) -> Command:
    return {"do": "treat_wounds", "healer": HEALER, "patients": [patient(turn)], "dc": 15}


def endemic(count: int) -> list[Command]:
    """A mild disease that the crowd is exposed to daily, and catches again and again."""
    pools = {"mortality": 1, "transmission": 2, "difficulty": 2, "interval": "1 day", "max_intervals": 7}
    return [
        {"do": "add_ailment", "name": "Marsh Ague", "kind": "disease", "vectors": ["airborne"], **pools},
        {"do": "add_crowd", "name": CROWD, "count": count, "max_health": 100},
        {"do": "expose", "group": CROWD, "ailment": "Marsh Ague", "ongoing": True},
    ]


def named(count: int) -> bytes:
    """A roster of named NPCs."""
    return ("name,max_health,npc\n" + "".join(f"Guard {number},20,yes\n" for number in range(count))).encode()


def roster(count: int, size: int) -> bytes:
    """As many characters as a campaign holds, each with enough groups to fill the file."""
    groups = ";".join(f"The Company of Ward {ward:04}" for ward in range((size // count - 30) // 25))
    rows = (f"Guard {number},20,yes,{groups}\n" for number in range(count))
    return ("name,max_health,npc,groups\n" + "".join(rows)).encode()


def junk(size: int) -> bytes:
    line = b"Some words, and 12 more; nothing that a sheet has\n"
    return line * (size // len(line))
