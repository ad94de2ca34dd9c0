"""What people call the fields of commands, sheets and library entries."""

_NAMES = {
    "by": "amount",
    "dc": "DC",
    "dc_shift": "change to the DC",
    "died": "time since death",
    "do": "command",
    "from": "first interval",
    "hit_on": "lowest hit",
    "max_duration": "maximum duration",
    "max_health": "maximum health",
    "max_intervals": "greatest number of intervals",
    "medicine_bonus": "Medicine bonus",
    "medicine_ranks": "Medicine rank",
    "next_in": "timer",
    "npc": "NPC mark",
    "sup": "SUP",
    "temp_health": "temporary HP",
    "to": "target",
}


def in_words(path: str) -> str:
    """Gives "duration of stage 2" for "stages.1.duration"."""
    steps: list[str] = []
    for step in path.split("."):
        if steps and step.isdecimal():
            steps[-1] = f"{steps[-1].removesuffix('s')} {int(step) + 1}"
        else:
            steps.append(_NAMES.get(step, step.replace("_", " ")))
    return " of ".join(reversed(steps))
