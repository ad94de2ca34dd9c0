"""Treat answers "what now?": a few lines in sight, the best first, and all else folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from patients.treat import options, outbreaks
from patients.treat.offer import Offer, line_of
from rules.care import triage
from rules.game import Game
from rules.state import Character, Treatment
from rules.values.fields import listed

MOST_IN_SIGHT = 5
MOST_HEALING = 3  # of the lines in sight, those that only heal
_MOST_NAMED = 3


@dataclass(slots=True)
class Listing:
    in_sight: list[Offer] = field(default_factory=list)
    folded: list[Offer] = field(default_factory=list)

    @property
    def lead(self) -> Offer | None:
        """The best thing to do, if anything would help now."""
        if self.in_sight and _helps(self.in_sight[0]):
            return self.in_sight[0]
        return None

    @property
    def timed(self) -> Offer | None:
        """The first in sight that takes time, whose two buttons need a word."""
        for offer in self.in_sight:
            if offer.takes and not offer.option.refusal:
                return offer
        return None

    @property
    def fold_title(self) -> str:
        """It names what is inside, so that nobody opens it to find out."""
        usable = _in_short([offer.label for offer in self.folded if not offer.option.refusal])
        blocked = _in_short([offer.label for offer in self.folded if offer.option.refusal])
        title = "More"
        if usable:
            title = f"More: {usable}"
        if blocked:
            return f"{title} · Not now: {blocked}"
        return title


def listing(game: Game, patient: Character, ticked: Sequence[Character], healer: Character | None) -> Listing:
    lines = _one_a_line(options.offers(game, patient, ticked, healer))
    has_a_rescue = patient.status == "dying" and any(offer.is_urgent for offer in lines)
    has_help = any(map(_helps, lines))

    found = Listing()
    healing = 0
    for offer in lines:
        if has_a_rescue and not offer.is_urgent:
            is_shown = False
        elif has_help:
            is_shown = _helps(offer) or offer.lack is not None
        else:
            # With nothing better to do, why not is the news.
            is_shown = not (offer.use and triage.is_idle(offer.option))
        if is_shown and offer.only_heals:
            healing += 1
            is_shown = healing <= MOST_HEALING
        # A grave injury always shows how it is dressed and operated on.
        if is_shown and (len(found.in_sight) < MOST_IN_SIGHT or offer.visit.treatment.injury):
            found.in_sight.append(offer)
        else:
            found.folded.append(offer)

    for brew, is_for_them in outbreaks.brews(game, patient, healer):
        if is_for_them and not has_a_rescue:
            found.in_sight.append(brew)
        else:
            found.folded.append(brew)
    return found


def forms_of(game: Game, patient: Character, treatment: Treatment) -> tuple[Treatment, ...]:
    """All that share its line: the sizes of a potion, or Examine and each diagnosis."""
    line = line_of(game, treatment)
    return tuple(other for other in options.treatments(game, patient) if line_of(game, other) == line)


def _one_a_line(ranked: list[Offer]) -> list[Offer]:
    """The best form of each stands for the line, and holds the others."""
    lines: dict[str, list[Offer]] = {}
    for offer in ranked:
        lines.setdefault(offer.id, []).append(offer)
    found = []
    for forms in lines.values():
        best = forms[0]
        for offer in forms:
            # Examine covers every ailment with one roll.
            if (
                offer.visit.action.diagnoses
                and not offer.visit.treatment.ailment
                and (_helps(offer) or not _helps(best))
            ):
                best = offer
        found.append(replace(best, forms=tuple(offer.visit.treatment for offer in forms)))
    return found


def _helps(offer: Offer) -> bool:
    option = offer.option
    if option.refusal or triage.is_idle(option):
        return False
    return not option.visit.action.last_resort or option.visit.patient.status in ("dying", "dead")


def _in_short(labels: list[str]) -> str:
    labels = list(dict.fromkeys(labels))
    if len(labels) > _MOST_NAMED:
        labels = [*labels[: _MOST_NAMED - 1], f"{len(labels) - _MOST_NAMED + 1} others"]
    return listed(labels)
