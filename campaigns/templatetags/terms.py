"""Terms of the game that explain themselves where they stand, on hover, on focus and on touch (`explain.js`)."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

# Players read these too, so none may tell more than the rules do.
MEANINGS = {
    "SUP": "Supplies: bandages, salves and herbs. Treating a poison, a disease or Exhaustion spends 1.",
    "pool": "A handful of dice rolled together. Each high die is a hit, and more hits are better.",
    "hit": "A die of a pool that shows a high face: usually a 5 or a 6.",
    "DC": "Difficulty class: the number that a d20 and its bonus must reach.",
    "flat check": "A d20 with no bonus.",
    "botch": "A critical failure, which usually does harm.",
    "Advantage": "Roll more dice and keep the best. In a pool, each level adds a die.",
    "Assurance": "A feat that takes a fixed result in place of the roll.",
    "Mortality": "The dice that an ailment rolls against its patient each interval. Its extra hits are damage.",
    "Transmission": "The dice that an ailment rolls against anyone who is exposed. If it wins, they catch it.",
    "Difficulty": "The hits that a healer needs to diagnose an ailment.",
    "interval": "The time between two rolls of an ailment.",
    "onset": "The quiet time between catching an ailment and its first symptoms.",
    "stage": "How far an ailment has gone. A failed save raises it, and a success lowers it.",
    "virulent": "It takes two successful saves in a row to lower the stage.",
    "vector": "The way that an ailment travels, such as by air or by vermin.",
    "ward": "A bonus on saves against some ailments, for a time.",
    "stock": "Anything that is counted as it is used, such as potions, spell slots or rations.",
    "wound penalty": "A lingering hurt. Each takes one die from the character's Medicine pool until it heals.",
    "wound damage": "Damage from blows, falls and bleeding. Treating wounds heals it.",
    "ailment damage": "Damage from poison or disease. Treating wounds doesn't heal it.",
    "Exhaustion": "Levels of weariness, which rest takes away.",
    "Stable": "Down at 0, but no longer Dying.",
    "Hit Dice": "Dice that a hero spends at the end of a short rest, to heal.",
    "Ranks": "How much Medicine a character has learned. One Rank or more is trained.",
    "own dice": "Their player rolls real dice, so the table waits for each roll to be typed in.",
    "cooldown": "How long until the same treatment can help the same patient again.",
}

# Those that are no everyday words, so that they can be picked out of a sentence.
_UNMISTAKABLE = re.compile(r"\b(SUP|DC|Mortality|Transmission|Hit Dice|own dice|flat check|Assurance)\b")


@register.simple_tag
def term(name: str, shown: str = "") -> SafeString:
    """`{% term "SUP" %}`, or in other words: `{% term "pool" "dice pool" %}`."""
    return explain(shown or name, MEANINGS[name])


@register.simple_tag
def explain(shown: str, meaning: str) -> SafeString:
    """Any words with an explanation of their own: `{% explain "Careful" "Never risks a fall." %}`."""
    return format_html(
        '<span class="term" tabindex="0" data-explain="{1}" aria-description="{1}">{0}</span>', shown, meaning
    )


@register.filter
def explained(text: str) -> SafeString:
    """Plain text, in which the game's own terms explain themselves."""
    pieces = []
    for piece in _UNMISTAKABLE.split(text):
        if _UNMISTAKABLE.fullmatch(piece):
            piece = term(piece)
        pieces.append((piece,))
    return format_html_join("", "{}", pieces)
