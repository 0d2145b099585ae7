"""What the terminal calls. Each command is a module with `arguments(parser)` and `run(args) -> Output`."""

import argparse
import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

from nbcore.cli.output import printable, say, set_encodings
from nbcore.errors import InputError

COMMANDS = {
    "inspect": "show how a file is read",
    "train": "train a model and save it",
    "classify": "label a text, or every row of a file",
    "explain": "show the arithmetic behind a prediction",
    "evaluate": "measure quality on held-out rows",
}
_OUT_OF_MEMORY = "There is not enough memory for this. Try fewer rows or shorter n-grams."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip())


def main(argv: Sequence[str] | None = None) -> int:
    set_encodings()
    try:
        with _tidy_stop():
            args = _parse(sys.argv[1:] if argv is None else argv)
            output = args.run(args)
            say(json.dumps(output.data) if args.json else printable(output.text))
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, ImportError, OSError) as error:
        problem = str(error)
    except MemoryError:
        problem = _OUT_OF_MEMORY
    # Only out here has the error let go of the work's memory.
    print(f"nbcore: {printable(' '.join(problem.split()))}", file=sys.stderr)
    return 2


@contextmanager
def _tidy_stop() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the program as Ctrl-C does, so that temporary files are removed."""
    # Windows has no SIGHUP, and under `nohup` it must stay ignored.
    stops = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    fatal = [each for each in stops if signal.getsignal(each) == signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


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
