"""What a poison or a disease does, read sentence by sentence into the simple form of an ailment."""

import re
from typing import Any, Literal

from .. import vocabulary
from . import phrases, values
from .sentences import Sentence

# The save that "On a failed save" refers to: the exposure's, the repeated one, or one that isn't run.
Save = Literal["first", "repeat", "other"]
# What the last sentence was about, which the next may go on with. "unread" is something that isn't run.
Subject = Literal["failure", "failure by 5", "success", "unread"]


class Course:
    def __init__(self, sentences: list[Sentence]) -> None:
        self.fields: dict[str, Any] = {}
        self.effect: dict[str, Any] = {}
        self.repeat: dict[str, Any] = {}
        self._each_turn: Sentence | None = None  # has damage that comes every turn, whatever the save
        self._subject: Subject = "failure"
        self.lead_in = ""  # what the exposure's sentence says before the save: a weapon's damage, and who must save
        saves = [(sentence, save) for sentence in sentences if (save := phrases.SAVE.search(sentence.text))]
        first, save = next((pair for pair in saves if phrases.INFECTS.search(pair[0].text)), saves[0])
        self.begins = sentences.index(first)
        self.is_caught = bool(phrases.INFECTS.search(first.text))
        self._save: Save = "other"
        for place, sentence in enumerate(sentences):
            self._read_onset_and_symptoms(sentence)
            if sentence is first:
                self._read_exposure(sentence, save)
                self._read_recurrence(sentences[:place])
            elif place > self.begins or (self.is_caught and not phrases.ATTACK.search(sentence.text)):
                self._read(sentence)
        self._read_damage_each_turn()
        if self.repeat and not self.repeat.keys() & {"damage", "exhaustion"}:
            self.repeat["successes"] = self.repeat["successes"] or 1  # there is no other reason to repeat it

    def _read_exposure(self, sentence: Sentence, save: re.Match[str]) -> None:
        self.lead_in = phrases.MUST_MAKE.sub("", sentence.cut_before(save.start()))
        sentence.take(phrases.SAVE)
        self.fields |= values.save_and_dc(save[0])
        self._save, self._subject = "first", "failure"
        if ":" in save[0] and not re.search(r"\bor (?:be|take|ha)", sentence.rest):
            sentence.pass_over(0)  # "Constitution Saving Throw: DC 12, each creature in a Cone."
        else:
            self._read_failure(sentence)

    def _read_recurrence(self, before: list[Sentence]) -> None:
        """A hit gives a condition, and the only save is one that comes with each long rest."""
        if len(before) < 2 or not (
            phrases.FOLLOWS.search(before[-1].text) and phrases.EACH_DAY.search(before[-1].text)
        ):
            return
        self.repeat, self._save = {"every": "1 day", "successes": None}, "repeat"
        if conditions := values.conditions_given(before[-2]):
            self.effect["conditions"] = dict.fromkeys(conditions, 1)

    def _read(self, sentence: Sentence) -> None:
        repeats_another = self._save == "other" and phrases.REPEATS.search(sentence.rest)
        if sentence.opens_paragraph and self.is_caught and not repeats_another:
            self._subject = "failure"
        if self.fields.get("drains") and sentence.take(phrases.DRAIN_RULES):
            return
        is_run = self._save != "other" and self._subject != "unread"
        if is_run and (lasts := sentence.take(phrases.EFFECT_LASTS)):
            self._lasts(values.length(lasts))
        if self._read_outcome(sentence):
            return
        if save := phrases.SAVE.search(sentence.rest):
            self._read_another_save(sentence, save)
        elif self._save == "repeat" and self._read_ending(sentence):
            return
        elif phrases.REPEATS.search(sentence.rest) and (
            is_run or (self._save == "first" and "conditions" in self.effect)
        ):
            self._read_failure(sentence)
        else:
            self._read_further(sentence)

    def _read_outcome(self, sentence: Sentence) -> bool:
        """A sentence that opens by saying which result it is about."""
        if sentence.take_opening(phrases.FAILS_BY_5):
            self._read_worse_failure(sentence)
        elif sentence.take_opening(phrases.FAILS_AGAIN):
            self._read_repeated_failure(sentence)
        elif sentence.take_opening(phrases.FAILS):
            self._subject = "unread" if self._save == "other" else "failure"
            if self._save == "first":
                self._read_failure(sentence)
            else:
                self._read_repeated_failure(sentence)
        elif sentence.take_opening(phrases.SUCCEEDS):
            self._read_success(sentence)
            self._subject = "unread" if self._save == "other" else "success"
        elif phrases.OTHER_LABEL.match(sentence.rest):
            self._subject, sentence.has_more = "unread", True
        else:
            return False
        return True

    def _read_worse_failure(self, sentence: Sentence) -> None:
        sentence.take_all(phrases.WHILE)
        self._stop_at_a_proviso(sentence)
        self._subject = "unread" if self._save == "other" else "failure by 5"
        conditions = [
            name for name in values.conditions_given(sentence) if name not in self.effect.get("conditions", ())
        ]
        if self._subject == "failure by 5" and conditions:
            self.effect.setdefault("conditions_if_failed_by_5", {}).update(dict.fromkeys(conditions, 1))
        else:
            sentence.has_more = True

    def _read_another_save(self, sentence: Sentence, save: re.Match[str]) -> None:
        if not self.repeat and (every := values.spacing(sentence)):
            sentence.take(phrases.SAVE)
            self._begin_repeats(sentence, every)
            if dc := values.save_and_dc(save[0]).get("dc"):
                self.repeat["dc"] = dc
        else:
            self._save, self._subject, sentence.has_more = "other", "unread", True

    def _read_further(self, sentence: Sentence) -> None:
        """More of what a failure does, if it speaks of someone who has the ailment."""
        held = self.effect.get("conditions", ())
        about = [
            vocabulary.condition_name(found[found.lastindex or 0]) for found in phrases.WHILE.finditer(sentence.rest)
        ]
        if self._subject == "failure by 5" and about:
            self._read_worse_failure(sentence)
        elif about[0] in held if about else self._subject == "failure":
            self._read_failure(sentence)

    def _read_failure(self, sentence: Sentence) -> None:
        if sentence.take(phrases.KEEPS_EXHAUSTION):
            self.fields["keeps_exhaustion"] = True
        sentence.take_all(phrases.WHILE)
        sentence.take_all(phrases.UNTIL_IT_ENDS)
        lengths = ["1 round"] if sentence.take(phrases.NEXT_TURN) else []
        if repeats := phrases.REPEATS.search(sentence.rest):
            self._read_repeats(sentence, repeats)
        if self._save == "first" and sentence.take(phrases.HALF):
            self.effect["half_on_success"] = True
            sentence.take(phrases.ON_A_SUCCESS)
        sentence.take(phrases.ON_A_FAILURE)
        if sentence.take(phrases.NO_HEALING):
            sentence.has_more |= bool(phrases.ONLY_ITS_DAMAGE.search(sentence.text))  # the rules block all healing
            self.fields["blocks_healing"] = True
        self._stop_at_a_proviso(sentence)
        self._read_damage(sentence)
        if "exhaustion" not in self.effect and (levels := sentence.take(phrases.EXHAUSTION)):
            self.effect["exhaustion"] = values.count(levels["count"])
        if conditions := values.conditions_given(sentence):
            self.effect.setdefault("conditions", {}).update(dict.fromkeys(conditions, 1))
        if conditions or re.search(r"(?i)\b(?:diseased|infected|cursed) for\b", sentence.text):
            for length in (*lengths, *map(values.length, sentence.take_all(phrases.LASTS))):
                self._lasts(length)
        elif lengths:
            sentence.has_more = True

    def _stop_at_a_proviso(self, sentence: Sentence) -> None:
        if proviso := phrases.CONDITIONAL.search(sentence.rest):
            if not re.search(r"\w", sentence.rest[: proviso.start()]):
                self._subject = "unread"
            sentence.pass_over(proviso.start())

    def _read_damage(self, sentence: Sentence) -> None:
        if phrases.EACH_TURN.search(sentence.rest):
            self._each_turn = self._each_turn or sentence
        elif "damage" in self.effect or phrases.EVERY.search(sentence.rest):
            return
        elif damage := sentence.take(phrases.DAMAGE):
            self.effect["damage"] = values.dice(damage)
            self._damage_type(damage)

    def _read_damage_each_turn(self) -> None:
        """It comes with the repeated save, so without one it is left over."""
        sentence = self._each_turn
        fits = self.repeat.get("every") == "1 round" and "damage" not in self.repeat
        if sentence and fits and (damage := sentence.take(phrases.DAMAGE)):
            sentence.take(phrases.EACH_TURN)
            self.repeat |= {"damage": values.dice(damage), "always": True}
            self._damage_type(damage)

    def _damage_type(self, damage: re.Match[str]) -> None:
        if damage["type"]:
            self.effect.setdefault("damage_type", damage["type"].lower())

    def _read_repeats(self, sentence: Sentence, repeats: re.Match[str]) -> None:
        """What follows "repeats the save" is about that save, so it is read apart."""
        tail = Sentence(sentence.rest[repeats.end() :], opens_paragraph=False)
        every = None if self.repeat else values.spacing(tail) or values.spacing(sentence)
        sentence.take(phrases.REPEATS)
        sentence.rest = sentence.rest[: repeats.end()]
        if every:
            self._begin_repeats(tail, every)
        sentence.has_more |= tail.is_left_over or not every

    def _begin_repeats(self, sentence: Sentence, every: str) -> None:
        self.repeat = {"every": every, "successes": None}
        self._save, self._subject = "repeat", "failure"
        self._read_ending(sentence)
        sentence.take(phrases.ON_A_FAILURE)
        self._read_repeated_failure(sentence)

    def _read_ending(self, sentence: Sentence) -> bool:
        if count := sentence.take(phrases.SUCCESSES):
            self.repeat["successes"] = values.count(count["count"])
        elif phrases.ENDS.search(sentence.rest) and sentence.take(phrases.ON_A_SUCCESS):
            self.repeat["successes"] = 1
        else:
            return False
        sentence.take(phrases.ENDS)
        return True

    def _read_repeated_failure(self, sentence: Sentence) -> None:
        if self._save != "repeat":
            sentence.has_more = True
            return
        sentence.take_all(phrases.WHILE)
        self._stop_at_a_proviso(sentence)
        if "damage" not in self.effect and (drain := sentence.take(phrases.DRAIN)):
            self.repeat["damage"] = values.dice(drain)
            self.fields["drains"] = True
        elif damage := sentence.take(phrases.DAMAGE):
            self.repeat["damage"] = values.dice(damage)
            self._damage_type(damage)
        if levels := sentence.take(phrases.EXHAUSTION):
            self.repeat["exhaustion"] = values.count(levels["count"])

    def _read_success(self, sentence: Sentence) -> None:
        if self._save == "other":
            sentence.has_more = True
            return
        if immune := sentence.take(phrases.IMMUNE):
            self.fields["immune_for"] = values.length(immune)
        if "damage" in self.effect and sentence.take(phrases.HALF):
            self.effect["half_on_success"] = True
        sentence.take(phrases.SPARED)
        # Where each success eases Exhaustion, the nearest that can be run is that one ends the case.
        if self._save == "repeat" and (sentence.take(phrases.ENDS) or phrases.EASES_EXHAUSTION.search(sentence.rest)):
            self.repeat["successes"] = self.repeat["successes"] or 1

    def _read_onset_and_symptoms(self, sentence: Sentence) -> None:
        if "onset" not in self.fields and (onset := sentence.take(phrases.ONSET) or sentence.take(phrases.ONSET_FIRST)):
            self.fields["onset"] = values.length(onset)
        if "symptoms" not in self.fields and (found := sentence.take(phrases.SYMPTOMS)):
            self.fields["symptoms"] = [one for one in re.split(r",? and |, ", found["symptoms"].strip()) if one][:20]

    def _lasts(self, length: str) -> None:
        self.effect["lasts"] = max(self.effect.get("lasts", length), length, key=vocabulary.seconds)
