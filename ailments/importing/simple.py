"""What a simple ailment does, in the two lines of its preview. A value may be one that the GM has just mistyped."""

from typing import Any

from ailments.importers import label
from ailments.importing.controls import control


def facts(fields: dict[str, Any]) -> list[tuple[str, str]]:
    if "effect" not in fields:
        return []
    lines = [(label("effect"), _effect(fields["effect"]) or "nothing that is run")]
    if repeat := fields.get("repeat"):
        lines.append((label("repeat"), _repeat(repeat)))
    return lines


def _effect(effect: dict[str, Any]) -> str:
    conditions = control("effect.conditions").show
    damage = " ".join(filter(None, [effect.get("damage"), effect.get("damage_type"), "damage"]))
    parts = {
        "damage": f"{damage} (half on a success)" if effect.get("half_on_success") else damage,
        "exhaustion": f"Exhaustion +{effect.get('exhaustion')}",
        "conditions": conditions(effect.get("conditions") or {}),
        "conditions_if_failed_by_5": f"{conditions(effect.get('conditions_if_failed_by_5') or {})} if failed by 5",
        "lasts": f"lasts {effect.get('lasts')}",
    }
    return "; ".join(words for name, words in parts.items() if effect.get(name))


def _repeat(repeat: dict[str, Any]) -> str:
    when = "each time" if repeat.get("always") else "on a failure"
    parts = {
        "every": f"every {repeat.get('every')}".replace("every 1 ", "every "),
        "dc": f"DC {repeat.get('dc')}",
        "damage": f"{repeat.get('damage')} damage {when}",
        "exhaustion": f"Exhaustion +{repeat.get('exhaustion')} {when}",
    }
    successes = repeat.get("successes", 1)
    ending = {"None": "no success ends it", "1": "a success ends it"}.get(
        str(successes), f"{successes} successes end it"
    )
    return "; ".join([*(words for name, words in parts.items() if repeat.get(name)), ending])
