"""Finding an ailment's clues, and keeping them (M1)."""

from rules.dice.source import Roll
from rules.events import ClueLearned
from rules.game import Game
from rules.library.clues import total_to_reach
from rules.state import Character, KnownClue
from rules.time.durations import DAY


def use_the_days_roll(game: Game, seeker: Character, ailment: int) -> bool:
    """Says whether this is their first roll about the ailment in 24 hours, which alone can find clues."""
    if not game.library.ailments[ailment].clues or not may_seek(game, seeker, ailment):
        return False
    seeker.sought_clues_at[ailment] = game.time
    return True


def may_seek(game: Game, seeker: Character, ailment: int) -> bool:
    last = seeker.sought_clues_at.get(ailment)
    return last is None or game.time >= last + DAY


def seek(game: Game, seeker: Character, ailment: int, roll: Roll, patient: Character | None = None) -> bool:
    """Tells a character each clue that their diagnosis or Lore check reaches. Says whether any was new to them."""
    if not use_the_days_roll(game, seeker, ailment):
        return False
    found_any = False
    for clue in game.library.ailments[ailment].clues:
        if not reaches(roll, clue.depth):
            continue
        found = KnownClue(clue.text, ailment, game.stamp)
        if patient:
            found.patient = patient.number
            found.group = _home_of(patient)
        if learn(game, seeker, found):
            found_any = True
    return found_any


def reaches(roll: Roll, depth: int) -> bool:
    if roll.kind == "pool":
        return roll.total >= depth
    return roll.total >= total_to_reach(depth)


def has(character: Character, text: str) -> bool:
    """A clue is its words: were two ailments' clues told apart, the second telling would show that there are two."""
    return any(known.text == text for known in character.known_clues)


def has_from_a_body(character: Character, body: Character, text: str) -> bool:
    """Whether one of their findings holds this clue of a body's (J3)."""
    for finding in character.findings:
        if finding.body and finding.body.who.number == body.number and text in finding.body.clues:
            return True
    return False


def learn(game: Game, character: Character, clue: KnownClue, told_by: Character | None = None) -> bool:
    """Says whether it was new to them."""
    if has(character, clue.text):
        return False
    character.known_clues.append(clue)
    learned = ClueLearned(character.tag, game.library.ailments[clue.ailment].name, clue.text)
    if told_by:
        learned.told_by = told_by.tag
    game.tell(learned)
    return True


def _home_of(patient: Character) -> str:
    if patient.crowd:
        return patient.crowd
    if patient.groups:
        return patient.groups[0]
    return ""
