"""Who and what one player knows of (K1, K2). The projection and the player's journal ask nothing else.

A case is "known" when they have a name for it, even a wrong one (M2). Everything here then goes by that name, so
that nothing built from it can tell a mistake from the truth.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from patients.player.shown_towns import Shown
from rules.body import cooldowns, illness
from rules.body.modifiers import conditions_of
from rules.care.action import ACTIONS
from rules.cases import diagnosis
from rules.game import Game
from rules.library import Ailment
from rules.past import mentions
from rules.state import Case, Character, Cooldown, PastCase, Tag, Ward
from rules.underway import Place

# In place of a name that they may not read.
SOMEONE = "someone"
A_REMEDY = "a remedy"
AN_AILMENT = "an unknown ailment"


class Knowledge:
    def __init__(self, game: Game, me: Character, towns: Shown | None = None) -> None:
        self.game = game
        self.towns = towns or Shown()
        self.me = me
        seen = []
        for character in game.cast.at_hand.values():
            if character is me or character.shown or not character.npc:
                seen.append(character)
        seen.sort(key=lambda character: (character is not me, character.npc, character.number))
        self.people = {character.number: character for character in seen}

    # People.

    @property
    def company(self) -> list[Character]:
        """The others whom they can see and who are not on the bench, foes included."""
        return [person for person in self.people.values() if person is not self.me and not person.benched]

    @cached_property
    def party(self) -> list[Character]:
        return [person for person in self.people.values() if not person.npc]

    def name(self, number: int) -> str | None:
        """None for someone whom they can't see."""
        if number in self.people:
            return self.people[number].name
        return None

    def named(self, name: str) -> Character | None:
        for person in self.people.values():
            if person.name == name:
                return person
        return None

    def tag(self, then: Tag) -> Tag:
        """Under the present name: an NPC may have had a telling one before they were shown."""
        if then.number in self.people:
            return self.people[then.number].tag
        if then.number in self.towns.home_of:
            return Tag(then.number, f"{SOMEONE} from {self.towns.home_of[then.number]}")
        return Tag(then.number, SOMEONE)

    def name_in_the_order(self, place: Place) -> str | None:
        """None for a place that they may not see (K5).

        A bare name is the GM's word for what they fight, so it shows unless it names someone hidden.
        """
        if place.number is not None:
            return self.name(place.number)
        if place.foes:
            is_seen = any(number in self.people for number in place.foes)
        else:
            is_seen = not self._names_someone_unseen(place.name)
        if is_seen:
            return place.name
        return None

    def _names_someone_unseen(self, text: str) -> bool:
        words = set(mentions.words_of(text))
        for character in self.game.cast.at_hand.values():
            if character.number in self.people or character.crowd:
                continue
            if words & mentions.telling_words(character.name):
                return True
        return False

    # Cases.

    def belief(self, case: Case | PastCase) -> int | None:
        """The ailment that they take this case for, or None if they have no name for it."""
        return case.believed_by(self.me.number)

    def knows(self, case: Case | PastCase) -> bool:
        return self.belief(case) is not None

    def known_cases(self, patient: Character) -> list[Case]:
        """Each as they take it to be: a mistaken one has the false ailment, and the timers that it would have."""
        return [self._as_believed(patient, case) for case in patient.cases if self.knows(case)]

    def _as_believed(self, patient: Character, case: Case) -> Case:
        return diagnosis.as_believed(self.game, patient, case, self.me.number)

    def noticed_cases(self, patient: Character) -> list[Case]:
        """The true cases whose symptoms they can see, known or not."""
        return [case for case in patient.cases if self.knows(case) or not (case.hidden or case.onset)]

    def unshared(self, patient: Character) -> list[str]:
        """The names of the cases that they know, and for which someone in the party has no name.

        Which name another has is left out of it: whether telling them changed that would give a mistake away.
        """
        names = []
        for case in patient.cases:
            believed = self.belief(case)
            if believed is None:
                continue
            if any(case.believed_by(hero.number) is None for hero in self.party):
                names.append(self.game.library.ailments[believed].name)
        return names

    @cached_property
    def case_names(self) -> dict[int, str]:
        """What they call each case that they know, running or past, by the case's number."""
        names = {}
        ailments = self.game.library.ailments
        for person in self.people.values():
            for case in history_of(person):
                believed = self.belief(case)
                if believed in ailments:
                    names[case.number] = ailments[believed].name
        return names

    def follows_the_course(self, case_number: int | None) -> bool:
        """Whether they are told a case's rolls and stages as they come.

        Those come at the true ailment's times, so nobody is told them where a diagnosis could be wrong.
        """
        if case_number not in self.case_names or self.could_be_misled:
            return False
        return case_number not in self._mistaken_cases

    @cached_property
    def could_be_misled(self) -> bool:
        return diagnosis.can_mislead(self.game)

    @cached_property
    def _mistaken_cases(self) -> set[int]:
        """A mistake outlasts the library's entry that led to it."""
        numbers = set()
        for person in self.people.values():
            for case in history_of(person):
                if self.belief(case) not in (None, case.ailment):
                    numbers.add(case.number)
        return numbers

    @cached_property
    def hidden_case_numbers(self) -> set[int]:
        """Of the cases in their journal, those that the GM hides from them."""
        return {case.number for case in history_of(self.me) if case.hidden and not self.knows(case)}

    def knows_the_split(self, patient: Character) -> bool:
        """Whether they may tell wound damage from ailment damage. An unknown case counts once it has left a sign."""
        causes = {harm.cause for harm in patient.harms}
        knows_a_case = False
        for case in patient.cases:
            if self.knows(case):
                knows_a_case = True
                continue
            shows = not case.hidden and illness.symptoms(self.game, case)
            if shows or self.game.ailment(case).name in causes:
                return False
        return knows_a_case

    def gives_a_case_away(self, power: int | None, patient: Character) -> bool:
        """Whether this power is for ailment damage, and the only ailments that the patient has had are hidden."""
        entry = self.game.library.powers.get(power or 0)
        if not entry or entry.treats != "ailment_damage":
            return False
        history = history_of(patient)
        return bool(history) and all(case.hidden and not self.knows(case) for case in history)

    # Names in the library.

    @cached_property
    def ailment_names(self) -> set[str]:
        """Those that they have recalled, or have taken a case for."""
        ailments = self.game.library.ailments
        recalled = {ailments[number].name for number in self.me.known_entries if number in ailments}
        return recalled | set(self.case_names.values())

    @cached_property
    def ailment_names_with_towns(self) -> set[str]:
        """With those that they have taken a case for in a shown town. This loads its people, so only dialogs ask."""
        ailments = self.game.library.ailments
        names = set(self.ailment_names)
        for town in self.game.underway.shown_groups:
            for member in self.game.cast.group(town):
                believed = set(map(self.belief, history_of(member)))
                names.update(ailments[number].name for number in believed if number in ailments)
        return names

    def ward_as_told(self, ward: Ward) -> Ward:
        """What gave it is named only in the line of its use."""
        return replace(ward, source="", ailments=ailments_as_told(ward.ailments, self.ailment_names))

    def may_read(self, remedy: str) -> bool:
        """Whether they may read a remedy's name: not if it is called after an unknown ailment or someone unseen."""
        if any(self.game.remedy(held.remedy).name == remedy for held in self.me.remedies):
            return True
        if self._telling_words.intersection(mentions.words_of(remedy)):
            return False
        return not self._names_someone_unseen(remedy)

    @cached_property
    def _telling_words(self) -> set[str]:
        """The first of each unknown ailment's name. Later ones, such as "Fever" and "Poison", are in many."""
        words = set()
        for ailment in self.game.library.ailments.values():
            if ailment.name not in self.ailment_names:
                words.update(mentions.words_of(ailment.name.removeprefix("The "))[:1])
        return words

    # Conditions.

    def conditions(self) -> dict[str, int]:
        """Their own, less those that only a hidden case accounts for."""
        found = conditions_of(self.game, self.me, self.noticed_cases(self.me))
        return {name: value for name, value in found.items() if name not in self.hidden_conditions}

    @cached_property
    def hidden_conditions(self) -> set[str]:
        """Those that outlast a stage (S7) keep no source, so any that a hidden case can give is put down to it."""
        noticed = self.noticed_cases(self.me)
        hidden = [case for case in self.me.cases if case not in noticed and not case.onset]
        return self._lingering(hidden) - self._lingering(noticed)

    def conditions_from_the_gm(self, foe: Character) -> dict[str, int]:
        """All that players see of a foe's conditions (E8)."""
        given = {effect.condition for effect in foe.effects if effect.kind == "condition"}
        from_a_case = self._lingering(history_of(foe)) - given
        found = conditions_of(self.game, foe, [])
        return {name: value for name, value in found.items() if name not in from_a_case}

    def _lingering(self, cases: Iterable[Case | PastCase]) -> set[str]:
        names: set[str] = set()
        for case in cases:
            ailment: Ailment | None = self.game.library.ailments.get(case.ailment)
            if ailment:
                names.update(name for name in ailment.lingering_conditions if illness.lingers(self.game, name))
        return names

    # Cooldowns.

    def cooldowns(self, patient: Character) -> list[Cooldown]:
        """Their own; and on others, that of Treat Wounds and those that they began."""
        seen = []
        for held in cooldowns.running(self.game, patient):
            is_theirs = self.me.number in (patient.number, held.healer)
            if not (is_theirs or cooldowns.is_public(self.game, held)) or not self._may_see_lock(patient, held):
                continue
            if held.case is not None and self.could_be_misled:
                # A mistaken healer's lock is timed in another way than a right one's, which must not show.
                held = replace(held, lifted_by="save")
            seen.append(held)
        return seen

    def _may_see_lock(self, patient: Character, held: Cooldown) -> bool:
        if held.case is None:
            return not self.gives_a_case_away(held.power, patient)
        action = ACTIONS.get(held.action)
        if held.case in self.case_names:
            # Only a diagnosis that failed leaves a lock.
            return not (action and action.diagnoses and self.could_be_misled)
        # A lock on an unknown case tells its kind (K2), so only a healer who treated it blind sees theirs.
        if held.healer != self.me.number or not action:
            return False
        if action.on_a_phone != "blind" or action.by_the_interval:
            return False
        return any(case.number == held.case for case in self.noticed_cases(patient))


def ailments_as_told(names: Iterable[str], known_names: set[str]) -> list[str]:
    """The ailments that a remedy or a ward names, with one phrase for all that the player doesn't know (K2)."""
    told = []
    for name in names:
        if name not in known_names:
            name = AN_AILMENT
        if name not in told:
            told.append(name)
    return told


def history_of(patient: Character) -> list[Case | PastCase]:
    return [*patient.cases, *patient.past_cases]
