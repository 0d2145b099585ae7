"""The homework report, and the Python that reproduces the work."""

from nbcore.evaluation.metrics import measure
from nbcore.progress import Job
from nbcore.reading import Source, unpacked
from nbcore.wording import counted
from nbcore.work import Part, Slot
from nbcore.work.held_out import held_out, method_of, reviewed, tested_data
from nbcore.work.model import dataset_of, model_of, sources_of
from nbcore.work.workspace import Workspace
from nbcore.writing.report import DataUsed, report
from nbcore.writing.snippet import Data, snippet


def python(work: Workspace) -> Job[str]:
    model, method = (yield from model_of(work)), method_of(work)
    untested = (yield from reviewed(work)).untested if method else ()
    data = {}
    for slot in _slots(work):
        data[slot] = yield from _reachable(work, slot)
    return snippet(model, data.get("training"), data.get("test"), method, untested)


def html(work: Workspace) -> Job[bytes]:
    model, method = (yield from model_of(work)), method_of(work)
    data = []
    for slot in _slots(work):
        dataset = yield from (tested_data(work) if slot == "test" else dataset_of(work))
        hashes = []
        for part in work.required(slot)["parts"]:
            hashes.append((yield from _hash(work, part)))
        data.append(DataUsed(slot.title(), dataset, hashes, len(work.edits(slot))))
    metrics = measure((yield from held_out(work))) if data else None
    return report(model, data, metrics, str(method or "test data"), (yield from python(work)))


def _slots(work: Workspace) -> list[Slot]:
    """The data that the model and its figures depend on."""
    used: dict[Slot, bool] = {"training": not work.opened, "test": not method_of(work)}
    return [slot for slot in used if used[slot] and work.data(slot)]


def _reachable(work: Workspace, slot: Slot) -> Job[Data]:
    """Data as a program can get at it. What was typed or pasted is in no file, so the program holds its rows."""
    described = work.required(slot)
    if described.get("typed"):
        dataset = yield from dataset_of(work, slot)
        return {"parts": [{"rows": list(zip(dataset.labels, dataset.texts, strict=True))}]}
    parts = []
    for part in described["parts"]:
        files = yield from _files(work, part)
        found = {"pasted": files[0].content} if part.get("typed") else {"paths": [file.name for file in files]}
        parts.append({**found, "options": part.get("options", {})} if files else part)
    return {**described, "parts": parts}


def _files(work: Workspace, part: Part) -> Job[list[Source]]:
    """A part's files as they are on the user's disk. The page packs several into one archive, which is not."""
    files = sources_of(work, part) if "files" in part else []
    match files:
        case [Source(name, content)] if content.startswith(b"ustar", 257) and not name.lower().endswith(".tar"):
            members = yield from unpacked(files)
            return [Source(member.name.removeprefix(f"{name}/"), member.content) for member in members]
    return sorted(files, key=lambda file: file.name)


def _hash(work: Workspace, part: Part) -> Job[tuple[str, str]]:
    """One file's hash is what `sha256sum` prints."""
    from hashlib import sha256

    if "rows" in part:
        lines = "".join(f"{label or ''}\t{text}\n" for label, text in part["rows"])
        return "Typed rows, as lines of label, tab and text", sha256(lines.encode("utf-8", "replace")).hexdigest()
    files = yield from _files(work, part)
    name = files[0].name if len(files) == 1 else f"{counted(len(files), 'file')}, joined in order of name"
    return name, sha256(b"".join(file.content for file in files)).hexdigest()
