"""Fitting what was read to the campaign's rule set, which may be of another game than the file."""

from rules.refusal import invalid
from rules.rule_set import RuleSet

from .leftovers import note
from .reading import Entry, Reading, label

GAME_NAMES = {"pf2e": "Pathfinder", "dnd5e": "D&D fifth-edition"}
RUNS_ON = {"staged": "stages", "pool": "Mortality dice", "simple": "a saving throw"}
THREE_SAVES = {
    "strength": "fortitude", "constitution": "fortitude", "dexterity": "reflex", "intelligence": "will",
    "wisdom": "will", "charisma": "will",
}  # fmt: skip
SAME_SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}
ON_EVERY_SHEET = ("health", "remedies", "stocks", "wards")
STAGED_IN_FIFTH = (
    "Stages are Pathfinder's way of writing an ailment, and this is a fifth-edition campaign. They run, with "
    "Fortitude, Reflex and Will as Constitution, Dexterity and Wisdom, but check each DC: Pathfinder's are higher."
)


def fit(reading: Reading, rules: RuleSet) -> Reading:
    _fit_characters(reading, rules)
    _leave_out_other_forms(reading, rules)
    _rename_saves(reading, rules)
    for creature in reading.creatures:
        _fit_creature(creature, rules)
    return reading


def _fit_characters(reading: Reading, rules: RuleSet) -> None:
    """A Pathfinder sheet fits any game but fifth edition, and a fifth-edition sheet no other."""
    is_fifth = rules.published_game == "dnd5e"
    fitting = []
    for entry in reading.characters:
        if not entry.game or (entry.game == "dnd5e") == is_fifth:
            fitting.append(entry)
        elif entry.fields.get("npc"):
            reading.notes.append(f"{entry.name} is a {GAME_NAMES[entry.game]} creature, so it can't be an NPC here.")
        else:
            game = GAME_NAMES[entry.game]
            raise invalid(
                f"{entry.name} is a {game} character, and this campaign uses the {rules.label} rules. "
                f"Import it into a {game} campaign, or add the character by hand."
            )
    reading.characters = fitting
    if not rules.published_game and any(entry.game == "pf2e" for entry in fitting):
        reading.notes.append("This is not a Pathfinder campaign, so Medicine proficiency was read as Ranks.")
    _leave_out_other_fields(reading, rules)


def _leave_out_other_fields(reading: Reading, rules: RuleSet) -> None:
    usable = {*rules.sheet, *rules.sheet.tracked, *ON_EVERY_SHEET}
    if rules.published_game == "pf2e":
        usable.add("conditions")  # Wounded, Drained and Doomed mean nothing elsewhere
    unused = set()
    for entry in reading.characters:
        unused |= entry.fields.keys() - usable
        entry.fields = {name: value for name, value in entry.fields.items() if name in usable}
        entry.asks = {name: why for name, why in entry.asks.items() if name in usable}
    if unused:
        names = ", ".join(map(label, sorted(unused)))
        reading.notes.append(f"Not in the {rules.label} rules, and left out: {names}.")


def _leave_out_other_forms(reading: Reading, rules: RuleSet) -> None:
    """An ailment that this rule set can't run is named. If there is nothing else, that is the refusal."""
    reasons = []
    fitting = []
    left_out = set()
    for entry in reading.ailments:
        if entry.form in rules.ailment_forms:
            fitting.append(entry)
            continue
        left_out.add(entry.name)
        if not entry.extra:
            reasons.append(f"{entry.name} runs on {RUNS_ON[entry.form]}, which the {rules.label} rules don't have.")
    reading.ailments = fitting
    for creature in reading.creatures:
        if creature.fields.get("venom") in left_out:
            del creature.fields["venom"]
    if reading.is_empty and reasons:
        raise invalid(" ".join(reasons[:10]))
    reading.notes += [f"Left out: {reason}" for reason in reasons]


def _rename_saves(reading: Reading, rules: RuleSet) -> None:
    """Each game has its own names for the saves, and its own idea of a hard DC."""
    is_fifth = rules.published_game == "dnd5e"
    foreign = [entry for entry in reading.ailments if entry.game and (entry.game == "dnd5e") != is_fifth]
    for entry in foreign:
        for part in (entry.fields, entry.fields.get("repeat") or {}):
            if part.get("save"):
                part["save"] = _own_save(part["save"], rules)
    if foreign and is_fifth:
        reading.notes.append(STAGED_IN_FIFTH)
    elif foreign:
        reading.notes.append(
            f"This is D&D fifth-edition text, and the campaign uses the {rules.label} rules. "
            "Saves were read as Fortitude, Reflex or Will. Check each DC and condition."
        )


def _own_save(save: str, rules: RuleSet) -> str:
    if save in rules.sheet.saves:
        return save
    return THREE_SAVES.get(save) or SAME_SAVES[save]


def _fit_creature(entry: Entry, rules: RuleSet) -> None:
    """Its saves go under this game's names. Fifth edition's resistances halve, and Pathfinder's have numbers."""
    fields = entry.fields
    if not entry.game:
        return
    three_saves = {save: fields.pop(save) for save in SAME_SAVES if save in fields}
    six_saves = fields.pop("saves", {})
    if rules.has("saves"):
        fields["saves"] = six_saves or {SAME_SAVES[save]: bonus for save, bonus in three_saves.items()}
    elif rules.has("fortitude"):
        fields |= three_saves
        fields |= {save: six_saves[ability] for save, ability in SAME_SAVES.items() if ability in six_saves}
    else:
        entry.notes.append(f"The {rules.label} rules have no saves, so set its pools yourself.")

    if (entry.game == "dnd5e") != (rules.published_game == "dnd5e"):
        entry.notes.append(f"These are the numbers of a {GAME_NAMES[entry.game]} creature. Check them for your game.")
        for name in ("resistances", "weaknesses"):
            note(entry, f"Its {name} work differently in that game, and were left out", fields.pop(name, ()))
