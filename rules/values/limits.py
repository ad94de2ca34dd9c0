"""What the numbers in stored classes may be. Play never checks these: only a restore, whose file can't be trusted.

Each is wider than a command takes where play can carry a value further, and never more than its column or a pool can
hold. A plain `int` may be anything within `ANY`.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.values.fields import MOST_HEALTH


@dataclass(frozen=True, slots=True)
class Between:
    least: int
    most: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        """A note in the schema, and no constraint, so that whatever play has stored still loads."""
        return handler(source) | {"metadata": {"between": self}}


ANY = Between(-(10**15), 10**15)

Time = Annotated[int, Between(0, ANY.most)]  # a moment or a length, in seconds
Number = Annotated[int, Between(0, 2**31)]  # of a character, a case or an entry of the library
Tally = Annotated[int, Between(0, ANY.most)]  # a count that play may raise without end
Count = Annotated[int, Between(0, 2 * MOST_HEALTH)]
Score = Annotated[int, Between(0, 99)]  # may be the size of a pool
Points = Annotated[int, Between(0, MOST_HEALTH)]
Bonus = Annotated[int, Between(-999, 999)]
Signed = Annotated[int, Between(-(10**12), 10**12)]
