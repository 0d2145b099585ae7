"""Pinned runs. The page keeps them, and passes them back to be compared or exported."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from nbcore.evaluation.experiments import Experiment, as_table, experiment, paired_test
from nbcore.progress import Job
from nbcore.session.quality import tested_on
from nbcore.session.quality_jobs import held_out
from nbcore.session.workspace import Workspace
from nbcore.writing.csv_file import csv_bytes


def pin(work: Workspace) -> Job[dict[str, Any]]:
    return asdict(experiment((yield from held_out(work)), (yield from work.model()).settings, tested_on(work)))


def compare(_: Workspace, first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    return paired_test(Experiment(**first), Experiment(**second))._asdict()


def export(_: Workspace, runs: Sequence[Mapping[str, Any]]) -> bytes:
    return csv_bytes(as_table(Experiment(**run) for run in runs))
