"""Ten times the input should take ten times as long: through the API, and at the page's limit on file size."""

import sys

from benchmarks.files import write_csv
from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, duration, megabytes
from benchmarks.timing import Run
from benchmarks.visit import file_to_metrics
from nbcore.reading import MAX_BYTES


def through_the_api(lab: Lab) -> Report:
    count = lab.scaled(1_000_000)
    source = {"source": lab.largest.train}
    tenth, whole = (lab.in_pyodide("train_and_classify_generated", source, count=n) for n in (count // 10, count))
    return compared(f"{count:,} documents of 500 characters through the API", tenth, whole)


def in_the_page(lab: Lab) -> Report:
    def run(size: int) -> Run:
        write_csv(file := lab.scratch / "scaling.csv", lab.largest.train.generated(sys.maxsize), size)
        return file_to_metrics(lab, file)[0]

    size = lab.scaled(MAX_BYTES)
    return compared(f"A file of {megabytes(size)} in the page", run(size // 10), run(size))


def compared(work: str, tenth: Run, whole: Run) -> Report:
    growth = whole.seconds / tenth.seconds
    return Report(
        work,
        ["Input", "Time", "Heap"],
        [[name, duration(run.seconds), megabytes(run.heap)] for name, run in (("A tenth", tenth), ("All", whole))],
        [
            Finding(
                work,
                "our own time for a tenth",
                "at most 11 times; heap under 1.5 GB",
                f"{growth:.1f} times; {megabytes(whole.heap)}",
                growth <= 11 and (whole.heap or 0) < 1.5e9,
            )
        ],
    )
