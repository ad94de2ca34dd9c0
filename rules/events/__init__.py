"""What happened, as typed data that explains itself. Sentences are made from these elsewhere.

Events are stored in the journal: a new field needs a default, and no class or field may be renamed.
"""

from rules.events.base import *  # noqa: F403
from rules.events.campaign import *  # noqa: F403
from rules.events.care import *  # noqa: F403
from rules.events.cases import *  # noqa: F403
from rules.events.fights import *  # noqa: F403
from rules.events.health import *  # noqa: F403
from rules.events.injuries import *  # noqa: F403
