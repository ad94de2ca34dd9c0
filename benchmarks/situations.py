"""The commands whose example can't be guessed, since the table must first be set up for each."""

from dataclasses import dataclass, field

from benchmarks.games import CROWD, HEALER, Command
from benchmarks.mature import PATIENT, RULES


@dataclass(frozen=True)
class Situation:
    fields: Command
    before: list[Command] = field(default_factory=list)  # played first, and undone afterwards
    rules: str = RULES
    takes_the_newest_number: str = ""  # the field that names what `before` has just made


_TREATING = {"healer": HEALER, "patient": PATIENT}
_DISEASE, _SPECIFIC, _BODY = "Ember Rot", "Mistletoe Cordial", "The Miller's Boy"
_MYSTERY: Command = {"do": "add_mystery", "mystery": "ember-rot"}
_WOUND: Command = {"do": "damage", "patient": PATIENT, "amount": 20}
_HALTED_JOURNEY: list[Command] = [
    {"do": "schedule", "name": "Ambush", "in": "1 minute", "note": "Wolves"},
    {"do": "journey", "days": 2, "characters": [HEALER]},
]
_BY_A_HIDDEN_NPC = "the spear of Guard 1"

SITUATIONS = {
    "add_power": Situation({"name": "Newcomer", "treats": "wound_damage"}),
    "brew": Situation(
        {"healer": HEALER, "remedy": _SPECIFIC, "override": True},
        [
            _MYSTERY,
            {"do": "set_stock", "character": HEALER, "stock": "Mistletoe", "left": 9},
            {"do": "set_stock", "character": HEALER, "stock": "Wine", "left": 9},
        ],
    ),
    "cancel": Situation({"character": HEALER}, [{"do": "treat_wounds", **_TREATING, "wait": False}]),
    "clear_dead": Situation({}, [{"do": "set_status", "patient": "Guard 1", "status": "dead"}]),
    "cure": Situation(
        {"healer": HEALER, "patient": "Oswin", "ailment": "Bubonic Plague"},
        [{"do": "diagnose", "healer": HEALER, "patient": "Oswin", "bonus": 30}],
    ),
    "drop_precautions": Situation({"group": CROWD}, [{"do": "take_measures", "group": CROWD, "precautions": 2}]),
    "end_effect": Situation(
        {"patient": PATIENT},
        [{"do": "add_effect", "patient": PATIENT, "effect": "save_bonus", "value": 1, "duration": "1 hour"}],
        takes_the_newest_number="number",
    ),
    "end_journey": Situation({}, _HALTED_JOURNEY),
    "end_ward": Situation(
        {"patient": PATIENT, "place": 0},
        [{"do": "give_ward", "character": PATIENT, "against": ["poison"], "bonus": 1}],
    ),
    "forget_fight": Situation(
        {"name": "Crypt"}, [{"do": "prepare_fight", "name": "Crypt", "foes": [{"name": "Ghoul"}]}]
    ),
    "gather": Situation({"healer": HEALER, "remedy": _SPECIFIC}, [_MYSTERY]),
    "go_on": Situation({}, _HALTED_JOURNEY),
    "leave_group": Situation({"group": CROWD, "patients": [f"{CROWD} 1"]}),
    "note_case": Situation(
        {"patient": HEALER, "notes": "From the well."},
        [{"do": "infect", "patient": HEALER, "ailment": "Common Cold"}],
        takes_the_newest_number="case",
    ),
    "pass_on_cause": Situation(
        {"character": HEALER, "cause": _BY_A_HIDDEN_NPC, "text": "A spear."},
        [_WOUND | {"amount": 1, "cause": _BY_A_HIDDEN_NPC}, {"do": "forensics", **_TREATING, "bonus": 30}],
    ),
    "reinforce": Situation(
        {"joining": [{"name": "Wolf", "foe": {"count": 2, "health": 11}}]},
        [{"do": "start_fight", "order": [HEALER, PATIENT]}],
    ),
    "remove_scar": Situation(
        {"patient": PATIENT, "scar": "a seam"},
        [
            {
                "do": "add_injury",
                "name": "Gash",
                "part": "arm",
                "grave": True,
                "mends_in": "1 minute",
                "scar": "a seam",
            },
            {"do": "injure", "patient": PATIENT, "injury": "Gash"},
            {"do": "dress_injury", **_TREATING, "injury": "Gash", "bonus": 30},
            {"do": "advance", "by": "2 minutes"},
        ],
    ),
    "share_clue": Situation(
        {"healer": HEALER, "clue": 1},
        [_MYSTERY, {"do": "tell_clue", "ailment": _DISEASE, "clue": 1, "to": [HEALER]}],
    ),
    "share_finding": Situation({"character": HEALER, "text": "It was the well."}),
    "tell_bodys_clue": Situation({"name": _BODY, "clue": 1}, [_MYSTERY]),
    "tell_clue": Situation({"ailment": _DISEASE, "clue": 1}, [_MYSTERY]),
    "use_power": Situation(
        {**_TREATING, "power": "Trauma Care"},
        [{"do": "edit_character", "name": HEALER, "powers": ["Trauma Care"], "equipment": ["trauma_kit"]}],
    ),
    # The mature campaign's rule set lacks the rest.
    "assist_recovery": Situation(
        {**_TREATING, "type": "bleed"}, [{"do": "bleed", "patient": PATIENT, "damage": "1d4"}], "pf2e"
    ),
    "battle_medicine": Situation(
        {**_TREATING, "override": True},
        [{"do": "edit_character", "name": HEALER, "feats": ["battle-medicine"]}, _WOUND],
        "pf2e",
    ),
    "day_of_rest": Situation({"characters": [PATIENT]}, [_WOUND], "pf2e"),
    "full_hour": Situation(
        {"healer": HEALER},
        [_WOUND | {"amount": 50}, {"do": "treat_wounds", **_TREATING, "bonus": 30, "override": True}],
        "pf2e",
    ),
    "heroic_recovery": Situation({"patient": PATIENT}, [_WOUND | {"amount": 60}], "pf2e"),
    "retch": Situation(
        {"patient": PATIENT, "dc": 15},
        [{"do": "set_condition", "patient": PATIENT, "condition": "sickened", "value": 2}],
        "pf2e",
    ),
    "spend_hit_dice": Situation(
        {"character": PATIENT},
        [
            {"do": "edit_character", "name": PATIENT, "hit_dice": {"d8": 3}},
            _WOUND,
            {"do": "short_rest", "characters": [PATIENT]},
        ],
        "dnd5e",
    ),
}
