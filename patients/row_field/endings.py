"""The clauses after a condition: how long it lasts, which save avoids or ends it, and who holds it."""

import re
from dataclasses import dataclass, field
from typing import Any

from patients.row_field import called_saves, names, save_names
from patients.row_field.phrase import query
from patients.row_field.row import Row
from rules.time import durations

# A clause that holds a name or a length runs up to the next clause.
_NEXT = r"(?=$|[,;()]| (?:for|until|till|by|held by|from|dc ?\d|save\b|or |and |with |[-+] ?d?\d))"
_UNITS = r"(?:rounds?|rds?|rnds?|r|turns?|minutes?|mins?|m|hours?|hrs?|h|days?|weeks?|seconds?|secs?)"
_ABILITY = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|fort(?:itude)?|ref(?:lex)?|will"
)
# "wis 15", "wis save 15" and "wis dc 15" are all "dc 15 wis", and "ends" after one is "save ends".
_SAVE_THEN_DC = re.compile(rf"(?<=[ (])({_ABILITY})(?: save)? (?:dc ?)?(\d\d)\b(?! ?{_UNITS}\b)", re.IGNORECASE)
_DC_THEN_ENDS = re.compile(rf"\b(dc ?\d+ (?:{_ABILITY})),? (?:ends(?! on)(?: it)?|to end(?: it)?)\b", re.IGNORECASE)
# They are cut off in this order.
_CLAUSES = {
    "for_good": r"\b(?:for good|for ever|forever|indefinitely|until (?:ended|removed))\b",
    "save_ends": r"\b((?:until (?:they|it|he|she) )saves?|saves? ends?|saves? to end|repeat saves?|ends on a save)\b",
    "until": rf"\b(?:until|till|til) (.+?){_NEXT}",
    "holder": rf"\bheld by (.+?){_NEXT}",
    "giver": rf"\bby (.+?){_NEXT}",
    "source": rf"\bfrom (.+?){_NEXT}",
    "bonus": r"(?<=[ (])([-+] ?(?:\d*d\d+|\d+(?= (?:to|on) )))(?: (?:to|on) (?:all )?(?:saves|saving throws))?",
    "duration": rf"\bfor (.+?){_NEXT}|(?<=[ (])(\d+ ?{_UNITS})\b",
    "dc": r"\bdc ?(\d{1,3})\b",
    "ability": rf"(?<=[ (])({_ABILITY})\b(?: sav(?:e|ing throw)\b)?",
    "avoids": r"\b(negates|avoids|to avoid|to resist)\b",
}
_TURN = re.compile(
    r"(?:the )?(?:(?P<at>start|beginning|end) of )?(?:the )?(?P<who>.*?)(?:'s|')? ?(?P<next>next )?turn"
    r"(?: (?P<verb>starts|begins|ends))?",
    re.IGNORECASE,
)
_THEIR_OWN = ("", "its", "his", "her", "their", "own", "its own", "their own")
_NEVER_A_SPELL = ("grappled", "prone", "unconscious")
_OF_THIS_TURN = ("my", "your")


@dataclass(slots=True)
class Endings:
    """`rest` is the line without its clauses, and `found` has what each clause says."""

    rest: str
    found: dict[str, str] = field(default_factory=dict)

    @property
    def are_given(self) -> bool:
        return bool(self.found.keys() - {"source"})

    @property
    def has_an_ending(self) -> bool:
        """Whether it has a clause that only a condition could have."""
        return bool(self.found.keys() & {"for_good", "until", "save_ends", "duration", "dc", "bonus"})


def cut_off(text: str) -> Endings:
    text = _SAVE_THEN_DC.sub(r"dc \2 \1", text)
    text = _DC_THEN_ENDS.sub(r"\1 save ends", text)
    found = {}
    for name, pattern in _CLAUSES.items():
        clause = re.search(pattern, text, re.IGNORECASE)
        if clause and clause.start():
            found[name] = clause[clause.lastindex or 0]
            text = f"{text[: clause.start()]},{text[clause.end() :]}"
    if "dc" in found:
        text = re.sub(r"(?i)\bsave\b", "", text)
    # Only words that joined the clauses may be left between them.
    pieces = [re.sub(r"(?i)(?:^| )(?:and|or|with|then|a)$", "", piece.strip()) for piece in re.split("[,;()]", text)]
    return Endings(" ".join(filter(None, pieces)), found)


def read(said: Endings, row: Row) -> tuple[dict[str, Any], list[str]]:
    """The command's fields, and each clause in words."""
    found = said.found
    fields: dict[str, Any] = {}
    told = []
    if "duration" in found:
        fields["duration"] = length(found["duration"])
        told.append(f"for {fields['duration']}")
    if "until" in found:
        until = fields["until"] = _turn(found["until"], row)
        told.append(f"until the {until['at']} of {until['turn_of']}'s next turn")
    if found.keys() & {"dc", "ability", "save_ends", "avoids"}:
        _add_saves(found, fields, told, row)
    if "bonus" in found:
        bonus = found["bonus"].replace(" ", "").lower()
        fields["save_bonus"] = bonus.removeprefix("+")
        told.append(f"{bonus} on saves")
    holder = _holder(said, row)
    if holder:
        fields["held_by"] = holder
        told.append(f"held by {holder}, who concentrates")
    elif found.keys() & {"holder", "giver"}:
        told.append(f"“by {found.get('holder') or found['giver']}” is not recorded")
    if "source" in found:
        told.append(f"“from {found['source']}” is not recorded")
    return fields, told


def length(typed: str) -> str:
    """Each character has one turn a round, so turns are rounds."""
    try:
        return str(durations.parse(typed.lower().replace("turn", "round")))
    except ValueError:
        raise query(typed, "write a length like for 3 rounds or for 1 minute.") from None


def _holder(said: Endings, row: Row) -> str | None:
    """Who concentrates on it. "Paralyzed by a ghoul" and "grappled by Bram" are no spells, so those need "held by"."""
    typed = said.found.get("holder") or said.found.get("giver")
    if not typed or not row.game.rules.conditions.can_be_held:
        return None
    everyone = row.game.cast.principals()
    if "holder" in said.found:
        return _one_of(typed, [character.name for character in everyone])
    name = _one_of(typed, [names.spoken_name(character) for character in everyone], _foes(row))
    giver = row.game.cast.find(name)
    if not giver or giver.foe or said.rest.lower() in _NEVER_A_SPELL:
        return None
    return name


def _foes(row: Row) -> list[str]:
    return [character.name for character in row.game.cast.principals() if character.foe]


def _add_saves(found: dict[str, str], fields: dict[str, Any], told: list[str], row: Row) -> None:
    """A save alone avoids the condition. With "save ends" it only ends it, unless it also "negates"."""
    if not row.game.rules.sheet.saves:
        raise query("save", f"the {row.game.rules.label} rule set has no saves against a DC. Give it a length.")
    if "dc" not in found or "ability" not in found:
        example = f"dc 15 {row.game.rules.sheet.saves[0][:4]}"
        raise query("save", f"give the DC and the save, as in {example} save ends.")
    name = save_names.in_this_game(found["ability"], row.game.rules)
    save = {"dc": int(found["dc"]), "save": name}
    in_words = f"DC {save['dc']} {name.capitalize()} save"
    if "avoids" in found or "save_ends" not in found:
        fields["save"] = save
        told.append(f"unless a {in_words} avoids it")
    if "save_ends" in found:
        fields["save_ends"] = save
        told.append(f"a {in_words} ends it")
    fields |= called_saves.of_foes(name, row)


def _turn(typed: str, row: Row) -> dict[str, str]:
    found = _TURN.fullmatch(typed)
    if not found or not (found["who"] or found["next"]):
        raise query(f"until {typed}", f"say whose turn, as in until end of {row.character.name}'s next turn.")
    fight = row.game.underway.fight
    if not fight:
        raise query(f"until {typed}", "nobody has a turn outside a fight. Type for 1 round.")

    at = "start"
    if "end" in f"{found['at']} {found['verb']}".lower():
        at = "end"
    who = found["who"].lower()
    if who in _OF_THIS_TURN:
        return {"turn_of": fight.current.name, "at": at}
    if who in _THEIR_OWN:
        if len({fight.index_of(patient.number) for patient in row.patients}) > 1:
            raise query(f"until {typed}", "these have different turns. Name one, or type it in each row.")
        return {"turn_of": row.character.name, "at": at}

    places = [place.name for place in fight.order]
    return {"turn_of": _one_of(who, places, _foes(row)), "at": at}


def _one_of(typed: str, first: list[str], others: list[str] | None = None) -> str:
    """The name that is typed whole or cut short. `others` count only if they are typed whole."""
    typed = re.sub("^(?:the|an?) ", "", typed.lower())
    first = list(dict.fromkeys(first))
    fitting = names.same(typed, first) or names.same(typed, others or []) or names.begun(typed, first)
    fitting = fitting or names.same(typed.removesuffix("s"), first)
    if len(fitting) > 1:
        raise query(typed, f"type more of the name. {names.which(fitting)}")
    if not fitting:
        raise query(typed, f"nobody here has this name. {names.which(first)}")
    return fitting[0]
