"""`nbcore evaluate`."""

import argparse

from nbcore.cli.flags import add_settings, given_settings
from nbcore.cli.inspect import add_reading, read_file
from nbcore.cli.output import Output, decimal, table
from nbcore.evaluation.evaluate import evaluate


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="labelled texts")
    method = parser.add_mutually_exclusive_group()
    method.add_argument("--test", metavar="FILE", help="train on all of FILE, and test on this one")
    method.add_argument("--folds", metavar="K", type=int, default=5, help="cross-validate in K folds (default: 5)")
    parser.add_argument("--seed", type=int, default=0, help="deal the folds another way")
    add_settings(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> Output:
    data = read_file(args.file, args)
    test = read_file(args.test, args) if args.test else None
    metrics = evaluate(
        data.texts,
        data.labels,
        test=(test.texts, test.labels) if test else None,
        folds=args.folds,
        seed=args.seed,
        **given_settings(args),
    )
    rows = [(label, *map(decimal, (m.precision, m.recall, m.f)), m.support) for label, m in metrics.classes.items()]
    macro = map(decimal, (metrics.macro_precision, metrics.macro_recall, metrics.macro_f))
    lines = [
        f"Accuracy {decimal(metrics.accuracy)}: {metrics.correct:,} of {metrics.rows:,} held-out rows.",
        f"Always answering {metrics.majority} would score {decimal(metrics.baseline)}.",
        *metrics.notes,
        "",
        table([("class", "precision", "recall", "F", "support"), *rows, ("macro average", *macro, metrics.rows)]),
    ]
    return Output(metrics.to_json(), "\n".join(lines))
