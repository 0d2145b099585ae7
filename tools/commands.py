"""The commands of build.py. Whatever needs an installed package is imported once the environment is ready."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools import environment
from tools.paths import DIST, ROOT
from tools.programs import BuildError


def main(arguments: list[str]) -> int:
    parser = _parser()
    options, passed_on = parser.parse_known_args(arguments)
    if passed_on and options.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(passed_on)}")
    try:
        environment.prepare("build" if options.command in ("serve", "build") else "test")
        if not environment.is_active():
            return environment.hand_over(ROOT / "build.py", *arguments)
        return _carry_out(options, passed_on)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python build.py")
    parser.set_defaults(examples=None)
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="build the site and serve it on this machine")
    serve.add_argument("--port", type=int, default=1763, help="1763 by default; a free one is taken if it is busy")
    build = commands.add_parser("build", help="write the site to dist/")
    for command in (serve, build):
        command.add_argument(
            "--examples", type=Path, metavar="FOLDER", help="offer the data files in this folder as examples too"
        )
    commands.add_parser("check", help="run the linters, the type checkers and the quick tests, with no browser")
    commands.add_parser("test", help="run every check; or, given arguments, just pytest with those")
    commands.add_parser("bench", help="build, then run the benchmarks with any further arguments", add_help=False)
    return parser


def _carry_out(options: argparse.Namespace, passed_on: list[str]) -> int:
    from tools import browsers, checks, server, site, view_types
    from tools.own_examples import own_examples

    if options.command == "check":
        return checks.run_all(quick=True)
    if options.command == "test":
        return checks.run_pytest(passed_on) if passed_on else checks.run_all(quick=False)

    view_types.write()
    site.build(DIST, own_examples(options.examples) if options.examples else [])
    if options.command == "bench":
        browsers.provide("chromium")
        return subprocess.call([sys.executable, "-m", "benchmarks", *passed_on], cwd=ROOT)
    if options.command == "serve":
        server.serve_until_interrupted(DIST, options.port)
    else:
        print(f"The site is in {DIST}")
    return 0
