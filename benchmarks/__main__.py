"""Measures Leechbook against its speed targets, on servers of its own. It exits with 1 if one is missed."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys

from benchmarks import odds, suite
from benchmarks.sizes import Sizes
from config.server.open_files import raise_open_file_limit

PARTS = (*suite.PARTS, "odds")


def main() -> int:
    parser = argparse.ArgumentParser("python3 run.py benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument(
        "--on", nargs="+", choices=suite.DATABASES, default=suite.DATABASES, help="for tables and neighbours"
    )
    options = parser.parse_args()
    parts = options.only
    raise_open_file_limit()
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, ", end="")
    print(f"SQLite {sqlite3.sqlite_version}. Times are medians.\n")
    missed = bool(set(parts) - {"odds"} and asyncio.run(suite.run(parts, Sizes(), options.on)).missed)
    if "odds" in parts:
        print()
        missed |= bool(odds.main())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
