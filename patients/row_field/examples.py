"""What an empty field shows that it takes. Each example works as it stands, at this table."""

from patients.row_field import venoms
from patients.row_field.row import Row

MOST_SHOWN = 8

Example = tuple[str, str]  # what to type, and what it does


def examples(row: Row) -> list[Example]:
    if row.character.dead:
        return [("revive", "back with 1 " + row.game.rules.sheet.health_word)]
    if row.is_for_several:
        return _for_several(row)
    found = [("-7", "damage"), ("+2d8", "healing"), ("-12 fire from a torch", "with a type and a cause")]
    biter = venoms.whose_turn(row)
    if biter:
        found.insert(0, (f"-8 {biter.name.lower()}", f"a blow with {biter.venom}"))
    else:
        found += _for_any_venom(row)
    found += _for_this_row(row)
    rules = row.game.rules
    found.append(("prone for 2 rounds", "any condition"))
    if rules.wounds.persistent:
        found.append(("1d6 bleed", "damage each round"))
    if "ailment" in rules.wounds.kinds:
        found += [("-3 ailment", "ailment damage"), ("injury", "draws a grave injury")]
    if rules.has("exhaustion"):
        found.append(("+1 exh", "Exhaustion"))
    found += [("+10 temp", "temporary health"), ("=5", f"sets {rules.sheet.health_word}")]
    return found[:MOST_SHOWN]


def _for_any_venom(row: Row) -> list[Example]:
    for other in row.game.cast.in_play():
        if other.foe and other.foe.venom and not row.character.foe:
            return [(f"-8 {other.foe.place.lower()}", "a blow with its venom")]
    return []


def _for_this_row(row: Row) -> list[Example]:
    """What only makes sense just now comes before the rest."""
    game, character = row.game, row.character
    found = [(f"no {bleed.type}", "ends it") for bleed in character.bleeds[:1]]
    for held in character.remedies[:1]:
        found.append((game.remedy(held.remedy).name.lower(), "uses it"))
    counted = [name for name, stock in character.stocks.items() if stock.left]
    if counted:
        found.append((f"-1 {counted[-1].lower()}", "counts a stock"))
    return found


def _for_several(row: Row) -> list[Example]:
    found = [("-7", "damage to each")]
    if row.game.rules.sheet.saves:
        save = row.game.rules.sheet.save_named("reflex")[:3]
        found.append((f"-8d6 fire dc 15 {save}", "rolls once, and every save"))
    found.append((f"-8d6 fire, {row.patients[0].name} saves", "half for those named"))
    found.append(("prone for 2 rounds", "any condition"))
    return found
