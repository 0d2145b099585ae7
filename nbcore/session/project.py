"""What a project holds. The page builds it, and takes nothing back until it has passed these checks."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from nbcore import stored
from nbcore.errors import InputError
from nbcore.evaluation.experiments import Experiment
from nbcore.model import TypedTable
from nbcore.reading import Dataset, ReadOptions, apply_edits
from nbcore.settings import Settings
from nbcore.teaching.presets import PRESETS
from nbcore.training.splits import Method

VERSION = 1
SLOTS = ("training", "test", "batch")


def _is_share(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _pair(*shapes: object) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and len(value) == 2 and all(map(_fits, value, shapes))


# A shape is a type, a value, a pattern, a test, [each item], {key: shape} or (this, or that).
# Keys that a shape doesn't name are let through.
_ABSENT = object()
_FILE_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
_PART = (
    {"files": [{"id": _FILE_ID, "name": str}], "options": dict, "rows": _ABSENT},
    {"files": _ABSENT, "rows": [_pair((str, None), str)]},
)
_DATA = (
    None,
    {"name": str, "parts": [_PART], "edits": [{"kind": str}], "example": (str, _ABSENT), "typed": (bool, _ABSENT)},
)
_TABLES = {"kind": ("probabilities", "counts"), "classes": [_pair(str, str)], "words": [_pair(str, [str])]}
_EXPERIMENT = {
    **dict.fromkeys(["name", "tested_on", "fingerprint"], str),
    **dict.fromkeys(["accuracy", "macro_f"], _is_share),
    **{f"{name}_interval": _pair(_is_share, _is_share) for name in ("accuracy", "macro_f")},
    "settings": dict,
    "rows": int,
    "right": re.compile("[0-9a-f]+"),
}
_PROJECT = {
    **dict.fromkeys(SLOTS, _DATA),
    "model": (
        None,
        {"name": str, "file": _FILE_ID, "tables": _ABSENT},
        {"name": str, "file": _ABSENT, "tables": _TABLES},
    ),
    "settings": dict,
    "preset": (None, *(preset.id for preset in PRESETS)),
    "method": {"kind": (_ABSENT, "test", "folds", "leave-one-out", "hold-out")},
    "text": str,
    "experiments": [_EXPERIMENT],
    "labelling": {"target": (None, _is_share), "classes": [str]},
}


def checked(project: Any) -> dict[str, Any]:
    stored.check_version("project", VERSION, project)
    for name, shape in _PROJECT.items():
        if not _fits(project.get(name, _ABSENT), shape):
            raise stored.damaged("project", f"its “{name}” is missing or has the wrong form")
    try:
        return _meaningful(project)
    except InputError as error:
        raise stored.damaged("project", error) from None


def file_ids(project: Mapping[str, Any]) -> list[str]:
    in_slots = [file_id for slot in SLOTS for file_id in _file_ids(project[slot])]
    opened = (project["model"] or {}).get("file")
    return list(dict.fromkeys([*in_slots, *([opened] if opened else [])]))


def _file_ids(data: Mapping[str, Any] | None) -> list[str]:
    return [file["id"] for part in (data["parts"] if data else ()) for file in part.get("files", ())]


def _meaningful(project: Mapping[str, Any]) -> dict[str, Any]:
    """Each part is put to the code that will use it. Settings come back in the one form that the page knows."""
    for data in filter(None, map(project.get, SLOTS)):
        _check_data(data)
    if tables := (project["model"] or {}).get("tables"):
        TypedTable.from_rows(**_only(TypedTable, tables))
    Method(**_only(Method, project["method"]))
    runs = [
        {**_only(Experiment, run), "settings": Settings.of(**run["settings"]).changes()}
        for run in project["experiments"]
    ]
    known = {name: project[name] for name in ("format", "version", *_PROJECT)}
    return {**known, "settings": Settings.of(**project["settings"]).changes(), "experiments": runs}


def _check_data(data: Mapping[str, Any]) -> None:
    if not data["parts"] or any(part.get("files") == [] for part in data["parts"]):
        raise InputError("some of its data has no file")
    # One small file that is named over and over would be read as a huge one.
    if len(set(named := _file_ids(data))) < len(named):
        raise InputError("it uses one file twice")
    for part in data["parts"]:
        if "files" in part:
            ReadOptions.from_json(part["options"])
    apply_edits(Dataset.of([], []), data["edits"])


def _only(kind: Any, values: Mapping[str, Any]) -> Mapping[str, Any]:
    if unknown := values.keys() - {field.name for field in fields(kind)}:
        raise InputError(f"it has an unknown entry, {min(unknown)!r}")
    return values


def _fits(value: Any, shape: Any) -> bool:
    match shape:
        case tuple():
            return any(_fits(value, each) for each in shape)
        case list([each]):
            return isinstance(value, list) and all(_fits(item, each) for item in value)
        case dict():
            return isinstance(value, dict) and all(_fits(value.get(key, _ABSENT), each) for key, each in shape.items())
        case re.Pattern():
            return isinstance(value, str) and bool(shape.fullmatch(value))
        case type():
            return type(value) is shape
    return bool(shape(value) if callable(shape) else value == shape)
