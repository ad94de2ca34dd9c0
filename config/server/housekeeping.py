"""What the server does unasked, on a thread of its first process: backups, and erasing what was deleted long ago."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection

from campaigns import deleting
from campaigns.management.backups import automatic

SECONDS_BETWEEN = 60

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    at_a_start = True
    while True:
        try:
            if settings.AUTOMATIC_BACKUPS:
                automatic.back_up_if_due(at_a_start=at_a_start)
            deleting.erase_expired()
        except Exception:
            # The database may be away for a while. The thread must outlive that.
            logger.exception("Housekeeping failed, and will be tried again.")
        connection.close()
        at_a_start = False
        time.sleep(SECONDS_BETWEEN)
