"""Whether what was read is of the campaign's own game, and what to say if it isn't."""

from rules.refusal import invalid
from rules.rule_set import RuleSet

from .reading import Entry, Reading

THREE_SAVES = {
    "strength": "fortitude", "constitution": "fortitude", "dexterity": "reflex", "intelligence": "will",
    "wisdom": "will", "charisma": "will",
}  # fmt: skip
STAGED_IN_FIFTH = (
    "Stages are Pathfinder's way of writing an ailment, and this is a fifth-edition campaign. They run, with "
    "Fortitude, "
    "Reflex and Will as Constitution, Dexterity and Wisdom, but check each DC: Pathfinder's are higher."
)


def is_fifth(rules: RuleSet) -> bool:
    return rules.has("hit_dice")


def fifth(reading: Reading, rules: RuleSet) -> Reading:
    if reading.characters and not is_fifth(rules):
        raise _other_game(reading.characters[0], "D&D fifth-edition", rules)
    return reading


def pathfinder(reading: Reading, rules: RuleSet) -> Reading:
    """A creature's venom is of use in any game, though the creature is not."""
    if is_fifth(rules):
        if wanted := [entry for entry in reading.characters if not entry.extra]:
            raise _other_game(wanted[0], "Pathfinder", rules)
        reading.notes += [f"Left out: {entry.name}, a Pathfinder creature." for entry in reading.characters]
        reading.characters = []
    return reading


def remark_on_ailments(reading: Reading, rules: RuleSet) -> None:
    if is_fifth(rules):
        if staged := [entry for entry in reading.ailments if entry.form == "staged"]:
            for entry in (entry for entry in staged if "save" in entry.fields):
                entry.fields["save"] = rules.sheet.save_named(entry.fields["save"])
            reading.notes.append(STAGED_IN_FIFTH)
    elif simple := [entry for entry in reading.ailments if entry.form == "simple"]:
        for entry in simple:
            entry.fields["save"] = THREE_SAVES[entry.fields["save"]]
        reading.notes.append(
            f"This is D&D fifth-edition text, and the campaign uses the {rules.label} rules. "
            "Saves were read as Fortitude, Reflex or Will. Check each DC and condition."
        )


def _other_game(entry: Entry, game: str, rules: RuleSet) -> Exception:
    return invalid(
        f"{entry.name} is a {game} character, and this campaign uses the {rules.label} rules. "
        f"Import it into a {game} campaign, or add the character by hand."
    )
