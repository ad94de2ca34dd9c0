"""A campaign that has been played for a long time, or a multiple of one."""

from benchmarks import games, sites
from benchmarks.games import Command
from benchmarks.people import Gm
from tests.servers import Account

HEROES, NPCS, CROWD, ENTRIES, JOURNAL = 6, 30, 200, 200, 5_000
RULES = "standard"
PATIENT = "Bram"
VENOM = "Venom 0"
REMEDY = "Salve 0"


async def start(account: Account, scale: float, library_scale: float = 0) -> Gm:
    """Its heroes hold ten remedies each, as imported ones do. One is wounded and poisoned, and the crowd has a cold."""
    commands = [
        *games.sick_party(),
        *games.remedies(),
        *_more_heroes(scale),
        *games.sick_crowd(_scaled(CROWD, scale), "Common Cold"),
        *_entries(round(ENTRIES * (library_scale or scale))),
        {"do": "add_creature", "name": "Ghoul", "health": 20},
    ]
    gm = Gm(account, account.campaign(RULES).id)
    sites.play(gm, commands)
    await gm.import_file("roster.csv", games.named(_scaled(NPCS, scale)))
    sites.fill_journal(gm, _scaled(JOURNAL, scale))
    await gm.click({"do": "damage", "patient": PATIENT, "amount": 20, "cause": "a spear"})
    await gm.click({"do": "infect", "patient": PATIENT, "ailment": VENOM})
    return gm


async def cast_under(rules: str, account: Account, scale: float) -> Gm:
    """As many people in another rule set, all of them well, with its starting library and no past."""
    commands = [
        {"do": "add_character", "name": name, "max_health": 60, "medicine_ranks": int(name == games.HEALER)}
        for name in games.PARTY
    ]
    commands += _more_heroes(scale)
    commands.append({"do": "add_crowd", "name": games.CROWD, "count": _scaled(CROWD, scale), "max_health": 10})
    gm = Gm(account, account.campaign(rules).id)
    sites.play(gm, commands)
    await gm.import_file("roster.csv", games.named(_scaled(NPCS, scale)))
    return gm


def _scaled(count: int, scale: float) -> int:
    return max(2, round(count * scale))


def _more_heroes(scale: float) -> list[Command]:
    """Those beyond the party."""
    count = _scaled(HEROES, scale) - len(games.PARTY)
    return [{"do": "add_character", "name": f"Hero {number}", "max_health": 60} for number in range(count)]


def _entries(count: int) -> list[Command]:
    """Mostly ailments, of each form in turn, and some remedies."""
    stages = [{"duration": "1 hour", "damage": "1d4", "conditions": {"sickened": stage}} for stage in (1, 2, 3)]
    pools = {"mortality": 3, "transmission": 3, "difficulty": 2, "interval": "1 day", "max_intervals": 7}
    effect = {"damage": "2d6", "conditions": {"poisoned": 1}, "lasts": "1 hour"}
    entries: list[Command] = []
    for number in range((count + 3) // 4):
        entries += [
            {"do": "add_ailment", "name": f"Venom {number}", "kind": "venom", "dc": 15, "stages": stages},
            {"do": "add_ailment", "name": f"Fever {number}", "kind": "disease", "symptoms": ["chills"], **pools},
            {"do": "add_ailment", "name": f"Fume {number}", "kind": "poison", "dc": 12, "effect": effect},
            {"do": "add_remedy", "name": f"Tonic {number}", "heals": "1d8"},
        ]
    return entries
