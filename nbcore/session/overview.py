"""What the data is, in brief."""

from itertools import islice
from typing import Any

from nbcore.progress import Job
from nbcore.session.workspace import Workspace

_SAMPLES = 3


def data(work: Workspace, slot: str = "training") -> Job[dict[str, Any]]:
    dataset = yield from work.dataset(slot)
    spread = dataset.texts[:: max(1, len(dataset.texts) // 50)]
    short = [text for text in dict.fromkeys(spread) if 0 < len(text) <= 120]
    return {
        "labels": sorted(label for label in set(dataset.labels) if label is not None),
        "rows": len(dataset.texts),
        "labelled": len(dataset.labels) - dataset.labels.count(None),
        "unlabelled": dataset.labels.count(None),
        "labelName": dataset.label_name,
        "textNames": dataset.text_names,
        "named": dataset.layout.header_row is not None,
        "samples": list(islice(short, 0, None, max(1, len(short) // _SAMPLES)))[:_SAMPLES],
    }


def labels(work: Workspace) -> Job[list[str]]:
    """The classes, in the order that gives each its colour."""
    if work.spec.get("model"):
        return list((yield from work.model()).labels)
    found: list[str] = (yield from data(work))["labels"]
    return found
