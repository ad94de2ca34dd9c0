"""Who and what one player knows of (K1, K2). The projection and the player's journal ask nothing else."""

from functools import cached_property

from rules.body import illness
from rules.body.cooldowns import is_public, running
from rules.body.modifiers import conditions_of
from rules.care.action import ACTIONS
from rules.game import Game
from rules.library import StagedAilment
from rules.past import mentions
from rules.state import Case, Character, Cooldown, PastCase
from rules.underway import Place

A_REMEDY = "a remedy"  # in place of a name that they may not read


class Knowledge:
    def __init__(self, game: Game, me: Character) -> None:
        self.game, self.me = game, me
        seen = (one for one in game.cast.at_hand.values() if one is me or one.shown or not one.npc)
        self.people = {one.number: one for one in sorted(seen, key=lambda one: (one is not me, one.npc, one.number))}

    @property
    def company(self) -> list[Character]:
        """The others who are in play."""
        return [one for one in self.people.values() if one is not self.me and not one.benched]

    def name(self, number: int) -> str | None:
        return self.people[number].name if number in self.people else None

    def named(self, name: str) -> Character | None:
        return next((one for one in self.people.values() if one.name == name), None)

    def in_the_order(self, place: Place) -> str | None:
        """K5. A bare name is the GM's word for what they fight, unless it names someone whom they can't see."""
        if place.number is not None:
            return self.name(place.number)
        return None if self._names_someone_unseen(place.name) else place.name

    def may_read(self, remedy: str) -> bool:
        """Not the name of one that is called after an ailment that they don't know, or after someone unseen."""
        if any(self.game.remedy(held.remedy).name == remedy for held in self.me.remedies):
            return True
        if self._telling_words.intersection(mentions.words_of(remedy)):
            return False
        return not self._names_someone_unseen(remedy)

    def _names_someone_unseen(self, text: str) -> bool:
        words = set(mentions.words_of(text))
        return any(words & mentions.telling_words(npc.name) for npc in self.unseen if not npc.crowd)

    @property
    def unseen(self) -> list[Character]:
        return [one for one in self.game.cast.at_hand.values() if one.number not in self.people]

    def knows(self, case: Case | PastCase) -> bool:
        return case.known_to(self.me.number)

    def known_cases(self, patient: Character) -> list[Case]:
        return [case for case in patient.cases if self.knows(case)]

    def unshared(self, patient: Character) -> list[str]:
        """The names of the cases that they know and someone in the party doesn't."""
        return [
            self.game.ailment(case).name
            for case in self.known_cases(patient)
            if not all(case.known_to(one.number) for one in self.people.values() if not one.npc)
        ]

    def noticed_cases(self, patient: Character) -> list[Case]:
        """Those whose symptoms show, known or not."""
        return [case for case in patient.cases if self.knows(case) or not (case.hidden or case.onset)]

    def knows_the_split(self, patient: Character) -> bool:
        """Whether they may tell wound damage from ailment damage. An unknown case counts once it has left a sign."""
        causes, game = {harm.cause for harm in patient.harms}, self.game
        return bool(self.known_cases(patient)) and not any(
            game.ailment(case).name in causes or (not case.hidden and illness.symptoms(game, case))
            for case in patient.cases
            if not self.knows(case)
        )

    def cooldowns(self, patient: Character) -> list[Cooldown]:
        """Their own; and on others, that of Treat Wounds and those that they began.

        A lock on an unknown case tells its kind (K2), so only the healer who began it sees it.
        """
        noticed = {case.number for case in self.noticed_cases(patient)}
        return [
            held
            for held in running(self.game, patient)
            if is_public(self.game, held) or self.me.number in (patient.number, held.healer)
            if held.case is None
            or held.case in self.case_numbers
            or (held.healer == self.me.number and _was_tried_blind(held) and held.case in noticed)
        ]

    def conditions(self) -> dict[str, int]:
        found = conditions_of(self.game, self.me, self.noticed_cases(self.me))
        return {name: value for name, value in found.items() if name not in self.hidden_conditions}

    @cached_property
    def ailment_names(self) -> set[str]:
        """Those that they have recalled, or know a case of."""
        met = (case.ailment for one in self.people.values() for case in _history(one) if self.knows(case))
        ailments = self.game.library.ailments
        return {ailments[number].name for number in (*self.me.known_entries, *met) if number in ailments}

    @cached_property
    def hidden_conditions(self) -> set[str]:
        """Those that outlast a stage (S7) keep no source, so any that a hidden case can give is put down to it."""
        noticed = self.noticed_cases(self.me)
        hidden = [case for case in self.me.cases if case not in noticed and not case.onset]
        return {name for name in self._given_by(hidden) - self._given_by(noticed) if illness.lingers(self.game, name)}

    @cached_property
    def case_numbers(self) -> set[int]:
        """The cases, running or past, that they know."""
        every = (case for one in self.people.values() for case in _history(one))
        return {case.number for case in every if self.knows(case)}

    @cached_property
    def hidden_case_numbers(self) -> set[int]:
        return {case.number for case in _history(self.me) if case.hidden and not self.knows(case)}

    @cached_property
    def _telling_words(self) -> set[str]:
        """The first of each unknown ailment's name. Later ones, such as "Fever" and "Poison", are in many."""
        return {
            word
            for one in self.game.library.ailments.values()
            if one.name not in self.ailment_names
            for word in mentions.words_of(one.name)[:1]
        }

    def _given_by(self, givers: list[Case]) -> set[str]:
        staged = (ailment for case in givers if isinstance(ailment := self.game.ailment(case), StagedAilment))
        return {name for ailment in staged for stage in ailment.stages for name in stage.conditions}


def _history(patient: Character) -> list[Case | PastCase]:
    return [*patient.cases, *patient.past_cases]


def _was_tried_blind(held: Cooldown) -> bool:
    """A healer knows of such a lock. Any other on an unknown case would tell that there is one."""
    action = ACTIONS.get(held.action)
    return action is not None and action.on_a_phone == "blind" and not action.by_the_interval
