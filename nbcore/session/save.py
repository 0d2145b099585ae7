"""Saving models and projects, and opening them again."""

from collections.abc import Mapping
from typing import Any

from nbcore import stored
from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.progress import Job
from nbcore.session.workspace import Workspace


def kind(work: Workspace, file: str, name: str) -> str | None:
    """Whether a file is a saved model or project, however damaged. This is asked of all data, so it stays light."""
    content, name = work.files[file], name.lower()
    is_project = content.startswith(b"PK") and b"nbcore-project.json" in content[:100] + content[-4096:]
    if is_project or name.endswith(".nbproject"):
        return "project"
    return "model" if stored.claims_to_be("model", content) or name.endswith(".nb.json") else None


def model(work: Workspace) -> Job[bytes]:
    """The model with its calibration. An opened one takes along the decisions that it has been taught."""
    from nbcore.session.label_jobs import taught_model
    from nbcore.session.quality_jobs import calibrated_model

    made = yield from calibrated_model(work)
    if work.spec.get("model"):
        made = Model(made.settings, ((yield from taught_model(work)) or made).source, made.calibration)
    if not made.labels:
        raise InputError("There is no model to save, because no row has a label. Label some rows first.")
    return made.to_bytes()


def pack(work: Workspace, project: Mapping[str, Any], files: Mapping[str, str]) -> Job[bytes]:
    """`files` leads from the project's ids to the session's."""
    from nbcore.session.project_file import write

    return write(project, {name: work.files[file] for name, file in files.items()})


def manifest(work: Workspace, file: str) -> Job[dict[str, Any]]:
    from nbcore.session.project_file import read

    return read(work.files[file])


def unpack(work: Workspace, file: str, name: str) -> Job[bytes]:
    from nbcore.session.project_file import read_file

    return read_file(work.files[file], name)


def check(_: Workspace, project: object) -> dict[str, Any]:
    """For a project that the browser kept."""
    from nbcore.session.project import checked

    return checked(project)


def rehearse(work: Workspace) -> Job[None]:
    """Read the work's files, so that one that can't be read is refused before the page shows any of it."""
    for slot in ("training", "test"):
        if work.spec.get(slot):
            yield from work.dataset(slot)
    if "file" in (work.spec.get("model") or {}):
        yield from work.model()
