"""The product's settings, with two more routes and more room."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floors"
RESTORE_LIMIT = 400 * 2**20  # the export of the largest plague is near the usual limit
CAMPAIGNS_PER_ACCOUNT = 2000
