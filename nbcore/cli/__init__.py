"""What the terminal calls. Each command is a module with `arguments(parser)` and `run(args) -> Output`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from nbcore.cli.output import printable
from nbcore.errors import InputError

COMMANDS = {
    "inspect": "show how a file is read",
    "train": "train a model and save it",
    "classify": "label a text, or every row of a file",
    "explain": "show the arithmetic behind a prediction",
    "evaluate": "measure quality on held-out rows",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels may be in a script that the terminal lacks
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        output = args.run(args)
        print(json.dumps(output.data) if args.json else printable(output.text), flush=True)
    except (InputError, ModuleNotFoundError) as error:
        print(f"nbcore: {printable(' '.join(str(error).split()))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as with `| head`; Python would complain again when it flushes on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="nbcore", description="Naive Bayes text classification that shows its working.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False)
        if name in argv[:1]:  # only the command that runs is imported
            module = import_module(f"nbcore.cli.{name}")
            module.arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object, for programs")
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(argv[1:])  # so that files and flags may come in any order
    return parser.parse_args(argv)
