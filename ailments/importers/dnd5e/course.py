"""A poison's or a disease's text, read sentence by sentence.

An effect is run only where it is sure whose it is and what brings it on. Whatever words remain in a sentence make
it left over, and the GM is reminded of it.
"""

import re
from typing import Literal

from ..leftovers import TAKEN
from ..text import WORD
from . import phrases, values
from .harm import Harm
from .sentences import Sentence

# The save that "On a failed save" refers to: the exposure's, the repeated one, or one that isn't run.
Save = Literal["first", "repeat", "other"]
# What the last sentence was about, which the next may go on with. "unread" is something that isn't run.
Subject = Literal["failure", "failure by 5", "success", "unread", "unread failure by 5"]


class Course:
    def __init__(self, sentences: list[Sentence]) -> None:
        self.harm = Harm()
        self.lead_in = ""  # what the exposure's sentence says before the save: a weapon's damage, and who must save
        self.area = ""  # whom a save of 2024 catches: "each creature in a 30-foot Cone"
        self._sentences = sentences
        self._save: Save = "other"
        self._subject: Subject = "failure"
        self._repeats_from: Sentence | None = None

        exposure = _exposure(sentences)
        self.begins = sentences.index(exposure)
        self.is_caught = bool(phrases.INFECTS.search(exposure.text))
        for place, sentence in enumerate(sentences):
            self.harm.take_onset_and_symptoms(sentence)
            if sentence is exposure:
                self._read_halving(sentence, sentences[:place])
                self._read_exposure(sentence)
                self._read_recurrence(sentences[:place])
            elif place > self.begins:
                self._read(sentence)
            elif self.is_caught and not phrases.ATTACK.search(sentence.text):
                self._read(sentence)  # a disease may tell its course before it tells how it is caught
        self.harm.take_damage_each_turn()
        self._settle_ending()

    def _read_exposure(self, sentence: Sentence) -> None:
        save = phrases.SAVE.search(sentence.text)
        assert save
        self.harm.fields["save"] = values.ability(save) or "constitution"
        if values.dc(save) is not None:
            self.harm.fields["dc"] = values.dc(save)
        self._save, self._subject = "first", "failure"

        before = sentence.cut_before(self._start_of_effect(sentence, save))
        self.lead_in = phrases.MUST_MAKE.sub("", before)
        delay = phrases.DELAY.fullmatch(self.lead_in)
        if delay and "onset" not in self.harm.fields:
            self.harm.fields["onset"] = values.length(delay)
            self.lead_in = ""
        sentence.take(phrases.SAVE)
        if ":" in save[0] and not phrases.OR_ELSE.search(sentence.rest):
            self.area = sentence.text[len(save[0]) :].strip(", ")
            sentence.rest = ""
        else:
            self._read_failure(sentence)

    def _read_halving(self, exposure: Sentence, before: list[Sentence]) -> None:
        """The save's sentence only halves the damage with which the one before it ends."""
        without_the_save = phrases.SAVE.sub(TAKEN, exposure.text)
        if not before or not phrases.SUCCESS_HALVES.match(without_the_save):
            return
        last_clause = Sentence(phrases.AFTER_THE_WEAPON.split(before[-1].text)[-1])
        self._read_failure(last_clause)
        if "damage" in self.harm.effect:
            self.harm.effect["half_on_success"] = True
            exposure.rest = TAKEN * len(exposure.text)

    def _start_of_effect(self, sentence: Sentence, save: re.Match[str]) -> int:
        """Usually the effect follows the save. It may come first: "3d6 poison damage, halved by a successful DC…"."""
        before = sentence.text[: save.start()]
        link = phrases.UNLESS_IT_SAVES.search(before) or phrases.HALVED_BY.search(before)
        remark = before.endswith("(") and phrases.HALVES_OR_NEGATES.match(sentence.text, save.end())
        if link:
            sentence.blank(link)
            is_halved = link.re is phrases.HALVED_BY
        elif remark:
            sentence.blank(remark)
            is_halved = bool(remark["half"])
        else:
            return save.start()
        if is_halved:
            self.harm.effect["half_on_success"] = True
        breaks = [found.end() for found in phrases.AFTER_THE_WEAPON.finditer(before)]
        hits = [found.end() for found in phrases.ATTACK.finditer(before)]
        if hits:
            return max(breaks + hits)
        return 0

    def _read_recurrence(self, before: list[Sentence]) -> None:
        """A hit gives a condition, and the only save is one that comes with each long rest."""
        if len(before) < 2:
            return
        hit, trigger = before[-2:]
        if phrases.FOLLOWS.search(trigger.text) and phrases.EACH_DAY.search(trigger.text):
            self.harm.repeat = {"every": "1 day", "successes": None}
            self._save = "repeat"
            self.harm.conditions |= values.take_conditions(hit)

    def _read(self, sentence: Sentence) -> None:
        repeats = bool(phrases.REPEATS.search(sentence.rest))
        if sentence.opens_paragraph and self.is_caught and not (repeats and self._save == "other"):
            self._subject = "failure"
        if self._is_a_standing_rule(sentence):
            return
        is_run = self._save != "other" and not self._subject.startswith("unread")
        lasts = is_run and sentence.take(phrases.EFFECT_LASTS)
        if lasts:
            self.harm.stated_length = values.length(lasts)
        if self._read_outcome(sentence):
            return
        save = phrases.SAVE.search(sentence.rest)
        if save:
            self._read_another_save(sentence, save)
        elif self._save == "repeat" and self.harm.take_ending(sentence):
            return
        elif repeats and (is_run or (self._save == "first" and self.harm.conditions)):
            self._read_failure(sentence, is_further=True)
        else:
            self._read_further(sentence)

    def _is_a_standing_rule(self, sentence: Sentence) -> bool:
        """One that stands by itself, whatever the sentence before it was about."""
        harm = self.harm
        if harm.fields.get("drains") and sentence.take(phrases.DRAIN_RULES):
            return True
        if harm.repeat.get("lifts_exhaustion") and sentence.take(phrases.ENDS_WITH_EXHAUSTION):
            return True
        if "damage" in harm.effect and phrases.STABLE_AT_ZERO.search(sentence.text):
            # What else happens at 0 Hit Points is for the reminder, so the sentence stays left over.
            harm.effect["nonlethal"] = True
            self._subject = "unread"
            return True
        return False

    def _read_outcome(self, sentence: Sentence) -> bool:
        """A sentence that opens by saying which result it is about."""
        if sentence.take_opening(phrases.FAILS_BY_5):
            self._read_worse_failure(sentence)
        elif sentence.take_opening(phrases.FAILS_AGAIN):
            self._read_repeated_failure(sentence)
        elif sentence.take_opening(phrases.FAILS):
            self._turn_to("failure")
            if self._save == "first":
                self._read_failure(sentence)
            else:
                self._read_repeated_failure(sentence)
        elif sentence.take_opening(phrases.SUCCEEDS):
            self._read_success(sentence)
            self._turn_to("success")
        elif phrases.OTHER_LABEL.match(sentence.rest):
            self._subject = "unread"
            sentence.has_more = True
        else:
            return False
        return True

    def _turn_to(self, subject: Subject) -> None:
        """No result of a save that isn't run can be run."""
        if self._save == "other":
            self._subject = "unread"
        else:
            self._subject = subject

    def _read_further(self, sentence: Sentence) -> None:
        """More of what a failure does, if it speaks of someone who has the ailment."""
        spoken_of = values.conditions_spoken_of(sentence)
        if self._subject == "unread failure by 5" and spoken_of:
            return
        if self._subject == "failure by 5":
            if spoken_of:
                self._read_worse_failure(sentence)
            else:
                self.harm.take_waking(sentence)
        elif spoken_of:
            if spoken_of[0] in self.harm.conditions:
                self._read_failure(sentence, is_further=True)
        elif self._subject == "failure":
            self._read_failure(sentence, is_further=True)

    def _read_failure(self, sentence: Sentence, is_further: bool = False) -> None:
        """A further sentence doesn't say that it is about a failure, so it must be seen to be about any patient."""
        harm = self.harm
        tied_to = values.conditions_spoken_of(sentence)
        if sentence.take(phrases.KEEPS_EXHAUSTION):
            harm.fields["keeps_exhaustion"] = True
        sentence.take_all(phrases.WHILE)
        sentence.take_all(phrases.UNTIL_IT_ENDS)
        self._read_repeats(sentence)
        if self._save == "first" and sentence.take(phrases.HALF):
            harm.effect["half_on_success"] = True
            sentence.take(phrases.ON_A_SUCCESS)
        sentence.take(phrases.ON_A_FAILURE)
        sentence.stop_at_a_success()
        harm.take_waking(sentence)
        self._stop_at_a_proviso(sentence)
        harm.take_healing_block(sentence)
        if is_further and not sentence.is_about_any_patient:
            sentence.pass_over(0)
        sentence.stop_at_an_unread_lead()
        harm.take_failure(sentence, tied_to)

    def _read_worse_failure(self, sentence: Sentence) -> None:
        sentence.take_all(phrases.WHILE)
        sentence.take_all(phrases.UNTIL_IT_ENDS)
        self.harm.take_waking(sentence)
        self._stop_at_a_proviso(sentence)
        sentence.stop_at_an_unread_lead()
        if self._save == "first" and self.harm.take_worse_failure(sentence):
            self._subject = "failure by 5"
        else:
            self._subject = "unread failure by 5"
            sentence.has_more = True

    def _stop_at_a_proviso(self, sentence: Sentence) -> None:
        choice = phrases.ONE_OF_A_LIST.search(sentence.rest)
        if choice:
            sentence.pass_over(choice.start())
        if sentence.stop_at_a_proviso() or choice:
            self._subject = "unread"

    def _read_another_save(self, sentence: Sentence, save: re.Match[str]) -> None:
        """It is the repeated save if it comes at a spacing. Any other is left to the GM, with its results."""
        every = None if self.harm.repeat else values.take_spacing(sentence)
        if not every:
            self._save, self._subject = "other", "unread"
            sentence.has_more = True
            return
        sentence.take(phrases.SAVE)
        self._begin_repeats(sentence, every)
        self._repeats_from = sentence
        for name, value in (("dc", values.dc(save)), ("save", values.ability(save))):
            if value:
                self.harm.repeat[name] = value

    def _read_repeats(self, sentence: Sentence) -> None:
        """What follows "repeats the save" is about that save, so it is read apart."""
        if not self.harm.repeat and sentence.take(phrases.SAVE_ENDS):
            self.harm.repeat = {"every": "1 round", "successes": 1}
        repeats = sentence.take(phrases.REPEATS)
        if not repeats:
            return
        tail = Sentence(sentence.rest[repeats.end() :])
        sentence.rest = sentence.rest[: repeats.end()]
        every = None if self.harm.repeat else values.take_spacing(tail) or values.take_spacing(sentence)
        if every:
            self._begin_repeats(tail, every)
            self._repeats_from = sentence
        sentence.has_more |= tail.is_left_over or not every

    def _begin_repeats(self, sentence: Sentence, every: str) -> None:
        self.harm.repeat = {"every": every, "successes": None}
        self._save, self._subject = "repeat", "failure"
        self.harm.take_ending(sentence)
        sentence.take(phrases.ON_A_FAILURE)
        self._read_repeated_failure(sentence)

    def _read_repeated_failure(self, sentence: Sentence) -> None:
        if self._save != "repeat":
            sentence.has_more = True
            return
        sentence.take_all(phrases.WHILE)
        self._stop_at_a_proviso(sentence)
        sentence.stop_at_an_unread_lead()
        self.harm.take_repeated_failure(sentence)

    def _read_success(self, sentence: Sentence) -> None:
        harm = self.harm
        if self._save == "other":
            sentence.has_more = True
            return
        sentence.take(phrases.SPARED)
        if self._save == "first":
            immune = sentence.take(phrases.IMMUNE)
            if immune:
                harm.fields["immune_for"] = values.length(immune)
            if "damage" in harm.effect and sentence.take(phrases.HALF):
                harm.effect["half_on_success"] = True
        elif self._ends_with_exhaustion() and sentence.take(phrases.EASES_EXHAUSTION):
            harm.repeat["lifts_exhaustion"] = True
        elif harm.ends_the_case(sentence) and not phrases.PROVISO.search(sentence.rest):
            sentence.take(phrases.ENDS)
            harm.repeat["successes"] = harm.repeat["successes"] or 1

    def _ends_with_exhaustion(self) -> bool:
        return any(phrases.ENDS_WITH_EXHAUSTION.search(sentence.text) for sentence in self._sentences)

    def _settle_ending(self) -> None:
        """A repeat that does nothing else is there to end the case, unless something unread may say otherwise."""
        repeat = self.harm.repeat
        if not self._repeats_from or repeat.keys() & {"damage", "exhaustion", "lifts_exhaustion"}:
            return
        from_there = self._sentences[self._sentences.index(self._repeats_from) :]
        if not any(sentence.is_left_over for sentence in from_there):
            repeat["successes"] = repeat["successes"] or 1


def calls_for_a_save(text: str) -> bool:
    """As against speaking of saves, as in "has Advantage on Wisdom saving throws"."""
    for save in phrases.SAVE.finditer(text):
        if values.dc(save) is not None or not WORD.findall(save[0])[-1].lower().endswith("s"):
            return True
    return False


def _exposure(sentences: list[Sentence]) -> Sentence:
    """The sentence with the save that infects, or else with the first save."""
    with_saves = [sentence for sentence in sentences if calls_for_a_save(sentence.text)]
    for sentence in with_saves:
        if phrases.INFECTS.search(sentence.text):
            return sentence
    return with_saves[0]
