import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import suite
from benchmarks.results import Report
from benchmarks.sizes import Sizes
from tests.servers import ROOT

TINY = Sizes(
    turns=2,
    long_turns=1,
    entries=4,
    campaigns=2,
    crowd=20,
    largest_crowd=5,
    import_bytes=1000,
    sick_days=1,
    named=3,
    followed_campaigns=2,
    tables=2,
    sweep_scales=(0.01,),
    seconds_of_play=0.1,
    postgres_workers=(),
)


@pytest.mark.once
def test_every_benchmark_runs(capsys):
    report = Report()
    # On a thread of its own, because the browser tests keep an event loop running on this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, suite.run(report, suite.PARTS, TINY)).result()
    printed = capsys.readouterr().out
    for work in (
        "click to phone beside a crowd of 20",
        "open pages",
        "14 days of plague",
        "phones following",
        "restoring it",
        "pages and dialogs",
        "during an import",
    ):
        assert work in printed
    assert "a cold phone page, as sent" not in report.missed


@pytest.mark.once
def test_the_command_starts_without_django_settings(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    assert b"--only" in subprocess.check_output([sys.executable, "-m", "benchmarks", "--help"], cwd=ROOT)


def test_a_figure_past_its_target_is_a_miss(capsys):
    report = Report()
    report.ratio("quick", 6, 2, "R", 3)
    report.ratio("slow", 7, 2, "R", 3)
    report.kilobytes("heavy", 150_000, 150)
    assert report.missed == ["slow", "heavy"]
    assert "| slow | 7.00 ms | 3.50 × R (2.00 ms) | 3 × | **missed** |" in capsys.readouterr().out
