"""A table of categories and numbers, from its file to per-class metrics, beside pandas and scikit-learn."""

import csv
from functools import partial
from pathlib import Path
from random import Random

from benchmarks import native, workloads
from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, cell, lead, times
from benchmarks.timing import best

COLUMNS = 20
KINDS = {"categories": COLUMNS, "numbers": 0, "half of each": COLUMNS // 2}


def write_table(path: Path, rows: int, categories: int) -> dict[str, list[str]]:
    """Three classes, which each column tells apart a little. Returns the columns' roles."""
    chance, names = Random(0), [f"x{at}" for at in range(COLUMNS)]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow([*names, "label"])
        for _ in range(rows):
            c = chance.randrange(3)
            values = ["abcdef"[c if chance.random() < 0.15 else chance.randrange(6)] for _ in range(categories)]
            numbers = [f"{chance.gauss(50 + 3 * c, 10):.3f}" for _ in range(COLUMNS - categories)]
            writer.writerow([*values, *numbers, "XYZ"[c]])
    return {"category_columns": names[:categories], "number_columns": names[categories:]}


def measure(lab: Lab) -> Report:
    file, count = lab.scratch / "table.csv", lab.scaled(100_000)
    lines, findings = [], []
    for kind, categories in KINDS.items():
        seconds = []
        for rows in (count // 10, count):
            roles = write_table(file, rows, categories)
            browser = best(partial(lab.in_pyodide, "table_to_metrics", {"rows.csv": file}, name="rows.csv", **roles))
            ours = best(partial(workloads.table_to_metrics, str(file), **roles))
            peer = best(partial(native.table_to_metrics, file, **roles))
            leads = [times(lead(each, peer)) for each in (browser, ours)]
            lines.append([kind, f"{rows:,}", cell(browser), cell(ours), cell(peer), *leads])
            seconds.append(browser.seconds)
        growth = seconds[1] / seconds[0]
        work = f"{count:,} rows of {COLUMNS} columns, {kind}"
        findings.append(
            Finding(work, "our own time for a tenth", "at most 11 times", f"{growth:.1f} times", growth <= 11)
        )
    return Report(
        f"A table of {COLUMNS} columns, file to metrics in 5 folds (accuracy in brackets)",
        ["Columns", "Rows", "In Pyodide", "Native", "pandas and scikit-learn", "Lead in Pyodide", "Lead, native"],
        lines,
        findings,
    )
