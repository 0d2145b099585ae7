"""Five-fold evaluation of a whole corpus, beside native `cross_val_predict`."""

from functools import partial
from statistics import geometric_mean

from benchmarks import native
from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, cell, lead, times
from benchmarks.timing import best


def measure(lab: Lab) -> Report:
    rows, leads = [], []
    for corpus in lab.corpora:
        ours = best(partial(lab.in_pyodide, "cross_validate", {"train": corpus.whole}, folds=5))
        sklearn = best(partial(native.cross_validate, corpus.whole))
        leads.append(lead(ours, sklearn))
        rows.append([corpus.name, cell(ours), cell(sklearn), times(leads[-1])])
    mean = geometric_mean(leads)
    return Report(
        "5-fold evaluation (accuracy in brackets)",
        ["Corpus", "nbcore", "scikit-learn", "Lead"],
        [*rows, ["geometric mean", "", "", times(mean)]],
        [Finding("5-fold evaluation", "native `cross_val_predict`", "2x", times(mean), mean >= 2)],
    )
