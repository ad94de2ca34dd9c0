"""What changed in a fight's order."""

from rules.events import FightChanged


def reordered(event: FightChanged) -> str:
    order, name = event.order, event.moved
    if name is None:
        return f"The order is now {', '.join(order)}."
    if name not in order:
        return f"Out of the fight: {name}."
    if name in (order[0], order[-1]):
        return f"The order now has {name} {'first' if name == order[0] else 'last'}."
    at = order.index(name)
    return f"The order now has {name} between {order[at - 1]} and {order[at + 1]}."
