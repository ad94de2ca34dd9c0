"""The words that mean the same in every campaign. Capitals and hyphens make no difference."""

from patients.row_field import names
from patients.row_field.phrase import Meaning
from rules.values.condition_names import OTHER_SPELLINGS, UNVALUED, VALUED

ARTICLES = ("a", "an", "the")
VALUED_CONDITIONS = (*VALUED, "wounded")
PLAIN_CONDITIONS = (*UNVALUED, "off-guard", "charmed", "grappled", "incapacitated")

TO_EXPOSE = "name the ailment, or use Expose. For ailment damage, type -3a."
TO_TICK = "tick the rows first, and then type in one of them."

# Straight after an amount, a letter is short for a word: "-3a", "+10t", "-8 s".
LETTERS = {
    "a": Meaning("mark", "ailment"),
    "t": Meaning("tally", "temp_health"),
    "th": Meaning("tally", "temp_health"),
    "b": Meaning("type", "bludgeoning"),
    "p": Meaning("type", "piercing"),
    "s": Meaning("type", "slashing"),
}

_TYPES = {
    "acid": "",
    "bludgeoning": "bludgeon, bludg, blud, blunt, bashing",
    "cold": "",
    "electricity": "electric, electrical, elec",
    "fire": "",
    "force": "",
    "lightning": "",
    "mental": "",
    "necrotic": "necro, nec",
    "piercing": "pierce, pierc",
    "poison": "",
    "precision": "",
    "psychic": "psy",
    "radiant": "rad",
    "slashing": "slash",
    "sonic": "",
    "spirit": "",
    "thunder": "",
    "vitality": "positive",
    "void": "negative",
}

_EACH_ROUND = (
    "per round, per turn, per rd, per rnd, each round, each turn, every round, every turn, a round, a turn, "
    "at the start of each turn, at the end of each turn"
)
_ABILITIES = (
    "str, dex, con, int, wis, cha, strength, dexterity, constitution, intelligence, wisdom, "
    "charisma, fort, fortitude, ref, reflex"
)

_UNDERSTOOD = {
    Meaning("mark", "critical"): "crit, crits, critted, critical, critically, critical hit, crit hit",
    Meaning("mark", "nonlethal"): "nonlethal, non lethal, nl, knockout, knock out, ko, subdual",
    Meaning("mark", "ailment"): "ailment, ail",
    Meaning("mark", "wound"): "wound, wounds",
    Meaning("mark", "bleed"): "bleed, bleeds, bleeding",
    Meaning("mark", "persistent"): f"persistent, persist, pers, ongoing, {_EACH_ROUND}",
    Meaning("mark", "untyped"): "untyped, no type",
    Meaning("mark", "no venom"): "no venom, no poison, without venom, dry",
    Meaning("direction", "-"): "damage, dmg, dam, take, takes, took, lose, loses, lost, hit for",
    Meaning("direction", "+"): (
        "heal, heals, healed, healing, gain, gains, gained, regain, regains, regained, "
        "recover, recovers, recovered, restore, restores, restored"
    ),
    Meaning("healing"): (
        "potion, potions, elixir, regen, regenerate, regenerates, regeneration, fast healing, "
        "cure, cured, cures, cure wounds, clw, treat wounds, treated, treatment, battle medicine, "
        "battle med, medicine, first aid, bandage, bandages, bandaged, lay on hands, loh, "
        "rest, rested, short rest, long rest"
    ),
    Meaning("tally", "temp_health"): "thp, tmp, temp, temps, temphp, temporary",
    Meaning("tally", "exhaustion"): (
        "exh, exhaust, exhaustion, exhausted, level of exhaustion, levels of exhaustion, "
        "exhaustion level, exhaustion levels"
    ),
    Meaning("tally", "sup"): "sup, supply, supplies",
    Meaning("tally", "wound_penalties"): "wp, penalty, penalties, wound penalty, wound penalties",
    Meaning("condition", "off-guard"): "off guard, flat footed",
    Meaning("condition", "prone"): "knocked prone, falls prone",
    Meaning("condition", "unconscious"): "knocked out",
    Meaning("save", "made"): (
        "saved, saves, made, makes, made it, made the, makes the, pass, passed, passes, "
        "success, successful, succeed, succeeds, succeeded, rest save, others save"
    ),
    Meaning("save", "half"): "half, halved, for half, half on a save, half on save, half on success",
    Meaning("save", "none"): "negates, for none, or nothing, none on a save, none on save, to avoid, no half",
    Meaning("save", "failed"): (
        "fail, fails, failed, failure, failed the, fails the, unsaved, missed save, "
        "full damage, full dmg, rest fail, others fail"
    ),
    Meaning("save"): (f"save, saving throw, his save, her save, their save, will, basic, {_ABILITIES}"),
    Meaning("everyone"): "all, everyone, everybody, both, each, party",
    Meaning("not"): "not, no, non, not a, no longer, never, without, didnt, doesnt, isnt, wasnt",
    Meaning("and"): "and, plus",
    Meaning("from"): "from",
    Meaning("filler"): "hp, hps, health, hit point, hit points, point, points, pt, pts, lethal",
}

# Queried unless they follow "from".
_ELSEWHERE = {
    "type a status alone, as in dead, stable or dying.": (
        "dead, dies, died, killed, dying, stable, down, downed, alive"
    ),
    "change the maximum under Edit.": "max, maximum, max hp, maxhp",
    TO_EXPOSE: (
        "disease, diseased, venom, venomous, toxin, poisonous, curse, parasite, plague, fever, "
        "infection, infected, exposed"
    ),
    "Hit Dice are spent under Rest. For the healing alone, type +8.": "hit die, hit dice, hd",
    "type the damage first, and then injury alone.": "injury, injured, maim, maimed",
    "for damage each round, type 1d6 persistent fire.": "on fire, ablaze, dot",
    "this field doesn't count that.": (
        "ac, to hit, xp, gp, speed, init, initiative, inspiration, hero point, hero points, "
        "bonus, bless, guidance, advantage, disadvantage, death save, death saves, sanity, stress"
    ),
}

# Queried wherever they stand, since each changes the number or when it counts.
_UNCLEAR = {
    "type the number that it comes to, or double it as -7*2.": (
        "double, doubled, twice, triple, tripled, thrice, times, quarter, quartered, x2, x3, x4"
    ),
    "type the number that is left.": (
        "minus, less, reduced, reduction, soak, soaked, absorbed, blocked, shield block, hardness, "
        "dr, evasion, uncanny dodge, dodged, negated, miss, missed, misses"
    ),
    "give the type, as in -12 fire, and the sheet's defences count. To pass them, leave it out.": (
        "resist, resists, resisted, resistant, resistance, res, weak, weakness, vuln, vulnerable, "
        "vulnerability, immune, immunity, ignore, ignores, ignoring, bypass, bypasses"
    ),
    "type the doubled damage and “crit”, as in -44 fire crit.": (
        "crit fail, crit fails, crit failed, crit failure, critfail, critical fail, "
        "critical failure, critically fails, critically failed, nat 1, nat1, fumble"
    ),
    "that save takes no damage, so leave them out. For half, type “saved”.": (
        "crit save, crit saves, crit saved, crit success, crit pass, critical save, "
        "critical success, critically saves, critically succeeds"
    ),
    "for a critical hit, type “crit” after the whole damage.": "nat 20, nat20, natural 20",
    "say who saved, as in -8d6 fire, Bram saves.": "but, except, unless, if, or",
    "this goes after a condition, as in prone for 2 rounds.": "until, till, save ends, rounds, turns",
    "only “per round” repeats here. For a longer spacing, use Damage, Do this later.": (
        "per, every, hourly, daily, each minute, each hour, each day"
    ),
}

# Names in which a word of the game means something else.
_ONLY_NAMES = (
    "cold iron, cold steel, half orc, half elf, half ogre, half dragon, half giant, "
    "strength drain, iron will, will o wisp, will o the wisp, spirit guardians, magic missile, mountain pass"
)


def _spelt(spellings: str, meaning: Meaning) -> dict[str, Meaning]:
    return {spelling: meaning for spelling in spellings.split(", ") if spelling}


def _fixed() -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for name, others in _TYPES.items():
        meanings |= _spelt(f"{name}, {others}", Meaning("type", name))
    for name in (*VALUED_CONDITIONS, *PLAIN_CONDITIONS):
        meanings[names.key(name)] = Meaning("condition", name)
    for spelling, name in OTHER_SPELLINGS.items():
        meanings[spelling] = Meaning("condition", name)
    for meaning, spellings in _UNDERSTOOD.items():
        meanings |= _spelt(spellings, meaning)
    for advice, spellings in _ELSEWHERE.items():
        meanings |= _spelt(spellings, Meaning("elsewhere", advice))
    for advice, spellings in _UNCLEAR.items():
        meanings |= _spelt(spellings, Meaning("unclear", advice))
    return meanings


FIXED = _fixed()

# A campaign may give these a meaning of its own, as a sheet does that is weak to cold iron.
FALLBACKS = _spelt(_ONLY_NAMES, Meaning("plain")) | {"poisoned": Meaning("elsewhere", TO_EXPOSE)}
