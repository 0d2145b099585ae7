"""A teacher's own data sets, offered beside the built-in examples."""

import re
import tomllib
from pathlib import Path
from typing import Any

import nbcore
from nbcore.errors import InputError
from nbcore.settings import Settings
from tools.cache import digest
from tools.catalogue import Entry
from tools.programs import BuildError


def own_examples(folder: Path) -> list[Entry]:
    """One example for each data file in a folder. `NAME.toml` beside a file may describe it."""
    # Hidden files, and the lock files of an open workbook, are not data.
    paths = [path for path in folder.glob("[!.~]*") if path.is_file() and path.suffix != ".toml"]
    if not paths:
        raise BuildError(f"{folder} is not a folder with data files in it.")
    for description in folder.glob("*.toml"):
        if not any(path.stem == description.stem for path in paths):
            raise BuildError(f"{description} describes no file. Give it the name of its data file.")
    return [_entry(path) for path in sorted(paths, key=lambda path: path.name)]


def _entry(path: Path) -> Entry:
    try:
        description = _description(path)
        labels = [label for label in nbcore.read(path).labels if label is not None]
        if len(set(labels)) < 2:
            raise InputError("An example needs labelled rows of two classes or more.")
    except InputError as error:
        raise BuildError(f"{path}: {error}") from None
    # The id goes into addresses, where it has to be plain and to outlast other files' coming and going.
    plain = re.fullmatch(r"[\w-]+", path.stem, re.ASCII)
    name = path.stem if plain else digest(path.stem.encode())
    facts = {"id": name, "file": name + path.suffix, "documents": len(labels), "classes": len(set(labels))}
    return Entry(facts | description, path.read_bytes())


def _description(path: Path) -> dict[str, Any]:
    defaults: dict[str, Any] = {
        "title": path.stem,
        "question": "Which class does this text belong to?",
        **dict.fromkeys(("credit", "licence", "source"), ""),
        "samples": [],
        "settings": {},
    }
    file = path.with_suffix(".toml")
    try:
        given = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.exists() else {}
    except ValueError as error:
        raise InputError(f"{file.name} is not TOML in UTF-8: {error}") from None
    for key, value in given.items():
        if key not in defaults:
            raise InputError(f"{file.name} has “{key}”, which is none of {', '.join(defaults)}.")
        if type(value) is not type(defaults[key]) or (key == "samples" and not all(type(v) is str for v in value)):
            raise InputError(f"In {file.name}, “{key}” is the wrong kind of value. See docs/deployment.md.")
    Settings.of(**given.get("settings", {}))
    return defaults | given
