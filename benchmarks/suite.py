"""Runs the benchmarks that need a server."""

from collections.abc import Container
from pathlib import Path

import pytest

from benchmarks import advances, clicks, features, files, foresight, neighbours, sites, streams, sweep, tables
from benchmarks.results import Report
from benchmarks.sizes import Sizes
from tests.postgres import Postgres
from tests.servers import Account

PARTS = ("clicks", "streams", "named", "features", "advances", "files", "foresight", "sweep", "tables", "neighbours")
DATABASES = ("sqlite", "postgres")


async def run(report: Report, parts: Container[str], sizes: Sizes, databases: Container[str] = DATABASES) -> None:
    """`databases` chooses among the rows that are measured on both."""
    with sites.site() as quiet:
        if "clicks" in parts or "streams" in parts:
            await _beside_many_campaigns(report, parts, sizes, quiet)
        if "named" in parts:
            await clicks.among_many(report, sizes, quiet)
        if "features" in parts:
            await features.measure(report, sizes, quiet)
        if "advances" in parts:
            await advances.quiet_year(report, sizes, quiet)
            await advances.plague(report, sizes, quiet)
        if "files" in parts:
            await files.measure(report, sizes, quiet)
        if "foresight" in parts:
            await foresight.measure(report, sizes, quiet)
        if "sweep" in parts:
            await sweep.measure(report, sizes, quiet)
    if "sqlite" in databases:
        await _shared(report, parts, sizes, "SQLite")
    if "postgres" in databases and ("tables" in parts or "neighbours" in parts):
        for workers in sizes.postgres_workers:
            await _on_postgres(report, parts, sizes, workers)


async def _shared(
    report: Report, parts: Container[str], sizes: Sizes, name: str, url: str = "", workers: int = 1
) -> None:
    if "tables" in parts:
        await tables.measure(report, sizes, name, url, workers)
    if "neighbours" in parts and workers == 1:
        with sites.site(url) as account:
            await neighbours.measure(
                report, sizes, name, account, days=4 if url else 14
            )  # once at full length is enough


async def _beside_many_campaigns(report: Report, parts: Container[str], sizes: Sizes, quiet: Account) -> None:
    with sites.site() as full:
        others = sites.fill_campaigns(full, sizes.campaigns)
        # Streams go first: memory that other work had freed would hide what they take.
        if "streams" in parts and Path("/proc/self/status").exists():
            await streams.measure(report, sizes, quiet, others)
        elif "streams" in parts:
            report.figure("open pages", "not measured: it needs Linux")
        if "clicks" in parts:
            await clicks.measure(report, sizes, quiet, full)


async def _on_postgres(report: Report, parts: Container[str], sizes: Sizes, workers: int) -> None:
    name = f"PostgreSQL with {workers} worker{'s' * (workers > 1)}"
    try:
        postgres = Postgres(fsync=True)
    except pytest.skip.Exception:
        return report.figure(name, "not measured: `initdb` is not on the PATH")
    with postgres:
        await _shared(report, parts, sizes, name, postgres.url, workers)
