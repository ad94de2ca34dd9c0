"""The `leechbook` command: `serve` is ours, and the rest are Django management commands."""

import argparse
import os
import sys

from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError, OperationalError

from config import __version__

OTHER_COMMANDS = """other commands:
  token USERNAME           print a new API token, making the user if need be
  invite                   print a one-time link that makes an account
  resetpassword USERNAME   print a one-time link that sets a new password
  host USERNAME            let a user see what every account stores
  backup [FILE]            copy the database, even while serving
  restore FILE             replace the database with a backup
  test                     run the tests (in a checkout)
  help                     list Django's commands, which all work here
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    try:
        if arguments[0] == "serve":
            serve(arguments[1:])
        elif arguments[0] == "test":
            sys.exit("The tests are not installed with Leechbook: run `python3 run.py test` in a checkout.")
        else:
            execute_from_command_line(["leechbook", *arguments])
    except OperationalError as error:
        cause = str(error).partition("\n")[0]
        sys.exit(f"The database can't be used ({cause}): check DATABASE_URL, or the data folder's space and rights.")
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # its subclasses are faults in a query, which deserve a traceback
            raise
        sys.exit(f"The database is damaged ({error}): bring back a backup with `restore FILE`.")
    except CommandError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def serve(arguments: list[str]) -> None:
    options = _serve_parser().parse_args(arguments)
    # The settings read this, here and in each worker.
    if options.lan:
        os.environ["LEECHBOOK_LAN_PORT"] = str(options.port)
    else:
        os.environ["LEECHBOOK_LAN_PORT"] = ""

    from config.server import start

    start.serve(options.port, options.lan, options.workers)


def _serve_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="leechbook [serve]",
        description="Migrates the database and serves Leechbook.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="the port to listen on (8000)")
    parser.add_argument("--lan", action="store_true", help="let phones and computers on this network connect")
    parser.add_argument(
        "--workers",
        type=_workers,
        default=os.environ.get("LEECHBOOK_WORKERS") or "1",
        metavar="N",
        help="server processes (LEECHBOOK_WORKERS, or 1); more than one needs PostgreSQL",
    )
    parser.add_argument("--version", action="version", version=f"Leechbook {__version__}")
    return parser


def _port(text: str) -> int:
    return _number_up_to(65535, text)


def _workers(text: str) -> int:
    return _number_up_to(256, text)


def _number_up_to(most: int, text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
    return int(text)
