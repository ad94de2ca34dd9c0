#!/usr/bin/env python3
"""Runs Leechbook from a checkout: installs what it needs into .venv, then hands over to its command line.

Only the standard library may be imported here, and the syntax must let an old Python reach the version check.
"""

import contextlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = VENV / "install.lock"
MADE = VENV / "made"
# The tests use every core. A later `-n 0` overrides that, as a debugger needs.
TOOLS = {"test": ["pytest", "-n", "auto"], "benchmark": ["benchmarks"]}


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Leechbook needs Python 3.11 or newer: install one from python.org and run this with it.")
    if arguments and arguments[0] in TOOLS:
        prepare(["requirements.txt", "requirements-test.txt"])
        os.chdir(ROOT)
        become(TOOLS[arguments[0]] + arguments[1:])
    else:
        prepare(["requirements.txt"])
        become(["config", *arguments])


def prepare(requirements: "list[str]") -> None:
    if all(map(is_installed, requirements)):
        return
    try:
        VENV.mkdir(exist_ok=True)
        LOCK.touch()
        with only_installer():
            if not (PYTHON.exists() and MADE.exists()):
                make_venv()
            for name in requirements:
                if not is_installed(name):
                    install(name)
    except OSError as error:
        sys.exit(f"Leechbook can't write to {VENV} ({error.strerror}): move the checkout to a folder you can write to.")


def is_installed(name: str) -> bool:
    """A copy of each requirements file in .venv records what was installed."""
    record = VENV / name
    return PYTHON.exists() and record.exists() and record.read_bytes() == (ROOT / name).read_bytes()


def only_installer() -> "contextlib.AbstractContextManager[object]":
    """Waits for other copies of this script. SQLite's file lock works everywhere, and dies with its process."""
    import sqlite3

    lock = sqlite3.connect(LOCK, timeout=3600)
    lock.execute("BEGIN EXCLUSIVE")
    return contextlib.closing(lock)


def make_venv() -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        sys.exit("This Python has no venv module: install it (on Debian or Ubuntu, `sudo apt install python3-venv`).")
    for leftover in set(VENV.iterdir()) - {LOCK}:
        if leftover.is_dir() and not leftover.is_symlink():
            shutil.rmtree(leftover)
        else:
            leftover.unlink()
    print("Setting up Leechbook; only the first start takes this long.", file=sys.stderr)
    if subprocess.call([os.path.realpath(sys.executable), "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment: on Debian or Ubuntu, `sudo apt install python3-venv`.")
    MADE.touch()


def install(name: str) -> None:
    print(f"Installing {name} ...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(ROOT / name)]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit(f"pip could not install {name}: check the network and the messages above, then run this again.")
    shutil.copyfile(ROOT / name, VENV / name)


def become(module_and_arguments: "list[str]") -> None:
    """Replaces this process, so that signals reach the server itself."""
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows can't replace a process, but it sends Ctrl+C to the child too.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
