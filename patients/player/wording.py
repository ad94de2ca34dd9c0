"""A player's view in the phone's words. It reads the projection and the calendar, and never the game."""

from collections.abc import Iterator
from typing import Any

from patients.player.hold import View
from patients.player.projection import Fields
from patients.wording import words
from rules.body.cooldowns import LONG_REST
from rules.care.action import ACTIONS, HELPLESS
from rules.settings import Settings
from rules.state import Ward
from rules.time import calendar
from rules.time.durations import MINUTE

MARKS = 3  # of each kind, for death saves
NEAR = 10 * MINUTE  # for a time further off, seconds are noise
_TONES = {"unhurt": "good", "hurt": "warn", "badly hurt": "wound", "dying": "danger", "stable": "warn", "dead": ""}


class Wording:
    def __init__(self, view: View, settings: Settings) -> None:
        self._state, self._news, self._settings = view["state"], view["news"], settings
        self._you = self._state["you"]

    def screen(self) -> dict[str, Any]:
        """Lists and not dictionaries, in which a template would take a character called "items" for the method."""
        if self._you is None:
            return {}
        sheets, now = self._state["characters"], self._state["time"]
        return {
            "date": calendar.date(self._settings, now),
            "clock": calendar.time_of_day(self._settings, now),
            "fight": self._fight(self._state.get("fight")),
            "me": self._own(sheets[self._you]),
            "others": [self._person(name, sheet) for name, sheet in sheets.items() if name != self._you],
            "news": stamped(self._news["entries"], self._settings),
        }

    def _fight(self, fight: Fields | None) -> Fields | None:
        if not fight:
            return None
        turn, following = fight["turn"], fight["next"]
        return {
            "round": fight["round"],
            "is_mine": turn == self._you,
            "turn": "Your turn" if turn == self._you else f"{words.whose(turn or 'Someone')} turn",
            "next": "You are next" if following == self._you else f"Next: {following or 'someone'}",
            "is_next": following == self._you != turn,
            "is_outside": self._you not in fight["order"],
        }

    def _own(self, sheet: Fields) -> Fields:
        waits = [one for one in (*sheet["cooldowns"], *sheet["cooldowns_as_healer"]) if not _is_a_diagnosis(one)]
        return {
            **sheet,
            **self._person(self._you, sheet),
            "conditions": list(_conditions(sheet)),
            "can_act": sheet["status"] == "alive" and not any(name in sheet["conditions"] for name in HELPLESS),
            "marks": _marks(sheet),
            "stocks": [(name, stock["left"], stock["max"]) for name, stock in sheet.get("stocks", {}).items()],
            "wards": [self._ward(ward) for ward in sheet.get("wards", [])],
            "waits": [*self._doing(sheet), *(self._wait(one.get("patient", self._you), one) for one in waits)],
        }

    def _person(self, name: str, sheet: Fields) -> Fields:
        word = sheet.get("word", "")
        return {
            **sheet,
            "name": name,
            "word": f"Dying {sheet['dying']}"
            if sheet.get("dying") and sheet.get("dying_is_counted")
            else word.capitalize(),
            "tone": _TONES.get(word, ""),
            "cases": [self._case(ailment, sheet) for ailment in sheet["ailments"]],
            "waits": [self._wait(self._you, one) for one in sheet["cooldowns"]],
        }

    def _case(self, name: str, sheet: Fields) -> Fields:
        case, entry, due = sheet["ailments"][name], self._state["library"][name], sheet["next_saves"][name]
        if "stage" in case:
            facts = [f"stage {case['stage']} of {len(entry['stages'])}" if case["stage"] else "not yet showing"]
            facts.append(f"DC {entry['dc']} {entry['save'].title()}")
        elif "successes" in case:
            repeat = entry["repeat"] or {}
            facts = [f"DC {repeat.get('dc') or entry['dc']} {entry['save'].title()}"]
            if needed := repeat.get("successes"):
                facts.append(f"{case['successes']} of {words.count(needed, 'success', 'successes')}")
        else:
            facts = [f"interval {case['intervals'] + 1} of {entry['max_intervals']}"]
            facts.append("curable" if entry["curable"] else "runs its course")
        facts += [] if due is None else [f"next save {self._at(due)}"]
        facts += ["can't be healed"] if entry.get("blocks_healing") else []
        facts += [f"needs {entry['needs']}"] if entry["needs"] else []
        return {"name": name, "facts": [entry["kind"].capitalize(), *facts], "unshared": name in sheet["unshared"]}

    def _ward(self, held: Fields) -> str:
        ward = words.ward(Ward(**{name: value for name, value in held.items() if name != "until"}))
        return ward if held["until"] is None else f"{ward} until {self._moment(held['until'])}"

    def _doing(self, sheet: Fields) -> Iterator[str]:
        if treatment := sheet["treatment"]:
            yield f"Busy with {words.action(treatment['action'])} until {self._moment(treatment['until'])}"
        if rest := sheet["rest"]:
            yield f"Resting until {self._moment(rest['until'])}"

    def _wait(self, patient: str, cooldown: Fields) -> str:
        """Such as "Treat Wounds again at 15:10", or "Treat Poison after Bram's next save"."""
        what = cooldown.get("power") or words.action(cooldown["action"])
        if cooldown.get("healer", self._you) != self._you:
            what = f"{cooldown['healer'] or 'Someone'}'s {what}"
        if cooldown["until"] is None:
            whose = "your" if patient == self._you else f"{patient}'s"
            return f"{what} after {whose} next save"
        if cooldown["action"] == LONG_REST:
            return f"{what} {self._at(cooldown['until'])}"
        return f"{what}{'' if patient == self._you else f' on {patient}'} again {self._at(cooldown['until'])}"

    def _at(self, time: int) -> str:
        today = calendar.day_of(self._settings, time) == calendar.day_of(self._settings, self._state["time"])
        return f"{'at' if today else 'on'} {self._moment(time)}"

    def _moment(self, time: int) -> str:
        now = self._state["time"]
        return calendar.moment(self._settings, time - time % MINUTE if time - now > NEAR else time, now)


def _marks(sheet: Fields) -> list[Fields]:
    saves = sheet.get("death_saves", {}) if sheet["status"] == "dying" else {}
    return [
        {"kind": kind, "count": count, "filled": [place < count for place in range(MARKS)]}
        for kind, count in saves.items()
    ]


def _is_a_diagnosis(cooldown: Fields) -> bool:
    return cooldown["action"] in ACTIONS and ACTIONS[cooldown["action"]].diagnoses


def stamped(entries: list[Fields], settings: Settings) -> list[Fields]:
    return [entry | {"when": calendar.moment(settings, entry["time"])} for entry in entries]


def _conditions(sheet: Fields) -> Iterator[str]:
    yield from (words.bleed(type, damage) for type, damage in sheet["persistent"].items())
    have_values = sheet.get("conditions_have_values", True)  # a screen held since an older release lacks it
    yield from (words.condition(name, value, have_values) for name, value in sheet["conditions"].items())
    if sheet["exhaustion"]:
        yield words.condition("exhaustion", sheet["exhaustion"])
    if sheet["wound_penalties"]:
        yield words.count(sheet["wound_penalties"], "wound penalty", "wound penalties")
