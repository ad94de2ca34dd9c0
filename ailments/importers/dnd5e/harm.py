"""What a poison or a disease does, collected as the fields of a simple ailment.

`Course` decides what each sentence is about, and has this take the phrases out of it.
"""

import re
from typing import Any

from .. import vocabulary
from . import phrases, values
from .sentences import Sentence

BETWEEN_SYMPTOMS = re.compile(r",? and |, ")
MOST_SYMPTOMS = 20


class Harm:
    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.effect: dict[str, Any] = {}
        self.repeat: dict[str, Any] = {}
        # Each condition with its own length of time. None is as long as the case.
        self.conditions: dict[str, str | None] = {}
        self.worse_conditions: dict[str, str | None] = {}  # for a failure by 5 or more
        self.stated_length: str | None = None  # as in "The poison lasts for 1 hour"
        self._each_turn: Sentence | None = None  # has damage that comes every turn, whatever the save

    @property
    def lasts(self) -> str | None:
        """The case lasts as long as its longest condition, and has no end if the first has none."""
        lengths = list(self.conditions.values())
        if lengths and lengths[0] is None:
            return self.stated_length
        return max(filter(None, [self.stated_length, *lengths]), key=vocabulary.seconds, default=None)

    def take_onset_and_symptoms(self, sentence: Sentence) -> None:
        if "onset" not in self.fields:
            onset = sentence.take(phrases.ONSET) or sentence.take(phrases.ONSET_FIRST)
            if onset:
                self.fields["onset"] = values.length(onset)
        if "symptoms" not in self.fields:
            found = sentence.take(phrases.SYMPTOMS)
            if found:
                symptoms = BETWEEN_SYMPTOMS.split(found["symptoms"].strip())
                self.fields["symptoms"] = list(filter(None, symptoms))[:MOST_SYMPTOMS]

    def take_waking(self, sentence: Sentence) -> None:
        gives_sleep = "unconscious" in sentence.rest.lower()
        has_sleep = gives_sleep or "unconscious" in self.conditions | self.worse_conditions
        if (has_sleep and sentence.take(phrases.WAKES)) or (gives_sleep and sentence.take(phrases.ENDS_ON_DAMAGE)):
            self.effect["wakes_on_damage"] = True

    def take_healing_block(self, sentence: Sentence) -> None:
        for blocks, pattern in phrases.HEALING_BLOCKS.items():
            # "Can't be healed" after a mention of damage is about some damage, and not about the patient.
            if blocks is True and re.search(r"(?i)\bdamage\b[^.;]*\bbe healed", sentence.rest):
                continue
            if sentence.take(pattern):
                self.fields["blocks_healing"] = blocks
                return

    def take_failure(self, sentence: Sentence, tied_to: list[str]) -> None:
        """The damage, Exhaustion and conditions of a failed exposure. The sentence spoke of `tied_to` as held."""
        self._take_damage(sentence)
        if "exhaustion" not in self.effect:
            levels = sentence.take(phrases.EXHAUSTION)
            if levels:
                self.effect["exhaustion"] = values.count(levels["count"])
        for name, length in values.take_conditions(sentence).items():
            if tied_to and not length:
                length = self.conditions.get(tied_to[0])
            self.conditions[name] = length or self.conditions.get(name)
        if phrases.AILING_FOR.search(sentence.text):
            lasts = sentence.take(phrases.LASTS)
            if lasts:
                self.stated_length = values.length(lasts)

    def take_worse_failure(self, sentence: Sentence) -> bool:
        """False if it can't be run. Such a failure can add conditions, but can't change how long a case lasts."""
        given = values.take_conditions(sentence)
        for name, length in given.items():
            is_longer = length and self.lasts and vocabulary.seconds(length) > vocabulary.seconds(self.lasts)
            if is_longer or (length and name in self.conditions):
                return False
        new = {name: length for name, length in given.items() if name not in self.conditions}
        self.worse_conditions |= new
        return True

    def take_repeated_failure(self, sentence: Sentence) -> None:
        # An ailment's damage either all drains, or none of it does.
        drain = None if "damage" in self.effect else sentence.take(phrases.DRAIN)
        if drain:
            self.repeat["damage"] = values.dice(drain)
            self.fields["drains"] = True
        else:
            self._take_repeated_damage(sentence)
        levels = sentence.take(phrases.EXHAUSTION)
        if levels:
            self.repeat["exhaustion"] = values.count(levels["count"])

    def take_ending(self, sentence: Sentence) -> bool:
        """How many successes end it, if the sentence says."""
        cure = sentence.take(phrases.SUCCESSES_CURE)
        if cure:
            self.repeat["successes"] = values.count(cure["count"])
            return True
        if not self.ends_the_case(sentence):
            return False
        count = sentence.take(phrases.SUCCESSES)
        if count:
            self.repeat["successes"] = values.count(count["count"])
        elif sentence.take(phrases.ON_A_SUCCESS):
            self.repeat["successes"] = 1
        else:
            return False
        sentence.take(phrases.ENDS)
        return True

    def ends_the_case(self, sentence: Sentence) -> bool:
        """A save that ends only one of its later conditions doesn't."""
        ending = phrases.ENDS.search(sentence.rest)
        if not ending:
            return False
        named = phrases.CONDITION.search(ending[0])
        return not named or vocabulary.condition_name(named[0]) not in list(self.conditions)[1:]

    def _take_damage(self, sentence: Sentence) -> None:
        if phrases.EACH_TURN.search(sentence.rest):
            self._each_turn = self._each_turn or sentence
            return
        if "damage" in self.effect or phrases.EVERY.search(sentence.rest) or phrases.EACH_DAY.search(sentence.rest):
            return
        damage = sentence.take(phrases.DAMAGE)
        if damage:
            self.effect["damage"] = values.dice(damage)
            if damage["type"]:
                self.effect["damage_type"] = damage["type"].lower()

    def _take_repeated_damage(self, sentence: Sentence) -> bool:
        damage = sentence.take(phrases.DAMAGE)
        if not damage:
            return False
        self.repeat["damage"] = values.dice(damage)
        kind = (damage["type"] or "").lower()
        if kind and "damage" not in self.effect:
            self.effect["damage_type"] = kind
        elif kind and kind != self.effect.get("damage_type"):
            self.repeat["damage_type"] = kind
        return True

    def take_damage_each_turn(self) -> None:
        """It comes with the repeated save, so without one it is left over."""
        sentence = self._each_turn
        if not sentence or self.repeat.get("every") != "1 round" or "damage" in self.repeat:
            return
        if self._take_repeated_damage(sentence):
            sentence.take(phrases.EACH_TURN)
            self.repeat["always"] = True
            lasts = None if self.conditions else sentence.take(phrases.LASTS)
            if lasts:
                self.stated_length = values.length(lasts)

    def as_fields(self) -> dict[str, Any]:
        effect = dict(self.effect)
        if self.conditions:
            effect["conditions"] = dict.fromkeys(self.conditions, 1)
        if self.worse_conditions:
            effect["conditions_if_failed_by_5"] = dict.fromkeys(self.worse_conditions, 1)
        if self.lasts:
            effect["lasts"] = self.lasts
        shorter = {}
        for name, length in (self.conditions | self.worse_conditions).items():
            if length and length != self.lasts:
                shorter[name] = length
        if shorter:
            effect["shorter"] = shorter
        if "unconscious" not in self.conditions | self.worse_conditions:
            effect.pop("wakes_on_damage", None)
        if "damage" not in effect:
            effect.pop("half_on_success", None)

        fields = self.fields | {"effect": effect}
        if self.repeat:
            fields["repeat"] = dict(self.repeat)
            for name in ("dc", "save"):
                if self.repeat.get(name) == fields.get(name):
                    fields["repeat"].pop(name, None)
        return fields
