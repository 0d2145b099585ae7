"""Time and memory on the corpus with the most classes."""

from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, cell, lead, megabytes, times
from benchmarks.rows.train import ours_and_native


def measure(lab: Lab) -> Report:
    corpus = max(lab.corpora, key=lambda corpus: corpus.classes)
    ours, sklearn = ours_and_native(lab, corpus)
    ahead, heap = lead(ours, sklearn), megabytes(ours.heap)
    return Report(
        "Many classes (accuracy in brackets)",
        ["Corpus", "Classes", "nbcore", "Heap", "scikit-learn", "Lead"],
        [[corpus.name, str(corpus.classes), cell(ours), heap, cell(sklearn), times(ahead)]],
        [
            Finding(
                f"{corpus.name}, {corpus.classes} classes: train and classify",
                "native scikit-learn",
                "2x, in under 300 MB",
                f"{times(ahead)}; {heap}",
                ahead >= 2 and (ours.heap or 0) < 300e6,
            )
        ],
    )
