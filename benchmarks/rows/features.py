"""The rest of the API: reading each format, leave-one-out, and saving and loading a model."""

from benchmarks.documents import Documents
from benchmarks.files import in_every_format
from benchmarks.lab import Lab
from benchmarks.report import Report, duration, megabytes


def measure(lab: Lab) -> Report:
    count = lab.scaled(5_000)
    documents = Documents.of(lab.largest.train.generated(count))
    train = {"train": documents}
    runs = {
        f"Read {title}": lab.in_pyodide("read", {file.name: file}, name=file.name, documents=count)
        for title, file in in_every_format(documents, lab.scratch).items()
    }
    runs["5-fold evaluation"] = lab.in_pyodide("cross_validate", train, folds=5)
    runs["Leave-one-out"] = lab.in_pyodide("cross_validate", train, leave_one_out=True)
    runs["Save a model"] = lab.in_pyodide("save", train)
    runs["Load a model and classify a text"] = lab.in_pyodide("load", train)
    return Report(
        f"Other work on {count:,} documents",
        ["Work", "Time", "Heap"],
        [[name, duration(run.seconds), megabytes(run.heap)] for name, run in runs.items()],
    )
