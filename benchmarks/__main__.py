"""Measures Leechbook against its speed targets, on servers of its own. It exits with 1 if one is missed."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
from pathlib import Path

from benchmarks import first_load, odds, painting, suite
from benchmarks.results import Report
from benchmarks.sizes import Sizes
from config.server.open_files import raise_open_file_limit

PARTS = (*suite.PARTS, "browser", "odds")


def main() -> int:
    parser = argparse.ArgumentParser("python3 run.py benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument(
        "--on", nargs="+", choices=suite.DATABASES, default=suite.DATABASES, help="for tables and neighbours"
    )
    parser.add_argument("--against", type=Path, help="a checkout of release 2.0.0, which the browser's rows need")
    options = parser.parse_args()
    parts = options.only
    raise_open_file_limit()
    print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, ", end="")
    print(f"SQLite {sqlite3.sqlite_version}. Times are medians.\n")
    report = Report()
    report.start()
    if set(parts) & set(suite.PARTS):
        asyncio.run(suite.run(report, parts, Sizes(), options.on))
    if "browser" in parts and options.against:
        painting.measure(report, options.against.resolve())
        first_load.measure(report, options.against.resolve())
    elif "browser" in parts:
        report.figure("in a browser", "not measured: it needs --against")
    missed = bool(report.missed)
    if "odds" in parts:
        print()
        missed |= bool(odds.main())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
