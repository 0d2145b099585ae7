"""A large file in the real page, from choosing it to reading per-class metrics, beside pandas and scikit-learn."""

from benchmarks import native
from benchmarks.files import write_csv
from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, cell, lead, longest, megabytes, times
from benchmarks.visit import file_to_metrics


def measure(lab: Lab) -> Report:
    file = lab.scratch / "journey.csv"
    count = write_csv(file, lab.largest.train.generated(lab.scaled(100_000)))
    ours, task = file_to_metrics(lab, file)
    sklearn = native.file_to_metrics(file)
    ahead, heap = lead(ours, sklearn), megabytes(ours.heap)
    return Report(
        f"File chosen to per-class metrics (text from {lab.largest.name})",
        ["Documents", "File", "The page", "Heap", "Longest main-thread task", "pandas and scikit-learn", "Lead"],
        [[f"{count:,}", megabytes(file.stat().st_size), cell(ours), heap, longest(task), cell(sklearn), times(ahead)]],
        [
            Finding(
                f"{count:,} documents of 500 characters, file to metrics in the page",
                "native `read_csv` + `cross_val_predict`",
                "2x, in under 400 MB",
                f"{times(ahead)}; {heap}",
                ahead >= 2 and (ours.heap or 0) < 400e6,
            )
        ],
    )
