"""A view in words, for a phone or the table's screen. It reads the projection and the calendar, and never the game.

People come out as lists: in a dictionary, a template would take a character called "items" for the method.
"""

from typing import Any

from patients.page_parts import figure
from patients.player import journal
from patients.player.hold import View
from patients.player.journal import Told
from patients.player.projection import Fields
from patients.portraits.faces import face_of
from patients.wording import words
from rules.body.cooldowns import LONG_REST
from rules.care.action import ACTIONS
from rules.care.procedure import HELPLESS
from rules.settings import Settings
from rules.state import Ward
from rules.time import calendar
from rules.time.durations import MINUTE

DEATH_SAVE_MARKS = 3  # of each kind
NEAR = 10 * MINUTE  # for a time further off, seconds are noise
MOST_FOES_LISTED = 6  # of one group; in a larger one, those who look alike share a line
_TONES = {"unhurt": "good", "hurt": "warn", "badly hurt": "wound", "dying": "danger", "stable": "warn", "dead": ""}
_HEALING_BLOCKS = {True: "blocks all healing", "own": "its damage can't be healed", "rests": "no healing from rest"}


class Wording:
    """`portraits` holds the address of each portrait in the campaign, by its character's number."""

    def __init__(self, view: View, settings: Settings, portraits: dict[int, str]) -> None:
        self.view = view
        self.settings = settings
        self.portraits = portraits
        self.state = view["state"]
        self.sheets: dict[str, Fields] = self.state["characters"]
        self.you = self.state["you"]
        self.now = self.state["time"]

    def date(self) -> Fields:
        if self.now is None:
            return {}
        return {"date": calendar.date(self.settings, self.now), "clock": calendar.time_of_day(self.settings, self.now)}

    def turn(self) -> Fields | None:
        """Whose turn it is, and who is next."""
        fight = self.state["fight"]
        if not fight:
            return None
        shown = {
            "round": fight["round"],
            "turn": f"{words.whose(fight['turn'] or 'Someone')} turn",
            "next": f"Next: {fight['next'] or 'someone'}",
        }
        if self.you and fight["turn"] == self.you:
            shown |= {"turn": "Your turn", "is_mine": True}
        if self.you and fight["next"] == self.you:
            shown |= {"next": "You are next", "am_next": fight["turn"] != self.you}
        return shown

    def own(self) -> Fields:
        sheet = self.sheets[self.you]
        waits = self._doings(sheet)
        for cooldown in (*sheet["cooldowns"], *sheet["cooldowns_as_healer"]):
            patient = cooldown.get("patient", self.you)
            # Treat says when a diagnosis, or the care of an injury, can be tried again.
            if not _is_a_diagnosis(cooldown) and "injury" not in cooldown:
                waits.append(self._wait(patient, cooldown))
        return {
            **self._person(self.you, sheet),
            "temp_health": sheet["temp_health"],
            "wound_damage": sheet.get("wound_damage", 0),
            "ailment_damage": sheet.get("ailment_damage", 0),
            "sup": sheet["stock"],
            "benched": sheet["benched"],
            "conditions": _own_conditions(sheet),
            "can_act": sheet["status"] == "alive" and not any(name in sheet["conditions"] for name in HELPLESS),
            "death_saves": _death_saves(sheet),
            "wards": [self._ward(ward) for ward in sheet["wards"]],
            "waits": waits,
        }

    def stocks(self) -> list[tuple[str, int, int | None]]:
        stocks = self.sheets[self.you]["stocks"]
        return [(name, stock["left"], stock["max"]) for name, stock in stocks.items()]

    def companions(self) -> list[Fields]:
        """The rest of the party, and the NPCs whom the GM shows."""
        return [
            self._person(name, sheet) for name, sheet in self.sheets.items() if name != self.you and not sheet["foe"]
        ]

    def foes(self) -> list[Fields]:
        """A group for each place in the order. Its dead are only counted."""
        if not self.state["fight"]:
            return []
        groups = []
        for place, names in self.state["fight"]["foes"].items():
            seen = [name for name in names if name in self.sheets]
            standing = [self._foe(name) for name in seen if self.sheets[name]["status"] != "dead"]
            dead = len(seen) - len(standing)
            if len(standing) > MOST_FOES_LISTED:
                standing = _alike_together(place, standing)
            groups.append({"name": place, "standing": standing, "dead": dead, "is_alone": len(seen) == 1})
        return groups

    def towns(self) -> list[Fields]:
        towns = []
        for name, counts in self.state["groups"].items():
            towns.append({"name": name, **counts, **self.view["towns"][name]})
        return towns

    def _foe(self, name: str) -> Fields:
        sheet = self.sheets[name]
        conditions = _conditions(sheet)
        if sheet["bleeding"]:
            conditions.append(("Bleeding", ""))
        return {"name": name, **_health_word(sheet), "conditions": conditions, "symptoms": sheet["symptoms"]}

    def _person(self, name: str, sheet: Fields) -> Fields:
        number = self.view["numbers"][name]
        scars = zip(sheet["scars"], sheet["scar_parts"], strict=True)
        return {
            "name": name,
            "face": face_of(name, number, self.portraits.get(number, "")),
            **_health_word(sheet),
            "status": sheet.get("status"),
            "health": sheet.get("health"),
            "max_health": sheet.get("max_health"),
            "bleeding": sheet["bleeding"],
            "symptoms": sheet["symptoms"],
            "marks": figure.marks(sheet["injuries"], scars, self.settings, self.now),
            "cases": [self._case(ailment, sheet) for ailment in sheet["ailments"]],
            "waits": [self._wait(self.you, cooldown) for cooldown in sheet["cooldowns"]],
        }

    def _case(self, name: str, sheet: Fields) -> Fields:
        entry = self.state["library"][name]
        facts = [entry["kind"].capitalize(), *_course(sheet["ailments"][name], entry)]
        next_save = sheet["next_saves"][name]
        if next_save is not None:
            facts.append(f"next save {self._at(next_save)}")
        if entry.get("blocks_healing"):
            facts.append(_HEALING_BLOCKS[entry["blocks_healing"]])
        if entry["needs"]:
            facts.append(f"treatment needs {entry['needs']}")
        return {"name": name, "facts": " · ".join(facts), "unshared": name in sheet["unshared"]}

    def _ward(self, held: Fields) -> str:
        fields = dict(held)
        until = fields.pop("until")
        ward = words.ward(Ward(**fields))
        if until is None:
            return ward
        return f"{ward} until {self._moment(until)}"

    def _doings(self, sheet: Fields) -> list[str]:
        doings = []
        treatment, rest = sheet["treatment"], sheet["rest"]
        if treatment:
            work = ACTIONS[treatment["action"]].as_a_noun or words.action(treatment["action"])
            doings.append(f"Busy until {self._moment(treatment['until'])}: {work}")
        if rest:
            doings.append(f"Resting until {self._moment(rest['until'])}")
        return doings

    def _wait(self, patient: str, cooldown: Fields) -> str:
        """Such as "Treat Wounds again at 15:10", or "Treat Poison after Bram's next save"."""
        what = cooldown.get("power") or words.action(cooldown["action"])
        healer = cooldown.get("healer", self.you)
        if healer != self.you:
            what = f"{words.whose(healer or 'Someone')} {what}"
        if cooldown["until"] is None:
            if patient == self.you:
                whose = "your"
            else:
                whose = words.whose(patient)
            return f"{what} after {whose} next save"
        if cooldown["action"] == LONG_REST:
            return f"{what} {self._at(cooldown['until'])}"
        if patient != self.you:
            what = f"{what} on {patient}"
        return f"{what} again {self._at(cooldown['until'])}"

    def _at(self, time: int) -> str:
        if calendar.day_of(self.settings, time) == calendar.day_of(self.settings, self.now):
            return f"at {self._moment(time)}"
        return f"on {self._moment(time)}"

    def _moment(self, time: int) -> str:
        if time - self.now > NEAR:
            time -= time % MINUTE
        return calendar.moment(self.settings, time, self.now)


def dated(entries: list[Told], settings: Settings) -> list[dict[str, Any]]:
    return [
        {"lines": entry["lines"], "when": calendar.moment(settings, entry["time"]), "mark": journal.mark_of(entry)}
        for entry in entries
    ]


def _health_word(sheet: Fields) -> Fields:
    word = sheet.get("word", "")
    shown = word.capitalize()
    if sheet.get("dying") and sheet.get("dying_is_counted"):
        shown = f"Dying {sheet['dying']}"
    return {"word": shown, "tone": _TONES.get(word, "")}


def _course(case: Fields, entry: Fields) -> list[str]:
    """How far a case has come, from whichever counts the projection has for it."""
    facts = []
    if "intervals" in case:
        facts.append(f"interval {case['intervals'] + 1} of {entry['max_intervals']}")
        facts.append("curable" if entry["curable"] else "runs its course")
    if case.get("stage"):
        facts.append(f"stage {case['stage']} of {len(entry['stages'])}")
    elif "stage" in case:
        facts.append("not yet showing")
    repeat = entry.get("repeat") or {}
    if "save" in entry:
        facts.append(f"DC {repeat.get('dc') or entry['dc']} {(repeat.get('save') or entry['save']).title()}")
    if repeat.get("successes"):
        facts.append(f"{case['successes']} of {words.count(repeat['successes'], 'success', 'successes')}")
    return facts


def _conditions(sheet: Fields) -> list[tuple[str, str]]:
    """Each in words, with what ends it."""
    found = []
    for name, value in sheet["conditions"].items():
        condition = words.condition(name, value, sheet["conditions_have_values"])
        found.append((condition, sheet["condition_endings"].get(name, "")))
    return found


def _own_conditions(sheet: Fields) -> list[tuple[str, str]]:
    found = [(words.bleed(damage_type, damage), "") for damage_type, damage in sheet["persistent"].items()]
    found += _conditions(sheet)
    if sheet["exhaustion"]:
        found.append((words.condition("exhaustion", sheet["exhaustion"]), ""))
    if sheet["wound_penalties"]:
        found.append((words.count(sheet["wound_penalties"], "wound penalty", "wound penalties"), ""))
    return found


def _death_saves(sheet: Fields) -> list[Fields]:
    if sheet["status"] != "dying":
        return []
    rows = []
    for kind, count in sheet.get("death_saves", {}).items():
        rows.append({"kind": kind, "count": count, "filled": [place < count for place in range(DEATH_SAVE_MARKS)]})
    return rows


def _alike_together(place: str, foes: list[Fields]) -> list[Fields]:
    """Such as "Ghoul 1, 3, 4" for those with the same word and conditions, or "Ghoul × 12" for many."""
    alike: dict[str, list[Fields]] = {}
    for foe in foes:
        alike.setdefault(repr((foe["word"], foe["conditions"], foe["symptoms"])), []).append(foe)
    lines = []
    for first, *others in alike.values():
        if len(others) >= MOST_FOES_LISTED:
            name = f"{place} × {len(others) + 1}"
        else:
            name = ", ".join([first["name"], *(foe["name"].removeprefix(f"{place} ") for foe in others)])
        lines.append(first | {"name": name})
    return lines


def _is_a_diagnosis(cooldown: Fields) -> bool:
    return cooldown["action"] in ACTIONS and ACTIONS[cooldown["action"]].diagnoses
