"""The homework report, and the Python that reproduces the work."""

from collections.abc import Mapping, Sequence
from typing import Any

from nbcore.evaluation.metrics import measure
from nbcore.progress import Job
from nbcore.reading.wording import counted
from nbcore.session import quality_jobs
from nbcore.session.workspace import Workspace
from nbcore.writing.report import DataUsed, report
from nbcore.writing.snippet import snippet


def python(work: Workspace) -> Job[str]:
    model, method = (yield from work.model()), quality_jobs.method(work)
    untested = (yield from quality_jobs.reviewed(work)).untested if method else ()
    return snippet(model, _training(work), work.spec.get("test"), method, untested)


def html(work: Workspace) -> Job[bytes]:
    model, method = (yield from work.model()), quality_jobs.method(work)
    slots = {"training": _training(work), "test": None if method else work.spec.get("test")}
    data = []
    for slot, described in slots.items():
        if described:
            dataset = yield from (quality_jobs.tested_data(work) if slot == "test" else work.dataset())
            hashes = [_hash(part, work.files) for part in described["parts"]]
            data.append(DataUsed(slot.title(), dataset, hashes, len(described.get("edits", ()))))
    metrics = measure((yield from quality_jobs.held_out(work))) if data else None
    return report(model, data, metrics, str(method or "test data"), (yield from python(work)))


def _training(work: Workspace) -> Mapping[str, Any] | None:
    return None if work.spec.get("model") else work.spec.get("training")


def _hash(part: Mapping[str, Any], contents: Mapping[str, bytes]) -> tuple[str, str]:
    """One file's hash is what `sha256sum` prints."""
    from hashlib import sha256

    if "rows" in part:
        lines = "".join(f"{label or ''}\t{text}\n" for label, text in part["rows"])
        return "Typed rows, as lines of label, tab and text", sha256(lines.encode("utf-8", "replace")).hexdigest()
    files: Sequence[Mapping[str, str]] = sorted(part["files"], key=lambda file: file["name"])
    digest = sha256()
    for file in files:
        digest.update(contents[file["id"]])
    name = files[0]["name"] if len(files) == 1 else f"{counted(len(files), 'file')}, joined in order of name"
    return name, digest.hexdigest()
