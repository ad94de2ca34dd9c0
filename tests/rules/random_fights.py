"""Seeded fights as plain command dicts. Some of the commands are refused."""

PEOPLE = ("Mira", "Bram", "Pip", "Oda")
NAMES = (*PEOPLE, "Orcs", "Wolf")
FOES = ("Ghoul 1", "Ghoul 2", "Ghoul 3", "Wolf")
SAVES = 4  # in one bout of the venom, which no save can end


def opening(rules):
    venom = {"dc": 60, "effect": {"lasts": f"{SAVES + 1} rounds"}, "repeat": {"every": "1 round", "successes": None}}
    if rules == "pool":
        venom = {"mortality": 1, "transmission": 1, "difficulty": 1, "interval": "1 round", "max_intervals": SAVES}
    elif rules == "pf2e":
        venom = {"dc": 60, "max_duration": f"{SAVES + 1} rounds", "stages": [{"duration": "1 round"}]}
    yield {"do": "add_ailment", "name": "Venom", "kind": "venom", **venom}
    yield from ({"do": "add_character", "name": name, "max_health": 200} for name in PEOPLE)


def start(random):
    return {"do": "start_fight", "order": ["Orcs", *random.sample(PEOPLE, random.randint(1, 4))]}


def command(random, health):
    """`health` gives a character's, so that a blow just fells them."""
    name, patient = random.choice(NAMES), random.choice(PEOPLE)
    return random.choice(
        [
            *[{"do": "next_turn"}] * 8,
            {"do": "advance", "by": "1 round"},
            {"do": "delay"},
            {"do": "delay", "after": name},
            {"do": "edit_fight", "order": random.sample(NAMES, random.randint(3, 6))},
            {"do": "join_fight", "name": name, "initiative": random.randint(1, 20)},
            {"do": "leave_fight", "name": name},
            {"do": "turn", "character": patient},
            *[{"do": "infect", "patient": patient, "ailment": "Venom"}] * 2,
            {"do": "bleed", "patient": patient, "damage": "1d4"},
            {"do": "damage", "patient": random.choice(PEOPLE[:2]), "amount": max(1, min(map(health, PEOPLE[:2])))},
            {"do": "heal", "patient": patient, "amount": 200},
        ]
    )


def start_with_foes(random):
    foes = [{"name": "Ghoul", "count": 3, "health": "4d10+20"}, {"name": "Wolf", "health": 40, "venom": "Venom"}]
    return {"do": "start_fight", "order": random.sample([*NAMES, "Ghoul"], 7), "foes": foes}


def command_with_foes(random, health, condition):
    """Also gives this condition, with some of its endings. A rule set refuses those that it lacks."""
    if random.random() < 0.55:
        return command(random, health)
    anyone, foe, save = random.choice([*PEOPLE, *FOES]), random.choice(FOES), {"dc": 16, "save": "will"}
    endings = {
        "duration": f"{random.randint(1, 3)} rounds",
        "until": {"turn_of": random.choice([*NAMES, "Ghoul"]), "at": random.choice(["start", "end"])},
        "save_ends": save,
        "held_by": random.choice([*PEOPLE, *FOES]),
        "save_bonus": random.choice(["1d4", "-1d4", 2]),
    }
    chosen = dict(random.sample(sorted(endings.items()), random.randint(1, 2)))
    return random.choice(
        [
            *[{"do": "set_condition", "patient": anyone, "condition": condition, **chosen}] * 8,
            {"do": "damage", "patients": [foe, random.choice(PEOPLE)], "roll": "4d6", "save": save},
            {"do": "damage", "patient": anyone, "amount": 15, "by": foe},
            {"do": "bleed", "patient": foe, "damage": "1d4"},
            {"do": "join_fight", "name": "Ghoul", "foe": {"health": 9}},
            {"do": "join_fight", "name": random.choice(["Ghoul", foe])},
            {"do": "remove_character", "patient": foe},
        ]
    )
