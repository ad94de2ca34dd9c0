"""The product's settings, with two more routes and room for a larger export."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floors"
RESTORE_LIMIT = 400 * 2**20  # the export of the largest plague is near the usual limit
