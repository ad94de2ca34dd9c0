"""A save that the app rolls: "-8d6 fire dc 15 dex", and ", Ghoul +2" for foes whose bonus was never given."""

import re
from typing import Any

from patients.row_field import names, save_names
from patients.row_field.phrase import Phrase, Suggestion, query, use
from patients.row_field.row import Row
from rules.commands import foes
from rules.state import Character
from rules.values.fields import listed

_FOES_BONUS = re.compile(r", ?([^,]+?) ([-+−][0-9]{1,2})$")


def cut_off_bonuses(text: str, patients: list[Character]) -> tuple[str, dict[str, int]]:
    """The line without the foes' bonuses at its end, and those bonuses by the foes' shared name."""
    groups = [patient.foe.place for patient in patients if patient.foe]
    bonuses = {}
    while found := _FOES_BONUS.search(text):
        named = names.same(found[1], groups) or names.same(found[1].removesuffix("s"), groups)
        if not named:
            break
        bonuses[named[0]] = int(found[2].replace("−", "-"))
        text = text[: found.start()]
    return text, bonuses


def of_foes(save: str, row: Row) -> dict[str, Any]:
    """The command's field for their bonuses. It asks for those never given, so that none is rolled at +0 unseen."""
    lacking = {}
    for patient in row.patients:
        if patient.foe and patient.foe.place not in row.foe_saves and foes.lacks_save(row.game, patient, save):
            lacking[patient.foe.place] = f", {patient.foe.place} +0"
    if lacking:
        message = f"What is the {save.capitalize()} save of {listed(lacking)}? Press Enter, and type it over the +0."
        raise Suggestion(message, row.text + "".join(lacking.values()), "+0")
    if row.foe_saves:
        return {"foe_saves": row.foe_saves}
    return {}


def take(phrase: Phrase, row: Row) -> tuple[dict[str, Any], str]:
    """The fields of a save against a blow, and the same in words. Nothing, if the line has no DC to roll against."""
    abilities = [word for word in phrase.find("save", "") if save_names.in_full(word.typed)]
    tells_how_it_went = phrase.find("save", "made") or phrase.find("save", "failed")
    if not phrase.find("dc") or (tells_how_it_went and (not abilities or not row.is_for_several)):
        return {}, ""
    dc = phrase.find("dc")[0]
    if tells_how_it_went:
        raise query(dc.typed, "either give a DC, and the saves are rolled, or say who saved. Leave one of them out.")
    if not row.game.rules.sheet.saves:
        raise query(dc.typed, f"the {row.game.rules.label} rule set has no saves against a DC. Say who saved.")
    if len(abilities) != 1:
        choices = names.which([save.capitalize() for save in row.game.rules.sheet.saves])
        raise query(dc.typed, f"name one save after it. {choices}")

    name = save_names.in_this_game(abilities[0].typed, row.game.rules)
    save: dict[str, Any] = {"dc": int(dc.name), "save": name}
    says = f"DC {dc.name} {name.capitalize()} save for half"
    if phrase.take("save", "none"):
        save["on_success"] = "none"
        says = f"DC {dc.name} {name.capitalize()} save for none"
    else:
        use(phrase.find("save", "half"))
    says += _criticals(save, row)
    use([dc, *phrase.find("save", "")])
    return {"save": save} | of_foes(name, row), says


def _criticals(save: dict[str, Any], row: Row) -> str:
    """What else a save can do, in a game whose saves have four results."""
    hopeless = row.game.rules.checks.degree(total=0, natural=None, dc=100)
    if hopeless != "critical_failure":
        return ""
    if save.get("on_success") == "none":
        return " (a critical failure takes double)"
    return " (a critical success takes none, a critical failure double)"
