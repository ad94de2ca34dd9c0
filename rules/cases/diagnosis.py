"""What characters take a case to be, rightly or wrongly (K2, M2, J4)."""

from dataclasses import replace

from rules.cases import common, course_of
from rules.events import Diagnosed
from rules.game import Game
from rules.library import Ailment, number_of
from rules.past import history
from rules.state import Case, Character, Mistake
from rules.values.names import name_key


def learn_the_truth(
    game: Game, patient: Character, case: Case, healer: Character, told_by: Character | None = None
) -> None:
    """The healer diagnoses the case, or is told what it is. That replaces any mistake of theirs."""
    diagnosed = Diagnosed(patient.tag, game.case_tag(case), healer.tag)
    if told_by:
        diagnosed.told_by = told_by.tag
        case.told.append(healer.number)
    elif healer.number not in case.diagnosed_by:
        case.diagnosed_by.append(healer.number)
    common.drop_mistake(patient, case, healer.number)
    note_diagnosed(healer, case.ailment)
    game.tell(diagnosed)


def note_diagnosed(healer: Character, ailment: int) -> None:
    """They keep this after the case and its patient are gone, and can give the ailment's specific (M3)."""
    if ailment not in healer.diagnosed_ailments:
        healer.diagnosed_ailments.append(ailment)


def has_diagnosed(game: Game, healer: Character, ailment: int) -> bool:
    """Whether they have truly diagnosed this ailment in someone, or been told of it."""
    if ailment in healer.diagnosed_ailments:
        return True
    # A case may also be known through a group, or have been revealed to all.
    for patient in game.cast.at_hand.values():
        for case in history.bouts(patient):
            if case.ailment == ailment and case.known_to(healer.number):
                return True
    return False


def know_in_group(game: Game, healer: Character, ailment: int, group: str) -> None:
    """From now on the healer knows this ailment in each member of the group who has it, or catches it (J4)."""
    known = (ailment, name_key(group))
    if known not in healer.knows_in:
        healer.knows_in.append(known)
    game.recognisers = None
    for member in game.cast.group(group):
        case = member.case_of(ailment)
        if case:
            common.recognise(game, member, case)


def can_mislead(game: Game) -> bool:
    """Whether any ailment of the library can be mistaken for another, which makes every diagnosis a secret check."""
    # It is remembered, since advice asks for each healer and a library may hold thousands.
    if game.has_false_leads is None:
        game.has_false_leads = any(ailment.mistaken_for for ailment in game.library.ailments.values())
    return game.has_false_leads


def false_lead(game: Game, patient: Character, case: Case) -> int | None:
    """The ailment that a badly failed diagnosis takes this case for, if there is one."""
    ailment = game.ailment(case)
    if not ailment.mistaken_for or case.hidden or case.onset:
        return None
    number = number_of(game.library.ailments, ailment.mistaken_for)
    if number is None or game.library.ailments[number].form != ailment.form:
        return None
    # Nobody has one ailment twice, so two cases under one name would give the mistake away.
    for other in patient.cases:
        if other.ailment == number:
            return None
        if other is not case and any(mistake.ailment == number for mistake in other.mistakes):
            return None
    return number


def be_mistaken(
    game: Game, patient: Character, case: Case, healer: Character, false_ailment: int, told_by: Character | None = None
) -> None:
    """The healer takes the case for another ailment. The caller has made sure that they don't know better."""
    earlier = case.mistake_of(healer.number)
    if earlier:
        case.mistakes.remove(earlier)
    case.mistakes.append(Mistake(healer.number, false_ailment, told=told_by is not None))
    diagnosed = Diagnosed(patient.tag, game.case_tag(case), healer.tag)
    diagnosed.mistaken_for = game.library.ailments[false_ailment].name
    if told_by:
        diagnosed.told_by = told_by.tag
    game.tell(diagnosed)


def believed_ailment(game: Game, case: Case, healer: Character) -> Ailment:
    """The entry by which this healer treats the case: the false one if they are mistaken, and else the true one."""
    return game.library.ailments[case.believed_by(healer.number) or case.ailment]


def case_meant(patient: Character, healer: Character, ailment: int | None) -> Case | None:
    """The patient's case of this ailment, or else the one that the healer takes for it."""
    case = patient.case_of(ailment)
    if case or ailment is None:
        return case
    for case in patient.cases:
        if case.believed_by(healer.number) == ailment:
            return case
    return None


def as_believed(game: Game, patient: Character, case: Case, character: int) -> Case:
    """The case as one character has it. For someone mistaken, that is a copy made over into the false ailment."""
    believed = case.believed_by(character)
    if believed is None or believed == case.ailment:
        return case
    sharers = [mistake for mistake in case.mistakes if mistake.ailment == believed]
    imagined = replace(
        case,
        ailment=believed,
        diagnosed_by=[mistake.who for mistake in sharers if not mistake.told],
        told=[mistake.who for mistake in sharers if mistake.told],
        cure_hits=case.vain_hits,
        mistakes=[],
        vain_hits=0,
    )
    ailment = game.ailment(case)
    course_of(ailment).imagine(game, game.now_for(patient), imagined, ailment, game.library.ailments[believed])
    return imagined
