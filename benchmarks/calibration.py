"""Calibration error on test rows: `python -m benchmarks.calibration FOLDER [CORPUS ...]` prints a Markdown table."""

import sys
from pathlib import Path
from statistics import mean
from typing import Any

import nbcore
from benchmarks.corpora import Corpus, in_folder

# On fewer rows, even a perfect calibration shows an error of several hundredths.
FEWEST_TEST_ROWS = 2000
SETTINGS: dict[str, dict[str, Any]] = {
    "Textbook": {},
    "Complement": {"variant": "complement"},
    "Words, 1-2-grams": {"ngrams": "1-2"},
    "Character 4-grams": {"tokens": "characters", "ngrams": 4},
}


def errors(corpus: Corpus) -> list[float]:
    """The textbook posterior's, and then the calibrated confidence's under each of the settings."""
    found: list[float] = []
    for settings in SETTINGS.values():
        test = corpus.test.texts, corpus.test.labels
        posterior, confidence = nbcore.evaluate(
            corpus.train.texts, corpus.train.labels, test=test, **settings
        ).reliability
        if not posterior or not confidence:
            raise SystemExit(f"{corpus.name} has too few training rows to calibrate.")
        found += [confidence.error] if found else [posterior.error, confidence.error]
    return found


def main(folder: str, *wanted: str) -> None:
    def line(*cells: object) -> None:
        print(
            "|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True
        )

    line("Corpus", "Uncalibrated", *SETTINGS)
    line("---", *["--:"] * (1 + len(SETTINGS)))
    table = []
    for corpus in in_folder(Path(folder), list(wanted)):
        if len(corpus.test.texts) >= FEWEST_TEST_ROWS:
            table.append(errors(corpus))
            line(corpus.name, *table[-1])
    line("**Mean**", *map(mean, zip(*table, strict=True)))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
