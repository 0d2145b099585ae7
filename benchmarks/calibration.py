"""Calibration error on test rows, as a Markdown table."""

import argparse
from pathlib import Path
from statistics import mean

import nbcore
from benchmarks.corpora import in_folder
from nbcore.cli.flags import add_settings, given_settings

# On fewer rows, even a perfect calibration shows an error of several hundredths.
FEWEST_TEST_ROWS = 2000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("folder", type=Path, help="of label<TAB>text files")
    parser.add_argument("--corpora", nargs="+", default=[], metavar="NAME", help="only these")
    add_settings(parser)
    args = parser.parse_args()

    print("| Corpus | Posterior | Calibrated |\n|---|--:|--:|")
    errors = []
    for corpus in in_folder(args.folder, args.corpora):
        if len(corpus.test.texts) < FEWEST_TEST_ROWS:
            continue
        test = corpus.test.texts, corpus.test.labels
        result = nbcore.evaluate(corpus.train.texts, corpus.train.labels, test=test, **given_settings(args))
        posterior, confidence = result.reliability.posterior, result.reliability.confidence
        if posterior and confidence:
            errors.append((posterior.error, confidence.error))
            print(f"| {corpus.name} | {posterior.error:.3f} | {confidence.error:.3f} |", flush=True)
    if errors:
        print("| **Mean** | {:.3f} | {:.3f} |".format(*map(mean, zip(*errors, strict=True))))


if __name__ == "__main__":
    main()
