"""Damage and healing: "-8 slashing -3 fire", "-21 wyvern", "-8d6 fire, Bram saves", "+8 rest"."""

from typing import Any

from patients.row_field import amounts, called_saves, causes, damage_types, names, near_misses, saves
from patients.row_field.phrase import Phrase, Word, did_you_mean, is_plain, query, use
from patients.row_field.row import Reading, Row
from patients.row_field.spellings import ARTICLES, TO_EXPOSE
from rules.commands import foes
from rules.refusal import invalid
from rules.values.fields import listed

# Whoever or whatever these name may heal as well as harm.
_MAY_HEAL = ("cleric", "healer", "medic", "priest", "paladin", "druid", "herb", "herbs", "salve", "spell")
_SHORTEST_TELLING = 4  # "of" in Elixir of Life tells nothing


def read(phrase: Phrase, row: Row) -> Reading:
    amount = phrase.find("amount")[0]
    _check_opening(phrase, amount, row)
    if _heals(phrase, amount, row):
        return _healing(phrase, amount, row)
    return _blow(phrase, row)


def _check_opening(phrase: Phrase, amount: Word, row: Row) -> None:
    """Words may come before the amount only where it is clear that it is one, and whose."""
    is_clear = (amount.sign or phrase.find("dc")) and len(phrase.find("amount")) == 1
    opening = phrase.words[: phrase.words.index(amount)]
    if is_clear or any(word.kind == "direction" for word in opening):
        return
    for word in opening:
        meant = near_misses.of_the_game(word.typed, row.vocabulary)
        if meant and row.vocabulary.meanings[meant].kind in ("condition", "tally"):
            raise did_you_mean(word.typed, meant, row.text)
        if word.kind != "mark" or word.name == "wound":
            number = amount.name
            advice = f"start with the amount: -{number} for damage, +{number} to heal, or ={number} to set it."
            raise query(word.typed, advice)


def _heals(phrase: Phrase, amount: Word, row: Row) -> bool:
    """The sign decides, and a word that says otherwise is queried. With no sign, the words decide."""
    healing = [word for word in phrase.words if word.kind == "healing" or word.name == "+"]
    harming = phrase.find("direction", "-")
    if not amount.sign:
        if healing and harming:
            raise query(healing[0].typed, _signs(amount))
        if not healing and not harming:
            _check_it_harms(phrase, amount, row)
        return bool(healing)

    is_healing = amount.sign == "+"
    if is_healing and phrase.find("direction", "+"):
        return True  # "heals +5 damage"
    contrary = healing
    if is_healing:
        contrary = harming
    for word in contrary:
        if not word.is_cause:
            raise query(word.typed, f"the sign disagrees. {_signs(amount).capitalize()}")
    return is_healing


def _check_it_harms(phrase: Phrase, amount: Word, row: Row) -> None:
    """A number with no sign is damage, but "8 yarrow" and "8 from Kyra" may well be healing."""
    if phrase.find("type") or phrase.find("mark"):
        return
    telling = set(_MAY_HEAL)
    for spelling, meaning in row.vocabulary.meanings.items():
        if meaning.kind == "healing":
            telling.update(part for part in spelling.split() if len(part) >= _SHORTEST_TELLING)
    for hero in row.game.cast.party():
        if hero.name not in row.names:
            telling.update(names.words_of(hero.name))
    for word in phrase.words:
        spelt = names.words_of(word.typed.removesuffix("'s"))
        if word.kind == "plain" and telling.intersection(spelt).difference(ARTICLES):
            raise query(word.typed, _signs(amount))


def _signs(amount: Word) -> str:
    return f"type +{amount.name} from … to heal, or -{amount.name} from … for damage."


def _healing(phrase: Phrase, amount: Word, row: Row) -> Reading:
    amount.is_used = True
    wound = phrase.after(amount)
    if wound and wound.name == "wound" and not phrase.after(wound):
        advice = f"to heal, type +{amount.name} alone. Otherwise type +1 penalty or +1 wounded."
        raise query(wound.typed, advice)
    kind = _take_kind(phrase)
    use(phrase.find("direction", "-"))
    for word in phrase.find("direction", "+"):
        after = phrase.after(word)
        if after and after.kind in ("plain", "healing", "type") and after.lower not in ("for", "by"):
            word.kind = "healing"  # it starts a name, as in "healing spirit"
            after.is_cause = True
        else:
            word.is_used = True

    character = row.character
    if kind == "wound" and character.ailment_damage and not character.wound_damage:
        raise invalid(f"{character.name} has only ailment damage. To heal that, type +{amount.name}a.")
    fields = {"do": "heal", **amounts.fields(amount), "kind": kind}
    says = f"Heal {amounts.value(amount)} {_damage_word(kind, row)}"
    return causes.added(Reading(fields, says), phrase, row)


def _blow(phrase: Phrase, row: Row) -> Reading:
    """Each amount is one part of the blow. What marks the whole blow may stand anywhere."""
    save, save_in_words = called_saves.take(phrase, row)
    saved = saves.take(phrase, row)
    source, source_in_words = _take_foe(phrase, row)
    ailment = _take_ailment(phrase)
    parts = _take_parts(phrase, row)
    kind = _take_kind(phrase)
    if kind == "ailment":
        # "-3a the plague" says that it is ailment damage, so nobody expects an exposure.
        for word in phrase.find("elsewhere", TO_EXPOSE):
            word.is_cause = True
    phrase.take("direction", "-")
    phrase.take("mark", "untyped")

    fields: dict[str, Any] = {"do": "damage"}
    if len(parts) > 1:
        fields["parts"] = parts
    else:
        fields |= parts[0]
    fields["kind"] = kind
    says = [f"{listed(map(_part_in_words, parts))} {_damage_word(kind, row)}"]
    if phrase.take("mark", "critical"):
        fields["critical"] = True
        says.append("a critical hit")
    if phrase.take("mark", "nonlethal"):
        fields["nonlethal"] = True
        says.append("nonlethal")
    if save:
        fields |= save
        says.append(save_in_words)
    elif row.is_for_several and any("roll" in part for part in parts):
        fields["one_roll"] = True
        says.append("rolled once")
    if saved:
        fields["saved"] = saved
        says.append(f"half for {listed(saved)}" if row.is_for_several else "halved by a save")
    if source:
        fields |= source
        says.append(source_in_words)
    if ailment:
        fields["ailment"] = ailment
        says.append(f"and exposed to {ailment}")
    elif any(word.kind == "ailment" for word in phrase.unused()):
        says.append("with no exposure")
    return causes.added(Reading(fields, ", ".join(says)), phrase, row)


def _take_foe(phrase: Phrase, row: Row) -> tuple[dict[str, Any], str]:
    """The foe who dealt the blow, and whether it carries their venom."""
    is_dry = phrase.take("mark", "no venom")
    named = [word for word in phrase.unused() if word.kind == "plain" and word.name]
    # In "-7 to ghoul 2" the foe is the patient.
    named = [word for word in named if not _follows(phrase, word, ("to", "on")) and word.name not in row.names]
    if not named:
        return {}, ""
    word = named[0]
    use([word])
    before = phrase.before(word)
    if before and before.lower in ARTICLES:
        use([before])

    fields: dict[str, Any] = {"by": word.name}
    foe = foes.named(row.game, word.name, "by")[0].foe
    if not foe or foe.venom is None:
        return fields, f"by {word.name}"
    if is_dry:
        return fields | {"venom": False}, f"by {word.name}, without its venom"
    return fields, f"by {word.name}, carrying {row.game.library.ailments[foe.venom].name}"


def _follows(phrase: Phrase, word: Word, others: tuple[str, ...]) -> bool:
    before = phrase.before(word)
    return before is not None and before.lower in others


def _take_parts(phrase: Phrase, row: Row) -> list[dict[str, Any]]:
    """Each amount, with the type among the words that follow it."""
    found = phrase.find("amount")
    starts = [0] + [phrase.words.index(amount) for amount in found[1:]]
    ends = [*starts[1:], len(phrase.words)]
    parts = []
    for amount, start, end in zip(found, starts, ends, strict=True):
        words = [word for word in phrase.words[start:end] if not word.is_used]
        part = amounts.fields(amount)
        damage_type = damage_types.take(phrase, words, row)
        if damage_type:
            part["type"] = damage_type
        # Healing has no type, so "-8 slashing + 3 fire" adds up. "-8 bite +3" might not.
        might_heal = amount.sign == "+" and found[0].sign and not damage_type
        if amount.sign == "=" or might_heal:
            advice = f"type one change at a time. If this is more damage, type -{amount.name}."
            raise query(amount.typed, advice)
        parts.append(part)
    use(found)
    return parts


def _part_in_words(part: dict[str, Any]) -> str:
    return " ".join(str(value) for value in part.values())


def _take_ailment(phrase: Phrase) -> str | None:
    """The ailment that the blow carries. "Wyvern tail" may or may not carry the wyvern's."""
    word = phrase.take("ailment")
    if not word:
        return None
    for other in (phrase.before(word), phrase.after(word)):
        if other and is_plain(other) and not other.is_cause and other.lower not in (*ARTICLES, "by"):
            advice = (
                f"to expose to {word.name}, set it apart with a comma. If it is only the cause, put “from” before it."
            )
            raise query(word.typed, advice)
    return word.name


def _take_kind(phrase: Phrase) -> str:
    if phrase.take("mark", "ailment"):
        return "ailment"
    for word in phrase.find("mark", "wound"):
        before = phrase.before(word)
        if before and before.kind in ("plain", "healing"):
            word.is_cause = True  # it ends a name, as in "inflict wounds"
        else:
            word.is_used = True
    return "wound"


def _damage_word(kind: str, row: Row) -> str:
    if kind == "ailment" and kind in row.game.rules.wounds.kinds:
        return "ailment damage"
    return "damage"
