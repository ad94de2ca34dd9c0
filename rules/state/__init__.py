"""A character, and all that is going on with them. Times are seconds from the campaign's start.

These classes are stored, in rows and in the journal: a new field needs a default, and none may be renamed.
"""

from rules.state.body import *  # noqa: F403
from rules.state.care import *  # noqa: F403
from rules.state.cases import *  # noqa: F403
from rules.state.character import *  # noqa: F403
