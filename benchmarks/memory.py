"""The most memory that a server and its workers have held. It is read from /proc, so this needs Linux."""

import re
from pathlib import Path

from tests.servers import Server


def reset(server: Server) -> None:
    for process in _processes(server):
        (process / "clear_refs").write_text("5")


def peaks(server: Server) -> list[float]:
    """In MB since the last reset, the server's first."""
    return [
        int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) / 1024 for process in _processes(server)
    ]


def _processes(server: Server) -> list[Path]:
    if not (own := Path(f"/proc/{server.process.pid}")).exists():
        return []
    children = (pid for listed in own.glob("task/*/children") for pid in listed.read_text().split())
    # One that has ended, and is not yet waited for, has no memory to tell of.
    return [own, *(path for pid in children if "VmHWM" in ((path := Path("/proc", pid)) / "status").read_text())]
