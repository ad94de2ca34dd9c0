"""From "ghouls" to "Ghoul", so that foes are named one by one."""

import re

_IRREGULAR = {"men": "man", "mice": "mouse", "lice": "louse", "geese": "goose", "children": "child", "oxen": "ox"}
_IRREGULAR |= {"cyclopes": "cyclops", "fungi": "fungus", "larvae": "larva", "succubi": "succubus", "magi": "magus"}

# The first ending that fits decides.
_ENDINGS = (
    (r"(zomb|pix|faer|brown|kelp|selk|valkyr|gen|nix|magp)ies$", r"\1ie"),
    (r"([^aeiou])ies$", r"\1y"),
    (r"(wol|el|dwar|thie|cal)ves$", r"\1f"),
    (r"(kni|wi)ves$", r"\1fe"),
    (r"(ss|ch|sh|x|[^aeo]us|hero)es$", r"\1"),
    (r"(s|r|k|h|d|g|wo|[^aeiou]e|an|n|w)men$", r"\1man"),
    (r"([^siu])(?<!cyclop)s$", r"\1"),
)


def singular(name: str) -> str:
    """ "Swarms of rats" is "swarm of rats". A name that is no plural comes back as it is."""
    head, joiner, rest = re.sub(r"(?i) of ", " of ", name).partition(" of ")
    before, space, noun = head.rpartition(" ")
    return f"{before}{space}{_singular_noun(noun)}{joiner}{rest}"


def is_plural(name: str) -> bool:
    return singular(name).lower() != name.lower()


def _singular_noun(noun: str) -> str:
    if noun.lower() in _IRREGULAR:
        return noun[0] + _IRREGULAR[noun.lower()][1:]
    for ending, replacement in _ENDINGS:
        changed, count = re.subn(ending, replacement, noun, flags=re.IGNORECASE)
        if count:
            return changed
    return noun
