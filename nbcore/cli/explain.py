"""`nbcore explain`."""

import argparse

from nbcore.api import load
from nbcore.cli.output import Output
from nbcore.teaching.notations import NOTATIONS
from nbcore.teaching.quantity import BASES
from nbcore.teaching.working import explain


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument(
        "--text", required=True, help="the text to work out, or a row as 'Outlook = Sunny; Humidity = 90'"
    )
    parser.add_argument("--format", choices=NOTATIONS, default="text", help="how to write it (default: text)")
    parser.add_argument("--base", choices=BASES, default="e", help="the base of the logarithms (default: e)")
    parser.add_argument(
        "--words", metavar="N", type=int, default=12, help="fold all but N words, and N columns (default: 12)"
    )
    parser.add_argument("--classes", metavar="N", type=int, default=4, help="show the N likeliest (default: 4)")


def run(args: argparse.Namespace) -> Output:
    working = explain(load(args.model), args.text, words=args.words, classes=args.classes)
    prediction = working.prediction
    data: dict[str, object] = {
        "label": prediction.label,
        "status": prediction.status,
        "posterior": prediction.posterior,
        "confidence": prediction.confidence,
        "exact": {label: None if exact is None else str(exact) for label, exact in working.exact.items()},
        "skipped": list(working.skipped),
    }
    if working.model.fields:
        data["skipped_cells"] = dict(working.skipped_cells)
    return Output(data, working.written(args.format, args.base))
