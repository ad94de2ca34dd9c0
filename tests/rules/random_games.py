"""Random games as plain command dicts, for property tests at any layer.

Play `opening(rules)`, which is never refused, and then a draw of `games(rules)`, of which some commands are.
"""

from functools import cache
from itertools import chain

from hypothesis import strategies as st

RULES = ("standard", "pool", "pf2e", "dnd5e")
HEALERS = ("Mira", "Oda")
PLAYERS = (*HEALERS, "Bram")
PEOPLE = (*PLAYERS, "Quillon", "Villager 1", "Villager 2", "Villager 3")
GROUPS = ("Party", "Villager")
FEATS = ("assurance-medicine", "battle-medicine", "medic-dedication", "risky-surgery", "ward-medic")
POWERS = ("Trauma Care", "Surgery", "Convalescent Care")

_NEXT = {"do": "next_turn"}

_POOL = [
    {
        "name": "Zyxwort Blight",
        **{"kind": "disease", "mortality": 2, "transmission": 5, "difficulty": 2, "vectors": ["airborne"]},
        **{"interval": "6 hours", "max_intervals": 6, "onset": "1d4 hours", "symptoms": ["violet freckles"]},
        "changes": [{"from": 3, "mortality": 4, "difficulty": 1, "conditions": {"enfeebled": 1}}],
    },
    {
        "name": "Quaggle Sting",
        **{"kind": "venom", "mortality": 3, "transmission": 4, "difficulty": 1, "vectors": ["body fluids"]},
        **{"interval": "2 rounds", "max_intervals": 5, "symptoms": ["twitching"]},
    },
]
_STAGED = [
    {
        "name": "Jorvath Fever",
        **{"kind": "disease", "dc": 14, "onset": "1 hour", "virulent": True, "symptoms": ["grey tongue"]},
        "stages": [
            {"duration": "1 day", "conditions": {"fatigued": 1}},
            {"duration": "2d6 hours", "damage": "1d4", "conditions": {"drained": 1}},
            {"conditions": {"doomed": 1}},
        ],
    },
    {
        "name": "Wyxle Extract",
        **{"kind": "poison", "dc": 16, "max_duration": "2d4 rounds", "symptoms": ["blue lips"]},
        "stages": [
            {"duration": "1 round", "damage": "1d4", "conditions": {"frightened": 2}},
            {"duration": "1 round", "damage": "1d6", "conditions": {"clumsy": 1}, "persistent": {"bleed": "1d4"}},
            {"as_stage": 2, "conditions": {"sickened": 1}},
            {"kills": True},
        ],
    },
]
_SIMPLE = [
    {
        "name": "Vrexil Rot",
        **{"kind": "disease", "dc": 14, "onset": "1d4 hours", "drains": True, "blocks_healing": True},
        "effect": {"damage": "1d4", "exhaustion": 1, "conditions": {"poisoned": 1}},
        **{"repeat": {"every": "6 hours", "successes": 2, "damage": "1d4"}, "symptoms": ["green nails"]},
    },
    {
        "name": "Plizzard Fumes",
        **{"kind": "poison", "dc": 13, "repeat": {"every": "1 round"}, "immune_for": "1d4 hours"},
        "effect": {
            **{"damage": "2d6", "half_on_success": True, "lasts": "2d6 rounds"},
            **{"conditions": {"poisoned": 1}, "conditions_if_failed_by_5": {"unconscious": 1}},
        },
    },
]
_AILMENTS = {
    "standard": _POOL + _STAGED + _SIMPLE,
    "pool": _POOL,
    "pf2e": _STAGED + _SIMPLE,
    "dnd5e": _SIMPLE + _STAGED,
}
_REMEDIES = [
    {"name": "Balm", "heals": "1d6+mod", "per_rank": "1d6", "stabilizes": True, "patients": 3},
    {"name": "Physic", "ends": ["poison"], "lowers_stage": ["disease"], "temp_health": "1d4", "takes": "1 minute"},
    {"name": "Charm", "ward": {"against": ["poison", "disease"], "bonus": 2, "lasts": "1 hour"}, "cooldown": "1 hour"},
    {"name": "Recall", "revives_within": "1 day", "lowers": {"exhaustion": 1}},
]


def ailment_names(rules):
    """Each is unlike any other word, so that a test can search for it."""
    return [ailment["name"] for ailment in _AILMENTS[rules]]


def opening(rules):
    """Two healers, a patient, an NPC and a crowd, with wounds and cases among them."""
    kit = ["healers_tools", "trauma_kit", "surgeons_kit", "operating_place"]
    healer = {"do": "add_character", "max_health": 30, "groups": ["Party"], "sup": 9, "equipment": kit, "level": 4}
    disease, poison, *_ = ailment_names(rules)
    return [
        *({"do": "add_ailment", **ailment} for ailment in _AILMENTS[rules]),
        {**healer, "name": "Mira", "medicine_ranks": 4, "feats": list(FEATS), "powers": list(POWERS)},
        {**healer, "name": "Oda", "medicine_ranks": 2, "feats": ["continual-recovery"], "exhaustion": 2},
        {"do": "add_character", "name": "Bram", "max_health": 40, "groups": list(GROUPS), "exhaustion": 3},
        {"do": "add_character", "name": "Quillon", "max_health": 20, "npc": True},
        {"do": "add_crowd", "name": "Villager", "count": 3, "max_health": 12, "physical": 2},
        *({"do": "add_remedy", **remedy} for remedy in _REMEDIES),
        {"do": "set_stock", "character": "Mira", "stock": "Slots", "left": 3, "max": 3, "refills": "long_rest"},
        {"do": "set_stock", "character": "Oda", "stock": "Focus", "left": 1, "max": 2, "refills": "10 minutes"},
        *({"do": "give_remedy", "character": "Mira", "remedy": one["name"], "stock": "Slots"} for one in _REMEDIES),
        {"do": "give_remedy", "character": "Oda", "remedy": "Balm", "stock": "Focus", "mod": 2},
        {"do": "give_remedy", "character": "Bram", "remedy": "Physic", "count": 2},
        *([{"do": "edit_character", "name": "Bram", "hit_dice": {"d8": 3}}] if rules == "dnd5e" else []),
        {"do": "damage", "patients": ["Oda", "Bram", "Quillon"], "amount": 9},
        {"do": "infect", "patients": ["Bram", "Villager 1"], "ailment": disease},
        {"do": "infect", "patient": "Bram", "ailment": poison},
    ]


def games(rules, most=30, own_dice=False):
    """With `own_dice`, characters may take up their own dice, and commands are then refused for a roll."""
    single = commands(rules, own_dice).map(lambda command: [command])
    parts = st.lists(_one_of(single, single, single, _scenes(rules)), min_size=most // 3, max_size=most * 2 // 3)
    return parts.map(lambda drawn: list(chain.from_iterable(drawn))[:most])


@cache
def commands(rules, own_dice=False):
    ailment = _any(*ailment_names(rules))
    kinds = [*_harm(), *_cases(ailment), *_treatments(ailment), *_time(), *_corrections(ailment)]
    kinds += [*_remedies(), *_fights(), *_preparation(ailment)]
    if own_dice:
        kinds.append(_do("edit_character", name=_any(*PLAYERS), own_dice=_any(True, True, False)))
    return _one_of(*kinds)


@cache
def _scenes(rules):
    """Commands that seldom get past the rules alone, each after what it needs."""
    disease, poison, *_ = ailment_names(rules)

    def told(patient, healer, wait):
        on, by = {"patient": patient}, {"healer": healer, "patient": patient, "wait": wait}
        wound, sick = {"do": "damage", "amount": 5, **on}, {"do": "infect", "ailment": disease, **on}
        known = {"do": "diagnose", "ailment": disease, "bonus": 15, **by}
        return _any(
            [wound | {"amount": 60}, {"do": "first_aid", "treat": "stabilize", **by}],
            [{"do": "bleed", "damage": "1d6", **on}, {"do": "first_aid", "treat": "stop_bleeding", **by}],
            [sick | {"ailment": poison}, {"do": "treat_poison", "ailment": poison, **by}],
            [sick, {"do": "treat_disease", "ailment": disease, "bonus": 15, **by}],
            [sick, known, {"do": "share_diagnosis", "ailment": disease, "healer": healer, **on}],
            [sick, known, {"do": "cure", "ailment": disease, **by}],
            [wound, {"do": "use_power", "power": "Trauma Care", **by}],
            [wound, {"do": "forensics", **by}, {"do": "cancel", "character": healer}],
            [wound | {"amount": 25}, {"do": "treat_wounds", "bonus": 5, **by}, {"do": "full_hour", "healer": healer}],
            [{"do": "start_fight", "order": ["Oda", "Wolves", "Bram"]}, sick | {"ailment": poison}, *[_NEXT] * 4],
        )

    return st.tuples(_patient, _any(*HEALERS), _flag).flatmap(lambda drawn: told(*drawn))


def _one_of(*strategies):
    """Unlike `st.one_of`, this keeps repeats and nesting, which set how often each is drawn."""
    return _any(*strategies).flatmap(lambda strategy: strategy)


def _any(*values):
    return st.sampled_from(values)


def _do(*names, maybe=None, **fields):
    return st.fixed_dictionaries({"do": _any(*names), **fields}, optional=maybe or {})


_flag = st.booleans()
_healer = _any(*HEALERS, *HEALERS, "Bram", "Villager 2")
_patient = _any("Bram", "Bram", "Bram", *PEOPLE)
_several = st.lists(_patient, min_size=1, max_size=3, unique=True)
_group = _any(*GROUPS)
_length = _any("1 second", "1 round", "3 rounds", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day", "8 days")
_way = {"wait": _flag, "override": _flag, "bonus": _any(-10, 5, 15)}


def _harm():
    points = {"patient": _patient, "amount": _any(1, 4, 9, 31, 60)}
    condition = _any("drained", "doomed", "wounded", "frightened", "fatigued", "clumsy", "exhaustion")
    effect = _any("save_bonus", "save_advantage", "fast_healing")
    return [
        _do("damage", **points, maybe={"kind": _any("wound", "ailment"), "critical": _flag, "cause": _any("an axe")}),
        _do("heal", **points, maybe={"kind": _any("wound", "ailment")}),
        _do("bleed", patient=_patient, damage=_any("1", "1d4", "1d6-2"), maybe={"type": _any("bleed", "fire")}),
        _do("set_condition", patient=_patient, condition=condition, value=_any(0, 1, 3), maybe={"duration": _length}),
        _do("add_effect", patient=_patient, effect=effect, value=_any(1, 2, -2), duration=_any("3 rounds", "1 minute")),
        _do("end_bleed", "roll_penalty", patient=_patient),
    ]


def _cases(ailment):
    case = {"patient": _patient, "ailment": ailment}
    edits = _one_of(
        _do("edit_case", **case, stage=_any(1, 2, 3)),
        _do("edit_case", **case, intervals=_any(0, 2, 4)),
        _do("edit_case", **case, maybe={"hidden": _flag, "next_in": _length}),
    )
    return [
        _do("infect", **case, maybe={"hidden": _flag}),
        _do("expose", group=_group, ailment=ailment, maybe={"ongoing": _flag}),
        _do("expose", "end_exposure", "end_case", patients=_several, ailment=ailment),
        _do("share_diagnosis", healer=_healer, **case),
        edits,
    ]


def _treatments(ailment):
    pair = {"healer": _healer, "patient": _patient}
    feats = {"dc": _any(15, 20), "risky_surgery": _flag, "assurance": _flag}
    order = {"healer": _healer, "action": _any("diagnose", "cure", "treat_symptoms", "treat_disease"), "group": _group}
    return [
        _do("first_aid", **pair, treat=_any("stabilize", "stop_bleeding"), maybe=_way),
        _do("treat_wounds", "battle_medicine", "forensics", "diagnose", **pair, maybe=_way),
        _do("treat_wounds", healer=_any("Mira"), patients=_several, maybe=_way | feats),
        _do("treat_poison", "treat_disease", "treat_symptoms", **pair, ailment=ailment, maybe=_way),
        _do("diagnose", "cure", **pair, ailment=ailment, maybe=_way),
        _do("use_power", **pair, power=_any(*POWERS), maybe=_way),
        _do("lore", healer=_healer, ailment=ailment, maybe={"advantage": _any(-3, 1)}),
        _do("full_hour", healer=_healer, maybe=_way),
        _do("add_order", **order, per_day=_any(1, 2, 12)),
        _do("end_order", **order),
    ]


def _time():
    nurse = st.fixed_dictionaries({"healer": _any(*HEALERS), "patients": _any(["Bram"], ["Oda", "Bram"])})
    return [
        _do("advance", by=_length, maybe={"through": _flag}),
        _do("advance", by=_any("1 round", "10 minutes", "8 hours")),
        _do("next_event", "camp", "patch_up"),
        _do("turn", "cancel", character=_patient),
        _do("short_rest", "long_rest", "day_of_rest", characters=_several, maybe={"wait": _flag}),
        _do("short_rest", characters=_any(list(PLAYERS)), treat_exhaustion=nurse, maybe=_way),
    ]


def _remedies():
    remedy, stock = _any(*(one["name"] for one in _REMEDIES)), _any("Slots", "Focus", "Physic")
    return [
        _do("use_remedy", remedy=remedy, healer=_any("Mira"), patient=_patient, maybe={"wait": _flag}),
        _do("use_remedy", remedy=remedy, patients=_several, maybe={"healer": _healer, "override": _flag}),
        _one_of(
            _do("change_stock", character=_healer, stock=stock, by=_any(-1, 2)),
            _do("hand_over", character=_any("Bram"), receiver=_patient, stock=_any("Physic"), count=_any(1)),
            _do("edit_remedy", name=remedy, retired=_flag),
            _do("remove_stock", character=_healer, stock=stock),
        ),
    ]


def _fights():
    order = st.lists(_any(*PEOPLE, "Wolves"), min_size=2, max_size=5, unique=True)
    blow = {"patient": _patient, "amount": _any(3, 45), "type": _any("fire", "slashing"), "nonlethal": _flag}
    return [
        _do("start_fight", "edit_fight", order=order),
        _do("next_turn", "next_turn", "next_turn", "end_fight"),
        _one_of(
            _do("damage", **blow),
            _do("edit_character", name=_patient, resistances=_any({"fire": 2}), heroic=_flag),
            _do("heroic_recovery", "retch", patient=_patient),
            _do("assist_recovery", healer=_healer, patient=_patient, type=_any("bleed", "fire")),
        ),
    ]


def _preparation(ailment):
    later = _one_of(_do("expose", group=_group, ailment=ailment), _do("damage", patient=_patient, amount=_any(2)))
    item = {"name": _any("Xandrel omen", "Xandrel storm"), "in": _any("1 round", "1 hour", "1 day")}
    repeats = {"every": _any("5 hours"), "times": _any(3)}
    cost = _any({"sup": 4}, {"Slots": 1})
    return [
        _one_of(
            _do("journey", days=_any(1, 3), maybe={"patch_up": _flag, "cost": cost}),
            _do("go_on", "end_journey"),
            _do("short_rest", characters=_any(["Bram"]), hit_dice=_any({"Bram": 2})),
        ),
        _one_of(
            _do("schedule", **item, command=later, maybe=repeats),
            _do("schedule", **item, note=_any("Xandrel comes")),
            _do("unschedule", name=item["name"]),
        ),
    ]


def _corrections(ailment):
    sheet = {"max_health": _any(1, 15, 50), "groups": _any([], ["Party"], list(GROUPS)), "level": _any(1, 9)}
    settings = _any(
        *({"advantage": way} for way in ("two_a_level", "highest_d6")),
        *({"round_length": 10}, {"net_hit": "tenth"}, {"transmission": "each"}, {"shared_sup": True}),
        *({"wound_penalties": "remind"}, {"long_rest_heals": 5}, {"staged_damage": "wound"}),
    )
    rare = _one_of(
        _do("change_settings", settings=settings),
        _do("remove_character", patient=_any("Quillon", "Villager 3", "Oda")),
        _do("clear_dead", maybe={"group": _group}),
        _do("edit_ailment", ailment=ailment, stages=_any([{"duration": "1 hour"}], [{"damage": "1"}])),
        _do("edit_ailment", ailment=ailment, interval=_any("1 hour"), max_intervals=_any(1, 3)),
    )
    return [
        _do("edit_character", name=_patient, maybe=sheet),
        _do("bench", patient=_patient, benched=_flag),
        _do("set_status", patient=_patient, status=_any("alive", "alive", "dying", "stable", "dead")),
        rare,
    ]
