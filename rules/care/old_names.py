"""Methods that pages still call on an action, until they use `RemedyUse` and `advice`."""

from typing import Any


def _use(visit: Any) -> Any:
    from rules.care.remedy_use import RemedyUse

    return RemedyUse(visit)


class OldNames:
    def aims(self, visit: Any) -> Any:
        return _use(visit).aims

    def givers(self, game: Any, able: Any, patient: Any, treatment: Any) -> Any:
        from rules.care import advice

        return advice.givers(game, able, patient, treatment)

    def ways(self, visit: Any) -> Any:
        from rules.care import advice

        return [variant.treatment for variant in advice.variants(visit)]

    def owner(self, visit: Any) -> Any:
        return _use(visit).owner if visit.action.is_held else visit.healer

    def relieves(self, visit: Any) -> Any:
        return visit.action.is_held and _use(visit).relieves

    def can_wait(self, visit: Any) -> Any:
        return visit.action.is_held and _use(visit).can_wait

    def ranks(self, visit: Any) -> Any:
        return _use(visit).ranks if visit.action.is_held else []

    def stocks(self, visit: Any) -> Any:
        return _use(visit).stocks if visit.action.is_held else []

    def uses_left(self, visit: Any) -> Any:
        return _use(visit).uses_left if visit.action.is_held else None

    def most_points(self, visit: Any) -> Any:
        return _use(visit).most_points if visit.action.is_held else None

    def effects(self, visit: Any) -> Any:
        return _use(visit).effects if visit.action.is_held else []

    def suits_nursing(self, game: Any, members: Any) -> bool:
        return True
