"""Heavy requests on a real server."""

import os
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.servers import Server, empty_database, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
CROWD = 2_100
ADVANCE = {"do": "advance", "by": "2 days"}


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    with (
        empty_database() as url,
        Server(tmp_path_factory.mktemp("heavy"), DATABASE_URL=url, LEECHBOOK_JOBS_PER_ACCOUNT="1") as server,
    ):
        yield server.account()


@pytest.fixture
def town(gm):
    return plagued_town(gm)


def plagued_town(gm):
    table = gm.campaign()
    table.do("add_crowd", name="Folk", count=CROWD, max_health=10)
    table.do("infect", group="Folk", ailment="Bubonic Plague")
    return table


def workers(server):
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]
    return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def work(table, method="GET"):
    with table.gm.server.client(cookies=table.gm.cookies | {"leechbook_csrf": "x" * 32}) as page:
        query = {"path": f"{table.api}/commands"}
        return page.request(method, "/account/work", params=query, headers={"X-CSRFToken": "x" * 32}).json()


@contextmanager
def advancing(table):
    """Gives the frozen worker's id and the answer to come."""
    (worker,) = workers(table.gm.server)
    os.kill(worker, signal.SIGSTOP)
    with ThreadPoolExecutor() as thread:
        try:
            answer = thread.submit(table.gm.request, "POST", f"{table.api}/commands", json=ADVANCE)
            wait_until(lambda: work(table)["running"])
            yield worker, answer
        finally:
            if worker in workers(table.gm.server):
                os.kill(worker, signal.SIGCONT)


def test_a_worker_does_it_at_a_low_priority_and_open_pages_hear(gm, town):
    with gm.server.client(cookies=gm.cookies) as page, page.stream("GET", f"{town.url}stream") as stream:
        revisions = (int(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        before = next(revisions)
        assert len(town.do("advance", by="1 day")["rolls"]) >= 2 * CROWD
        assert next(revisions) == before + 1
    (worker,) = workers(gm.server)
    assert os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, gm.server.process.pid)
    assert not work(town)["running"]


def test_light_work_goes_on_meanwhile_and_one_heavy_job_too_many_is_refused(gm, town):
    with advancing(town) as (_, answer):
        assert "Bram" in gm.campaign().do("add_character", name="Bram", max_health=9)["state"]["characters"]
        refused = gm.request("POST", f"{town.api}/commands", json=ADVANCE)
        assert (refused.status_code, refused.json()["error"]) == (429, "too_many_requests")
        assert "long jobs" in refused.json()["message"]
        with pytest.raises(httpx.ReadTimeout):  # an export is not refused, and waits its turn
            gm.request("GET", f"{town.api}/export", timeout=1)
    assert answer.result().json()["state"]["time"] == 2 * 86400


def test_stopped_work_changes_nothing(town):
    before = town.state
    with advancing(town) as (_, answer):
        work(town, "POST")
        seen = "from campaigns.models import Job; print(Job.objects.get().seen)"
        first = town.gm.server.shell(seen)
        wait_until(lambda: town.gm.server.shell(seen) != first)  # by then the server has passed the word on
    assert (answer.result().status_code, answer.result().json()["error"]) == (409, "stopped")
    assert town.state == before


def test_a_killed_worker_changes_nothing_and_is_replaced(town):
    before = town.state
    with advancing(town) as (worker, answer):
        os.kill(worker, signal.SIGKILL)
        assert answer.result().status_code == 503
    assert town.state == before


def state_and_ticks(process):
    """Its state's letter, and how much processor time it has had. "Z" is a process that has ended."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return "Z", 0
    return fields[0], int(fields[11]) + int(fields[12])


def is_waiting(process):
    before = state_and_ticks(process)
    time.sleep(0.3)
    return before[0] == "S" and state_and_ticks(process) == before


@pytest.mark.once
def test_a_killed_servers_worker_saves_nothing_and_ends_with_no_traceback(start_server):
    server = start_server(DATABASE_URL="")
    town = plagued_town(server.account())
    (worker,) = workers(server)
    wait_until(lambda: is_waiting(worker))
    _, ticks_before = state_and_ticks(worker)
    with ThreadPoolExecutor() as thread, closing(sqlite3.connect(server.data_dir / "leechbook.sqlite3")) as database:
        thread.submit(town.gm.request, "POST", f"{town.api}/commands", json={"do": "advance", "by": "4 days"})
        wait_until(lambda: state_and_ticks(worker)[1] > ticks_before + 5)
        # It is working the advance out. Without the write lock, it gets to the brink of its commit and waits there.
        database.execute("BEGIN IMMEDIATE")
        wait_until(lambda: is_waiting(worker))
        server.process.kill()
        server.process.wait()
    wait_until(lambda: state_and_ticks(worker)[0] == "Z")

    assert "Traceback" not in server.log
    server.start()
    assert town.state["time"] == 0
